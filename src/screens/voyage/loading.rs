//! Loads a voyage a little in each tick, so that the console's HOME button always answers.

use super::Voyage;
use super::cast::Cast;
use super::slipway::Slipway;
use super::view::View;
use crate::content::{Mistake, Storage, Within};
use crate::fleet::Catalogue;
use crate::gfx::topside::Topside;
use crate::gfx::underwater::{Backdrop, Light, Scenery, Shoals, Sower, Sprites, Waves};
use crate::gfx::{Image, Stock};
use crate::mission::{Orders, Plan, Sortie};
use crate::sea::Place;
use crate::ui::Kit;
use crate::ui::panel::{self, Panel, Scope};

/// Pictures of the caustics, blocks of scenery, and meshes of boats, that one tick makes.
const PICTURES_PER_TICK: usize = 11;
const BLOCKS_PER_TICK: usize = 12;
const MESHES_PER_TICK: usize = 6;
/// The ticks that each make one thing: the plan, the place, the sortie, the light, the panel's art,
/// the scope, the panel, the world above, the sower, and the voyage.
const SINGLE_TICKS: usize = 10;

/// A voyage on its way.
pub struct Loading {
    pub(super) orders: Orders,
    pub(super) autopilot: bool,
    /// The size of the school, and how many of it swim from the start.
    pub(super) fish: [usize; 2],
    ticks: usize,
    made: Made,
}

/// What has been made so far. Each tick makes the first thing that is missing.
#[derive(Default)]
struct Made {
    plan: Option<Plan>,
    setting: Option<(Plan, Place)>,
    sortie: Option<(Sortie, Slipway)>,
    light: Option<Light>,
    art: Option<Image>,
    scope: Option<Scope>,
    panel: Option<Panel>,
    topside: Option<Topside>,
    sower: Option<Sower>,
    scenery: Scenery,
    cast: Cast,
}

impl Loading {
    /// Starts with nothing.
    pub fn new(orders: Orders, autopilot: bool, fish: [usize; 2]) -> Self {
        Self {
            orders,
            autopilot,
            fish,
            ticks: 0,
            made: Made::default(),
        }
    }

    /// Does a tick's work, and returns the voyage once all of it is there.
    pub fn tick(
        &mut self,
        storage: &dyn Storage,
        kit: &Kit,
        catalogue: &Catalogue,
        stock: &mut Stock,
    ) -> Result<Option<Voyage>, Mistake> {
        self.ticks += 1;
        let made = &mut self.made;
        let Some((plan, place)) = &made.setting else {
            // The first tick does little, since a host makes its arena in the same one.
            let Some(plan) = made.plan.take() else {
                made.plan = Some(Plan::load(storage, self.orders.scene)?);
                return Ok(None);
            };
            let mut place = Place::load(storage, &plan.map)?;
            plan.weather.settle_on(&mut place, storage)?;
            made.setting = Some((plan, place));
            return Ok(None);
        };
        let Some((sortie, slipway)) = &mut made.sortie else {
            made.sortie = Some((
                Sortie::new(plan, place, catalogue, &self.orders, storage)?,
                Slipway::new(storage)?,
            ));
            return Ok(None);
        };
        let Some(light) = &mut made.light else {
            let mut water = place.map.water.clone();
            water.visibility_m = plan.visibility_m.map_or(water.visibility_m, Within);
            made.light = Some(Light::new(&water, stock));
            return Ok(None);
        };
        if !light.is_grown() {
            (0..PICTURES_PER_TICK).for_each(|_| light.grow(stock));
        } else if made.panel.is_none() {
            match (made.art.take(), made.scope.take()) {
                (None, _) => made.art = Some(panel::paint(kit)),
                (art, None) => (made.art, made.scope) = (art, Some(Scope::new(place, stock))),
                (Some(art), Some(scope)) => made.panel = Some(Panel::new(art, scope, stock)),
            }
        } else if made.topside.is_none() {
            made.topside = Some(Topside::new(storage, place, plan.weather, stock)?);
        } else if !made.cast.is_whole(sortie) {
            (0..MESHES_PER_TICK).try_for_each(|_| {
                made.cast
                    .grow(sortie, slipway, &self.orders.outfit.paint, storage, stock)
            })?;
        } else if made.sower.is_none() {
            made.sower = Some(Sower::new(place, storage)?);
        } else if let Some(sower) = made.sower.as_ref().filter(|_| !made.scenery.covers(place)) {
            (0..BLOCKS_PER_TICK).for_each(|_| sower.grow(&mut made.scenery, place, stock));
        } else if let Made {
            setting: Some((plan, place)),
            sortie: Some((sortie, _)),
            light: Some(light),
            panel: Some(panel),
            topside: Some(topside),
            scenery,
            cast,
            ..
        } = std::mem::take(made)
        {
            let (backdrop, waves) = (Backdrop::new(stock), Waves::new(&place.surface, stock));
            let view = View {
                light,
                backdrop,
                waves,
                scenery,
                topside,
                cast,
                shoals: Shoals::default(),
                sprites: Sprites::new(stock),
                panel,
            };
            return Ok(Some(Voyage::new(self, plan, place, sortie, view)));
        }
        Ok(None)
    }

    /// The share of its ticks that are done. It is 0 until their number is known.
    pub fn share(&self) -> f32 {
        let (Some((_, place)), Some((sortie, _))) = (&self.made.setting, &self.made.sortie) else {
            return 0.0;
        };
        let all = SINGLE_TICKS
            + Light::GROWTHS.div_ceil(PICTURES_PER_TICK)
            + Cast::size(sortie).div_ceil(MESHES_PER_TICK)
            + place.map.blocks.pow(2).div_ceil(BLOCKS_PER_TICK);
        // The last tick shows the voyage, so the one before it shows a full bar.
        self.ticks as f32 / (all - 1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Checkout;
    use crate::mission::Scene;

    #[test]
    fn the_progress_bar_fills_just_as_the_load_ends() {
        for scene in [Scene::Title, Scene::Periscope(1), Scene::Battle("ice")] {
            let orders = Orders {
                berth: None,
                mode: Default::default(),
                scene,
                seed: 1,
                difficulty: 1,
                outfit: Default::default(),
            };
            let (mut loading, stock) = (Loading::new(orders, false, [0; 2]), &mut Stock::default());
            let kit = Kit::load(&Checkout, stock).unwrap();
            let catalogue = Catalogue::load(&Checkout).unwrap();
            let mut shares = Vec::new();
            while (loading.tick(&Checkout, &kit, &catalogue, stock).unwrap()).is_none() {
                shares.push(loading.share());
            }
            assert!(shares.is_sorted_by(|a, b| a < b || *b == 0.0), "{shares:?}");
            assert_eq!(shares.last(), Some(&1.0));
        }
    }
}
