//! Which of a room's differences could undo or hide each other, and so are never taken together.

use glam::Vec3;

use super::fairness::thresholds;
use super::measures::EYE_M;
use super::room::bearers;
use super::{Extent, Placed, Role, RoomKind};
use crate::content::{Mistake, TextFile};

/// Two changes that come this near each other could be taken for one.
const APART_M: f32 = 0.05;

/// All that one difference has to do with.
struct Reach {
    /// A bit for each object that it acts on, or that is on one of those.
    objects: u128,
    /// The space that those take by day, and then by night. A beam of light takes none.
    spaces: Vec<Extent>,
    /// How many of the spaces are the day's.
    by_day: usize,
}

impl Reach {
    fn meets(&self, other: &Self) -> bool {
        let near =
            |a: &Extent, b: &Extent| (a.min - b.max).max(b.min - a.max).max_element() < APART_M;
        self.objects & other.objects != 0
            || self
                .spaces
                .iter()
                .any(|a| other.spaces.iter().any(|b| near(a, b)))
    }

    /// Whether it puts something in front of the other, as seen from most of the door spots.
    fn covers(&self, other: &Self) -> bool {
        let Some(target) = other.spaces.first().map(Extent::centre) else {
            return false;
        };
        let (day, night) = self.spaces.split_at(self.by_day);
        let eyes = thresholds().map(|at| Vec3::new(at.x, EYE_M, at.y));
        let screened = |spaces: &[Extent], eye: Vec3| spaces.iter().any(|it| it.cuts(eye, target));
        eyes.into_iter()
            .filter(|&eye| screened(night, eye) && !screened(day, eye))
            .count()
            >= 2
    }
}

/// Tries each difference alone, refuses one that does nothing, and notes which others it clashes with.
pub(super) fn compare_differences(kind: &mut RoomKind, file: &TextFile) -> Result<(), Mistake> {
    let day = kind.arrange(0);
    let mut reaches: Vec<Reach> = Vec::new();
    for index in 0..kind.differences.len() {
        let (night, difference) = (kind.arrange(1 << index), &kind.differences[index]);
        let aims_at = |object| {
            difference
                .effects
                .iter()
                .any(|effect| effect.target == object)
        };
        let objects: Vec<_> = (0..day.len())
            .filter(|&object| aims_at(object) || bearers(&kind.furniture, object).any(aims_at))
            .collect();
        if !objects
            .iter()
            .any(|&object| day[object].differs_from(&night[object]))
        {
            return Err(file.mistake_at(difference.place, "this difference changes nothing"));
        }
        let prop = |object: usize| &kind.furniture[object].prop;
        let spaces = |placed: &[Placed]| -> Vec<_> {
            let opaque = objects
                .iter()
                .filter(|&&it| placed[it].enabled && prop(it).role != Some(Role::Shaft));
            opaque
                .map(|&it| prop(it).extent.moved(&placed[it].to_world))
                .collect()
        };
        let before = spaces(&day);
        let reach = Reach {
            objects: objects.iter().map(|object| 1 << object).sum(),
            by_day: before.len(),
            spaces: [before, spaces(&night)].concat(),
        };
        kind.differences[index].moves_solids = objects.iter().any(|&it| prop(it).solid.is_some());
        kind.differences[index].clashes = 1 << index;
        for (other, theirs) in reaches.iter().enumerate() {
            if reach.meets(theirs) || reach.covers(theirs) || theirs.covers(&reach) {
                kind.differences[index].clashes |= 1 << other;
                kind.differences[other].clashes |= 1 << index;
            }
        }
        reaches.push(reach);
    }
    Ok(())
}
