//! The governor in a closed loop with consoles whose times follow from its detail. Their costs are
//! not the table's, since a real console's won't be either.

use super::*;
use crate::app::timing::{GPU_LAG_FRAMES, REFRESH_MS, SYSTEM_TICKS_PER_MS};
use crate::base::maths::{Rng, ramp};
use crate::render::boids::{CHUNK_FISH, MAX_FISH};

const SECOND: usize = 60;
const OLD_3DS_FISH: usize = 2 * DEFAULT_FISH;

/// A machine and its scene. At 1, each processor takes 11 ms with nothing shed.
#[derive(Clone, Copy)]
struct Machine {
    cpu: f32,
    gpu: f32,
    /// What a busy moment adds to the CPU's time.
    busy_ms: f32,
    /// The fish that its second core has time to steer.
    fish_beside: usize,
    /// Each time varies by up to this share, either way.
    noise: f32,
    shares_thread: bool,
}

const FAIR: Machine = Machine {
    cpu: 1.0,
    gpu: 1.0,
    busy_ms: 0.0,
    fish_beside: 0,
    noise: 0.0,
    shares_thread: false,
};

struct GovernorRig {
    governor: Governor,
    rng: Rng,
    /// The GPU's times that are not known yet.
    gpu_ms: [f32; GPU_LAG_FRAMES],
    /// The fish asked for in the last half second: any of them still swim, or fade.
    asked: [usize; SECOND / 2],
}

/// A run's frames.
struct Run(Vec<(Detail, FrameTiming)>);

impl GovernorRig {
    fn new(most_fish: usize) -> Self {
        let mut governor = Governor::default();
        governor.begin_scene(most_fish, false);
        Self {
            governor,
            rng: Rng::new(1, "noise"),
            gpu_ms: [0.0; _],
            asked: [0; _],
        }
    }

    fn frame(&mut self, machine: Machine) -> (Detail, FrameTiming) {
        let detail = self.governor.detail();
        self.asked.rotate_left(1);
        self.asked[0] = detail.fish.next_multiple_of(CHUNK_FISH);
        let fish = self.asked.into_iter().max().unwrap();
        let schools = fish as f32 / DEFAULT_FISH as f32;
        let school_share = (machine.fish_beside as f32 / fish.max(1) as f32).at_most(1.0);
        let mut noisy = |ms: f32| ms * (1.0 + machine.noise * self.rng.between(-1.0, 1.0));
        let tick_ms = 2.5 + 3.5 * schools * (1.0 - school_share) + machine.busy_ms;
        let build_ms = 1.8 + 1.2 * schools + 0.8 * detail.particles + 0.2 * detail.scenery;
        let gpu_ms = 5.3
            + 1.2 * schools
            + 0.8 * detail.fill
            + 1.2 * detail.scenery
            + 2.5 * f32::from(detail.depth_of_field > 0.0);
        let mut timing = FrameTiming {
            tick_ms: noisy(machine.cpu * tick_ms),
            build_ms: noisy(machine.cpu * build_ms),
            submit_ms: machine.cpu,
            gpu_ms: std::mem::replace(&mut self.gpu_ms[0], noisy(machine.gpu * gpu_ms)),
            school_share,
            shares_thread: machine.shares_thread,
            ..FrameTiming::default()
        };
        self.gpu_ms.rotate_left(1);
        timing.refreshes =
            1 + (timing.cpu_ms().at_least(timing.gpu_period_ms()) / REFRESH_MS) as u32;
        self.governor.update(&timing, fish);
        (detail, timing)
    }

    fn run(&mut self, seconds: usize, machine: Machine) -> Run {
        self.vary(seconds, |_| machine)
    }

    fn vary(&mut self, seconds: usize, machine: impl Fn(usize) -> Machine) -> Run {
        let frames = (0..seconds * SECOND).map(|frame| self.frame(machine(frame)));
        Run(frames.collect())
    }
}

impl Run {
    fn late(&self) -> usize {
        self.0.iter().filter(|frame| frame.1.is_late()).count()
    }

    fn last(&self) -> Detail {
        self.0.last().unwrap().0
    }

    fn always(&self, holds: impl Fn(&Detail) -> bool) -> bool {
        self.0.iter().all(|frame| holds(&frame.0))
    }

    fn changes(&self, part: impl Fn(&Detail) -> f32) -> Vec<f32> {
        let steps = self.0.windows(2).map(|it| part(&it[1].0) - part(&it[0].0));
        steps.filter(|&step| step != 0.0).collect()
    }

    /// How often any level changed direction.
    fn turns(&self) -> usize {
        let turns = |part| {
            let changes = self.changes(part);
            changes.windows(2).filter(|it| it[0] * it[1] < 0.0).count()
        };
        PARTS.into_iter().map(turns).sum()
    }
}

/// Each level, with the fish as a share of the default count.
const PARTS: [fn(&Detail) -> f32; 5] = [
    |it| it.fish as f32 / DEFAULT_FISH as f32,
    |it| it.particles,
    |it| it.fill,
    |it| it.scenery,
    |it| it.depth_of_field,
];

fn full(fish: usize) -> Detail {
    Detail {
        fish,
        ..Detail::FULL
    }
}

fn is_whole(detail: &Detail) -> bool {
    *detail == full(detail.fish.max(DEFAULT_FISH))
}

/// Returns the first seconds on a machine and its detail once settled, after which no frame is late.
fn settled(machine: Machine) -> (Run, Detail) {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    let start = rig.run(10, machine);
    let run = rig.run(60, machine);
    assert_eq!((run.late(), run.turns()), (0, 0));
    (start, run.last())
}

#[test]
fn what_saves_most_for_least_goes_first_and_the_school_last() {
    let [cpu, gpu] = Processor::BOTH.map(|processor| {
        let mut order = Vec::from(DetailKind::shedding_order(processor));
        order.retain(|kind| kind.is_worth_shedding_for(processor));
        order
    });
    assert_eq!(cpu, [ExtraFish, Particles, School]);
    assert_eq!(gpu, [ExtraFish, Scenery, Fill, Blur, School]);
}

#[test]
fn a_machine_with_room_sheds_nothing() {
    let run = GovernorRig::new(DEFAULT_FISH).run(60, Machine { noise: 0.1, ..FAIR });
    assert!(run.always(|it| *it == full(DEFAULT_FISH)));
}

#[test]
fn a_slow_cpu_loses_particles_before_any_fish_and_no_more_fish_than_it_must() {
    let (_, slow) = settled(Machine { cpu: 1.38, ..FAIR });
    assert!(
        slow.particles < 1.0 && slow.fish == DEFAULT_FISH,
        "{slow:?}"
    );
    let (start, slower) = settled(Machine { cpu: 1.8, ..FAIR });
    assert!(start.always(|it| it.fish == DEFAULT_FISH || it.particles == 0.0));
    let picture = [slower.fill, slower.scenery, slower.depth_of_field];
    assert!(
        slower.fish < DEFAULT_FISH && picture == [1.0; 3],
        "{slower:?}"
    );
    let (_, timing) = start.0[start.0.len() - 1];
    assert!(timing.cpu_ms() > 0.74 * REFRESH_MS, "{timing:?}");
}

#[test]
fn a_slow_gpu_loses_scenery_and_shafts_then_depth_of_field_and_fish_last() {
    let [slow, slower, slowest] = [1.35, 2.0, 2.55].map(|gpu| {
        let (start, detail) = settled(Machine { gpu, ..FAIR });
        let first_faded = start.0.iter().find(|frame| frame.0.depth_of_field < 1.0);
        assert!(first_faded.is_none_or(|(it, _)| it.scenery + it.fill == 0.0));
        let is_bare = |it: &Detail| it.scenery + it.fill + it.depth_of_field == 0.0;
        assert!(start.always(|it| it.particles == 1.0 && (it.fish == DEFAULT_FISH || is_bare(it))));
        detail
    });
    let kept = |it: Detail| (it.depth_of_field, it.fish == DEFAULT_FISH);
    assert!(slow.scenery < 1.0 && slow.fill == 1.0, "{slow:?}");
    assert_eq!(
        [slow, slower, slowest].map(kept),
        [(1.0, true), (0.0, true), (0.0, false)]
    );
}

#[test]
fn a_gpu_that_would_be_late_without_the_fish_keeps_them() {
    let run = GovernorRig::new(DEFAULT_FISH).run(30, Machine { gpu: 3.5, ..FAIR });
    assert!(run.always(|it| it.fish == DEFAULT_FISH) && run.last().depth_of_field == 0.0);
}

/// A blast every seven seconds, which takes `ms` for a second and a half.
fn in_battle(machine: Machine, ms: f32) -> impl Fn(usize) -> Machine {
    move |frame| {
        let since = (frame % (7 * SECOND)) as f32 - 300.0;
        let busy_ms = ms * ramp(since, 0.0, 6.0) * ramp(since, 90.0, 60.0);
        Machine { busy_ms, ..machine }
    }
}

#[test]
fn a_quarter_of_an_old_3ds_keeps_the_whole_school_in_battle_with_no_late_frame() {
    // The busiest frame takes 750,000 cycles, and each of those four ticks.
    let busiest_ms = 4.0 * 750_000.0 / SYSTEM_TICKS_PER_MS as f32;
    for fish_beside in [0, 1500, 6500] {
        let quarter = Machine {
            cpu: busiest_ms / 13.0,
            fish_beside,
            noise: 0.04,
            ..FAIR
        };
        let mut rig = GovernorRig::new(OLD_3DS_FISH);
        let runs = [40, 120].map(|seconds| rig.vary(seconds, in_battle(quarter, 2.0)));
        assert!(
            runs.iter()
                .all(|run| run.always(is_whole) && run.late() == 0)
        );
        assert_eq!(runs[1].turns(), 0, "{fish_beside}");
    }
}

#[test]
fn detail_that_each_blast_takes_away_soon_stops_coming_back_between_them() {
    let battle = in_battle(Machine { cpu: 1.1, ..FAIR }, 4.5);
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    let start = rig.vary(28, &battle);
    let run = rig.vary(140, &battle);
    assert!(start.turns() > 0);
    assert_eq!((run.turns(), run.late()), (0, 0));
    assert_eq!(rig.run(45, FAIR).last(), full(DEFAULT_FISH));
}

#[test]
fn a_fast_machine_earns_more_fish_up_to_its_ceiling_and_is_never_late() {
    let fast = Machine {
        cpu: 0.3,
        gpu: 0.7,
        ..FAIR
    };
    for ceiling in [MAX_FISH, OLD_3DS_FISH, 6000, 500, 0] {
        let run = GovernorRig::new(ceiling).run(10, fast);
        assert_eq!(run.0[0].0.fish, ceiling.min(DEFAULT_FISH));
        assert_eq!((run.last(), run.late()), (full(ceiling), 0));
    }
}

#[test]
fn a_second_core_makes_room_for_more_fish() {
    let [alone, helped] = [0, 6500].map(|fish_beside| {
        let machine = Machine {
            gpu: 0.8,
            fish_beside,
            ..FAIR
        };
        let run = GovernorRig::new(OLD_3DS_FISH).run(30, machine);
        assert!(run.always(is_whole) && run.late() == 0 && run.turns() == 0);
        run.last().fish
    });
    assert!(alone < 5000 && helped > 8000, "{alone} {helped}");
}

#[test]
fn more_fish_are_never_had_at_the_price_of_the_picture() {
    let machine = Machine { cpu: 0.3, ..FAIR };
    let mut rig = GovernorRig::new(MAX_FISH);
    let run = rig.run(60, machine);
    assert!((DEFAULT_FISH + 1..MAX_FISH).contains(&run.last().fish));
    let harder = Machine {
        gpu: 1.2,
        ..machine
    };
    let later = rig.run(30, harder);
    assert!(later.last().fish < run.last().fish);
    assert!(run.always(is_whole) && later.always(is_whole));
}

#[test]
fn a_load_that_builds_up_is_met_before_any_frame_is_late() {
    let rise = |frame: usize| ramp(frame as f32, 60.0, 300.0);
    let cpu = GovernorRig::new(DEFAULT_FISH).vary(8, |frame| Machine {
        cpu: 1.0 + 1.1 * rise(frame),
        ..FAIR
    });
    let gpu = GovernorRig::new(DEFAULT_FISH).vary(8, |frame| Machine {
        gpu: 1.0 + 0.6 * rise(frame),
        ..FAIR
    });
    assert_eq!([cpu.late(), gpu.late()], [0, 0]);
    assert!(cpu.last().fish < 2000 && gpu.last().scenery == 0.0);
}

#[test]
fn fish_that_the_cpu_shed_come_back_while_the_gpu_is_busy() {
    for gpu in [1.2, 1.3, 1.5] {
        let busy = Machine { gpu, ..FAIR };
        let mut rig = GovernorRig::new(DEFAULT_FISH);
        assert!(rig.run(5, Machine { cpu: 3.0, ..busy }).last().fish < 1000);
        let after = rig.run(20, busy);
        assert_eq!((after.last().fish, after.late()), (DEFAULT_FISH, 0));
    }
}

#[test]
fn a_sudden_load_is_met_within_a_second() {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    rig.run(2, FAIR);
    let heavy = Machine {
        cpu: 1.8,
        gpu: 1.7,
        ..FAIR
    };
    let late = rig.run(10, heavy).late();
    assert!((1..=SECOND).contains(&late), "{late}");
}

#[test]
fn a_sudden_load_is_met_by_fading_and_all_comes_back_after_it() {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    rig.run(2, FAIR);
    let heavy = Machine {
        cpu: 1.8,
        gpu: 2.1,
        ..FAIR
    };
    let hard = rig.run(10, heavy);
    assert!(
        (1..=SECOND * 5 / 4).contains(&hard.late()),
        "{}",
        hard.late()
    );
    assert!(PARTS.iter().all(|part| part(&hard.last()) < 1.0));
    let easy = rig.run(10, FAIR);
    assert_eq!((easy.last(), easy.late()), (full(DEFAULT_FISH), 0));
    for (part, least_frames) in PARTS.into_iter().zip([29.0, 11.0, 29.0, 29.0, 29.0]) {
        let steps = [hard.changes(part), easy.changes(part)].concat();
        assert!(steps.iter().all(|step| step.abs() < 1.0 / least_frames));
    }
}

#[test]
fn no_machine_oscillates_however_near_the_edge_it_is() {
    for step in 0..40u8 {
        let slowness = 1.0 + f32::from(step) * 0.05;
        for (cpu, gpu, fish_beside) in [
            (slowness, 1.0, 0),
            (slowness, 1.0, 3000),
            (1.0, slowness, 0),
            (slowness * 0.3, slowness * 0.8, 0),
        ] {
            let machine = Machine {
                cpu,
                gpu,
                fish_beside,
                noise: 0.06,
                ..FAIR
            };
            let mut rig = GovernorRig::new(MAX_FISH);
            rig.run(20, machine);
            let turns = rig.run(60, machine).turns();
            assert_eq!(turns, 0, "CPU {cpu}, GPU {gpu}, {fish_beside}");
        }
    }
}

#[test]
fn a_write_to_the_card_sheds_nothing_but_a_hosts_every_fourth_frame_does() {
    let spiky = |every: usize, cpu: f32| {
        let machine = |frame| Machine {
            cpu: if frame % every == 0 { cpu } else { 1.0 },
            ..FAIR
        };
        GovernorRig::new(DEFAULT_FISH).vary(10, machine)
    };
    assert!(spiky(45, 20.0).always(|it| *it == full(DEFAULT_FISH)));
    let hosting = spiky(4, 1.7);
    assert!(hosting.last().fish < DEFAULT_FISH && hosting.late() < SECOND / 4);
}

#[test]
fn a_few_very_slow_frames_cost_neither_fish_nor_depth_of_field() {
    let run = GovernorRig::new(DEFAULT_FISH).vary(5, |frame| {
        let slowness = if (60..66).contains(&frame) { 5.0 } else { 1.0 };
        Machine {
            cpu: slowness,
            gpu: slowness,
            ..FAIR
        }
    });
    assert!(run.always(|it| it.fish == DEFAULT_FISH && it.depth_of_field == 1.0));
    assert_eq!(run.last(), full(DEFAULT_FISH));
}

#[test]
fn the_slow_frames_after_home_shed_nothing() {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    let (_, usual) = rig.run(1, FAIR).0[30];
    let cold = FrameTiming {
        tick_ms: 30.0,
        ..usual
    };
    for (timing, refreshes) in [(usual, 1), (cold, 2), (cold, 4000), (cold, 2)] {
        let timing = FrameTiming {
            refreshes,
            ..timing
        };
        rig.governor.update(&timing, DEFAULT_FISH);
    }
    assert!(rig.run(2, FAIR).always(|it| *it == full(DEFAULT_FISH)));
}

#[test]
fn a_hopeless_machine_still_has_a_school() {
    let hopeless = Machine {
        cpu: 40.0,
        gpu: 40.0,
        ..FAIR
    };
    assert_eq!(GovernorRig::new(MAX_FISH).run(2, hopeless).last().fish, 512);
}

#[test]
fn on_a_shared_thread_detail_goes_for_the_sum_of_the_times_and_fish_for_30_frames_a_second() {
    let settled = |cpu, gpu, shares_thread| {
        let machine = Machine {
            cpu,
            gpu,
            shares_thread,
            ..FAIR
        };
        let run = GovernorRig::new(DEFAULT_FISH).run(10, machine);
        let (detail, timing) = run.0.last().unwrap();
        (
            detail.depth_of_field,
            detail.fish == DEFAULT_FISH,
            timing.refreshes,
        )
    };
    assert_eq!(settled(0.5, 1.2, false), (1.0, true, 1));
    assert_eq!(settled(0.5, 1.2, true), (0.0, true, 1));
    assert_eq!(settled(0.5, 3.2, true), (0.0, true, 2));
    assert_eq!(settled(0.5, 4.6, false), (0.0, true, 2));
    assert_eq!(settled(0.5, 4.6, true), (0.0, false, 2));
}

#[test]
fn on_a_shared_thread_the_school_comes_back_at_30_frames_a_second() {
    let page = |gpu| Machine {
        cpu: 0.5,
        gpu,
        shares_thread: true,
        ..FAIR
    };
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    assert!(rig.run(5, page(6.0)).last().fish < DEFAULT_FISH / 2);
    let after = rig.run(10, page(2.8));
    assert_eq!(after.last().fish, DEFAULT_FISH);
    assert_eq!(after.0.last().unwrap().1.refreshes, 2);
}
