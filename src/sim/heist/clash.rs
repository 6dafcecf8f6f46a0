//! Finds which of a room's differences could undo or hide each other, and so are never used
//! together.

use glam::Vec3;

use super::dimensions::EYE_M;
use super::obstruction::thresholds;
use super::room::ancestors;
use super::{Aabb3, LightRole, PropPlacement, RoomKind};
use crate::base::assets::{Diagnostic, TextFile};

/// Two changes that come this near each other could be taken for one.
const APART_M: f32 = 0.05;

/// The objects and the space that one difference affects.
struct AffectedRegion {
    /// A bit for each object that it acts on, or that is on one of those.
    objects: u128,
    /// Those objects' boxes by day, followed by their boxes by night. A beam of light has none.
    boxes: Vec<Aabb3>,
    day_box_count: usize,
}

impl AffectedRegion {
    fn overlaps(&self, other: &Self) -> bool {
        let near =
            |a: &Aabb3, b: &Aabb3| (a.min - b.max).max(b.min - a.max).max_element() < APART_M;
        self.objects & other.objects != 0
            || self
                .boxes
                .iter()
                .any(|a| other.boxes.iter().any(|b| near(a, b)))
    }

    /// Whether this difference puts something in front of `other`, as seen from most of the door
    /// spots.
    fn occludes(&self, other: &Self) -> bool {
        let Some(target) = other.boxes.first().map(Aabb3::centre) else {
            return false;
        };
        let (day, night) = self.boxes.split_at(self.day_box_count);
        let eyes = thresholds().map(|at| Vec3::new(at.x, EYE_M, at.y));
        let is_occluded =
            |boxes: &[Aabb3], eye: Vec3| boxes.iter().any(|it| it.intersects_segment(eye, target));
        eyes.into_iter()
            .filter(|&eye| is_occluded(night, eye) && !is_occluded(day, eye))
            .count()
            >= 2
    }
}

/// Tries each difference alone, refuses one that does nothing, and records which others it clashes
/// with.
pub(super) fn find_clashes(kind: &mut RoomKind, file: &TextFile) -> Result<(), Diagnostic> {
    let day = kind.placements(0);
    let mut regions: Vec<AffectedRegion> = Vec::new();
    for index in 0..kind.differences.len() {
        let night = kind.placements(1 << index);
        let difference = &kind.differences[index];
        let aims_at = |object| {
            difference
                .effects
                .iter()
                .any(|effect| effect.target == object)
        };
        let objects: Vec<_> = (0..day.len())
            .filter(|&object| aims_at(object) || ancestors(&kind.furniture, object).any(aims_at))
            .collect();
        if !objects
            .iter()
            .any(|&object| day[object].differs_from(&night[object]))
        {
            return Err(
                file.diagnostic_at(difference.source_offset, "this difference changes nothing")
            );
        }
        let prop = |object: usize| &kind.furniture[object].prop;
        let boxes = |placed: &[PropPlacement]| -> Vec<_> {
            let opaque = objects
                .iter()
                .filter(|&&it| placed[it].enabled && prop(it).role != Some(LightRole::Shaft));
            opaque
                .map(|&it| prop(it).bounds.transformed(&placed[it].to_world))
                .collect()
        };
        let before = boxes(&day);
        let region = AffectedRegion {
            objects: objects.iter().map(|object| 1 << object).sum(),
            day_box_count: before.len(),
            boxes: [before, boxes(&night)].concat(),
        };
        kind.differences[index].moves_solids = objects.iter().any(|&it| prop(it).solid.is_some());
        kind.differences[index].clashes = 1 << index;
        for (other, theirs) in regions.iter().enumerate() {
            if region.overlaps(theirs) || region.occludes(theirs) || theirs.occludes(&region) {
                kind.differences[index].clashes |= 1 << other;
                kind.differences[other].clashes |= 1 << index;
            }
        }
        regions.push(region);
    }
    Ok(())
}
