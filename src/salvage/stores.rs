//! The props and kinds of room that have been read, and the reading of more, a file at a time.

use std::sync::Arc;

use super::room::{PASSAGE, WrittenRoom};
use super::{Plan, Prop, RoomKind};
use crate::content::{Mistake, Storage, TextFile, referred, romfs_text};

/// The props that a floor has outside its rooms.
pub(super) const FITTINGS: [&str; 5] = ["door", "doorframe", "ladder", "hatch", "strongbox"];
/// All that is read stays in memory for the heist. The passage is not counted.
const MOST_KINDS: usize = 32;
const MOST_PROPS: usize = 400;

/// What has been read. Each file is read once.
#[derive(Default)]
pub struct Stores {
    props: Vec<Arc<Prop>>,
    rooms: Vec<Arc<RoomKind>>,
    /// A room that waits for its props.
    unfurnished: Option<Unfurnished>,
}

struct Unfurnished {
    id: String,
    file: TextFile,
    written: WrittenRoom,
}

impl Stores {
    /// Reads the next file that a floor needs. It is true once there are no more.
    pub fn read_next(&mut self, storage: &dyn Storage, plan: &Plan) -> Result<bool, Mistake> {
        let mut rooms = plan.rooms.iter().map(String::as_str).chain([PASSAGE]);
        let mut props = FITTINGS.into_iter().chain(plan.prize.as_deref());
        if self.unfurnished.is_some() {
            self.furnish(storage)?;
        } else if let Some(id) = rooms.find(|id| self.room(id).is_err()) {
            self.begin(id, romfs_text(storage, &format!("rooms/{id}.toml"))?)?;
        } else if let Some(id) = props.find(|id| self.prop(id).is_err()) {
            self.add_prop(id, &romfs_text(storage, &format!("props/{id}.toml"))?)?;
        } else {
            return Ok(true);
        }
        Ok(false)
    }

    /// Reads all that a floor needs.
    pub fn read_all(&mut self, storage: &dyn Storage, plan: &Plan) -> Result<(), Mistake> {
        while !self.read_next(storage, plan)? {}
        Ok(())
    }

    /// Reads a room from a file that is at hand, and its props from `storage`.
    pub fn read_room(
        &mut self,
        storage: &dyn Storage,
        id: &str,
        file: &TextFile,
    ) -> Result<Arc<RoomKind>, Mistake> {
        self.begin(id, file.clone())?;
        loop {
            if let Some(kind) = self.furnish(storage)? {
                return Ok(kind);
            }
        }
    }

    /// Every prop so far, in the order of [`Prop::index`].
    pub fn props(&self) -> &[Arc<Prop>] {
        &self.props
    }

    /// A prop that has been read.
    pub fn prop(&self, id: &str) -> Result<&Arc<Prop>, Mistake> {
        let found = self.props.iter().find(|prop| prop.id == id);
        found.ok_or_else(|| Mistake::new(format_args!("the prop `{id}` has not been read")))
    }

    /// A kind of room that has been read.
    pub fn room(&self, id: &str) -> Result<&Arc<RoomKind>, Mistake> {
        let found = self.rooms.iter().find(|kind| kind.id == id);
        found.ok_or_else(|| Mistake::new(format_args!("the room `{id}` has not been read")))
    }

    fn add_prop(&mut self, id: &str, file: &TextFile) -> Result<(), Mistake> {
        if self.props.len() == MOST_PROPS {
            let cause = format!("a submarine has at most {MOST_PROPS} kinds of prop");
            return Err(Mistake::in_file(&file.name, cause));
        }
        self.props
            .push(Arc::new(Prop::parse(file, id, self.props.len())?));
        Ok(())
    }

    fn begin(&mut self, id: &str, file: TextFile) -> Result<(), Mistake> {
        if self.rooms.len() > MOST_KINDS {
            let cause = format!("a submarine has at most {MOST_KINDS} kinds of room");
            return Err(Mistake::in_file(&file.name, cause));
        }
        let written = WrittenRoom::parse(&file)?;
        self.unfurnished = Some(Unfurnished {
            id: id.into(),
            file,
            written,
        });
        Ok(())
    }

    /// Reads one prop that the waiting room lacks, or finishes it.
    fn furnish(&mut self, storage: &dyn Storage) -> Result<Option<Arc<RoomKind>>, Mistake> {
        let Some(room) = self.unfurnished.take() else {
            return Ok(None);
        };
        let props = room
            .written
            .props()
            .map(|id| self.prop(id.get_ref()).cloned().or(Err(id.clone())));
        match props.collect() {
            Ok(props) => {
                let kind = Arc::new(room.written.furnish(&room.file, &room.id, props)?);
                self.rooms.push(kind.clone());
                Ok(Some(kind))
            }
            Err(id) => {
                self.add_prop(id.get_ref(), &referred(storage, "prop", &id, &room.file)?)?;
                self.unfurnished = Some(room);
                Ok(None)
            }
        }
    }
}
