//! Bit streams of signed Exp-Golomb codes, most significant bit first.
//!
//! A number is zigzagged (0, -1, 1, -2 become 0, 1, 2, 3). Its code of order `k` is then that plus
//! `2^k` in binary, after a zero for each digit beyond the first `k + 1`.

/// Appends bits to a buffer that it does not own.
#[derive(Clone, Debug, Default)]
pub struct BitWriter {
    /// Its lowest `count` bits are not yet in the buffer.
    pending: u32,
    count: u32,
}

impl BitWriter {
    /// Writes a value in up to 24 bits.
    #[inline(never)]
    pub fn bits(&mut self, value: u32, count: u32, out: &mut Vec<u8>) {
        self.pending = self.pending << count | value;
        self.count += count;
        while self.count >= 8 {
            self.count -= 8;
            out.push((self.pending >> self.count) as u8);
        }
    }

    #[inline(never)]
    pub fn signed(&mut self, value: i16, order: u8, out: &mut Vec<u8>) {
        let zigzag = (value << 1 ^ value >> 15).cast_unsigned();
        let code = u32::from(zigzag) + (1 << order);
        let digits = u32::BITS - code.leading_zeros();
        self.bits(0, digits - 1 - u32::from(order), out);
        self.bits(code, digits, out);
    }

    /// Fills the last byte with zeros.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        self.bits(0, self.count.wrapping_neg() % 8, out);
    }
}

/// A place in a buffer that it does not own. A read is `None` past the end, or for a code that is
/// too long.
#[derive(Clone, Copy, Debug, Default)]
pub struct BitReader {
    position: usize,
}

impl BitReader {
    pub fn bit(&mut self, bytes: &[u8]) -> Option<bool> {
        let bit = bytes.get(self.position / 8)? << (self.position % 8) & 0x80;
        self.position += 1;
        Some(bit != 0)
    }

    pub fn signed(&mut self, order: u8, bytes: &[u8]) -> Option<i16> {
        let mut digits = u32::from(order);
        while !self.bit(bytes)? {
            digits += 1;
            if digits > u16::BITS {
                return None;
            }
        }
        let mut code = 1u32;
        for _ in 0..digits {
            code = code << 1 | u32::from(self.bit(bytes)?);
        }
        let zigzag = u16::try_from(code - (1 << order)).ok()?;
        Some((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    /// How many bytes it has begun.
    pub fn bytes_read(&self) -> usize {
        self.position.div_ceil(8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_reads_back_in_every_order_and_zero_takes_one_bit() {
        for order in [0, 1, 5] {
            let mut bytes = Vec::new();
            let mut writer = BitWriter::default();
            (i16::MIN..=i16::MAX).for_each(|value| writer.signed(value, order, &mut bytes));
            writer.flush(&mut bytes);
            let mut reader = BitReader::default();
            for value in i16::MIN..=i16::MAX {
                assert_eq!(reader.signed(order, &bytes), Some(value));
            }
            assert_eq!(reader.bytes_read(), bytes.len());
        }
        let mut bytes = Vec::new();
        let mut writer = BitWriter::default();
        for value in [0, -1, 1, 0] {
            writer.signed(value, 0, &mut bytes);
        }
        assert_eq!(bytes, [0b1010_0111]);
    }
}
