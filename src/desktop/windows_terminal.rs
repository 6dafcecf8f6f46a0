//! Where the program's text goes on Windows.
//!
//! It is linked as a windowed program, so that a double click opens no terminal. Such a program has
//! none even when it is started from one, until it asks for it.

use std::io;
use std::os::windows::io::AsRawHandle;

use winsafe::prelude::Handle;
use winsafe::{HWND, PidParent, co};

/// Joins the terminal that started the program, if one did.
pub fn attach() {
    _ = winsafe::AttachConsole(PidParent::Parent);
}

/// Shows why the program is ending, if it has neither a terminal nor a pipe to say that in.
pub fn show_if_unseen(error: &str) {
    if io::stderr().as_raw_handle().is_null() {
        _ = HWND::NULL.MessageBox(error, "Halocline", co::MB::ICONERROR);
    }
}
