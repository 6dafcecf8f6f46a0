//! Loads a sea screen a little in each tick, so that the console's HOME button always answers.

use super::entity_meshes::EntityMeshes;
use super::renderer::SeaRenderer;
use super::vessel_builder::VesselBuilder;
use super::{SeaScreen, Setup};
use crate::app::ui::UiResources;
use crate::app::ui::panel::{self, Panel, Scope};
use crate::audio::Soundtrack;
use crate::base::assets::{BoundedF32, Diagnostic, Storage};
use crate::base::maths::FastMinMax;
use crate::render::above_water::AboveWater;
use crate::render::underwater::{
    Backdrop, FishRenderer, HaloclineSheet, Rims, Scenery, SceneryBaker, SeaLight, Sprites, Waves,
};
use crate::render::{GpuResources, Image};
use crate::sim::loadout::Catalogue;
use crate::sim::mission::{PlaySession, SceneInfo, SceneParams};
use crate::sim::replay::Replay;
use crate::sim::sea::World;

/// The murk is drawn from the eye, and the eye is well behind the boat. A mission's own visibility is
/// drawn this much longer, so that there is some left ahead of the bow.
const EYE_ALLOWANCE_M: f32 = 7.0;
/// How many caustics textures, blocks of scenery and boat meshes one tick makes.
const PICTURES_PER_TICK: usize = 11;
const BLOCKS_PER_TICK: usize = 12;
const MESHES_PER_TICK: usize = 6;
/// The ticks that each make one thing: the scene's description, the world, the session, the light,
/// the panel's art, the scope, the panel, the world above water, the scenery baker, and the screen.
const SINGLE_TICKS: usize = 10;

/// A sea screen that is being loaded.
pub struct SeaScreenLoader {
    setup: Setup,
    ticks: usize,
    parts: Parts,
}

/// What has been made so far. Each tick makes the first thing that is missing.
#[derive(Default)]
struct Parts {
    info: Option<SceneInfo>,
    replay: Option<Replay>,
    setting: Option<(SceneInfo, World)>,
    session: Option<(PlaySession, VesselBuilder)>,
    light: Option<SeaLight>,
    art: Option<Image>,
    scope: Option<Scope>,
    panel: Option<Panel>,
    above_water: Option<AboveWater>,
    baker: Option<SceneryBaker>,
    scenery: Scenery,
    meshes: EntityMeshes,
}

impl SeaScreenLoader {
    pub fn new(params: SceneParams, autopilot: bool, fish: [usize; 2]) -> Self {
        Self {
            setup: Setup {
                params,
                autopilot,
                fish,
            },
            ticks: 0,
            parts: Parts::default(),
        }
    }

    /// Gives the scene its description, which is otherwise read from the scene's own file.
    pub fn set_info(&mut self, info: SceneInfo) {
        self.parts.info = Some(info);
    }

    /// Has the scene show a replay, in place of a battle of its own.
    pub fn set_replay(&mut self, replay: Replay) {
        self.setup.params.loadout.paint = replay.info.paint().into();
        self.parts.replay = Some(replay);
    }

    /// Does one tick of loading, and returns the screen once it is complete.
    pub fn tick(
        &mut self,
        storage: &dyn Storage,
        ui: &UiResources,
        catalogue: &Catalogue,
        resources: &mut GpuResources,
    ) -> Result<Option<SeaScreen>, Diagnostic> {
        self.ticks += 1;
        let parts = &mut self.parts;
        let Some((info, world)) = &parts.setting else {
            // The first tick does little, since a host builds its match's world in the same one.
            let Some(info) = parts.info.take() else {
                parts.info = Some(SceneInfo::load(storage, self.setup.params.scene)?);
                return Ok(None);
            };
            let mut world = World::load(storage, &info.map)?;
            info.weather.apply_to(&mut world, storage)?;
            parts.setting = Some((info, world));
            return Ok(None);
        };
        let Some((session, builder)) = &mut parts.session else {
            let session = match parts.replay.take() {
                Some(replay) => PlaySession::of_replay(replay, world, catalogue)?,
                None => PlaySession::new(info, world, catalogue, &self.setup.params, storage)?,
            };
            parts.session = Some((session, VesselBuilder::new(storage)?));
            return Ok(None);
        };
        let Some(light) = &mut parts.light else {
            let mut water = world.map.water.clone();
            water.visibility_m = (info.visibility_m).map_or(water.visibility_m, |metres| {
                BoundedF32((metres + EYE_ALLOWANCE_M).at_most(*water.visibility_m))
            });
            parts.light = Some(SeaLight::new(&water, resources));
            return Ok(None);
        };
        if !light.is_loaded() {
            (0..PICTURES_PER_TICK).for_each(|_| light.load_step(resources));
        } else if parts.panel.is_none() {
            match (parts.art.take(), parts.scope.take()) {
                (None, _) => parts.art = Some(panel::paint(ui)),
                (art, None) => {
                    parts.art = art;
                    parts.scope = Some(Scope::new(world, resources));
                }
                (Some(art), Some(scope)) => parts.panel = Some(Panel::new(art, scope, resources)),
            }
        } else if parts.above_water.is_none() && world.roof.is_none() {
            parts.above_water = Some(AboveWater::new(storage, world, info.weather, resources)?);
        } else if !parts.meshes.is_complete(session) {
            (0..MESHES_PER_TICK).try_for_each(|_| {
                parts.meshes.build_next(
                    session,
                    builder,
                    &self.setup.params.loadout.paint,
                    storage,
                    resources,
                )
            })?;
        } else if parts.baker.is_none() {
            parts.baker = Some(SceneryBaker::new(world, storage)?);
        } else if let Some(baker) = parts
            .baker
            .as_ref()
            .filter(|_| !parts.scenery.is_loaded(world))
        {
            (0..BLOCKS_PER_TICK)
                .for_each(|_| baker.load_step(&mut parts.scenery, world, resources));
        } else if let Parts {
            setting: Some((info, world)),
            session: Some((session, _)),
            light: Some(light),
            panel: Some(panel),
            above_water,
            scenery,
            meshes,
            ..
        } = std::mem::take(parts)
        {
            let backdrop = Backdrop::new(resources);
            let waves = Waves::new(&world.surface, resources);
            let renderer = SeaRenderer {
                halocline: HaloclineSheet::new(&world.map, &light, resources),
                light,
                backdrop,
                waves,
                scenery,
                above_water,
                meshes,
                fish_renderer: FishRenderer::default(),
                sprites: Sprites::new(resources),
                rims: Rims::new(resources),
                fish_drawn: 0,
            };
            return Ok(Some(SeaScreen::new(
                self.setup.clone(),
                info,
                world,
                session,
                renderer,
                panel,
            )));
        }
        Ok(None)
    }

    /// The scene's tunes and ambience, which are known some ticks before the load ends.
    pub fn soundtrack(&self) -> Option<Soundtrack> {
        let ((_, world), (session, _)) = self
            .parts
            .setting
            .as_ref()
            .zip(self.parts.session.as_ref())?;
        Some(super::music::soundtrack(
            &self.setup.params,
            &world.map,
            session,
        ))
    }

    /// The share of the load that is done. It is 0 until the number of ticks is known.
    pub fn progress(&self) -> f32 {
        let (Some((_, world)), Some((session, _))) = (&self.parts.setting, &self.parts.session)
        else {
            return 0.0;
        };
        let all = SINGLE_TICKS - usize::from(world.roof.is_some())
            + SeaLight::LOAD_STEPS.div_ceil(PICTURES_PER_TICK)
            + EntityMeshes::count(session).div_ceil(MESHES_PER_TICK)
            + world.map.blocks.pow(2).div_ceil(BLOCKS_PER_TICK);
        // The last tick shows the scene, so the one before it shows a full bar.
        self.ticks as f32 / (all - 1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::mission::Scene;

    #[test]
    fn the_progress_bar_fills_just_as_the_load_ends() {
        for scene in [
            Scene::Title,
            Scene::Periscope(1),
            Scene::Battle("ice"),
            Scene::Battle("cavern"),
        ] {
            let params = SceneParams {
                online_seat: None,
                mode: Default::default(),
                scene,
                seed: 1,
                difficulty: 1,
                loadout: Default::default(),
            };
            let mut loader = SeaScreenLoader::new(params, false, [0; 2]);
            let resources = &mut GpuResources::default();
            let ui = UiResources::load(&RepoStorage, resources).unwrap();
            let catalogue = Catalogue::load(&RepoStorage).unwrap();
            let mut shares = Vec::new();
            while (loader
                .tick(&RepoStorage, &ui, &catalogue, resources)
                .unwrap())
            .is_none()
            {
                shares.push(loader.progress());
            }
            assert!(shares.is_sorted_by(|a, b| a < b || *b == 0.0), "{shares:?}");
            assert_eq!(shares.last(), Some(&1.0));
        }
    }
}
