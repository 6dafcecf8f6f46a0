//! The snapshots that a room sends in one tick, as bytes. They are for team-mates, so their world is
//! encoded once.

use arrayvec::ArrayVec;

use super::Snapshot;
use super::world::{MAX_WORLD_BYTES, WorldSnapshot};
use crate::net::protocol::SNAPSHOT_TAG;
use crate::net::transport::ConnectionId;

/// A message's tag, and the most that a snapshot takes without its world.
const MAX_HEAD_BYTES: usize = 112;
const FITS: &str = "a snapshot's parts are bounded";

pub struct EncodedSnapshots {
    /// Room for a client's own part, and then the world.
    message: [u8; MAX_HEAD_BYTES + MAX_WORLD_BYTES],
    world_bytes: usize,
    heads: ArrayVec<(ConnectionId, Snapshot<()>), { Self::CAPACITY }>,
}

impl EncodedSnapshots {
    pub const CAPACITY: usize = 2;

    pub fn new() -> Self {
        Self {
            message: [0; _],
            world_bytes: 0,
            heads: ArrayVec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.heads.clear();
    }

    /// Every snapshot of a tick has the same `world`, which has been trimmed.
    #[inline(never)]
    pub fn add(&mut self, to: ConnectionId, head: Snapshot<()>, world: &WorldSnapshot) {
        if self.heads.is_empty() {
            let bytes = postcard::to_slice(world, &mut self.message[MAX_HEAD_BYTES..]);
            self.world_bytes = bytes.expect(FITS).len();
        }
        self.heads.push((to, head));
    }

    /// Passes `send` each, as a whole [`ServerMessage`](crate::net::protocol::ServerMessage).
    pub fn drain(&mut self, mut send: impl FnMut(ConnectionId, &[u8])) {
        for (to, head) in &self.heads {
            let head_room = &mut self.message[..MAX_HEAD_BYTES];
            let length = (postcard::to_slice(&(SNAPSHOT_TAG, head), head_room).expect(FITS)).len();
            let start = MAX_HEAD_BYTES - length;
            head_room.copy_within(..length, start);
            send(*to, &self.message[start..MAX_HEAD_BYTES + self.world_bytes]);
        }
        self.clear();
    }
}
