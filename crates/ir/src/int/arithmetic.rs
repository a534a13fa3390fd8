//! Arithmetic and order. Both operands have the same width, and results wrap to it.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::BigInt;

use super::{ApInt, Bits, Signedness};

macro_rules! operators {
    ($($name:ident $method:ident $on_words:ident,)*) => {$(
        impl $name for &ApInt {
            type Output = ApInt;

            #[inline]
            fn $method(self, other: Self) -> ApInt {
                match (&self.bits, &other.bits) {
                    (Bits::Word(a), Bits::Word(b)) => ApInt::from_u64(self.width, a.$on_words(*b)),
                    _ => self.combine_wide(other, $name::$method),
                }
            }
        }
    )*};
}

operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    Mul mul wrapping_mul,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
}

impl Neg for &ApInt {
    type Output = ApInt;

    #[inline]
    fn neg(self) -> ApInt {
        &ApInt::zero(self.width) - self
    }
}

impl Not for &ApInt {
    type Output = ApInt;

    #[inline]
    fn not(self) -> ApInt {
        (-self).offset(-1)
    }
}

impl ApInt {
    #[cold]
    fn combine_wide(&self, other: &Self, operation: fn(BigInt, BigInt) -> BigInt) -> Self {
        Self::from_big(self.width, &operation(self.to_unsigned(), other.to_unsigned()))
    }

    /// Adds a small number.
    #[inline]
    pub fn offset(&self, amount: i64) -> Self {
        self + &Self::from_i64(self.width, amount)
    }

    /// The order of the two values when both are read as `sign`.
    #[inline]
    pub fn compare(&self, other: &Self, sign: Signedness) -> Ordering {
        if sign == Signedness::Signed && self.is_negative() != other.is_negative() {
            return other.is_negative().cmp(&self.is_negative());
        }
        self.bits.cmp(&other.bits)
    }

    /// The lesser of the two.
    pub fn lesser(self, other: Self, sign: Signedness) -> Self {
        std::cmp::min_by(self, other, |a, b| a.compare(b, sign))
    }

    /// The greater of the two.
    pub fn greater(self, other: Self, sign: Signedness) -> Self {
        std::cmp::max_by(self, other, |a, b| a.compare(b, sign))
    }

    /// The quotient, rounded towards zero. `divisor` is not zero.
    pub fn quotient(&self, divisor: &Self, sign: Signedness) -> Self {
        match (self.to_i128(sign), divisor.to_i128(sign)) {
            (Some(a), Some(b)) => Self::from_u64(self.width, (a / b) as u64),
            _ => Self::from_big(self.width, &(self.to_big(sign) / divisor.to_big(sign))),
        }
    }

    /// The remainder, which has the sign of `self`. `divisor` is not zero.
    pub fn remainder(&self, divisor: &Self, sign: Signedness) -> Self {
        self - &(&self.quotient(divisor, sign) * divisor)
    }

    /// The sum, or the limit of the type that it passes.
    pub fn saturating_add(&self, other: &Self, sign: Signedness) -> Self {
        self.saturate(other, sign, i128::checked_add, Add::add)
    }

    /// The difference, or the limit of the type that it passes.
    pub fn saturating_sub(&self, other: &Self, sign: Signedness) -> Self {
        self.saturate(other, sign, i128::checked_sub, Sub::sub)
    }

    /// The product, or the limit of the type that it passes.
    pub fn saturating_mul(&self, other: &Self, sign: Signedness) -> Self {
        self.saturate(other, sign, i128::checked_mul, Mul::mul)
    }

    fn saturate(
        &self,
        other: &Self,
        sign: Signedness,
        small: fn(i128, i128) -> Option<i128>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        let (least, greatest) = (Self::least(self.width, sign), Self::greatest(self.width, sign));
        let numbers = [self, other, &least, &greatest];
        if let [Some(a), Some(b), Some(min), Some(max)] = numbers.map(|it| it.to_i128(sign))
            && let Some(exact) = small(a, b)
        {
            return Self::from_u64(self.width, exact.clamp(min, max) as u64);
        }
        let [a, b, min, max] = numbers.map(|it| it.to_big(sign));
        Self::from_big(self.width, &big(a, b).clamp(min, max))
    }

    /// The value read as `sign`, if the width is at most 64.
    #[inline]
    pub fn to_i128(&self, sign: Signedness) -> Option<i128> {
        match (sign, &self.bits) {
            (_, Bits::Wide(_)) => None,
            (Signedness::Unsigned, &Bits::Word(word)) => Some(word.into()),
            (Signedness::Signed, _) => self.to_i64().map(i128::from),
        }
    }
}
