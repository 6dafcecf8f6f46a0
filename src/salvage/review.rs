//! What a room or a deck file must be, beyond well written.

use glam::Vec3Swizzles;
use serde::Deserialize;
use toml::Spanned;

use super::fairness::{judge, obstruction};
use super::measures::{BAY_M, HEADROOM_M, PASSAGE_HALF_M, ROOM_HALF_M, WALL_M};
use super::room::PASSAGE;
use super::stores::FITTINGS;
use super::{Boarding, Bounds, Floor, Night, Prop, RoomKind, Stores};
use crate::content::model::Model;
use crate::content::{Id, Mistake, Storage, TextFile, parse, referred, romfs_text};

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

/// The files that a deck file names at its head, with where it does.
#[derive(Deserialize)]
struct Named {
    boat: Spanned<Id>,
    map: Spanned<Id>,
    prize: Spanned<Id>,
}

/// A deck file, and as many of its rooms as have been examined.
pub struct Survey {
    file: TextFile,
    boarding: Boarding,
    stores: Stores,
}

impl Survey {
    /// Reads a deck file, and all that it names but its rooms.
    pub fn new(file: TextFile, storage: &dyn Storage) -> Result<Self, Mistake> {
        let boarding = Boarding::parse(&file)?;
        let Named { boat, map, prize } = parse(&file)?;
        parse::<Model>(&referred(storage, "model", &boat, &file)?)?;
        crate::sea::review::map(&referred(storage, "map", &map, &file)?, storage)?;
        Prop::parse(
            &referred(storage, "prop", &prize, &file)?,
            &boarding.prize,
            0,
        )?;
        for id in FITTINGS {
            Prop::parse(&romfs_text(storage, &format!("props/{id}.toml"))?, id, 0)?;
        }
        Ok(Self {
            file,
            boarding,
            stores: Stores::default(),
        })
    }

    /// Examines one more kind of room, and says whether all were sound already.
    pub fn step(&mut self, storage: &dyn Storage) -> Result<bool, Mistake> {
        let Self {
            file,
            boarding,
            stores,
        } = self;
        let read = |stores: &mut Stores, id: &str, room: TextFile| {
            examine(&*stores.read_room(storage, id, &room)?, &room).map(|()| false)
        };
        if stores.room(PASSAGE).is_err() {
            let passage = romfs_text(storage, &format!("rooms/{PASSAGE}.toml"))?;
            return read(stores, PASSAGE, passage);
        }
        for written in &boarding.floors {
            let most = (*written.dearest).min(written.budget.get_ref().0) as u32;
            for id in written.rooms.iter().chain(&boarding.pool) {
                let Ok(kind) = stores.room(id.get_ref()) else {
                    return read(stores, id.get_ref(), referred(storage, "room", id, file)?);
                };
                (kind.can_spend(most)).map_err(|cause| file.mistake_at(id.span().start, cause))?;
            }
        }
        Ok(true)
    }
}

/// Surveys a deck file, and judges some nights of each floor.
pub fn deck(file: &TextFile, storage: &dyn Storage) -> Result<(), Mistake> {
    let mut survey = Survey::new(file.clone(), storage)?;
    while !survey.step(storage)? {}
    let Survey {
        boarding, stores, ..
    } = &mut survey;
    for (depth, written) in boarding.floors.iter().enumerate() {
        for (seed, plan) in (0..SEEDS).filter_map(|seed| Some((seed, boarding.plan(depth, seed)?)))
        {
            stores.read_all(storage, &plan)?;
            let floor = Floor::lay_out(stores, &plan)?;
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
