//! The play screen: a sortie, with the camera, the school, the sounds and the morse key about it.

mod cast;
mod instruments;
mod loading;
mod news;
mod noises;
mod slipway;
#[cfg(test)]
mod tests;
mod view;
mod viewpoint;

pub use loading::Loading;

use super::Shack;
use crate::audio::{Mixer, Sound};
use crate::chat::{Audience, Kin, Message, Name};
use crate::combat::effects::Effects;
use crate::combat::{Happening, MAX_SUBS, PERISCOPE_DEPTH_M, Sub, Supply, Target, Team};
use crate::contest::{SEATS, TEAM_BOATS};
use crate::input::{Buttons, Deed, Event, Input};
use crate::maths::{Capsule, Limit, TICK_S, ease, wrap_rad};
use crate::mission::{Orders, PLAYER, Plan, Sortie};
use crate::net::Replica;
use crate::school::{MAX_HULLS, MAX_THREATS, School, Surroundings};
use crate::sea::{Controls, Place};
use crate::settings::Settings;
use crate::ui::{Helm, Middle, panel};
use view::View;
use viewpoint::Viewpoint;

/// The school's box is centred this far ahead of the camera, so that it holds all that is in sight.
const BOX_AHEAD_M: f32 = 22.0;
/// Fish heed what is within this of the box's centre.
const HEEDED_M: f32 = 56.0;
/// Fish flee this much of the water ahead of a torpedo, and this far to each side.
const TORPEDO_FRIGHT_M: [f32; 2] = [9.0, 3.5];
const NOTICE_S: f32 = 2.5;
/// How much of a masked boat its own team sees.
const GHOST_OPACITY: f32 = 0.35;
/// How much the player sees of their own boat while it stands in front of their target.
const SEE_THROUGH_OPACITY: f32 = 0.55;
const FADE_PER_S: f32 = 2.5;

/// How a boat looks, where that lags behind its state.
#[derive(Clone, Copy, Debug)]
struct Looks {
    /// The angles of its screw, rudder and planes.
    joints_rad: [f32; 3],
    opacity: f32,
}

/// A scene being played.
pub struct Voyage {
    /// What is played.
    pub orders: Orders,
    /// Its description.
    pub plan: Plan,
    /// The map.
    pub place: Place,
    /// The state of play.
    pub sortie: Sortie,
    /// The fish.
    pub school: School,
    /// The fish in the last frame.
    pub fish_drawn: usize,
    view: View,
    viewpoint: Viewpoint,
    effects: Effects,
    looks: [Looks; MAX_SUBS],
    helm: Helm,
    has_autopilot: bool,
    /// What the autopilot asked for in the last tick.
    pilot: Controls,
    shows_map: bool,
    /// News, and how much of its time is left, from 1 to 0.
    notice: (&'static str, f32),
    /// 1 when the player is hit, and when they score a hit; both fade.
    hurt: f32,
    scored: f32,
    hulls: Vec<Capsule>,
    threats: Vec<Capsule>,
    fish_rest: bool,
}

impl Voyage {
    fn new(loading: &Loading, plan: Plan, place: Place, sortie: Sortie, view: View) -> Self {
        let (orders, viewpoint) = (loading.orders.clone(), Viewpoint::new(&sortie, &place));
        let hulls = [sortie.battle.subs[PLAYER].capsule()];
        let surroundings = Surroundings {
            centre: viewpoint.ahead_under_water(BOX_AHEAD_M),
            habitat: &place,
            hulls: &hulls,
            threats: &[],
        };
        Self {
            school: School::with_live(loading.fish[0], loading.fish[1], orders.seed, &surroundings),
            fish_drawn: 0,
            effects: Effects::new(orders.seed),
            looks: [Looks {
                joints_rad: [0.0; 3],
                opacity: 1.0,
            }; MAX_SUBS],
            helm: Helm::default(),
            has_autopilot: loading.autopilot || orders.scene.steers_itself(),
            pilot: Controls::default(),
            shows_map: false,
            notice: ("", 0.0),
            hurt: 0.0,
            scored: 0.0,
            hulls: Vec::with_capacity(MAX_HULLS),
            threats: Vec::with_capacity(MAX_THREATS),
            fish_rest: false,
            orders,
            plan,
            place,
            sortie,
            view,
            viewpoint,
        }
    }

    /// Plays a tick, with its events and the input that has taken them in, unless a menu has those. A
    /// scene that steers itself takes none.
    pub fn tick(
        &mut self,
        hands: Option<(&Input, &[Event])>,
        settings: &Settings,
        shack: &mut Shack,
        mixer: &mut Mixer,
    ) {
        match hands.filter(|_| !self.orders.scene.steers_itself()) {
            None => _ = self.helm.tick(&Input::default(), settings, Middle::Scope),
            // A replay on the network is everybody's, and they can talk through it.
            Some((input, _))
                if self.sortie.cutscene().is_some() && self.sortie.replica().is_none() =>
            {
                shack.key.lift(mixer);
                if input.pressed.contains(Buttons::A) || input.tap.is_some() {
                    self.sortie.skip();
                    mixer.play(Sound::Click);
                }
            }
            Some((input, events)) => self.take_orders(input, events, settings, shack, mixer),
        }
        if self.has_autopilot {
            self.pilot = self.sortie.pilot(&self.place);
            if let Some(message) = self.sortie.pilot_message() {
                self.say(Message::new(Audience::Team, &message), shack, mixer);
            }
        }
        let before = self.noted();
        self.sortie
            .step(&self.place, self.helm.controls(self.pilot));
        self.listen(shack, mixer);
        self.show();
        self.make_noises(before, mixer);
    }

    /// From the coming tick, has so many fish swim or rest, and makes a share of the particles.
    pub fn thin(&mut self, fish: usize, particles: f32, fish_rest: bool) {
        self.school.set_live(fish);
        (self.effects.share, self.fish_rest) = (particles, fish_rest);
    }

    /// Whether the eye is above the water.
    pub fn is_aloft(&self) -> bool {
        self.viewpoint.is_aloft()
    }

    fn own(&self) -> &Sub {
        &self.sortie.battle.subs[PLAYER]
    }

    fn middle(&self, shack: &Shack) -> Middle {
        match self.shows_map {
            _ if shack.key.is_open() => Middle::Morse,
            true => Middle::Map,
            false => Middle::Scope,
        }
    }

    fn take_orders(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        shack: &mut Shack,
        mixer: &mut Mixer,
    ) {
        let clicked = self.helm.tick(input, settings, self.middle(shack));
        let (helm, own) = (&mut self.helm, &self.sortie.battle.subs[PLAYER]);
        helm.tend_periscope(own, self.plan.is_periscope_only && !self.has_autopilot);
        self.shows_map ^= helm.began(Deed::Map);
        self.viewpoint.is_at_the_bow ^= helm.began(Deed::View);
        if !own.is_afloat() && helm.began(Deed::Fire) {
            self.viewpoint.watch_another(&self.sortie, &self.place);
        }
        if clicked || helm.began(Deed::Map) || helm.began(Deed::View) {
            mixer.play(Sound::Click);
        }
        const _: () = assert!(PERISCOPE_DEPTH_M == 7.0, "a refusal below names the depth");
        let refusals = [
            (Deed::Fire, !own.reload_ticks.contains(&0), ""),
            (Deed::Homing, own.homing == 0, "No homing torpedoes left"),
            (Deed::Homing, own.is_masked, "No lock while masked"),
            (
                Deed::Masker,
                !own.is_masked && !own.can_mask(),
                "No air: surface to fill the tanks",
            ),
            (
                Deed::Masker,
                self.sortie.battle.is_tug(PLAYER),
                "No masking with a tow",
            ),
            (Deed::Sonar, own.sonar_ticks > 1, "Sonar is recharging"),
            (
                Deed::Periscope,
                !own.can_raise_periscope(),
                "Rise above 7 m for the periscope",
            ),
        ];
        if let Some((.., why)) = refusals
            .into_iter()
            .find(|&(deed, can_not, _)| can_not && helm.began(deed) && own.is_afloat())
        {
            mixer.play(Sound::Refuse);
            self.notice = (why, 1.0);
        } else if helm.began(Deed::Homing) {
            mixer.play(Sound::Click);
        }
        let is_touched = helm.is_touching(input, panel::MORSE_KEY);
        if let Some(message) = shack.key.tick(input, events, is_touched, settings, mixer) {
            self.say(message, shack, mixer);
        }
    }

    fn say(&mut self, message: Message, shack: &mut Shack, mixer: &mut Mixer) {
        if let Some(filtered) = shack.say(message, mixer) {
            self.sortie.hear(&self.place, &filtered);
        }
    }

    /// What the captain of another boat is called, where they have names.
    fn name(&self, shack: &Shack, index: usize) -> Option<Name> {
        shack
            .name_in_room(index)
            .filter(|_| index != PLAYER)
            .or(self.sortie.name(index))
    }

    fn listen(&mut self, shack: &mut Shack, mixer: &mut Mixer) {
        let captain = |index: usize| {
            let kin = if index < TEAM_BOATS {
                Kin::Friend
            } else {
                Kin::Foe
            };
            Some((self.name(shack, index)?, kin))
        };
        let company: [_; SEATS] = std::array::from_fn(captain);
        shack.company.clear();
        shack.company.extend(company.iter().flatten());
        if let Some((index, message)) = self.sortie.said
            && let Some((name, kin)) = company[index]
        {
            shack.inbox.receive(name, kin, message);
        }
        if let Some(orders) = self.sortie.replica_mut().and_then(Replica::orders) {
            shack.session.steer(orders);
        }
        shack.inbox.tick(mixer);
    }

    /// Moves all that is only for the eye.
    fn show(&mut self) {
        let battle = &self.sortie.battle;
        // The autopilot has no hand on the zoom, so it is given a fair one.
        let zoom = if self.pilot.periscope.is_some() {
            2.0
        } else {
            self.helm.zoom()
        };
        self.viewpoint.tick(&self.sortie, &self.place, zoom);
        let centre = self.viewpoint.ahead_under_water(BOX_AHEAD_M);
        self.effects.tick(battle, centre);
        let hides_the_aim = self.viewpoint.hides_the_aim(battle);
        for (index, (looks, sub)) in self.looks.iter_mut().zip(&battle.subs).enumerate() {
            let controls = if sub.is_afloat() {
                sub.controls
            } else {
                Controls::default()
            };
            let [screw, rudder, planes] = looks.joints_rad;
            let spin = 0.25 * controls.throttle + 0.02 * sub.boat.speed_m_per_s();
            looks.joints_rad = [
                wrap_rad(screw + spin),
                ease(rudder, 0.6 * controls.rudder, 0.2),
                ease(planes, -0.5 * controls.ballast, 0.2),
            ];
            let opacity = match (sub.is_masked, sub.team) {
                (true, Team::Blue) => GHOST_OPACITY,
                (true, Team::Red) => 0.0,
                _ if index == PLAYER && hides_the_aim => SEE_THROUGH_OPACITY,
                _ => 1.0,
            };
            looks.opacity +=
                (opacity - looks.opacity).clamp(-FADE_PER_S * TICK_S, FADE_PER_S * TICK_S);
        }

        (self.hurt, self.scored) = (ease(self.hurt, 0.0, 0.4), ease(self.scored, 0.0, 0.25));
        self.notice.1 = (self.notice.1 - TICK_S / NOTICE_S).at_least(0.0);
        for happening in &battle.happenings {
            match *happening {
                Happening::Hit {
                    target: Target::Sub(PLAYER),
                    ..
                } => self.hurt = 1.0,
                Happening::Hit {
                    by: Some(PLAYER), ..
                } => self.scored = 1.0,
                Happening::Sunk {
                    by: Some(PLAYER), ..
                } => self.notice = ("Sunk!", 1.0),
                Happening::Supplied(PLAYER, Supply::Repair) => self.notice = ("Hull repaired", 1.0),
                Happening::Supplied(PLAYER, Supply::Ammo) => {
                    self.notice = ("Homing torpedoes aboard", 1.0)
                }
                _ => {}
            }
        }

        if self.viewpoint.is_aloft() || self.fish_rest {
            // Nobody sees the fish, and the sea from above needs their time.
            return;
        }
        // A masked boat parts the fish like any other, which is how a sharp eye finds it.
        let is_heeded =
            |capsule: &Capsule| capsule.a.distance_squared(centre) < HEEDED_M * HEEDED_M;
        self.hulls.clear();
        self.hulls.extend(
            battle
                .subs
                .iter()
                .map(Sub::capsule)
                .filter(is_heeded)
                .take(MAX_HULLS),
        );
        let [ahead_m, radius] = TORPEDO_FRIGHT_M;
        let runs = battle.torpedoes.iter().map(|torpedo| Capsule {
            a: torpedo.position,
            b: torpedo.position + torpedo.heading * ahead_m,
            radius,
        });
        self.threats.clear();
        self.threats.extend(
            self.effects
                .frights()
                .chain(runs)
                .filter(is_heeded)
                .take(MAX_THREATS),
        );
        self.school.tick(&Surroundings {
            centre,
            habitat: &self.place,
            hulls: &self.hulls,
            threats: &self.threats,
        });
    }
}
