//! Builds a floor's meshes and atlases, a little on each tick.

use std::sync::Arc;

use super::atlas::{Atlas, Inks, Press, Swatches};
use super::cell::Cell;
use super::figures::Figures;
use super::furniture::{self, Layer};
use super::sketch::Sketch;
use super::{beam, lighting};
use crate::content::Mistake;
use crate::content::palette::{Mood, Palettes};
use crate::gfx::Stock;
use crate::gfx::frame::Sampled;
use crate::salvage::{Floor, Prop, Stores};

/// Levels of light across a tile, and of its coolness up it.
const TILE: [usize; 2] = [16, 4];
const PROPS_PER_TICK: usize = 12;

/// A mood's atlas, made or in the making.
#[derive(Debug)]
pub(super) struct Tones {
    pub mood: Mood,
    pub swatches: Swatches,
    press: Option<Press>,
    pub atlas: Option<Atlas>,
}

/// A floor's meshes and atlases, by day or by night.
#[derive(Debug)]
pub struct Interior {
    props: Vec<Arc<Prop>>,
    door: Arc<Prop>,
    prize: Option<usize>,
    /// Each prop's, until the cells are built.
    sketches: Vec<[Sketch; 3]>,
    inks: Inks,
    pub(super) cells: Vec<Cell>,
    pub(super) figures: Option<Figures>,
    /// The present's, and by night the memory's.
    pub(super) tones: Vec<Tones>,
    pub(super) dither: Sampled,
}

impl Interior {
    /// Starts on a floor, in [`Mood::Day`] or [`Mood::Night`]. A night has its memory too.
    /// The rest follows through [`grow`](Self::grow).
    pub fn new(
        floor: &Floor,
        stores: &Stores,
        palettes: &Palettes,
        mood: Mood,

        stock: &mut Stock,
    ) -> Result<Self, Mistake> {
        let moods = [mood]
            .into_iter()
            .chain((mood == Mood::Night).then_some(Mood::Memory));
        let tones = |mood| Tones {
            mood,
            swatches: Swatches::new(palettes.of(mood)),
            press: None,
            atlas: None,
        };
        let prize = floor
            .plan
            .prize
            .as_deref()
            .map(|id| stores.prop(id))
            .transpose()?;
        Ok(Self {
            props: stores.props().to_vec(),
            door: stores.prop("door")?.clone(),
            prize: prize.map(|prop| prop.index),
            sketches: Vec::new(),
            inks: Inks::default(),
            cells: Vec::new(),
            figures: None,
            tones: moods.map(tones).collect(),
            dither: beam::dither(stock),
        })
    }

    /// Does one tick's share of the building. It is true once all is done, and it can be shown.
    pub fn grow(&mut self, floor: &Floor, stock: &mut Stock) -> bool {
        let inks = &mut self.inks;
        if self.figures.is_some() {
            if let Some(tones) = self.tones.iter_mut().find(|it| it.atlas.is_none()) {
                let press =
                    (tones.press).get_or_insert_with(|| Press::new(inks, &tones.swatches, TILE));
                let shade = |ink, light| lighting::indoors(tones.mood, ink, light);
                tones.atlas = press.work(inks, &tones.swatches, shade, stock);
                tones.press.take_if(|_| tones.atlas.is_some());
            }
        } else if self.sketches.len() < self.props.len() {
            for prop in self
                .props
                .iter()
                .skip(self.sketches.len())
                .take(PROPS_PER_TICK)
            {
                let is_here = floor.objects.iter().any(|it| it.prop.index == prop.index)
                    || [Some(self.door.index), self.prize].contains(&Some(prop.index));
                self.sketches.push(if is_here {
                    furniture::sketches(prop, inks)
                } else {
                    Default::default()
                });
            }
        } else if self.cells.len() < floor.rooms.len() + floor.bays.len() {
            let props = (&self.sketches[..], &*self.door);
            self.cells
                .push(Cell::new(floor, self.cells.len(), props, inks, stock));
        } else {
            let sketches = std::mem::take(&mut self.sketches);
            let prize = self
                .prize
                .map(|index| sketches[index][Layer::Solid as usize].clone());
            self.figures = Some(Figures::new(prize.unwrap_or_default(), inks, stock));
        }
        self.tones.iter().all(|it| it.atlas.is_some())
    }
}
