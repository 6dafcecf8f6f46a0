//! What one picture of a floor is drawn from.

use glam::{Affine3A, Mat3, Vec3};

use super::cell::{Cell, CellContext, PieceFilter};
use super::figures::{FigureKind, HideMarker};
use super::guard::GuardFigure;
use super::{Anchorage, LidPose, PrizePose};
use crate::base::maths::{bearing_of, rotation};
use crate::render::StereoCamera;
use crate::sim::heist::{Floor, ObjectId, PropLayout};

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

impl<'a> InteriorView<'a> {
    /// Whether a cell has an open strongbox in it.
    pub(super) fn shows_prize(&self, cell: &Cell) -> bool {
        self.stage.lid.open > 0.0
            && self.floor.plan.prize.is_some()
            && cell.bounds.contains(self.floor.hatch)
    }

    pub(super) fn cell_context(&self, filter: PieceFilter<'a>) -> CellContext<'a> {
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

    /// The hiding place or the blanket that the player sees, and where to draw it.
    pub(super) fn stance_figure(&self) -> Option<(FigureKind, Affine3A)> {
        let camera = self.camera;
        match self.stance {
            PlayerStance::Upright | PlayerStance::Found(_) => None,
            PlayerStance::Hiding(object) => {
                let kind = if self.floor.objects[object].prop.tall {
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
}
