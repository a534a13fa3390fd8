//! Linear expressions over integer variables.

use smallvec::{SmallVec, smallvec};

/// An integer variable, numbered from 0.
pub(super) type Var = usize;

/// A constant plus multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sum {
    /// By ascending variable. No factor is zero.
    pub terms: SmallVec<[(Var, i128); 4]>,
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
        let mut add = |base, number, factor| {
            multiply_add(base, number, factor).unwrap_or_else(|| {
                has_overflowed = true;
                0
            })
        };
        let constant = add(0, self.constant, a);
        let constant = add(constant, other.constant, b);
        let mut terms = SmallVec::new();
        let (mut left, mut right) = (&self.terms[..], &other.terms[..]);
        while let Some(var) = [left, right].iter().filter_map(|it| Some(it.first()?.0)).min() {
            let mut factor = 0;
            for (side, scale) in [(&mut left, a), (&mut right, b)] {
                if let [(first, number), rest @ ..] = *side
                    && *first == var
                {
                    (factor, *side) = (add(factor, *number, scale), rest);
                }
            }
            if factor != 0 {
                terms.push((var, factor));
            }
        }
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

/// `number / divisor`, rounded down. `divisor` is positive, and mostly a power of two.
#[inline]
pub(super) fn divide_down(number: i128, divisor: i128) -> i128 {
    if divisor & (divisor - 1) == 0 {
        number >> divisor.trailing_zeros()
    } else {
        number.div_euclid(divisor)
    }
}
