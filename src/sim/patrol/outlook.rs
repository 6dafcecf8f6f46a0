//! A node as one patrol finds it: what it pays and offers, and the scenes that are played there.

use super::leg::Leg;
use super::{LEGS, Modifier, NodeId, Patrol, Role};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::Rng;
use crate::sim::DialogueLine;
use crate::sim::heist::HeistDef;
use crate::sim::loadout::Stat;
use crate::sim::mission::{
    BoatCondition, PatrolPart, Scene, SceneInfo, SceneParams, pay_for_a_win,
};

/// However many refits there are, a stat changes by no less and no more than this, in per cent.
const STAT_LIMITS: [f32; 2] = [-40.0, 100.0];

#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub(super) patrol: &'a Patrol,
    pub(super) id: NodeId,
}

impl<'a> Outlook<'a> {
    fn rng(self, purpose: &str) -> Rng {
        Rng::new(self.patrol.chart.node(self.id).seed.into(), purpose)
    }

    pub fn modifier(self) -> Option<&'a Modifier> {
        let index = self.patrol.chart.node(self.id).modifier?;
        Some(&self.patrol.rules.modifiers[index])
    }

    /// What lost legs have added to its hull, if it is a boss.
    pub fn alarm_percent(self) -> usize {
        let patrol = self.patrol;
        let is_boss = patrol.kind(self.id).role.is_boss();
        usize::from(is_boss) * patrol.state.legs_lost() * *patrol.rules.alarm_hull
    }

    pub(super) fn leg(self) -> Leg<'a> {
        let patrol = self.patrol;
        let usual_percent = if patrol.kind(self.id).role.is_boss() {
            0
        } else {
            *patrol.rules.sheet_hull[self.id.sheet()]
        };
        Leg {
            rules: &patrol.rules,
            node: patrol.chart.node(self.id),
            modifiers: patrol.refits().chain(self.modifier()).collect(),
            enemy_hull_percent: usual_percent + self.alarm_percent(),
        }
    }

    /// The least that a win pays.
    pub fn pay(self) -> u32 {
        match self.patrol.kind(self.id).role {
            Role::Dock => 0,
            _ => pay_for_a_win(self.leg().pay() as u32, self.patrol.state.difficulty),
        }
    }

    /// Those of a list that are not aboard, in this node's order.
    fn unfitted(self, list: &'a [Modifier]) -> impl Iterator<Item = &'a Modifier> {
        let mut list = Vec::from_iter(list);
        self.rng("offers").shuffle(&mut list);
        let fitted = &self.patrol.state.refits;
        (list.into_iter()).filter(move |it| fitted.iter().all(|id| it.id != **id))
    }

    /// The refits that are offered after it. The chart tells of the first.
    pub fn offers(self) -> Vec<&'a Modifier> {
        let count = match self.patrol.chart.node(self.id).risk {
            _ if self.id.depth + 1 == LEGS => 0,
            0 | 2 => 2,
            risk => risk.into(),
        };
        Vec::from_iter(self.unfitted(&self.patrol.rules.refits).take(count))
    }

    /// What boarding its crippled boat would win.
    pub fn prize(self) -> &'a Modifier {
        let prizes = &self.patrol.rules.prizes;
        self.unfitted(prizes).next().unwrap_or(&prizes[0])
    }

    /// What is said of it on the chart.
    pub fn hail(self) -> &'a DialogueLine {
        &self
            .patrol
            .kind(self.id)
            .hails
            .pick(&mut self.rng("hail"))
            .0
    }

    /// What is said when its prize lies crippled.
    pub fn crippled_line(self) -> &'a DialogueLine {
        &self.patrol.rules.crippled.pick(&mut self.rng("crippled")).0
    }

    /// What is said while the boat is refitted after it. No two legs running have the same line.
    pub fn refitting_line(self) -> &'a DialogueLine {
        let lines = &self.patrol.rules.refitting;
        &lines[(self.patrol.state.seed as usize + self.id.depth) % lines.len()].0
    }

    pub fn boarding_tries(self) -> u32 {
        *(self.patrol.rules.boarding_tries).at(self.patrol.state.difficulty) as u32
    }

    /// The settings of its leg, or of its boarding.
    pub fn scene_params(self, part: PatrolPart) -> SceneParams {
        let state = &self.patrol.state;
        // A boss that is fought again lies elsewhere, so that it does not go the same way.
        let is_boss = self.patrol.kind(self.id).role.is_boss();
        let attempt = u64::from(is_boss) * u64::from(state.tows_used);
        SceneParams {
            scene: Scene::Patrol(part),
            seed: u64::from(self.patrol.chart.node(self.id).seed) + attempt,
            difficulty: state.difficulty,
            mode: Default::default(),
            online_seat: None,
            loadout: state.loadout.clone(),
        }
    }

    /// Its mission, which is moved to its map as its session starts.
    pub fn mission(self, storage: &dyn Storage) -> Result<SceneInfo, Diagnostic> {
        let leg = self.leg();
        let condition = BoatCondition {
            changes: stat_changes(leg.modifiers.iter().copied()),
            hull_share: f32::from(self.patrol.state.hull_percent) / 100.0,
        };
        let mut info = SceneInfo::of_leg(leg.script(&leg.file(storage)?)?, condition);
        info.name = leg.kind().name.to_string();
        info.map = leg.node.map.into();
        Ok(info)
    }

    pub fn boarding(self, storage: &dyn Storage) -> Result<HeistDef, Diagnostic> {
        let tries = self.boarding_tries();
        (self.leg()).boarding(self.id.sheet(), self.prize(), tries, storage)
    }
}

/// The sum of what some modifiers do to each stat.
pub fn stat_changes<'a>(modifiers: impl Iterator<Item = &'a Modifier>) -> Vec<(Stat, i8)> {
    let mut sums: Vec<(Stat, f32)> = Vec::new();
    for &(stat, change) in modifiers.flat_map(|it| &it.stats) {
        match sums.iter_mut().find(|(known, _)| *known == stat) {
            Some((_, sum)) => *sum += *change,
            None => sums.push((stat, *change)),
        }
    }
    let [least, most] = STAT_LIMITS;
    let limited = |(stat, sum): (Stat, f32)| (stat, sum.clamp(least, most) as i8);
    sums.into_iter().map(limited).collect()
}
