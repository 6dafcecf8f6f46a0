//! The menus: a stack of pages over whatever scene is loaded, worked by buttons or by touch.
//!
//! A page is a function in [`pages`] that fills a [`PageLayout`]. It is called again after every
//! press, so it keeps no state, and a frame in which nothing was pressed only draws.
//!
//! To add a page, add a variant to [`Page`], and the compiler names the two matches that need it.
//! Then give some other page a button with `MenuAction::Open` of the new one.

mod actions;
mod content_index;
mod context;
mod draft;
mod feat_banner;
mod highlight;
mod input;
mod layout;
mod loading_screen;
mod morse_key;
mod notice;
mod online_actions;
mod page;
mod pages;
mod rebinding;
mod rewards;
mod session;
mod shipyard_preview;
mod shop_item;
mod stack;
mod widgets;

pub use content_index::ContentIndex;
pub use context::{MenuContext, SceneResult, UnsavedProgress};
pub use feat_banner::draw_feat_banner;
pub use loading_screen::draw_loading_screen;
#[cfg(test)]
pub use morse_key::MORSE_KEY;
pub use notice::draw_notice;
pub use page::{GameRequest, Page};
pub use shipyard_preview::ShipyardPreview;

use super::Comms;
use crate::app::input::keymap::{InputContext, InputMode, MorseState};
use crate::app::input::{Buttons, Input, SkipGuard};
use crate::app::replays::SaveProgress;
use crate::app::ui::Painter2d;
use crate::app::ui::menu::{FocusNavigator, MenuArt};
use crate::render::portrait::PortraitSize;
use crate::sim::loadout::Loadout;
use actions::MenuState;
use context::MenuView;
use draft::TextField;
use highlight::Highlight;
use layout::PageLayout;
use pages::online::scores::finished_match;

/// The open menus.
pub struct Menus {
    state: MenuState,
    /// The shown page, as it was last laid out.
    layout: PageLayout,
    result: Option<SceneResult>,
    navigator: FocusNavigator,
    /// Ignores leftover presses on a page that follows play.
    skip_guard: SkipGuard,
    highlight: Highlight,
    /// Whether the run has ended on the shown page, which then gives way to no other.
    is_final: bool,
    /// These three are as they were when the page was laid out.
    session_revision: u32,
    save_progress: SaveProgress,
    is_fetching_replay: bool,
}

impl Menus {
    /// Opens a stack of one or more pages.
    pub fn open(pages: &[Page], result: Option<SceneResult>, context: &MenuContext) -> Self {
        let mut menus = Self {
            state: MenuState::new(pages),
            layout: PageLayout::default(),
            result,
            navigator: FocusNavigator::IGNORING_HELD,
            skip_guard: SkipGuard::UP,
            highlight: Highlight::default(),
            is_final: false,
            session_revision: 0,
            save_progress: context.replays.progress,
            is_fetching_replay: context.replays.is_fetching,
        };
        if menus.page() == Page::Online
            && finished_match(context.online_match, &context.comms.session).is_some()
        {
            menus.state.stack.push(Page::Scores);
        }
        menus.lay_out(context);
        menus
    }

    /// Opens a page over those that are open.
    pub fn open_page(&mut self, page: Page, context: &MenuContext) {
        self.state.stack.open(page);
        self.lay_out(context);
    }

    /// Takes a tick's input, and returns any request for the game to carry out.
    pub fn tick(&mut self, input: &Input, context: &mut MenuContext) -> Option<GameRequest> {
        self.state.stack.tick();
        self.highlight.tick();
        self.follow_session(context);
        self.follow_replays(context);
        self.follow_promotion(context);
        let direction = self.navigator.tick(input);
        for &(age, sound) in &self.layout.sounds {
            if age == self.state.stack.age() {
                context.mixer.play(sound);
            }
        }
        if self.layout.has_morse_key && morse_key::update(input, context) {
            self.navigator = FocusNavigator::IGNORING_HELD;
            return None;
        }
        if self.layout.follows_play && self.skip_guard.blocks(input) {
            return None;
        }
        self.type_letters(&input.typed, context);
        let listed = self.layout.captains.as_ref();
        if listed.is_some_and(|listed| *listed != context.comms.captains)
            || self.session_revision != context.comms.session.revision()
        {
            self.lay_out(context);
        }

        let page = self.page();
        let cursor = self.state.stack.cursor_mut();
        let action = input::read_action(page, &self.layout, cursor, input, direction)?;
        let response = self.state.run(action, &self.layout, context);
        if response.has_restarted_session {
            self.state.follower.forget();
            self.follow_session(context);
        }
        self.highlight.flash(response.sound);
        context.mixer.play(response.sound);
        self.lay_out(context);
        response.request
    }

    pub fn draw_top(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        self.layout.top.draw(painter, art, self.state.stack.age());
        if let Some(draw_chat) = self.layout.draw_chat {
            draw_chat(painter, &comms.inbox);
        }
    }

    /// Draws the whole touch screen.
    pub fn draw_bottom(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        art.draw_background(painter);
        if self.layout.has_morse_key {
            morse_key::draw(painter, art, &comms.key);
        }
        let is_keying = self.is_keying(comms);
        let age = self.state.stack.age();
        if !is_keying || self.layout.shows_morse_panel {
            self.layout.bottom.draw(painter, art, age);
        }
        if is_keying || self.layout.shows_morse_panel {
            morse_key::draw_panel(painter, art, comms);
        }
        if let Some(button) = self.layout.focused_button().filter(|_| !is_keying) {
            self.highlight.draw(painter, art, button.shape, age);
        }
    }

    /// Lays out the shown page afresh.
    pub fn lay_out(&mut self, context: &MenuContext) {
        let view = MenuView {
            profile: context.profile,
            content: context.content,
            ui: context.ui,
            result: self.result.as_ref(),
            comms: context.comms,
            run: context.run,
            speed_run: context.speed_run,
            patrol: context.patrol,
            online_match: context.online_match,
            bench_result: context.bench_result,
            unsaved: context.unsaved,
            replays: context.replays,
            is_replay: context.is_replay,
            is_pause: self.is_pause(),
            is_aboard: matches!(self.state.stack.first(), Page::Pause(scene) if scene.is_heist()),
            draft: &self.state.draft,
            note: &self.state.note,
        };
        let stack = &mut self.state.stack;
        self.layout = PageLayout::new(*stack.cursor_mut());
        pages::lay_out(stack.shown(), &mut self.layout, &view);
        *stack.cursor_mut() = self.layout.cursor;
        let previewed = self.layout.previewed_loadout.take();
        self.layout.previewed_loadout =
            previewed.map(|it| context.profile.progress.in_own_colours(it));
        self.session_revision = context.comms.session.revision();
    }

    fn follow_session(&mut self, context: &mut MenuContext) {
        let state = &mut self.state;
        let has_changed = (state.follower).update(&mut state.stack, &mut state.draft, context);
        session::survey_saved_servers(&state.stack, context);
        if has_changed {
            self.lay_out(context);
            if !self.layout.has_morse_key {
                context.comms.key.release(context.mixer);
                context.comms.key.send();
            }
        }
    }

    fn follow_promotion(&mut self, context: &mut MenuContext) {
        let profile = &mut *context.profile;
        let age = self.state.stack.age();
        if self.layout.promotion_tick.is_some_and(|tick| tick <= age)
            && !self.is_final
            && !self.is_keying(context.comms)
            && let Some(from) = profile.career.take_promotion(&profile.progress.logbook)
        {
            self.skip_guard = SkipGuard::UP;
            self.open_page(Page::Promotion(from), context);
        }
    }

    /// Reads a little more of the list of replays, and shows any progress in saving one.
    fn follow_replays(&mut self, context: &mut MenuContext) {
        let progress = context.replays.progress;
        let mut has_changed = std::mem::replace(&mut self.save_progress, progress) != progress;
        let is_fetching = context.replays.is_fetching;
        has_changed |= std::mem::replace(&mut self.is_fetching_replay, is_fetching) != is_fetching;
        if let Some(data) = context
            .profile
            .folder()
            .filter(|_| self.page() == Page::Replays)
        {
            let shown = pages::replays::shown_range(self.layout.cursor.list_page);
            has_changed |= context.replays.read_next(context.storage, data, shown);
        }
        if has_changed {
            self.lay_out(context);
        }
    }

    /// Takes letters from a real keyboard. They move the focus to Done, for the Enter that follows.
    fn type_letters(&mut self, letters: &str, context: &mut MenuContext) {
        let Some(field) = self.page().text_field().filter(|_| !letters.is_empty()) else {
            return;
        };
        for letter in letters.chars() {
            context
                .mixer
                .play(self.state.draft.type_letter(field, letter));
        }
        self.state.stack.cursor_mut().focus = Some(pages::keyboard::DONE);
        self.lay_out(context);
    }

    /// Skips to the end of the page's animations, for the last frames of a run.
    pub fn finish_animations(&mut self) {
        self.is_final = true;
        self.state.stack.finish_animations();
    }

    /// The page that is shown.
    pub fn page(&self) -> Page {
        self.state.stack.shown()
    }

    /// The shown page's name in the JSON report.
    pub fn name(&self, comms: &Comms) -> &'static str {
        self.page()
            .name(comms.session.room().map(|(_, room)| room.options.kind))
    }

    /// What decides which actions of the keymap work on the shown page.
    pub fn input_context(&self, comms: &Comms) -> InputContext {
        InputContext {
            mode: match self.page() {
                Page::KeyBinding(_) => InputMode::Binding,
                Page::Keyboard(_) => InputMode::Typing,
                Page::Pause(_) => InputMode::Paused,
                _ => InputMode::Menu,
            },
            morse: match self.layout.has_morse_key {
                false => MorseState::Absent,
                true if comms.key.is_open() => MorseState::Open,
                true if comms.is_in_lounge() => MorseState::Listening,
                true => MorseState::Closed,
            },
            start_goes_back: self.layout.shortcut(Buttons::START)
                == self.layout.shortcut(Buttons::B),
        }
    }

    /// Whether the page takes letters from a real keyboard.
    pub fn is_typing(&self) -> bool {
        self.page().text_field().is_some()
    }

    pub fn is_typing_password(&self) -> bool {
        self.page().text_field() == Some(TextField::Password)
    }

    /// Whether the morse key's panel covers the touch screen.
    pub fn is_keying(&self, comms: &Comms) -> bool {
        self.layout.has_morse_key && comms.key.is_open()
    }

    /// Whether the session's page is among those that are open.
    pub fn is_online(&self) -> bool {
        self.state.stack.depth_of(Page::Online).is_some()
    }

    /// Whether the menus were opened by a pause.
    pub fn is_pause(&self) -> bool {
        matches!(self.state.stack.first(), Page::Pause(_))
    }

    /// Whether the middle of the top screen may hold a chart or the list of controls.
    pub fn shows_chart(&self) -> bool {
        self.layout.has_chart
    }

    /// The boat that the shipyard shows, while it is open.
    pub fn previewed_loadout(&self) -> Option<&Loadout> {
        self.layout.previewed_loadout.as_ref()
    }

    /// The portraits on the page, each by its owner's name.
    pub fn portraits(&self) -> impl Iterator<Item = (&str, PortraitSize)> + Clone {
        self.layout.top.portraits()
    }

    /// The buttons on which `label` is written, in the order in which they were labelled.
    #[cfg(any(test, feature = "bench"))]
    pub fn buttons_labelled(&self, label: &str) -> impl Iterator<Item = crate::app::ui::Shape> {
        let texts = self.layout.bottom.texts();
        texts
            .filter(move |(_, text)| *text == label)
            .filter_map(|(anchor, _)| {
                let mut shapes = self.layout.buttons.iter().map(|button| button.shape);
                shapes.rfind(|shape| shape.contains(anchor))
            })
    }

    /// The ranks that are shown by names, on both screens.
    #[cfg(test)]
    pub fn chips(&self) -> Vec<crate::base::rank::Rank> {
        self.layout
            .top
            .chips()
            .chain(self.layout.bottom.chips())
            .collect()
    }

    /// All that is written on both screens.
    #[cfg(any(test, feature = "bench"))]
    pub fn text(&self) -> String {
        let lines = self.layout.top.texts().chain(self.layout.bottom.texts());
        Vec::from_iter(lines.map(|(_, text)| text)).join(" ")
    }
}
