//! Draws the sea from under its surface: light and fog, scenery, the waves overhead, the
//! halocline, vessels, fish and particles.

mod ability_lights;
mod backdrop;
mod baked_lights;
mod boss_lights;
mod fish;
mod glows;
mod halocline_sheet;
mod lamps;
mod light;
mod livery;
mod mission_lights;
mod particles;
mod patterns;
mod rim;
mod roof;
mod scenery;
mod shafts;
mod smoke;
mod specks;
mod sprite_sheets;
mod sprites;
mod startled_fish;
mod uniforms;
mod vessel;
mod waves;

pub use ability_lights::add_ability_lights;
pub use backdrop::Backdrop;
pub use boss_lights::add_boss_lights;
pub use fish::{FISH_SIGHT_M, FishClearing, FishRenderer};
pub use halocline_sheet::HaloclineSheet;
pub use lamps::LampBatch;
pub use light::SeaLight;
pub use mission_lights::{add_castaway_lights, add_searchlight_lamps};
pub use rim::Rims;
pub use scenery::{Scenery, SceneryBaker};
pub(super) use scenery::{StainNoise, floe_outline, rock_mesh};
pub use sprites::Sprites;
pub use startled_fish::{HiddenHull, draw_startled_fish};
pub use vessel::{Paintwork, VesselMesh, VesselPose};
pub use waves::Waves;
