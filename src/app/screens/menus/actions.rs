//! Carries out the action of a menu button.

use super::context::MenuContext;
use super::draft::{Draft, TextField};
use super::layout::PageLayout;
use super::online_actions::{self, OnlineOutcome};
use super::page::{GameRequest, MenuAction, OnlineAction, Page};
use super::pages::briefing;
use super::session::SessionFollower;
use super::stack::PageStack;
use crate::app::profile::Profile;
use crate::app::screens::ConnectRequest;
use crate::app::servers::is_same;
use crate::app::ui::LETTERS_PER_TICK;
use crate::audio::Sound;
use crate::net::{JoinRequest, ServerAddress, parse_password, parse_room_code, sanitize_name};

const BAD_ADDRESS: &str = "That is no address. A port is from 1 to 65535, and follows a colon: sea.example:5000, or [2001:db8::1]:5000.";
const FOR_BROWSERS: &str =
    "That address is for a browser. Type only the server's name, such as sea.example.";

/// What the menus must do once an action has run.
pub struct Response {
    pub sound: Sound,
    /// For the game to carry out.
    pub request: Option<GameRequest>,
    /// Whether the network session has been started or stopped.
    pub has_restarted_session: bool,
}

impl From<Sound> for Response {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            request: None,
            has_restarted_session: false,
        }
    }
}

impl From<GameRequest> for Response {
    fn from(request: GameRequest) -> Self {
        let sound = match request {
            GameRequest::Resume | GameRequest::Leave | GameRequest::Quit => Sound::Back,
            GameRequest::Play(_)
            | GameRequest::ContinueHeist(..)
            | GameRequest::PlayEndless(_)
            | GameRequest::NewPatrol(_)
            | GameRequest::ContinuePatrol(_)
            | GameRequest::Patrol(_)
            | GameRequest::StartExercise(_)
            | GameRequest::StartSpeedRun(_)
            | GameRequest::WatchReplay(_)
            | GameRequest::SaveReplay => Sound::Select,
        };
        Self {
            request: Some(request),
            ..sound.into()
        }
    }
}

impl From<OnlineOutcome> for Response {
    fn from(outcome: OnlineOutcome) -> Self {
        match outcome {
            OnlineOutcome::Done(sound) => sound.into(),
            OnlineOutcome::Restarted(sound) => Self {
                has_restarted_session: true,
                ..sound.into()
            },
            OnlineOutcome::LeaveMatch => GameRequest::Leave.into(),
        }
    }
}

/// The state of the menus that their actions change.
pub struct MenuState {
    pub stack: PageStack,
    /// The text being typed on the keyboard page.
    pub draft: Draft,
    pub follower: SessionFollower,
    /// What the last action did to other bindings, or why it was refused.
    pub note: String,
}

impl MenuState {
    pub fn new(pages: &[Page]) -> Self {
        Self {
            stack: PageStack::new(pages),
            draft: Draft::default(),
            follower: SessionFollower::default(),
            note: String::new(),
        }
    }

    /// Runs an action of the page that `layout` shows.
    pub fn run(
        &mut self,
        action: MenuAction,
        layout: &PageLayout,
        context: &mut MenuContext,
    ) -> Response {
        let profile = &mut *context.profile;
        self.note.clear();
        let sound = match action {
            MenuAction::FocusMoved => Sound::Move,
            MenuAction::Refuse => Sound::Refuse,
            MenuAction::Game(request) => return request.into(),
            MenuAction::Open(page) => {
                if page == Page::Replays {
                    context.replays.forget_list();
                }
                self.prepare(page, profile);
                self.stack.open(page);
                Sound::Select
            }
            MenuAction::Replace(page) => {
                self.prepare(page, profile);
                self.stack.replace(page);
                Sound::Select
            }
            MenuAction::AdvanceBriefing(..)
                if self.stack.age() as usize * LETTERS_PER_TICK < layout.speech_letters =>
            {
                self.stack.finish_animations();
                Sound::Move
            }
            MenuAction::AdvanceBriefing(scene, line) => {
                let next = briefing::next_action(scene, line, context.content);
                return self.run(next, layout, context);
            }
            MenuAction::Back => {
                self.stack.close();
                Sound::Back
            }
            MenuAction::SetDifficulty(level) => {
                profile.change_settings(|settings| settings.difficulty = level);
                let cursor = self.stack.cursor_mut();
                cursor.focus = cursor.item;
                Sound::Select
            }
            MenuAction::SetMode(mode) => {
                profile.change_settings(|settings| settings.mode = mode);
                Sound::Select
            }
            MenuAction::StepSetting(row, step) => match (row.stepped)(&profile.settings, step) {
                Some(stepped) => {
                    profile.change_settings(|settings| (row.copy)(&stepped, settings));
                    Sound::Click
                }
                None => Sound::Refuse,
            },
            MenuAction::Rebind(change) => {
                let done = change.run(profile, context.ui.keycaps.device());
                let is_question = matches!(
                    self.stack.shown(),
                    Page::Binding(_) | Page::KeyBinding(_) | Page::ConfirmRestoreKeys
                );
                if done.is_ok() && is_question {
                    self.stack.close();
                }
                let sound = if done.is_ok() {
                    Sound::Select
                } else {
                    Sound::Refuse
                };
                self.note = done.unwrap_or_else(|refusal| refusal);
                sound
            }
            MenuAction::Buy(item) => {
                self.stack.close();
                let is_sold = item.buy(&mut profile.progress, context.content);
                profile.save(context.storage);
                if is_sold { Sound::Buy } else { Sound::Refuse }
            }
            MenuAction::DiscardHeist(scene, checkpoint) => {
                self.stack.close();
                profile.progress.drop_heist(scene, checkpoint);
                profile.save(context.storage);
                Sound::Back
            }
            MenuAction::DiscardPatrol(key) => {
                self.stack.close();
                profile.progress.patrols.discard(key);
                profile.save(context.storage);
                Sound::Back
            }
            MenuAction::ToggleMute(speaker) => {
                (context.comms).toggle_mute(speaker, profile, context.storage);
                Sound::Click
            }
            MenuAction::AllowInternetMigration(is_on) => {
                profile.change_settings(|settings| settings.internet_migration = is_on);
                Sound::Click
            }
            MenuAction::DeleteReplay(index) => {
                self.stack.close();
                if let Err(cause) = context.replays.delete(context.storage, index) {
                    let cause = profile.describe_error(&cause);
                    profile.notify_now(format!("The replay could not be deleted ({cause})."));
                }
                Sound::Back
            }
            MenuAction::ShowListPage(list_page) => {
                self.stack.cursor_mut().list_page = list_page;
                Sound::Move
            }
            MenuAction::Type(stroke) => match self.stack.shown().text_field() {
                Some(field) => self.draft.press(field, stroke),
                None => Sound::Refuse,
            },
            MenuAction::SubmitText => {
                self.draft.is_edited = true;
                let submitted = self.submit_text(context);
                self.draft.error = submitted.as_ref().err().cloned();
                return submitted.unwrap_or(Sound::Refuse.into());
            }
            MenuAction::Online(action) => {
                return online_actions::run(action, &mut self.stack, context).into();
            }
            MenuAction::SetPaintColour(slot, choice) => {
                profile.progress.set_paint_colour(slot.into(), choice);
                profile.save(context.storage);
                Sound::Select
            }
            MenuAction::ResetPaintColours => {
                profile.progress.reset_paint_colours();
                profile.save(context.storage);
                *self.stack.cursor_mut() = Default::default();
                Sound::Back
            }
            MenuAction::Equip(item) => {
                item.equip(&mut profile.progress.outfit, context.content);
                profile.save(context.storage);
                Sound::Select
            }
        };
        sound.into()
    }

    /// Starts a new draft if the page that is about to open is the keyboard.
    fn prepare(&mut self, page: Page, profile: &Profile) {
        if let Some(field) = page.text_field() {
            self.draft = Draft::new(field, profile);
        }
    }

    /// Acts on the keyboard page's text, or says what is wrong with it.
    fn submit_text(&mut self, context: &mut MenuContext) -> Result<Response, String> {
        let Some(field) = self.stack.shown().text_field() else {
            return Ok(Sound::Refuse.into());
        };
        let text = self.draft.finished_text(field)?;
        let action = match field {
            TextField::Name => {
                let name = sanitize_name(text);
                let seen = context.comms.inbox.clean_name(&name);
                if seen != name {
                    return Err(format!("Others would see that as {seen}. Choose another."));
                }
                let is_first = context.profile.needs_name();
                (context.profile).change_settings(|settings| settings.name = Some(name));
                if is_first {
                    self.stack.replace(Page::Multiplayer);
                    return Ok(Sound::Select.into());
                }
                None
            }
            TextField::Address => {
                let address = ServerAddress::parse(text).map_err(|_| BAD_ADDRESS)?;
                if context.comms.session.is_in_browser() {
                    // A page may reach a server by one spelling and not by another.
                    let mut servers = context.profile.servers.iter();
                    if let Some(old) = servers.position(|it| it != text && is_same(it, text)) {
                        context.profile.remove_server(context.storage, old);
                    }
                } else if address.is_websocket() {
                    return Err(FOR_BROWSERS.into());
                }
                context.profile.add_server(context.storage, text);
                let mut servers = context.profile.servers.iter();
                (servers.position(|known| is_same(known, text))).map(OnlineAction::ConnectToServer)
            }
            TextField::Code => Some(OnlineAction::Join(JoinRequest::Room(parse_room_code(
                text,
            )?))),
            TextField::Password => {
                let comms = &mut *context.comms;
                let request = comms.connect_requests.last();
                if let Some(address) = request.and_then(ConnectRequest::named_address) {
                    (comms.known_servers).set_password(address, parse_password(text)?);
                }
                Some(OnlineAction::Retry)
            }
            TextField::Seed(scene) => match self.draft.seed() {
                Some(seed) if scene.is_patrol() => {
                    return Ok(GameRequest::NewPatrol(Some(seed)).into());
                }
                Some(seed) => return Ok(GameRequest::PlayEndless(seed).into()),
                None => None,
            },
        };
        self.stack.close();
        let outcome = action.map(|action| online_actions::run(action, &mut self.stack, context));
        Ok(Response {
            has_restarted_session: matches!(outcome, Some(OnlineOutcome::Restarted(_))),
            ..Sound::Select.into()
        })
    }
}
