//! The player's data folder, for `page/files/` to keep in the browser, fill and empty.

use halocline::frontend::storage::{
    Batch, Destination, Import, MemoryFolder, SyncedFolder, listing,
};
use js_sys::{Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::web_game::WebGame;

/// See [`SyncedFolder`] and [`listing`].
#[wasm_bindgen]
pub struct DataFolder(SyncedFolder);

impl DataFolder {
    pub(crate) fn storage(&self) -> &MemoryFolder {
        self.0.folder()
    }
}

/// A file's name and its bytes, as a pair.
fn file(name: &str, bytes: Option<&[u8]>) -> JsValue {
    Array::of2(&name.into(), &bytes.map(Uint8Array::from).into()).into()
}

#[wasm_bindgen]
impl DataFolder {
    /// `on_write` is called from within the game, so it must not call back.
    #[wasm_bindgen(constructor)]
    pub fn new(
        is_in_use: bool,
        #[wasm_bindgen(unchecked_param_type = "() => void")] on_write: Function,
    ) -> Self {
        let on_write = move || _ = on_write.call0(&JsValue::UNDEFINED);
        Self(SyncedFolder::new(MemoryFolder::new(is_in_use, on_write)))
    }

    pub fn take_batches(&mut self) -> Vec<Uint8Array> {
        let batches = self.0.take_batches().into_iter();
        batches.map(|it| it.to_bytes()[..].into()).collect()
    }

    /// Returns whether the batch holds more than settings. One that can't be read is left alone.
    pub fn queue(&mut self, id: &str, bytes: &[u8]) -> bool {
        Batch::from_bytes(bytes).is_some_and(|batch| {
            let is_precious = batch.is_precious();
            self.0.queue(id, batch);
            is_precious
        })
    }

    pub fn dequeue(&mut self, id: &str) {
        self.0.dequeue(id);
    }

    pub fn waiting_ids(&self) -> Vec<String> {
        self.0.waiting_ids().map(String::from).collect()
    }

    pub fn group_of(&self, id: &str) -> Vec<String> {
        self.0.group_of(id)
    }

    pub fn set_stored(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.0.set_stored(path, bytes);
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array | undefined][]")]
    pub fn writes_for(&self, ids: Vec<String>) -> Array {
        let writes = self.0.writes_for(&ids).into_iter();
        writes
            .map(|(path, bytes)| file(&path, bytes.as_deref()))
            .collect()
    }

    pub fn refresh(&mut self) {
        self.0.refresh();
    }

    pub fn catch_up(&self, game: &mut WebGame) -> bool {
        self.0.catch_up(game.game_mut())
    }

    /// As JSON.
    pub fn list(&self) -> String {
        listing::to_json(self.storage())
    }

    pub fn has_secrets(&self) -> bool {
        listing::has_secrets(self.storage())
    }

    pub fn export(&self, with_key: bool) -> Vec<u8> {
        listing::export(self.storage(), with_key)
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array] | undefined")]
    pub fn download(&self, path: &str) -> JsValue {
        let found = listing::download(self.storage(), path);
        found.map_or(JsValue::UNDEFINED, |(name, bytes)| {
            file(&name, Some(&bytes))
        })
    }

    pub fn delete(&self, path: &str, game: &mut WebGame) {
        listing::delete(self.storage(), game.game_mut(), path);
    }

    pub fn start_import(&self) -> FileImport {
        FileImport(Import::new(self.storage()))
    }
}

/// See [`Import`].
#[wasm_bindgen]
pub struct FileImport(Import);

#[wasm_bindgen]
impl FileImport {
    pub fn admit(&mut self, path: &str, size: f64) -> bool {
        self.0.admit(path, size as u64)
    }

    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.0.add(path, bytes);
    }

    pub fn add_backup(&mut self, path: &str) {
        self.0.add_backup(path);
    }

    pub fn refuse(&mut self, path: &str, cause: &str) {
        self.0.refuse(path, cause);
    }

    pub fn step(&mut self, game: &mut WebGame) -> usize {
        self.0.step(game.game_mut())
    }

    pub fn answer(&mut self, index: usize, choice: Option<usize>, game: &mut WebGame) {
        self.0.answer(index, choice, game.game_mut());
    }

    /// As JSON.
    pub fn items(&self) -> String {
        self.0.to_json()
    }

    pub fn destination(&self) -> Option<ImportDestination> {
        self.0.destination().map(ImportDestination)
    }
}

/// Where in the game an imported map or replay is.
#[wasm_bindgen]
pub struct ImportDestination(Destination);

#[wasm_bindgen]
impl ImportDestination {
    pub fn go(self, game: &mut WebGame) {
        game.game_mut().go_to(self.0);
    }
}

#[wasm_bindgen]
impl WebGame {
    /// Writes the player's unwritten files, and plays on.
    pub fn write_files(&mut self) {
        self.game_mut().close();
    }

    pub fn has_unsaved_play(&mut self) -> bool {
        self.game_mut().has_unsaved_play()
    }

    pub fn is_busy(&mut self) -> bool {
        self.game_mut().is_busy()
    }
}
