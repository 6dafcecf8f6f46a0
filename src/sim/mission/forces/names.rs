//! What a mission's boats and ships are called.

use std::fmt::Write;

use crate::chat::{MAX_NAME_CHARS, PlayerName};
use crate::sim::combat::Target;

/// The name of each boat and ship that has been spawned.
#[derive(Clone, Debug, Default)]
pub struct Names(Vec<Named>);

#[derive(Clone, Debug)]
struct Named {
    target: Target,
    /// The name before any number was added.
    stem: PlayerName,
    name: PlayerName,
}

impl Names {
    /// A name that is taken gets a number: "Pike", and then "Pike 2".
    pub(super) fn add(&mut self, target: Target, wanted: &str) {
        let stem = first_letters(wanted, MAX_NAME_CHARS);
        let mut name = stem;
        let number = 1 + self.0.iter().filter(|it| it.stem == stem).count();
        if number > 1 {
            name = first_letters(wanted, MAX_NAME_CHARS - " 99".len());
            _ = write!(name, " {number}");
        }
        self.0.push(Named { target, stem, name });
    }

    pub fn of(&self, target: Target) -> Option<PlayerName> {
        let named = self.0.iter().find(|it| it.target == target);
        named.map(|it| it.name)
    }
}

fn first_letters(text: &str, most: usize) -> PlayerName {
    let mut name = PlayerName::new();
    for letter in text.chars().take(most) {
        _ = name.try_push(letter);
    }
    name.truncate(name.trim_end().len());
    name
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::combat::{DepthCharge, Mine, PLAYER, SubId, Team, Torpedo};
    use crate::sim::mission::testing::SceneFixture;
    use crate::sim::mission::{PlaySession, Scene};

    #[test]
    fn a_mission_that_is_lost_with_the_boat_says_what_sank_it_and_whose_that_was() {
        let fixture = SceneFixture::new(Scene::Mission(2));
        let mut start = fixture.start(1, 1);
        let enemy = |session: &PlaySession| session.battle.subs.find_id(|it| it.team == Team::Red);
        while enemy(&start).is_none() || start.cutscene().is_some() {
            fixture.step_autopilot(&mut start);
        }
        let enemy = enemy(&start).unwrap();
        let name = start.vessel_name(Target::Sub(enemy)).unwrap();
        let position = start.battle.subs[PLAYER].boat.position;
        let reason = |harm: &dyn Fn(&mut PlaySession)| {
            let mut session = start.clone();
            session.battle.subs[PLAYER].hull = 0.1;
            harm(&mut session);
            fixture.step_autopilot(&mut session);
            session.result().unwrap().reason.clone()
        };
        let torpedo = Torpedo::launch(
            enemy,
            &start.battle.subs[enemy],
            position,
            glam::Vec3::X,
            None,
        );
        let charge = DepthCharge {
            position,
            fuse_height_m: 0.0,
        };
        assert_eq!(
            reason(&|it| it.battle.torpedoes.push(torpedo.clone())),
            format!("You were sunk by {name}'s torpedo.")
        );
        assert_eq!(
            reason(&|it| it.battle.hazards.mines.push(Mine { position })),
            "You were sunk by a mine."
        );
        assert_eq!(
            reason(&|it| it.battle.hazards.charges.push(charge)),
            "You were sunk by a depth charge."
        );
        let collide = |session: &mut PlaySession| {
            let subs = &mut session.battle.subs;
            let ahead = subs[PLAYER].boat.forward();
            let reach_m = (subs[PLAYER].stats.length_m + subs[enemy].stats.length_m) / 2.0;
            subs[PLAYER].boat.velocity = ahead * 9.0;
            subs[enemy].boat = subs[PLAYER].boat.clone();
            subs[enemy].boat.position += ahead * (reach_m - 0.5);
            subs[enemy].boat.velocity = ahead * -9.0;
        };
        assert_eq!(reason(&collide), "You were sunk by a collision.");
        let run_aground = |session: &mut PlaySession| {
            let boat = &mut session.battle.subs[PLAYER].boat;
            boat.position.y = fixture.world.seabed.height(position.x, position.z) + 1.0;
            boat.velocity = glam::Vec3::NEG_Y * 9.0;
        };
        assert_eq!(reason(&run_aground), "You were sunk by a rock.");
    }

    #[test]
    fn boats_of_one_name_are_numbered_and_a_long_name_leaves_room_for_its_number() {
        let long = "Éléphant de mer";
        let wanted = ["Pike", "Kestrel", "Pike", long, long];
        let mut names = Names::default();
        let given: [_; 5] = std::array::from_fn(|index| {
            names.add(Target::Sub(SubId(index)), wanted[index]);
            names.of(Target::Sub(SubId(index))).unwrap().to_string()
        });
        let expected = ["Pike", "Kestrel", "Pike 2", "Éléphant de", "Éléphant 2"];
        assert_eq!(given, expected);
    }
}
