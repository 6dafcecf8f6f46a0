//! Draws a floor of the Salvager without a running game, for picture tests and contact sheets.

use glam::{Vec2, Vec3};

use crate::base::assets::palette::{DEFAULT_STEPS, PaletteKind, Palettes};
use crate::base::assets::{RepoStorage, Storage};
use crate::base::maths::bearing_of;
use crate::gpu::frame::{Frame, RenderTarget, STREAM_BYTES};
use crate::gpu::pica::{Pica, Screenshot};
use crate::render::interior::{
    Anchorage, BoatPose, ExteriorRenderer, GuardFigure, InteriorRenderer, InteriorView,
    PlayerStance, StageState,
};
use crate::render::{Detail, FrameBuilder, GpuResources, ResourceMark, StereoCamera};
use crate::sim::heist::dimensions::EYE_M;
use crate::sim::heist::{AssetCache, Floor, FloorPlan, HeistDef, PropLayout};

/// The decks of `romfs/decks/`.
pub const DECKS: [&str; 4] = ["salvage-1", "salvage-2", "salvage-3", "endless"];

/// A GPU, and the resources to draw one submarine's interior and the sea outside it.
pub struct InteriorRig {
    pub pica: Pica,
    pub frame: Frame,
    pub palettes: Palettes,
    pub def: HeistDef,
    pub anchorage: Anchorage,
    pub detail: Detail,
    storage: &'static dyn Storage,
    stream: Vec<u32>,
    resources: GpuResources,
    assets: AssetCache,
    exterior: ExteriorRenderer,

    /// The top of the resource stack with no floor loaded.
    empty_mark: ResourceMark,
    interior: Option<InteriorRenderer>,
}

/// The camera and the state of the floor for one picture.
#[derive(Clone, Default)]
pub struct InteriorShot {
    pub eye: Vec3,
    pub target: Vec3,
    pub slider: f32,
    pub doors: Vec<f32>,
    pub guards: Vec<GuardFigure>,
    pub stance: PlayerStance,
    pub memory: f32,
    pub stage: StageState,
}

impl InteriorShot {
    /// From a spot of the deck towards a point, with the doors shut and nobody about.
    pub fn new(spot: Vec2, target: Vec3) -> Self {
        Self {
            eye: Vec3::new(spot.x, EYE_M, spot.y),
            target,
            ..Self::default()
        }
    }

    fn camera(&self) -> StereoCamera {
        let way = (self.target - self.eye).normalize();
        let pitch_rad = libm::asinf(way.y).clamp(-0.7, 0.7);
        StereoCamera::indoors(self.eye, bearing_of(way), pitch_rad, self.slider)
    }
}

impl InteriorRig {
    pub fn new(deck: &str) -> Self {
        let palettes = Palettes::load(&RepoStorage, None, DEFAULT_STEPS).unwrap();
        Self::with(&RepoStorage, deck, palettes)
    }

    pub fn with(storage: &'static dyn Storage, deck: &str, palettes: Palettes) -> Self {
        let def = HeistDef::load(storage, deck).unwrap();
        let mut resources = GpuResources::default();
        let anchorage = Anchorage::load(storage, &def.map, 1).unwrap();
        let mut exterior = ExteriorRenderer::new(
            storage,
            &anchorage,
            &def.boat,
            &palettes,
            &PaletteKind::ALL,
            &mut resources,
        )
        .unwrap();
        while !exterior.load_step(&anchorage, &mut resources) {}
        Self {
            pica: Pica::new().unwrap(),
            frame: Frame::default(),
            palettes,
            def,
            anchorage,
            detail: Detail::FULL,
            storage,
            stream: vec![0; STREAM_BYTES / 4],

            empty_mark: resources.mark(),
            resources,
            assets: AssetCache::default(),
            exterior,
            interior: None,
        }
    }

    pub fn lay_out(&mut self, plan: &FloorPlan) -> Floor {
        let floor = (self.assets.load_all(self.storage, plan))
            .and_then(|()| Floor::generate(&self.assets, plan));
        floor.unwrap_or_else(|diagnostic| panic!("{diagnostic}"))
    }

    /// A last floor whose rooms are all of one kind.
    pub fn lay_out_all(&mut self, kind: &str) -> Floor {
        let mut plan = self.def.floor_plan(0, 1).unwrap();
        plan.rooms = vec![kind.into(); 4];
        plan.prize = Some(self.def.prize.clone());
        self.lay_out(&plan)
    }

    /// Builds a floor's interior in place of the last.
    pub fn build(&mut self, floor: &Floor, kind: PaletteKind) {
        let resources = &mut self.resources;
        resources.release_to(self.empty_mark);
        let mut interior =
            InteriorRenderer::new(floor, &self.assets, &self.palettes, kind, resources).unwrap();
        while !interior.load_step(floor, resources) {}
        self.interior = Some(interior);
    }

    /// Draws the floor that was last built, and gives the left eye's picture.
    pub fn render(
        &mut self,
        floor: &Floor,
        layout: &PropLayout,
        shot: &InteriorShot,
    ) -> Screenshot {
        self.build_frame(floor, layout, shot);
        self.rasterise()
    }

    /// Like [`render`](Self::render), but only builds and validates the frame, which is far cheaper.
    pub fn build_frame(&mut self, floor: &Floor, layout: &PropLayout, shot: &InteriorShot) {
        let view = InteriorView {
            camera: &shot.camera(),
            floor,
            layout,
            doors: &shot.doors,
            guards: &shot.guards,
            stance: shot.stance,
            memory: shot.memory,
            stage: shot.stage,
            hide_markers: &[],
            anchorage: &self.anchorage,
        };
        let mut builder = FrameBuilder::new(&mut self.frame, &mut self.stream);
        builder.detail = self.detail;
        let interior = self.interior.as_ref().unwrap();
        interior.draw(&mut builder, &view, &mut self.exterior, 0..0);
        self.validate();
    }

    /// Draws the boat from outside, in stereo. `eye` is relative to the boat's centre.
    pub fn render_boat(&mut self, eye: Vec3, pose: BoatPose) -> Screenshot {
        let forward = -eye.normalize();
        let camera = StereoCamera::new(
            eye,
            forward,
            forward.cross(Vec3::Y).normalize(),
            ExteriorRenderer::SIGHT_M,
            1.0,
        );
        let mut builder = FrameBuilder::new(&mut self.frame, &mut self.stream);
        let kind = PaletteKind::Cutscene;
        (self.exterior).draw(&mut builder, &self.anchorage, &camera, kind, pose, 0..0);
        self.validate();
        self.rasterise()
    }

    /// Hands the GPU the pending uploads, and has it check the frame.
    fn validate(&mut self) {
        self.resources.flush_uploads(&mut self.frame);
        let checked = self
            .pica
            .validate(&self.frame, bytemuck::cast_slice(&self.stream));
        checked.unwrap_or_else(|fault| panic!("{fault}"));
        self.frame.uploads.clear();
    }

    pub fn rasterise(&mut self) -> Screenshot {
        let drawn = self
            .pica
            .run(&self.frame, bytemuck::cast_slice(&self.stream));
        drawn.unwrap_or_else(|fault| panic!("{fault}"));
        self.pica.screenshot(RenderTarget::Left)
    }
}

/// Every kind of room in `romfs/rooms/` but the passages, or those that `ROOMS` lists with commas.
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
    let mut kinds: Vec<_> = names.filter(|name| !name.starts_with("passage")).collect();
    kinds.sort();
    kinds
}

/// The same as [`InteriorRig::new`], but from the folder that `HALOCLINE_ROMFS` names, if it is set.
pub fn rig_for_content(deck: &str) -> InteriorRig {
    let storage: &dyn Storage = match std::env::var_os("HALOCLINE_ROMFS") {
        Some(_) => &crate::desktop::files::DesktopStorage,
        None => &RepoStorage,
    };
    InteriorRig::with(
        storage,
        deck,
        Palettes::load(storage, None, DEFAULT_STEPS).unwrap(),
    )
}
