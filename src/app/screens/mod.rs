//! The game's screens. Each joins a simulation to its input, drawing and sound.

mod chart_screen;
mod comms;
mod connect_request;
mod heist_screen;
mod known_servers;
mod lesson_screen;
mod menus;
mod sea_screen;
mod validate;

pub use chart_screen::ChartScreen;
pub use comms::Comms;
pub use connect_request::ConnectRequest;
pub use heist_screen::HeistScreen;
pub use lesson_screen::LessonScreen;
pub use menus::{
    ContentIndex, GameRequest, MenuContext, Menus, Page, SceneResult, ShipyardPreview,
    UnsavedProgress, draw_feat_banner, draw_loading_screen, draw_notice,
};
pub use sea_screen::{Recording, SeaScreen, SeaScreenLoader};
pub use validate::SceneValidator;

/// Where tests touch what is not a button of a menu's page.
#[cfg(test)]
pub mod testing {
    pub use super::heist_screen::SKIP_BUTTON as HEIST_SKIP_BUTTON;
    pub use super::lesson_screen::touch_screen::CHOICES as LESSON_CHOICES;
    pub use super::menus::MORSE_KEY as LOBBY_MORSE_KEY;
}
