//! The scene that is loaded, and the change from one to the next.

use crate::bench;
use crate::classroom::Exercise;
use crate::content::{Mistake, Storage};
use crate::gfx::{Level, Stock};
use crate::mission::{Orders, Scene, Sortie};
use crate::net::Fixture;
use crate::profile::Profile;
use crate::screens::{Aboard, Library, Loading, Page, Summary, Voyage};
use crate::ui::Kit;
use crate::ui::menu::{Art, Painter};

/// The menus' art, and the one scene whose buffers and textures lie over it in the stock.
pub struct Stage {
    /// Once it is painted, which is done first.
    pub art: Option<Art>,
    painter: Option<Painter>,
    /// The stock with no scene in it.
    bare: Level,
    /// What is loaded, or is being.
    pub scene: Scene,
    /// The player's place in a match on the network, while that is on.
    pub berth: Option<(Fixture, usize)>,
    /// How far that has got.
    pub act: Act,
    /// The pages to open over it once it is loaded.
    pub pages: Vec<Page>,
    /// The exercise to start then, if it is the morse school and one was chosen.
    pub exercise: Option<Exercise>,
}

/// A scene on its way in, or there.
pub enum Act {
    Loading(Box<Loading>),
    Voyage(Box<Voyage>),
    /// A heist, and whether it has the autopilot, before anything of it is read.
    Boarding(Orders, bool),
    /// A heist, which loads its own scenes.
    Aboard(Box<Aboard>),
}

fn loading(orders: Orders, autopilot: bool, fish: [usize; 2]) -> Act {
    match orders.scene {
        Scene::Salvage(_) => Act::Boarding(orders, autopilot),
        Scene::Bench => Act::Loading(Box::new(Loading::new(bench::orders(), true, fish))),
        _ => Act::Loading(Box::new(Loading::new(orders, autopilot, fish))),
    }
}

impl Stage {
    /// Starts to load the first scene.
    pub fn new(orders: Orders, autopilot: bool, fish: [usize; 2]) -> Self {
        Self {
            art: None,
            painter: Some(Painter::default()),
            bare: Level::default(),
            scene: orders.scene,
            berth: None,
            pages: if orders.scene == Scene::Title {
                vec![Page::Title]
            } else {
                Vec::new()
            },
            exercise: None,
            act: loading(orders, autopilot, fish),
        }
    }

    /// Retires the scene, and starts to load another.
    pub fn change(&mut self, orders: Orders, autopilot: bool, fish: [usize; 2], stock: &mut Stock) {
        stock.retire_to(self.bare);
        (self.scene, self.berth) = (orders.scene, orders.berth);
        self.act = loading(orders, autopilot, fish);
    }

    /// Does a tick's loading.
    pub fn load(
        &mut self,
        storage: &dyn Storage,
        kit: &Kit,
        library: &mut Library,
        profile: &mut Profile,
        stock: &mut Stock,
    ) -> Result<(), Mistake> {
        if let Some(painter) = &mut self.painter {
            self.art = painter.tick(stock);
            self.bare = stock.level();
            self.painter.take_if(|_| self.art.is_some());
            return Ok(());
        }
        // The title's pages list every scene. Any other's name only it and its sequel.
        let own = self.scene;
        let named = Scene::all().filter(|&scene| {
            own == Scene::Title || scene == own || Summary::sequel(own) == Some(scene)
        });
        if !library.study(storage, named)? {
            return Ok(());
        }
        match &mut self.act {
            Act::Loading(loading) => {
                if let Some(voyage) = loading.tick(storage, kit, &library.catalogue, stock)? {
                    self.act = Act::Voyage(Box::new(voyage));
                }
            }
            Act::Boarding(orders, autopilot) => {
                let aboard = Aboard::new(orders.clone(), *autopilot, storage, profile, stock)?;
                self.act = Act::Aboard(Box::new(aboard));
            }
            Act::Aboard(aboard) => aboard.load(storage, stock)?,
            Act::Voyage(_) => {}
        }
        Ok(())
    }

    /// The match on the network that is loaded, whether it is still on or not.
    pub fn bout(&self) -> Option<&Sortie> {
        let sortie = self.voyage().map(|voyage| &voyage.sortie);
        sortie.filter(|sortie| sortie.replica().is_some())
    }

    /// The scene, once it is loaded.
    pub fn voyage(&self) -> Option<&Voyage> {
        match &self.act {
            Act::Voyage(voyage) => Some(voyage),
            _ => None,
        }
    }

    /// The heist, once its scene is loaded.
    pub fn aboard(&self) -> Option<&Aboard> {
        match &self.act {
            Act::Aboard(aboard) if !aboard.is_loading() => Some(aboard),
            _ => None,
        }
    }
}
