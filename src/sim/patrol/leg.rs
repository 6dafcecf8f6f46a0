//! Makes a node's mission from the file of its kind, and the heist that may follow it.

use super::chart::SHEETS;
use super::rules::PatrolRules;
use super::{LegKind, Modifier, Node};
use crate::base::assets::{
    AssetId, BoundedF32, BoundedUsize, Diagnostic, Storage, TextFile, read_romfs_text,
};
use crate::base::maths::Rng;
use crate::sim::combat::Team;
use crate::sim::heist::HeistDef;
use crate::sim::loadout::BoatClass;
use crate::sim::mission::parse_script;
use crate::sim::mission::script::{
    ForceKind, MissionAction, MissionScript, PerDifficulty, Trigger,
};

/// The force of a prize's mission that is boarded.
const PRIZE_FORCE: &str = "prize";

/// All that decides a leg's mission, but for where on its map it lies.
pub struct Leg<'a> {
    pub rules: &'a PatrolRules,
    pub node: &'a Node,
    /// The node's own, and the boat's refits.
    pub modifiers: Vec<&'a Modifier>,
    /// What is added to the hulls of enemy boats, besides by modifiers.
    pub enemy_hull_percent: usize,
}

impl Leg<'_> {
    pub fn kind(&self) -> &LegKind {
        &self.rules.kinds[self.node.kind]
    }

    pub fn file(&self, storage: &dyn Storage) -> Result<TextFile, Diagnostic> {
        read_romfs_text(storage, &format!("patrol/{}.toml", self.kind().id))
    }

    /// The sum of one figure over the modifiers.
    pub fn total(&self, figure: impl Fn(&Modifier) -> f32) -> f32 {
        self.modifiers.iter().map(|it| figure(it)).sum()
    }

    /// The pay for a win at difficulty 1.
    pub fn pay(&self) -> usize {
        let usual = *self.rules.pay.at(self.node.risk);
        let pay = self.kind().pay.map_or(usual, |pay| *pay);
        (pay as f32 * (1.0 + self.total(|it| *it.pay) / 100.0)) as usize
    }

    /// The mission, still at the places of its file.
    pub fn script(&self, file: &TextFile) -> Result<MissionScript, Diagnostic> {
        let mut script = parse_script(file)?;
        script.weather = self.node.weather;
        script.salvage = BoundedUsize(self.pay());
        let start = script.start.get_ref().xz();
        for modifier in &self.modifiers {
            script.visibility_m = modifier.visibility_m.or(script.visibility_m);
            script.triggers.extend(modifier.triggers.iter().cloned());
            for mut force in modifier.forces.iter().cloned() {
                (force.places_mut()).for_each(|(_, it)| *it = it.with_xz(start + it.xz()));
                script.forces.push(force);
            }
        }
        self.muster(&mut script);
        self.add_lines(&mut script);
        Ok(script)
    }

    /// Sets each force's number by the node's risk, and each enemy boat's class and hull.
    fn muster(&self, script: &mut MissionScript) {
        let risk = self.node.risk;
        let extra_percent = self.enemy_hull_percent as f32 + self.total(|it| *it.enemy_hull);
        for force in &mut script.forces {
            force.count = force.count.map(|it| PerDifficulty([it.at(risk); 3]));
            let is_enemy = force.team() == Team::Red;
            match &mut force.of {
                ForceKind::Minefield { each, .. } => *each = PerDifficulty([each.at(risk); 3]),
                ForceKind::Boats(ids) if is_enemy => {
                    let hull = force.hull.map_or(1.0, |share| *share);
                    force.hull = Some(BoundedF32(hull * (1.0 + extra_percent / 100.0)));
                    for id in ids.iter_mut().filter(|_| !self.kind().role.is_boss()) {
                        *id.get_mut() = self.stand_in(id.get_ref());
                    }
                }
                _ => {}
            }
        }
    }

    /// The class that takes another's place all through this leg.
    fn stand_in(&self, id: &AssetId) -> AssetId {
        let rng = &mut Rng::new(self.node.seed.into(), id);
        let fleet = self.rules.fleets.iter().find(|fleet| fleet.contains(id));
        fleet.map_or(id, |fleet| fleet.pick(rng)).clone()
    }

    /// Opens the leg with one line of the file's briefing, and picks its chatter.
    fn add_lines(&self, script: &mut MissionScript) {
        let rng = &mut Rng::new(self.node.seed.into(), "radio");
        let briefing = std::mem::take(&mut script.briefing);
        if let Some(line) = briefing.get(rng.below(briefing.len())) {
            let first = &mut script.objectives.get_mut()[0];
            first.begin.insert(0, MissionAction::Say(line.clone()));
        }
        let chatter = self.rules.chatter.iter().map(|chatter| Trigger {
            when: chatter.when.clone(),
            then: vec![MissionAction::Say(chatter.lines.pick(rng).clone())],
            again_s: None,
        });
        script.triggers.extend(chatter);
    }

    /// One floor of `romfs/decks/boarding.toml`, in the boat that this leg cripples.
    pub fn boarding(
        &self,
        sheet: usize,
        prize: &Modifier,
        tries: u32,
        storage: &dyn Storage,
    ) -> Result<HeistDef, Diagnostic> {
        let file = self.file(storage)?;
        let script = self.script(&file)?;
        let force = (script.forces.iter()).find(|it| it.name.get_ref() == PRIZE_FORCE);
        let Some(ForceKind::Boats(ids)) = force.map(|it| &it.of) else {
            let cause = format!("a prize's mission needs a force of boats named `{PRIZE_FORCE}`");
            return Err(Diagnostic::in_file(&file.name, cause));
        };
        let class = BoatClass::load(storage, ids[0].get_ref())?;
        let mut def = HeistDef::load(storage, "boarding")?;
        let each = (def.floor_count() / SHEETS).max(1);
        let depth = sheet * each + Rng::new(self.node.seed.into(), "deck").below(each);
        def.keep_one_floor(depth, self.node.seed, tries);
        def.boat = class.model.parse().map_err(Diagnostic::new)?;
        def.map = self.node.map.parse().map_err(Diagnostic::new)?;
        def.prize = prize.prop.clone().unwrap_or(def.prize);
        def.prize_name = Some(String::from(&*prize.name));
        def.name = format!("The {}", class.name);
        def.summary = format!("In her strongbox: {}.", &*prize.name);
        Ok(def)
    }
}
