//! The governor in a closed loop with machines whose times follow from its detail.

use super::*;
use crate::base::maths::Rng;
use crate::render::boids::MAX_FISH;

const SECOND: usize = 60;

/// A machine and its scene. At 1, each processor takes about 11 ms with nothing shed.
#[derive(Clone, Copy)]
struct Machine {
    cpu: f32,
    gpu: f32,
    /// Each time varies by up to this share, either way.
    noise: f32,
}

const FAIR: Machine = Machine {
    cpu: 1.0,
    gpu: 1.0,
    noise: 0.0,
};

struct GovernorRig {
    governor: Governor,
    rng: Rng,
    /// The GPU's time is known a frame late.
    gpu_ms: f32,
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
            gpu_ms: 0.0,
            asked: [0; _],
        }
    }

    fn frame(&mut self, machine: Machine) -> (Detail, FrameTiming) {
        let detail = self.governor.detail();
        self.asked.rotate_left(1);
        self.asked[0] = detail.fish.next_multiple_of(CHUNK_FISH);
        let fish = self.asked.into_iter().max().unwrap();
        let schools = fish as f32 / DEFAULT_FISH as f32;
        let mut noisy = |ms: f32| ms * (1.0 + machine.noise * self.rng.between(-1.0, 1.0));
        let gpu_ms = 3.0
            + 2.0 * detail.fish_triangles * schools.at_most(2.0)
            + detail.fill
            + 1.5 * detail.scenery
            + 2.5 * f32::from(detail.depth_of_field);
        let mut timing = FrameTiming {
            tick_ms: noisy(machine.cpu * (2.0 + 3.5 * schools)),
            build_ms: noisy(machine.cpu * (2.0 + 1.5 * schools + detail.particles)),
            submit_ms: machine.cpu,
            gpu_ms: std::mem::replace(&mut self.gpu_ms, noisy(machine.gpu * gpu_ms)),
            ..FrameTiming::default()
        };
        let longest_ms = timing.cpu_ms().at_least(timing.gpu_ms + timing.submit_ms);
        timing.refreshes = 1 + (longest_ms / REFRESH_MS) as u32;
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

    fn changes(&self, part: impl Fn(&Detail) -> f32) -> Vec<f32> {
        let steps = self.0.windows(2).map(|it| part(&it[1].0) - part(&it[0].0));
        steps.filter(|&step| step != 0.0).collect()
    }

    /// How often a level changed direction.
    fn turns(&self, part: impl Fn(&Detail) -> f32) -> usize {
        let changes = self.changes(part);
        changes.windows(2).filter(|it| it[0] * it[1] < 0.0).count()
    }
}

fn full(fish: usize) -> Detail {
    Detail {
        fish,
        ..Detail::FULL
    }
}

fn fish(detail: &Detail) -> f32 {
    detail.fish as f32
}

fn picture(detail: &Detail) -> f32 {
    detail.fish_triangles + detail.fill + detail.scenery
}

fn blur(detail: &Detail) -> f32 {
    detail.depth_of_field.into()
}

#[test]
fn a_machine_with_room_sheds_nothing() {
    let run = GovernorRig::new(DEFAULT_FISH).run(60, Machine { noise: 0.1, ..FAIR });
    assert!(run.0.iter().all(|frame| frame.0 == full(DEFAULT_FISH)));
}

#[test]
fn a_slow_cpu_loses_fish_and_particles_and_no_more_than_it_must() {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    let slow = Machine { cpu: 1.8, ..FAIR };
    rig.run(2, slow);
    let run = rig.run(60, slow);
    let (detail, timing) = run.0[run.0.len() - 1];
    assert_eq!(run.late(), 0);
    assert!(detail.fish < 3000 && detail.particles < 0.7, "{detail:?}");
    assert_eq!([picture(&detail), blur(&detail)], [3.0, 1.0]);
    assert!(timing.cpu_ms() > 0.74 * REFRESH_MS, "{timing:?}");
}

#[test]
fn a_slow_gpu_keeps_its_fish_and_loses_depth_of_field_last() {
    let settled = |gpu| {
        let mut rig = GovernorRig::new(DEFAULT_FISH);
        let slow = Machine { gpu, ..FAIR };
        let start = rig.run(2, slow);
        let run = rig.run(120, slow);
        assert_eq!((run.late(), run.changes(blur).len()), (0, 0), "{gpu}");
        assert_eq!((run.last().fish, run.last().particles), (DEFAULT_FISH, 1.0));
        if let Some((detail, _)) = start.0.iter().find(|frame| !frame.0.depth_of_field) {
            assert_eq!(picture(detail), 0.0);
        }
        run.last()
    };
    let [slow, slower, slowest] = [1.45, 2.2, 3.2].map(settled);
    assert!(slow.fish_triangles < 1.0 && slow.scenery == 1.0, "{slow:?}");
    assert!(slower.scenery < 1.0 && slower.depth_of_field, "{slower:?}");
    assert!(!slowest.depth_of_field, "{slowest:?}");
}

#[test]
fn a_fast_machine_earns_more_fish_up_to_its_ceiling_and_is_never_late() {
    for ceiling in [MAX_FISH, 6000, 500, 0] {
        let run = GovernorRig::new(ceiling).run(20, Machine { cpu: 0.3, ..FAIR });
        assert_eq!(run.0[0].0.fish, ceiling.min(DEFAULT_FISH));
        assert_eq!((run.last(), run.late()), (full(ceiling), 0));
        assert!(run.changes(fish).iter().all(|&step| step < 80.0));
    }
}

#[test]
fn more_fish_are_never_had_at_the_price_of_the_picture() {
    let machine = Machine {
        cpu: 0.3,
        gpu: 1.15,
        ..FAIR
    };
    let mut rig = GovernorRig::new(MAX_FISH);
    let run = rig.run(60, machine);
    assert!((DEFAULT_FISH + 1..MAX_FISH).contains(&run.last().fish));
    assert!(run.0.iter().all(|frame| picture(&frame.0) == 3.0));
    let harder = Machine {
        gpu: 1.9,
        ..machine
    };
    assert!(rig.run(30, harder).last().fish < run.last().fish);
}

#[test]
fn a_load_that_builds_up_is_met_before_any_frame_is_late() {
    let rise = |frame: usize| ramp(frame as f32, 60.0, 240.0);
    let cpu = GovernorRig::new(DEFAULT_FISH).vary(8, |frame| Machine {
        cpu: 1.0 + 1.3 * rise(frame),
        ..FAIR
    });
    let gpu = GovernorRig::new(DEFAULT_FISH).vary(8, |frame| Machine {
        gpu: 1.0 + 1.3 * rise(frame),
        ..FAIR
    });
    assert_eq!([cpu.late(), gpu.late()], [0, 0]);
    assert!(cpu.last().fish < 2000 && gpu.last().fish_triangles < 0.2);
}

#[test]
fn a_sudden_load_is_met_within_a_second_and_all_comes_back_after_it() {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    rig.run(2, FAIR);
    let heavy = Machine {
        cpu: 1.8,
        gpu: 1.7,
        ..FAIR
    };
    let run = rig.run(10, heavy);
    assert!((1..=SECOND).contains(&run.late()), "{}", run.late());
    assert!(run.changes(fish).iter().all(|step| step.abs() < 130.0));
    assert_eq!(rig.run(10, FAIR).last(), full(DEFAULT_FISH));
}

#[test]
fn depth_of_field_comes_back_once_there_is_room_for_it() {
    let mut rig = GovernorRig::new(DEFAULT_FISH);
    let hard = rig.run(5, Machine { gpu: 3.2, ..FAIR });
    assert!(!hard.last().depth_of_field);
    let easy = rig.run(15, Machine { gpu: 0.8, ..FAIR });
    assert_eq!((easy.last(), easy.late()), (full(DEFAULT_FISH), 0));
}

#[test]
fn no_machine_oscillates_however_near_the_edge_it_is() {
    for step in 0..40u8 {
        let slowness = 1.0 + f32::from(step) * 0.06;
        for (cpu, gpu) in [(slowness, 1.0), (1.0, slowness), (slowness * 0.3, slowness)] {
            let noise = 0.06;
            let mut rig = GovernorRig::new(MAX_FISH);
            let machine = Machine { cpu, gpu, noise };
            rig.run(20, machine);
            let run = rig.run(60, machine);
            let turns = [run.turns(fish), run.turns(picture), run.turns(blur)];
            assert_eq!(turns, [0; 3], "CPU {cpu}, GPU {gpu}");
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
    let writes = spiky(45, 20.0);
    assert!(writes.0.iter().all(|frame| frame.0 == full(DEFAULT_FISH)));
    let hosting = spiky(4, 1.7);
    assert!(hosting.last().fish < DEFAULT_FISH && hosting.late() < SECOND / 4);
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
    let run = rig.run(2, FAIR);
    assert!(run.0.iter().all(|frame| frame.0 == full(DEFAULT_FISH)));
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
