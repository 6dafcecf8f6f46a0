//! The rooms that a session has found: nearby, or in a server's list.

use std::net::SocketAddrV4;

use super::connect::ANY_PORT;
use super::receive::displayable_name;
use super::{HostAddress, NetSession, NetworkKind, PendingStep};
use crate::chat::PlayerName;
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::protocol::{
    DEFAULT_PORT, JoinRequest, MAX_LISTED_ROOMS, RoomInfo, parse_room_code,
};
use crate::net::transport::NetAddress;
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

impl NetSession {
    /// Looks for rooms nearby.
    pub fn browse(&mut self, kind: NetworkKind) {
        self.reset(None, kind == NetworkKind::Wireless);
        match kind {
            NetworkKind::Wireless => self.step = PendingStep::Scanning,
            NetworkKind::Lan(_) if self.open_socket(ANY_PORT) => self.step = PendingStep::Probing,
            NetworkKind::Lan(_) => {}
        }
    }

    pub(super) fn probe(&mut self) {
        if let Some(endpoint) = self
            .endpoint
            .as_mut()
            .filter(|_| self.ticks.is_multiple_of(SECOND / 2))
        {
            for neighbour in self.network.neighbours() {
                endpoint.probe(NetAddress::Ip(SocketAddrV4::new(neighbour, DEFAULT_PORT)));
            }
            let (count, ticks) = (self.listings.len(), self.ticks);
            self.listings
                .retain(|listing| ticks.wrapping_sub(listing.heard_at) < LISTING_TIMEOUT_TICKS);
            if self.listings.len() != count {
                self.bump_revision();
            }
        }
    }

    /// Adds or updates a listing. A room whose info did not decode is from another version. It is
    /// listed all the same, so that joining it explains the difference.
    pub(super) fn add_listing(
        &mut self,
        address: HostAddress,
        info: Option<RoomInfo>,
        filter: &WordFilter,
    ) {
        let name = PlayerName::from("Unknown").unwrap_or_default();
        let mut info = info.unwrap_or(RoomInfo {
            name,
            ..RoomInfo::default()
        });
        (info.code, info.name) = (
            parse_room_code(&info.code).unwrap_or_default(),
            displayable_name(&info.name, filter),
        );
        info.playing
            .take_if(|(map, _)| usize::from(*map) >= MAPS.len());
        // One host may answer by two of its addresses.
        let is_same = |it: &RoomListing| {
            it.info.code == info.code
                && (it.address == address || !info.code.is_empty() && !self.is_wireless)
        };
        match self.listings.iter().position(is_same) {
            Some(index) => {
                self.listings[index].heard_at = self.ticks;
                if std::mem::replace(&mut self.listings[index].info, info) == info {
                    return;
                }
            }
            None if self.listings.len() < MAX_LISTED_ROOMS => self.listings.push(RoomListing {
                address,
                info,
                heard_at: self.ticks,
            }),
            None => return,
        }
        self.bump_revision();
    }

    pub(super) fn receive_room_list(&mut self, rooms: &[RoomInfo], filter: &WordFilter) {
        if let Some((_, NetAddress::Ip(address))) = self.connection_id {
            self.listings.clear();
            rooms
                .iter()
                .for_each(|info| self.add_listing(HostAddress::Ip(address), Some(*info), filter));
            self.bump_revision();
        }
    }
}
