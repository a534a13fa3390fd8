//! Bitwise operations and bit counts of ranges that are not empty.

use irlens_ir::ApInt;
use irlens_ir::Signedness::Unsigned;

use super::{Range, Span};
use crate::ranges::bits::Bits;

/// The bits above the highest one that is set in `varying`.
fn bits_above(varying: &ApInt) -> ApInt {
    ApInt::high_bits(varying.width(), varying.significant_bits())
}

impl Range {
    fn not(&self) -> Self {
        self.negate().shifted_by(&ApInt::from_i64(self.width(), -1))
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        let by_bits = Bits::of_range(self).and(&Bits::of_range(other)).to_range(Unsigned);
        let ceiling = self.limits(Unsigned).1.lesser(other.limits(Unsigned).1, Unsigned);
        by_bits.intersection(&Self::inclusive(self.floor_of_and(other), ceiling))
    }

    /// An operand keeps its top bits for as long as the other has ones there or equals it.
    fn floor_of_and(&self, other: &Self) -> ApInt {
        let ((a, b), (c, d)) = (self.limits(Unsigned), other.limits(Unsigned));
        let equal = bits_above(&(&(&(&a ^ &b) | &(&c ^ &d)) | &(&a ^ &c)));
        let kept = |least: &ApInt, ones: ApInt| least & &bits_above(&!&(&ones | &equal));
        kept(&a, &c & &d).greater(kept(&c, &a & &b), Unsigned)
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        let by_bits = Bits::of_range(self).or(&Bits::of_range(other)).to_range(Unsigned);
        let floor = self.limits(Unsigned).0.greater(other.limits(Unsigned).0, Unsigned);
        by_bits.intersection(&Self::inclusive(floor, !&self.not().floor_of_and(&other.not())))
    }

    pub(super) fn xor(&self, other: &Self) -> Self {
        for (mask, rest) in [(other, self), (self, other)] {
            if mask.as_single().is_some_and(ApInt::is_all_ones) {
                return rest.not();
            }
        }
        let (a, b) = (Bits::of_range(self), Bits::of_range(other));
        let by_bits = a.xor(&b).to_range(Unsigned);
        // Flipping only bits that are set subtracts them.
        let is_within = |a: &Bits, b: &Bits| (&a.possible & &!&b.certain).is_zero();
        let difference = match (is_within(&a, &b), is_within(&b, &a)) {
            (true, _) => other.add(&self.negate()),
            (_, true) => self.add(&other.negate()),
            _ => return by_bits,
        };
        by_bits.intersection_preferring(&difference, Some(Unsigned))
    }

    pub(super) fn leading_zeros(&self, zero_is_poison: bool) -> Self {
        let span = if zero_is_poison { self.nonzero_span() } else { Some(self.limits(Unsigned)) };
        span.map_or(Self::empty(self.width()), |(least, greatest)| {
            self.counts(greatest.leading_zeros(), least.leading_zeros())
        })
    }

    pub(super) fn trailing_zeros(&self, zero_is_poison: bool) -> Self {
        let floor = ApInt::from_u64(self.width(), zero_is_poison.into());
        self.count_in_pieces(|(first, last)| {
            let first = first.greater(floor.clone(), Unsigned);
            let varying = (&first ^ &last).significant_bits();
            match varying {
                _ if first.compare(&last, Unsigned).is_gt() => Self::empty(self.width()),
                0 => self.counts(first.trailing_zeros(), first.trailing_zeros()),
                _ => self.counts(0, first.trailing_zeros().max(varying - 1)),
            }
        })
    }

    pub(super) fn count_ones(&self) -> Self {
        self.count_in_pieces(|(first, last)| {
            let varying = (&first ^ &last).significant_bits();
            let shared = first.shr(varying, Unsigned).count_ones();
            // Below the shared bits, only the ends of the piece can be all zeros or all ones.
            let lacks_zeros = first.trailing_zeros() < varying;
            let lacks_ones = (!&last).trailing_zeros() < varying;
            self.counts(shared + u32::from(lacks_zeros), shared + varying - u32::from(lacks_ones))
        })
    }

    fn count_in_pieces(&self, count: impl Fn(Span) -> Self) -> Self {
        let counts = self.pieces(Unsigned).rev().map(count);
        counts.fold(Self::empty(self.width()), |all, piece| all.union(&piece))
    }

    fn counts(&self, fewest: u32, most: u32) -> Self {
        let number = |count: u32| ApInt::from_u64(self.width(), count.into());
        Self::inclusive(number(fewest), number(most))
    }
}
