//! Turns a paint and the steelwork under it into a small texture, and wraps that round a hull.
//!
//! The texture is one side of a boat, from bow to stern and from deck to keel. `solid.v.pica` finds
//! a vertex's column from its z, and its row from its `skin_row`.
//! The first rows are white, for the parts that take no pattern.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::base::assets::Colour;
use crate::base::assets::model::PaintFinish;
use crate::base::assets::paint::{Coat, CoatPattern, Paint};
use crate::base::maths::{FastMinMax, floor, hash_cell, ramp, smooth_ramp};
use crate::gpu::frame::{Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::mesh::{Mesh, STEPS_PER_M};
use crate::render::{GpuResources, Image};

/// In texels, which are about square on a boat, and about a pixel in the chase view.
const SIZE: Vec2 = Vec2::new(128.0, 64.0);
const WHITE_ROWS: f32 = 2.0;
/// The rows of the deck and the keel, clear of the white ones by the filter's reach.
const DECK_ROW: f32 = 3.0;
const KEEL_ROW: f32 = 63.0;
const SIDE: Vec2 = Vec2::new(SIZE.x, KEEL_ROW - DECK_ROW);
/// The size of one of the hull's plates, in texels.
const PLATE: [usize; 2] = [32, 12];

/// A paint's pattern, fitted to one boat.
#[derive(Clone, Copy, Debug)]
pub struct Livery {
    pub texture: Sampled,
    /// The texture spans this, centred on the model's origin.
    length_m: f32,
    hull_centre: Vec3,
    hull_half: Vec3,
}

impl Livery {
    /// Makes a paint's texture. Any number of boats can share it.
    pub fn texture(paint: &Paint, resources: &mut GpuResources) -> Sampled {
        // Bare steelwork is grey.
        let format = if paint.coats.is_empty() {
            TextureFormat::Luminance8
        } else {
            TextureFormat::Rgba8
        };
        // With mipmaps, a hull that is seen from astern would lose its pattern, and the white rows
        // would take on the deck's colour.
        let image = paint_image(&paint.coats);
        resources.create_texture(image.to_texture(format, TextureFilter::Linear, Wrap::Repeat))
    }

    /// Fits a paint's texture to a hull with this centre and half size.
    pub fn new(texture: Sampled, (centre, half): (Vec3, Vec3)) -> Self {
        Self {
            texture,
            // A margin keeps the bow's colour from bleeding round to the stern.
            length_m: (centre.z.abs() + half.z) * 2.04 + 0.01,
            hull_centre: centre,
            hull_half: half.max(Vec3::splat(0.01)),
        }
    }

    /// The scale from a packed position to a texture coordinate.
    pub fn per_step(&self) -> f32 {
        1.0 / (self.length_m * STEPS_PER_M)
    }

    /// Gives each vertex of a part its row of the texture.
    pub fn wrap(&self, part: &mut Mesh, finish: PaintFinish) {
        for vertex in &mut part.vertices {
            let mut row = WHITE_ROWS / 2.0;
            if finish == PaintFinish::Hull {
                let out = ((vertex.position - self.hull_centre) / self.hull_half).truncate();
                // The pattern runs on over what stands out, or a tower would get only streaks.
                let beyond = (out.length() - 1.0).at_least(0.0);
                let down = (libm::atan2f(out.x.abs(), out.y) + beyond * 0.8) / PI;
                row = DECK_ROW + down.at_most(1.0) * SIDE.y;
            }
            vertex.set_skin_row(row / SIZE.y * self.length_m);
        }
    }
}

fn paint_image(coats: &[Coat]) -> Image {
    const WIDTH: usize = SIZE.x as usize;
    let mut rows = vec![[Colour::WHITE; WIDTH]; SIZE.y as usize];
    for coat in coats {
        let (along, down) = (coat.along.map(|end| *end), coat.down.map(|end| *end));
        let low = Vec2::new(along[0], down[0]) * SIDE;
        let size = Vec2::new(along[1], down[1]) * SIDE - low;
        let pitch = SIDE.x / *coat.repeats as f32;
        // The model's origin is at the texture's edge, and the bow half way across.
        let column = |column: usize| {
            let x = ((column + WIDTH / 2) % WIDTH) as f32 + 0.5;
            let window = edge_coverage(along, x, SIDE.x);
            (window > 0.0).then_some((column, x, window))
        };
        let columns: Vec<_> = (0..WIDTH).filter_map(column).collect();
        for (row, colours) in rows.iter_mut().enumerate().skip(WHITE_ROWS as usize) {
            let y = row as f32 + 0.5 - DECK_ROW;
            let in_rows = edge_coverage(down, y, SIDE.y);
            if in_rows == 0.0 {
                continue;
            }
            for &(column, x, in_columns) in &columns {
                let depth = signed_distance(coat.pattern, Vec2::new(x, y) - low, size, pitch);
                let cover = in_columns * in_rows * (depth + 0.5).clamp(0.0, 1.0);
                colours[column] = colours[column].mix(coat.colour, cover);
            }
        }
    }
    Image::from_fn(WIDTH, rows.len(), |x, y| {
        rows[y][x].scaled(steelwork(x, y)).opaque()
    })
}

/// How bright a texel is left by the hull's plates, their seams and their rivets. Each row of plates is
/// half a plate along from the last, and the first lies astride the deck.
fn steelwork(column: usize, row: usize) -> f32 {
    const TONES: [f32; 4] = [1.0, 0.93, 0.98, 0.9];
    let [length, height] = PLATE;
    if row < WHITE_ROWS as usize {
        return 1.0;
    }
    let (strake, down) = ((row + 4) / height, (row + 4) % height);
    let column = column + strake * length / 2;
    let (plate, along) = (column / length, column % length);
    match (along, down) {
        (0, _) | (_, 0) => 0.7,
        (1, _) | (_, 1) => 1.0,
        (2 | 30, _) if down % 3 == 0 => 0.72,
        _ => TONES[(plate + strake) % TONES.len()],
    }
}

/// How much of a texel lies within a span. A span that reaches an edge runs on past it, so that no
/// seam shows on the deck or keel.
fn edge_coverage([from, to]: [f32; 2], at: f32, size: f32) -> f32 {
    let after = if from > 0.0 { at - from * size } else { 1.0 };
    let before = if to < 1.0 { to * size - at } else { 1.0 };
    (after + 0.5).clamp(0.0, 1.0) * (before + 0.5).clamp(0.0, 1.0)
}

/// Roughly how many texels inside the pattern `spot` is (negative outside), in a painted area of
/// this size.
fn signed_distance(pattern: CoatPattern, spot: Vec2, size: Vec2, pitch: f32) -> f32 {
    let cell = spot / pitch;
    let share = spot / size;
    let stripes = |turns: f32| (zigzag(turns + 0.25) - 0.5) * pitch / 2.0;
    let noise =
        |x: i32, y: i32, byte: usize| f32::from(hash_cell(7, x, y).to_le_bytes()[byte]) / 255.0;
    let grin = || {
        let middle = 0.62 - 0.5 * share.x * share.x;
        ((1.0 - share.x * share.x) * 0.36 - (share.y - middle).abs()) * size.y
    };
    match pattern {
        CoatPattern::Plain => 1.0,
        CoatPattern::Fade => smooth_ramp(share.y, 0.0, 0.4) - 0.5,
        CoatPattern::Hoops => stripes(cell.x),
        CoatPattern::Chevrons => stripes(cell.x - cell.y * 0.8) * 0.8,
        CoatPattern::Chequer => {
            stripes(cell.x).clamp(-0.5, 0.5) * stripes(cell.y + 0.25).clamp(-0.5, 0.5) * 2.0
        }
        CoatPattern::Spots => {
            let row = floor(cell.y);
            let across = cell.x + row as f32 / 2.0;
            let random = |byte| noise(floor(across), row, byte);
            let centre = Vec2::new(random(0), random(1)) * 0.24 + 0.38;
            let from_centre = Vec2::new(fraction(across), fraction(cell.y)).distance(centre);
            (0.2 + 0.15 * random(2) - from_centre) * pitch
        }
        CoatPattern::Tiger => {
            let across = cell.x + 0.25 * smooth_wave(cell.y * 0.6 + cell.x * 0.23) - cell.y * 0.15;
            let reach = 0.6 + 0.4 * noise(floor(across), 0, 0);
            let taper = share.y / reach;
            (zigzag(across) - 0.5 - 0.6 * taper * taper) * pitch / 2.0
        }
        CoatPattern::Dazzle => {
            let panel =
                floor((cell.x + cell.y * 0.6) / 2.3) * 3 + floor((cell.y - cell.x * 0.4) / 2.1);
            let ways = [
                (0.8, 0.6),
                (0.3, -0.95),
                (1.0, -0.1),
                (0.6, -0.8),
                (0.25, 0.97),
            ];
            stripes(cell.dot(ways[panel.rem_euclid(5) as usize].into()))
        }
        CoatPattern::Flames => {
            let across = cell.y + 0.5 + 0.3 * smooth_wave(spot.x / 34.0) * share.x;
            let reach = 0.7 + 0.3 * noise(floor(across), 1, 0);
            (zigzag(across) - 1.0 + ramp(share.x, reach, 0.2) * 1.1 - 0.1) * pitch / 2.0
        }
        CoatPattern::Waves => {
            let trough = zigzag(cell.x);
            (spot.y - trough * (2.0 - trough) * pitch * 0.4) * 0.8
        }
        CoatPattern::Oval => (0.5 - share.distance(Vec2::splat(0.5))) * size.min_element(),
        CoatPattern::Jaws => grin(),
        CoatPattern::Teeth => (grin() - 1.0).at_most(1.0 + zigzag(cell.x) * pitch * 0.8 - grin()),
    }
}

fn fraction(value: f32) -> f32 {
    value - floor(value) as f32
}

/// 0 at whole numbers, and 1 half way between them.
fn zigzag(turns: f32) -> f32 {
    1.0 - (fraction(turns) * 2.0 - 1.0).abs()
}

/// Much like a sine, from -1 to 1, and far cheaper.
fn smooth_wave(turns: f32) -> f32 {
    smooth_ramp(zigzag(turns), 0.0, 1.0) * 2.0 - 1.0
}
