//! A model of one of the ARM11 MPCore's level 1 caches: 16 KiB, 4 ways, 32-byte lines, replaced
//! round robin, and filled by reads and writes alike.

const LINE_BYTES: u32 = 32;
const WAYS: usize = 4;
const SETS: usize = 16 * 1024 / LINE_BYTES as usize / WAYS;

#[derive(Clone, Copy, Default)]
struct Set {
    lines: [Option<u32>; WAYS],
    victim: usize,
}

pub struct Cache([Set; SETS]);

impl Cache {
    pub fn empty() -> Self {
        Self([Set::default(); SETS])
    }

    /// Touches some bytes, and gives the number of lines that had to be fetched.
    pub fn touch(&mut self, address: u32, bytes: u32) -> u64 {
        let mut misses = 0;
        for line in address / LINE_BYTES..(address + bytes).div_ceil(LINE_BYTES) {
            let set = &mut self.0[line as usize % SETS];
            if !set.lines.contains(&Some(line)) {
                set.lines[set.victim] = Some(line);
                set.victim = (set.victim + 1) % WAYS;
                misses += 1;
            }
        }
        misses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixteen_kib_stay_and_one_line_more_costs_a_whole_set() {
        let mut cache = Cache::empty();
        assert_eq!(cache.touch(0, 16 * 1024), 512);
        assert_eq!(cache.touch(0, 16 * 1024), 0);
        assert_eq!(cache.touch(0, 16 * 1024 + 1), 1);
        assert_eq!(cache.touch(0, 16 * 1024 + 1), 5);
    }

    #[test]
    fn a_word_across_two_lines_fetches_both() {
        assert_eq!(Cache::empty().touch(30, 4), 2);
    }
}
