//! Linear expressions over integer variables.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

/// An integer variable, numbered from 0.
pub(super) type Var = usize;

/// A constant plus multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sum {
    /// By ascending variable. No factor is zero.
    pub terms: SmallVec<[(Var, i128); 3]>,
    pub constant: i128,
    /// A number grew too large on the way here, so the sum means nothing.
    pub has_overflowed: bool,
}

impl From<i128> for Sum {
    fn from(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl Sum {
    pub fn of(var: Var) -> Self {
        Self { terms: smallvec![(var, 1)], ..Self::default() }
    }

    pub fn as_constant(&self) -> Option<i128> {
        (self.terms.is_empty() && !self.has_overflowed).then_some(self.constant)
    }

    pub fn factor(&self, var: Var) -> i128 {
        self.terms.iter().find(|term| term.0 == var).map_or(0, |term| term.1)
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.combined(1, other, 1)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.combined(1, other, -1)
    }

    pub fn times(&self, factor: i128) -> Self {
        self.combined(factor, &Self::default(), 0)
    }

    pub fn offset(mut self, amount: i128) -> Self {
        let constant = multiply_add(self.constant, 1, amount);
        self.has_overflowed |= constant.is_none();
        self.constant = constant.unwrap_or_default();
        self
    }

    /// `a * self + b * other`
    pub fn combined(&self, a: i128, other: &Self, b: i128) -> Self {
        let mut has_overflowed = self.has_overflowed || other.has_overflowed;
        let mut mix = |x, y| {
            let mixed = multiply_add(0, x, a).and_then(|first| multiply_add(first, y, b));
            has_overflowed |= mixed.is_none();
            mixed.unwrap_or_default()
        };
        let (mut left, mut right, mut terms) = (&self.terms[..], &other.terms[..], SmallVec::new());
        while !left.is_empty() || !right.is_empty() {
            let first = |terms: &[(Var, i128)]| terms.first().map_or(Var::MAX, |term| term.0);
            let (var, order) = (first(left).min(first(right)), first(left).cmp(&first(right)));
            let x = (order != Ordering::Greater).then(|| left.split_off_first()).flatten();
            let y = (order != Ordering::Less).then(|| right.split_off_first()).flatten();
            let factor = mix(x.map_or(0, |term| term.1), y.map_or(0, |term| term.1));
            if factor != 0 {
                terms.push((var, factor));
            }
        }
        let constant = mix(self.constant, other.constant);
        Self { terms, constant, has_overflowed }
    }
}

/// `base + a * b`, if it fits and can be negated.
#[inline]
pub(super) fn multiply_add(base: i128, a: i128, b: i128) -> Option<i128> {
    let product = match b {
        1 => a,
        -1 => -a,
        _ => a.checked_mul(b)?,
    };
    base.checked_add(product).filter(|&sum| sum != i128::MIN)
}
