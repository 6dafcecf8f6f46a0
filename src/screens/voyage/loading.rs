//! Loads a voyage a little in each tick, so that the console's HOME button always answers.

use super::Voyage;
use super::cast::Cast;
use super::view::View;
use crate::content::paint::{Paint, paints};
use crate::content::{Mistake, Storage, Within};
use crate::fleet::Catalogue;
use crate::gfx::Stock;
use crate::gfx::topside::Topside;
use crate::gfx::underwater::{Backdrop, Light, Scenery, Shoals, Sower, Sprites, Waves};
use crate::maths::Limit;
use crate::mission::{Orders, Plan, Sortie};
use crate::sea::Place;
use crate::ui::Kit;
use crate::ui::panel::{self, Panel};

/// Pictures of the caustics, blocks of scenery, and meshes of boats, that one tick makes.
const PICTURES_PER_TICK: usize = 4;
const BLOCKS_PER_TICK: usize = 12;
const MESHES_PER_TICK: usize = 4;
/// About how many ticks a load takes, for the progress bar.
const EXPECTED_TICKS: f32 = 34.0;

/// A voyage on its way.
pub struct Loading {
    pub(super) orders: Orders,
    pub(super) autopilot: bool,
    /// The size of the school, and how many of it swim from the start.
    pub(super) fish: [usize; 2],
    ticks: u8,
    made: Made,
}

/// What has been made so far. Each tick makes the first thing that is missing.
#[derive(Default)]
struct Made {
    setting: Option<(Plan, Place)>,
    sortie: Option<(Sortie, Vec<Paint>)>,
    light: Option<Light>,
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
        self.ticks = self.ticks.saturating_add(1);
        let made = &mut self.made;
        let Some((plan, place)) = &made.setting else {
            let plan = Plan::load(storage, self.orders.scene)?;
            let mut place = Place::load(storage, &plan.map)?;
            plan.weather.settle_on(&mut place, storage)?;
            made.setting = Some((plan, place));
            return Ok(None);
        };
        let Some((sortie, paints)) = &made.sortie else {
            made.sortie = Some((
                Sortie::new(plan, place, catalogue, &self.orders, storage)?,
                paints(storage)?,
            ));
            return Ok(None);
        };
        let light = made.light.get_or_insert_with(|| {
            let mut water = place.map.water.clone();
            water.visibility_m = plan.visibility_m.map_or(water.visibility_m, Within);
            Light::new(&water, stock)
        });
        if !light.is_grown() {
            (0..PICTURES_PER_TICK).for_each(|_| light.grow(stock));
        } else if made.panel.is_none() {
            made.panel = Some(Panel::new(&panel::paint(kit), place, stock));
        } else if made.topside.is_none() {
            made.topside = Some(Topside::new(storage, place, plan.weather, stock)?);
        } else if !made.cast.is_whole(sortie) {
            (0..MESHES_PER_TICK).try_for_each(|_| {
                made.cast
                    .grow(sortie, paints, &self.orders.outfit.paint, storage, stock)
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

    /// About how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        (f32::from(self.ticks) / EXPECTED_TICKS).at_most(1.0)
    }
}
