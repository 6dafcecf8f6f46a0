//! Loads the reef a little in each tick, so that the console's HOME button always answers.

use super::ReefView;
use crate::audio::Clips;
use crate::content::{Mistake, Storage, load, romfs_text};
use crate::gfx::frame::Target;
use crate::gfx::underwater::{Light, Scenery, Sower};
use crate::gfx::{Canvas, Image, Stock, TOP_SIZE, screen_to_clip};
use crate::sea::{Design, Place};
use crate::ui::{Kit, hud, panel};

/// Pictures of the caustics, and blocks of scenery, that one tick makes.
const PICTURES_PER_TICK: usize = 4;
const BLOCKS_PER_TICK: usize = 12;
/// About how many ticks the reef takes, for the progress bar.
const EXPECTED_TICKS: f32 = 26.0;

/// All that a dive needs.
pub struct Loaded {
    /// The map.
    pub place: Place,
    /// The player's boat.
    pub design: Design,
    /// The sounds.
    pub clips: Clips,
    /// The meshes and textures.
    pub view: ReefView,
}

/// What has been made so far. Each tick makes the first thing that is missing.
#[derive(Default)]
pub struct Loading {
    ticks: u8,
    place: Option<Place>,
    clips: Option<Clips>,
    panel: Option<Image>,
    light: Option<Light>,
    sower: Option<Sower>,
    scenery: Scenery,
}

impl Loading {
    /// Does a tick's work, and returns everything once it is all there.
    pub fn tick(
        &mut self,
        storage: &dyn Storage,
        kit: &Kit,
        stock: &mut Stock,
    ) -> Result<Option<Loaded>, Mistake> {
        self.ticks = self.ticks.saturating_add(1);
        let Some(place) = &self.place else {
            self.place = Some(Place::load(storage, "reef")?);
            return Ok(None);
        };
        let light = self
            .light
            .get_or_insert_with(|| Light::new(&place.map.water, stock));
        if !light.is_grown() {
            (0..PICTURES_PER_TICK).for_each(|_| light.grow(stock));
        } else if self.clips.is_none() {
            self.clips = Some(Clips::parse(&romfs_text(storage, "sounds.toml")?)?);
        } else if self.panel.is_none() {
            self.panel = Some(panel::paint(kit));
        } else if self.sower.is_none() {
            self.sower = Some(Sower::new(place, storage)?);
        } else if let Some(sower) = self.sower.as_ref().filter(|_| !self.scenery.covers(place)) {
            (0..BLOCKS_PER_TICK).for_each(|_| sower.grow(&mut self.scenery, place, stock));
        } else if let Self {
            place: Some(place),
            clips: Some(clips),
            panel: Some(panel),
            light: Some(light),
            scenery,
            ..
        } = std::mem::take(self)
        {
            let design = load(storage, "boats", "dabchick")?;
            let view = ReefView::new(&place, &design, light, scenery, &panel, storage, stock)?;
            return Ok(Some(Loaded {
                place,
                design,
                clips,
                view,
            }));
        }
        Ok(None)
    }

    /// Draws the wait.
    pub fn draw(&self, canvas: &mut Canvas, kit: &Kit) {
        let top = kit.layer(canvas, |sheet| {
            hud::loading(sheet, (f32::from(self.ticks) / EXPECTED_TICKS).min(1.0))
        });
        canvas.pass(Target::Left, &[&screen_to_clip(TOP_SIZE)], top);
        kit.show_below(canvas, hud::blank_below);
    }
}
