//! Samples a running server with `perf`, and sorts the samples into parts by their function's name.

use std::collections::BTreeMap;
use std::env;
use std::process::Command;

use crate::desktop::Outcome;

const SECONDS: &str = "5";
/// A sample belongs to the first part that has a word of its function's name. The iterators that keep
/// the standard library's names are nearly all the rules' searches for solids.
const PARTS: [(&str, &str); 5] = [
    (
        "cipher",
        "chacha poly1305 snow:: aead:: cipher:: core_arch subtle::",
    ),
    ("recording", "replay:: Recorder miniz_oxide"),
    (
        "snapshots",
        "snapshot kill_cam postcard::ser ::Serialize ServerMessage",
    ),
    (
        "rules",
        "halocline::sim:: halocline::base:: hosted_match InputBuffer::controls libm glam core::iter",
    ),
    (
        "connections",
        "halocline::net:: halocline::desktop:: postcard::de bytes:: btree",
    ),
];
/// Copying, allocating, waking threads, and generic code whose name does not say who called it.
const OTHER: &str = "other";

/// Each part's share of the server's CPU, leaving out the threads that only make system calls.
pub fn shares(server: u32) -> Outcome<BTreeMap<&'static str, f64>> {
    let samples = env::current_exe()?.with_extension("perf");
    let perf = |action: &str, file_flag: &str, words: &str| -> Outcome<String> {
        let mut command = Command::new("perf");
        command.args([action, file_flag]).arg(&samples);
        let output = command.args(words.split(' ')).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    };
    let words = format!("--no-buildid -e cpu-clock -F 1999 -p {server} -- sleep {SECONDS}");
    perf("record", "-o", &words)?;
    let listing = perf("script", "-i", "-F comm,ip,sym")?;
    let lines = (listing.lines()).filter(|line| !line.trim_start().starts_with("socket"));
    let parts = Vec::from_iter(lines.map(part_of));
    let share = |part| parts.iter().filter(|&&it| it == part).count() as f64 / parts.len() as f64;
    let names = PARTS.iter().map(|(part, _)| *part).chain([OTHER]);
    Ok(names.map(|part| (part, share(part))).collect())
}

fn part_of(sample: &str) -> &'static str {
    let has_any = |words: &str| words.split(' ').any(|word| sample.contains(word));
    let found = PARTS.iter().find(|(_, words)| has_any(words));
    found.map_or(OTHER, |(part, _)| part)
}
