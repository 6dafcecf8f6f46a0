//! How each kind of sortie starts: who is in the water, in what boat, and who commands them.

use std::sync::Arc;

use super::online::Online;
use super::{Play, Sortie};
use crate::bots::{Bot, Chart, Skill, Tourist};
use crate::combat::{Battle, SIGHT_SHARE, Sub, Team};
use crate::content::{Mistake, Storage};
use crate::contest::{Contest, SEATS, TEAM_BOATS};
use crate::fleet::Catalogue;
use crate::maths::{Dice, Limit, bearing_of};
use crate::mission::script::{Graded, Script};
use crate::mission::story::Story;
use crate::mission::{Orders, PLAYER, Plan, Scene};
use crate::net::Fixture;
use crate::sea::{Place, Stats};

/// In a battle, the skill of the player's friends and of their enemies.
const BATTLE_SKILLS: Graded<[Skill; 2]> = Graded([
    [Skill::Able, Skill::Green],
    [Skill::Able, Skill::Able],
    [Skill::Ace, Skill::Ace],
]);

/// What is to be drawn: see [`Sortie::models`] and [`Sortie::looks`].
#[derive(Default)]
struct Cast {
    models: Vec<String>,
    looks: Vec<usize>,
}

impl Cast {
    /// Adds a boat, and its model if no other has that.
    fn add(&mut self, model: &String) {
        let known = self.models.iter().position(|known| known == model);
        self.looks.push(known.unwrap_or(self.models.len()));
        if known.is_none() {
            self.models.push(model.clone());
        }
    }
}

/// All that any start is made from.
#[derive(Clone, Copy)]
struct Opening<'a> {
    place: &'a Place,
    catalogue: &'a Catalogue,
    orders: &'a Orders,
}

impl Sortie {
    /// Sets the scene.
    pub fn new(
        plan: &Plan,
        place: &Place,
        catalogue: &Catalogue,
        orders: &Orders,
        storage: &dyn Storage,
    ) -> Result<Self, Mistake> {
        let opening = Opening {
            place,
            catalogue,
            orders,
        };
        let mut cast = Cast::default();
        let (play, battle) = match (&plan.script, orders.berth, orders.scene) {
            (Some(script), ..) => opening.mission(script, plan.visibility_m, storage, &mut cast)?,
            (_, Some((fixture, seat)), _) => opening.online(fixture, seat, &mut cast),
            (.., scene) if scene.is_battle() || scene == Scene::Bench => {
                opening.skirmish(&mut cast)
            }
            _ => opening.dive(&mut cast),
        };
        let seed = Dice::new(orders.seed, "autopilot").bits();
        Ok(Self {
            battle,
            models: cast.models,
            looks: cast.looks,
            said: None,
            play,
            autopilot: Bot::new(Skill::Ace, seed.into()),
            difficulty: orders.difficulty,
            ticks: 0,
            debrief: None,
        })
    }
}

impl Opening<'_> {
    /// Casts the player's own boat, and says what it can do.
    fn own_boat(self, cast: &mut Cast) -> Stats {
        cast.add(&self.catalogue.design(&self.orders.outfit).model);
        self.catalogue.stats(&self.orders.outfit)
    }

    fn mission(
        self,
        script: &Arc<Script>,
        visibility_m: Option<f32>,
        storage: &dyn Storage,
        cast: &mut Cast,
    ) -> Result<(Play, Battle), Mistake> {
        let place = self.place;
        let mut battle = Battle::new(place);
        if let Some(metres) = visibility_m {
            battle.sight_m = battle.sight_m.at_most(metres * SIGHT_SHARE);
        }
        let (start, bearing_rad) = (
            script.start.get_ref().within(place),
            script.bearing_deg.to_radians(),
        );
        let mut sub = Sub::new(Team::Blue, self.own_boat(cast), start, bearing_rad);
        sub.boat.collide(&sub.boat.clone(), &sub.stats, place);
        sub.periscope = script.periscope_only.then_some(sub.boat.bearing_rad);
        battle.subs.push(sub);
        let story = Story::new(script.clone(), self.orders, storage, &mut battle, place)?;
        let designs = story.forces.designs.iter();
        cast.models
            .extend(designs.map(|(_, design)| design.model.clone()));
        cast.looks
            .extend(story.forces.looks.iter().map(|look| look + 1));
        Ok((Play::Mission(Chart::new(place), Box::new(story)), battle))
    }

    fn online(self, fixture: Fixture, seat: usize, cast: &mut Cast) -> (Play, Battle) {
        let catalogue = self.catalogue;
        for rig in (0..SEATS).map(|index| fixture.rigs[index ^ seat]) {
            cast.add(&catalogue.design(&rig.outfit(catalogue)).model);
        }
        let (online, battle) = Online::new(fixture, seat, self.place, catalogue);
        (Play::Online(Box::new(online)), battle)
    }

    fn skirmish(self, cast: &mut Cast) -> (Play, Battle) {
        let (orders, designs) = (self.orders, &self.catalogue.boats);
        let mut dice = Dice::new(orders.seed, "fleet");
        let boats = std::array::from_fn(|seat| {
            let skill = BATTLE_SKILLS.at(orders.difficulty)[seat / TEAM_BOATS];
            if seat == PLAYER {
                return (self.own_boat(cast), skill);
            }
            let design = &designs[dice.below(designs.len())];
            cast.add(&design.model);
            (design.stats(), skill)
        });
        let (battle, contest) = Contest::muster(self.place, orders.mode, boats, orders.seed);
        (
            Play::Skirmish(Chart::new(self.place), Box::new(contest)),
            battle,
        )
    }

    fn dive(self, cast: &mut Cast) -> (Play, Battle) {
        let place = self.place;
        let position = place.tour_stop(0) + Dice::new(self.orders.seed, "start").in_ball();
        let bearing_rad = bearing_of(place.tour_stop(1) - position);
        let mut battle = Battle::new(place);
        battle.subs.push(Sub {
            is_unsinkable: true,
            ..Sub::new(Team::Blue, self.own_boat(cast), position, bearing_rad)
        });
        (Play::Dive(Tourist::default()), battle)
    }
}
