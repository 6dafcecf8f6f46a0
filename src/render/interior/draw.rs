//! Draws a floor from inside: which cells show through which doorways, their light, and the
//! cross-fade to the memory.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::cell::{Cell, CellContext, PieceFilter};
use super::figures::{FigureKind, HideMarker};
use super::furniture::{CellLayer, on_deck};
use super::guard::GuardFigure;
use super::lighting::{Lamp, Lighting};
use super::materials::{FADE_SHARED, FADE_UNSHARED, GLASS, POSTERISED};
use super::pass_list::PassList;
use super::portal::PortalBounds;
use super::renderer::AtlasState;
use super::{Anchorage, ExteriorRenderer, InteriorRenderer, LidPose, PrizePose, beam};
use crate::base::assets::Colour;
use crate::base::assets::palette::PaletteKind;
use crate::base::maths::{bearing_of, ramp, rotation};
use crate::render::{DrawState, FrameBuilder, StereoCamera};
use crate::sim::heist::dimensions::{
    BAY_M, DOOR_HEIGHT_M, DOOR_WIDTH_M, HEADROOM_M, MAX_ROOMS, WALL_M,
};
use crate::sim::heist::{Floor, ObjectId, PropLayout, RoomId};

/// The rooms, and a bay for each pair.
const MAX_CELLS: usize = MAX_ROOMS + MAX_ROOMS / 2;
/// As the triangles drawn so far rise through this range, a cell leaves out more and more of its
/// small objects.
const LOD_TRIANGLES: [f32; 2] = [8_500.0, 13_500.0];
/// Past this count a cell is left out whole. By then only slivers through far doors remain.
const MAX_TRIANGLES: f32 = 16_500.0;
/// At the lowest detail, the farthest rooms leave out objects, and beams, under this many pixels
/// across.
const LOD_CUTOFF_PX: [f32; 2] = [40.0, 400.0];
/// A guard who is nearer than this shows no beam.
const BEAM_CLEAR_M: f32 = 1.2;
/// The most guards whose lamps light one cell.
const MAX_GUARD_LAMPS: usize = 2;

/// What the player is doing, which shows at the edges of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PlayerStance {
    #[default]
    Upright,
    /// Looking out of the floor's object with this index.
    Hiding(ObjectId),
    /// In such an object, which a guard has opened.
    Found(ObjectId),
    /// Lying on the deck under a blanket, with the feet ahead.
    Lying,
}

/// The parts of a picture that are only for show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StageState {
    /// The hatch's, or the strongbox's.
    pub lid: LidPose,
    pub prize: PrizePose,
    /// How many bays of the passage, from aft, still have the day's lights on.
    pub lit_bays: usize,
}

/// All the state that one picture of a floor is drawn from.
#[derive(Clone, Copy)]
pub struct InteriorView<'a> {
    /// In the floor's space: see [`StereoCamera::indoors`].
    pub camera: &'a StereoCamera,
    /// Must be the floor that the renderer was built for.
    pub floor: &'a Floor,
    /// Where the floor's objects stand at this moment.
    pub layout: &'a PropLayout,
    /// How far open each door is, from 0 to 1.
    pub doors: &'a [f32],
    pub guards: &'a [GuardFigure],
    pub stance: PlayerStance,
    /// How much of the picture is the memory, from 0 to 1. By day there is none.
    pub memory: f32,
    pub stage: StageState,
    /// Those in the room that the camera is in.
    pub hide_markers: &'a [HideMarker],
    pub anchorage: &'a Anchorage,
}

/// One side of a cross-fade: the present or the memory.
type FadeSide<'a> = (&'a InteriorView<'a>, &'a AtlasState);

impl<'a> InteriorView<'a> {
    /// Whether a cell has an open strongbox in it.
    fn shows_prize(&self, cell: &Cell) -> bool {
        self.stage.lid.open > 0.0
            && self.floor.plan.prize.is_some()
            && cell.bounds.contains(self.floor.hatch)
    }

    fn cell_context(&self, filter: PieceFilter<'a>) -> CellContext<'a> {
        CellContext {
            camera: self.camera,
            floor: self.floor,
            layout: self.layout,
            doors: self.doors,
            lid: self.stage.lid,
            inside: match self.stance {
                PlayerStance::Hiding(object) | PlayerStance::Found(object) => Some(object),
                _ => None,
            },
            filter,
        }
    }
}

impl InteriorRenderer {
    /// Draws a view on the top screen, and then the HUD's recorded draws. `exterior` must have been
    /// loaded for the same palettes.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        view: &InteriorView,
        exterior: &mut ExteriorRenderer,
        hud: Range<usize>,
    ) {
        let remembered = InteriorView {
            layout: view.floor.day_layout(),
            guards: &[],
            hide_markers: &[],
            ..*view
        };
        let present = (view, &self.atlases[0]);
        let share = view.memory;
        let (first, second) = match self
            .atlases
            .get(1)
            .map(|atlas_state| (&remembered, atlas_state))
        {
            Some(memory) if share >= 1.0 => (memory, None),
            Some(memory) if share > 0.5 => (memory, Some((present, 1.0 - share))),
            Some(memory) if share > 0.0 => (present, Some((memory, share))),
            _ => (present, None),
        };
        let mut passes = PassList::default();
        self.list_passes(builder, &mut passes, first, second, exterior);
        passes.submit(builder, view.camera, hud);
    }

    /// Lists the passes of a picture, mixed with at most a half of a second one. The sea and the
    /// beams come from the first alone.
    fn list_passes(
        &self,
        builder: &mut FrameBuilder,
        passes: &mut PassList,
        (view, atlas_state): FadeSide,
        second: Option<(FadeSide, f32)>,
        exterior: &mut ExteriorRenderer,
    ) {
        let (Some(atlas), Some(figures)) = (&atlas_state.atlas, &self.figures) else {
            return;
        };
        passes.clear_colour = atlas_state.palette.nearest(Colour::hex(0));
        let camera = view.camera;
        let context = view.cell_context(PieceFilter::All);
        let seen = self.visible_cells(view);
        let uniforms = |cell| {
            let other = second.map(|((view, atlas_state), share)| {
                (self.lighting(cell, view, atlas_state.kind), share)
            });
            let other = other.as_ref().map(|(lighting, share)| (lighting, *share));
            self.lighting(cell, view, atlas_state.kind)
                .uniforms(other, camera, atlas)
        };
        let uniforms: ArrayVec<_, MAX_CELLS> = seen.iter().map(|it| uniforms(it.0)).collect();
        let cells = || {
            seen.iter()
                .enumerate()
                .map(|(index, &(cell, portal))| (index, cell, portal))
        };
        let other_atlas = second.and_then(|((_, atlas_state), _)| Some(atlas_state.atlas?.texture));
        let draw_state = |index: usize, material| {
            DrawState(
                uniforms[index].program,
                material,
                [Some(atlas.texture), other_atlas, None],
            )
        };
        let before = builder.triangle_count();
        // Detail is never reduced in the player's own room, or in one that they stand just outside.
        let detail = builder.detail;
        let own_room = view.floor.room_at(camera.position.xz());
        let farness = |cell: &Cell| {
            f32::from(cell.room != own_room) * ramp(gap_m(cell, camera.position.xz()), 1.5, 4.0)
        };

        let panes = cells().filter_map(|(_, cell, portal)| cell.window_bounds(&context, portal));
        if let Some(portal) = panes.reduce(|all, pane| all.union(Some(pane))) {
            exterior.list_through_portholes(
                builder,
                passes,
                view.anchorage,
                (camera, portal),
                atlas_state.kind,
            );
            for (index, cell, portal) in cells() {
                passes.add(builder, portal, &uniforms[index].rows, |builder| {
                    cell.draw(
                        builder,
                        &context,
                        (portal, 0.0),
                        (CellLayer::Glass, draw_state(index, &GLASS)),
                    );
                });
            }
        }

        // A guard is drawn with the cell that he is in. In a doorway, that is the nearer visible
        // one.
        let shows_in = |index: usize, guard: &GuardFigure, reach_m: f32| {
            let home = seen.iter().position(|it| gap_m(it.0, guard.position) < 0.6);
            let centre = on_deck(guard.position).with_y(1.2);
            let half = Vec3::new(reach_m, 1.2, reach_m);
            home == Some(index) && seen[index].1.sees(camera, centre - camera.position, half)
        };
        let people = |builder: &mut FrameBuilder, index: usize, view: &InteriorView, draw_state| {
            for guard in view.guards.iter().filter(|it| shows_in(index, it, 0.6)) {
                figures.draw_guard(builder, camera, draw_state, guard);
            }
            let mut draw =
                |kind, to_world| figures.draw(builder, camera, draw_state, kind, to_world);
            let (cell, portal) = seen[index];
            if view.shows_prize(cell) {
                let StageState { lid, prize, .. } = view.stage;
                draw(FigureKind::Prize, prize.to_world(view.floor, lid.open));
                if let Some(to_world) = prize.rays_to_world(view.floor) {
                    draw(FigureKind::Rays, to_world);
                }
            }
            for marker in view.hide_markers {
                if cell.bounds.contains(marker.tip.xz())
                    && portal.sees(camera, marker.tip - camera.position, Vec3::splat(0.3))
                {
                    let size = Affine3A::from_scale(Vec3::splat(marker.scale));
                    draw(
                        FigureKind::HideMarker,
                        Affine3A::from_translation(marker.tip) * size,
                    );
                }
            }
        };
        let (solid, filter) = match second {
            Some(((other, _), _)) => (&FADE_SHARED, PieceFilter::Shared(other.layout)),
            None => (&POSTERISED, PieceFilter::All),
        };
        for (index, cell, portal) in cells() {
            let solid = draw_state(index, solid);
            let spent = (builder.triangle_count() - before) as f32;
            let least_px = 2.0
                + 60.0 * ramp(spent, LOD_TRIANGLES[0], LOD_TRIANGLES[1])
                + LOD_CUTOFF_PX[0] * (1.0 - detail.scenery) * farness(cell);
            passes.add(builder, portal, &uniforms[index].rows, |builder| {
                if spent < MAX_TRIANGLES {
                    cell.draw(
                        builder,
                        &view.cell_context(filter),
                        (portal, least_px),
                        (CellLayer::Solid, solid),
                    );
                }
                if second.is_none() {
                    people(builder, index, view, solid);
                }
            });
        }
        if let Some(((other, _), _)) = second {
            for (index, cell, portal) in cells().rev() {
                passes.add(builder, portal, &uniforms[index].rows, |builder| {
                    for ([one, other], material) in [[view, other], [other, view]]
                        .into_iter()
                        .zip(&FADE_UNSHARED)
                    {
                        let own = one.cell_context(PieceFilter::Unshared(other.layout));
                        cell.draw(
                            builder,
                            &own,
                            (portal, 0.0),
                            (CellLayer::Solid, draw_state(index, material)),
                        );
                        people(builder, index, one, draw_state(index, material));
                    }
                });
            }
        }

        let beams = beam::draw_state(atlas, self.dither);
        for (index, cell, portal) in cells() {
            passes.add(builder, portal, &atlas.uniforms, |builder| {
                let least_px = LOD_CUTOFF_PX[1] * (1.0 - detail.fill) * farness(cell);
                cell.draw(
                    builder,
                    &context,
                    (portal, least_px),
                    (CellLayer::Beam, beams),
                );
                // From within a beam it would only veil his face.
                let is_clear =
                    |it: &GuardFigure| it.position.distance(camera.position.xz()) > BEAM_CLEAR_M;
                for guard in view
                    .guards
                    .iter()
                    .filter(|it| is_clear(it) && shows_in(index, it, 2.0))
                {
                    figures.draw_beam(builder, camera, beams, guard);
                }
            });
        }
        if let (Some((kind, to_world)), Some(uniforms)) =
            (stance_figure(view), uniforms.first().map(|it| &it.rows))
        {
            passes.add(
                builder,
                PortalBounds::full_view(camera),
                uniforms,
                |builder| {
                    figures.draw(builder, camera, draw_state(0, solid), kind, to_world);
                },
            );
        }
    }

    /// The visible cells, nearest first, each with the part of the picture that it shows in.
    fn visible_cells(&self, view: &InteriorView) -> ArrayVec<(&Cell, PortalBounds), MAX_CELLS> {
        let camera = view.camera;
        let portals = room_portals(view);
        let seen = self.cells.iter().filter_map(|cell| {
            let portal = portals[portal_index(cell.room)]?;
            let half = on_deck(cell.bounds.half_size() + WALL_M).with_y(HEADROOM_M / 2.0);
            let centre = on_deck(cell.bounds.centre()).with_y(half.y) - camera.position;
            portal.sees(camera, centre, half).then_some((cell, portal))
        });
        let mut seen: ArrayVec<_, MAX_CELLS> = seen.collect();
        seen.sort_unstable_by_key(|(cell, _)| (gap_m(cell, camera.position.xz()) * 100.0) as i32);
        seen
    }

    fn lighting(&self, cell: &Cell, view: &InteriorView, kind: PaletteKind) -> Lighting {
        let is_lit =
            cell.room.is_none() && cell.bounds.centre().y > -BAY_M * view.stage.lit_bays as f32;
        let kind = match kind {
            PaletteKind::Night if is_lit => PaletteKind::Day,
            _ => kind,
        };
        let mut lighting = Lighting::indoors(kind);
        if view.shows_prize(cell) {
            lighting.add_lamp(PrizePose::lamp(view.floor, view.stage.lid.open));
        }
        // The bays are one space, and must agree about the light where they meet.
        let space = cell.room.map_or(view.floor.passage, |_| cell.bounds);
        let guard_lamps = view.guards.iter().filter_map(|guard| {
            let outside_m = (guard.position - guard.position.clamp(space.min, space.max)).length();
            let share = ramp(outside_m, 0.7, 0.0);
            (share > 0.0 && gap_m(cell, guard.position) < 4.0).then(|| guard.lamp(share))
        });
        guard_lamps
            .take(MAX_GUARD_LAMPS)
            .for_each(|lamp| lighting.add_lamp(lamp));
        // Each alcove has a pilot light, which marks it from the far end of the passage. The
        // hatch's is low and bright, to show the lock, until the prize has a light of its own.
        let hatch_power = 0.75 - 0.6 * f32::from(view.shows_prize(cell)) * view.stage.lid.open;
        let ladder_power = if kind == PaletteKind::Night {
            0.22
        } else {
            0.3
        };
        for (alcove, height_m, power) in [
            (view.floor.ladder, 1.5, ladder_power),
            (view.floor.hatch, 1.0, hatch_power),
        ] {
            if cell.bounds.contains(alcove) {
                lighting.add_lamp(Lamp {
                    power,
                    reach_m: 2.8,
                    ..Lamp::bulb(on_deck(alcove).with_y(height_m), kind)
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
            let prop = &view.floor.objects[object].prop;
            let placed = view.layout.objects[object];
            let mut lamp = Lamp::from_prop(prop, &placed, space, kind);
            // The passage's walls are close, and its lamps many.
            lamp.power *= match (cell.room, kind) {
                (Some(_), _) => 1.0,
                (None, PaletteKind::Night) => 0.3,
                (None, _) => 0.6,
            };
            if placed.enabled && gap_m(cell, lamp.position.xz()) <= lamp.reach_m {
                lighting.add_lamp(lamp);
            }
        }
        lighting
    }
}

/// Where each room shows in the picture. The last entry is the passage.
type RoomPortals = [Option<PortalBounds>; MAX_ROOMS + 1];

fn portal_index(room: Option<RoomId>) -> usize {
    room.map_or(MAX_ROOMS, |room| room.0)
}

/// Follows the view through the doors that are open.
fn room_portals(view: &InteriorView) -> RoomPortals {
    let camera = view.camera;
    let floor = view.floor;
    let mut portals = [None; MAX_ROOMS + 1];

    portals[portal_index(floor.room_at(camera.position.xz()))] =
        Some(PortalBounds::full_view(camera));
    // A line of sight passes through each door away from the eye, so the nearer doors come first.
    let mut open: ArrayVec<_, { 2 * MAX_ROOMS }> = (floor.doors.iter().zip(view.doors))
        .filter_map(|(door, &open)| (open > 0.0).then_some(door))
        .collect();
    open.sort_unstable_by_key(|door| {
        (door.at.distance_squared(camera.position.xz()) * 100.0) as i32
    });
    for door in open {
        let offset = door.at - camera.position.xz();
        let [mut near, mut far] = door.rooms.map(portal_index);
        if offset.dot(door.across) < 0.0 {
            (near, far) = (far, near);
        }
        if portals[near].is_none() && offset.dot(door.across).abs() < 0.01 {
            (near, far) = (far, near);
        }
        let half = door.across.perp().abs() * DOOR_WIDTH_M / 2.0;
        let half = on_deck(half).with_y(DOOR_HEIGHT_M / 2.0);
        let centre = on_deck(door.at).with_y(half.y) - camera.position;
        if let Some(portal) =
            portals[near].and_then(|it: PortalBounds| it.narrowed_to(camera, centre, half))
        {
            portals[far] = Some(portal.union(portals[far]));
        }
    }
    portals
}

/// The distance from a point of the deck to a cell.
fn gap_m(cell: &Cell, spot: Vec2) -> f32 {
    spot.distance(spot.clamp(cell.bounds.min, cell.bounds.max))
}

/// The hiding place or the blanket that the player sees, and where to draw it.
fn stance_figure(view: &InteriorView) -> Option<(FigureKind, Affine3A)> {
    let camera = view.camera;
    match view.stance {
        PlayerStance::Upright | PlayerStance::Found(_) => None,
        PlayerStance::Hiding(object) => {
            let kind = if view.floor.objects[object].prop.tall {
                FigureKind::Slats
            } else {
                FigureKind::Chink
            };
            let axes = Mat3::from_cols(camera.right, camera.up, -camera.forward);
            Some((kind, Affine3A::from_mat3_translation(axes, camera.position)))
        }
        PlayerStance::Lying => {
            let turn = rotation(Vec3::Y, -bearing_of(camera.forward));
            Some((
                FigureKind::Sleeper,
                Affine3A::from_rotation_translation(turn, camera.position.with_y(0.0)),
            ))
        }
    }
}
