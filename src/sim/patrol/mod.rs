//! Patrol: a run of generated missions over a branching chart.
//!
//! The `rules` and a seed make the `chart`. A [`Patrol`] takes the player's [`Choice`]s between legs,
//! makes each `leg`'s mission and each boarding's heist for others to play, and takes their results
//! back into its `state`, which is what is saved.

mod autopilot;
mod chart;
mod lasting_hull;
mod leg;
mod modifier;
mod outlook;
mod rules;
mod state;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod validate;

pub use autopilot::autopilot_choice;
pub use chart::{COLUMNS, Chart, LANES, LEGS, Node, NodeId};
pub use modifier::{Modifier, stat_label};
pub use outlook::{Outlook, stat_changes};
pub use rules::{Emblem, LegKind, PatrolRules, Role};
pub use state::{PatrolKey, PatrolState, Phase};
pub use validate::validate_patrol;

use std::sync::Arc;

use crate::base::maths::StateHasher;
use crate::sim::combat::PLAYER;
use crate::sim::heist::play::Heist;
use crate::sim::mission::{Debrief, Medal, Outcome, PlaySession};
use lasting_hull::LastingHull;
use state::Visit;

/// What a win scores for each per cent of the hull that is left.
const POINTS_PER_HULL_PERCENT: u32 = 5;

/// Something that the player decides between legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Sails to a lane of the next column, or sails the leg in hand again.
    Sail(usize),
    /// Boards the crippled boat, or goes back aboard.
    Board,
    LeaveHer,
    /// Takes one of [`Outlook::offers`].
    Fit(usize),
    Mend,
}

#[derive(Clone, Debug)]
pub struct Patrol {
    pub rules: Arc<PatrolRules>,
    pub chart: Chart,
    state: PatrolState,
    /// Of the leg in play, from its first tick.
    lasting_hull: Option<LastingHull>,
}

impl Patrol {
    /// Takes up a new or a saved patrol. Whatever in the state does not fit the chart is put right,
    /// since another version of the game may have saved it.
    pub fn new(rules: Arc<PatrolRules>, mut state: PatrolState) -> Self {
        let chart = Chart::generate(&rules, state.seed);
        state.difficulty = state.difficulty.clamp(1, 3);
        state.change_hull(0);
        state.route.truncate(LEGS);
        for (depth, visit) in state.route.iter_mut().enumerate() {
            visit.lane = visit.lane.min(chart.column(depth).count() as u8 - 1);
        }
        let mut patrol = Self {
            rules,
            chart,
            state,
            lasting_hull: None,
        };
        let role = patrol.here().map(|id| patrol.kind(id).role);
        patrol.state.phase = match (patrol.state.phase, role) {
            (_, None) => Phase::Plotting,
            (_, Some(Role::Giant)) => Phase::AtSea,
            (Phase::AtSea, Some(Role::Dock)) => Phase::Refitting,
            (Phase::Alongside | Phase::Aboard(_), Some(role)) if role != Role::Prize => {
                Phase::Refitting
            }
            (phase, _) => phase,
        };
        patrol
    }

    pub fn state(&self) -> &PatrolState {
        &self.state
    }

    /// The node that was chosen last.
    pub fn here(&self) -> Option<NodeId> {
        self.visited().last()
    }

    pub fn visited(&self) -> impl Iterator<Item = NodeId> {
        (self.state.route.iter().enumerate()).map(|(depth, visit)| NodeId {
            depth,
            lane: visit.lane.into(),
        })
    }

    pub fn kind(&self, id: NodeId) -> &LegKind {
        &self.rules.kinds[self.chart.node(id).kind]
    }

    /// What a node would be and would bring, for the boat as it is now.
    pub fn outlook(&self, id: NodeId) -> Outlook<'_> {
        Outlook { patrol: self, id }
    }

    /// The refits and prizes aboard, in the order in which they came.
    pub fn refits(&self) -> impl Iterator<Item = &Modifier> {
        self.state.refits.iter().filter_map(|id| {
            let mut all = self.rules.refits.iter().chain(self.rules.prizes.iter());
            all.find(|it| it.id == **id)
        })
    }

    pub fn tows_left(&self) -> usize {
        let fitted: usize = self.refits().map(|it| *it.tows).sum();
        (*self.rules.tows.at(self.state.difficulty) + fitted)
            .saturating_sub(self.state.tows_used.into())
    }

    /// The nodes that may be sailed now.
    pub fn open_nodes(&self) -> Vec<NodeId> {
        match self.state.phase {
            Phase::Plotting => self.chart.after(self.here()).collect(),
            Phase::AtSea => self.here().into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Makes a choice, and returns whether it was one to be made now.
    pub fn choose(&mut self, choice: Choice) -> bool {
        let here = self.here();
        self.state.phase = match (self.state.phase, choice, here) {
            (phase, Choice::Sail(lane), _) => {
                let Some(id) = self.open_nodes().into_iter().find(|id| id.lane == lane) else {
                    return false;
                };
                self.lasting_hull = None;
                self.state.has_resumed |= phase == Phase::AtSea;
                if phase == Phase::Plotting {
                    self.state.route.push(Visit {
                        lane: lane as u8,
                        is_lost: false,
                    });
                }
                match self.kind(id).role {
                    Role::Dock => Phase::Refitting,
                    _ => Phase::AtSea,
                }
            }
            (Phase::Alongside, Choice::Board, _) => {
                self.state.boardings[0] = self.state.boardings[0].saturating_add(1);
                Phase::Aboard(None)
            }
            (phase @ Phase::Aboard(_), Choice::Board, _) => phase,
            (Phase::Alongside, Choice::LeaveHer, _) => Phase::Refitting,
            (Phase::Aboard(_), Choice::LeaveHer, _) => self.fail_boarding(),
            (Phase::Refitting, Choice::Fit(index), Some(id)) => {
                let offers = self.outlook(id).offers();
                let Some(id) = offers.get(index).map(|it| it.id.to_string()) else {
                    return false;
                };
                self.state.refits.push(id);
                Phase::Plotting
            }
            (Phase::Refitting, Choice::Mend, Some(id)) => {
                self.state.change_hull(*self.kind(id).mends as i32);
                Phase::Plotting
            }
            _ => return false,
        };
        true
    }

    /// Call after each tick of a leg, so that leaving it undoes no damage.
    pub fn watch_leg(&mut self, session: &PlaySession) {
        self.state.ticks = self.state.ticks.saturating_add(1);
        let start = LastingHull::new(self.state.hull_percent);
        (self.lasting_hull.get_or_insert(start)).update(&session.battle);
        let hull_percent = percent(session.battle.subs[PLAYER].health());
        self.state.hull_percent = self.state.hull_percent.min(hull_percent);
    }

    /// Call after each tick of a boarding, so that leaving it undoes no capture.
    pub fn watch_boarding(&mut self, heist: &Heist) {
        self.state.ticks = self.state.ticks.saturating_add(1);
        if let Phase::Aboard(checkpoint) = &mut self.state.phase {
            *checkpoint = heist.checkpoint().or(*checkpoint);
        }
    }

    /// Takes the result of the leg in hand, and returns any news that follows from it.
    pub fn finish_leg(&mut self, session: &PlaySession) -> Option<String> {
        let (debrief, id) = session.result().zip(self.here())?;
        let own = &session.battle.subs[PLAYER];
        let role = self.kind(id).role;
        let mends = self.outlook(id).leg().total(|it| *it.mends);
        let tows_left = self.tows_left();
        self.take_earnings(debrief.salvage, session.hash());
        let lasting = self.lasting_hull.take();
        let state = &mut self.state;
        state.add_stats(debrief.combat_stats);
        state.hull_percent = percent(lasting.map_or(own.health(), |it| it.share));
        if debrief.outcome == Outcome::Won {
            let is_patched = state.hull_percent < percent(own.health());
            state.change_hull(mends as i32);
            state.phase = match role {
                Role::Giant => Phase::Won,
                Role::Prize => Phase::Alongside,
                _ => Phase::Refitting,
            };
            let hull = state.hull_percent;
            return is_patched.then(|| format!("Unpatched, the hull is {hull}%."));
        }
        let mut news = Vec::new();
        if !own.is_afloat() {
            if tows_left == 0 {
                state.route[id.depth].is_lost = true;
                state.phase = Phase::Lost;
                return Some("There is no tow left.".into());
            }
            state.tows_used += 1;
            state.hull_percent = *self.rules.towed_hull as u8;
            news.push("Maud tows you clear.".into());
        }
        // A boss bars the way until it is beaten.
        if !role.is_boss() {
            state.route[id.depth].is_lost = true;
            state.phase = Phase::Plotting;
            let alarm = *self.rules.alarm_hull;
            news.push(format!("Word gets out: bosses gain {alarm}% hull."));
        }
        Some(news.join(" "))
    }

    /// Takes the result of the boarding in hand, and returns what follows from it, in a sentence.
    pub fn finish_boarding(&mut self, heist: &Heist, salvage: u32) -> Option<String> {
        let (is_won, id) = heist.result().zip(self.here())?;
        let mut hasher = StateHasher::default();
        heist.hash_into(&mut hasher);
        self.take_earnings(salvage, hasher.finish());
        if !is_won {
            self.state.phase = self.fail_boarding();
            let damage = *self.rules.boarding_damage;
            return Some(format!(
                "She rams you for {damage}% of your hull, and is gone."
            ));
        }
        let prize = self.outlook(id).prize().clone();
        self.state.refits.push(prize.id.to_string());
        self.state.boardings[1] = self.state.boardings[1].saturating_add(1);
        self.state.phase = Phase::Refitting;
        Some(format!("Your prize: {}.", &*prize.name))
    }

    fn fail_boarding(&mut self) -> Phase {
        (self.state).change_hull(-(*self.rules.boarding_damage as i32));
        Phase::Plotting
    }

    fn take_earnings(&mut self, salvage: u32, hash: u64) {
        self.state.salvage = self.state.salvage.saturating_add(salvage);
        self.state.history = self.hash(hash);
    }

    /// The result of the whole patrol, once it is over. Its salvage has been paid leg by leg.
    pub fn debrief(&self) -> Option<Debrief> {
        let state = &self.state;
        let kind = self.kind(self.here().filter(|_| state.is_over())?);
        let is_won = state.phase == Phase::Won;
        let is_flawless = state.legs_lost() == 0 && state.tows_used == 0 && !state.has_resumed;
        let goals_met = [is_flawless, state.boardings[1] > 0].map(|is_met| is_met && is_won);
        let met = goals_met.iter().filter(|&&is_met| is_met).count();
        let bonus = u32::from(is_won) * u32::from(state.hull_percent) * POINTS_PER_HULL_PERCENT;
        Some(Debrief {
            outcome: if is_won { Outcome::Won } else { Outcome::Lost },
            reason: if is_won {
                format!("{} is sunk, and you are home for tea.", &*kind.name)
            } else {
                let leg = state.leg_number();
                format!("Sunk on leg {leg} of {LEGS}: {}.", &*kind.name)
            },
            ticks: state.ticks,
            medal: is_won.then_some([Medal::Bronze, Medal::Silver, Medal::Gold][met]),
            goals_met,
            score: Some(state.salvage.saturating_add(bonus)),
            salvage: 0,
            combat_stats: state.combat_stats,
        })
    }

    /// The hash of the patrol so far, with that of the leg or boarding in play.
    pub fn hash(&self, in_play: u64) -> u64 {
        let mut hasher = StateHasher::default();
        let state = postcard::to_allocvec(&self.state).expect("all of it has a known length");
        hasher.write_bytes(&state);
        hasher.write_bytes(&in_play.to_le_bytes());
        hasher.finish()
    }
}

/// A boat that is sunk has 1, like any other that is nearly so.
fn percent(health: f32) -> u8 {
    ((health * 100.0 + 0.5) as u8).clamp(1, 100)
}
