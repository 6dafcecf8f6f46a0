//! Loads props and kinds of room a file at a time, and keeps them for the whole heist.

use std::sync::Arc;

use super::clash::find_clashes;
use super::room::RoomDef;
use super::{FloorPlan, Prop, RoomKind};
use crate::base::assets::{Diagnostic, Storage, TextFile, read_referenced, read_romfs_text};

/// The props that a plain floor may have outside its rooms.
pub(super) const FITTINGS: [&str; 5] = ["door", "doorframe", "ladder", "hatch", "strongbox"];
/// Limits on memory, since nothing is unloaded during a heist. Passages and dressings are counted apart from rooms.
const MAX_ROOM_KINDS: usize = 32;
const MAX_PROPS: usize = 400;

/// The props and rooms loaded so far. Each file is read once.
#[derive(Default)]
pub struct AssetCache {
    props: Vec<Arc<Prop>>,
    rooms: Vec<Arc<RoomKind>>,
    /// A room that waits for its props.
    pending_room: Option<PendingRoom>,
}

struct PendingRoom {
    id: String,
    file: TextFile,
    def: RoomDef,
}

impl AssetCache {
    /// Loads the next file that a floor needs. Returns true once there are no more.
    pub fn load_next(
        &mut self,
        storage: &dyn Storage,
        plan: &FloorPlan,
    ) -> Result<bool, Diagnostic> {
        let decor = &plan.decor;
        let rooms = plan.rooms.iter().map(String::as_str);
        let mut rooms = rooms.chain([decor.passage()]).chain(decor.dressing());
        let fittings = [decor.door(), decor.doorframe(), "ladder", plan.goal()];
        let mut props = fittings.into_iter().chain(plan.prize.as_deref());
        if self.pending_room.is_some() {
            self.continue_room(storage)?;
        } else if let Some(id) = rooms.find(|id| self.room(id).is_err()) {
            self.begin_room(id, read_romfs_text(storage, &format!("rooms/{id}.toml"))?)?;
        } else if let Some(id) = props.find(|id| self.prop(id).is_err()) {
            self.add_prop(id, &read_romfs_text(storage, &format!("props/{id}.toml"))?)?;
        } else {
            return Ok(true);
        }
        Ok(false)
    }

    pub fn load_all(&mut self, storage: &dyn Storage, plan: &FloorPlan) -> Result<(), Diagnostic> {
        while !self.load_next(storage, plan)? {}
        Ok(())
    }

    /// Loads a room from a file already read, and its props from `storage`.
    pub fn load_room(
        &mut self,
        storage: &dyn Storage,
        id: &str,
        file: &TextFile,
    ) -> Result<Arc<RoomKind>, Diagnostic> {
        self.begin_room(id, file.clone())?;
        loop {
            if let Some(kind) = self.continue_room(storage)? {
                return Ok(kind);
            }
        }
    }

    /// Every prop so far, in the order of [`Prop::index`].
    pub fn props(&self) -> &[Arc<Prop>] {
        &self.props
    }

    /// Fails if the prop has not been loaded.
    pub fn prop(&self, id: &str) -> Result<&Arc<Prop>, Diagnostic> {
        let found = self.props.iter().find(|prop| prop.id == id);
        found.ok_or_else(|| Diagnostic::new(format_args!("the prop `{id}` has not been read")))
    }

    /// Fails if the room has not been loaded.
    pub fn room(&self, id: &str) -> Result<&Arc<RoomKind>, Diagnostic> {
        let found = self.rooms.iter().find(|kind| kind.id == id);
        found.ok_or_else(|| Diagnostic::new(format_args!("the room `{id}` has not been read")))
    }

    fn add_prop(&mut self, id: &str, file: &TextFile) -> Result<(), Diagnostic> {
        if self.props.len() == MAX_PROPS {
            let cause = format!("a submarine has at most {MAX_PROPS} kinds of prop");
            return Err(Diagnostic::in_file(&file.name, cause));
        }
        self.props
            .push(Arc::new(Prop::parse(file, id, self.props.len())?));
        Ok(())
    }

    fn begin_room(&mut self, id: &str, file: TextFile) -> Result<(), Diagnostic> {
        let def = RoomDef::parse(&file)?;
        let is_passage = def.is_passage(id);
        let alike = self.rooms.iter().filter(|it| it.is_passage == is_passage);
        if alike.count() >= MAX_ROOM_KINDS {
            let what = if is_passage { "passage" } else { "room" };
            let cause = format!("a submarine has at most {MAX_ROOM_KINDS} kinds of {what}");
            return Err(Diagnostic::in_file(&file.name, cause));
        }
        self.pending_room = Some(PendingRoom {
            id: id.into(),
            file,
            def,
        });
        Ok(())
    }

    /// Loads one prop that the pending room lacks, or finishes the room.
    fn continue_room(
        &mut self,
        storage: &dyn Storage,
    ) -> Result<Option<Arc<RoomKind>>, Diagnostic> {
        let Some(room) = self.pending_room.take() else {
            return Ok(None);
        };
        let props = room
            .def
            .props()
            .map(|id| self.prop(id.get_ref()).cloned().or(Err(id.clone())));
        match props.collect() {
            Ok(props) => {
                let mut kind = room.def.build(&room.file, &room.id, props)?;
                find_clashes(&mut kind, &room.file)?;
                let kind = Arc::new(kind);
                self.rooms.push(kind.clone());
                Ok(Some(kind))
            }
            Err(id) => {
                self.add_prop(
                    id.get_ref(),
                    &read_referenced(storage, "prop", &id, &room.file)?,
                )?;
                self.pending_room = Some(room);
                Ok(None)
            }
        }
    }
}
