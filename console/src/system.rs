//! The few system calls that ctru-rs has no safe form of.

use std::time::Duration;

/// The priority of the game's thread. Lower is more urgent, and the sound's is lower than both.
const GAME_PRIORITY: i32 = 0x30;
const URGENT_PRIORITY: i32 = 0x28;

/// What the controls read, in the hardware's own units.
pub struct Pad {
    pub keys: u32,
    pub circle: [i16; 2],
    pub touch: [u16; 2],
    /// Roll, pitch and yaw.
    pub gyro: [i16; 3],
}

/// Reads the controls, from any one thread, while the input service is open.
pub fn scan_pad() -> Pad {
    let (mut circle, mut touch, mut gyro) = Default::default();
    // SAFETY: these copy from the service's shared page to live values. `Controls` keeps the service
    // open, and keeps every other thread from it.
    let keys = unsafe {
        ctru_sys::hidScanInput();
        ctru_sys::hidCircleRead(&mut circle);
        ctru_sys::hidTouchRead(&mut touch);
        ctru_sys::hidGyroRead(&mut gyro);
        ctru_sys::hidKeysHeld()
    };
    Pad {
        keys,
        circle: [circle.dx, circle.dy],
        touch: [touch.px, touch.py],
        gyro: [gyro.x, gyro.y, gyro.z],
    }
}

/// Lets the calling thread interrupt the game's, for as long as `work` takes. It must not end at that
/// priority, since a thread that ends spins on a lock which the game's may hold.
pub fn urgently(work: impl FnOnce()) {
    // SAFETY: this takes no pointer, and the handle always names the calling thread.
    let set =
        |priority| unsafe { ctru_sys::svcSetThreadPriority(ctru_sys::CUR_THREAD_HANDLE, priority) };
    _ = set(URGENT_PRIORITY);
    work();
    _ = set(GAME_PRIORITY);
}

/// The time since the console started, by the processor's own count.
pub fn uptime() -> Duration {
    // SAFETY: this only reads a counter.
    let count = unsafe { ctru_sys::svcGetSystemTick() };
    Duration::from_secs_f64(count as f64 / f64::from(ctru_sys::SYSCLOCK_ARM11))
}

/// Runs a New 3DS at its faster clock. An Old one is unchanged.
pub fn use_fast_clock() {
    // SAFETY: this takes no pointer, and may be called on any model.
    unsafe { ctru_sys::osSetSpeedupEnable(true) }
}

/// Milliseconds since 1900.
pub fn time_ms() -> u64 {
    // SAFETY: this only reads the page that the system shares with every program.
    unsafe { ctru_sys::osGetTime() }
}

/// Writes to a debugger, or to an emulator's log.
pub fn log(text: &str) {
    // SAFETY: the pointer and length are those of a live string.
    _ = unsafe { ctru_sys::svcOutputDebugString(text.as_ptr().cast(), text.len() as i32) };
}

/// Writes the CPU's cache back over `items`, so that the GPU or the DSP reads what was stored.
pub fn flush<T>(items: &[T]) {
    if !items.is_empty() {
        // SAFETY: the range is that of a live slice, and flushing changes none of its values.
        _ = unsafe {
            ctru_sys::GSPGPU_FlushDataCache(items.as_ptr().cast(), size_of_val(items) as u32)
        };
    }
}
