//! The operations whose results LazyValueInfo can bound.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, Flags, Signedness};

use super::Range;

/// An integer operation, apart from its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// A binary operator with its flags.
    Binary(BinaryOp, Flags),
    /// `trunc` to this width, and whether it is `nuw`.
    Truncate(u32, bool),
    /// `zext` or `sext` to this width.
    Extend(u32, Signedness),
    /// `llvm.umin` or `llvm.smin`
    Min(Signedness),
    /// `llvm.umax` or `llvm.smax`
    Max(Signedness),
    /// `llvm.uadd.sat` or `llvm.sadd.sat`
    SaturatingAdd(Signedness),
    /// `llvm.usub.sat` or `llvm.ssub.sat`
    SaturatingSub(Signedness),
    /// `llvm.abs`, and whether the least number gives poison.
    Abs(bool),
    /// `llvm.ctlz`, and whether zero gives poison.
    LeadingZeros(bool),
    /// `llvm.cttz`, and whether zero gives poison.
    TrailingZeros(bool),
    /// `llvm.ctpop`
    CountOnes,
}

impl Operation {
    /// How many ranges it takes.
    pub fn arity(self) -> usize {
        match self {
            Self::Binary(..) | Self::Min(_) | Self::Max(_) => 2,
            Self::SaturatingAdd(_) | Self::SaturatingSub(_) => 2,
            Self::Truncate(..) | Self::Extend(..) | Self::Abs(_) => 1,
            Self::LeadingZeros(_) | Self::TrailingZeros(_) | Self::CountOnes => 1,
        }
    }

    /// A range that holds every result, other than poison, for [`Self::arity`] operands.
    pub fn apply(self, operands: &[Range]) -> Range {
        let (a, b) = (&operands[0], &operands[self.arity() - 1]);
        match self {
            Self::Truncate(width, nuw) => a.truncate(width, nuw),
            Self::Extend(width, sign) => a.extend(width, sign),
            _ if a.is_empty() || b.is_empty() => Range::empty(a.width()),
            Self::Binary(op, flags) => binary(op, flags, a, b),
            Self::Min(sign) => a.choose(b, sign, ApInt::lesser),
            Self::Max(sign) => a.choose(b, sign, ApInt::greater),
            Self::SaturatingAdd(sign) => a.at_corners(b, sign, ApInt::saturating_add),
            Self::SaturatingSub(sign) => a.at_corners(b, sign, ApInt::saturating_sub),
            Self::Abs(least_is_poison) => a.abs(least_is_poison),
            Self::LeadingZeros(zero_is_poison) => a.leading_zeros(zero_is_poison),
            Self::TrailingZeros(zero_is_poison) => a.trailing_zeros(zero_is_poison),
            Self::CountOnes => a.count_ones(),
        }
    }
}

fn binary(op: BinaryOp, flags: Flags, a: &Range, b: &Range) -> Range {
    let (nuw, nsw) = (flags.contains(Flags::NUW), flags.contains(Flags::NSW));
    // A result that does not wrap equals the saturated one.
    let without_wrapping = |wrapped: Range, saturating| {
        let promised = [nsw.then_some(Signed), nuw.then_some(Unsigned)].into_iter().flatten();
        promised.fold(wrapped, |range, sign| range.intersection(&a.at_corners(b, sign, saturating)))
    };
    match op {
        BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul if a.is_full() && b.is_full() => a.clone(),
        BinaryOp::Add => without_wrapping(a.add(b), ApInt::saturating_add as fn(&_, &_, _) -> _),
        BinaryOp::Sub if nuw && a.is_always(irlens_ir::IntPredicate::Ult, b) => {
            Range::empty(a.width())
        }
        BinaryOp::Sub => without_wrapping(a.add(&b.negate()), ApInt::saturating_sub),
        BinaryOp::Mul => {
            let product = without_wrapping(a.mul(b), ApInt::saturating_mul);
            let exceeds_one = |range: &Range| {
                let (least, _) = range.limits(Signed);
                !least.is_negative() && least.significant_bits() > 1
            };
            // Twice a negative number wraps as unsigned, so neither factor is negative.
            if nuw && nsw && (exceeds_one(a) || exceeds_one(b)) {
                let width = a.width();
                product.intersection(&Range::new(ApInt::zero(width), ApInt::least(width, Signed)))
            } else {
                product
            }
        }
        BinaryOp::UDiv => a.udiv(b),
        BinaryOp::SDiv => a.sdiv(b),
        BinaryOp::URem => a.urem(b),
        BinaryOp::SRem => a.srem(b),
        BinaryOp::Shl => match (nsw, nuw) {
            (false, false) => a.shl(b),
            (true, false) => a.shl_nsw(b),
            (false, true) => a.shl_nuw(b),
            (true, true) => a.shl_nsw(b).intersection(&a.shl_nuw(b)),
        },
        BinaryOp::LShr => a.shr(b, Unsigned),
        BinaryOp::AShr => a.shr(b, Signed),
        BinaryOp::And => a.and(b),
        BinaryOp::Or => a.or(b),
        BinaryOp::Xor => a.xor(b),
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => {
            Range::full(a.width())
        }
    }
}
