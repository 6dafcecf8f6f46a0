//! The pages of the menus, what their buttons can do, and what they are laid out from.

use super::content_index::ContentIndex;
use super::keyboard::{self, Draft, KeyStroke, TextField};
use super::layout::PageLayout;
use super::online::{self, OnlineAction};
use super::settings::{SettingRow, SettingsTab};
use super::shipyard::ShopItem;
use super::{
    SceneResult, UnsavedProgress, add_file_name, briefing, captains, controls, lessons,
    level_select, pause, results, saved_heists, settings, shipyard, title,
};
use crate::app::bench::BenchResult;
use crate::app::input::{Buttons, InputAction};
use crate::app::profile::Profile;
use crate::app::save::ItemKind;
use crate::app::screens::Comms;
use crate::app::ui::UiResources;
use crate::chat::PlayerName;
use crate::sim::heist::play::Checkpoint;
use crate::sim::lessons::{Exercise, ExerciseRun};
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::{PlaySession, Scene};

/// A page of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    /// The list that a scene is in: the campaign, the battles, the heists or the periscope rounds.
    /// It opens with the focus on that scene.
    LevelSelect(Scene),
    /// The heists that were left unfinished on a boat.
    SavedHeists(Scene),
    /// Asks before a saved heist is deleted.
    ConfirmDiscardHeist(Scene, Checkpoint),
    /// A line of a scene's briefing.
    Briefing(Scene, usize),
    /// One tab of the shipyard.
    Shipyard(ItemKind),
    ConfirmPurchase(ShopItem),
    /// One tab of the settings.
    Settings(SettingsTab),
    /// Waits for an action's new button.
    Binding(InputAction),
    Pause(Scene),
    /// Asks before a paused scene is left, restarted or quit.
    ConfirmAbandon(Scene, GameRequest),
    /// The results of a scene that has ended.
    Results,
    /// The other captains, to mute or unmute.
    Captains,
    /// The morse school's lessons. It opens at this exercise.
    Lessons(Exercise),
    /// The grade of an exercise that has ended.
    Grade,
    /// The choice of local wireless, LAN or a server.
    Multiplayer,
    /// The server addresses that the player has saved.
    Servers,
    /// The on-screen keyboard.
    Keyboard(TextField),
    /// Follows the session: connecting, a list of rooms, the lobby, or a failure.
    Online,
    /// A network match's results, over the lobby.
    Scores,
    ConfirmLeaveRoom,
    /// The benchmark's results.
    Bench,
}

impl Page {
    /// The stack of pages that leads to the session's page.
    pub const ONLINE: [Self; 3] = [Self::Title, Self::Multiplayer, Self::Online];

    /// The settings tab that leads to the benchmark.
    pub const SPEED: Self = Self::Settings(SettingsTab::Speed);

    /// The page's name in the JSON report.
    pub(super) fn name(self, is_in_room: bool) -> &'static str {
        match self {
            Self::Title => "title",
            Self::LevelSelect(scene) if scene.is_battle() => "battle",
            Self::LevelSelect(Scene::Periscope(_)) => "periscope",
            Self::LevelSelect(scene) if scene.is_heist() => "salvager",
            Self::Keyboard(TextField::Seed)
            | Self::SavedHeists(_)
            | Self::ConfirmDiscardHeist(..) => "salvager",
            Self::LevelSelect(_) => "campaign",
            Self::Briefing(..) => "briefing",
            Self::Shipyard(_) => "shipyard",
            Self::ConfirmPurchase(_) => "purchase",
            Self::Settings(_) => "settings",
            Self::Binding(_) => "binding",
            Self::Pause(_) | Self::ConfirmAbandon(..) => "pause",
            Self::Results | Self::Scores => "results",
            Self::Captains => "captains",
            Self::Lessons(_) => "lessons",
            Self::Grade => "grade",
            Self::Bench => "bench",
            Self::Online | Self::ConfirmLeaveRoom if is_in_room => "lobby",
            Self::Online
            | Self::ConfirmLeaveRoom
            | Self::Multiplayer
            | Self::Servers
            | Self::Keyboard(_) => "multiplayer",
        }
    }

    pub(super) fn lay_out(self, layout: &mut PageLayout, view: &MenuView) {
        match self {
            Self::Title => title::lay_out(layout, view),
            Self::LevelSelect(scene) => level_select::lay_out(layout, view, scene),
            Self::Briefing(scene, line) => briefing::lay_out(layout, view, scene, line),
            Self::Shipyard(kind) => shipyard::lay_out(layout, view, kind),
            Self::ConfirmPurchase(item) => shipyard::confirm_purchase(layout, view, item),
            Self::Settings(tab) => settings::lay_out(layout, view, tab),
            Self::Binding(action) => controls::binding_page(layout, view, action),
            Self::Pause(scene) => pause::lay_out(layout, view, scene),
            Self::ConfirmAbandon(scene, request) => {
                pause::confirm_abandon(layout, view, scene, request)
            }
            Self::SavedHeists(scene) => saved_heists::lay_out(layout, view, scene),
            Self::ConfirmDiscardHeist(scene, checkpoint) => {
                saved_heists::confirm_discard(layout, view, scene, checkpoint)
            }
            Self::Results => view
                .result
                .into_iter()
                .for_each(|result| results::lay_out(layout, view, result)),
            Self::Multiplayer => online::connect::lay_out(layout, view),
            Self::Servers => online::connect::lay_out_servers(layout, view),
            Self::Keyboard(field) => keyboard::lay_out(layout, view, field),
            Self::Online => online::lay_out(layout, view),
            Self::Scores => online::scores::lay_out(layout, view),
            Self::ConfirmLeaveRoom => online::lobby::confirm_leave(layout, view),
            Self::Bench => view
                .bench_result
                .into_iter()
                .for_each(|bench_result| add_file_name::lay_out(layout, view, bench_result)),
            Self::Captains => captains::lay_out(layout, view),
            Self::Lessons(exercise) => lessons::lay_out(layout, view, exercise),
            Self::Grade => view
                .run
                .into_iter()
                .for_each(|run| lessons::lay_out_grade(layout, view, run)),
        }
    }
}

/// What the menus ask the game to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameRequest {
    Play(Scene),
    ContinueHeist(Scene, Checkpoint),
    /// Start the Salvager's endless mode from a seed.
    PlayEndless(u32),
    StartExercise(Exercise),
    /// Go on with the paused scene.
    Resume,
    /// Leave the scene for the title's menus.
    Leave,
    /// End the program.
    Quit,
}

/// What a menu button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuAction {
    /// Nothing happens, but the focus has moved.
    FocusMoved,
    Refuse,
    Game(GameRequest),
    /// Opens a page over this one.
    Open(Page),
    /// Opens a page in place of this one.
    Replace(Page),
    Back,
    /// Shows the whole of a briefing's line, or if it is already shown, goes to the next.
    AdvanceBriefing(Scene, usize),
    SetDifficulty(u8),
    /// Chooses a battle's mode.
    SetMode(MatchMode),
    /// Moves a setting down or up, or at 0 to its next value and round again.
    StepSetting(SettingRow, i8),
    Bind(InputAction, Buttons),
    /// Restores the default button bindings.
    ResetBindings,
    DiscardHeist(Scene, Checkpoint),
    Buy(ShopItem),
    Equip(ShopItem),
    ToggleMute(PlayerName),
    /// Shows another part of a long list.
    ShowListPage(usize),
    Type(KeyStroke),
    Online(OnlineAction),
}

/// The read-only state that a page is laid out from.
pub(super) struct MenuView<'a> {
    pub profile: &'a Profile,
    pub content: &'a ContentIndex,
    pub ui: &'a UiResources,
    pub result: Option<&'a SceneResult>,
    pub comms: &'a Comms,
    pub run: Option<&'a ExerciseRun>,
    pub online_match: Option<&'a PlaySession>,
    pub bench_result: Option<&'a BenchResult>,
    pub unsaved: UnsavedProgress,
    pub is_pause: bool,
    pub draft: &'a Draft,
}

impl MenuView<'_> {
    /// Replaces placeholders such as `{fire}` with the names of the player's buttons.
    pub fn name_controls(&self, text: &str) -> String {
        self.ui.name_controls(text).to_string()
    }
}
