//! Asks the meter (`bench/meter`), under which this program runs, what a piece of work costs.

use std::ops::AddAssign;

/// What some work cost, starting from cold caches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub instructions: u64,
    pub data_misses: u64,
    pub code_misses: u64,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.data_misses += other.data_misses;
        self.code_misses += other.code_misses;
    }
}

/// Does `work` and gives its cost, with the few hundred instructions of asking. The emulator slows
/// down for good at the first call, so do all warming up before it.
pub fn measure(work: impl FnOnce()) -> Cost {
    println!("@start");
    std::hint::black_box(work)();
    println!("@stop");
    let mut reply = String::new();
    std::io::stdin().read_line(&mut reply).expect("no meter");
    let mut counts = reply.split_whitespace().flat_map(str::parse);
    let mut next = || counts.next().expect("run this with `make bench`");
    Cost {
        instructions: next(),
        data_misses: next(),
        code_misses: next(),
    }
}

/// Has the meter list the functions measured since the last call, if it was asked for profiles,
/// with their costs divided by `units`.
pub fn profile(units: f64) {
    println!("@profile {units}");
}
