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
