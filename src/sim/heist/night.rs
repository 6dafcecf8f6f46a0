//! A night on a floor: which room is marked, and what it spends its budget on.

use serde::Serialize;

use super::obstruction::find_obstruction;
use super::{
    AssetCache, Difference, Effect, EffectKind, Floor, FloorPlan, HeistDef, ObjectId, PropLayout,
    RoomId, RoomKind,
};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::Rng;

#[derive(Clone, Debug)]
pub struct Night {
    /// The room where things have changed.
    pub marked_room: RoomId,
    /// What the marked room had to spend on differences.
    pub budget: u32,
    /// The differences that it bought.
    pub changes: Vec<NightChange>,
    /// The floor's objects with those changes.
    pub layout: PropLayout,
    rng: Rng,
}

/// A difference that was bought.
#[derive(Clone, Debug, PartialEq)]
pub struct NightChange {
    pub room: RoomId,
    /// The object that it belongs to.
    pub object: ObjectId,
    pub cost: u32,
    pub effects: Vec<Effect>,
}

impl Night {
    /// A floor's first night.
    pub fn first(floor: &Floor) -> Self {
        let mut rng = Rng::new(floor.plan.seed, "nights");
        Self::with_marked_room(floor, RoomId(rng.below(floor.rooms.len())), rng)
    }

    /// The night after being caught in this one. Another room is marked.
    pub fn next(&self, floor: &Floor) -> Self {
        let mut rng = self.rng.clone();
        let other = rng.below(floor.rooms.len() - 1);
        let marked_room = RoomId(other + usize::from(other >= self.marked_room.0));
        Self::with_marked_room(floor, marked_room, rng)
    }

    fn with_marked_room(floor: &Floor, marked_room: RoomId, mut rng: Rng) -> Self {
        let room = &floor.rooms[marked_room];
        let taken = buy_differences(&room.kind, &floor.plan, &mut rng);

        let change = |(_, difference): (usize, &Difference)| NightChange {
            room: marked_room,
            object: room.object(difference.owner),
            cost: difference.cost,
            effects: difference.effects.clone(),
        };
        let differences = room.kind.differences.iter().enumerate();
        Self {
            marked_room,
            budget: floor.plan.budget,
            changes: differences
                .filter(|(index, _)| taken >> index & 1 == 1)
                .map(change)
                .collect(),
            layout: floor.layout_with(marked_room, taken),
            rng,
        }
    }
}

/// Buys differences in random order until the room can afford no more. Returns a bit for each.
fn buy_differences(kind: &RoomKind, plan: &FloorPlan, rng: &mut Rng) -> u64 {
    let mut offers: Vec<_> = kind.differences.iter().enumerate().collect();
    rng.shuffle(&mut offers);
    let mut taken = 0;
    let mut left = plan.budget;
    // A difference that would block a path is tried again after each purchase, which may have made
    // room for it.
    while let Some(&(index, difference)) = offers.iter().find(|(index, difference)| {
        difference.cost <= left.min(plan.max_cost)
            && difference.clashes & taken == 0
            && !(difference.moves_solids && find_obstruction(kind, taken | 1 << index).is_some())
    }) {
        taken |= 1 << index;
        left -= difference.cost;
    }
    taken
}

/// A floor's first night, as the report gives it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FloorReport {
    rooms: usize,
    marked_room: usize,
    budget: u32,
    changes: Vec<ChangeReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct ChangeReport {
    room: usize,
    object: String,
    cost: u32,
    effects: Vec<serde_json::Value>,
}

impl FloorReport {
    /// One report for each floor that a deck file lists, in the game with this seed. It loads what
    /// `assets` lacks.
    pub fn all(
        def: &HeistDef,
        seed: u64,
        assets: &mut AssetCache,
        storage: &dyn Storage,
    ) -> Result<Vec<Self>, Diagnostic> {
        let plans = (0..def.floor_count()).filter_map(|depth| def.floor_plan(depth, seed));
        plans
            .map(|plan| {
                assets.load_all(storage, &plan)?;
                Ok(Self::of(&Floor::generate(assets, &plan)?))
            })
            .collect()
    }

    pub fn of(floor: &Floor) -> Self {
        let night = Night::first(floor);
        let room = &floor.rooms[night.marked_room];
        // Writes an effect as a room's file does. Going by way of text keeps 0.1 as 0.1 in an
        // `f64`.
        let to_json = |effect: &Effect| {
            let name = &floor.objects[room.object(effect.target)].name;
            let (key, by) = match effect.action {
                EffectKind::Enable => return serde_json::json!({ "enable": name }),
                EffectKind::Disable => return serde_json::json!({ "disable": name }),
                EffectKind::Offset(by) => ("offset", by),
                EffectKind::Rotate(by) => ("rotate", by),
                EffectKind::Scale(by) => ("scale", by),
            };
            let by = by
                .to_array()
                .map(|number| number.to_string().parse::<f64>().ok());
            serde_json::json!({ key: by, "on": name })
        };
        let change = |change: &NightChange| ChangeReport {
            room: change.room.0,
            object: floor.objects[change.object].name.clone(),
            cost: change.cost,
            effects: change.effects.iter().map(to_json).collect(),
        };
        Self {
            rooms: floor.rooms.len(),
            marked_room: night.marked_room.0,
            budget: night.budget,
            changes: night.changes.iter().map(change).collect(),
        }
    }
}
