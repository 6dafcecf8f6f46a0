//! Paints the patterns of plants and corals into one grey texture, with y up.
//!
//! A texel's level shades the plant, and [`GROWTH_CUT_LEVEL`] or less cuts it away. What is empty lies
//! only just under that, so that fine branches thicken in the mipmaps, and do not vanish.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use crate::base::assets::model::GrowthPattern;
use crate::base::maths::{FastMinMax, Rng, hash_cell, rough_sine, to_u8, unit_vector};
use crate::render::Image;
use crate::render::materials::GROWTH_CUT_LEVEL;

const WIDTH: usize = 256;
const HEIGHT: usize = 128;
const EMPTY: u8 = GROWTH_CUT_LEVEL - 6;
/// The middle of the plain cell, which `growth.v.pica` counts texels from.
const ORIGIN: [i32; 2] = [128, 112];
const PLAIN: Cell = Cell::new(112, 96, 32, 32);

#[derive(Clone, Copy)]
struct Cell {
    corner: [usize; 2],
    size: [usize; 2],
}

impl Cell {
    const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self {
            corner: [x, y],
            size: [width, height],
        }
    }

    const fn of(pattern: GrowthPattern) -> Self {
        match pattern {
            GrowthPattern::Lace => Self::new(0, 0, 64, 64),
            GrowthPattern::Antlers => Self::new(0, 64, 64, 64),
            GrowthPattern::Blades => Self::new(64, 0, 48, 64),
            GrowthPattern::Whips => Self::new(64, 64, 48, 64),
            GrowthPattern::Feather => Self::new(112, 0, 32, 96),
            GrowthPattern::Fronds => Self::new(144, 0, 48, HEIGHT),
            GrowthPattern::Rosette => Self::new(192, 0, 64, 64),
            GrowthPattern::Tentacles => Self::new(192, 64, 64, 32),
            GrowthPattern::Maze => Self::new(192, 96, 32, 32),
            GrowthPattern::Pores => Self::new(224, 96, 32, 32),
        }
    }
}

/// The texel of a place on a pattern, as `growth.v.pica` takes it.
pub fn texel(pattern: GrowthPattern, place: [u8; 2]) -> [i8; 2] {
    let Cell { corner, size } = Cell::of(pattern);
    // A skin keeps well clear of its neighbours, whose gaps would make holes in it.
    let is_skin = matches!(pattern, GrowthPattern::Maze | GrowthPattern::Pores);
    let margin = if is_skin { 3 } else { 1 };
    let mut texel = [0, 1].map(|axis| {
        let within = margin + usize::from(place[axis]) * (size[axis] - 2 * margin) / 255;
        ((corner[axis] + within) as i32 - ORIGIN[axis]) as i8
    });
    if pattern == GrowthPattern::Fronds {
        // It runs twice round the texture.
        texel[1] = (i32::from(place[1]) - 128) as i8;
    }
    texel
}

/// An atlas that holds these patterns.
pub fn image(patterns: &[GrowthPattern]) -> Image {
    let mut canvas = Canvas {
        levels: vec![EMPTY; WIDTH * HEIGHT],
        cell: PLAIN,
        rng: Rng::new(1, "patterns"),
    };
    canvas.fill(|_| Some(1.0));
    for &pattern in patterns {
        canvas.cell = Cell::of(pattern);
        canvas.rng = Rng::new(pattern as u64, "patterns");
        match pattern {
            GrowthPattern::Fronds => canvas.fronds(),
            GrowthPattern::Feather => canvas.feather(),
            GrowthPattern::Lace => canvas.lace(),
            GrowthPattern::Antlers => canvas.antlers(),
            GrowthPattern::Whips => canvas.whips(),
            GrowthPattern::Blades => canvas.blades(),
            GrowthPattern::Tentacles => canvas.tentacles(),
            GrowthPattern::Rosette => canvas.fill(rosette),
            GrowthPattern::Maze => canvas.fill(maze),
            GrowthPattern::Pores => canvas.fill(pores),
        }
    }
    Image::from_fn(WIDTH, HEIGHT, |x, y| [canvas.levels[y * WIDTH + x]; 4])
}

/// The level of a shade, from 0 for the darkest to 1 for a plant's own colour.
fn level(shade: f32) -> f32 {
    f32::from(GROWTH_CUT_LEVEL) + 20.0 + 90.0 * shade
}

/// The way that leans so far to the right of straight up.
fn leaning(lean_rad: f32) -> Vec2 {
    unit_vector(FRAC_PI_2 - lean_rad)
}

/// A curved, rounded stem or leaf.
#[derive(Clone, Copy)]
struct Stroke {
    /// In texels from the middle of the cell's foot.
    from: Vec2,
    lean_rad: f32,
    /// How much more it leans by its end.
    curl_rad: f32,
    length: f32,
    /// At its start, middle and end.
    radii: [f32; 3],
    /// At its start and end.
    shades: [f32; 2],
}

struct Canvas {
    levels: Vec<u8>,
    /// What is being painted.
    cell: Cell,
    rng: Rng,
}

impl Canvas {
    /// Gives each texel the shade, if any, of its place from -1 to 1 each way.
    fn fill(&mut self, shade: impl Fn(Vec2) -> Option<f32>) {
        let Cell { corner, size } = self.cell;
        let per_texel = 2.0 / Vec2::new(size[0] as f32, size[1] as f32);
        for y in 0..size[1] {
            let row = &mut self.levels[(corner[1] + y) * WIDTH + corner[0]..][..size[0]];
            for (x, texel) in row.iter_mut().enumerate() {
                if let Some(shade) = shade(Image::pixel_centre(x, y) * per_texel - 1.0) {
                    *texel = to_u8(level(shade));
                }
            }
        }
    }

    /// Paints a ball that is brightest in its middle. Only a cell of the full height wraps round.
    fn dab(&mut self, centre: Vec2, radius: f32, shade: f32) {
        let Cell { corner, size } = self.cell;
        let centre = centre + Vec2::X * (size[0] as f32 / 2.0);
        let (low, high) = (centre - radius, centre + radius + 1.0);
        let rows = if size[1] == HEIGHT {
            2 * HEIGHT
        } else {
            size[1] - 1
        };
        let (peak, per_square) = (
            level(shade) - f32::from(EMPTY),
            1.0 / ((radius + 0.4) * (radius + 0.4)),
        );
        for y in low.y as usize..(high.y as usize).min(rows) {
            let row = &mut self.levels[(corner[1] + y) % HEIGHT * WIDTH + corner[0]..][..size[0]];
            let columns = (low.x as usize).max(1)..(high.x as usize).min(size[0] - 1);
            for x in columns {
                let out = Image::pixel_centre(x, y).distance_squared(centre) * per_square;
                let level = to_u8(f32::from(EMPTY) + peak * (1.0 - out * out).at_least(0.0));
                row[x] = row[x].max(level);
            }
        }
    }

    /// Paints a stroke, and returns its end.
    fn stroke(&mut self, stroke: Stroke) -> Vec2 {
        let [start, middle, end] = stroke.radii;
        let dabs = (stroke.length / (0.5 + 0.4 * middle)) as usize + 1;
        let per_dab = 1.0 / dabs as f32;
        let turn = unit_vector(-stroke.curl_rad * per_dab);
        let mut step = leaning(stroke.lean_rad) * (stroke.length * per_dab);
        let mut at = stroke.from;
        for dab in 0..=dabs {
            let along = dab as f32 * per_dab;
            let bulge = (middle - start.midpoint(end)) * 4.0 * along * (1.0 - along);
            let [first, last] = stroke.shades;
            self.dab(
                at,
                start + (end - start) * along + bulge,
                first + (last - first) * along,
            );
            at += step;
            step = turn.rotate(step);
        }
        at - step
    }

    /// A stroke that forks so many times. Each fork turns by `fork_rad` and keeps `shrink` of its size.
    fn branch(&mut self, stem: Stroke, forks: u32, (fork_rad, shrink): (f32, f32)) {
        let from = self.stroke(stem);
        if forks == 0 {
            return;
        }
        for side in [-1.0, 1.0] {
            let lean_rad =
                stem.lean_rad + stem.curl_rad + side * fork_rad * self.rng.between(0.7, 1.3);
            let twig = Stroke {
                from,
                lean_rad,
                curl_rad: -0.3 * lean_rad,
                length: stem.length * shrink * self.rng.between(0.8, 1.2),
                radii: stem.radii.map(|radius| (radius * shrink).at_least(0.5)),
                shades: stem.shades.map(|shade| shade + 0.17),
            };
            self.branch(twig, forks - 1, (fork_rad, shrink));
        }
    }

    fn fronds(&mut self) {
        const BLADES: usize = 12;
        let stem = |y: f32| Vec2::new(2.0 * rough_sine(y * 3.0 / HEIGHT as f32), y + 4.0);
        for y in 0..HEIGHT {
            self.dab(stem(y as f32), 1.3, 0.3);
        }
        for blade in 0..BLADES {
            let side = [-1.0, 1.0][blade % 2];
            let root = stem((blade * HEIGHT / BLADES) as f32);
            let float = root + Vec2::new(2.6 * side, 2.0);
            self.dab(float, 2.2, 1.1);
            let shade = self.rng.between(0.35, 0.75);
            let leaf = Stroke {
                from: float,
                lean_rad: side * self.rng.between(0.95, 1.25),
                curl_rad: side * self.rng.between(-1.25, -0.95),
                length: self.rng.between(24.0, 32.0),
                radii: [0.9, 4.0, 0.5],
                shades: [shade, shade + 0.35],
            };
            self.stroke(leaf);
        }
    }

    fn feather(&mut self) {
        self.stroke(Stroke {
            from: Vec2::ZERO,
            lean_rad: 0.0,
            curl_rad: 0.0,
            length: 90.0,
            radii: [2.2, 1.5, 0.7],
            shades: [0.4, 1.0],
        });
        for barb in 0..13 {
            let along = barb as f32 / 13.0;
            for side in [-1.0, 1.0] {
                self.stroke(Stroke {
                    from: Vec2::Y * (22.0 + 68.0 * along),
                    lean_rad: side * 1.35,
                    curl_rad: side * -0.8,
                    length: 3.0 + 13.0 * rough_sine(0.08 + 0.42 * along),
                    radii: [1.0, 1.3, 0.7],
                    shades: [0.5, 1.1],
                });
            }
        }
    }

    fn lace(&mut self) {
        self.fill(|at| {
            let from_middle = at - Vec2::Y * 0.12;
            let rim = 0.66 + 0.07 * rough_sine(at.x * 2.3 + at.y * 0.9);
            let out = (at + Vec2::Y).length();
            let rings = rough_sine(out * 7.0 + 0.3 * rough_sine(at.x * 2.0));
            let ribs = rough_sine(at.x / (out + 0.3) * 9.0);
            let is_net = from_middle.length_squared() < rim && rings.at_least(ribs) > 0.45;
            (is_net && at.x.abs() < at.y + 0.9).then_some(0.15 + 0.35 * out)
        });
        for lean_rad in [-0.62, 0.0, 0.62] {
            let stem = Stroke {
                from: Vec2::Y,
                lean_rad,
                curl_rad: -0.15 * lean_rad,
                length: 19.0 - 4.0 * f32::abs(lean_rad),
                radii: [1.7, 1.5, 1.3],
                shades: [0.45, 0.6],
            };
            self.branch(stem, 3, (0.33, 0.78));
        }
    }

    fn antlers(&mut self) {
        for lean_rad in [-0.5, 0.42] {
            let stem = Stroke {
                from: Vec2::Y * 2.0,
                lean_rad,
                curl_rad: -0.4 * lean_rad,
                length: 19.0 + 3.0 * lean_rad,
                radii: [3.4, 2.9, 2.7],
                shades: [0.35, 0.55],
            };
            self.branch(stem, 3, (0.52, 0.8));
        }
    }

    fn whips(&mut self) {
        for (lean_rad, length) in [(-0.6, 25.0), (-0.15, 31.0), (0.3, 29.0), (0.7, 21.0)] {
            let lower = Stroke {
                from: Vec2::ZERO,
                lean_rad,
                curl_rad: -1.1 * lean_rad,
                length,
                radii: [1.3, 1.2, 1.1],
                shades: [0.4, 0.8],
            };
            let from = self.stroke(lower);
            self.stroke(Stroke {
                from,
                lean_rad: -0.1 * lean_rad,
                curl_rad: 0.5 * lean_rad + 0.15,
                radii: [1.1, 1.0, 0.8],
                shades: [0.8, 1.1],
                ..lower
            });
        }
    }

    fn blades(&mut self) {
        for blade in -3..=3 {
            let out = blade as f32 / 3.0;
            let shade = self.rng.between(0.3, 0.7);
            let leaf = Stroke {
                from: Vec2::X * (4.0 * out),
                lean_rad: 0.16 * out,
                curl_rad: 0.5 * out + self.rng.between(-0.25, 0.25),
                length: self.rng.between(50.0, 62.0) - 16.0 * out.abs(),
                radii: [1.2, 1.7, 0.4],
                shades: [shade, shade + 0.45],
            };
            self.stroke(leaf);
        }
    }

    fn tentacles(&mut self) {
        for tentacle in -4..=4 {
            let out = tentacle as f32 / 4.0;
            let arm = Stroke {
                from: Vec2::X * (4.0 * out),
                lean_rad: 1.15 * out,
                curl_rad: -0.55 * out + self.rng.between(-0.3, 0.3),
                length: self.rng.between(23.0, 27.0),
                radii: [1.9, 1.3, 0.9],
                shades: [0.3, 0.9],
            };
            let tip = self.stroke(arm);
            self.dab(tip, 1.7, 1.2);
        }
    }
}

fn rosette(at: Vec2) -> Option<f32> {
    let turns = libm::atan2f(at.y, at.x) / TAU;
    let rim = 0.82 + 0.05 * rough_sine(turns * 7.0) + 0.035 * rough_sine(turns * 17.0);
    let out = at.length() / rim;
    let relief = 0.2 * rough_sine(out * 4.0 + 0.25) + 0.16 * rough_sine(turns * 24.0);
    (out < 1.0).then_some(0.4 + 0.45 * out + relief)
}

fn maze(at: Vec2) -> Option<f32> {
    let bend =
        |along: f32, across: f32| 0.16 * rough_sine(along * 1.3 + 0.2 * rough_sine(across * 1.1));
    let bent = at + Vec2::new(bend(at.y, at.x), bend(at.x + 0.3, at.y));
    Some(0.6 + 0.46 * rough_sine(bent.length() * 4.2))
}

fn pores(at: Vec2) -> Option<f32> {
    let speck = hash_cell(9, (at.x * 8.0 + 8.0) as i32, (at.y * 16.0 + 16.0) as i32) >> 29;
    Some(if speck == 0 {
        0.15
    } else {
        0.8 + 0.22 * rough_sine(at.x * 2.5)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap, texel_index};

    #[test]
    fn an_outline_has_gaps_to_see_through_and_a_skin_has_none() {
        use GrowthPattern::*;
        let outlines = [
            Fronds, Feather, Lace, Antlers, Whips, Blades, Tentacles, Rosette,
        ];
        let all = [&outlines[..], &[Maze, Pores]].concat();
        let format = TextureFormat::Luminance8;
        let atlas = image(&all).to_texture(format, TextureFilter::Linear, Wrap::Repeat);
        for pattern in all {
            let is_drawn = |place: &[u8; 2]| {
                let [x, y] = texel(pattern, *place).map(i32::from);
                let y = (y + ORIGIN[1]).rem_euclid(HEIGHT as i32) as usize;
                atlas.bytes[texel_index((x + ORIGIN[0]) as usize, y, WIDTH, HEIGHT)]
                    > GROWTH_CUT_LEVEL
            };
            let places = (0..52 * 52).map(|it| [it % 52, it / 52].map(|step| (step * 5) as u8));
            let percent = places.filter(is_drawn).count() * 100 / (52 * 52);
            let wanted = if outlines.contains(&pattern) {
                12..=60
            } else {
                100..=100
            };
            assert!(wanted.contains(&percent), "{pattern:?}: {percent}");
        }
    }
}
