//! What `halocline check` asks of a room or a deck file, beyond what reading it does.

use glam::Vec3Swizzles;

use super::fairness::{judge, obstruction};
use super::measures::{BAY_M, HEADROOM_M, PASSAGE_HALF_M, ROOM_HALF_M, WALL_M};
use super::room::PASSAGE;
use super::{Boarding, Bounds, Floor, Night, RoomKind, Stores};
use crate::content::{Mistake, Storage, TextFile, romfs_text};

/// How many games of a deck file are tried.
const SEEDS: u64 = 20;

/// Reads a room, and finds anything that is outside it or in the way, with each difference or none.
pub fn room(file: &TextFile, id: &str, storage: &dyn Storage) -> Result<(), Mistake> {
    examine(&*Stores::default().read_room(storage, id, file)?, file)
}

fn examine(kind: &RoomKind, file: &TextFile) -> Result<(), Mistake> {
    if let Some((object, cause)) = fault(kind, 0) {
        return Err(match object {
            Some(object) => file.mistake_at(kind.furniture[object].place, cause),
            None => Mistake::in_file(&file.name, cause),
        });
    }
    for (index, difference) in kind.differences.iter().enumerate() {
        if let Some((_, cause)) = fault(kind, 1 << index) {
            return Err(file.mistake_at(difference.place, format!("with this difference, {cause}")));
        }
    }
    Ok(())
}

fn fault(kind: &RoomKind, taken: u64) -> Option<(Option<usize>, String)> {
    let half = match kind.id.as_str() {
        PASSAGE => [PASSAGE_HALF_M, BAY_M / 2.0].into(),
        _ => ROOM_HALF_M,
    };
    let inside = Bounds::about(glam::Vec2::ZERO, half).grown(WALL_M);
    for (index, (object, placed)) in kind.furniture.iter().zip(kind.arrange(taken)).enumerate() {
        let middle = placed
            .to_world
            .transform_point3(object.prop.extent.centre());
        let is_inside =
            inside.holds(middle.xz()) && (-WALL_M..HEADROOM_M + WALL_M).contains(&middle.y);
        if placed.enabled && !is_inside {
            return Some((
                Some(index),
                format!("`{}` is outside the room", object.name),
            ));
        }
    }
    obstruction(kind, taken).map(|it| (it.object, it.cause))
}

/// Reads a deck file and all that it names, and judges some nights of each floor.
pub fn deck(file: &TextFile, storage: &dyn Storage) -> Result<(), Mistake> {
    let boarding = Boarding::parse(file)?;
    let find =
        |what: &str, id: &str, place: usize| match storage.romfs(&format!("{what}s/{id}.toml")) {
            Ok(_) => Ok(()),
            Err(_) => Err(file.mistake_at(place, format!("there is no {what} `{id}`"))),
        };
    for (what, id) in [
        ("model", &boarding.boat),
        ("map", &boarding.map),
        ("prop", &boarding.prize),
    ] {
        find(what, id, file.text.find(&format!("\"{id}\"")).unwrap_or(0))?;
    }
    let mut stores = Stores::default();
    let read = |stores: &mut Stores, id: &str| {
        let room = romfs_text(storage, &format!("rooms/{id}.toml"))?;
        examine(&*stores.read_room(storage, id, &room)?, &room)
    };
    read(&mut stores, PASSAGE)?;
    for (depth, written) in boarding.floors.iter().enumerate() {
        let most = (*written.dearest).min(written.budget.get_ref().0) as u32;
        for kind in written.rooms.iter().chain(&boarding.pool) {
            let (id, place) = (kind.get_ref(), kind.span().start);
            if stores.room(id).is_err() {
                find("room", id, place)?;
                read(&mut stores, id)?;
            }
            stores
                .room(id)?
                .can_spend(most)
                .map_err(|cause| file.mistake_at(place, cause))?;
        }
        for (seed, plan) in (0..SEEDS).filter_map(|seed| Some((seed, boarding.plan(depth, seed)?)))
        {
            stores.read_all(storage, &plan)?;
            let floor = Floor::lay_out(&stores, &plan)?;
            judge(&floor, &Night::draw(&floor)).map_err(|cause| {
                file.mistake_at(
                    written.budget.span().start,
                    format!("with seed {seed}, {cause}"),
                )
            })?;
        }
    }
    Ok(())
}
