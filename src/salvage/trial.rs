//! Every difference in the game, each applied alone, for proving that it can be seen.

use glam::{Vec2, Vec3};

use super::room::PASSAGE;
use super::{Boarding, Dressing, Extent, Floor, Ground, Plan, Stores};
use crate::content::Checkout;

/// The game's deck files.
pub const DECKS: [&str; 4] = ["salvage-1", "salvage-2", "salvage-3", "endless"];

/// One difference, applied alone.
pub struct Trial {
    /// Its room, its object and its cost, for messages.
    pub name: String,
    /// The floor with it.
    pub dressing: Dressing,
    /// The middle of each thing that it changes, by day and by night: what to look at.
    pub sights: Vec<Vec3>,
    /// Where the player can stand in its room, with it applied.
    pub spots: Vec<Vec2>,
}

/// For each kind of room in `romfs/rooms/`, a floor of four such rooms.
pub fn showrooms(stores: &mut Stores) -> Vec<Floor> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/romfs/rooms")).unwrap();
    let stem = |path: std::path::PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    let mut ids: Vec<_> = files.map(|file| stem(file.unwrap().path())).collect();
    ids.retain(|id| id != PASSAGE);
    ids.sort();
    let plan = Boarding::load(&Checkout, DECKS[0])
        .unwrap()
        .plan(0, 0)
        .unwrap();
    let showroom = |id: String| {
        let plan = Plan {
            rooms: vec![id; 4],
            budget: 100,
            dearest: 100,
            ..plan.clone()
        };
        stores.read_all(&Checkout, &plan).unwrap();
        Floor::lay_out(stores, &plan).unwrap()
    };
    ids.into_iter().map(showroom).collect()
}

/// A trial of each difference of one of a floor's rooms.
pub fn trials(floor: &Floor, room: usize) -> impl Iterator<Item = Trial> {
    let (kind, objects) = (&floor.rooms[room].kind, &floor.rooms[room].objects);
    kind.differences
        .iter()
        .enumerate()
        .map(move |(index, difference)| {
            let dressing = floor.dressing_with(room, 1 << index);
            let mut sights = Vec::new();
            for object in objects.clone() {
                let states = [floor.dressing(), &dressing].map(|it| it.objects[object]);
                let extent: Extent = floor.objects[object].prop.extent;
                let shown = states
                    .iter()
                    .filter(|it| it.enabled && states[0].differs_from(&states[1]));
                sights.extend(shown.map(|it| it.to_world.transform_point3(extent.centre())));
            }
            let owner = &kind.furniture[difference.owner].name;
            Trial {
                name: format!("{}: {owner}, for {}", kind.id, difference.cost),
                spots: Ground::new(floor, &dressing)
                    .standing_spots(Some(room))
                    .collect(),
                dressing,
                sights,
            }
        })
}
