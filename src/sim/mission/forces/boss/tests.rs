//! A boss's armour and attacks, against a player who is placed by hand.

use super::*;
use crate::base::assets::RepoStorage;
use crate::base::maths::bearing_of;
use crate::sim::combat::{Mine, PLAYER, Team};
use crate::sim::loadout::BoatClass;
use crate::sim::time::ticks;

const BOSS: SubId = SubId(1);
/// In open water on The Roads, above the halocline.
const POST: Vec3 = Vec3::new(520.0, -14.0, 330.0);
/// From the boss, which faces north.
const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -42.0);
const ABEAM: Vec3 = Vec3::new(34.0, 0.0, 0.0);
const BENEATH: Vec3 = Vec3::new(24.0, -11.0, 0.0);

struct Arena {
    world: World,
    battle: Battle,
    boss: Boss,
}

impl Arena {
    /// The player lies at an offset from the boss, and faces it.
    fn new(armour: Armour, offset: Vec3) -> Self {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let stats = |id| BoatClass::load(&RepoStorage, id).unwrap().stats();
        let mut battle = Battle::new(&world);
        let bearing_rad = bearing_of(-offset);
        battle.subs.push(Sub::new(
            Team::Blue,
            stats("dabchick"),
            POST + offset,
            bearing_rad,
        ));
        battle
            .subs
            .push(Sub::new(Team::Red, stats("dredger"), POST, 0.0));
        let boss = Boss {
            armour,
            ..Boss::default()
        };
        let mut arena = Self {
            world,
            battle,
            boss,
        };
        arena.play(0.2, Controls::default());
        arena
    }

    fn step(&mut self, player: Controls) {
        let controls = self.boss.controls(&self.battle.subs[BOSS]);
        self.battle.set_controls(BOSS, controls.unwrap_or_default());
        self.battle.set_controls(PLAYER, player);
        self.battle.step(&self.world);
        self.boss.update(BOSS, &mut self.battle, &self.world);
    }

    fn play(&mut self, seconds: f32, player: Controls) {
        (0..ticks(seconds)).for_each(|_| self.step(player));
    }

    fn is_hurt(&self, id: SubId) -> bool {
        self.battle.subs[id].health() < 1.0
    }

    /// Fires one torpedo, and returns whether it did harm.
    fn shoot(mut self) -> bool {
        self.step(Controls {
            fire: true,
            ..Controls::default()
        });
        self.play(2.0, Controls::default());
        assert_ne!(self.boss.parry.is_some(), self.is_hurt(BOSS), "a miss");
        self.is_hurt(BOSS)
    }

    /// Plays an attack out on Hard, with a player who answers its warning after a second.
    fn face(mut self, kind: SpecialAttack, answer: Controls) -> Self {
        self.boss.unleash(kind, 3);
        self.play(1.0, Controls::default());
        self.play(3.5, answer);
        let holding_on = Controls {
            rudder: 0.0,
            ..answer
        };
        while self.boss.attack.is_some_and(Attack::is_threat) {
            self.step(holding_on);
        }
        self.play(3.0, holding_on);
        self
    }
}

#[test]
fn plates_turn_every_torpedo_but_one_at_the_opening() {
    let hits = |armour| [AHEAD, ABEAM, -AHEAD].map(|offset| Arena::new(armour, offset).shoot());
    assert_eq!(hits(Armour::None), [true; 3]);
    assert_eq!(hits(Armour::All), [false; 3]);
    assert_eq!(hits(Armour::AllButStern), [false, false, true]);
    assert_eq!(hits(Armour::AllButMaw), [false; 3]);
    let mut arena = Arena::new(Armour::AllButMaw, AHEAD);
    arena.boss.unleash(SpecialAttack::Inhale, 1);
    assert!(arena.shoot());
}

#[test]
fn guns_miss_only_what_comes_through_the_layer_or_while_they_are_masked() {
    assert!(!Arena::new(Armour::Guns, ABEAM).shoot());
    assert!(Arena::new(Armour::Guns, BENEATH).shoot());
    let mut arena = Arena::new(Armour::Guns, ABEAM);
    arena.battle.subs[BOSS].is_masked = true;
    arena.battle.subs[BOSS].air_s = 9.0;
    assert!(arena.shoot());
}

#[test]
fn every_attack_hurts_a_player_who_ignores_it_and_misses_one_who_answers_its_warning() {
    let idle = Controls::default();
    let turn_away = Controls {
        throttle: 1.0,
        rudder: 1.0,
        ..idle
    };
    let dive = Controls {
        ballast: -1.0,
        ..idle
    };
    for (kind, answer) in [
        (SpecialAttack::Ram, turn_away),
        (SpecialAttack::Inhale, turn_away),
        (SpecialAttack::Salvo, dive),
        (SpecialAttack::Barrage, dive),
    ] {
        let is_hurt = |answer| {
            Arena::new(Armour::All, AHEAD)
                .face(kind, answer)
                .is_hurt(PLAYER)
        };
        assert_eq!([idle, answer].map(is_hurt), [true, false], "{kind:?}");
    }
}

#[test]
fn a_boss_that_inhales_a_mine_is_hurt_through_its_armour_and_spares_the_player() {
    // The second is outside the stream, but on the screen it is between the two boats.
    for offset in [
        AHEAD * 0.65 + Vec3::X * 6.0,
        AHEAD * 0.5 + Vec3::new(9.0, 5.0, 0.0),
    ] {
        let mut arena = Arena::new(Armour::All, AHEAD);
        let position = POST + offset;
        arena.battle.hazards.mines.push(Mine { position });
        let arena = arena.face(SpecialAttack::Inhale, Controls::default());
        assert!(arena.is_hurt(BOSS) && !arena.is_hurt(PLAYER), "{offset}");
        assert!(arena.battle.hazards.mines.is_empty());
    }
}
