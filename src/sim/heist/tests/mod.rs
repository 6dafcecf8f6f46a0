//! Tests of floors and nights. Most furnish a room of their own with a few boxes.

mod content;
mod formats;
mod layouts;
mod nights;
mod walking;

use std::io;

use super::{AssetCache, Floor, FloorPlan, HeistDef, RoomId};
use crate::base::assets::{Diagnostic, RepoStorage, Storage};

/// Files that are not on any disk: the boxes, an empty passage, the room `test` and the deck `test`.
struct TestFiles {
    room: String,
    deck: String,
}

/// Every room file starts so, and its first object is on line 7.
const ROOM: &str = r#"version = 1
name = "Test"
walls = "ffffff"
dado = "ffffff"
floor = "ffffff"
ceiling = "ffffff"
"#;

/// Every deck file starts so, and its first floor is on line 7.
const DECK: &str = r#"version = 1
name = "Test"
summary = "A test"
boat = "boat"
map = "sea"
prize = "tin"
"#;

fn block(half: f32, height: f32, keys: &str) -> String {
    let shape = format!("{{ from = [-{half}, 0, -{half}], to = [{half}, {height}, {half}] }}");
    format!("version = 1\nname = \"Box\"\n{keys}\n[[part]]\nshape.block = {shape}\ncolours = []")
}

impl Storage for TestFiles {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        let text = match name.trim_end_matches(".toml").split_once('/').unwrap() {
            ("props", "crate") => block(0.3, 0.6, "solid = [0.3, 0.3]"),
            ("props", "locker") => block(0.3, 2.0, "solid = [0.3, 0.3]\ntall = true\nhides = true"),
            ("props", "shaft") => block(1.0, 2.0, "role = \"shaft\""),
            ("props", "tin" | "door" | "doorframe" | "ladder" | "hatch" | "strongbox") => {
                block(0.1, 0.2, "")
            }
            ("rooms", "passage") => ROOM.into(),
            ("rooms", id) if id.starts_with("test") => self.room.clone(),
            ("decks", "test") => self.deck.clone(),
            ("models", "boat") => return RepoStorage.read_romfs("models/walrus.toml"),
            ("maps", "sea") => return RepoStorage.read_romfs("maps/reef.toml"),
            ("models", _) => return RepoStorage.read_romfs(name),
            _ => return Err(io::ErrorKind::NotFound.into()),
        };
        Ok(text.into())
    }
}

impl TestFiles {
    /// With these objects in its room, and one floor of four such rooms.
    fn new(objects: &str, budget: u32) -> Self {
        Self {
            room: format!("{ROOM}{objects}"),
            deck: format!("{DECK}{}", floor_toml(&rooms(4), budget, 40)),
        }
    }

    fn def(&self) -> HeistDef {
        HeistDef::load(self, "test").unwrap()
    }

    fn generate(&self, plan: &FloorPlan) -> Result<Floor, Diagnostic> {
        let mut assets = AssetCache::default();
        assets.load_all(self, plan)?;
        Floor::generate(&assets, plan)
    }

    fn floor(&self, seed: u64) -> Floor {
        self.generate(&self.def().floor_plan(0, seed).unwrap())
            .unwrap()
    }
}

/// A list of so many kinds of room, all alike but for their names.
fn kinds(count: usize) -> String {
    format!(
        "{:?}",
        (0..count)
            .map(|index| format!("test-{index}"))
            .collect::<Vec<_>>()
    )
}

fn rooms(count: usize) -> String {
    format!("rooms = {}", kinds(count))
}

/// A floor of a deck file, in six lines.
fn floor_toml(rooms: &str, budget: u32, dearest: u32) -> String {
    format!(
        "[[floor]]\n{rooms}\nbudget = {budget}\ndearest = {dearest}\nguards = 2\npace_m_per_s = 1\n"
    )
}

/// An object of a room's file, in four lines.
fn object(name: &str, prop: &str, at: [f32; 3]) -> String {
    format!("[[object]]\nname = \"{name}\"\nprop = \"{prop}\"\nat = {at:?}\n")
}

/// A difference of the object before it, in three lines.
fn difference(cost: u32, effects: &str) -> String {
    format!("[[object.difference]]\ncost = {cost}\neffects = [{effects}]\n")
}

/// Tins along the hull, each of which may vanish at its own cost.
fn tins(costs: &[u32]) -> String {
    let tin = |(index, &cost): (usize, &u32)| {
        object(
            &format!("tin-{index}"),
            "tin",
            [-2.2, 1.0, index as f32 * 0.5 - 2.0],
        ) + &difference(cost, r#"{ disable = "self" }"#)
    };
    costs.iter().enumerate().map(tin).collect()
}
