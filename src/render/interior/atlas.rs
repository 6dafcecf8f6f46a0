//! Builds the palette atlas: each flat colour gets a tile, which holds the palette's nearest colour
//! to it under every light.

use glam::{IVec3, Vec2, Vec3Swizzles};

use crate::base::assets::Colour;
use crate::base::assets::palette::{Palette, Rgb};
use crate::gpu::frame::{Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image};

const TILES_ACROSS: usize = 16;
/// Past this many, a new colour shares the tile of the nearest existing one.
const MAX_TILES: usize = 1024;
/// How many texels' nearest colours are searched for in one tick of loading.
const TEXELS_PER_TICK: usize = 4096;
/// The searches that are remembered number 2 to this power.
const FOUND_BITS: u32 = 10;

/// How many times as much it matters to miss a colour's hue as its lightness or its strength. A
/// thing that comes out duller is the same thing in another light, but in another hue it is not.
const HUE_WEIGHT: f32 = 10.0;
/// A colour much weaker than this, in [`to_perceptual`]'s space, has no hue to keep.
const GREY_CHROMA: f32 = 70.0;

/// The column and row of a flat colour's tile in the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteTile(pub [u8; 2]);

/// The flat colours that some meshes use, in the order of their tiles.
#[derive(Clone, Debug, Default)]
pub struct TileColours(Vec<[u8; 4]>);

impl TileColours {
    pub fn colour(&self, PaletteTile([column, row]): PaletteTile) -> Colour {
        let index = usize::from(row) * TILES_ACROSS + usize::from(column);
        Colour::hex(u32::from_be_bytes(self.0[index]) >> 8)
    }

    /// The tile for a colour, which is added if it is new.
    pub fn tile_for(&mut self, colour: Colour) -> PaletteTile {
        let wanted = colour.opaque();
        let known = self.0.iter().rposition(|&rgba| rgba == wanted);
        let index = known.unwrap_or_else(|| {
            if self.0.len() < MAX_TILES {
                self.0.push(wanted);
                return self.0.len() - 1;
            }
            let gap = |index: &usize| {
                (to_perceptual(self.0[*index]) - to_perceptual(wanted)).length_squared()
            };
            (0..MAX_TILES).min_by_key(gap).unwrap_or(0)
        });
        PaletteTile([index % TILES_ACROSS, index / TILES_ACROSS].map(|it| it as u8))
    }
}

/// Converts a colour to the space in which distances are measured: lightness, and how far red and
/// blue differ from it.
fn to_perceptual([red, green, blue, _]: [u8; 4]) -> IVec3 {
    let [red, green, blue] = [red, green, blue].map(i32::from);
    let lightness = (77 * red + 150 * green + 29 * blue) >> 8;
    IVec3::new(4 * lightness, 5 * (red - lightness), 4 * (blue - lightness))
}

/// Returns a function that measures how badly a colour stands in for `wanted`. It is never less
/// than their distance squared.
fn mismatch_with(wanted: IVec3) -> impl Fn(IVec3) -> i32 {
    let chroma = wanted.yz().as_vec2();
    let scale = (HUE_WEIGHT / (chroma.length_squared() + GREY_CHROMA * GREY_CHROMA)).sqrt();
    // In 256ths, to keep the search in whole numbers.
    let across_hue = (chroma.perp() * (scale * 256.0)).as_ivec2();
    move |spot| {
        let off_hue = spot.yz().dot(across_hue) >> 8;
        (spot - wanted).length_squared() + off_hue * off_hue
    }
}

/// A palette, sorted by lightness so that a search can stop early.
#[derive(Clone, Debug)]
pub struct SortedPalette(Vec<(IVec3, Rgb)>);

impl SortedPalette {
    pub fn new(palette: &Palette) -> Self {
        let place =
            |&[red, green, blue]: &Rgb| (to_perceptual([red, green, blue, 0]), [red, green, blue]);
        let mut all: Vec<_> = palette.colours().iter().map(place).collect();
        all.sort_by_key(|(spot, _)| spot.x);
        Self(all)
    }

    /// The palette's nearest colour to `colour`, in hue above all.
    pub fn nearest(&self, colour: Colour) -> Rgb {
        let wanted = to_perceptual(colour.opaque());
        let (darker, lighter) = (self.0).split_at(self.0.partition_point(|it| it.0.x < wanted.x));
        let mut best = (i32::MAX, self.0[0].1);
        let mismatch = mismatch_with(wanted);
        let mut may_improve = |&(spot, rgb): &(IVec3, Rgb)| {
            let miss = mismatch(spot);
            if miss < best.0 {
                best = (miss, rgb);
            }
            (spot.x - wanted.x).pow(2) < best.0
        };
        _ = lighter.iter().all(&mut may_improve);
        _ = darker.iter().rev().all(may_improve);
        best.1
    }

    /// [`nearest`](Self::nearest), as an opaque texel.
    pub fn texel(&self, colour: Colour) -> [u8; 4] {
        let [red, green, blue] = self.nearest(colour);
        [red, green, blue, 255]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PaletteAtlas {
    pub texture: Sampled,
    /// `toTile` and `inset`, for `poster.v.pica`.
    pub uniforms: [[f32; 4]; 2],
}

/// Fills an atlas over several ticks.
#[derive(Debug)]
pub struct AtlasBuilder {
    image: Image,
    size: [usize; 2],
    tile_size: [usize; 2],
    tiles_done: usize,
    /// Colours that have been searched for, each with its nearest. Fog and shade make many alike.
    found: Vec<[[u8; 4]; 2]>,
}

impl AtlasBuilder {
    /// Both sides of a tile must be powers of two.
    pub fn new(tiles: &TileColours, palette: &SortedPalette, tile: [usize; 2]) -> Self {
        let rows = tiles.0.len().div_ceil(TILES_ACROSS) * tile[1];
        let size = [TILES_ACROSS * tile[0], rows.next_power_of_two().max(8)];
        // A sliver of a triangle may read past its tile, and must find the palette there too.
        let darkest = palette.texel(Colour::hex(0));
        Self {
            image: Image::from_uv(size[0], size[1], |_| darkest),
            size,
            tile_size: tile,
            tiles_done: 0,
            found: vec![[[0; 4]; 2]; 1 << FOUND_BITS],
        }
    }

    /// Fills some more tiles, and returns the atlas once all are full. `shade` gives the
    /// unquantised colour at a position in a tile, from 0 to 1 each way.
    pub fn build_step(
        &mut self,
        tiles: &TileColours,
        palette: &SortedPalette,
        shade: impl Fn(Colour, Vec2) -> Colour,
        resources: &mut GpuResources,
    ) -> Option<PaletteAtlas> {
        let [across, up] = self.tile_size;
        let pair = |[x, y]: [usize; 2]| Vec2::new(x as f32, y as f32);
        let tile = pair(self.tile_size);
        let texel = 1.0 / pair(self.size);
        let per_texel = 1.0 / (tile - 1.0);
        let waiting = tiles.0.iter().enumerate().skip(self.tiles_done);
        for (index, &rgba) in waiting.take(TEXELS_PER_TICK / (across * up)) {
            let colour = Colour::hex(u32::from_be_bytes(rgba) >> 8);
            let (left, foot) = (index % TILES_ACROSS * across, index / TILES_ACROSS * up);
            for y in 0..up {
                for x in 0..across {
                    let lit = shade(colour, pair([x, y]) * per_texel);
                    let wanted = lit.opaque();
                    let hash = u32::from_le_bytes(wanted).wrapping_mul(0x9e37_79b9);
                    let found = &mut self.found[(hash >> (32 - FOUND_BITS)) as usize];
                    if found[0] != wanted {
                        *found = [wanted, palette.texel(lit)];
                    }
                    self.image.set(left + x, foot + y, found[1]);
                }
            }
            self.tiles_done += 1;
        }
        (self.tiles_done == tiles.0.len()).then(|| {
            let whole = tile * texel;
            let span = (tile - 1.0) * texel;
            let texture =
                (self.image).to_texture(TextureFormat::Rgba8, TextureFilter::Nearest, Wrap::Clamp);
            PaletteAtlas {
                texture: resources.create_texture(texture),
                uniforms: [
                    [whole.x, whole.y, span.x, span.y],
                    [texel.x / 2.0, texel.y / 2.0, 0.0, 0.0],
                ],
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::base::assets::palette::{DEFAULT_STEPS, PaletteKind, Palettes};
    use crate::base::maths::Rng;

    #[test]
    fn the_search_that_stops_early_finds_as_near_a_colour_as_trying_them_all() {
        let palettes = Palettes::load(&RepoStorage, None, DEFAULT_STEPS).unwrap();
        let mut rng = Rng::new(1, "colours");
        for kind in PaletteKind::ALL {
            let palette = SortedPalette::new(palettes.get(kind));
            for _ in 0..500 {
                let colour = Colour(Vec3::from_array([(); 3].map(|()| rng.between(0.0, 1.0))));
                let gap = mismatch_with(to_perceptual(colour.opaque()));
                let least = palette.0.iter().map(|it| gap(it.0)).min();
                assert_eq!(Some(gap(to_perceptual(palette.texel(colour)))), least);
            }
        }
    }

    #[test]
    fn a_colour_too_many_is_drawn_with_the_nearest_tile() {
        let mut tiles = TileColours::default();
        let all: Vec<_> = (0..MAX_TILES as u32)
            .map(|index| tiles.tile_for(Colour::hex(index * 0x4000)))
            .collect();
        assert_eq!(tiles.tile_for(Colour::hex(0x014001)), all[5]);
        assert_eq!(tiles.0.len(), MAX_TILES);
    }
}
