//! The sights of the water that follow the battle: the halocline, wrecks, and what boats do to fish.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::line_of_fire::LineOfFire;
use super::presentation::BoatAnimation;
use super::viewpoint::Viewpoint;
use crate::base::maths::{Capsule, ramp};
use crate::render::effects::Effects;
use crate::render::underwater::HiddenHull;
use crate::render::{Cues, HaloclineView, Sinkings};
use crate::sim::combat::{Battle, Sub, Team};
use crate::sim::sea::World;

/// Fish betray an unseen boat plainly at the first range, and not at all at the second. Online, a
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
    /// The enemies that are masked or unfound, and that fish betray.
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
            let is_shown = |index: usize| boats[index].visibility.lamps > 0.0;
            halocline.stir(battle, &is_shown, effects, &mut self.cues);
        }
        (self.sinkings).update(battle, world, viewpoint.position, effects, &mut self.cues);
        self.line_of_fire.update(battle, viewpoint.target);
        self.hidden_hulls.clear();
        for ((seed, sub), animation) in (0..).zip(battle.subs.iter()).zip(boats) {
            // A client is sent no wake of a boat whose decoy it takes for it.
            let is_lurking = sub.team == Team::Red && sub.is_afloat() && sub.decoy.is_none();
            if is_lurking && animation.visibility.lamps < 0.5 {
                let faded = 1.0 - 2.0 * animation.visibility.lamps;
                let Some(hidden) = betrayal(sub, seed, faded, world, viewpoint.focus) else {
                    continue;
                };
                if self.hidden_hulls.try_push(hidden).is_ok()
                    && hidden.strength > 0.5
                    && battle.tick.wrapping_add(seed).is_multiple_of(GLINT_TICKS)
                {
                    let range_m = hidden.hull.a.distance(viewpoint.position);
                    effects.glint_by(&hidden.hull, GLINT_RAD * range_m);
                }
            }
        }
    }
}

/// The fish that an enemy puts up, if it does, when it has `faded` so far from view.
#[inline(never)]
fn betrayal(sub: &Sub, seed: u32, faded: f32, world: &World, focus: Vec3) -> Option<HiddenHull> {
    let at = sub.boat.position;
    let clarity = |[plain_m, gone_m]: [f32; 2]| ramp(at.distance(focus), gone_m, plain_m);
    let mut rise_m = 0.0;
    let strength = match world.halocline_y() {
        Some(level_m) if world.crosses_halocline(focus, at) => {
            if sub.stirs_halocline(level_m) {
                rise_m = level_m - at.y;
                clarity(BETRAYED_M)
            } else {
                f32::from(sub.is_masked) * clarity(BETRAYED_ACROSS_M)
            }
        }
        _ => f32::from(sub.is_masked || sub.is_running_fast()) * clarity(BETRAYED_M),
    };
    (strength > 0.0).then(|| {
        let Capsule { a, b, radius } = sub.capsule();
        let [a, b] = [a, b].map(|end| end + Vec3::Y * rise_m);
        HiddenHull {
            hull: Capsule { a, b, radius },
            velocity: sub.boat.velocity,
            strength: strength * faded,
            seed,
        }
    })
}
