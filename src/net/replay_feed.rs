//! How a replay travels: as pieces on the bulk channel, each a [`PieceHeader`] and some whole blocks
//! of the replay's stream. A download and a watcher's stream differ only in where they begin, and in
//! how much of the recording they may have.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SECOND;
use crate::sim::match_rules::Round;
use crate::sim::replay::Replay;

/// A watcher is sent nothing of a match that is newer than this, until the match is decided. It is
/// four times as long as a team remembers a contact.
pub const WATCH_DELAY_TICKS: u32 = 60 * SECOND;
pub const MAX_WATCHERS: usize = 4;
/// Tells a piece from whatever else the bulk channel carries.
const TAG: &[u8] = b"HRPL";

/// All that a watcher is told of the present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchState {
    /// How many watchers get a seat before this one.
    pub ahead: u8,
    /// During a match, the seconds until its first chunk may be sent.
    pub wait_s: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FeedKind {
    Download,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceHeader {
    pub kind: FeedKind,
    pub round: Round,
    pub is_first: bool,
    /// Of a download, with this piece.
    pub percent: u8,
}

/// The header and the blocks of a bulk message, if it is a piece.
pub fn open_piece(bytes: &[u8]) -> Option<(PieceHeader, &[u8])> {
    postcard::take_from_bytes(bytes.strip_prefix(TAG)?).ok()
}

/// How far one client has been sent one replay.
pub struct Feed {
    pub kind: FeedKind,
    pub round: Round,
    /// The replay, once its recording has ended. The feed keeps it for as long as it needs it.
    pub finished: Option<Arc<Replay>>,
    next: NextPiece,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NextPiece {
    /// What a stream starts with, and then the chunk of this index.
    Start(usize),
    Chunk(usize),
    Nothing,
}

impl Feed {
    pub fn new(kind: FeedKind, round: Round, first_chunk: usize) -> Self {
        Self {
            kind,
            round,
            finished: None,
            next: NextPiece::Start(first_chunk),
        }
    }

    /// One that has nothing to send.
    pub fn idle(kind: FeedKind) -> Self {
        Self {
            next: NextPiece::Nothing,
            ..Self::new(kind, Round::default(), 0)
        }
    }

    pub fn is_done(&self) -> bool {
        self.next == NextPiece::Nothing
    }

    /// The next piece, if one may go now. `live` is the recording that is being made, and how many
    /// of its chunks a watcher may have.
    pub fn next_piece(&mut self, live: Option<(&Replay, usize)>) -> Option<Arc<[u8]>> {
        let (replay, chunks) = match (&self.finished, self.kind) {
            (Some(replay), _) => (&**replay, replay.chunks_before(u32::MAX)),
            (None, FeedKind::Watch) => live?,
            (None, FeedKind::Download) => return None,
        };
        let begin = |is_first, sent: usize| {
            let header = PieceHeader {
                kind: self.kind,
                round: self.round,
                is_first,
                percent: match self.kind {
                    FeedKind::Download => (sent * 100 / (chunks + 1)) as u8,
                    FeedKind::Watch => 0,
                },
            };
            postcard::to_extend(&header, TAG.to_vec()).ok()
        };
        let mut piece;
        match self.next {
            NextPiece::Start(index) => {
                piece = begin(true, 0)?;
                replay.write_stream_start(&mut piece);
                self.next = NextPiece::Chunk(index);
            }
            NextPiece::Chunk(index) if index < chunks => {
                piece = begin(false, index + 1)?;
                replay.write_chunk(index, &mut piece);
                self.next = NextPiece::Chunk(index + 1);
            }
            NextPiece::Chunk(index) if self.finished.is_some() => {
                piece = begin(false, index + 1)?;
                replay.write_ending(&mut piece);
                self.next = NextPiece::Nothing;
                self.finished = None;
            }
            NextPiece::Chunk(_) | NextPiece::Nothing => return None,
        }
        Some(piece.into())
    }
}
