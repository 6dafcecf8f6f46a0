//! Works a replay from the player's buttons and touches: its speed, its moment and its boat.

use glam::Vec2;

use crate::app::input::{Buttons, Input};
use crate::app::ui::replay_panel::{self, ReplayCommand, ReplayPanel, TIMELINE};
use crate::app::ui::{Painter2d, Shape, hud};
use crate::audio::{Mixer, Sound};
use crate::base::maths::TICKS_PER_SECOND;
use crate::chat::{Inbox, PlayerName};
use crate::sim::combat::{Battle, PLAYER, Team};
use crate::sim::match_rules::{SEATS, Seat};
use crate::sim::replay::Playback;

/// Ticks of the battle for each of the game's, and what the panel calls that.
const SPEEDS: [(f32, &str); 6] = [
    (0.25, "x 1/4"),
    (0.5, "x 1/2"),
    (1.0, "x 1"),
    (2.0, "x 2"),
    (4.0, "x 4"),
    (8.0, "x 8"),
];
/// The two rows of prompts, between the gauges.
const PROMPTS: Shape = Shape::rectangle(100.0, 209.0, 216.0, 31.0);
const NORMAL_SPEED: usize = 2;
const SKIP_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A stream that has run dry waits this long once there is more, so that the next chunk is in time.
const REFILL_TICKS: u32 = TICKS_PER_SECOND;

/// What a tick's input has done to the view.
#[derive(Default)]
pub struct ViewerChange {
    /// Whether it shows another moment or another boat.
    pub has_jumped: bool,
    pub toggles_bow_view: bool,
}

pub struct ReplayViewer {
    is_paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    pub shows_map: bool,
    /// Where on the timeline the stylus is, while it is held there.
    scrubbed: Option<Vec2>,
    refill_ticks: u32,
    /// By seat, as the replay has them and as they may be shown.
    written_names: [PlayerName; SEATS],
    captains: [(PlayerName, bool); SEATS],
    captains_tick: u32,
}

impl ReplayViewer {
    pub fn new() -> Self {
        Self {
            is_paused: false,
            speed: NORMAL_SPEED,
            shows_map: false,
            scrubbed: None,
            refill_ticks: 0,
            written_names: Default::default(),
            captains: Default::default(),
            captains_tick: 0,
        }
    }

    pub fn read_input(
        &mut self,
        input: &Input,
        playback: &mut Playback,
        battle: &mut Battle,
        mixer: &mut Mixer,
    ) -> ViewerChange {
        let before = (playback.tick(), playback.seat());
        let mut change = ViewerChange::default();
        let is_grabbed = input.tap.is_some_and(|tap| TIMELINE.contains(tap));
        let tap = input.tap.filter(|_| !is_grabbed);
        let touched = tap.and_then(|tap| replay_panel::command_at(tap, self.shows_map));
        for command in replay_panel::commands_of(input.pressed).chain(touched) {
            change.toggles_bow_view ^= command == ReplayCommand::ToggleView;
            let is_done = self.run(command, playback, battle);
            mixer.play(if is_done { Sound::Click } else { Sound::Refuse });
        }
        let held = input
            .touch
            .filter(|_| is_grabbed || self.scrubbed.is_some());
        if std::mem::replace(&mut self.scrubbed, held) != held
            && let Some(point) = held
        {
            let [first, last] = playback.span();
            let ticks = replay_panel::timeline_share(point) * (last - first) as f32;
            playback.seek(first + ticks as u32, battle);
        }
        change.has_jumped = before != (playback.tick(), playback.seat());
        change
    }

    /// Returns whether the command could do anything.
    fn run(
        &mut self,
        command: ReplayCommand,
        playback: &mut Playback,
        battle: &mut Battle,
    ) -> bool {
        let tick = playback.tick();
        let seat_after = |steps: usize| Seat::ALL[(playback.seat().index() + steps) % SEATS];
        match command {
            ReplayCommand::PlayOrPause if playback.is_over() => {
                self.is_paused = false;
                playback.seek(0, battle);
            }
            ReplayCommand::PlayOrPause => self.is_paused ^= true,
            ReplayCommand::SkipBack => playback.seek(tick.saturating_sub(SKIP_TICKS), battle),
            ReplayCommand::SkipForward if playback.is_at_end() => return false,
            ReplayCommand::SkipForward => playback.seek(tick + SKIP_TICKS, battle),
            ReplayCommand::Slower if self.speed == 0 => return false,
            ReplayCommand::Slower => self.speed -= 1,
            ReplayCommand::Faster if self.speed + 1 == SPEEDS.len() => return false,
            ReplayCommand::Faster => self.speed += 1,
            ReplayCommand::PreviousBoat => playback.watch(seat_after(SEATS - 1), battle),
            ReplayCommand::NextBoat => playback.watch(seat_after(1), battle),
            ReplayCommand::Watch(seat) => playback.watch(seat, battle),
            ReplayCommand::ToggleMap => self.shows_map ^= true,
            ReplayCommand::ToggleView => {}
        }
        true
    }

    /// Moves the replay on by one of the game's ticks. Returns how many of the battle's that
    /// passed, or `None` while it stands still.
    pub fn play(&mut self, playback: &mut Playback, battle: &mut Battle) -> Option<u32> {
        if playback.is_at_end() && !playback.is_over() {
            self.refill_ticks = REFILL_TICKS;
            self.speed = self.speed.min(NORMAL_SPEED);
        } else {
            self.refill_ticks = self.refill_ticks.saturating_sub(1);
        }
        let is_held = self.is_paused || self.scrubbed.is_some() || self.refill_ticks > 0;
        if is_held || playback.is_at_end() {
            battle.events.clear();
            return None;
        }
        Some(playback.advance(SPEEDS[self.speed].0, battle))
    }

    /// Passes any name that has changed through the word filter.
    pub fn update_captains(&mut self, playback: &Playback, inbox: &Inbox) {
        let tick = playback.captains_tick();
        if std::mem::replace(&mut self.captains_tick, tick) == tick {
            return;
        }
        for seat in Seat::ALL {
            let (name, is_bot) = playback.captain(seat);
            if std::mem::replace(&mut self.written_names[seat], name) != name {
                self.captains[seat].0 = inbox.clean_name(&name);
            }
            self.captains[seat].1 = is_bot;
        }
    }

    pub fn captain_name(&self, seat: Seat) -> PlayerName {
        self.captains[seat].0
    }

    /// Ticks of the battle for each of the game's, or 0 while it is paused.
    pub fn speed(&self) -> f32 {
        if self.is_paused {
            0.0
        } else {
            SPEEDS[self.speed].0
        }
    }

    pub fn panel<'a>(&'a self, playback: &'a Playback, battle: &'a Battle) -> ReplayPanel<'a> {
        ReplayPanel {
            playback,
            battle,
            captains: &self.captains,
            is_playing: !self.is_paused && !playback.is_over(),
            speed: SPEEDS[self.speed].1,
        }
    }

    /// Names the watched boat's captain, and says why the picture stands still if it does.
    pub fn draw_hud(
        &self,
        painter: &mut Painter2d,
        layout: &mut hud::Layout,
        playback: &Playback,
        battle: &Battle,
    ) {
        let keycaps = &painter.ui.keycaps;
        let (name, is_bot) = self.captains[playback.seat()];
        let bot = if is_bot { " (bot)" } else { "" };
        let state = match self.speed {
            _ if self.is_paused => "PAUSED",
            NORMAL_SPEED if playback.replay.ending.is_none() => "WATCHING",
            NORMAL_SPEED => "REPLAY",
            speed => SPEEDS[speed].1,
        };
        layout.reserve(PROMPTS);
        let caption = format_args!("{name}{bot}");
        hud::draw_prompt(painter, Vec2::new(208.0, 211.0), 0.5, state, caption);

        let [again, menu, left, right] =
            [Buttons::A, Buttons::B, Buttons::L, Buttons::R].map(|button| keycaps.of(button));
        let status = match playback.scoreboard().verdict {
            _ if playback.is_damaged() => "This part of the replay is damaged",
            Some(Some(Team::Blue)) => "This side has won",
            Some(Some(Team::Red)) => "This side has lost",
            Some(None) => "The match is drawn",
            None if playback.is_over() => "The recording ends here",
            None if playback.is_at_end() => "Waiting for more of the match...",
            None => "",
        };
        if !status.is_empty() {
            hud::draw_status(painter, layout, status);
        }
        if playback.is_over() {
            hud::draw_prompt(painter, Vec2::new(212.0, 226.0), 1.0, again, "watch again");
            hud::draw_prompt(painter, Vec2::new(224.0, 226.0), 0.0, menu, "back");
        } else if !battle.subs[PLAYER].is_afloat() {
            let boats = format_args!("{left} / {right}");
            hud::draw_prompt(painter, Vec2::new(208.0, 226.0), 0.5, boats, "another boat");
        }
    }
}
