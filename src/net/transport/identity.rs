//! The X25519 key that a player or a server is known by, and its fingerprint.

use std::fmt;
use std::str::FromStr;

use blake2::{Blake2s256, Digest};
use curve25519_dalek::MontgomeryPoint;
use serde::{Deserialize, Serialize};

use crate::base::assets::is_blank;

/// The first half of the BLAKE2s hash of a public key. It is written as 32 hexadecimal digits.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub(super) fn of(public_key: &[u8]) -> Self {
        let hash = Blake2s256::digest(public_key);
        Self(std::array::from_fn(|index| hash[index]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = String;

    /// Blanks are ignored, since the menus show a key in groups.
    fn from_str(text: &str) -> Result<Self, String> {
        hex::FromHex::from_hex(text.replace(is_blank, ""))
            .map(Self)
            .map_err(|_| {
                let text = text.escape_debug();
                format!("`{text}` is not a key of 32 hexadecimal digits")
            })
    }
}

/// A secret key. It has no `Debug`, so that it can't reach a log.
#[derive(Clone)]
pub struct Identity {
    secret: [u8; 32],
    fingerprint: Fingerprint,
}

impl Identity {
    /// Any 32 random bytes will do. This takes an Old 3DS about a frame, so do it while loading.
    pub fn from_secret(secret: [u8; 32]) -> Self {
        let public_key = MontgomeryPoint::mul_base_clamped(secret);
        Self {
            secret,
            fingerprint: Fingerprint::of(public_key.as_bytes()),
        }
    }

    pub fn secret(&self) -> &[u8; 32] {
        &self.secret
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_reads_back_in_either_case_and_a_short_one_is_refused() {
        let fingerprint = Identity::from_secret([7; 32]).fingerprint();
        assert_ne!(fingerprint, Identity::from_secret([8; 32]).fingerprint());
        let text = fingerprint.to_string();
        assert_eq!(text.parse(), Ok(fingerprint));
        assert_eq!(text.to_uppercase().parse(), Ok(fingerprint));
        assert!(text[2..].parse::<Fingerprint>().is_err());
    }
}
