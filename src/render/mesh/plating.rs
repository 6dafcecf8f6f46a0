//! Paints the texture that all ships share, and covers their parts with it.
//!
//! It is a stack of bands, each of which repeats along a ship. `solid.v.pica` finds a vertex's column
//! from its z. Its `on_pattern` holds a [`shift`] of that column, for faces that lie across the ship,
//! and its row. Row 0 is plain. A level of a half leaves a vertex's colour as it is.

use glam::Vec3;

use super::Mesh;
use crate::base::assets::Colour;
use crate::base::assets::model::ShipSkin;
use crate::base::maths::{FastMinMax, hash_cell, to_i8};
use crate::gpu::frame::{Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image};

const TEXELS: usize = 128;
/// The length of ship that the texture spans.
pub const SPAN_M: f32 = 16.0;
const TEXELS_PER_M: f32 = TEXELS as f32 / SPAN_M;

/// Each band's lowest and highest edge.
const RIB_ROWS: [u8; 2] = [9, 11];
const PANE_ROWS: [u8; 2] = [13, 15];
const CABIN_ROWS: [u8; 2] = [17, 35];
pub(super) const BOTTOM_ROWS: [u8; 2] = [37, 64];
pub(super) const SIDE_ROWS: [u8; 2] = [64, 95];
pub(super) const DECK_ROWS: [u8; 2] = [97, 107];
pub(super) const RAIL_ROWS: [u8; 2] = [109, 120];
/// The rows of a side that are black boot-topping, under a white line.
const BOOT_ROWS: usize = 5;
/// The rows of a side between that line and its portholes.
const PLATE_ROWS: [u8; 2] = [72, 84];

const RUST: Vec3 = Vec3::new(1.08, 0.6, 0.32);
/// The same stain on white paint.
const PALE_RUST: Vec3 = Vec3::new(0.78, 0.5, 0.28);
const WEED: Vec3 = Vec3::new(0.35, 1.7, 0.9);
const GLASS: Vec3 = Vec3::new(0.14, 0.2, 0.28);

/// Moves a vertex's column by so many metres.
pub(super) fn shift(metres: f32) -> u8 {
    to_i8(metres * TEXELS_PER_M) as u8
}

/// Gives a shape's vertices their places on a skin.
pub(super) fn cover(mesh: &mut Mesh, skin: ShipSkin) {
    let [low, high] = match skin {
        ShipSkin::Plates => PLATE_ROWS,
        ShipSkin::Cabins => CABIN_ROWS,
        ShipSkin::Ribs => RIB_ROWS,
        ShipSkin::Panes => PANE_ROWS,
        ShipSkin::Rails => RAIL_ROWS,
    }
    .map(f32::from);
    let (centre, half) = mesh.bounds();
    for vertex in &mut mesh.vertices {
        let up = 0.5 + (vertex.position.y - centre.y) / (2.0 * half.y + 0.001);
        vertex.on_pattern = [
            shift(vertex.position.x),
            (low + (high - low) * up + 0.5) as u8,
        ];
    }
    if skin == ShipSkin::Rails {
        let height = |corner: u16| mesh.vertices[usize::from(corner)].position.y;
        (mesh.triangles).retain(|&[a, b, c]| height(a) != height(b) || height(a) != height(c));
        add_back_faces(mesh);
    }
}

pub(super) fn add_back_faces(mesh: &mut Mesh) {
    let backs: Vec<_> = mesh.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    mesh.triangles.extend(backs);
}

/// Readies a ship's part for `solid.v.pica`.
pub fn wrap(mesh: &mut Mesh) {
    for vertex in &mut mesh.vertices {
        vertex.set_skin_row(f32::from(vertex.on_pattern[1]) / TEXELS_PER_M);
    }
}

/// Puts the rails' triangles last, so that the rest of a ship shows through them.
pub fn sort_rails_last(mesh: &mut Mesh) {
    let row = |corner: u16| mesh.vertices[usize::from(corner)].on_pattern[1];
    (mesh.triangles).sort_by_key(|triangle| row(triangle[0]) >= RAIL_ROWS[0]);
}

pub fn texture(resources: &mut GpuResources) -> Sampled {
    let image = Image::from_fn(TEXELS, TEXELS, |x, y| {
        // A band runs on a row past each edge, for the filter.
        let within = |[low, high]: [u8; 2]| {
            (usize::from(low) - 1..=usize::from(high))
                .contains(&y)
                .then(|| y.saturating_sub(low.into()))
        };
        let mut alpha = 1.0;
        let colour = if let Some(up) = within(SIDE_ROWS).filter(|_| y >= SIDE_ROWS[0].into()) {
            side(x, up)
        } else if let Some(up) = within(BOTTOM_ROWS) {
            bottom(x, up)
        } else if let Some(up) = within(CABIN_ROWS) {
            cabins(x, up)
        } else if let Some(across) = within(DECK_ROWS) {
            Vec3::splat(0.8 + 0.35 * random(1, (x + across * 11) / 32, across))
        } else if let Some(up) = within(RAIL_ROWS) {
            alpha = f32::from(x % 16 == 0 || up == 4 || up >= 9);
            Vec3::ONE
        } else if within(RIB_ROWS).is_some() {
            Vec3::splat([0.68, 0.95, 1.15, 1.05][x % 4])
        } else if within(PANE_ROWS).is_some() {
            Vec3::splat(if x % 8 < 2 { 0.25 } else { 1.1 })
        } else {
            Vec3::ONE
        };
        Colour(colour * 0.5).with_alpha(alpha)
    });
    resources.create_texture(image.to_texture(
        TextureFormat::Rgba8,
        TextureFilter::Mipmapped,
        Wrap::Repeat,
    ))
}

/// From 0 to 1.
fn random(seed: u32, x: usize, y: usize) -> f32 {
    (hash_cell(seed, x as i32, y as i32) >> 24) as f32 / 255.0
}

/// The brightness of strakes of plates, each a little different, with seams between.
fn plates(x: usize, up: usize) -> f32 {
    let strake = up / 8;
    let along = (x + strake * 13) % TEXELS;
    let seam = match (along % 64, up % 8) {
        (0, _) | (_, 0) => 0.76,
        (1, _) | (_, 7) => 1.1,
        // Rivets.
        (_, 2) if along % 4 == 2 => 0.84,
        _ => 1.0,
    };
    seam * (0.88 + 0.26 * random(2, along / 64, strake))
}

/// How thick the rust is, so many rows under where it runs from.
fn streak(x: usize, down: usize, longest: f32) -> f32 {
    let luck = random(3, x / 3, 0);
    let length = longest * luck * luck * (0.5 + 0.5 * random(4, x, 0));
    if luck < 0.6 {
        return 0.0;
    }
    (1.0 - down as f32 / length).at_least(0.0)
}

/// A round window with a rim, if this texel is on one. The offsets are from its middle.
fn porthole(across: usize, up: usize, [column, row]: [usize; 2]) -> Option<Vec3> {
    match across.abs_diff(column).pow(2) + up.abs_diff(row).pow(2) {
        0..=2 => Some(GLASS),
        3..=5 => Some(Vec3::new(1.6, 1.5, 1.25)),
        _ => None,
    }
}

fn side(x: usize, up: usize) -> Vec3 {
    const TOP: usize = (SIDE_ROWS[1] - SIDE_ROWS[0]) as usize;
    const PORTHOLES: [usize; 2] = [8, 23];
    let paint = Vec3::splat(plates(x, up));
    if up < BOOT_ROWS {
        return paint * 0.25;
    } else if up == BOOT_ROWS || up + 2 >= TOP {
        return Vec3::splat(1.7);
    }
    let has_porthole = x / 16 % 4 != 3;
    if let Some(porthole) = porthole(x % 16, up, PORTHOLES).filter(|_| has_porthole) {
        return porthole;
    }
    paint.lerp(RUST, (1.5 * streak(x, TOP - 2 - up, 34.0)).at_most(0.9))
}

fn bottom(x: usize, up: usize) -> Vec3 {
    let down = usize::from(BOTTOM_ROWS[1] - BOTTOM_ROWS[0]) - up;
    if down < 2 {
        return Vec3::splat(0.3);
    }
    let is_barnacle = random(5, x, up) * random(6, x / 8, up / 4) > 0.72;
    if is_barnacle {
        return Vec3::new(1.1, 2.0, 2.0);
    }
    let weed = 1.0 - down as f32 / (3.0 + 5.0 * random(7, x / 2, 0));
    Vec3::splat(plates(x, up)).lerp(WEED, weed.at_least(0.0))
}

fn cabins(x: usize, up: usize) -> Vec3 {
    const TOP: usize = (CABIN_ROWS[1] - CABIN_ROWS[0]) as usize;
    let across = x % 16;
    if up + 3 == TOP || up == 0 {
        return Vec3::splat(0.62);
    } else if up + 3 > TOP {
        return Vec3::splat(1.05);
    }
    if x / 16 % 4 == 2 {
        match (across, up) {
            (6..=10, ..=11) => return Vec3::new(0.62, 0.5, 0.4),
            (5..=11, ..=12) => return Vec3::splat(0.35),
            _ => {}
        }
    } else if let Some(porthole) = porthole(across, up, [8, 10]) {
        return if porthole == GLASS {
            GLASS
        } else {
            Vec3::splat(0.6)
        };
    }
    let seam = if across == 0 { 0.86 } else { 1.0 };
    Vec3::splat(seam).lerp(PALE_RUST, streak(x, TOP - 3 - up, 16.0))
}
