//! A floor from inside: which cells show through which doorways, their light, and the memory.

use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::atlas::{Atlas, Inks, Press, Swatches};
use super::cell::{self, Cell, Layer, Scene, level};
use super::figures::{Extra, Figure, Figures};
use super::lighting::{self, Lamp, Lighting};
use super::painter::Painting;
use super::sketch::Sketch;
use super::strip::Strip;
use super::{Berth, GLASS, INKED, Outside, beam};
use crate::content::palette::{Mood, Palettes, Rgb};
use crate::content::{Colour, Mistake};
use crate::gfx::canvas::Look;
use crate::gfx::frame::{BufferId, Program, Sampled};
use crate::gfx::{Canvas, Lens, Stock};
use crate::maths::{bearing_of, ramp, rotation};
use crate::salvage::measures::{DOOR_HEIGHT_M, DOOR_WIDTH_M, HEADROOM_M, MOST_ROOMS, WALL_M};
use crate::salvage::{Dressing, Floor, Prop, Role, Stores};

/// Levels of light across a tile, and of its coolness up it.
const TILE: [usize; 2] = [16, 4];
/// The rooms, and a bay for each pair.
const MOST_CELLS: usize = MOST_ROOMS + MOST_ROOMS / 2;
const PROPS_PER_TICK: usize = 12;
/// What both pictures of a cross-fade may spend between them, leaving room for a HUD.
const TRIANGLES: usize = 19_000;
/// A lamp's light comes from no higher than this, or it would fall mostly on the ceiling.
const LAMP_HEIGHT_M: f32 = 1.75;
/// The most guards whose lamps light one cell.
const LANTERNS: usize = 2;

/// What the player is doing, which shows at the edges of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    /// Standing.
    #[default]
    Upright,
    /// Looking out through the slats of one of the floor's objects.
    Hiding(usize),
    /// Lying on the deck under a blanket, with the feet ahead.
    Lying,
}

/// A moment aboard, as it is to be drawn.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// The view, in the floor's frame: see [`Lens::indoors`].
    pub lens: &'a Lens,
    /// The floor that the interior was built for.
    pub floor: &'a Floor,
    /// How its objects stand now.
    pub dressing: &'a Dressing,
    /// How far open each door is, from 0 to 1.
    pub doors: &'a [f32],
    /// Who patrols.
    pub guards: &'a [Figure],
    /// What the player is doing.
    pub stance: Stance,
    /// How much of the picture is the memory, from 0 to 1. By day there is none.
    pub memory: f32,
    /// How far the prize has risen from its strongbox, from 0 to 1.
    pub prize: f32,
    /// The sea outside.
    pub berth: &'a Berth,
}

/// A mood's atlas, made or in the making.
#[derive(Debug)]
struct Tones {
    mood: Mood,
    swatches: Swatches,
    press: Option<Press>,
    atlas: Option<Atlas>,
}

/// A floor's meshes and atlases, by day or by night.
#[derive(Debug)]
pub struct Interior {
    props: Vec<Arc<Prop>>,
    door: Arc<Prop>,
    prize: Option<usize>,
    /// Each prop's, until the cells are built.
    sketches: Vec<[Sketch; 3]>,
    inks: Inks,
    cells: Vec<Cell>,
    figures: Option<Figures>,
    /// The present's, and by night the memory's.
    tones: Vec<Tones>,
    dither: Sampled,
    quad_indices: BufferId,
}

impl Interior {
    /// Starts on a floor, in [`Mood::Day`] or [`Mood::Night`]. A night has its memory too.
    /// The rest follows through [`grow`](Self::grow).
    pub fn new(
        floor: &Floor,
        stores: &Stores,
        palettes: &Palettes,
        mood: Mood,
        quad_indices: BufferId,
        stock: &mut Stock,
    ) -> Result<Self, Mistake> {
        let moods = [mood]
            .into_iter()
            .chain((mood == Mood::Night).then_some(Mood::Memory));
        let tones = |mood| Tones {
            mood,
            swatches: Swatches::new(palettes.of(mood)),
            press: None,
            atlas: None,
        };
        let prize = floor
            .plan
            .prize
            .as_deref()
            .map(|id| stores.prop(id))
            .transpose()?;
        Ok(Self {
            props: stores.props().to_vec(),
            door: stores.prop("door")?.clone(),
            prize: prize.map(|prop| prop.index),
            sketches: Vec::new(),
            inks: Inks::default(),
            cells: Vec::new(),
            figures: None,
            tones: moods.map(tones).collect(),
            dither: beam::dither(stock),
            quad_indices,
        })
    }

    /// Does one tick's share of the building. It is true once all is done, and it can be shown.
    pub fn grow(&mut self, floor: &Floor, stock: &mut Stock) -> bool {
        let inks = &mut self.inks;
        if self.figures.is_some() {
            if let Some(tones) = self.tones.iter_mut().find(|it| it.atlas.is_none()) {
                let press =
                    (tones.press).get_or_insert_with(|| Press::new(inks, &tones.swatches, TILE));
                let shade = |ink, light| lighting::indoors(tones.mood, ink, light);
                tones.atlas = press.work(inks, &tones.swatches, shade, stock);
                tones.press.take_if(|_| tones.atlas.is_some());
            }
        } else if self.sketches.len() < self.props.len() {
            for prop in self
                .props
                .iter()
                .skip(self.sketches.len())
                .take(PROPS_PER_TICK)
            {
                let is_here = floor.objects.iter().any(|it| it.prop.index == prop.index)
                    || [Some(self.door.index), self.prize].contains(&Some(prop.index));
                self.sketches.push(if is_here {
                    cell::sketches(prop, inks)
                } else {
                    Default::default()
                });
            }
        } else if self.cells.len() < floor.rooms.len() + floor.bays.len() {
            let props = (&self.sketches[..], &*self.door);
            self.cells
                .push(Cell::new(floor, self.cells.len(), props, inks, stock));
        } else {
            let sketches = std::mem::take(&mut self.sketches);
            let prize = self
                .prize
                .map(|index| sketches[index][Layer::Solid as usize].clone());
            self.figures = Some(Figures::new(prize.unwrap_or_default(), inks, stock));
        }
        self.tones.iter().all(|it| it.atlas.is_some())
    }

    /// Adds the steps that show a moment on the top screen, and then a HUD that is listed already.
    /// `outside` must have the same moods.
    pub fn show(
        &self,
        canvas: &mut Canvas,
        watch: &Watch,
        outside: &mut Outside,
        hud: Range<usize>,
    ) {
        let (present, memory) = (
            &self.tones[0],
            self.tones.get(1).filter(|_| watch.memory > 0.0),
        );
        let remembered = Watch {
            dressing: watch.floor.dressing(),
            guards: &[],
            prize: 0.0,
            ..*watch
        };
        let strips = strips(watch);
        let mut paint = |canvas: &mut Canvas, watch, tones, triangles| {
            self.paint(canvas, watch, &strips, tones, outside, triangles)
        };
        match memory {
            None => paint(canvas, watch, present, TRIANGLES).show(canvas, watch.lens, None, hud),
            Some(memory) if watch.memory >= 1.0 => {
                paint(canvas, &remembered, memory, TRIANGLES).show(canvas, watch.lens, None, hud);
            }
            Some(memory) => {
                let under = paint(canvas, watch, present, TRIANGLES / 2);
                let over = paint(canvas, &remembered, memory, TRIANGLES / 2);
                under.show(
                    canvas,
                    watch.lens,
                    Some((&over, watch.memory, self.quad_indices)),
                    hud,
                );
            }
        }
    }

    fn paint(
        &self,
        canvas: &mut Canvas,
        watch: &Watch,
        strips: &Strips,
        tones: &Tones,
        outside: &mut Outside,
        triangles: usize,
    ) -> Painting {
        let (lens, mut painting) = (watch.lens, Painting::default());
        painting.clear = darkest(&tones.swatches);
        let (Some(atlas), Some(figures)) = (&tones.atlas, &self.figures) else {
            return painting;
        };
        let scene = Scene {
            lens,
            floor: watch.floor,
            dressing: watch.dressing,
            doors: watch.doors,
            inside: match watch.stance {
                Stance::Hiding(object) => Some(object),
                _ => None,
            },
        };
        let mut seen: ArrayVec<_, MOST_CELLS> = (self.cells.iter())
            .filter_map(|cell| {
                let strip = strips[cell.room.unwrap_or(MOST_ROOMS)]?;
                let half = level(cell.bounds.half() + WALL_M).with_y(HEADROOM_M / 2.0);
                let centre = level(cell.bounds.centre()).with_y(half.y) - lens.position;
                let uniforms = || self.lighting(cell, watch, tones.mood).uniforms(lens, atlas);
                strip
                    .shows(lens, centre, half)
                    .then(|| (cell, strip, uniforms()))
            })
            .collect();
        seen.sort_unstable_by_key(|(cell, ..)| (gap_m(cell, lens.position.xz()) * 100.0) as i32);
        let look = |material| Look(Program::Poster, material, [Some(atlas.texture), None, None]);
        let (inked, beams) = (look(&INKED), beam::look(atlas, self.dither));
        let first = canvas.triangles();

        let panes = seen
            .iter()
            .filter_map(|(cell, strip, _)| cell.glazed(&scene, *strip));
        if let Some(strip) = panes.reduce(|all, pane| all.with(Some(pane))) {
            outside.paint_through(
                canvas,
                &mut painting,
                watch.berth,
                (lens, strip),
                tones.mood,
            );
            for (cell, strip, uniforms) in &seen {
                painting.pass(canvas, *strip, uniforms, |canvas| {
                    cell.draw(canvas, &scene, (*strip, 0.0), (Layer::Glass, look(&GLASS)));
                });
            }
        }
        // A guard is drawn with the cell that he is in. In a doorway, that is the nearer that shows.
        let guards_of = |index: usize, reach_m: f32| {
            let seen = &seen;
            watch.guards.iter().filter(move |guard| {
                let home = seen
                    .iter()
                    .position(|(cell, ..)| gap_m(cell, guard.at) < 0.6);
                let centre = level(guard.at).with_y(1.2) - lens.position;
                home == Some(index)
                    && seen[index]
                        .1
                        .shows(lens, centre, Vec3::new(reach_m, 1.2, reach_m))
            })
        };
        for (index, (cell, strip, uniforms)) in seen.iter().enumerate() {
            // The farther cells give up their smaller things as the triangles run out.
            let spent = (canvas.triangles() - first) as f32 / triangles as f32;
            let least_px = 2.0 + 60.0 * ramp(spent, 0.55, 0.95);
            painting.pass(canvas, *strip, uniforms, |canvas| {
                cell.draw(canvas, &scene, (*strip, least_px), (Layer::Solid, inked));
                guards_of(index, 0.6)
                    .for_each(|guard| figures.draw_guard(canvas, lens, inked, guard));
                if watch.prize > 0.0 && cell.bounds.holds(watch.floor.hatch) {
                    figures.draw(canvas, lens, inked, Extra::Prize, prize_place(watch));
                }
            });
        }
        for (index, (cell, strip, _)) in seen.iter().enumerate() {
            painting.pass(canvas, *strip, &atlas.uniforms, |canvas| {
                cell.draw(canvas, &scene, (*strip, 0.0), (Layer::Beam, beams));
                guards_of(index, 2.0)
                    .for_each(|guard| figures.draw_beam(canvas, lens, beams, guard));
            });
        }
        if let (Some((extra, to_world)), Some((.., uniforms))) = (own_figure(watch), seen.first()) {
            painting.pass(canvas, Strip::whole(lens), uniforms, |canvas| {
                figures.draw(canvas, lens, inked, extra, to_world);
            });
        }
        painting
    }

    fn lighting(&self, cell: &Cell, watch: &Watch, mood: Mood) -> Lighting {
        let mut lighting = Lighting::indoors(mood);
        // The bays are one space, and must agree about the light where they meet.
        let space = cell.room.map_or(watch.floor.passage, |_| cell.bounds);
        let lanterns = watch.guards.iter().filter_map(|guard| {
            let outside_m = (guard.at - guard.at.clamp(space.min, space.max)).length();
            let share = ramp(outside_m, 0.7, 0.0);
            (share > 0.0 && gap_m(cell, guard.at) < 4.0).then(|| guard.lamp(share))
        });
        lanterns
            .take(LANTERNS)
            .for_each(|lamp| lighting.light(lamp));
        for alcove in [watch.floor.ladder, watch.floor.hatch] {
            // Each has a pilot light, which marks it from the far end of the passage.
            if cell.bounds.holds(alcove) {
                lighting.light(Lamp {
                    power: 0.4,
                    reach_m: 2.8,
                    ..Lamp::bulb(level(alcove).with_y(1.5), mood)
                });
            }
        }
        let neighbours = (self.cells.iter())
            .filter(|other| other.room == cell.room && !std::ptr::eq(*other, cell));
        for &object in [cell]
            .into_iter()
            .chain(neighbours)
            .flat_map(|it| &it.lights)
        {
            let (prop, placed) = (
                &watch.floor.objects[object].prop,
                watch.dressing.objects[object],
            );
            let at = placed.to_world.transform_point3(prop.extent.centre());
            // Light comes from a little way into the room, or it would only graze what it is fixed to.
            let inner = space.grown(-0.45);
            let at = level(at.xz().clamp(inner.min, inner.max)).with_y(at.y.min(LAMP_HEIGHT_M));
            let lamp = match prop.role {
                Some(Role::Shaft) => Lamp::porthole(at),
                _ => Lamp::bulb(at, mood),
            };
            if placed.enabled && gap_m(cell, at.xz()) <= lamp.reach_m {
                lighting.light(lamp);
            }
        }
        lighting
    }
}

/// Where each room shows, and last the passage.
type Strips = [Option<Strip>; MOST_ROOMS + 1];

/// Follows the view through the doors that are open.
fn strips(watch: &Watch) -> Strips {
    let (lens, floor) = (watch.lens, watch.floor);
    let mut strips = [None; MOST_ROOMS + 1];
    let space = |room: Option<usize>| room.unwrap_or(MOST_ROOMS);
    strips[space(floor.room_at(lens.position.xz()))] = Some(Strip::whole(lens));
    // A line of sight passes through each door away from the eye, so the nearer doors come first.
    let mut open: ArrayVec<_, { 2 * MOST_ROOMS }> = (floor.doors.iter().zip(watch.doors))
        .filter_map(|(door, &open)| (open > 0.0).then_some(door))
        .collect();
    open.sort_unstable_by_key(|door| (door.at.distance_squared(lens.position.xz()) * 100.0) as i32);
    for door in open {
        let offset = door.at - lens.position.xz();
        let [mut near, mut far] = door.rooms.map(space);
        if offset.dot(door.across) < 0.0 {
            (near, far) = (far, near);
        }
        if strips[near].is_none() && offset.dot(door.across).abs() < 0.01 {
            (near, far) = (far, near);
        }
        let half = door.across.perp().abs() * DOOR_WIDTH_M / 2.0;
        let half = level(half).with_y(DOOR_HEIGHT_M / 2.0);
        let centre = level(door.at).with_y(half.y) - lens.position;
        if let Some(strip) = strips[near].and_then(|it: Strip| it.through(lens, centre, half)) {
            strips[far] = Some(strip.with(strips[far]));
        }
    }
    strips
}

/// How far a point of the deck is from a cell.
fn gap_m(cell: &Cell, spot: Vec2) -> f32 {
    spot.distance(spot.clamp(cell.bounds.min, cell.bounds.max))
}

fn darkest(swatches: &Swatches) -> Rgb {
    swatches.nearest(Colour::hex(0))
}

/// What the player sees of their own stance, and where.
fn own_figure(watch: &Watch) -> Option<(Extra, Affine3A)> {
    let lens = watch.lens;
    match watch.stance {
        Stance::Upright => None,
        Stance::Hiding(_) => {
            let axes = Mat3::from_cols(lens.right, lens.up, -lens.forward);
            Some((
                Extra::Slats,
                Affine3A::from_mat3_translation(axes, lens.position),
            ))
        }
        Stance::Lying => {
            let turn = rotation(Vec3::Y, -bearing_of(lens.forward));
            Some((
                Extra::Sleeper,
                Affine3A::from_rotation_translation(turn, lens.position.with_y(0.0)),
            ))
        }
    }
}

/// The prize rises out of the strongbox, turning once.
fn prize_place(watch: &Watch) -> Affine3A {
    let strongbox = watch.floor.objects.len() - 1;
    let top_m = watch.floor.objects[strongbox].prop.extent.max.y;
    let turn = rotation(Vec3::Y, watch.prize * std::f32::consts::TAU);
    let rise = Vec3::Y * (top_m - 0.3 + 0.55 * watch.prize);
    watch.dressing.objects[strongbox].to_world * Affine3A::from_rotation_translation(turn, rise)
}
