//! The menus: a stack of pages over whatever scene is loaded, worked by buttons or by touch.
//!
//! A page is a function that fills a [`PageLayout`]. It is called again after every press, so it keeps
//! no state, and a frame in which nothing was pressed only draws.

mod actions;
mod add_file_name;
mod briefing;
mod captains;
mod chart;
mod content_index;
mod controls;
mod keyboard;
mod layout;
mod lessons;
mod level_select;
mod loading_screen;
mod notice;
mod online;
mod page;
mod pause;
mod results;
mod saved_heists;
mod settings;
mod shipyard;
mod shipyard_preview;
mod title;

pub use content_index::ContentIndex;
pub use layout::{DIM, LINE, RED, text_style};
pub use loading_screen::draw_loading_screen;
pub use notice::draw_notice;
pub use page::{GameRequest, Page};
pub use pause::UnsavedProgress;
pub use results::SceneResult;
pub use shipyard_preview::ShipyardPreview;

use super::Comms;
use crate::app::bench::BenchResult;
use crate::app::input::{Bindings, Buttons, Event, Input, SkipGuard};
use crate::app::profile::Profile;
use crate::app::ui::menu::{ButtonRole, Direction, FocusNavigator, MenuArt, NinePatch, neighbour};
use crate::app::ui::{PHOSPHOR, Painter2d, UiResources};
use crate::audio::{Mixer, Sound};
use crate::base::assets::{Colour, Storage};
use crate::base::maths::{cycle_phase, ramp, unit_vector};
use crate::sim::lessons::ExerciseRun;
use crate::sim::loadout::Loadout;
use crate::sim::mission::PlaySession;
use keyboard::Draft;
use layout::{Cursor, PageLayout};
use online::{SessionState, scores};
use page::{MenuAction, MenuView};

/// How long a button shines or shakes after a press.
const FLASH_TICKS: u8 = 12;
/// The age at which all of a page's animations have finished.
const SETTLED_TICKS: u32 = 1200;

/// All that the menus read and change.
pub struct MenuContext<'a> {
    pub profile: &'a mut Profile,
    pub content: &'a ContentIndex,
    pub storage: &'a dyn Storage,
    pub ui: &'a UiResources,
    pub mixer: &'a mut Mixer,
    pub comms: &'a mut Comms,
    /// The current exercise, in the morse school.
    pub run: Option<&'a ExerciseRun>,
    /// The scene behind the menus, if it is a network match.
    pub online_match: Option<&'a PlaySession>,
    /// The benchmark's result, if the benchmark is the scene.
    pub bench_result: Option<&'a BenchResult>,
    /// What leaving the scene would lose.
    pub unsaved: UnsavedProgress,
    /// This tick's input events, for the morse key.
    pub events: &'a [Event],
}

/// The stack of open pages.
pub struct Menus {
    /// The last page is the one shown. There is always at least one.
    pages: Vec<(Page, Cursor)>,
    layout: PageLayout,
    result: Option<SceneResult>,
    /// The text being typed on the keyboard page.
    draft: Draft,
    session_state: Option<SessionState>,
    navigator: FocusNavigator,
    /// Ignores leftover presses on a page that follows play.
    skip_guard: SkipGuard,
    /// The ticks since the page opened.
    age: u32,
    /// The ticks left of a button's flash after a press, and whether the press was refused.
    flash: (u8, bool),
}

impl Menus {
    /// Opens a stack of one or more pages.
    pub fn open(pages: &[Page], result: Option<SceneResult>, context: &MenuContext) -> Self {
        let mut menus = Self {
            pages: pages
                .iter()
                .map(|&page| (page, Cursor::default()))
                .collect(),
            layout: PageLayout::default(),
            result,
            draft: Draft::default(),
            session_state: None,
            navigator: FocusNavigator::IGNORING_HELD,
            skip_guard: SkipGuard::UP,
            age: 0,
            flash: (0, false),
        };
        if menus.page() == Page::Online
            && scores::finished_match(context.online_match, &context.comms.session).is_some()
        {
            menus.pages.push((Page::Scores, Cursor::default()));
        }
        menus.lay_out(context);
        menus
    }

    /// The page that is shown.
    pub fn page(&self) -> Page {
        self.pages[self.pages.len() - 1].0
    }

    /// The shown page's name in the JSON report.
    pub fn name(&self, comms: &Comms) -> &'static str {
        self.page().name(comms.session.room().is_some())
    }

    /// Whether the page takes letters from a real keyboard.
    pub fn is_typing(&self) -> bool {
        matches!(self.page(), Page::Keyboard(_))
    }

    /// All that is written on both screens.
    #[cfg(test)]
    pub fn text(&self) -> String {
        let lines = self.layout.top.lines().chain(self.layout.bottom.lines());
        lines.collect::<Vec<_>>().join(" ")
    }

    fn cursor(&mut self) -> &mut Cursor {
        let last = self.pages.len() - 1;
        &mut self.pages[last].1
    }

    /// Whether the menus were opened by a pause.
    pub fn is_pause(&self) -> bool {
        matches!(self.pages[0].0, Page::Pause(_))
    }

    /// Whether the middle of the top screen may hold a chart or the list of controls.
    pub fn shows_chart(&self) -> bool {
        matches!(
            self.page(),
            Page::LevelSelect(_) | Page::Pause(_) | Page::Settings(settings::SettingsTab::Buttons)
        )
    }

    /// The boat that the shipyard shows, while it is open.
    pub fn previewed_loadout(&self) -> Option<&Loadout> {
        self.layout.previewed_loadout.as_ref()
    }

    /// Skips to the end of the page's animations.
    pub fn finish_animations(&mut self) {
        self.age = self.age.max(SETTLED_TICKS);
    }

    pub fn lay_out(&mut self, context: &MenuContext) {
        let view = MenuView {
            profile: context.profile,
            content: context.content,
            ui: context.ui,
            result: self.result.as_ref(),
            comms: context.comms,
            run: context.run,
            online_match: context.online_match,
            bench_result: context.bench_result,
            unsaved: context.unsaved,
            is_pause: self.is_pause(),
            draft: &self.draft,
        };
        if let Some((page, cursor)) = self.pages.last_mut() {
            self.layout = PageLayout::new(*cursor);
            page.lay_out(&mut self.layout, &view);
            *cursor = self.layout.cursor;
        }
    }

    /// Takes a tick's input, and returns any request for the game to carry out.
    pub fn tick(&mut self, input: &Input, context: &mut MenuContext) -> Option<GameRequest> {
        self.age = self.age.saturating_add(1);
        self.flash.0 = self.flash.0.saturating_sub(1);
        self.follow_session(context);
        let direction = self.navigator.tick(input);
        let sound = match (self.page(), &self.result, context.run) {
            (Page::Results, Some(result), _) => results::sound_at(&result.debrief, self.age),
            (Page::Scores, ..) => (context.online_match.and_then(PlaySession::debrief))
                .and_then(|debrief| results::sound_at(debrief, self.age)),
            (Page::Grade, _, Some(run)) => lessons::sound_at(run, self.age),
            _ => None,
        };
        sound
            .into_iter()
            .for_each(|sound| context.mixer.play(sound));
        if self.update_morse_key(input, context) {
            return None;
        }
        match self.page() {
            // A player who was still firing must not leave the results unseen.
            Page::Results | Page::Grade | Page::Scores if self.skip_guard.blocks(input) => {
                return None;
            }
            Page::Keyboard(field) if !input.typed.is_empty() => {
                self.type_letters(field, &input.typed, context)
            }
            Page::Captains if self.layout.captains != context.comms.captains => {
                self.lay_out(context)
            }
            _ => {}
        }
        let action = self.read_action(input, direction)?;
        self.flash = (FLASH_TICKS, false);
        let (sound, request) = self.run_action(action, context);
        match sound {
            Sound::Refuse => self.flash.1 = true,
            Sound::Move => self.flash.0 = FLASH_TICKS / 3,
            _ => {}
        }
        context.mixer.play(sound);
        self.lay_out(context);
        request
    }

    fn read_action(&mut self, input: &Input, direction: Option<Direction>) -> Option<MenuAction> {
        let (layout, pressed) = (&self.layout, |button| input.pressed.intersects(button));
        let (page, cursor) = self.pages.last_mut()?;
        let (buttons, focus) = (&layout.buttons, cursor.focus.unwrap_or(0));
        if let Some(tap) = input.tap {
            let (index, key) = buttons
                .iter()
                .enumerate()
                .rfind(|(_, key)| key.shape.grown(1.5).contains(tap))?;
            let under = buttons.iter().position(|key| {
                key.role != ButtonRole::TouchOnly && key.shape.grown(1.5).contains(tap)
            });
            cursor.focus = under.or(cursor.focus);
            return Some(if key.role == ButtonRole::Item && index != focus {
                MenuAction::FocusMoved
            } else {
                key.action
            });
        }
        if let Page::Binding(deed) = *page {
            let button = input.pressed.iter().next()?;
            return Some(match button {
                Buttons::START => MenuAction::Back,
                _ if Bindings::allows(button) => MenuAction::Bind(deed, button),
                _ => MenuAction::Refuse,
            });
        }
        let key = buttons.get(focus);
        if let Some(&(_, action)) = layout.shortcuts.iter().find(|(button, _)| pressed(*button)) {
            return Some(action);
        } else if pressed(Buttons::A) {
            return key.map(|key| key.action);
        }
        Some(match (direction?, key?.role) {
            (Direction::Left, ButtonRole::Stepper(action, _))
            | (Direction::Right, ButtonRole::Stepper(_, action)) => action,
            (direction, _) => {
                cursor.focus = Some(neighbour(buttons, focus, direction)?);
                MenuAction::FocusMoved
            }
        })
    }

    fn close_page(&mut self) {
        self.pages.truncate(self.pages.len().max(2) - 1);
        self.finish_animations();
    }

    pub fn draw_top(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        self.layout.top.draw(painter, art, self.age);
        if self.page() == Page::Captains {
            captains::draw_log(painter, &comms.inbox);
        } else if self.layout.has_room_log {
            online::lobby::draw_log(painter, &comms.inbox);
        }
    }

    /// Draws the whole touch screen.
    pub fn draw_bottom(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        art.draw_background(painter);
        if self.layout.has_morse_key {
            online::morse_key::draw(painter, art, &comms.key);
        }
        if self.is_keying(comms) {
            return online::morse_key::draw_panel(painter, art, &comms.key);
        }
        self.layout.bottom.draw(painter, art, self.age);
        let Some(button) = self
            .layout
            .cursor
            .focus
            .and_then(|focus| self.layout.buttons.get(focus))
        else {
            return;
        };
        let (mut shape, flash) = (
            button.shape,
            ramp(self.flash.0.into(), 0.0, FLASH_TICKS.into()),
        );
        let colour = if self.flash.1 && flash > 0.0 {
            shape.centre.x += f32::from(self.flash.0 & 2) * 2.0 - 2.0;
            RED
        } else {
            PHOSPHOR.mix(Colour::WHITE, flash)
        };
        let pulse = 0.8 + 0.2 * unit_vector(cycle_phase(self.age, 70) * std::f32::consts::TAU).x;
        art.draw_plate(painter, NinePatch::Halo, shape, colour.with_alpha(pulse));
        if flash > 0.0 {
            painter.fill(shape.grown(-1.0), colour.with_alpha(flash * 0.4));
        }
    }
}
