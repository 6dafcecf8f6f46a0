//! The sights of the water that follow the battle: the halocline, wrecks, and what boats do to fish.

use arrayvec::ArrayVec;

use super::line_of_fire::LineOfFire;
use super::presentation::BoatAnimation;
use super::viewpoint::Viewpoint;
use crate::base::maths::ramp;
use crate::render::effects::Effects;
use crate::render::underwater::HiddenHull;
use crate::render::{Cues, HaloclineView, Sinkings};
use crate::sim::combat::{Battle, Sub, Team};
use crate::sim::sea::World;

/// Fish betray a masked boat plainly at the first range, and not at all at the second. Online, a
/// client is told of none beyond 70 m.
const BETRAYED_M: [f32; 2] = [58.0, 68.0];
/// Across the halocline they show about as far as a hull would.
const BETRAYED_ACROSS_M: [f32; 2] = [30.0, 40.0];
/// Its fish glint this often, and a glint's radius is this share of its distance.
const GLINT_TICKS: u32 = 3;
const GLINT_RAD: f32 = 0.036;

pub struct Spectacle {
    pub halocline: Option<HaloclineView>,
    pub line_of_fire: LineOfFire,
    /// The masked enemies that are near enough for fish to betray.
    pub hidden_hulls: ArrayVec<HiddenHull, { HiddenHull::MAX }>,
    /// What the last tick has to be heard.
    pub cues: Cues,
    sinkings: Sinkings,
}

impl Spectacle {
    pub fn new(seed: u64, battle: &Battle, world: &World, viewpoint: &Viewpoint) -> Self {
        Self {
            halocline: HaloclineView::new(world, battle, viewpoint.position, viewpoint.focus),
            line_of_fire: LineOfFire::default(),
            hidden_hulls: ArrayVec::new(),
            cues: Cues::new(),
            sinkings: Sinkings::new(seed),
        }
    }

    /// Keeps the halocline in its place as the camera moves, which it may while a replay is paused.
    pub fn follow(&mut self, viewpoint: &Viewpoint) {
        if let Some(halocline) = &mut self.halocline {
            halocline.follow(viewpoint.position, viewpoint.focus);
        }
    }

    /// Advances one tick.
    pub fn update(
        &mut self,
        battle: &Battle,
        world: &World,
        viewpoint: &Viewpoint,
        boats: &[BoatAnimation],
        effects: &mut Effects,
    ) {
        self.cues.clear();
        self.follow(viewpoint);
        if let Some(halocline) = &mut self.halocline {
            halocline.stir(battle, effects, &mut self.cues);
        }
        (self.sinkings).update(battle, world, viewpoint.position, effects, &mut self.cues);
        self.line_of_fire.update(battle, viewpoint.target);
        self.hidden_hulls.clear();
        for ((seed, sub), animation) in (0..).zip(battle.subs.iter()).zip(boats) {
            if sub.is_masked && sub.team == Team::Red {
                let strength = (1.0 - animation.visibility.hull) * betrayal(sub, world, viewpoint);
                if strength > 0.0 && !self.hidden_hulls.is_full() {
                    let hidden = HiddenHull {
                        hull: sub.capsule(),
                        velocity: sub.boat.velocity,
                        strength,
                        seed,
                    };
                    self.hidden_hulls.push(hidden);
                    if strength > 0.5 && battle.tick.wrapping_add(seed).is_multiple_of(GLINT_TICKS)
                    {
                        let range_m = sub.boat.position.distance(viewpoint.position);
                        effects.glint_by(&hidden.hull, GLINT_RAD * range_m);
                    }
                }
            }
        }
    }
}

/// How plainly fish show where a masked boat is, from 0 to 1.
fn betrayal(sub: &Sub, world: &World, viewpoint: &Viewpoint) -> f32 {
    let at = sub.boat.position;
    let [plain_m, gone_m] = if world.crosses_halocline(viewpoint.focus, at) {
        BETRAYED_ACROSS_M
    } else {
        BETRAYED_M
    };
    ramp(at.distance(viewpoint.focus), gone_m, plain_m)
}
