//! The hash that reports use to compare state between machines: 64-bit FNV-1a.

/// A running hash. Its values hold within one version of the game.
#[derive(Clone, Copy, Debug)]
pub struct StateHasher(u64);

impl Default for StateHasher {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StateHasher {
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub fn write_u32(&mut self, number: u32) {
        self.write_bytes(&number.to_le_bytes());
    }

    /// Hashes the floats' exact bits.
    pub fn write_f32s(&mut self, floats: &[f32]) {
        for float in floats {
            self.write_u32(float.to_bits());
        }
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
