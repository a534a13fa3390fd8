//! Comparisons of ranges, and the numbers for which a test can pass.

use std::cmp::Ordering;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, IntPredicate, Signedness};

use super::Range;

impl Range {
    /// The numbers `x` for which `x predicate y` holds for some `y` of `other`.
    pub fn allowed_by(predicate: IntPredicate, other: &Self) -> Self {
        let width = other.width();
        let sign = match predicate.signedness() {
            _ if other.is_empty() => return other.clone(),
            Some(sign) => sign,
            None if predicate == IntPredicate::Eq => return other.clone(),
            None if other.as_single().is_some() => return other.complement(),
            None => return Self::full(width),
        };
        let (least, greatest) = other.limits(sign);
        let at_most = |last| Self::inclusive(ApInt::least(width, sign), last);
        let at_least = |first| Self::inclusive(first, ApInt::greatest(width, sign));
        match (predicate.admits(Ordering::Less), predicate.admits(Ordering::Equal)) {
            (true, true) => at_most(greatest),
            (true, false) => at_least(greatest).complement(),
            (false, true) => at_least(least),
            (false, false) => at_most(least).complement(),
        }
    }

    /// Whether `x predicate y` holds for every `x` of this range and `y` of `other`.
    pub fn is_always(&self, predicate: IntPredicate, other: &Self) -> bool {
        Self::allowed_by(predicate.when(false), other).complement().includes(self)
    }

    /// The result of comparing any member with any of `other`, if it is always the same.
    pub fn decide(&self, predicate: IntPredicate, other: &Self) -> Option<bool> {
        [true, false].into_iter().find(|&result| self.is_always(predicate.when(result), other))
    }

    /// The numbers `x` for which `x op operand` does not wrap, where `op` is `add`, `sub` or `mul`.
    pub fn without_wrap(op: BinaryOp, operand: &ApInt, sign: Signedness) -> Self {
        let width = operand.width();
        let (least, greatest) = (ApInt::least(width, sign), ApInt::greatest(width, sign));
        let undo = match op {
            BinaryOp::Mul if operand.is_zero() => return Self::full(width),
            BinaryOp::Mul if sign == Signed && operand.is_all_ones() => {
                return Self::single(least).complement();
            }
            BinaryOp::Mul => ApInt::quotient,
            BinaryOp::Sub => ApInt::saturating_add,
            _ => ApInt::saturating_sub,
        };
        let operand = (operand.clone(), operand.clone());
        Self::between_corners(&(least, greatest), &operand, sign, |a, b| undo(a, b, sign))
    }

    /// Covers the numbers `x` for which `x & mask == bits` gives `result`.
    pub(in crate::ranges) fn with_masked_bits(mask: &ApInt, bits: &ApInt, result: bool) -> Self {
        let (width, least) = (mask.width(), bits & mask);
        if result {
            Self::inclusive(least, bits | &!mask)
        } else if least != *bits {
            Self::full(width)
        } else {
            let free = !&ApInt::high_bits(width, mask.trailing_zeros());
            Self::inclusive(least, bits | &free).complement()
        }
    }

    /// Covers the numbers whose count of set bits is in this range.
    pub(in crate::ranges) fn before_counting_ones(&self) -> Self {
        let width = self.width();
        let (fewest, most) = self.limits(Unsigned);
        if self.is_empty() {
            // LLVM reads the bounds of an empty set as zero and all ones.
            return Self::full(width);
        }
        let least = !&ApInt::high_bits(width, fewest.to_bit_count());
        Self::inclusive(least, ApInt::high_bits(width, width - most.to_bit_count()))
    }
}
