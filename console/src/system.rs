//! The few system calls that ctru-rs has no safe form of.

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
