//! The pages of the menus, what their keys can do, and what they are made from.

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

/// A page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The first.
    Title,
    /// The list that a scene is in: the campaign, the battles, the Salvager's or the rounds at the
    /// periscope. It opens at that scene.
    LevelSelect(Scene),
    /// The heists that were left unfinished on a boat.
    SavedHeists(Scene),
    /// Asks before one is deleted.
    ConfirmDiscardHeist(Scene, Checkpoint),
    /// A line of a scene's briefing.
    Briefing(Scene, usize),
    /// A shelf of the shipyard.
    Shipyard(ItemKind),
    /// Asks before something is bought.
    ConfirmPurchase(ShopItem),
    /// Some of the settings.
    Settings(SettingsTab),
    /// Waits for a deed's new button.
    Binding(InputAction),
    /// Over a scene that has been stopped.
    Pause(Scene),
    /// Asks before it is left, started again or quit.
    ConfirmAbandon(Scene, GameRequest),
    /// Over one that has ended.
    Results,
    /// The other captains, to mute or to hear.
    Captains,
    /// The morse school's lessons. It opens at this exercise.
    Lessons(Exercise),
    /// Over an exercise that has ended.
    Grade,
    /// The ways to other players.
    Multiplayer,
    /// The addresses that the player has typed.
    Servers,
    /// Takes a text.
    Keyboard(TextField),
    /// How the session stands: calling, a list of rooms, the lobby, or why it gave up.
    Online,
    /// Over the lobby, after a match.
    Scores,
    /// Asks before a room is left.
    ConfirmLeaveRoom,
    /// Over the bench, once it is flown.
    Bench,
}

impl Page {
    /// The pages that lead to a session's.
    pub const ONLINE: [Self; 3] = [Self::Title, Self::Multiplayer, Self::Online];

    /// The settings that lead to the bench.
    pub const SPEED: Self = Self::Settings(SettingsTab::Speed);

    /// What the report calls it.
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

/// What the player can ask of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameRequest {
    /// To start a scene.
    Play(Scene),
    /// To go on with a heist that was saved.
    ContinueHeist(Scene, Checkpoint),
    /// To start the Salvager's endless mode from a seed.
    PlayEndless(u32),
    /// To start an exercise of the morse school.
    StartExercise(Exercise),
    /// To go on with the scene that is paused.
    Resume,
    /// To leave it for the title's menus.
    Leave,
    /// To end the program.
    Quit,
}

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuAction {
    /// Nothing, but the cursor has moved.
    FocusMoved,
    Refuse,
    Game(GameRequest),
    /// Opens a page over this one.
    Open(Page),
    /// Opens one in its place.
    Replace(Page),
    Back,
    /// Shows all of a line of a briefing, or if it is all shown, goes on.
    AdvanceBriefing(Scene, usize),
    SetDifficulty(u8),
    /// Chooses what a battle is played for.
    SetMode(MatchMode),
    /// Moves a setting down or up, or at 0 to its next value and round again.
    StepSetting(SettingRow, i8),
    Bind(InputAction, Buttons),
    /// Puts every button back as it was at first.
    ResetBindings,
    DiscardHeist(Scene, Checkpoint),
    Buy(ShopItem),
    Equip(ShopItem),
    /// Mutes a captain, or hears them again.
    ToggleMute(PlayerName),
    /// Turns to a leaf of a list.
    ShowListPage(usize),
    Type(KeyStroke),
    Online(OnlineAction),
}

/// What a page is made from.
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
    /// Text with its controls named for the device in hand.
    pub fn name_controls(&self, text: &str) -> String {
        self.ui.name_controls(text).to_string()
    }
}
