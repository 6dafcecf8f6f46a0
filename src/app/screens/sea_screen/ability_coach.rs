//! Teaches abilities in a line, the first time in a scene that each matters: the player's own, and how
//! to counter an enemy's.

use crate::app::ui::FamilyText;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::{AbilityRefusal, BattleEvent, Contact, Perception, SubId, Subs, Target};
use crate::sim::sea::Family;

const HINT_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// An ability matters with an enemy boat this near, or for a mender with this share of its hull.
const NEAR_M: f32 = 70.0;
const HURT_SHARE: f32 = 0.8;
const LOOK_EVERY_TICKS: u32 = 30;

#[derive(Default)]
pub struct AbilityCoach {
    /// The hint about the player's own ability, and how long it has left.
    hint: Option<(&'static str, u32)>,
    /// A bit for each [`Family`] whose counter has been told.
    told: u8,
}

impl AbilityCoach {
    pub fn hint(&self) -> Option<&'static str> {
        let (text, ticks_left) = self.hint?;
        (ticks_left > 0).then_some(text)
    }

    pub fn tick(&mut self, perception: Perception) {
        match &mut self.hint {
            Some((_, ticks_left)) => *ticks_left = ticks_left.saturating_sub(1),
            None if perception.tick().is_multiple_of(LOOK_EVERY_TICKS) => {
                self.hint = hint_if_useful(perception).map(|text| (text, HINT_TICKS));
            }
            None => {}
        }
    }

    /// Takes one of a tick's events, and returns any notice that it calls for.
    #[inline(never)]
    pub fn take_event(
        &mut self,
        event: BattleEvent,
        perception: Perception,
        subs: &Subs,
    ) -> Option<&'static str> {
        let is_enemy = |id: SubId| subs[id].team != perception.own.team;
        let by = match event {
            BattleEvent::Ability { by, .. } if by == perception.id => {
                self.hint = Some(("", 0));
                return None;
            }
            BattleEvent::Ability { by, at } if perception.notices_ability(by, at) => by,
            BattleEvent::DecoyBurst { by, at } if perception.own.is_near(at, 2.0 * NEAR_M) => by,
            _ => return None,
        };
        let family = subs[by].family().filter(|_| is_enemy(by))?;
        let is_new = self.told >> family as u8 & 1 == 0;
        self.told |= 1 << family as u8;
        is_new.then(|| FamilyText::of(family).counter)
    }
}

#[inline(never)]
fn hint_if_useful(perception: Perception) -> Option<&'static str> {
    let own = perception.own;
    let family = own.family()?;
    let is_near = |it: &Contact| {
        it.is_live && matches!(it.target, Target::Sub(_)) && own.is_near(it.position, NEAR_M)
    };
    let is_useful = match family {
        Family::Mend => own.health() < HURT_SHARE,
        _ => perception.contacts().iter().any(is_near),
    };
    let is_ready = AbilityRefusal::of(own, perception.is_tug()).is_none();
    (is_useful && is_ready).then(|| FamilyText::of(family).hint)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::app::ui::hud::{Threat, ThreatKind};
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::{Battle, PLAYER, Sub, Team};
    use crate::sim::loadout::BoatClass;
    use crate::sim::sea::World;

    /// What the player of a Pike is told as they sail at an enemy that keeps using its ability.
    fn told(enemy: &str) -> (Vec<&'static str>, Vec<ThreatKind>) {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let mut battle = Battle::new(&world);
        for (team, boat, south_m) in [(Team::Blue, "pike", 300.0), (Team::Red, enemy, 235.0)] {
            let stats = BoatClass::load(&RepoStorage, boat).unwrap().stats();
            let at = Vec3::new(300.0, -12.0, south_m);
            let bearing_rad = f32::from(team == Team::Red) * std::f32::consts::PI;
            battle.subs.push(Sub::new(team, stats, at, bearing_rad));
        }
        battle.subs[PLAYER].controls.throttle = 0.5;
        let mut coach = AbilityCoach::default();
        let (mut lines, mut threats) = (Vec::new(), Vec::new());
        for tick in 0..7 * TICKS_PER_SECOND {
            battle.subs[SubId(1)].controls.ability = tick > 40;
            battle.step(&world);
            let perception = battle.perception(PLAYER);
            coach.tick(perception);
            lines.extend(coach.hint().filter(|hint| !lines.contains(hint)));
            for &event in &battle.events {
                lines.extend(coach.take_event(event, perception, &battle.subs));
            }
            threats.extend(Threat::next(None, perception, None, None, &world).map(|it| it.kind));
        }
        assert_eq!(coach.hint(), None);
        threats.dedup();
        (lines, threats)
    }

    #[test]
    fn the_player_is_told_once_of_their_own_ability_and_of_an_enemys_and_is_warned_of_danger() {
        for (enemy, family, threats) in [
            ("dabchick", Family::Mend, &[][..]),
            ("angler", Family::Decoy, &[]),
            ("garfish", Family::Ram, &[ThreatKind::Ram]),
            ("grebe", Family::Silent, &[]),
            ("pike", Family::Spread, &[ThreatKind::Torpedo]),
            ("nautilus", Family::Mine, &[ThreatKind::Mine]),
        ] {
            let lines = [
                FamilyText::of(Family::Spread).hint,
                FamilyText::of(family).counter,
            ];
            assert_eq!(told(enemy), (lines.into(), threats.into()), "{enemy}");
        }
    }
}
