//! What a session has found: rooms and servers nearby, or the rooms in a server's list.

use super::address::HostAddress;
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::advert::{Advert, RoomInfo};
use crate::net::lobby::{displayable_name, displayable_text};
use crate::net::protocol::{JoinRequest, MAX_LISTED_ROOMS};

/// A host that has not answered for this long is dropped from the list.
const LISTING_TIMEOUT_TICKS: u32 = 4 * SECOND;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomListing {
    pub address: HostAddress,
    pub advert: Advert,
    /// The tick at which it last answered.
    heard_at: u32,
}

impl RoomListing {
    pub fn room(&self) -> Option<&RoomInfo> {
        match &self.advert {
            Advert::Room(info) => Some(info),
            Advert::Server(_) | Advert::OtherVersion => None,
        }
    }

    /// A private room refuses this, and needs [`JoinRequest::Room`].
    pub fn join_request(&self) -> JoinRequest {
        (self.room()).map_or(JoinRequest::QUICK_MATCH, |it| JoinRequest::Listed(it.id))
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

    /// Drops the hosts that have stopped answering, and returns whether there were any.
    pub fn expire(&mut self, now: u32) -> bool {
        let count = self.0.len();
        self.0
            .retain(|listing| now.wrapping_sub(listing.heard_at) < LISTING_TIMEOUT_TICKS);
        self.0.len() != count
    }

    /// Adds or updates a listing, and returns whether that changes what is shown.
    pub fn add(
        &mut self,
        address: HostAddress,
        advert: Advert,
        now: u32,
        filter: &WordFilter,
    ) -> bool {
        let new = RoomListing {
            address,
            advert: sanitized(advert, filter),
            heard_at: now,
        };
        let id = |listing: &RoomListing| listing.room().map(|room| room.id);
        // One host may answer from two of its IP addresses.
        let is_named_by_id = id(&new).is_some() && !matches!(new.address, HostAddress::Wireless(_));
        let is_same =
            |it: &RoomListing| id(it) == id(&new) && (it.address == new.address || is_named_by_id);
        match self.0.iter().position(is_same) {
            Some(index) => {
                self.0[index].heard_at = now;
                std::mem::replace(&mut self.0[index].advert, new.advert) != new.advert
            }
            None if self.0.len() < MAX_LISTED_ROOMS => {
                self.0.push(new);
                true
            }
            None => false,
        }
    }
}

pub fn sanitized(mut advert: Advert, filter: &WordFilter) -> Advert {
    match &mut advert {
        Advert::Room(info) => info.name = displayable_name(&info.name, filter),
        Advert::Server(summary) => summary.name = displayable_text(&summary.name, filter),
        Advert::OtherVersion => {}
    }
    advert
}
