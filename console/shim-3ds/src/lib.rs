//! The C functions that `std` needs and that neither newlib nor libctru provides.
#![no_std]

use core::ffi::{c_uint, c_void};

/// Fills `buf` from the console's random number service. The game's keys come from this.
///
/// # Safety
///
/// `buf` must be valid for writes of `len` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn getrandom(buf: *mut c_void, len: usize, _flags: c_uint) -> isize {
    // SAFETY: the caller vouches for the buffer, and the service is open while it is used.
    unsafe {
        let mut result = ctru_sys::psInit();
        if result >= 0 {
            result = ctru_sys::PS_GenerateRandomBytes(buf, len);
            ctru_sys::psExit();
        }
        if result < 0 {
            *ctru_sys::__errno() = libc::EIO;
            return -1;
        }
    }
    len as isize
}
