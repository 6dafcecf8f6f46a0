//! The list of the menus' pages, and of what their buttons can do.

use super::draft::{KeyStroke, TextField};
use super::rebinding::{ButtonAction, KeySlot, Rebinding};
use super::shop_item::ShopItem;
use crate::app::input::keymap::ActionGroup;
use crate::app::mutes::Speaker;
use crate::app::save::ItemKind;
use crate::app::settings::{SettingRow, SettingsTab, Step};
use crate::base::rank::Rank;
use crate::net::transport::Fingerprint;
use crate::net::{JoinRequest, LobbyChoice, NetworkKind, RoomKind, RoomOptions};
use crate::sim::heist::play::Checkpoint;
use crate::sim::lessons::{Exercise, LessonSkill};
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::Scene;
use crate::sim::patrol::{Choice, PatrolKey};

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
    /// The choice of a new patrol, or an unfinished one.
    PatrolStart,
    SavedPatrols,
    /// Asks before a saved patrol is deleted.
    ConfirmDiscardPatrol(PatrolKey),
    /// Follows the patrol: its chart, a choice after a leg, or its results.
    Patrol,
    /// The refits of the patrol's boat.
    PatrolBoat,
    /// A line of a scene's briefing.
    Briefing(Scene, usize),
    /// One tab of the shipyard.
    Shipyard(ItemKind),
    ConfirmPurchase(ShopItem),
    /// The palette for one of the colours of the paint in use.
    PaintColours(usize),
    /// One tab of the settings.
    Settings(SettingsTab),
    /// Waits for an action's new button on the console.
    Binding(ButtonAction),
    /// The console's buttons, for a player who has another device in hand.
    ConsoleButtons,
    /// The keys, mouse buttons and gamepad controls of a group of actions.
    Keys(ActionGroup),
    /// Waits for one of those.
    KeyBinding(KeySlot),
    ConfirmRestoreKeys,
    Pause(Scene),
    /// Asks before a paused scene is left, restarted or quit.
    ConfirmAbandon(Scene, GameRequest),
    /// The results of a scene that has ended.
    Results,
    /// A card of a scene's epilogue, or after the last the credits.
    Ending(Scene, usize),
    /// The experience that the last sortie has earned.
    Earnings,
    /// The same, with a promotion from this rank.
    Promotion(Rank),
    Logbook(LogbookTab),
    /// The other captains, to mute or to kick.
    Captains,
    /// Asks a room's owner before they kick a player.
    ConfirmKick(Fingerprint),
    /// The morse school's lessons. It opens at this exercise.
    Lessons(Exercise),
    /// The morse school's tab for the speed trainer. It opens at this skill.
    SpeedTrainer(LessonSkill),
    /// The grade of an exercise, or the result of a round of the trainer, that has ended.
    Grade,
    /// The choice of local wireless, LAN or a server.
    Multiplayer,
    /// The server addresses that the player has saved.
    Servers,
    /// Asks before a link is followed to a server that the player does not know.
    ConfirmLink,
    /// Consent to host migration, and the list of muted captains.
    Privacy,
    /// The on-screen keyboard.
    Keyboard(TextField),
    /// Follows the session: connecting, a list of rooms or of servers, a room, or a failure.
    Online,
    /// The choice of an open lounge or a private one, over a list of rooms.
    ChooseLounge,
    /// A network match's results, over the lobby.
    Scores,
    ConfirmLeaveRoom,
    /// The link to the room, for friends with a browser.
    Invite,
    /// The saved replays.
    Replays,
    /// Asks before one of them is deleted, by its index.
    ConfirmDeleteReplay(usize),
    /// The benchmark's results.
    Bench,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogbookTab {
    Ranks,
    Records,
    Feats,
    Rescues,
}

impl Page {
    /// The stack of pages that leads to the session's page.
    pub const ONLINE: [Self; 3] = [Self::Title, Self::Multiplayer, Self::Online];

    /// The keyboard for the player's name.
    pub const NAME: Self = Self::Keyboard(TextField::Name);

    /// The settings tab that leads to the benchmark.
    pub const SPEED: Self = Self::Settings(SettingsTab::Speed);

    /// What is being typed, if this is the keyboard.
    pub(super) fn text_field(self) -> Option<TextField> {
        if let Self::Keyboard(field) = self {
            Some(field)
        } else {
            None
        }
    }

    /// The page's name in the JSON report.
    pub(super) fn name(self, room: Option<RoomKind>) -> &'static str {
        match self {
            Self::Title => "title",
            Self::LevelSelect(scene) if scene.is_battle() => "battle",
            Self::LevelSelect(Scene::Periscope(_)) => "periscope",
            Self::LevelSelect(scene) if scene.is_heist() => "salvager",
            Self::PatrolStart
            | Self::SavedPatrols
            | Self::ConfirmDiscardPatrol(_)
            | Self::Keyboard(TextField::Seed(Scene::PATROL)) => "patrol",
            Self::Patrol | Self::PatrolBoat => "chart",
            Self::Keyboard(TextField::Seed(_))
            | Self::SavedHeists(_)
            | Self::ConfirmDiscardHeist(..) => "salvager",
            Self::LevelSelect(_) => "campaign",
            Self::Briefing(..) => "briefing",
            Self::Shipyard(_) => "shipyard",
            Self::ConfirmPurchase(_) => "purchase",
            Self::PaintColours(_) => "colours",
            Self::Ending(..) => "ending",
            Self::Settings(_) | Self::ConsoleButtons | Self::Keys(_) | Self::ConfirmRestoreKeys => {
                "settings"
            }
            Self::Binding(_) | Self::KeyBinding(_) => "binding",
            Self::Pause(_) | Self::ConfirmAbandon(..) => "pause",
            Self::Results | Self::Scores => "results",
            Self::Earnings => "earnings",
            Self::Promotion(_) => "promotion",
            Self::Logbook(_) => "logbook",
            Self::Captains | Self::ConfirmKick(_) => "captains",
            Self::Lessons(_) | Self::SpeedTrainer(_) => "lessons",
            Self::Grade => "grade",
            Self::Bench => "bench",
            Self::Replays | Self::ConfirmDeleteReplay(_) => "replays",
            Self::Online | Self::ConfirmLeaveRoom | Self::Invite => match room {
                Some(RoomKind::Battle) => "lobby",
                Some(RoomKind::Lounge) => "lounge",
                None => "multiplayer",
            },
            Self::ChooseLounge
            | Self::Multiplayer
            | Self::Servers
            | Self::ConfirmLink
            | Self::Privacy
            | Self::Keyboard(_) => "multiplayer",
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
    /// Start a patrol, from a seed or from the next.
    NewPatrol(Option<u32>),
    ContinuePatrol(PatrolKey),
    Patrol(Choice),
    StartExercise(Exercise),
    StartSpeedRun(LessonSkill),
    /// Watch one of the saved replays, by its index.
    WatchReplay(usize),
    /// Save the replay of the battle behind the menus.
    SaveReplay,
    /// Go on with the paused scene.
    Resume,
    /// Leave the scene for the title's menus.
    Leave,
    /// End the program.
    Quit,
}

/// What a menu button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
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
    StepSetting(&'static SettingRow, Step),
    Rebind(Rebinding),
    DiscardHeist(Scene, Checkpoint),
    DiscardPatrol(PatrolKey),
    DeleteReplay(usize),
    Buy(ShopItem),
    Equip(ShopItem),
    /// Makes a choice for one of the colours of the paint in use.
    SetPaintColour(u8, u8),
    ResetPaintColours,
    ToggleMute(Speaker),
    AllowInternetMigration(bool),
    /// Shows another part of a long list.
    ShowListPage(usize),
    Type(KeyStroke),
    /// Hands in the text on the keyboard page.
    SubmitText,
    Online(OnlineAction),
}

/// What a button asks of the network session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineAction {
    Browse(NetworkKind),
    Host(NetworkKind, RoomOptions),
    /// Connect to one of the player's saved servers, by index.
    ConnectToServer(usize),
    ForgetServer(usize),
    /// Ask after the servers that the one being browsed names.
    ListOtherServers,
    /// Connect to one of those, by index.
    ConnectToListed(usize),
    /// Add one of those to the player's own, by index.
    KeepListed(usize),
    /// Connect to one of the session's listings, by index.
    JoinListing(usize),
    /// Join a room of the server that is being browsed.
    Join(JoinRequest),
    /// Start the request that the page's link makes.
    FollowLink,
    /// Repeat the last connect request.
    Retry,
    /// Repeat it, and expect this key of the server from here on.
    TrustKey(Fingerprint),
    /// Abandon the last connect request, and go back to the one before it or to the page that led
    /// here.
    Cancel,
    Choose(LobbyChoice),
    ChangeTeam,
    /// Kick a player or vote to, or with `None` withdraw the vote.
    Kick(Option<Fingerprint>),
    /// Become ready, and return to the lobby.
    Rematch,
}
