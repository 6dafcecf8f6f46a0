//! The passage's signs: a board with the deck's name, and its number on the far bulkhead.

use glam::{Vec2, Vec3};

use super::atlas::{PaletteTile, TileColours};
use super::palette_mesh::{PaletteMesh, PaletteVertex, at, glowing};
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;
use crate::sim::heist::Floor;
use crate::sim::heist::dimensions::HEADROOM_M;

/// The strokes of `0` to `9` and `A` to `Z`, through a grid whose points are numbered as on a
/// telephone.
const DIGITS: [&str; 10] = [
    "13971", "28 12 79", "136479", "1397 56", "146 39", "314697", "317964", "138", "13971 46",
    "641397",
];
const LETTERS: [&str; 26] = [
    "7139 46",
    "125 46971",
    "3179",
    "126871",
    "3179 45",
    "317 45",
    "317965",
    "17 39 46",
    "28 13 79",
    "3974",
    "17 349",
    "179",
    "71539",
    "7193",
    "13971",
    "71364",
    "13971 59",
    "71364 59",
    "314697",
    "13 28",
    "1793",
    "183",
    "17593",
    "19 37",
    "153 58",
    "1379",
];
/// Of a letter's height: its width, the step to the next, and half a stroke's thickness.
const WIDTH: f32 = 0.56;
const STEP: f32 = 0.92;
const HALF_STROKE: f32 = 0.085;
/// The board hangs clear of the tallest guard, a little way along from the ladder.
const BOARD_Z_M: f32 = -1.0;
const BOARD_FOOT_M: f32 = 2.06;
const BOARD_LETTER_M: f32 = 0.125;
const BOARD_WIDTH_M: f32 = 1.3;
const PAINT: Colour = Colour::hex(0xfff6dc);
const BOARD: Colour = Colour::hex(0x201c28);

fn strokes(letter: u8) -> &'static str {
    match letter {
        b'0'..=b'9' => DIGITS[usize::from(letter - b'0')],
        b'A'..=b'Z' => LETTERS[usize::from(letter - b'A')],
        b'-' => "46",
        _ => "",
    }
}

/// Adds a line of text that faces +z, by its middle and its letters' height.
fn add_text(mesh: &mut PaletteMesh, text: &str, middle: Vec3, height_m: f32, tile: PaletteTile) {
    for (place, letter) in text.bytes().enumerate() {
        let centre = (place as f32 - (text.len() - 1) as f32 / 2.0) * STEP;
        let point = |key: u8| {
            let (row, column) = ((key - b'1') / 3, (key - b'1') % 3);
            Vec2::new(
                centre + (f32::from(column) - 1.0) * WIDTH / 2.0,
                0.5 - f32::from(row) / 2.0,
            )
        };
        let runs = strokes(letter).split(' ');
        for pair in runs.flat_map(|run| run.as_bytes().windows(2)) {
            let (from, to) = (point(pair[0]), point(pair[1]));
            let along = (to - from).normalize() * HALF_STROKE;
            let (from, to, left) = (from - along, to + along, along.perp());
            let corners = [from - left, to - left, to + left, from + left];
            let vertex =
                |it: Vec2| PaletteVertex::new(middle + (it * height_m).extend(0.0), Vec3::Z, tile);
            mesh.extend(corners.map(vertex), [[0, 1, 2], [0, 2, 3]]);
        }
    }
}

/// The signs in a bay, in the floor's space.
pub fn in_bay(floor: &Floor, bay: usize, tiles: &mut TileColours) -> PaletteMesh {
    let mut mesh = PaletteMesh::default();
    let Some(sign) = floor.plan.decor.sign.as_ref().filter(|it| !it.is_empty()) else {
        return mesh;
    };
    let number = (floor.plan.depth + 1).to_string();
    let [paint, board, dado] =
        [PAINT, BOARD, floor.bays[bay].kind.dado].map(|it| tiles.tile_for(it));
    if bay == 0 {
        let text = sign.replace('#', &number);
        let length = text.len() as f32 * STEP;
        let letter_m = BOARD_LETTER_M.at_most(BOARD_WIDTH_M / length);
        let (half_m, top_m) = (
            length * letter_m / 2.0 + 0.06,
            BOARD_FOOT_M + BOARD_LETTER_M + 0.11,
        );
        mesh.add_block(
            at(-half_m, BOARD_FOOT_M, BOARD_Z_M - 0.03),
            at(half_m, top_m, BOARD_Z_M),
            board,
        );
        for x in [0.06 - half_m, half_m - 0.06] {
            let rod = [top_m, HEADROOM_M].map(|y| (at(x, y, BOARD_Z_M - 0.015), 0.012));
            mesh.add_tube(&rod, 3, 1.0, board);
        }
        let middle = at(0.0, BOARD_FOOT_M.midpoint(top_m), BOARD_Z_M + 0.005);
        glowing(&mut mesh, 0.9, |it| {
            add_text(it, &text, middle, letter_m, paint)
        });
    }
    if bay + 1 == floor.bays.len() {
        let middle = at(0.0, 1.72, floor.passage.min.y + 0.02);
        let height_m = 0.5f32.at_most(1.0 / number.len() as f32);
        let disc = [
            (middle - Vec3::Z * 0.012, 0.56),
            (middle - Vec3::Z * 0.01, 0.0),
        ];
        mesh.add_tube(&disc, 12, 1.0, dado);
        glowing(&mut mesh, 0.8, |it| {
            add_text(it, &number, middle, height_m, paint)
        });
    }
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_has_a_shape_of_its_own_that_faces_the_ladder() {
        let tile = TileColours::default().tile_for(PAINT);
        for letter in (b'A'..=b'Z').chain(b'0'..=b'9') {
            let mut mesh = PaletteMesh::default();
            add_text(
                &mut mesh,
                &char::from(letter).to_string(),
                Vec3::ZERO,
                1.0,
                tile,
            );
            assert!(mesh.triangles.len() >= 4);
            for triangle in &mesh.triangles {
                let [a, b, c] = triangle.map(|it| mesh.vertices[usize::from(it)].position);
                assert!((b - a).cross(c - a).z > 0.0, "{}", char::from(letter));
            }
        }
        assert_eq!(std::collections::BTreeSet::from(LETTERS).len(), 26);
    }
}
