//! A battle whose boats the tests of pictures place by hand.

use glam::{Vec2, Vec3};

use super::*;
use crate::app::game::testing::posing;
use crate::app::screens::SeaScreen;
use crate::desktop::testing::shots::EYES;
use crate::gpu::frame::RenderTarget;
use crate::render::distance_m;
use crate::sim::combat::{PLAYER, Sub, SubId};
use crate::sim::sea::map::MAPS;
use crate::sim::sea::{Boat, Controls};

pub const FRIEND: SubId = SubId(1);
pub const ENEMY: SubId = SubId(4);

/// A battle in which nobody steers. The player faces north, and the others start out of sight.
pub struct Stage {
    pub runner: Runner,
    pub own: Vec3,
}

impl Stage {
    pub fn new(map: &str, own: Vec3, fish: usize) -> Self {
        Self::with_options(map, own, &format!("--set slider=0 --set fish={fish}"))
    }

    /// In stereo and with no school, where a map has clear water ahead at the range of a fight: once
    /// as high as that can be found, and once as low.
    pub fn on_every_map() -> impl Iterator<Item = (String, Self)> {
        MAPS.into_iter().flat_map(|map| {
            clear_spots(map).into_iter().map(move |spots| {
                let mut stage = Self::with_options(map, spots[0], "--set slider=1 --set fish=0");
                let own = spots.into_iter().find(|&own| stage.has_view_from(own));
                (format!("{map} at {}", own.unwrap()), stage)
            })
        })
    }

    /// Moves the player, and says whether the line of fire is free of kelp and jellyfish, which are
    /// not solid.
    fn has_view_from(&mut self, own: Vec3) -> bool {
        self.start_at(own);
        self.picture();
        let depths = self.runner.pica.left_depths();
        let mut sight = (115..150).flat_map(|y| (175..225).map(move |x| y * 400 + x));
        !sight.any(|at| distance_m(depths[at]).is_some_and(|metres| metres < 70.0))
    }

    pub fn with_options(map: &str, own: Vec3, options: &str) -> Self {
        let options = format!("--scene battle-{map} --set hud=off --set shake=off {options}");
        let runner = played(&options, 0);
        let mut stage = Self { runner, own };
        stage.start_at(own);
        stage
    }

    fn start_at(&mut self, own: Vec3) {
        self.own = own;
        for index in 1..8 {
            let south_m = if index < ENEMY.0 { 130.0 } else { -130.0 };
            self.place(
                SubId(index),
                Vec3::new(15.0 * index as f32 - 60.0, 0.0, south_m),
            );
        }
        self.place(PLAYER, Vec3::ZERO).boat.bearing_rad = 0.0;
        self.wait(90);
    }

    /// In the open water of The Roads, well above the layer.
    pub fn in_the_open(fish: usize) -> Self {
        Self::new("roads", Vec3::new(300.0, -11.0, 300.0), fish)
    }

    pub fn screen(&mut self) -> &mut SeaScreen {
        posing::sea_screen(&mut self.runner.game).unwrap()
    }

    /// Stops a boat at an offset from the player's start, facing east.
    pub fn place(&mut self, id: SubId, offset: Vec3) -> &mut Sub {
        let position = self.own + offset;
        let sub = &mut self.screen().session.battle.subs[id];
        sub.controls = Controls::default();
        sub.boat = Boat {
            position,
            bearing_rad: 1.57,
            ..Boat::default()
        };
        sub
    }

    pub fn wait(&mut self, ticks: u32) {
        posing::tick_without_bots(&mut self.runner.game, ticks);
    }

    /// Lets the player's ping find whatever is near, and waits for that to fade in.
    pub fn ping(&mut self) {
        for (ping, ticks) in [(true, 1), (false, 60)] {
            self.screen().session.battle.subs[PLAYER].controls.ping = ping;
            self.wait(ticks);
        }
    }

    pub fn picture(&mut self) -> Screenshot {
        self.runner.draw().unwrap();
        self.runner.pica.screenshot(RenderTarget::Left)
    }

    pub fn both_eyes(&mut self) -> [Screenshot; 2] {
        self.runner.draw().unwrap();
        EYES.map(|eye| self.runner.pica.screenshot(eye))
    }

    pub fn pixel_of(&mut self, id: SubId) -> Vec2 {
        let screen = self.screen();
        let camera = screen.camera(0.0);
        camera.project(screen.session.battle.subs[id].boat.position - camera.position)
    }
}

/// The highest and the lowest places for the player, with still, clear water from the camera to 60 m
/// to the north.
fn clear_spots(map: &str) -> [Vec<Vec3>; 2] {
    let world = World::load(&RepoStorage, map).unwrap();
    let is_clear = |own: &Vec3| {
        // Plants are not solid, and grow on what is. A cavern has no room to keep so far from them.
        let room_m = if world.roof.is_some() { 6.0 } else { 8.0 };
        let mut line = (-4..=12i8).map(|step| *own + Vec3::NEG_Z * 5.0 * f32::from(step));
        line.all(|at| {
            world.offset_to_bounds(at) == Vec3::ZERO
                && world.current_at(at) == Vec3::ZERO
                && world.sphere_push_out(at + Vec3::Y * 2.5, room_m).is_none()
        })
    };
    let level = |depth_m: u8| {
        // Far enough from the edges for the other boats to be out of sight.
        let spots = (0..30 * 22u16).map(|index| [6 + index % 30, 14 + index / 30].map(f32::from));
        let spots = spots.map(|[x, z]| Vec3::new(10.0 * x, -f32::from(depth_m), 10.0 * z));
        let clear = Vec::from_iter(spots.filter(is_clear).step_by(3).take(24));
        (clear.len() > 1).then_some(clear)
    };
    let mut levels = (12..90).step_by(5).filter_map(level);
    let highest = levels.next().unwrap();
    let lowest = levels.next_back().unwrap_or_else(|| highest.clone());
    [highest, lowest]
}
