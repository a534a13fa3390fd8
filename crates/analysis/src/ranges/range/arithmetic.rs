//! Sums, products, quotients and extremes of ranges that are not empty.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, Signedness};

use super::{Range, Span};

/// The results of `operation` on the four pairs of bounds, which hold its extremes if it is
/// monotonic in each operand.
fn corners<T>((a, b): &Span, (c, d): &Span, operation: impl Fn(&ApInt, &ApInt) -> T) -> [T; 4] {
    [operation(a, c), operation(a, d), operation(b, c), operation(b, d)]
}

impl Range {
    pub(super) fn between_corners(
        left: &Span,
        right: &Span,
        sign: Signedness,
        operation: impl Fn(&ApInt, &ApInt) -> ApInt,
    ) -> Self {
        let [a, b, c, d] = corners(left, right, operation);
        let ordered =
            |x: ApInt, y: ApInt| if x.compare(&y, sign).is_le() { (x, y) } else { (y, x) };
        let (first, second) = (ordered(a, b), ordered(c, d));
        Self::inclusive(first.0.lesser(second.0, sign), first.1.greater(second.1, sign))
    }

    pub(super) fn at_corners(
        &self,
        other: &Self,
        sign: Signedness,
        operation: fn(&ApInt, &ApInt, Signedness) -> ApInt,
    ) -> Self {
        let (left, right) = (self.limits(sign), other.limits(sign));
        Self::between_corners(&left, &right, sign, |a, b| operation(a, b, sign))
    }

    /// Each member plus `amount`.
    pub fn shifted_by(&self, amount: &ApInt) -> Self {
        self.bounds()
            .map_or(self.clone(), |[lower, upper]| Self::new(lower + amount, upper + amount))
    }

    /// Zero minus each member.
    pub fn negate(&self) -> Self {
        self.bounds().map_or(self.clone(), |_| Self::inclusive(-&self.last(), -&self.lower))
    }

    pub(super) fn add(&self, other: &Self) -> Self {
        let extent = &self.extent() + &other.extent();
        if extent.compare(&self.extent(), Unsigned).is_lt() {
            return Self::full(self.width());
        }
        Self::inclusive(&self.lower + &other.lower, &self.last() + &other.last())
    }

    pub(super) fn mul(&self, other: &Self) -> Self {
        for (factor, rest) in [(self, other), (other, self)] {
            match factor.as_single() {
                Some(factor) if factor.to_u64() == Some(1) => return rest.clone(),
                Some(factor) if factor.is_all_ones() => return rest.negate(),
                _ => {}
            }
        }
        let width = self.width();
        let read_as = |sign| {
            let exact = |a: &ApInt, b: &ApInt| a.to_big(sign) * b.to_big(sign);
            let mut products = corners(&self.limits(sign), &other.limits(sign), exact);
            products.sort_unstable();
            let [least, _, _, greatest] = products;
            match (&greatest - &least).bits() > width.into() {
                true => Self::full(width),
                false => Self::inclusive(
                    ApInt::from_big(width, &least),
                    ApInt::from_big(width, &greatest),
                ),
            }
        };
        let unsigned = read_as(Unsigned);
        if unsigned.limits(Signed).0.is_negative() {
            return unsigned.or_better(read_as(Signed), None);
        }
        unsigned
    }

    /// The least and the greatest unsigned member other than zero.
    pub(super) fn nonzero_span(&self) -> Option<Span> {
        let width = self.width();
        self.span_within(ApInt::from_u64(width, 1), ApInt::greatest(width, Unsigned), Unsigned)
    }

    pub(super) fn udiv(&self, divisor: &Self) -> Self {
        divisor.nonzero_span().map_or(Self::empty(self.width()), |divisor| {
            let divide = |a: &ApInt, b: &ApInt| a.quotient(b, Unsigned);
            Self::between_corners(&self.limits(Unsigned), &divisor, Unsigned, divide)
        })
    }

    /// Divides the positive and the negative members apart, since each pairing is monotonic.
    pub(super) fn sdiv(&self, divisor: &Self) -> Self {
        let width = self.width();
        let number = |value| ApInt::from_i64(width, value);
        let least = ApInt::least(width, Signed);
        let positive =
            |range: &Self| range.span_within(number(1), !&least, Signed).filter(|_| width > 1);
        let negative = |range: &Self| range.span_within(least.clone(), number(-1), Signed);
        let divide = |left: Option<Span>, right: Option<Span>| match left.zip(right) {
            Some((a, b)) => Self::between_corners(&a, &b, Signed, |a, b| a.quotient(b, Signed)),
            None => Self::empty(width),
        };
        let mut same_sign = divide(positive(self), positive(divisor));
        // The least number divided by -1 is undefined, so one of the two is left out in turn.
        if width > 1 {
            let below_minus_one = divisor.span_within(least.clone(), number(-2), Signed);
            let above_least = self.span_within(least.offset(1), number(-1), Signed);
            same_sign = same_sign.union(
                &divide(negative(self), below_minus_one)
                    .union_preferring(&divide(above_least, negative(divisor)), Some(Signed)),
            );
        }
        let opposite = divide(positive(self), negative(divisor))
            .union(&divide(negative(self), positive(divisor)));
        let nonzero = opposite.union_preferring(&same_sign, Some(Signed));
        match self.contains(&number(0)) && divisor.nonzero_span().is_some() {
            true => nonzero.union(&Self::single(number(0))),
            false => nonzero,
        }
    }

    pub(super) fn urem(&self, divisor: &Self) -> Self {
        let ((_, greatest), (from, to)) = (self.limits(Unsigned), divisor.limits(Unsigned));
        match self.as_single().zip(divisor.as_single()) {
            _ if to.is_zero() => Self::empty(self.width()),
            Some((a, b)) => Self::single(a.remainder(b, Unsigned)),
            None if greatest.compare(&from, Unsigned).is_lt() => self.clone(),
            None => {
                Self::inclusive(ApInt::zero(self.width()), greatest.lesser(to.offset(-1), Unsigned))
            }
        }
    }

    pub(super) fn srem(&self, divisor: &Self) -> Self {
        let Some((from, to)) = divisor.abs(false).nonzero_span() else {
            return Self::empty(self.width());
        };
        if let Some((a, b)) = self.as_single().zip(divisor.as_single()) {
            return Self::single(a.remainder(b, Signed));
        }
        let (least, greatest) = self.limits(Signed);
        let zero = ApInt::zero(self.width());
        let below = if least.is_negative() { -&least } else { zero.clone() };
        let above = if greatest.is_negative() { zero } else { greatest };
        let is_small = |size: &ApInt| size.compare(&from, Unsigned).is_lt();
        if (below.is_zero() || self.is_negative()) && is_small(&below) && is_small(&above) {
            return self.clone();
        }
        // For a divisor of 1 or -1, LLVM keeps the negative side as it is.
        let below =
            if to.to_u64() == Some(1) { below } else { below.lesser(to.offset(-1), Unsigned) };
        Self::inclusive(-&below, above.lesser(to.offset(-1), Unsigned))
    }

    /// The minimum or maximum, according to `pick`.
    pub(super) fn choose(
        &self,
        other: &Self,
        sign: Signedness,
        pick: fn(ApInt, ApInt, Signedness) -> ApInt,
    ) -> Self {
        let ((a, b), (c, d)) = (self.limits(sign), other.limits(sign));
        let between = Self::inclusive(pick(a, c, sign), pick(b, d, sign));
        if !self.wraps(sign) && !other.wraps(sign) {
            return between;
        }
        between.intersection_preferring(&self.union_preferring(other, Some(sign)), Some(sign))
    }

    pub(super) fn abs(&self, least_is_poison: bool) -> Self {
        let width = self.width();
        let (least, zero) = (ApInt::least(width, Signed), ApInt::zero(width));
        let negative = self
            .span_within(least.offset(least_is_poison.into()), zero.offset(-1), Signed)
            .map(|(first, last)| (-&last, -&first));
        let sizes = negative.into_iter().chain(self.span_within(zero, !&least, Signed));
        sizes
            .reduce(|(a, b), (c, d)| (a.lesser(c, Unsigned), b.greater(d, Unsigned)))
            .map_or(Self::empty(width), |(first, last)| Self::inclusive(first, last))
    }
}
