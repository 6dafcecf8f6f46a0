//! The one scene of a heist that is in memory, and its picture.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Aboard;
use crate::content::palette::{Mood, Palettes, Rgb};
use crate::content::{Mistake, Storage};
use crate::gfx::aboard::{Berth, Figure, Interior, Outside, Stance, Watch};
use crate::gfx::{Canvas, Lens, Stock};
use crate::maths::{TICK_S, ramp};
use crate::salvage::heist::{Alert, Deck, Heist, Phase};
use crate::salvage::measures::MOST_ROOMS;
use crate::ui::{Kit, Sheet};

/// How far a cutscene's camera sees.
const FILM_FAR_M: f32 = 90.0;
/// How far a guard walks in a pair of paces.
const STRIDE_M: f32 = 1.4;

/// A floor by day or by night, or with no interior, the boat from outside.
pub struct Set {
    interior: Option<Interior>,
    outside: Outside,
}

fn mood(heist: &Heist) -> Mood {
    match heist.deck().map(Deck::is_night) {
        None => Mood::Cutscene,
        Some(false) => Mood::Day,
        Some(true) => Mood::Night,
    }
}

impl Set {
    /// Starts on the scene that a heist has loaded.
    pub fn new(
        heist: &Heist,
        berth: &Berth,
        palettes: &Palettes,
        storage: &dyn Storage,
        stock: &mut Stock,
    ) -> Result<Self, Mistake> {
        let moods = [mood(heist), Mood::Memory];
        let moods = &moods[..if moods[0] == Mood::Night { 2 } else { 1 }];
        let interior =
            |deck: &Deck| Interior::new(&deck.floor, heist.stores(), palettes, moods[0], stock);
        Ok(Self {
            interior: heist.deck().map(interior).transpose()?,
            outside: Outside::new(
                storage,
                berth,
                &heist.boarding().boat,
                palettes,
                moods,
                stock,
            )?,
        })
    }

    /// Does a tick's building, and says whether that was the last.
    pub fn grow(&mut self, heist: &Heist, berth: &Berth, stock: &mut Stock) -> bool {
        let mut inside = self.interior.iter_mut().zip(heist.deck());
        inside.all(|(interior, deck)| interior.grow(&deck.floor, stock))
            && self.outside.grow(berth, stock)
    }
}

impl Aboard {
    /// The colours that the world is drawn in now, the steps between them included.
    pub fn palette(&self) -> &[Rgb] {
        let is_remembering = self
            .heist
            .deck()
            .is_some_and(|deck| deck.memory.fade() >= 1.0);
        self.palettes
            .of(if is_remembering {
                Mood::Memory
            } else {
                mood(&self.heist)
            })
            .colours()
    }

    /// The fish in the last frame, hidden or not.
    pub fn fish_drawn(&self) -> usize {
        self.set.as_ref().map_or(0, |set| set.outside.fish_drawn)
    }

    /// Draws the top screen. While it `is_in_hand`, its words go over the world; and then an overlay.
    pub fn draw_top(
        &mut self,
        canvas: &mut Canvas,
        kit: &Kit,
        slider: f32,
        is_in_hand: bool,
        overlay: impl FnOnce(&mut Sheet),
    ) {
        let hud = kit.layer(canvas, |sheet| {
            if is_in_hand {
                self.draw_hud(sheet);
            }
            overlay(sheet);
        });
        let Some(Set { interior, outside }) = &mut self.set else {
            return;
        };
        outside.fish_drawn = 0;
        let Some((interior, deck)) = interior.as_ref().zip(self.heist.deck()) else {
            // A little low, to lift the boat clear of the words.
            let (eye, subject) = (self.film.eye(), Vec3::NEG_Y * 1.5);
            let forward = (subject - eye).normalize();
            let lens = Lens::new(
                eye,
                forward,
                forward.cross(Vec3::Y).normalize(),
                FILM_FAR_M,
                slider,
            );
            return outside.show(canvas, &self.berth, &lens, Mood::Cutscene, hud);
        };
        let player = &deck.player;
        let doors: ArrayVec<_, { 2 * MOST_ROOMS }> = (0..deck.floor.doors.len())
            .map(|door| deck.doors.openness(door))
            .collect();
        let guards = deck.guards.iter().take(2 * MOST_ROOMS).map(|guard| Figure {
            at: guard.at,
            bearing_rad: guard.bearing_rad,
            walked_m: guard.stride * STRIDE_M,
            suspicion: if guard.alert == Alert::Chasing {
                1.0
            } else {
                guard.suspicion
            },
        });
        let guards: ArrayVec<_, { 2 * MOST_ROOMS }> = guards.collect();
        let phase = self.heist.phase();
        let watch = Watch {
            lens: &Lens::indoors(player.eye(), player.bearing_rad, player.pitch_rad, slider),
            floor: &deck.floor,
            dressing: deck.dressing(),
            doors: &doors,
            guards: &guards,
            stance: match player.hiding {
                Some(hide) => Stance::Hiding(hide.object),
                None if phase == Phase::Asleep => Stance::Lying,
                None => Stance::Upright,
            },
            memory: deck.memory.fade(),
            prize: f32::from(phase == Phase::Prize)
                * ramp(self.heist.phase_ticks() as f32 * TICK_S, 0.0, 1.2),
            berth: &self.berth,
        };
        interior.show(canvas, &watch, outside, hud);
    }
}
