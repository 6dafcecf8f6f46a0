//! How the autopilot keeps out of the guards' way, by the deck plan and the bell.
//!
//! It moves in the lulls. While the guards change rooms it is in an alcove, in a hiding place, or in
//! a room that one of them has only just left.

use glam::Vec2;

use super::path_follower::{PathFollower, face};
use crate::sim::heist::play::perception::HeistPerception;
use crate::sim::heist::play::{Alert, HeistInput, Prompt};
use crate::sim::heist::{HidingPlace, PerRoom, RoomId};

/// The speed that the autopilot assumes towards cover, and the time that it allows for turning
/// round.
const ESTIMATED_M_PER_S: f32 = 1.3;
const SPARE_S: f32 = 1.5;
/// It creeps within this distance of a guard in another room, and within twice this of any other.
const EARSHOT_M: f32 = 3.6;

/// What the autopilot knows of the guards, and where it is taking cover.
#[derive(Clone, Debug, Default)]
pub struct GuardEvasion {
    /// The rooms where the deck plan has shown a guard: in this lull, and in the one before.
    is_guarded: PerRoom<bool>,
    was_guarded: PerRoom<bool>,
    was_lull: bool,
    cover: Option<Cover>,
}

#[derive(Clone, Copy, Debug)]
enum Cover {
    Alcove(Vec2),
    Hide(HidingPlace),
}

impl Cover {
    fn at(self) -> Vec2 {
        match self {
            Self::Alcove(at) => at,
            Self::Hide(hide) => hide.entry,
        }
    }
}

impl GuardEvasion {
    /// Whether there is known to be a guard in a room.
    pub fn is_guarded(&self, room: RoomId) -> bool {
        self.is_guarded[room]
    }

    /// Whether a guard is near enough to hear hurried steps.
    pub fn must_creep(view: &HeistPerception) -> bool {
        let at = view.player().at;
        view.guards().any(|(guard, alert)| {
            let is_apart = view.lull_s().is_some() && view.room_at(guard) != view.room_at(at);
            alert < Alert::Chasing
                && guard.distance(at) < EARSHOT_M * if is_apart { 1.0 } else { 2.0 }
        })
    }

    /// The input that safety calls for, or `None` if the player is free to head for `goal`.
    pub fn input(
        &mut self,
        view: &HeistPerception,
        goal: Vec2,
        follower: &mut PathFollower,
    ) -> Option<HeistInput> {
        let at = view.player().at;
        let lull_s = view.lull_s();
        if lull_s.is_some() && !self.was_lull {
            self.was_guarded = std::mem::take(&mut self.is_guarded);
            self.cover = None;
        }
        self.was_lull = lull_s.is_some();
        for room in view
            .guards()
            .filter_map(|guard| view.room_at(guard.0))
            .filter(|_| self.was_lull)
        {
            self.is_guarded[room] = true;
        }

        let room = view.room_at(at);
        let is_hunted = view.guards().any(|guard| guard.1 > Alert::Calm);
        let has_company = view.guards().any(|guard| view.room_at(guard.0) == room);
        if view.player().hiding.is_some() {
            let may_come_out =
                self.cover.is_none() && !is_hunted && !has_company && lull_s > Some(4.0);
            return Some(HeistInput {
                interact: may_come_out,
                ..HeistInput::default()
            });
        }

        let nearer = |a: &Cover, b: &Cover| a.at().distance(at).total_cmp(&b.at().distance(at));
        let hides = view
            .hiding_places()
            .map(Cover::Hide)
            .filter(|_| !has_company);
        let alcove = view
            .alcoves()
            .map(Cover::Alcove)
            .into_iter()
            .min_by(nearer)?;
        // The way to an alcove is round a corner.
        let needed_s =
            |cover: Cover| (cover.at() - at).abs().element_sum() / ESTIMATED_M_PER_S + SPARE_S;
        // A hiding place can trap it for several watches, so it hides only in a room where it has
        // more to do.
        let would_hide = view.room_at(goal) == room || lull_s < Some(needed_s(alcove) - 0.5);
        let cover = hides
            .min_by(nearer)
            .filter(|_| would_hide)
            .unwrap_or(alcove);
        let is_late = lull_s < Some(needed_s(cover));
        let is_home = alcove.at() == goal && goal.distance(at) < 0.4;
        let is_left_alone =
            room.is_some_and(|room| self.was_guarded[room] && !self.is_guarded[room]);
        if is_home {
            return None;
        } else if has_company && (is_hunted || room.is_some()) {
            self.cover = Some(alcove);
        } else if is_left_alone && is_late && !is_hunted {
            return (view.room_at(goal) != room).then(|| follower.wait(view));
        } else if is_late || is_hunted {
            self.cover.get_or_insert(cover);
        }

        let cover = self.cover?;
        Some(
            follower
                .go_to(view, cover.at())
                .unwrap_or_else(|| match cover {
                    Cover::Alcove(_) => face(view, Vec2::new(0.0, goal.y - at.y), 0.0),
                    Cover::Hide(hide) => HeistInput {
                        interact: matches!(view.prompt(), Some(Prompt::Hide(_))),
                        ..face(view, hide.at - at, 0.0)
                    },
                }),
        )
    }
}
