//! Loads the reef a little in each tick, so that the console's HOME button always answers.

use super::{View, Voyage};
use crate::content::{Mistake, Storage};
use crate::fleet::Catalogue;
use crate::gfx::underwater::{Light, Scenery, Sower};
use crate::gfx::{Image, Stock};
use crate::mission::{Orders, Plan, Sortie};
use crate::sea::Place;
use crate::ui::{Kit, panel};

/// Pictures of the caustics, and blocks of scenery, that one tick makes.
const PICTURES_PER_TICK: usize = 4;
const BLOCKS_PER_TICK: usize = 12;
/// About how many ticks the reef takes, for the progress bar.
const EXPECTED_TICKS: f32 = 26.0;

/// What has been made so far. Each tick makes the first thing that is missing.
pub struct Loading {
    orders: Orders,
    autopilot: bool,
    fish: usize,
    ticks: u8,
    made: Made,
}

#[derive(Default)]
struct Made {
    setting: Option<(Plan, Place)>,
    panel: Option<Image>,
    light: Option<Light>,
    sower: Option<Sower>,
    scenery: Scenery,
}

impl Loading {
    /// Starts with nothing.
    pub fn new(orders: Orders, autopilot: bool, fish: usize) -> Self {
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
        let Some((_, place)) = &made.setting else {
            let plan = Plan::load(storage, self.orders.scene)?;
            let place = Place::load(storage, &plan.map)?;
            made.setting = Some((plan, place));
            return Ok(None);
        };
        let light = made
            .light
            .get_or_insert_with(|| Light::new(&place.map.water, stock));
        if !light.is_grown() {
            (0..PICTURES_PER_TICK).for_each(|_| light.grow(stock));
        } else if made.panel.is_none() {
            made.panel = Some(panel::paint(kit));
        } else if made.sower.is_none() {
            made.sower = Some(Sower::new(place, storage)?);
        } else if let Some(sower) = made.sower.as_ref().filter(|_| !made.scenery.covers(place)) {
            (0..BLOCKS_PER_TICK).for_each(|_| sower.grow(&mut made.scenery, place, stock));
        } else if let Made {
            setting: Some((plan, place)),
            panel: Some(panel),
            light: Some(light),
            scenery,
            ..
        } = std::mem::take(made)
        {
            let sortie = Sortie::new(&plan, &place, catalogue, &self.orders, storage)?;
            let view = View::new(
                &place,
                &sortie.models[0],
                light,
                scenery,
                &panel,
                storage,
                stock,
            )?;
            return Ok(Some(Voyage::new(
                self.orders.clone(),
                plan,
                place,
                sortie,
                view,
                self.fish,
                self.autopilot,
            )));
        }
        Ok(None)
    }

    /// About how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        (f32::from(self.ticks) / EXPECTED_TICKS).min(1.0)
    }
}
