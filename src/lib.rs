//! Halocline, a submarine game for the Nintendo 3DS, with a desktop player.
//!
//! **This library has no public interface.** The product's public face is its command line and its
//! file formats, which the README leads to.
//!
//! The game knows no clock, file, socket or GPU. A front end hands `Game::tick` the player's events
//! 60 times a second, and takes back sound, and a `Frame` of plain data for a PICA200 to draw. One
//! front end is `console/`, on libctru; `desktop` and `web/` use a software model of that GPU.
//!
//! Each folder uses only those below it, which `tests/layers.rs` checks:
//!
//! | Folder | Holds |
//! |---|---|
//! | `desktop` | The desktop front end: the command line, the window and the server |
//! | `frontend` | What the window and the page share: the clock, the mapping of input, the screens' layout |
//! | `app` | The game as a player meets it: screens, UI, input, the player's files, frame timing |
//! | `render` | Draws the state of play into a frame. Fish, particles and the camera are here |
//! | `gpu` | The frame as data, its command words, and the model of the PICA200 |
//! | `audio` | Clips, music, the mixer, and the model of the DSP |
//! | `net` | Connections, rooms and replication |
//! | `sim` | All the rules: the sea, combat, bots, matches, missions, the heist and morse lessons |
//! | `chat` | Morse, messages and the word filter |
//! | `base` | Maths, and reading files |

// Some of the library serves only the desktop's commands or its window, and some of each test rig only the tests.
// The default build and the tests' build find what is truly dead.
#![cfg_attr(
    any(not(feature = "window"), all(feature = "bench", not(test))),
    allow(dead_code, unused_imports)
)]

mod app;
mod audio;
mod base;
#[cfg(any(test, feature = "bench"))]
#[doc(hidden)]
#[path = "../bench/mod.rs"]
pub mod bench;
mod chat;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod desktop;
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub mod frontend;
mod gpu;
mod net;
mod render;
mod sim;

#[doc(hidden)]
pub use app::platform;
