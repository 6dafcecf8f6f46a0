//! What a whole patrol adds to a career. Its legs and boardings have each been paid already.

use super::experience::Rates;
use super::{Career, Feat, Feats};
use crate::app::save::{Progress, Quickest};
use crate::sim::mission::{Outcome, PatrolPart, Scene};
use crate::sim::patrol::{Patrol, Role};

/// Records a patrol if it is over, and returns its place among the high scores.
pub fn finish_patrol(
    career: &mut Career,
    patrol: &Patrol,
    progress: &mut Progress,
) -> Option<usize> {
    let (debrief, id) = patrol.debrief().zip(patrol.here())?;
    let firsts =
        |progress: &Progress| Rates::of(Scene::PATROL).firsts(&progress.record(Scene::PATROL));
    let before = firsts(progress);
    let params = patrol.outlook(id).scene_params(PatrolPart::Chart);
    let place = progress.record_result(&params, &debrief);
    let gained = firsts(progress) - before;
    let logbook = &mut progress.logbook;
    logbook.gain(gained);
    (career.earnings.lines).extend((gained > 0).then_some(("Patrol's firsts", gained)));
    if debrief.outcome == Outcome::Won {
        logbook.offer_time(Quickest::Patrol, debrief.ticks);
        let has_docked = patrol
            .visited()
            .any(|id| patrol.kind(id).role == Role::Dock);
        let mut feats = Feats::default();
        feats.add_if(Feat::ThereAndBack, true);
        feats.add_if(Feat::NoPortInAStorm, !has_docked && debrief.goals_met[0]);
        career.award(feats, logbook);
    }
    place
}
