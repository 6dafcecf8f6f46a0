//! Carries out the action of a menu button.

use super::keyboard::{KeyStroke, TextField};
use super::layout::Cursor;
use super::page::{GameRequest, MenuAction, Page};
use super::{MenuContext, Menus, briefing, controls};
use crate::app::ui::menu::LETTERS_PER_TICK;
use crate::audio::Sound;

impl Menus {
    /// Returns the sound to play, and any request for the game to carry out.
    pub(super) fn run_action(
        &mut self,
        action: MenuAction,
        context: &mut MenuContext,
    ) -> (Sound, Option<GameRequest>) {
        let profile = &mut *context.profile;
        let sound = match action {
            MenuAction::FocusMoved => Sound::Move,
            MenuAction::Refuse => Sound::Refuse,
            MenuAction::Game(
                wish @ (GameRequest::Resume | GameRequest::Leave | GameRequest::Quit),
            ) => {
                return (Sound::Back, Some(wish));
            }
            MenuAction::Game(wish) => return (Sound::Select, Some(wish)),
            MenuAction::Open(page) => {
                if let Page::Keyboard(field) = page {
                    self.draft = field.draft(context);
                }
                self.pages.push((page, Cursor::default()));
                self.age = 0;
                Sound::Select
            }
            MenuAction::Replace(page) => {
                self.pages.pop();
                return self.run_action(MenuAction::Open(page), context);
            }
            MenuAction::AdvanceBriefing(..)
                if self.age as usize * LETTERS_PER_TICK < self.layout.speech_letters =>
            {
                self.finish_animations();
                Sound::Move
            }
            MenuAction::AdvanceBriefing(scene, line) => {
                return self
                    .run_action(briefing::next_action(scene, line, context.content), context);
            }
            MenuAction::Back => {
                self.close_page();
                Sound::Back
            }
            MenuAction::SetDifficulty(level) => {
                profile.change_setting("difficulty", &level.to_string());
                self.pages
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, cursor)| cursor.focus = cursor.item);
                Sound::Select
            }
            MenuAction::SetMode(mode) => {
                profile.change_setting("mode", mode.key());
                Sound::Select
            }
            MenuAction::StepSetting(dial, step) => {
                let has_moved = dial.step(step, profile);
                if has_moved {
                    Sound::Click
                } else {
                    Sound::Refuse
                }
            }
            MenuAction::Bind(deed, button) => {
                profile.change_setting(deed.key(), button.name());
                self.close_page();
                Sound::Select
            }
            MenuAction::ResetBindings => {
                controls::restore_buttons(profile);
                Sound::Select
            }
            MenuAction::Buy(item) => {
                self.close_page();
                let is_sold = item.buy(&mut profile.progress, context.content);
                profile.save(context.storage);
                if is_sold { Sound::Buy } else { Sound::Refuse }
            }
            MenuAction::DiscardHeist(scene, checkpoint) => {
                self.close_page();
                profile.progress.drop_heist(scene, checkpoint);
                profile.save(context.storage);
                Sound::Back
            }
            MenuAction::ToggleMute(name) => {
                context.comms.inbox.toggle_mute(name);
                Sound::Click
            }
            MenuAction::ShowListPage(list_page) => {
                self.cursor().list_page = list_page;
                Sound::Move
            }
            MenuAction::Type(KeyStroke::Done)
                if self.page() == Page::Keyboard(TextField::Seed)
                    && let Some(seed) = self.draft.seed() =>
            {
                return (Sound::Select, Some(GameRequest::PlayEndless(seed)));
            }
            MenuAction::Type(stroke) => match self.page() {
                Page::Keyboard(field) => self.press_key(field, stroke, context),
                _ => Sound::Refuse,
            },
            MenuAction::Online(request) => return self.run_online_action(request, context),
            MenuAction::Equip(item) => {
                item.equip(&mut profile.progress.outfit, context.content);
                profile.save(context.storage);
                Sound::Select
            }
        };
        (sound, None)
    }
}
