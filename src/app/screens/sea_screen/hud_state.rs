//! What the HUD remembers from tick to tick: the notice, the captions, and flashes that fade.

use super::viewpoint::ViewMode;
use crate::app::ui::hud::{Captions, HudNotice};
use crate::base::maths::ease;
use crate::sim::combat::{Battle, BattleEvent, PLAYER, Supply, Target};

#[derive(Default)]
pub struct HudState {
    pub notice: HudNotice,
    pub captions: Captions,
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
    /// Fades what is shown, and reacts to the battle's events.
    pub fn update(&mut self, battle: &Battle, view_mode: ViewMode) {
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
                _ => {}
            }
        }
    }
}
