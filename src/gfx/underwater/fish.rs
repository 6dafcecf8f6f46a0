//! Draws the school. Each fish in sight is one vertex, and a geometry shader builds its body.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

use super::{Light, fade_out_by};
use crate::gfx::canvas::Look;
use crate::gfx::frame::{Material, Program, Sampled, TEXTURE_UNITS};
use crate::gfx::{Canvas, Lens, materials};
use crate::maths::cycle;
use crate::school::{BODY_LENGTH_M, MAX_FISH, SPECIES, School, UNITS_PER_M};
use crate::sea::map::Species;

/// Fish have faded away by here, while they are still over 4 pixels long and inside the box.
pub const FISH_SIGHT_M: f32 = 42.0;
/// Within this a fish has a whole body. Depth of field starts to hide the difference about here.
const NEAR_M: usize = 22;
/// By species: its length as a share of the usual, and the ticks of a beat of its tail.
const BUILDS: [(f32, u32); SPECIES] = [(1.0, 17), (0.9, 14), (1.1, 22), (1.0, 19)];
/// Directions are whole numbers of these, which keeps a dot product with an offset within 32 bits.
const AXIS_STEPS: f32 = 4096.0;
const BANDS: usize = FISH_SIGHT_M as usize + 1;

/// What a fish is drawn with.
type Coat = (&'static Material, [Option<Sampled>; TEXTURE_UNITS]);

/// A vertex of `fish.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Point {
    offset: [i16; 3],
    turning: i16,
    velocity: [i16; 3],
    marks: u8,
    quirk: u8,
}

/// A fish in sight, and how many whole metres ahead it is.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    index: u16,
    band: u8,
}

/// What drawing the school needs from frame to frame.
#[derive(Debug)]
pub struct Shoals {
    sightings: Vec<Sighting>,
}

impl Default for Shoals {
    fn default() -> Self {
        Self {
            sightings: Vec::with_capacity(MAX_FISH),
        }
    }
}

impl Shoals {
    /// Finds the fish that either eye can see. In whole numbers, since it looks at every fish.
    pub fn look(&mut self, school: &School, lens: &Lens) {
        let axis = |way: Vec3| (way * AXIS_STEPS).as_ivec3();
        let (forward, right, up) = (
            axis(lens.forward),
            axis(lens.right / Lens::SPREAD.x),
            axis(lens.up / Lens::SPREAD.y),
        );
        let eye = ((lens.position - school.centre()) * UNITS_PER_M).as_ivec3();
        let steps = |metres: f32| (metres * UNITS_PER_M * AXIS_STEPS) as i32;
        let (nearest, farthest, margin) = (
            steps(Lens::NEAR_M),
            steps(FISH_SIGHT_M),
            steps(BODY_LENGTH_M * 1.2),
        );
        // Offsets are squared in sixteenths, for the same reason.
        let sight = (FISH_SIGHT_M * UNITS_PER_M) as i32 >> 4;
        self.sightings.clear();
        for (index, fish) in school.fish().iter().enumerate() {
            let offset = IVec3::from_array(school.offset(fish).map(i32::from)) - eye;
            let ahead = offset.dot(forward);
            if (nearest..farthest).contains(&ahead)
                && offset.dot(right).abs() < ahead + margin
                && offset.dot(up).abs() < ahead + margin
                && (offset >> 4i32).length_squared() < sight * sight
            {
                self.sightings.push(Sighting {
                    index: index as u16,
                    band: (ahead / steps(1.0)) as u8,
                });
            }
        }
    }

    /// Draws the fish that [`look`](Self::look) found, within an allowance of triangles, and returns
    /// how many. Over the allowance, bodies give way to outlines, and then the farthest fade sooner.
    #[expect(
        clippy::too_many_arguments,
        reason = "each is a separate part of the scene"
    )]
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        lens: &Lens,
        light: &Light,
        school: &School,
        species: &[Species; SPECIES],
        tick: u32,
        allowance: usize,
    ) -> usize {
        let Look(_, material, textures) = light.plain(Program::NearFish, &materials::LIVING);
        // Silver catches what light there is, so fish dim less than the water does.
        let looks = (&[(material, textures)][..], 0.45 + 0.55 * light.daylight());
        self.draw_in(
            canvas,
            lens.position,
            (school, species),
            looks,
            tick,
            allowance,
        )
    }

    /// Like [`draw`](Self::draw), but once in each of some coats, and at a brightness. The
    /// allowance is for each coat.
    pub fn draw_in(
        &self,
        canvas: &mut Canvas,
        eye: Vec3,
        (school, species): (&School, &[Species; SPECIES]),
        (coats, daylight): (&[Coat], f32),
        tick: u32,
        allowance: usize,
    ) -> usize {
        let mut counts = [0; BANDS];
        self.sightings
            .iter()
            .for_each(|sighting| counts[usize::from(sighting.band)] += 1);
        let (body, outline) = (
            Program::NearFish.triangles_per_point(),
            Program::FarFish.triangles_per_point(),
        );
        let (bands, drawn) = nearest_that_fit(
            &counts,
            (allowance / outline).min(canvas.room::<Point>().len()),
        );
        let (_, near) = nearest_that_fit(
            &counts[..bands.min(NEAR_M)],
            (allowance - drawn * outline) / (body - outline),
        );

        // Far to near, so that a fading fish never hides one behind it.
        let mut next = [0; BANDS];
        for band in (1..bands).rev() {
            next[band - 1] = next[band] + counts[band];
        }
        let room = canvas.room();
        for sighting in self
            .sightings
            .iter()
            .filter(|sighting| usize::from(sighting.band) < bands)
        {
            let (fish, slot) = (
                &school.fish()[usize::from(sighting.index)],
                &mut next[usize::from(sighting.band)],
            );
            room[*slot] = Point {
                offset: school.offset(fish),
                turning: fish.turning().into(),
                velocity: fish.velocity(),
                marks: fish.fade() << 3 | fish.species() << 1,
                quirk: fish.quirk(),
            };
            *slot += 1;
        }

        let mut uniforms = [[0.0; 4]; 2 + 3 * SPECIES];
        uniforms[0] = (school.centre() - eye).extend(1.0 / UNITS_PER_M).into();
        uniforms[1] = fade_out_by((bands as f32).clamp(1.0, FISH_SIGHT_M));
        for (kind, (look, (length, beat_ticks))) in species.iter().zip(BUILDS).enumerate() {
            let half = length * BODY_LENGTH_M / 2.0;
            uniforms[2 + kind] = [
                half,
                half * *look.height,
                half * 0.17,
                cycle(tick, beat_ticks),
            ];
            uniforms[2 + SPECIES + kind] = (look.back.0 * daylight).extend(0.0).into();
            uniforms[2 + 2 * SPECIES + kind] = (look.flank.0 * daylight).extend(0.0).into();
        }
        for (program, count) in [(Program::FarFish, drawn - near), (Program::NearFish, near)] {
            if count > 0 {
                let points = canvas.keep::<Point>(count);
                for &(material, textures) in coats {
                    canvas.draw(Look(program, material, textures), &uniforms, points);
                }
            }
        }
        drawn
    }
}

/// How many of the nearest bands hold no more than `most` fish, and how many they hold.
fn nearest_that_fit(counts: &[usize], most: usize) -> (usize, usize) {
    let totals = counts.iter().scan(0, |total, count| {
        *total += count;
        Some(*total)
    });
    (1..)
        .zip(totals)
        .take_while(|&(_, total)| total <= most)
        .last()
        .unwrap_or((0, 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_fish_has_faded_away_before_it_is_three_pixels_long() {
        let shortest_m = BUILDS.iter().map(|build| build.0).fold(1.0, f32::min) * BODY_LENGTH_M;
        assert!(shortest_m * Lens::FOCAL_PX / FISH_SIGHT_M > 3.0);
        let [per_m, at_the_eye, ..] = fade_out_by(FISH_SIGHT_M);
        assert!(FISH_SIGHT_M * per_m + at_the_eye < 1.0 / 512.0);
    }
}
