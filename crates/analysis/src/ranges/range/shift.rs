//! Shifts of ranges that are not empty.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, Signedness};

use super::{Range, Span};

impl Range {
    /// The least and the greatest member as shift amounts, cut down to the width.
    fn amounts(&self) -> (u32, u32) {
        let (least, greatest) = self.limits(Unsigned);
        (least.to_bit_count(), greatest.to_bit_count())
    }

    pub(super) fn shr(&self, amount: &Self, sign: Signedness) -> Self {
        let shift = |value: &ApInt, amount: &ApInt| value.shr(amount.to_bit_count(), sign);
        Self::between_corners(&self.limits(sign), &amount.limits(Unsigned), sign, shift)
    }

    pub(super) fn shl(&self, amount: &Self) -> Self {
        let width = self.width();
        let ((least, greatest), (fewest, most)) = (self.limits(Unsigned), amount.amounts());
        if amount.as_single().is_some() {
            return match most {
                _ if most == width => Self::empty(width),
                _ if most <= (&least ^ &greatest).leading_zeros() => {
                    Self::inclusive(least.shl(most), greatest.shl(most))
                }
                _ => Self::inclusive(ApInt::zero(width), ApInt::high_bits(width, most)),
            };
        }
        let (_, furthest) = amount.limits(Unsigned);
        let drops_at_most = |bits: u32| furthest.to_u64().is_some_and(|it| it <= bits.into());
        if self.is_negative() && drops_at_most((!&least).leading_zeros()) {
            Self::inclusive(least.shl(most), greatest.shl(fewest))
        } else if drops_at_most(greatest.leading_zeros()) {
            Self::inclusive(least.shl(fewest), greatest.shl(most))
        } else {
            Self::full(width)
        }
    }

    pub(super) fn shl_nuw(&self, amount: &Self) -> Self {
        grow_upwards(self.limits(Unsigned), amount.amounts(), Unsigned)
    }

    pub(super) fn shl_nsw(&self, amount: &Self) -> Self {
        let (least, greatest) = self.limits(Signed);
        let (zero, empty) = (ApInt::zero(self.width()), Self::empty(self.width()));
        let upwards = match greatest.is_negative() {
            true => empty.clone(),
            false => {
                let span = (least.clone().greater(zero.clone(), Signed), greatest.clone());
                grow_upwards(span, amount.amounts(), Signed)
            }
        };
        let downwards = match least.is_negative() {
            true => grow_downwards((least, greatest.lesser(!&zero, Signed)), amount.amounts()),
            false => empty,
        };
        upwards.union_preferring(&downwards, Some(Signed))
    }
}

/// Shifts numbers that are not negative, as far as they fit.
fn grow_upwards((least, greatest): Span, (fewest, most): (u32, u32), sign: Signedness) -> Range {
    let width = least.width();
    let room = |value: &ApInt| value.leading_zeros() - u32::from(sign == Signed);
    if fewest == width || fewest > room(&least) {
        return Range::empty(width);
    }
    let first = least.shl(fewest);
    let mut last = first.clone();
    if fewest <= room(&greatest) {
        last = greatest.shl(most.min(room(&greatest)));
    }
    // A smaller member may go further than the greatest can, and then set any of the top bits.
    let further = fewest.max(room(&greatest) + 1);
    if further <= most.min(room(&least)) {
        let top = &ApInt::high_bits(width, further) & &ApInt::greatest(width, sign);
        last = last.greater(top, Unsigned);
    }
    Range::inclusive(first, last)
}

/// Shifts negative numbers, as far as they fit.
fn grow_downwards((least, greatest): Span, (fewest, most): (u32, u32)) -> Range {
    let width = least.width();
    let room = |value: &ApInt| (!value).leading_zeros() - 1;
    let most = most.min(room(&greatest));
    if fewest > most {
        return Range::empty(width);
    }
    let first = if most > room(&least) { ApInt::least(width, Signed) } else { least.shl(most) };
    Range::inclusive(first, greatest.shl(fewest))
}
