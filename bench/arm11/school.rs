//! What the school costs for each fish and steering step, and to get ready for drawing.

use super::Figures;
use super::baseline::Baseline;
use super::meter::{self, CpuCost};
use crate::render::boids::testing::{self, CruiseTick, TestSea};
use crate::render::boids::{DEFAULT_FISH, MAX_FISH, School, TICKS_PER_STEP, VisibleSet};

const SEED: u64 = 1;
const SPEED_M_PER_S: f32 = 6.0;
/// Long enough for the ready-made shoals to have been broken up and to have formed again.
const WARM_UP_TICKS: u32 = 720;
/// One whole round of the battle's blasts.
const MEASURED_TICKS: u32 = 240;
/// An arrangement that is forced on the fish lasts only a few ticks.
const BRIEF_TICKS: u32 = 8;

type Script = fn(u32, f32) -> CruiseTick;

/// A school part of the way through a cruise.
#[derive(Clone)]
struct Trial {
    school: School,
    script: Script,
}

/// Warmed-up schools, one for each scenario.
pub struct Trials {
    sea: TestSea,
    battle: Trial,
    large: Trial,
    calm: Trial,
}

#[derive(Clone, Copy)]
struct PerFish {
    instructions: f64,
    misses: f64,
}

fn report(title: &str, cost: CpuCost, fish_steps: usize) -> PerFish {
    let instructions = cost.instructions as f64 / fish_steps as f64;
    let misses = cost.data_misses as f64 / fish_steps as f64;
    println!("{title:<44}{instructions:>13.1}{misses:>9.2}");
    meter::profile(fish_steps as f64);
    PerFish {
        instructions,
        misses,
    }
}

impl Trial {
    fn warmed_up(count: usize, script: Script, sea: &TestSea) -> Self {
        let mut school = School::new(count, SEED, &script(0, SPEED_M_PER_S).surroundings(sea));
        for tick in 0..WARM_UP_TICKS {
            school.tick(&script(tick, SPEED_M_PER_S).surroundings(sea));
        }
        Self { school, script }
    }

    fn rearranged(&self, rearrange: fn(&mut School)) -> Self {
        let mut trial = self.clone();
        rearrange(&mut trial.school);
        trial
    }

    /// Returns the mean cost, and the instructions of the most expensive tick.
    fn measure(&mut self, title: &str, sea: &TestSea, ticks: u32, simd: bool) -> (PerFish, u64) {
        let mut total = CpuCost::default();
        let mut worst = 0;
        for tick in WARM_UP_TICKS..WARM_UP_TICKS + ticks {
            let cruise = (self.script)(tick, SPEED_M_PER_S);
            let surroundings = cruise.surroundings(sea);
            let cost = if simd {
                meter::measure(|| self.school.tick(&surroundings))
            } else {
                meter::measure(|| self.school.tick_portably(&surroundings))
            };
            total += cost;
            worst = worst.max(cost.instructions);
        }
        let fish_steps = self.school.fish().len() * (ticks / TICKS_PER_STEP) as usize;
        (report(title, total, fish_steps), worst)
    }

    /// What it costs to find the fish in view and to copy them out for the GPU, in a mean frame.
    fn measure_culling(&mut self, sea: &TestSea) -> PerFish {
        let mut visible = VisibleSet::default();
        let mut buffer = vec![[0; 4]; MAX_FISH];
        let mut total = CpuCost::default();
        let mut frames = 0;
        let mut seen = 0;
        for tick in WARM_UP_TICKS..WARM_UP_TICKS + MEASURED_TICKS {
            let cruise = (self.script)(tick, SPEED_M_PER_S);
            self.school.tick(&cruise.surroundings(sea));
            if tick % 5 == 0 {
                let frustum = cruise.frustum();
                total += meter::measure(|| {
                    visible.cull(&self.school, &frustum);
                    let (counts, _) = visible.copy(&self.school, &mut buffer[..visible.max_fish()]);
                    seen += counts.iter().sum::<usize>();
                });
                frames += 1;
            }
        }
        let title = format!("A frame's {} fish in view, all told", seen / frames);
        report(&title, total, frames)
    }
}

impl Trials {
    pub fn warmed_up() -> Self {
        let sea = TestSea::new(SEED);
        Self {
            battle: Trial::warmed_up(DEFAULT_FISH, CruiseTick::in_battle, &sea),
            large: Trial::warmed_up(MAX_FISH, CruiseTick::in_battle, &sea),
            calm: Trial::warmed_up(DEFAULT_FISH, CruiseTick::alone, &sea),
            sea,
        }
    }

    pub fn measure(mut self, figures: &mut Figures) {
        let sea = &self.sea;
        let ticks = MEASURED_TICKS;
        let mut twin = self.battle.clone();
        let mut watched = self.battle.clone();
        let mut textbook = Baseline::from_school(&self.battle.school);
        let mut ball = self
            .calm
            .rearranged(|school| testing::pack_into_a_ball(school, 3.0));
        let mut blasted = self
            .battle
            .rearranged(|school| testing::pack_into_a_ball(school, 3.0));
        let mut strewn = self.calm.rearranged(testing::strew);

        let heading = "The school, for each fish and steering step";
        println!("{heading:<44}{:>13}{:>9}", "instructions", "misses");
        let (simd, worst) = self.battle.measure("4,096 in battle", sea, ticks, true);
        let (large, _) = self.large.measure("16,384 in battle", sea, ticks, true);

        let (calm, _) = self.calm.measure("4,096 with one boat", sea, ticks, true);
        let (ball, _) = ball.measure("4,096 with one boat, in one ball", sea, BRIEF_TICKS, true);
        let (blasted, _) = blasted.measure(
            "4,096 in battle, in one ball under fire",
            sea,
            BRIEF_TICKS,
            true,
        );
        strewn.measure("4,096 with one boat, strewn singly", sea, BRIEF_TICKS, true);
        let (portable, _) = twin.measure("4,096 in battle, without SIMD", sea, ticks, false);
        assert_eq!(twin.school.hash(), self.battle.school.hash());
        let cost = meter::measure(|| textbook.step());
        let baseline = report("4,096 textbook boids, no obstacles", cost, DEFAULT_FISH);
        let sight = watched.measure_culling(sea);

        let over_simd = |other: PerFish| other.instructions / simd.instructions;
        figures.extend([
            ("school_instructions_per_fish", simd.instructions),
            ("school_misses_per_fish", simd.misses),
            ("school_vs_baseline", over_simd(baseline)),
            ("school_vs_portable", over_simd(portable)),
            ("school_growth_at_16384", over_simd(large)),
            (
                "school_growth_in_a_ball",
                ball.instructions / calm.instructions,
            ),
            ("school_growth_under_fire", over_simd(blasted)),
            ("school_sight_instructions", sight.instructions),
            ("school_sight_misses", sight.misses),
            ("school_calm_instructions_per_fish", calm.instructions),
            ("school_dearest_tick_instructions", worst as f64),
        ]);
    }
}
