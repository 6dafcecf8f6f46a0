//! Draws a floor of the Salvager with no game round it, for the tests of its picture.

use glam::{Vec2, Vec3};

use crate::content::palette::{DEFAULT_STEPS, Mood, Palettes};
use crate::content::{Checkout, Storage};
use crate::desktop::pica::{Pica, Picture};
use crate::gfx::aboard::{Berth, Figure, Interior, Outside, Stance, Watch};
use crate::gfx::frame::{Frame, STREAM_BYTES, Target};
use crate::gfx::{Canvas, Detail, Lens, Level, Stock};
use crate::maths::bearing_of;
use crate::salvage::measures::EYE_M;
use crate::salvage::{Boarding, Dressing, Floor, Plan, Stores};

/// The decks of `romfs/decks/`.
pub const DECKS: [&str; 4] = ["salvage-1", "salvage-2", "salvage-3", "endless"];

/// A GPU, and a submarine at its berth.
pub struct Studio {
    pub pica: Pica,
    pub frame: Frame,
    pub palettes: Palettes,
    pub boarding: Boarding,
    pub berth: Berth,
    pub detail: Detail,
    storage: &'static dyn Storage,
    stream: Vec<u32>,
    stock: Stock,
    stores: Stores,
    outside: Outside,

    /// The stock with no floor in it.
    bare: Level,
    interior: Option<Interior>,
}

/// What a picture is of.
#[derive(Clone, Default)]
pub struct Shot {
    pub eye: Vec3,
    pub target: Vec3,
    pub slider: f32,
    pub doors: Vec<f32>,
    pub guards: Vec<Figure>,
    pub stance: Stance,
    pub memory: f32,
    pub prize: f32,
}

impl Shot {
    /// From a spot of the deck towards a point, with the doors shut and nobody about.
    pub fn new(spot: Vec2, target: Vec3) -> Self {
        Self {
            eye: Vec3::new(spot.x, EYE_M, spot.y),
            target,
            ..Self::default()
        }
    }

    fn lens(&self) -> Lens {
        let way = (self.target - self.eye).normalize();
        let pitch_rad = libm::asinf(way.y).clamp(-0.7, 0.7);
        Lens::indoors(self.eye, bearing_of(way), pitch_rad, self.slider)
    }
}

impl Studio {
    pub fn new(deck: &str) -> Self {
        let palettes = Palettes::load(&Checkout, None, DEFAULT_STEPS).unwrap();
        Self::with(&Checkout, deck, palettes)
    }

    pub fn with(storage: &'static dyn Storage, deck: &str, palettes: Palettes) -> Self {
        let boarding = Boarding::load(storage, deck).unwrap();
        let (mut stock, berth) = (
            Stock::default(),
            Berth::load(storage, &boarding.map, 1).unwrap(),
        );
        let mut outside = Outside::new(
            storage,
            &berth,
            &boarding.boat,
            &palettes,
            &Mood::ALL,
            &mut stock,
        )
        .unwrap();
        while !outside.grow(&berth, &mut stock) {}
        Self {
            pica: Pica::new().unwrap(),
            frame: Frame::default(),
            palettes,
            boarding,
            berth,
            detail: Detail::FULL,
            storage,
            stream: vec![0; STREAM_BYTES / 4],

            bare: stock.level(),
            stock,
            stores: Stores::default(),
            outside,
            interior: None,
        }
    }

    pub fn lay_out(&mut self, plan: &Plan) -> Floor {
        let floor = (self.stores.read_all(self.storage, plan))
            .and_then(|()| Floor::lay_out(&self.stores, plan));
        floor.unwrap_or_else(|mistake| panic!("{mistake}"))
    }

    /// A last floor whose rooms are all of one kind.
    pub fn lay_out_all(&mut self, kind: &str) -> Floor {
        let mut plan = self.boarding.plan(0, 1).unwrap();
        plan.rooms = vec![kind.into(); 4];
        plan.prize = Some(self.boarding.prize.clone());
        self.lay_out(&plan)
    }

    /// Builds a floor's interior in place of the last.
    pub fn build(&mut self, floor: &Floor, mood: Mood) {
        let stock = &mut self.stock;
        stock.retire_to(self.bare);
        let mut interior = Interior::new(floor, &self.stores, &self.palettes, mood, stock).unwrap();
        while !interior.grow(floor, stock) {}
        self.interior = Some(interior);
    }

    /// Draws the floor that was last built, and gives the left eye's picture.
    pub fn shoot(&mut self, floor: &Floor, dressing: &Dressing, shot: &Shot) -> Picture {
        let watch = Watch {
            lens: &shot.lens(),
            floor,
            dressing,
            doors: &shot.doors,
            guards: &shot.guards,
            stance: shot.stance,
            memory: shot.memory,
            prize: shot.prize,
            berth: &self.berth,
        };
        let mut canvas = Canvas::new(&mut self.frame, &mut self.stream);
        canvas.detail = self.detail;
        let interior = self.interior.as_ref().unwrap();
        interior.show(&mut canvas, &watch, &mut self.outside, 0..0);
        self.develop()
    }

    /// Draws the boat in stereo, from a point that is given from its middle.
    pub fn shoot_boat(&mut self, eye: Vec3, mood: Mood) -> Picture {
        let forward = -eye.normalize();
        let lens = Lens::new(
            eye,
            forward,
            forward.cross(Vec3::Y).normalize(),
            Outside::SIGHT_M,
            1.0,
        );
        let mut canvas = Canvas::new(&mut self.frame, &mut self.stream);
        self.outside
            .show(&mut canvas, &self.berth, &lens, mood, 0..0);
        self.develop()
    }

    fn develop(&mut self) -> Picture {
        self.stock.deliver(&mut self.frame);
        let drawn = self
            .pica
            .run(&self.frame, bytemuck::cast_slice(&self.stream));
        drawn.unwrap_or_else(|fault| panic!("{fault}"));
        self.pica.picture(Target::Left)
    }
}

/// Every kind of room in `romfs/rooms/` but the passage, or those that `ROOMS` lists with commas.
pub fn kinds_of_room() -> Vec<String> {
    if let Ok(kinds) = std::env::var("ROOMS") {
        return kinds.split(',').map(String::from).collect();
    }
    let romfs = std::env::var("HALOCLINE_ROMFS")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/romfs").into());
    let files = std::fs::read_dir(romfs + "/rooms").unwrap();
    let names = files.map(|file| {
        file.unwrap()
            .path()
            .file_stem()
            .unwrap()
            .to_string_lossy()
            .into_owned()
    });
    let mut kinds: Vec<_> = names.filter(|name| name != "passage").collect();
    kinds.sort();
    kinds
}

/// The same as [`Studio::new`], but from the folder that `HALOCLINE_ROMFS` names, if it is set.
pub fn studio_for_content(deck: &str) -> Studio {
    let storage: &dyn Storage = match std::env::var_os("HALOCLINE_ROMFS") {
        Some(_) => &crate::desktop::files::Files,
        None => &Checkout,
    };
    Studio::with(
        storage,
        deck,
        Palettes::load(storage, None, DEFAULT_STEPS).unwrap(),
    )
}
