//! The key exchange: Noise XX, by `snow`. Each step takes an Old 3DS several frames, so each is a
//! job for the worker.
//!
//! ```text
//! client  e                 ->
//!                           <-  e, ee, s, es, and the host's route
//!         s, se, its route  ->
//! ```
//!
//! The prologue is `"HLCN"`, the protocol version, the nonce and the cookie.

use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, HandshakeState};

use super::cipher::{PacketCipher, Route, TAG_BYTES};
use super::context::Context;
use super::cookie::Cookie;
use super::{Fingerprint, Identity};

const PATTERN: &str = "Noise_XX_25519_ChaChaPoly_BLAKE2s";
const KEY_BYTES: usize = 32;
/// A static key and a route, each encrypted.
const PROOF_BYTES: usize = KEY_BYTES + TAG_BYTES + size_of::<Route>() + TAG_BYTES;
const IN_ORDER: &str = "the handshake's steps and sizes are fixed";

pub type FirstMessage = [u8; KEY_BYTES];
pub type SecondMessage = [u8; KEY_BYTES + PROOF_BYTES];
pub type ThirdMessage = [u8; PROOF_BYTES];

/// What a finished handshake gives.
pub struct SessionKeys {
    pub cipher: PacketCipher,
    pub peer: Fingerprint,
}

/// All that the worker needs to start a handshake.
pub struct NoiseSetup {
    pub identity: Identity,
    /// For the ephemeral key.
    pub seed: [u8; 32],
    pub protocol: u16,
    pub nonce: u64,
    pub cookie: Cookie,
}

impl NoiseSetup {
    pub fn new(nonce: u64, cookie: Cookie, context: &mut Context) -> Self {
        Self {
            identity: context.identity.clone(),
            seed: context.random(),
            protocol: context.protocol,
            nonce,
            cookie,
        }
    }

    pub fn initiate(self) -> (Noise, FirstMessage) {
        let mut noise = self.build(|builder| builder.build_initiator());
        let first = noise.write(&[]);
        (noise, first)
    }

    pub fn respond(self, first: &FirstMessage, route: Route) -> (Noise, SecondMessage) {
        let mut noise = self.build(|builder| builder.build_responder());
        // Any 32 bytes are a first message.
        noise.0.read_message(first, &mut []).expect(IN_ORDER);
        let second = noise.write(&route.0);
        (noise, second)
    }

    fn build(self, side: fn(Builder) -> Result<HandshakeState, snow::Error>) -> Noise {
        let protocol = self.protocol.to_le_bytes();
        let nonce = self.nonce.to_le_bytes();
        let prologue = [&b"HLCN"[..], &protocol, &nonce, &self.cookie].concat();
        let state = PATTERN.parse().and_then(|pattern| {
            let builder = Builder::with_resolver(pattern, Box::new(SeededResolver(self.seed)));
            let builder = builder.local_private_key(self.identity.secret())?;
            side(builder.prologue(&prologue)?)
        });
        Noise(Box::new(state.expect("snow is built with this pattern")))
    }
}

/// A handshake that waits for the peer's message. One that does not verify gives it back unchanged.
pub struct Noise(Box<HandshakeState>);

impl Noise {
    /// The client's last step.
    pub fn finish(
        mut self,
        second: &SecondMessage,
        route: Route,
    ) -> Result<(SessionKeys, ThirdMessage), Self> {
        let Some(theirs) = self.read(second) else {
            return Err(self);
        };
        let third = self.write(&route.0);
        Ok((self.into_keys(theirs), third))
    }

    /// The host's last step.
    pub fn verify(mut self, third: &ThirdMessage) -> Result<SessionKeys, Self> {
        match self.read(third) {
            Some(theirs) => Ok(self.into_keys(theirs)),
            None => Err(self),
        }
    }

    fn read(&mut self, message: &[u8]) -> Option<Route> {
        let mut route = Route([0; _]);
        self.0.read_message(message, &mut route.0).ok()?;
        Some(route)
    }

    fn write<const N: usize>(&mut self, payload: &[u8]) -> [u8; N] {
        let mut message = [0; N];
        self.0.write_message(payload, &mut message).expect(IN_ORDER);
        message
    }

    fn into_keys(self, route: Route) -> SessionKeys {
        let keys = self.0.into_stateless_transport_mode().expect(IN_ORDER);
        SessionKeys {
            peer: Fingerprint::of(keys.get_remote_static().expect(IN_ORDER)),
            cipher: PacketCipher::new(keys, route),
        }
    }
}

/// `snow`'s own primitives, with randomness from the endpoint, so that a simulated network repeats.
struct SeededResolver([u8; 32]);

struct SeededRandom(ChaCha20Rng);

impl Random for SeededRandom {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), snow::Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}

impl CryptoResolver for SeededResolver {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(SeededRandom(ChaCha20Rng::from_seed(self.0))))
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}
