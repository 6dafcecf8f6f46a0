//! The rooms that a session has found: nearby, or in a server's list.

use super::address::HostAddress;
use crate::chat::PlayerName;
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::lobby::{displayable_name, parse_room_code};
use crate::net::protocol::{JoinRequest, MAX_LISTED_ROOMS, RoomInfo};
use crate::sim::sea::map::MAPS;

/// A room that has not answered for this long is dropped from the list.
const LISTING_TIMEOUT_TICKS: u32 = 4 * SECOND;

/// A room that has been found, or a server on the LAN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomListing {
    pub address: HostAddress,
    pub info: RoomInfo,
    /// The tick at which it last answered.
    heard_at: u32,
}

impl RoomListing {
    pub fn join_request(&self) -> JoinRequest {
        if self.info.code.is_empty() {
            JoinRequest::Quick
        } else {
            JoinRequest::Room(self.info.code)
        }
    }
}

#[derive(Default)]
pub struct Listings(Vec<RoomListing>);

impl Listings {
    pub fn as_slice(&self) -> &[RoomListing] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops the rooms that have stopped answering, and returns whether there were any.
    pub fn expire(&mut self, now: u32) -> bool {
        let count = self.0.len();
        self.0
            .retain(|listing| now.wrapping_sub(listing.heard_at) < LISTING_TIMEOUT_TICKS);
        self.0.len() != count
    }

    /// Adds or updates a listing, and returns whether that changes what is shown.
    ///
    /// A room whose info did not decode is from another version. It is listed all the same, so that
    /// joining it explains the difference.
    pub fn add(
        &mut self,
        address: HostAddress,
        info: Option<RoomInfo>,
        now: u32,
        filter: &WordFilter,
    ) -> bool {
        let name = PlayerName::from("Unknown").unwrap_or_default();
        let mut info = info.unwrap_or(RoomInfo {
            name,
            ..RoomInfo::default()
        });
        info.code = parse_room_code(&info.code).unwrap_or_default();
        info.name = displayable_name(&info.name, filter);
        info.playing
            .take_if(|(map, _)| usize::from(*map) >= MAPS.len());
        // One host may answer from two of its IP addresses.
        let is_named_by_code =
            !info.code.is_empty() && !matches!(address, HostAddress::Wireless(_));
        let is_same = |it: &RoomListing| {
            it.info.code == info.code && (it.address == address || is_named_by_code)
        };
        match self.0.iter().position(is_same) {
            Some(index) => {
                self.0[index].heard_at = now;
                std::mem::replace(&mut self.0[index].info, info) != info
            }
            None if self.0.len() < MAX_LISTED_ROOMS => {
                self.0.push(RoomListing {
                    address,
                    info,
                    heard_at: now,
                });
                true
            }
            None => false,
        }
    }
}
