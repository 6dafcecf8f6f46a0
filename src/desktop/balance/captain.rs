//! Who commands a side in a trial: bots as they are, bots that do without stealth, or a script that
//! does nothing clever.

use crate::base::maths::{bearing_of, wrap_rad};
use crate::sim::bots::{Bot, Skill};
use crate::sim::combat::{Perception, has_line_of_sight, intercept_point};
use crate::sim::match_rules::Arena;
use crate::sim::sea::Controls;

/// The rusher fires at what is this near, and this close to its sight. It eases off this near, so as
/// not to overshoot.
const FIRE_M: f32 = 70.0;
const FIRE_RAD: f32 = 0.2;
const CLOSE_M: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captain {
    Bot(Skill),
    /// The same bot, but it never pings, masks or hides behind the halocline.
    Plain(Skill),
    /// Closes in, keeps its sight on the lead ring and fires without pause. It pings when it has no
    /// contact, and never locks, dodges or masks.
    Rusher,
}

impl Captain {
    /// The skill of its seat's bot. The rusher's only finds the way.
    pub fn skill(self) -> Skill {
        match self {
            Self::Bot(skill) | Self::Plain(skill) => skill,
            Self::Rusher => Skill::Green,
        }
    }
}

/// The rusher's controls.
pub fn rush(navigator: &mut Bot, perception: Perception, arena: &Arena) -> Controls {
    let boat = &perception.own.boat;
    let under_way = navigator.think(perception, &arena.world, &arena.nav_grid);
    let live = perception.contacts().iter().find(|contact| contact.is_live);
    let Some(contact) = live.filter(|contact| {
        contact.position.distance(boat.position) < FIRE_M
            && has_line_of_sight(&arena.world, boat.position, contact.position)
    }) else {
        return Controls {
            throttle: under_way.throttle,
            rudder: under_way.rudder,
            ballast: under_way.ballast,
            ping: live.is_none(),
            ..Controls::default()
        };
    };
    let way = intercept_point(boat.position, contact.position, contact.velocity) - boat.position;
    let off_rad = wrap_rad(bearing_of(way) - boat.bearing_rad);
    Controls {
        throttle: if way.length() > CLOSE_M { 1.0 } else { 0.3 },
        rudder: off_rad * 4.0 - boat.turn_rad_per_s,
        ballast: if way.y.abs() > 6.0 { way.y } else { 0.0 },
        fire: off_rad.abs() < FIRE_RAD,
        ..Controls::default()
    }
}
