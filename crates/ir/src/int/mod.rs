//! Integers of any width, which wrap and have no sign of their own.

mod arithmetic;
mod bits;

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, ToPrimitive};

/// An integer of a fixed width. One of up to 64 bits needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    bits: Bits,
}

/// Invariant: `Word` exactly when the width is at most 64, and no bit above the width is set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Bits {
    Word(u64),
    Wide(Box<BigUint>),
}

/// How the bits of an integer are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// From zero up.
    Unsigned,
    /// As two's complement.
    Signed,
}

impl ApInt {
    /// No bit set.
    #[inline]
    pub fn zero(width: u32) -> Self {
        Self::from_u64(width, 0)
    }

    /// The least number of this width.
    #[inline]
    pub fn least(width: u32, sign: Signedness) -> Self {
        match sign {
            Signedness::Unsigned => Self::zero(width),
            Signedness::Signed => Self::from_u64(width, 1).shl(width - 1),
        }
    }

    /// The greatest number of this width.
    #[inline]
    pub fn greatest(width: u32, sign: Signedness) -> Self {
        !&Self::least(width, sign)
    }

    /// `value`, zero-extended or truncated to `width`, which is at least 1.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        let bits = match width {
            ..=64 => Bits::Word(value & (u64::MAX >> (64 - width))),
            _ => Bits::Wide(Box::new(value.into())),
        };
        Self { width, bits }
    }

    /// `value`, sign-extended or truncated to `width`.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        if width <= 64 || value >= 0 {
            Self::from_u64(width, value as u64)
        } else {
            Self::from_big(width, &value.into())
        }
    }

    /// `value` modulo two to the `width`.
    pub fn from_big(width: u32, value: &BigInt) -> Self {
        let fits = value.sign() != Sign::Minus && value.bits() <= u64::from(width);
        let wrapped = if fits { value.clone() } else { value & ((BigInt::one() << width) - 1) };
        let (_, magnitude) = wrapped.into_parts();
        match magnitude.to_u64() {
            Some(word) => Self::from_u64(width, word),
            None => Self { width, bits: Bits::Wide(Box::new(magnitude)) },
        }
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.bits {
            Bits::Word(word) => Some(*word),
            Bits::Wide(wide) => wide.to_u64(),
        }
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.bits {
            Bits::Word(word) => Some((word << (64 - self.width)) as i64 >> (64 - self.width)),
            Bits::Wide(_) => self.to_signed().to_i64(),
        }
    }

    /// The value read as unsigned.
    pub fn to_unsigned(&self) -> BigInt {
        match &self.bits {
            Bits::Word(word) => (*word).into(),
            Bits::Wide(wide) => (**wide).clone().into(),
        }
    }

    /// The value read as two's complement.
    pub fn to_signed(&self) -> BigInt {
        let unsigned = self.to_unsigned();
        if self.is_negative() { unsigned - (BigInt::one() << self.width) } else { unsigned }
    }

    /// The value read either way.
    pub fn to_big(&self, sign: Signedness) -> BigInt {
        match sign {
            Signedness::Unsigned => self.to_unsigned(),
            Signedness::Signed => self.to_signed(),
        }
    }

    /// Truncates to `width`, or extends so that the value read as `sign` stays the same.
    pub fn resize(&self, width: u32, sign: Signedness) -> Self {
        match (sign, &self.bits) {
            (Signedness::Unsigned, &Bits::Word(word)) => Self::from_u64(width, word),
            (Signedness::Signed, _) if let Some(small) = self.to_i64() => {
                Self::from_i64(width, small)
            }
            _ => Self::from_big(width, &self.to_big(sign)),
        }
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.bits {
            Bits::Word(word) => word >> (self.width - 1) == 1,
            Bits::Wide(wide) => wide.bit(u64::from(self.width - 1)),
        }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }
}

/// In signed decimal, as LLVM prints integers.
impl fmt::Display for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i64() {
            Some(small) => small.fmt(f),
            None => self.to_signed().fmt(f),
        }
    }
}
