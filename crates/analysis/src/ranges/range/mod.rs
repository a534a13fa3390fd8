//! Sets of integers that form one arc on the circle of a type's values.
//!
//! Where several arcs could cover a result, each operation picks the one that LLVM 22's
//! `ConstantRange` picks, even if a smaller one exists.

mod arithmetic;
mod bits;
mod operation;
mod region;
mod shift;

use std::fmt;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, Signedness};

pub use self::operation::Operation;

/// The integers met when counting up from one bound to another, wrapping round if need be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    lower: ApInt,
    /// Excluded. Equal bounds are zero in the full set and one in the empty set.
    upper: ApInt,
}

/// The least and the greatest number of a stretch that does not wrap.
type Span = (ApInt, ApInt);

impl Range {
    /// Every number of this width.
    pub fn full(width: u32) -> Self {
        Self { lower: ApInt::zero(width), upper: ApInt::zero(width) }
    }

    /// No number.
    pub fn empty(width: u32) -> Self {
        Self { lower: ApInt::from_u64(width, 1), upper: ApInt::from_u64(width, 1) }
    }

    /// From `lower` up to but excluding `upper`. Equal bounds give the full set.
    pub fn new(lower: ApInt, upper: ApInt) -> Self {
        if lower == upper { Self::full(lower.width()) } else { Self { lower, upper } }
    }

    /// As [`Self::new`], except that a `range` attribute writes the empty set as two zeros.
    pub fn of_attribute(lower: ApInt, upper: ApInt) -> Self {
        if lower == upper && lower.is_zero() {
            Self::empty(lower.width())
        } else {
            Self::new(lower, upper)
        }
    }

    /// From `first` up to and including `last`.
    pub fn inclusive(first: ApInt, last: ApInt) -> Self {
        Self::new(first, last.offset(1))
    }

    /// Just `value`.
    pub fn single(value: ApInt) -> Self {
        Self { upper: value.offset(1), lower: value }
    }

    /// The width of its numbers.
    pub fn width(&self) -> u32 {
        self.lower.width()
    }

    /// The bounds of [`Self::new`], unless it is full or empty.
    pub fn bounds(&self) -> Option<[&ApInt; 2]> {
        (self.lower != self.upper).then_some([&self.lower, &self.upper])
    }

    /// Whether it holds every number.
    pub fn is_full(&self) -> bool {
        self.lower == self.upper && self.lower.is_zero()
    }

    /// Whether it holds no number.
    pub fn is_empty(&self) -> bool {
        self.lower == self.upper && !self.lower.is_zero()
    }

    /// The number, if it holds exactly one.
    pub fn as_single(&self) -> Option<&ApInt> {
        (self.lower.offset(1) == self.upper).then_some(&self.lower)
    }

    /// Whether it holds `value`.
    pub fn contains(&self, value: &ApInt) -> bool {
        self.is_full()
            || (value - &self.lower).compare(&(&self.upper - &self.lower), Unsigned).is_lt()
    }

    /// Whether it holds all of `other`.
    pub fn includes(&self, other: &Self) -> bool {
        if self.lower == self.upper || other.lower == other.upper {
            return other.is_empty() || self.is_full();
        }
        let [start, end, size] =
            [&other.lower, &other.upper, &self.upper].map(|it| it - &self.lower);
        start.compare(&end, Unsigned).is_lt() && end.compare(&size, Unsigned).is_le()
    }

    /// The least and the greatest member, of a range that is not empty.
    pub fn limits(&self, sign: Signedness) -> (ApInt, ApInt) {
        if self.is_full() || self.wraps(sign) {
            (ApInt::least(self.width(), sign), ApInt::greatest(self.width(), sign))
        } else {
            (self.lower.clone(), self.last())
        }
    }

    /// The first and last member of each stretch that does not wrap, in ascending order.
    pub fn pieces(&self, sign: Signedness) -> impl DoubleEndedIterator<Item = Span> + use<> {
        let (least, greatest) = self.limits(sign);
        let pieces = match self.wraps(sign) {
            true => [Some((least, self.last())), Some((self.lower.clone(), greatest))],
            false => [(!self.is_empty()).then_some((least, greatest)), None],
        };
        pieces.into_iter().flatten()
    }

    /// Whether it passes from the greatest number to the least, without being full.
    pub fn wraps(&self, sign: Signedness) -> bool {
        self.lower != self.upper && self.lower.compare(&self.last(), sign).is_gt()
    }

    /// Whether it overlaps `other`, or one starts where the other ends.
    pub fn meets(&self, other: &Self) -> bool {
        self.runs_into(other) || other.runs_into(self)
    }

    fn runs_into(&self, other: &Self) -> bool {
        self.upper == other.lower || self.contains(&other.lower)
    }

    /// The numbers that it lacks.
    pub fn complement(&self) -> Self {
        match self.bounds() {
            Some([lower, upper]) => Self { lower: upper.clone(), upper: lower.clone() },
            None if self.is_full() => Self::empty(self.width()),
            None => Self::full(self.width()),
        }
    }

    /// The smallest range that holds both.
    pub fn union(&self, other: &Self) -> Self {
        self.union_preferring(other, None)
    }

    /// The smallest range that holds what they share.
    pub fn intersection(&self, other: &Self) -> Self {
        self.intersection_preferring(other, None)
    }

    fn union_preferring(&self, other: &Self, unwrapped: Option<Signedness>) -> Self {
        let (a, b) = self.in_tie_order(other);
        let cover = |a: &Self, b: &Self| Self::new(a.lower.clone(), b.upper.clone());
        if let Some((outer, _)) = a.nested_with(b) {
            return outer.clone();
        }
        match (a.runs_into(b), b.runs_into(a)) {
            (true, true) => Self::full(self.width()),
            (true, false) => cover(a, b),
            (false, true) => cover(b, a),
            (false, false) => cover(a, b).or_better(cover(b, a), unwrapped),
        }
    }

    fn intersection_preferring(&self, other: &Self, unwrapped: Option<Signedness>) -> Self {
        let (a, b) = self.in_tie_order(other);
        if let Some((_, inner)) = a.nested_with(b) {
            return inner.clone();
        }
        match (a.contains(&b.lower), b.contains(&a.lower)) {
            // They overlap at both ends, and only they themselves cover both overlaps.
            (true, true) => a.clone().or_better(b.clone(), unwrapped),
            (true, false) => Self::new(b.lower.clone(), a.upper.clone()),
            (false, true) => Self::new(a.lower.clone(), b.upper.clone()),
            (false, false) => Self::empty(self.width()),
        }
    }

    /// The outer and the inner one, if one includes the other.
    fn nested_with<'a>(&'a self, other: &'a Self) -> Option<(&'a Self, &'a Self)> {
        [(self, other), (other, self)].into_iter().find(|(outer, inner)| outer.includes(inner))
    }

    /// LLVM puts a range that holds the greatest unsigned number first, which settles ties.
    fn in_tie_order<'a>(&'a self, other: &'a Self) -> (&'a Self, &'a Self) {
        let reaches_top = |range: &Self| range.lower.compare(&range.upper, Unsigned).is_gt();
        if reaches_top(other) && !reaches_top(self) { (other, self) } else { (self, other) }
    }

    /// Of two ranges that are not empty, the one that does not wrap, the smaller, or else `other`.
    fn or_better(self, other: Self, unwrapped: Option<Signedness>) -> Self {
        let wraps = |range: &Self| unwrapped.is_some_and(|sign| range.wraps(sign));
        let by_size = || self.extent().compare(&other.extent(), Unsigned);
        if wraps(&self).cmp(&wraps(&other)).then_with(by_size).is_lt() { self } else { other }
    }

    /// The least and the greatest of the members that lie between `from` and `to`.
    fn span_within(&self, from: ApInt, to: ApInt, sign: Signedness) -> Option<Span> {
        let clipped = self.pieces(sign).map(|(first, last)| {
            (first.greater(from.clone(), sign), last.lesser(to.clone(), sign))
        });
        let kept = clipped.filter(|(first, last)| first.compare(last, sign).is_le());
        kept.reduce(|(first, _), (_, last)| (first, last))
    }

    fn last(&self) -> ApInt {
        self.upper.offset(-1)
    }

    /// The number of members less one, which always fits.
    fn extent(&self) -> ApInt {
        &self.last() - &self.lower
    }

    /// The values after `zext` or `sext`.
    pub fn extend(&self, width: u32, sign: Signedness) -> Self {
        if self.is_empty() {
            return Self::empty(width);
        }
        let (least, greatest) = self.limits(sign);
        Self::inclusive(least.resize(width, sign), greatest.resize(width, sign))
    }

    /// The values after `trunc`, which is poison for those that do not fit if it is `nuw`.
    pub fn truncate(&self, width: u32, nuw: bool) -> Self {
        let narrow = |value: ApInt| value.resize(width, Unsigned);
        if nuw {
            let greatest = ApInt::greatest(width, Unsigned);
            let fitting = self.pieces(Unsigned).filter(|it| it.0.significant_bits() <= width);
            return fitting.fold(Self::empty(width), |all, (first, last)| {
                let last = if last.significant_bits() > width { greatest.clone() } else { last };
                all.union(&Self::inclusive(narrow(first), narrow(last)))
            });
        }
        match self.extent().significant_bits() > width {
            _ if self.is_empty() => Self::empty(width),
            true => Self::full(width),
            false => Self::inclusive(narrow(self.lower.clone()), narrow(self.last())),
        }
    }

    /// Whether all members are negative.
    pub(super) fn is_negative(&self) -> bool {
        self.limits(Signed).1.is_negative()
    }
}

/// As LLVM prints a `ConstantRange`, with signed bounds.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds() {
            Some([lower, upper]) => write!(f, "[{lower},{upper})"),
            None => f.write_str(if self.is_full() { "full-set" } else { "empty-set" }),
        }
    }
}
