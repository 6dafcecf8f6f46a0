//! The sea round a berth, in a palette: through the portholes, and with the boat for the cutscenes.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::atlas::{Atlas, Inks, Press, Swatches};
use super::bottom::Bottom;
use super::lighting::{self, Lighting};
use super::painter::Painting;
use super::sketch::Sketch;
use super::strip::Strip;
use super::waves::Waves;
use super::{Berth, GLINT, LEAFY};
use crate::content::model::{Joint, Model};
use crate::content::palette::{Mood, Palettes, Rgb};
use crate::content::{Colour, Mistake, Storage, load};
use crate::gfx::canvas::Look;
use crate::gfx::frame::{Filter, Format, Program, Sampled, Wrap};
use crate::gfx::mesh::{STEPS_PER_M, Uploaded, placing};
use crate::gfx::underwater::{FISH_SIGHT_M, Light, Shoals};
use crate::gfx::{Canvas, Image, Lens, Stock, shapes};
use crate::maths::{Limit, cycle, rotation, unit};

/// Levels of light across a tile, and of fog up it.
const TILE: [usize; 2] = [8, 16];
/// Where the fog hides all else.
const FOG_M: f32 = 54.0;
/// The triangles that the ground and its growth may have, and the fish, through portholes.
const PORTHOLE_TRIANGLES: [usize; 2] = [2000, 600];
/// The same for a cutscene.
const CUTSCENE_TRIANGLES: [usize; 2] = [9000, 2400];
/// Seen from inside, the sea's depths are multiplied by this, which puts it behind any wall.
const BEYOND: f32 = 100.0;

/// The sea's colours in a mood.
#[derive(Debug)]
struct Tones {
    mood: Mood,
    swatches: Swatches,
    press: Option<Press>,
    atlas: Option<Atlas>,
    fog: Rgb,
    /// A fish's glint and its body, by distance.
    fish: [Sampled; 2],
}

/// The meshes and atlases of the sea round a berth.
#[derive(Debug)]
pub struct Outside {
    /// The fish in the last view of it.
    pub fish_drawn: usize,
    bottom: Bottom,
    boat: Uploaded,
    /// The triangles of its hull, and of its screw.
    limbs: [Range<usize>; 2],
    inks: Inks,
    waves: Waves,
    tones: Vec<Tones>,
    shoals: Shoals,
}

impl Outside {
    /// How far a lens need see: the bright surface shows through the fog to here.
    pub const SIGHT_M: f32 = 110.0;

    /// Starts on a berth with a boat's model in it, for some moods. The rest follows through
    /// [`grow`](Self::grow).
    pub fn new(
        storage: &dyn Storage,
        berth: &Berth,
        boat: &str,
        palettes: &Palettes,
        moods: &[Mood],
        stock: &mut Stock,
    ) -> Result<Self, Mistake> {
        let (map, mut inks) = (&berth.place.map, Inks::default());
        let model: Model = load(storage, "models", boat)?;
        let mut sketch = Sketch::default();
        let limbs = [false, true].map(|spins| {
            let first = sketch.triangles.len();
            for part in model
                .parts
                .iter()
                .filter(|it| (it.joint == Joint::Screw) == spins)
            {
                sketch.trace_blended(&shapes::part(part), Vec3::ZERO, 8.0, &mut inks);
            }
            first..sketch.triangles.len()
        });
        let tones = |&mood: &Mood| {
            let swatches = Swatches::new(palettes.of(mood));
            let shade = |ink, spot| lighting::at_sea(mood, &map.water, ink, spot);
            let fish = [map.fish[0].flank, map.fish[0].back].map(|colour| {
                let image = Image::shaded(8, 32, |spot| {
                    swatches.texel(shade(colour, Vec2::new(0.8, spot.y * spot.y)))
                });
                stock.texture(image.texture(Format::Rgba8, Filter::Nearest, Wrap::Clamp))
            });
            Tones {
                mood,
                fog: swatches.nearest(shade(Colour::WHITE, Vec2::ONE)),
                swatches,
                press: None,
                atlas: None,
                fish,
            }
        };
        let tones = moods.iter().map(tones).collect();
        Ok(Self {
            fish_drawn: 0,
            bottom: Bottom::new(storage, berth)?,
            boat: sketch.upload(STEPS_PER_M, stock),
            limbs,
            waves: Waves::new(
                inks.of(map.surface.peak.mix(map.surface.trough, 0.2)),
                stock,
            ),
            inks,
            tones,
            shoals: Shoals::default(),
        })
    }

    /// Does one tick's share of the building. It is true once all is done, and it can be shown.
    pub fn grow(&mut self, berth: &Berth, stock: &mut Stock) -> bool {
        if !self.bottom.is_grown() {
            self.bottom.grow(berth, &mut self.inks, stock);
        } else if let Some(tones) = self.tones.iter_mut().find(|it| it.atlas.is_none()) {
            let press =
                (tones.press).get_or_insert_with(|| Press::new(&self.inks, &tones.swatches, TILE));
            let shade = |ink, spot| lighting::at_sea(tones.mood, &berth.place.map.water, ink, spot);
            tones.atlas = press.work(&self.inks, &tones.swatches, shade, stock);
            tones.press.take_if(|_| tones.atlas.is_some());
        }
        self.tones.iter().all(|it| it.atlas.is_some())
    }

    /// Adds the steps that show the boat on the top screen, and then a HUD that is listed already.
    /// The lens is one for the sea, placed from the middle of the boat, whose bow is towards -z.
    /// The water is clear for 4 m round the hull.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        berth: &Berth,
        lens: &Lens,
        mood: Mood,
        hud: Range<usize>,
    ) {
        let mut painting = Painting::default();
        self.paint(
            canvas,
            &mut painting,
            berth,
            (lens, Strip::whole(lens)),
            mood,
            false,
        );
        painting.show(canvas, lens, hud);
    }

    /// Lists the sea as a lens on a floor sees it, in a strip.
    pub(super) fn paint_through(
        &mut self,
        canvas: &mut Canvas,
        painting: &mut Painting,
        berth: &Berth,
        (lens, strip): (&Lens, Strip),
        mood: Mood,
    ) {
        // A floor is larger than the boat that it is in.
        let mut within = lens.clone();
        within.position = lens.position * 0.3 + Vec3::Z * 3.0;
        painting.remoteness = BEYOND;
        self.paint(canvas, painting, berth, (&within, strip), mood, true);
        painting.remoteness = 1.0;
    }

    fn paint(
        &mut self,
        canvas: &mut Canvas,
        painting: &mut Painting,
        berth: &Berth,
        (lens, strip): (&Lens, Strip),
        mood: Mood,
        is_aboard: bool,
    ) {
        let tones = self.tones.iter().find(|it| it.mood == mood);
        let Some((tones, atlas)) = tones.and_then(|it| Some((it, it.atlas?))) else {
            return;
        };
        painting.clear = tones.fog;
        let [for_ground, for_fish] = if is_aboard {
            PORTHOLE_TRIANGLES
        } else {
            CUTSCENE_TRIANGLES
        };
        let for_ground = (for_ground as f32 * canvas.detail.scenery) as usize;
        let for_fish = canvas.detail.fish_allowance(for_fish);
        let lighting = Lighting {
            ambient: 0.54,
            slant: Light::SUNWARD * 0.28,
            fog_per_m: 1.0 / FOG_M,
            ..Lighting::default()
        };
        let look = Look(Program::Poster, &LEAFY, [Some(atlas.texture), None, None]);
        let from_eye = Affine3A::from_translation(-lens.position);
        painting.pass(
            canvas,
            strip,
            &lighting.uniforms(None, lens, &atlas),
            |canvas| {
                self.bottom
                    .draw(canvas, (lens, strip, FOG_M * 0.85), look, for_ground);
                let sway = unit(cycle(berth.tick, 420) * std::f32::consts::TAU);
                let hull = from_eye
                    * Affine3A::from_rotation_translation(
                        rotation(Vec3::Z, sway.x * 0.03),
                        Vec3::Y * sway.y * 0.12,
                    );
                let spin = rotation(Vec3::Z, cycle(berth.tick, 150) * std::f32::consts::TAU);
                for (limb, to_world) in self
                    .limbs
                    .iter()
                    .zip([hull, hull * Affine3A::from_quat(spin)])
                {
                    if let Some(geometry) = self.boat.geometry(limb.clone()).filter(|_| !is_aboard)
                    {
                        canvas.draw(look, &placing(to_world, STEPS_PER_M), geometry);
                    }
                }
            },
        );

        let sight_m = if is_aboard { FOG_M } else { Self::SIGHT_M };
        let overhead = Lighting {
            fog_per_m: 1.0 / sight_m,
            ..lighting
        };
        painting.pass(
            canvas,
            strip,
            &overhead.uniforms(None, lens, &atlas),
            |canvas| {
                self.waves
                    .draw(canvas, berth, (lens, strip, sight_m * 0.85), look);
            },
        );

        // The school is searched through a lens that is aimed along the strip.
        let forward = (lens.forward + lens.right * strip.left.midpoint(strip.right)).normalize();
        let mut aimed = Lens::new(
            berth.at + lens.position,
            forward,
            forward.cross(lens.up),
            lens.far_m,
            0.0,
        );
        aimed.right *= (2.0 * Lens::SPREAD.x / (strip.right - strip.left)).at_most(2.5);
        self.shoals.look(&berth.school, &aimed);
        let mut murk = [[0.0; 4]; 10];
        murk[0] = [0.0, 1.0 / FISH_SIGHT_M, 0.5, 0.0];
        painting.pass(canvas, strip, &murk, |canvas| {
            let [glint, body] = tones.fish;
            let coats = [(&GLINT, glint), (&LEAFY, body)]
                .map(|(material, it)| (material, [Some(it), None, None]));
            let school = (&berth.school, &berth.place.map.fish);
            self.fish_drawn = self.shoals.draw_in(
                canvas,
                aimed.position,
                school,
                (&coats, 1.0),
                berth.tick,
                for_fish,
            );
        });
    }
}
