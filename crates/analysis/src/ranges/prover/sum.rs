//! Linear expressions over integer variables.

use std::rc::Rc;

use smallvec::SmallVec;

/// An integer variable, numbered from 0.
pub(super) type Var = usize;

/// Room for the terms of a sum that is being built.
type Buffer = SmallVec<[(Var, i128); 8]>;

/// A constant plus multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sum {
    /// By ascending variable, and never empty. No factor is zero. Most copies of a sum differ only in
    /// their constant, so they share these.
    terms: Option<Rc<[(Var, i128)]>>,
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
        Self::default().with_terms(&[(var, 1)])
    }

    pub fn terms(&self) -> &[(Var, i128)] {
        self.terms.as_deref().unwrap_or_default()
    }

    fn with_terms(self, terms: &[(Var, i128)]) -> Self {
        Self { terms: (!terms.is_empty()).then(|| terms.into()), ..self }
    }

    /// The same constant, and the variables for which `change` gives a new factor.
    pub fn map_terms(&self, mut change: impl FnMut(Var, i128) -> Option<i128>) -> Self {
        let mut terms = Buffer::new();
        for &(var, factor) in self.terms() {
            if let Some(factor) = change(var, factor) {
                terms.push((var, factor));
            }
        }
        Self { terms: None, ..*self }.with_terms(&terms)
    }

    pub fn as_constant(&self) -> Option<i128> {
        (self.terms.is_none() && !self.has_overflowed).then_some(self.constant)
    }

    pub fn factor(&self, var: Var) -> i128 {
        self.terms().iter().find(|term| term.0 == var).map_or(0, |term| term.1)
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
        let overflowed = Self { has_overflowed: true, ..Self::default() };
        self.try_combined(a, other, b).unwrap_or(overflowed)
    }

    fn try_combined(&self, a: i128, other: &Self, b: i128) -> Option<Self> {
        let constant = multiply_add(multiply(self.constant, a)?, other.constant, b)?;
        let result = Self {
            terms: None,
            constant,
            has_overflowed: self.has_overflowed || other.has_overflowed,
        };
        let (mut left, mut right) = (self.terms(), other.terms());
        for (kept, scale, rest) in [(self, a, right), (other, b, left)] {
            if scale == 1 && rest.is_empty() {
                return Some(Self { terms: kept.terms.clone(), ..result });
            }
        }
        let mut terms = Buffer::new();
        loop {
            let term;
            (term, left, right) = match (left, right) {
                ([x, xs @ ..], [y, ys @ ..]) if x.0 == y.0 => {
                    ((x.0, multiply_add(multiply(x.1, a)?, y.1, b)?), xs, ys)
                }
                ([x, xs @ ..], _) if right.first().is_none_or(|y| x.0 < y.0) => {
                    ((x.0, multiply(x.1, a)?), xs, right)
                }
                (_, [y, ys @ ..]) => ((y.0, multiply(y.1, b)?), left, ys),
                _ => return Some(result.with_terms(&terms)),
            };
            if term.1 != 0 {
                terms.push(term);
            }
        }
    }
}

/// `a * b`, if it fits and can be negated.
#[inline]
fn multiply(a: i128, b: i128) -> Option<i128> {
    match b {
        1 => Some(a),
        -1 => Some(-a),
        _ => a.checked_mul(b).filter(|&product| product != i128::MIN),
    }
}

/// `base + a * b`, if it fits and can be negated.
#[inline]
pub(super) fn multiply_add(base: i128, a: i128, b: i128) -> Option<i128> {
    base.checked_add(multiply(a, b)?).filter(|&sum| sum != i128::MIN)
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
