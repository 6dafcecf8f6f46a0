//! Draws a floor from inside, as passes: the sea in its portholes, its cells, the cross-fade to the
//! memory, and the beams.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::cell::{Cell, PieceFilter};
use super::cell_lighting::cell_lighting;
use super::culling::{MAX_CELLS, visible_cells};
use super::figures::FigureKind;
use super::furniture::{CellLayer, on_deck};
use super::guard::GuardFigure;
use super::materials::{FADE_SHARED, FADE_UNSHARED, GLASS, POSTERISED};
use super::pass_list::PassList;
use super::portal::PortalBounds;
use super::renderer::AtlasState;
use super::{ExteriorRenderer, InteriorRenderer, InteriorView, StageState, beam};
use crate::base::assets::Colour;
use crate::base::maths::ramp;
use crate::render::{DrawState, FrameBuilder};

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

/// One side of a cross-fade: the present or the memory.
type FadeSide<'a> = (&'a InteriorView<'a>, &'a AtlasState);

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
        let seen = visible_cells(&self.cells, view);
        let uniforms = |cell| {
            let other = second.map(|((view, atlas_state), share)| {
                (
                    cell_lighting(&self.cells, cell, view, atlas_state.kind),
                    share,
                )
            });
            let other = other.as_ref().map(|(lighting, share)| (lighting, *share));
            cell_lighting(&self.cells, cell, view, atlas_state.kind).uniforms(other, camera, atlas)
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
            f32::from(cell.room != own_room) * ramp(cell.gap_m(camera.position.xz()), 1.5, 4.0)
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
            let home = seen.iter().position(|it| it.0.gap_m(guard.position) < 0.6);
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
            (view.stance_figure(), uniforms.first().map(|it| &it.rows))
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
}
