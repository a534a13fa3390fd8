//! Shifts and bit counts.

use super::{ApInt, Bits, Signedness};

impl ApInt {
    /// All bits set but the lowest `count`.
    pub fn high_bits(width: u32, count: u32) -> Self {
        Self::from_i64(width, -1).shl(count)
    }

    /// Shifts left. An `amount` of the width or more gives zero.
    #[inline]
    pub fn shl(&self, amount: u32) -> Self {
        match self.bits {
            Bits::Word(word) => Self::from_u64(self.width, word.unbounded_shl(amount)),
            Bits::Wide(_) => {
                Self::from_big(self.width, &(self.to_unsigned() << amount.min(self.width)))
            }
        }
    }

    /// Shifts right by any amount, filling with the sign bit if `sign` is signed.
    pub fn shr(&self, amount: u32, sign: Signedness) -> Self {
        match self.to_i128(sign) {
            Some(small) => Self::from_u64(self.width, small.unbounded_shr(amount) as u64),
            None => Self::from_big(self.width, &(self.to_big(sign) >> amount)),
        }
    }

    /// The unsigned value, or the width if that is less: a shift amount or a count of bits.
    pub fn to_bit_count(&self) -> u32 {
        self.to_u64().map_or(self.width, |value| value.min(self.width.into()) as u32)
    }

    /// The number of bits up to the highest that is set.
    pub fn significant_bits(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => u64::BITS - word.leading_zeros(),
            Bits::Wide(wide) => wide.bits() as u32,
        }
    }

    /// The number of clear bits at the top.
    pub fn leading_zeros(&self) -> u32 {
        self.width - self.significant_bits()
    }

    /// The number of clear bits at the bottom.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.trailing_zeros().min(self.width),
            Bits::Wide(wide) => wide.trailing_zeros().map_or(self.width, |count| count as u32),
        }
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.count_ones(),
            Bits::Wide(wide) => wide.count_ones() as u32,
        }
    }
}
