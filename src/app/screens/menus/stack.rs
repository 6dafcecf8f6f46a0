//! The stack of open pages, with the player's place on each.

use super::layout::Cursor;
use super::page::Page;

/// The age at which all of a page's animations have finished.
const SETTLED_TICKS: u32 = 1200;

/// The last page is the one shown. There is always at least one.
pub struct PageStack {
    pages: Vec<(Page, Cursor)>,
    /// The ticks since the shown page opened.
    age: u32,
}

impl PageStack {
    pub fn new(pages: &[Page]) -> Self {
        Self {
            pages: pages
                .iter()
                .map(|&page| (page, Cursor::default()))
                .collect(),
            age: 0,
        }
    }

    pub fn first(&self) -> Page {
        self.pages[0].0
    }

    pub fn shown(&self) -> Page {
        self.pages[self.pages.len() - 1].0
    }

    /// The cursor of the shown page.
    pub fn cursor_mut(&mut self) -> &mut Cursor {
        let last = self.pages.len() - 1;
        &mut self.pages[last].1
    }

    /// How many pages lie under a page, if it is open.
    pub fn depth_of(&self, page: Page) -> Option<usize> {
        self.pages.iter().position(|(open, _)| *open == page)
    }

    pub fn reset_cursor(&mut self, depth: usize) {
        self.pages[depth].1 = Cursor::default();
    }

    /// Opens a page, and starts its animations.
    pub fn open(&mut self, page: Page) {
        self.push(page);
        self.age = 0;
    }

    /// Opens a page without restarting the animations.
    pub fn push(&mut self, page: Page) {
        self.pages.push((page, Cursor::default()));
    }

    /// Opens a page in place of the shown one.
    pub fn replace(&mut self, page: Page) {
        self.pages.pop();
        self.open(page);
    }

    /// Goes back to the page below, if there is one.
    pub fn close(&mut self) {
        self.truncate(self.pages.len() - 1);
        self.finish_animations();
    }

    /// Closes all but the first `count` pages. The first page stays open.
    pub fn truncate(&mut self, count: usize) {
        self.pages.truncate(count.max(1));
    }

    pub fn age(&self) -> u32 {
        self.age
    }

    pub fn tick(&mut self) {
        self.age = self.age.saturating_add(1);
    }

    pub fn finish_animations(&mut self) {
        self.age = self.age.max(SETTLED_TICKS);
    }
}
