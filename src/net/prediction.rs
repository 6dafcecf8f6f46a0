//! A guest's own boat, sailed ahead of the host by the step that the host will use.

use glam::Vec3;

use super::clock::Delay;
use super::helm::{BEATS_PER_MESSAGE, Levers, MAX_LEAD_BEATS, Orders};
use super::snapshot::{Act, Angle, Snapshot};
use crate::combat::Battle;
use crate::maths::{ease, wrap_rad};
use crate::sea::{Boat, Controls, Place};

/// Controls go out once in this many ticks.
pub const TICKS_PER_MESSAGE: u32 = 3;
/// How early they should reach the host: the wait for a message, and for the next if that is lost.
const MARGIN_BEATS: f32 = 2.0 * TICKS_PER_MESSAGE as f32 + 1.0;
/// The boat runs up to this far off its proper time before it takes a step more or fewer.
const SLACK_BEATS: f32 = 2.5;
/// A correction is eased in over about this long, unless it is further than this.
const MEND_S: f32 = 0.12;
const LEAP_M: f32 = 12.0;
const LOG_BEATS: usize = 2 * MAX_LEAD_BEATS as usize;

/// The boat, and the controls that the host has yet to confirm.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// How far the last snapshot moved the boat.
    pub correction_m: Option<f32>,
    boat: Boat,
    /// What is left of the corrections, to add to what is shown.
    offset: (Vec3, f32),
    /// The beat to play next, and the one after the last that was sent.
    beat: u32,
    sent_until: u32,
    /// The newest snapshot's beat and tick, while the boat is under way.
    anchor: Option<(u32, u32)>,
    /// By beat, round and round.
    log: [Levers; LOG_BEATS],
    /// Presses from a tick that had no beat.
    unplayed: Levers,
    periscope: Option<Angle>,
    /// From a message's stamp to the beat at which it reaches the host.
    lead: Delay,
}

impl Prediction {
    pub fn new(boat: Boat) -> Self {
        Self {
            correction_m: None,
            boat,
            offset: Default::default(),
            beat: 0,
            sent_until: 0,
            anchor: None,
            log: [Levers::default(); LOG_BEATS],
            unplayed: Levers::default(),
            periscope: None,
            lead: Delay::default(),
        }
    }

    /// Starts again from a snapshot, whose state the first boat has been given, and plays all that
    /// the host had not.
    pub fn confirm(&mut self, snapshot: &Snapshot, frame: u32, battle: &mut Battle, place: &Place) {
        if let Some((stamp, arrival)) = snapshot.echo {
            let sent_at = frame.wrapping_sub((frame as u16).wrapping_sub(stamp).into());
            self.lead.read(arrival as f32 - sent_at as i32 as f32);
        }
        let is_under_way = snapshot.act == Act::Live && battle.subs[0].is_afloat();
        let was_under_way = self.anchor.is_some();
        self.anchor = is_under_way.then_some((snapshot.beat, snapshot.picture.tick));
        let before = std::mem::replace(&mut self.boat, battle.subs[0].boat.clone());
        let is_in_step = (snapshot.beat..snapshot.beat + MAX_LEAD_BEATS).contains(&self.beat);
        if !is_in_step {
            self.beat = snapshot.beat;
        }
        (snapshot.beat..self.beat).for_each(|beat| self.play(beat, battle, place));
        let moved = before.position - self.boat.position;
        self.correction_m = (was_under_way && is_under_way && is_in_step).then(|| moved.length());
        self.offset = match (self.offset.0 + moved).length() < LEAP_M {
            true => (
                self.offset.0 + moved,
                wrap_rad(self.offset.1 + before.bearing_rad - self.boat.bearing_rad),
            ),
            false => Default::default(),
        };
    }

    /// Takes a tick's controls. That is one beat's, but for keeping in time with the host.
    pub fn steer(&mut self, controls: Controls, frame: u32, battle: &mut Battle, place: &Place) {
        self.periscope = controls.periscope.map(Angle::of);
        let due = self
            .lead
            .ticks()
            .map(|lead| frame as f32 + lead + MARGIN_BEATS);
        let beats = match due.map_or(0.0, |due| due - (self.beat + 1) as f32) {
            late if late > SLACK_BEATS => 2 + (late as u32 / 2).min(MAX_LEAD_BEATS / 4),
            late if late < -SLACK_BEATS
                && frame.is_multiple_of(if late < -20.0 { 1 } else { 4 }) =>
            {
                0
            }
            _ => 1,
        };
        self.unplayed = Levers::of(controls).after(self.unplayed);
        for _ in 0..beats {
            self.log[self.beat as usize % LOG_BEATS] = self.unplayed;
            self.unplayed = self.unplayed.spent();
            self.play(self.beat, battle, place);
            self.beat += 1;
        }
        self.offset = (
            self.offset.0.map(|metres| ease(metres, 0.0, MEND_S)),
            ease(self.offset.1, 0.0, MEND_S),
        );
    }

    /// With no word from the host, the boat stops where it is after a while.
    fn play(&mut self, beat: u32, battle: &mut Battle, place: &Place) {
        let Some((since, tick)) = self
            .anchor
            .filter(|(since, _)| beat - since < MAX_LEAD_BEATS)
        else {
            return;
        };
        let shown_tick = std::mem::replace(&mut battle.tick, tick + (beat - since));
        battle.subs[0].boat = self.boat.clone();
        battle.command(0, self.log[beat as usize % LOG_BEATS].controls());
        battle.make_way(0, place);
        (self.boat, battle.tick) = (battle.subs[0].boat.clone(), shown_tick);
    }

    /// The boat as it is to be shown, while it is under way.
    pub fn boat(&self) -> Option<Boat> {
        self.anchor.map(|_| Boat {
            position: self.boat.position + self.offset.0,
            bearing_rad: wrap_rad(self.boat.bearing_rad + self.offset.1),
            ..self.boat.clone()
        })
    }

    /// Stops predicting, for a replay.
    pub fn rest(&mut self) {
        self.anchor = None;
    }

    /// The controls to send, when that is due.
    pub fn orders(&mut self, round: u8, frame: u32) -> Option<Orders> {
        let is_behind = self.beat.saturating_sub(self.sent_until) as usize >= BEATS_PER_MESSAGE / 2;
        if !frame.is_multiple_of(TICKS_PER_MESSAGE) && !is_behind {
            return None;
        }
        self.sent_until = self.beat;
        let beats = self.beat.saturating_sub(BEATS_PER_MESSAGE as u32)..self.beat;
        Some(Orders {
            round,
            stamp: frame as u16,
            until: self.beat,
            levers: beats
                .map(|beat| self.log[beat as usize % LOG_BEATS])
                .collect(),
            periscope: self.periscope,
        })
    }
}
