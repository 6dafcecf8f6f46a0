//! What the HUD remembers from tick to tick: the notice, the captions, the feed, the threat, and
//! flashes that fade.

use glam::Vec3;

use super::ability_coach::AbilityCoach;
use super::viewpoint::ViewMode;
use crate::app::ui::hud::{Captions, Feed, HudNotice, RADIO_PX, Threat};
use crate::base::maths::ease;
use crate::sim::combat::{BattleEvent, Loss, PLAYER, Supply, Target};
use crate::sim::mission::PlaySession;
use crate::sim::sea::World;

/// The gauges stay up for this long after the radio falls silent, in case more is said.
const RADIO_WAIT_TICKS: u8 = 45;
const LIFT_PX_PER_TICK: u8 = 3;

#[derive(Default)]
pub struct HudState {
    pub notice: HudNotice,
    pub captions: Captions,
    pub feed: Feed,
    pub coach: AbilityCoach,
    pub threat: Option<Threat>,
    /// What sank the player's boat, while it is a wreck.
    pub loss: Option<Loss>,
    was_afloat: bool,
    /// How far the radio's box has come up from the bottom edge, with the gauges on top of it.
    pub lift_px: u8,
    radio_wait_ticks: u8,
    /// Set to 1 when the player is hit, and then fades.
    pub hurt: f32,
    /// The same, when they score a hit.
    pub scored: f32,
    /// The same, when a button is refused in a cutscene.
    pub refusal_glow: f32,
    /// How long the view has been through the periscope.
    pub periscope_ticks: u32,
}

impl HudState {
    /// Fades what is shown, and reacts to the battle's events. `lock` is the way from which the player
    /// hears one.
    pub fn update(
        &mut self,
        session: &PlaySession,
        world: &World,
        view_mode: ViewMode,
        lock: Option<Vec3>,
    ) {
        let battle = &session.battle;
        self.make_room_for_radio(session.radio().is_some());
        // A cutscene has no danger, and the kill cam shows a sinking for the second time.
        if view_mode == ViewMode::Cutscene {
            self.threat = None;
        } else {
            let special = session.special_threat(world);
            self.threat =
                Threat::next(self.threat, battle.perception(PLAYER), lock, special, world);
            self.feed.tick(&battle.events);
            // A hint that a warning covers would be spent unread.
            if self.threat.is_none() && session.playback().is_none() {
                self.coach.tick(battle.perception(PLAYER));
            }
        }
        let is_afloat = battle.subs[PLAYER].is_afloat();
        // Online the event comes after the wreck, and in a replay it may come before.
        if !std::mem::replace(&mut self.was_afloat, is_afloat) && is_afloat {
            self.loss = None;
        }
        self.loss = Loss::among(&battle.events, PLAYER).or(self.loss);
        self.periscope_ticks = if view_mode == ViewMode::Periscope {
            self.periscope_ticks.saturating_add(1)
        } else {
            0
        };
        self.refusal_glow = ease(self.refusal_glow, 0.0, 0.4);
        self.hurt = ease(self.hurt, 0.0, 0.4);
        self.scored = ease(self.scored, 0.0, 0.25);
        self.notice.tick();
        for event in &battle.events {
            match *event {
                BattleEvent::Hit {
                    target: Target::Sub(PLAYER),
                    ..
                } => self.hurt = 1.0,
                BattleEvent::Hit {
                    by: Some(PLAYER), ..
                } => self.scored = 1.0,
                BattleEvent::Sunk {
                    by: Some(PLAYER), ..
                } => self.notice = HudNotice::new("Sunk!"),
                BattleEvent::Supplied(PLAYER, Supply::Repair) => {
                    self.notice = HudNotice::new("Hull repaired")
                }
                BattleEvent::Supplied(PLAYER, Supply::Ammo) => {
                    self.notice = HudNotice::new("Homing torpedoes aboard")
                }
                BattleEvent::Ability { .. } | BattleEvent::DecoyBurst { .. }
                    if session.playback().is_none() =>
                {
                    // The R of the chord may just have been refused, as a lock.
                    if matches!(*event, BattleEvent::Ability { by: PLAYER, .. }) {
                        self.notice = HudNotice::default();
                    }
                    let perception = battle.perception(PLAYER);
                    if let Some(text) = self.coach.take_event(*event, perception, &battle.subs) {
                        self.notice = HudNotice::new(text);
                    }
                }
                _ => {}
            }
        }
    }

    fn make_room_for_radio(&mut self, is_speaking: bool) {
        self.radio_wait_ticks = if is_speaking {
            RADIO_WAIT_TICKS
        } else {
            self.radio_wait_ticks.saturating_sub(1)
        };
        self.lift_px = if self.radio_wait_ticks > 0 {
            RADIO_PX.min(self.lift_px + LIFT_PX_PER_TICK)
        } else {
            self.lift_px.saturating_sub(LIFT_PX_PER_TICK)
        };
    }
}
