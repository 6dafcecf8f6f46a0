//! That each material aboard keeps its colour by night and in the memory, as the atlases draw it.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::atlas::{SortedPalette, TileColours};
use super::lighting::{Lamp, Lighting, indoor_colour};
use super::palette_mesh::PaletteVertex;
use super::renderer::TILE_SIZE;
use super::testing::{MAX_SHIFT_DEG, hue_shift_deg, oklab};
use crate::base::assets::palette::{DEFAULT_STEPS, Palette, PaletteKind, Palettes, Rgb};
use crate::base::assets::{Colour, RepoStorage, TextFile};
use crate::sim::heist::{AssetCache, HeistDef};

/// The colour of every wall, deck and part of a prop in the game's rooms.
fn materials() -> Vec<Colour> {
    let def = HeistDef::load(&RepoStorage, "endless").unwrap();
    let mut assets = AssetCache::default();
    let mut all = Vec::new();
    for plan in (0..40).filter_map(|depth| def.floor_plan(depth, 1)) {
        assets.load_all(&RepoStorage, &plan).unwrap();
        let rooms = plan.rooms.iter().map(|id| assets.room(id).unwrap());
        all.extend(rooms.flat_map(|it| [it.walls, it.dado, it.floor, it.ceiling]));
    }
    let parts = assets.props().iter().flat_map(|prop| &prop.parts);
    all.extend(parts.filter_map(|part| part.colours.first()));
    let mut known = BTreeSet::new();
    all.retain(|colour| known.insert(colour.opaque()));
    assert!(all.len() > 60);
    all
}

/// A material as it is drawn in each of several places: from under a lamp to a dark corner, and by
/// a porthole.
fn as_drawn(kind: PaletteKind, palette: &SortedPalette, material: Colour) -> [Rgb; 6] {
    let places = [
        (0.8, 9.0),
        (1.5, 9.0),
        (2.2, 9.0),
        (3.0, 9.0),
        (4.0, 9.0),
        (2.6, 0.8),
    ];
    places.map(|(lamp_m, porthole_m)| {
        let mut lighting = Lighting::indoors(kind);
        lighting.add_lamp(Lamp::bulb(Vec3::Z * lamp_m, kind));
        lighting.add_lamp(Lamp::porthole(Vec3::Z * porthole_m));
        let tile = TileColours::default().tile_for(material);
        let light = lighting.light_at(&PaletteVertex::new(Vec3::ZERO, Vec3::Z, tile));
        let steps = Vec2::from(TILE_SIZE.map(|texels| texels as f32 - 1.0));
        palette.nearest(indoor_colour(
            kind,
            material,
            (light * steps).round() / steps,
        ))
    })
}

/// Whether a white or a cream has only gone the faint blue that they all do in the sea's light.
fn is_white_in_blue_light(material: Colour, drawn: Rgb) -> bool {
    let [red, green, blue, _] = material.opaque();
    let [own, drawn] = [[red, green, blue], drawn].map(oklab);
    let is_white = own.x > 0.75 && own.yz().length() < 0.07;
    is_white && drawn.yz().length() < 0.06 && -drawn.z > 2.0 * drawn.y.abs()
}

fn own_palette(kind: PaletteKind) -> SortedPalette {
    SortedPalette::new(
        Palettes::load(&RepoStorage, None, DEFAULT_STEPS)
            .unwrap()
            .get(kind),
    )
}

/// Each material's greatest shift of hue from the day, with the material, worst first.
fn hue_shifts(kind: PaletteKind, palette: &SortedPalette) -> Vec<(u32, String)> {
    let day = own_palette(PaletteKind::Day);
    let worst = |material: Colour| {
        let pairs = as_drawn(PaletteKind::Day, &day, material)
            .into_iter()
            .zip(as_drawn(kind, palette, material));
        let shifts = pairs
            .filter(|&(_, later)| !is_white_in_blue_light(material, later))
            .map(|(by_day, later)| hue_shift_deg(by_day, later) as u32);
        (
            shifts.max().unwrap_or(0),
            format!("{:02x?}", &material.opaque()[..3]),
        )
    };
    let mut shifts: Vec<_> = materials().into_iter().map(worst).collect();
    shifts.sort_by(|a, b| b.cmp(a));
    shifts
}

#[test]
fn no_material_changes_its_hue_by_night_or_in_the_memory() {
    for kind in [PaletteKind::Night, PaletteKind::Memory] {
        let shifts = hue_shifts(kind, &own_palette(kind));
        assert!(shifts[0].0 <= MAX_SHIFT_DEG, "{kind:?}: {:?}", &shifts[..5]);
    }
}

#[test]
fn a_players_own_night_palette_keeps_the_hues_that_it_has_colours_for() {
    // A paint program's rainbow, dark to light and back, with no thought of these rooms.
    let rainbow = "000000 ffffff ff8080 c00000 400000 402000 d07000 ffc080 ffff90 b0a000 303000 \
        003000 30a030 a0ffa0 a0ffff 00a0a0 003030 001040 3060e0 b0c0ff";
    let file = TextFile::from_text(&rainbow.replace(' ', "\n"));
    let palette = SortedPalette::new(&Palette::parse(&file).unwrap().stepped(DEFAULT_STEPS));
    let shifts = hue_shifts(PaletteKind::Night, &palette);
    assert!(shifts[0].0 <= MAX_SHIFT_DEG, "{:?}", &shifts[..5]);
}

#[test]
fn the_night_is_dark_and_yet_things_of_different_colours_stay_different() {
    let [day, night] = [PaletteKind::Day, PaletteKind::Night].map(|kind| {
        let palette = own_palette(kind);
        let all = materials().into_iter();
        Vec::from_iter(all.map(|material| as_drawn(kind, &palette, material).map(oklab)))
    });
    let in_a_corner = |all: &[[Vec3; 6]]| all.iter().map(|places| places[4].x).sum::<f32>();
    let darkness = in_a_corner(&night) / in_a_corner(&day);
    assert!(darkness < 0.75, "{darkness}");

    // A change may swap a thing for one of any other colour.
    let mut gaps = Vec::new();
    for (one, other) in (0..day.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        for place in 0..6 {
            let gap = |all: &[[Vec3; 6]]| all[one][place].distance(all[other][place]);
            gaps.extend((gap(&day) > 0.15).then(|| gap(&night)));
        }
    }
    let faint = gaps.iter().filter(|&&gap| gap < 0.04).count();
    assert!(faint * 100 < gaps.len(), "{faint} of {}", gaps.len());
}
