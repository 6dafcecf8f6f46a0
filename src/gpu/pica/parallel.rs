//! Shares work among all cores, or does it in turn in WebAssembly, which has one thread.

#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

/// Runs `work` inside the thread pool, which saves this thread from sleeping at each parallel step.
pub fn in_pool(work: impl FnOnce() + Send) {
    #[cfg(not(target_family = "wasm"))]
    rayon::scope(|_| work());
    #[cfg(target_family = "wasm")]
    work();
}

/// Calls `job` with each index that both slices have, and their items there.
pub fn for_each_pair<A: Send, B: Send>(
    first: &mut [A],
    second: &mut [B],
    job: impl Fn(usize, &mut A, &mut B) + Sync,
) {
    #[cfg(not(target_family = "wasm"))]
    let pairs = first.par_iter_mut().zip(second).with_max_len(1);
    #[cfg(target_family = "wasm")]
    let pairs = first.iter_mut().zip(second);
    pairs.enumerate().for_each(|(at, (a, b))| job(at, a, b));
}
