//! What a run of whole frames cost.

use halocline::shell::Event;

use crate::meter::{self, Cost};
use crate::shell::Shell;

/// The network's libraries, and the network in memory that stands in for the console's.
const NETWORK: [&str; 2] = ["renet", "wire::ether"];

#[derive(Default)]
pub struct Frames {
    costs: Vec<Cost>,
    /// The most draws and triangles for an eye, and bytes of commands.
    most: [usize; 3],
}

impl Frames {
    /// Measures the next one.
    pub fn add(&mut self, shell: &mut Shell, events: &[Event]) {
        self.costs.push(shell.measure(events));
        assert!(!shell.game.is_loading(), "the frames should be steady");
        let cost = shell.frame.cost();
        let counts = [cost.draws[0], cost.triangles[0], cost.command_bytes];
        self.most = [0, 1, 2].map(|index| self.most[index].max(counts[index]));
    }

    pub fn count(&self) -> usize {
        self.costs.len()
    }

    /// The mean, the 99th percentile and the worst.
    fn spread(&self, of: fn(&Cost) -> u64) -> [u64; 3] {
        let mut values: Vec<_> = self.costs.iter().map(of).collect();
        values.sort_unstable();
        let count = values.len();
        let mean = values.iter().sum::<u64>() / count as u64;
        [
            mean,
            values[(count * 99).div_ceil(100) - 1],
            values[count - 1],
        ]
    }

    /// Prints them, and gives their figures under a name and under `frame`.
    pub fn report(&self, title: &str, name: &str, shell: &Shell) {
        let instructions = self.spread(|cost| cost.instructions);
        let cycles = self.spread(|cost| cost.cycles);
        let [data, ..] = self.spread(|cost| cost.data_misses);
        let [code, ..] = self.spread(|cost| cost.code_misses);
        let [draws, triangles, command_bytes] = self.most;
        println!(
            "{title}: {} frames (mean, 99th percentile, worst)",
            self.count()
        );
        println!("    instructions {instructions:?}, modelled cycles {cycles:?}");
        println!("    misses of data {data} and of code {code}, on average");
        println!(
            "    at most {draws} draws, {triangles} triangles, {command_bytes} bytes of commands"
        );
        for name in [name, "frame"] {
            meter::figure(&format!("{name}_instructions_p99"), instructions[1] as f64);
            meter::figure(&format!("{name}_cycles_p99"), cycles[1] as f64);
        }
        meter::figure("frame_draws", draws as f64);
        meter::figure("frame_triangles", triangles as f64);
        meter::figure("frame_command_bytes", command_bytes as f64);
        meter::figure("frame_allocations", meter::allocations(&NETWORK) as f64);
        shell.weigh();
        meter::profile(1.0);
    }
}
