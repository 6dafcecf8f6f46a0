//! Validates room and deck files, beyond what parsing finds.

use std::sync::Arc;

use glam::Vec3Swizzles;
use serde::Deserialize;
use toml::Spanned;

use super::asset_cache::FITTINGS;
use super::dimensions::{BAY_M, HEADROOM_M, PASSAGE_HALF_M, ROOM_HALF_M, WALL_M};
use super::fairness::validate_night;
use super::obstruction::find_obstruction;
use super::room::PASSAGE;
use super::{Aabb2, AssetCache, Floor, HeistDef, Night, Prop, RoomKind};
use crate::base::assets::model::Model;
use crate::base::assets::{
    AssetId, Diagnostic, Storage, TextFile, parse_toml, read_referenced, read_romfs_text,
};

/// Loads a room, and finds any object that is outside it or in the way, with each difference or
/// none.
pub fn validate_room(
    file: &TextFile,
    id: &str,
    storage: &dyn Storage,
) -> Result<Arc<RoomKind>, Diagnostic> {
    let kind = AssetCache::default().load_room(storage, id, file)?;
    check_room(&kind, file).map(|()| kind)
}

fn check_room(kind: &RoomKind, file: &TextFile) -> Result<(), Diagnostic> {
    if let Some((object, cause)) = find_error(kind, 0) {
        return Err(match object {
            Some(object) => file.diagnostic_at(kind.furniture[object].source_offset, cause),
            None => Diagnostic::in_file(&file.name, cause),
        });
    }
    for (index, difference) in kind.differences.iter().enumerate() {
        if let Some((_, cause)) = find_error(kind, 1 << index) {
            return Err(file.diagnostic_at(
                difference.source_offset,
                format!("with this difference, {cause}"),
            ));
        }
    }
    Ok(())
}

fn find_error(kind: &RoomKind, taken: u64) -> Option<(Option<usize>, String)> {
    let half = if kind.is_passage {
        [PASSAGE_HALF_M, BAY_M / 2.0].into()
    } else {
        ROOM_HALF_M
    };
    let inside = Aabb2::around(glam::Vec2::ZERO, half).grown(WALL_M);
    for (index, (object, placed)) in kind
        .furniture
        .iter()
        .zip(kind.placements(taken))
        .enumerate()
    {
        let middle = placed
            .to_world
            .transform_point3(object.prop.bounds.centre());
        let is_inside =
            inside.contains(middle.xz()) && (-WALL_M..HEADROOM_M + WALL_M).contains(&middle.y);
        if placed.enabled && !is_inside {
            return Some((
                Some(index),
                format!("`{}` is outside the room", object.name),
            ));
        }
    }
    find_obstruction(kind, taken).map(|it| (it.object, it.cause))
}

/// The spans at which a deck file names other files, for diagnostics.
#[derive(Deserialize)]
struct DeckReferences {
    boat: Option<Spanned<AssetId>>,
    map: Option<Spanned<AssetId>>,
    prize: Option<Spanned<AssetId>>,
}

/// Validates a deck file in small steps, so that loading can spread the work over ticks.
pub struct DeckValidator {
    file: TextFile,
    def: HeistDef,
    assets: AssetCache,
    /// How many nights of each floor to validate, and how many have been in all.
    seeds: usize,
    nights: usize,
}

/// The result of one step of a [`DeckValidator`].
pub enum ValidationStep {
    /// There is more to do.
    Working,
    /// This room was loaded from this file, and there is more to do. The caller checks that its
    /// differences can be seen, since that needs drawing.
    Room(Arc<RoomKind>, TextFile),
    /// A night was unfair, and there is more to do. Other nights may be fair, so the deck can still
    /// be played.
    Unfair(Diagnostic),
    Done,
}

impl DeckValidator {
    /// Parses a deck file, and every file that it names but its rooms.
    pub fn new(file: TextFile, seeds: usize, storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let def = HeistDef::parse(&file)?;
        let DeckReferences { boat, map, prize } = parse_toml(&file)?;
        let read = |what, written: Option<Spanned<AssetId>>, id: &AssetId| {
            let id = written.unwrap_or_else(|| Spanned::new(0..0, id.clone()));
            read_referenced(storage, what, &id, &file)
        };
        parse_toml::<Model>(&read("model", boat, &def.boat)?)?;
        crate::sim::sea::validate::map(&read("map", map, &def.map)?, storage)?;
        Prop::parse(&read("prop", prize, &def.prize)?, &def.prize, 0)?;
        for id in FITTINGS {
            Prop::parse(
                &read_romfs_text(storage, &format!("props/{id}.toml"))?,
                id,
                0,
            )?;
        }
        let decors = def
            .floors
            .iter()
            .map(|floor| &floor.decor)
            .chain([&def.decor]);
        for id in decors.flat_map(|it| it.door.iter().chain(&it.doorframe)) {
            let prop = Prop::parse(
                &read_referenced(storage, "prop", id, &file)?,
                id.get_ref(),
                0,
            )?;
            if prop.solid.is_some() {
                return Err(file.diagnostic_at(
                    id.span().start,
                    format!("`{id}` is solid, and would block its doorway"),
                ));
            }
        }
        Ok(Self {
            file,
            def,
            assets: AssetCache::default(),
            seeds,
            nights: 0,
        })
    }

    /// Validates one more kind of room, or once they are all valid, one more night.
    pub fn step(&mut self, storage: &dyn Storage) -> Result<ValidationStep, Diagnostic> {
        if let Some((id, room)) = self.unread_room(storage)? {
            let kind = self.assets.load_room(storage, &id, &room)?;
            check_room(&kind, &room)?;
            return Ok(ValidationStep::Room(kind, room));
        }
        let depth = self.nights / self.seeds;
        let seed = self.nights % self.seeds;
        let (Some(written), Some(plan)) = (
            self.def.floors.get(depth),
            self.def.floor_plan(depth, seed as u64),
        ) else {
            return Ok(ValidationStep::Done);
        };
        self.nights += 1;
        self.assets.load_all(storage, &plan)?;
        let floor = Floor::generate(&self.assets, &plan)?;
        let Err(cause) = validate_night(&floor, &Night::first(&floor)) else {
            return Ok(ValidationStep::Working);
        };
        self.nights = (depth + 1) * self.seeds;
        let cause = format!("with seed {seed}, {cause}");
        Ok(ValidationStep::Unfair(
            self.file.diagnostic_at(written.source_offset, cause),
        ))
    }

    /// The first room that has yet to be loaded. Fails if an earlier one can buy nothing on its
    /// floor.
    fn unread_room(&self, storage: &dyn Storage) -> Result<Option<(String, TextFile)>, Diagnostic> {
        let file = &self.file;
        for written in &self.def.floors {
            let decor = written.decor.or(&self.def.decor);
            if decor.passage.is_none() && self.assets.room(PASSAGE).is_err() {
                let passage = read_romfs_text(storage, &format!("rooms/{PASSAGE}.toml"))?;
                return Ok(Some((PASSAGE.into(), passage)));
            }
            for (id, is_dressing) in [(&decor.passage, false), (&decor.dressing, true)] {
                let Some(id) = id else { continue };
                let Ok(kind) = self.assets.room(id.get_ref()) else {
                    return Ok(Some((
                        id.to_string(),
                        read_referenced(storage, "room", id, file)?,
                    )));
                };
                (kind.check_bay(is_dressing))
                    .map_err(|cause| file.diagnostic_at(id.span().start, cause))?;
            }
            let most = (*written.dearest).min(*written.budget) as u32;
            for id in written.rooms.iter().chain(&self.def.pool) {
                let Ok(kind) = self.assets.room(id.get_ref()) else {
                    return Ok(Some((
                        id.to_string(),
                        read_referenced(storage, "room", id, file)?,
                    )));
                };
                (kind.check_affordable(most))
                    .map_err(|cause| file.diagnostic_at(id.span().start, cause))?;
            }
        }
        Ok(None)
    }
}
