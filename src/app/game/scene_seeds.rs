//! Gives each scene its seed, and the rest of what it starts from.

use super::scene_loader::OnlineSeat;
use crate::app::profile::Profile;
use crate::base::shared_seed::shared_seed;
use crate::sim::mission::{Scene, SceneParams};

/// Gives each scene that is started the next seed.
pub struct SceneSeeds {
    next: u64,
}

impl SceneSeeds {
    pub fn starting_at(seed: u64) -> Self {
        Self { next: seed }
    }

    /// The seeds after that of a run's first scene.
    pub fn after_first(scene: Scene, seed: u64) -> Self {
        let mut seeds = Self::starting_at(seed);
        seeds.take(scene);
        seeds
    }

    pub fn peek(&self) -> u64 {
        self.next
    }

    /// The title uses no seed up, and a patrol only one, through [`Self::take_for_patrol`].
    pub fn take(&mut self, scene: Scene) -> u64 {
        let seed = self.next;
        self.next = seed.wrapping_add(u64::from(scene != Scene::Title && !scene.is_patrol()));
        if scene == Scene::ENDLESS {
            shared_seed(seed).into()
        } else {
            seed
        }
    }

    pub fn take_for_patrol(&mut self) -> u32 {
        shared_seed(self.take(Scene::ENDLESS))
    }
}

/// A scene as the player's settings and loadout have it.
pub fn scene_params(
    scene: Scene,
    seat: Option<OnlineSeat>,
    seed: u64,
    profile: &Profile,
) -> SceneParams {
    SceneParams {
        mode: profile.settings.mode,
        scene,
        online_seat: seat,
        seed,
        difficulty: profile.settings.difficulty,
        loadout: (profile.progress).in_own_colours(profile.progress.outfit.clone()),
    }
}
