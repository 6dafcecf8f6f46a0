//! Works out what sank a boat, where a replay does not store that. It follows from what is stored.

use glam::Vec3;

use crate::sim::combat::{Battle, BattleEvent, Cause, SubId, Target};

/// Gives each sinking among a battle's new events its cause. The torpedoes must still be those of
/// the moment before.
#[cold]
pub fn fill_in(battle: &mut Battle) {
    for index in 0..battle.events.len() {
        let found = cause_at(battle, index);
        if let (BattleEvent::Sunk { cause, .. }, Some(found)) = (&mut battle.events[index], found) {
            *cause = found;
        }
    }
}

/// A sinking comes straight after the hit or the bump that did it.
fn cause_at(battle: &Battle, index: usize) -> Option<Cause> {
    let BattleEvent::Sunk {
        target,
        cause: Cause::Rock | Cause::Torpedo,
        ..
    } = battle.events[index]
    else {
        return None;
    };
    match battle.events[index.checked_sub(1)?] {
        BattleEvent::Hit { by, from, .. } => torpedo_at(battle, by?, from),
        BattleEvent::Bump { at: place, .. } => {
            // Two hulls that meet both report a bump in the same place.
            let is_other_hull = |event: &BattleEvent| {
                matches!(*event, BattleEvent::Bump { by, at, .. }
                    if at == place && Target::Sub(by) != target)
            };
            (battle.events.iter().any(is_other_hull)).then_some(Cause::Ram)
        }
        _ => None,
    }
}

/// The kind of a boat's torpedo that was nearest to a hit.
fn torpedo_at(battle: &Battle, by: SubId, hit: Vec3) -> Option<Cause> {
    let fired = battle.torpedoes.iter().filter(|torpedo| torpedo.by == by);
    let ranged = fired.map(|torpedo| (torpedo.position.distance_squared(hit), torpedo.cause()));
    Some(ranged.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::{LaidMine, Loss, Torpedo};
    use crate::sim::loadout::Catalogue;
    use crate::sim::match_rules::MatchMode;
    use crate::sim::replay::Playback;
    use crate::sim::replay::testing::RecordedMatch;

    fn losses(battle: &Battle) -> impl Iterator<Item = Loss> {
        (battle.subs.ids()).filter_map(|id| Loss::among(&battle.events, id))
    }

    #[test]
    fn a_replay_tells_rock_from_a_ram_or_a_mine_and_a_homing_torpedo_from_a_straight_one_at_any_speed()
     {
        let mut game = RecordedMatch::new(MatchMode::LastAfloat, 1);
        let mut real = Vec::new();
        for tick in 0..400 {
            let Battle {
                subs,
                torpedoes,
                hazards,
                ..
            } = &mut game.battle;
            match tick {
                60 => {
                    let boat = &mut subs[SubId(1)].boat;
                    let Vec3 { x, z, .. } = boat.position;
                    boat.position.y = game.arena.world.seabed.height(x, z) + 3.0;
                    boat.velocity = Vec3::NEG_Y * 12.0;
                    subs[SubId(1)].hull = 0.1;
                }
                120 => {
                    subs[SubId(3)].boat.position.y = -10.0;
                    subs[SubId(2)].boat = subs[SubId(3)].boat.clone();
                    subs[SubId(2)].boat.position.y += 5.0;
                    subs[SubId(2)].boat.velocity.y = -14.0;
                    subs[SubId(2)].hull = 0.1;
                }
                200 | 204 => {
                    let victim = SubId(if tick == 200 { 4 } else { 5 });
                    subs[victim].hull = 0.1;
                    subs[victim].air_s = 0.0;
                    subs[victim].is_masked = false;
                    subs[victim].boat.position.y = -12.0;
                    subs[victim].boat.velocity = Vec3::ZERO;
                    let from = subs[victim].boat.position + Vec3::Y * 9.0;
                    let target = (tick == 200).then_some(Target::Sub(victim));
                    torpedoes.push(Torpedo::launch(
                        SubId(0),
                        &subs[SubId(0)],
                        from,
                        Vec3::NEG_Y,
                        target,
                    ));
                }
                260 => {
                    subs[SubId(6)].hull = 0.1;
                    hazards.laid.push(LaidMine {
                        position: subs[SubId(6)].boat.position,
                        velocity: Vec3::ZERO,
                        by: SubId(2),
                        team: subs[SubId(2)].team,
                        age_ticks: LaidMine::ARMING_TICKS,
                    });
                }
                _ => {}
            }
            game.step();
            real.extend(losses(&game.battle));
        }
        for cause in [
            Cause::Rock,
            Cause::Ram,
            Cause::Mine,
            Cause::Homing,
            Cause::Torpedo,
        ] {
            assert!(real.iter().any(|it| it.cause == cause), "{real:?}");
        }
        let catalogue = Catalogue::load(&RepoStorage).unwrap();
        for speed in [1.0, 8.0] {
            let (mut playback, mut battle) =
                Playback::new(game.finish(), &catalogue, &game.arena.world).unwrap();
            let mut shown = Vec::new();
            while playback.advance(speed, &mut battle) > 0 {
                shown.extend(losses(&battle));
            }
            assert!(
                shown.len() == real.len() && real.iter().all(|it| shown.contains(it)),
                "{shown:?}"
            );
        }
    }
}
