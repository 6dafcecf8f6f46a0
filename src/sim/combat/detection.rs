//! Detection: what each team knows of the other. A team shares all that its [senses](super::senses)
//! find.

use arrayvec::ArrayVec;

use super::bearing::Bearing;
use super::contact::Contact;
use super::id::{SubId, Target, Team};
use super::senses::{SIGHT_SHARE, Signature};
use super::sub::{Sub, Subs};
use super::vessels::Vessels;
use super::{MAX_SHIPS, MAX_SUBS};
use crate::base::maths::StateHasher;
use crate::sim::sea::{Family, World};
use crate::sim::time::ticks;

/// Each target is looked for once in this many ticks, and followed in between.
const LOOK_EVERY_TICKS: u32 = 8;
/// A lost contact is remembered for this long, at its last known position.
const MEMORY_TICKS: u32 = ticks(15.0);
/// A boat hears no more bearings than this at once, which is one for each enemy of a match.
pub const MAX_BEARINGS: usize = 4;

pub type Bearings = ArrayVec<Bearing, MAX_BEARINGS>;

/// Whether a boat is further from its live contact than it can sail in a tick, as when the contact was
/// a decoy that has just gone.
fn has_jumped(contact: &Contact, sub: &Sub) -> bool {
    contact.is_live
        && contact.family == Some(Family::Decoy)
        && contact
            .position
            .distance_squared(sub.apparent_boat().position)
            > 1.0
}

/// Both teams' contacts.
#[derive(Clone, Debug)]
pub struct Detection {
    /// How far anything can be seen under water.
    pub sight_m: f32,
    /// [`World::halocline_y`].
    pub halocline_y: Option<f32>,
    /// By [`Team`].
    contacts: [Vec<Contact>; 2],
    /// What a client's own boat hears. Its host works that out, since a client is not told where
    /// an unfound boat is.
    pub sent_bearings: Bearings,
}

impl Detection {
    pub(super) fn new(world: &World) -> Self {
        Self {
            sight_m: *world.map.water.visibility_m * SIGHT_SHARE,
            halocline_y: world.halocline_y(),
            contacts: [(); 2].map(|()| Vec::with_capacity(MAX_SUBS + MAX_SHIPS)),
            sent_bearings: Bearings::new(),
        }
    }

    /// What a team knows of the other.
    pub fn contacts(&self, team: Team) -> &[Contact] {
        &self.contacts[team as usize]
    }

    /// Drops every contact, for a replay that jumps to another moment or another side.
    pub fn forget(&mut self) {
        self.contacts.iter_mut().for_each(Vec::clear);
    }

    pub(super) fn set_contacts(
        &mut self,
        team: Team,
        subs: &Subs,
        tick: u32,
        live: impl Fn(SubId) -> bool,
    ) {
        let contacts = &mut self.contacts[team as usize];
        contacts.retain_mut(|contact| {
            contact.is_live = false;
            // A client's clock may be set back.
            contact.tick = contact.tick.min(tick);
            tick - contact.tick <= MEMORY_TICKS
                && matches!(contact.target, Target::Sub(id) if subs[id].is_afloat())
        });
        let enemies = subs
            .with_ids()
            .filter(|(_, sub)| sub.team != team && sub.is_afloat());
        for (id, sub) in enemies.filter(|(id, _)| live(*id)) {
            self.reveal(id, sub, tick);
        }
    }

    /// Makes a boat a live contact of the other team's.
    pub(super) fn reveal(&mut self, id: SubId, sub: &Sub, tick: u32) {
        let found = Contact::of_boat(id, sub, tick);
        let contacts = &mut self.contacts[sub.team.other() as usize];
        match contacts.iter_mut().find(|it| it.target == found.target) {
            Some(known) => *known = found,
            None => contacts.push(found),
        }
    }

    /// Finds, follows and forgets contacts. `tug` has the prize in tow, and so can't hide.
    pub(super) fn step(&mut self, vessels: Vessels, tug: Option<SubId>, world: &World, tick: u32) {
        for (stagger, target) in (0..).zip(vessels.targets()) {
            let (team, is_afloat) = match target {
                Target::Sub(id) => (vessels.subs[id].team, vessels.subs[id].hull > 0.0),
                Target::Ship(id) => (vessels.ships[id].team, vessels.ships[id].hull > 0.0),
            };
            let seeker = team.other();
            let known = (self.contacts(seeker).iter()).position(|contact| contact.target == target);
            let is_due = tick.wrapping_add(stagger) % LOOK_EVERY_TICKS == 0;
            let has_lost_decoy = match (target, known) {
                (Target::Sub(id), Some(index)) => {
                    has_jumped(&self.contacts(seeker)[index], &vessels.subs[id])
                }
                _ => false,
            };
            let is_live = if is_due || has_lost_decoy || vessels.is_hidden(target) {
                is_afloat
                    && (tug.map(Target::Sub) == Some(target)
                        || self.detects(seeker, target, vessels, world))
            } else {
                known.is_some_and(|index| self.contacts(seeker)[index].is_live)
            };
            let found = || match target {
                Target::Sub(id) => Contact::of_boat(id, &vessels.subs[id], tick),
                Target::Ship(id) => Contact::of_ship(id, &vessels.ships[id], tick),
            };
            let contacts = &mut self.contacts[seeker as usize];
            match known {
                Some(index)
                    if !is_afloat || tick.wrapping_sub(contacts[index].tick) > MEMORY_TICKS =>
                {
                    contacts.remove(index);
                }
                Some(index) if is_live => contacts[index] = found(),
                Some(index) => contacts[index].is_live = false,
                None if is_live => contacts.push(found()),
                None => {}
            }
        }
    }

    fn detects(&self, seeker: Team, target: Target, vessels: Vessels, world: &World) -> bool {
        let signature = match target {
            Target::Sub(id) => Signature::of_boat(&vessels.subs[id], world),
            Target::Ship(id) => Signature::of_ship(&vessels.ships[id]),
        };
        let mut boats = (vessels.subs.iter()).filter(|sub| sub.team == seeker && sub.is_afloat());
        let mut ships =
            (vessels.ships.iter()).filter(|ship| ship.team == seeker && ship.is_afloat());
        ships.any(|ship| signature.is_found_by_ship(ship, world))
            || boats.any(|sub| signature.is_found_by_boat(sub, self.sight_m, world))
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            contacts,
            sight_m: _,       // Fixed by the map.
            halocline_y: _,   // The same.
            sent_bearings: _, // Only a client has any.
        } = self;
        for contact in contacts.iter().flatten() {
            let Contact {
                tick,
                // The target's own state at that tick, which was hashed then.
                target: _,
                position: _,
                velocity: _,
                bearing_rad: _,
                health: _,
                is_live: _,
                family: _,
                is_using_ability: _,
            } = *contact;
            hasher.write_u32(tick);
        }
    }
}
