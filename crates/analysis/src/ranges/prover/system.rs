//! Refutes systems of linear constraints on integers, by Fourier–Motzkin elimination.
//!
//! Each constraint is divided by the common factor of its variables and rounded, as in Pugh's Omega
//! test. Variables with small factors go first, so those that count wraps remain to be rounded. A
//! refutation is always right, but one may be missed: a constraint is dropped if its numbers
//! overflow, and the search ends if there are too many.

use num_integer::Integer;
use smallvec::SmallVec;

use super::sum::{Sum, Var, divide_down, multiply_add};

/// How many constraints elimination may hold at once.
const MAX_ROWS: usize = 32;

/// The set of premises that something follows from, one bit each.
pub(super) type Why = u128;

/// Says that a sum is at least zero, or exactly zero.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub sum: Sum,
    pub is_equality: bool,
    pub why: Why,
}

impl Row {
    /// Says that `limit` is this end of `sum`.
    pub fn within(sum: Sum, end: End, limit: i128, why: Why) -> Self {
        Self::at_least_zero(sum.offset(-limit).times(-(end as i128)), why)
    }

    fn at_least_zero(sum: Sum, why: Why) -> Self {
        Self { sum, is_equality: false, why }
    }
}

/// Which end of an interval. As a number, it is the sign of the way outwards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Least = -1,
    Greatest = 1,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Least, Self::Greatest];

    /// The end of a variable at which its multiple is at this end.
    fn through(self, factor: i128) -> Self {
        if (factor > 0) == (self == Self::Greatest) { Self::Greatest } else { Self::Least }
    }
}

/// The least and the greatest value of each variable, where it has one.
#[derive(Clone, Default)]
pub(super) struct Bounds(pub Vec<[Option<(i128, Why)>; 2]>);

impl Bounds {
    fn get(&self, var: Var, end: End) -> Option<(i128, Why)> {
        self.0[var][usize::from(end == End::Greatest)]
    }

    /// How far `sum` can go, if its variables are taken to be independent.
    pub fn limit(&self, sum: &Sum, end: End) -> Option<(i128, Why)> {
        self.limit_without(sum, end, Var::MAX).filter(|_| !sum.has_overflowed)
    }

    fn limit_without(&self, sum: &Sum, end: End, left_out: Var) -> Option<(i128, Why)> {
        let mut terms = sum.terms().iter().filter(|term| term.0 != left_out);
        terms.try_fold((sum.constant, 0), |(total, why), &(var, factor)| {
            let (value, reason) = self.get(var, end.through(factor))?;
            Some((multiply_add(total, value, factor)?, why | reason))
        })
    }

    fn fixed(&self, var: Var) -> Option<(i128, Why)> {
        let [Some(least), Some(greatest)] = &self.0[var] else { return None };
        (least.0 == greatest.0).then_some((least.0, least.1 | greatest.1))
    }

    /// Narrows each variable of `sum`, whose `end` must reach zero.
    fn narrow(&mut self, sum: &Sum, end: End, why: Why) -> Result<(), Why> {
        let slack = self.limit(sum, end).map(|(limit, _)| limit * end as i128);
        for &(var, factor) in sum.terms() {
            if let (Some(slack), [Some(least), Some(greatest)]) = (slack, self.0[var])
                && let Some(spread) = greatest.0.checked_sub(least.0)
                && multiply_add(slack, spread, -factor.abs()).is_some_and(|left| left >= 0)
            {
                continue;
            }
            let Some((rest, reason)) = self.limit_without(sum, end, var) else { continue };
            let side = end.through(-factor);
            // The bound is counted outwards from zero, so that either side rounds down.
            let reach = divide_down(rest * end as i128, factor.abs());
            let slot = &mut self.0[var][usize::from(side == End::Greatest)];
            if slot.is_none_or(|(old, _)| reach < old * side as i128) {
                *slot = Some((reach * side as i128, why | reason));
                if let [Some(least), Some(greatest)] = self.0[var]
                    && least.0 > greatest.0
                {
                    return Err(least.1 | greatest.1);
                }
            }
        }
        Ok(())
    }
}

/// Invariant: each row has two variables or more, and each equality one with a factor of 1 or -1.
#[derive(Clone, Default)]
pub(super) struct System {
    pub bounds: Bounds,
    rows: Vec<Row>,
}

/// How a variable occurs in the rows.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    /// The number of rows that bound it from each side, and their largest factor.
    sides: [(usize, i128); 2],
    is_solved_for: bool,
}

impl System {
    /// Passes over the rows again, so that the bounds from later ones spread through earlier ones.
    pub fn revise(&mut self) -> Result<(), Why> {
        let room = Vec::with_capacity(self.rows.len());
        std::mem::replace(&mut self.rows, room).into_iter().try_for_each(|row| self.insert(row))
    }

    /// Fails with the premises of a contradiction, or else says whether it is sure to find none.
    pub fn eliminate_all(mut self) -> Result<bool, Why> {
        let mut room = Vec::new();
        // Ends because each round removes a variable.
        while !self.is_met_at_least_values() {
            room.resize(self.bounds.0.len(), Occurrences::default());
            match self.cheapest(&mut room).filter(|_| self.rows.len() <= MAX_ROWS) {
                Some(var) => self.eliminate(var)?,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Most systems can be met, and narrowing has often moved the least values to a solution.
    fn is_met_at_least_values(&self) -> bool {
        self.rows.iter().rev().all(|Row { sum, is_equality, .. }| {
            let value = sum.terms().iter().try_fold(sum.constant, |total, &(var, factor)| {
                multiply_add(total, self.bounds.get(var, End::Least)?.0, factor)
            });
            value.is_some_and(|value| value == 0 || (value > 0 && !is_equality))
        })
    }

    /// Adds a row, and narrows the bounds by it.
    pub fn insert(&mut self, Row { mut sum, is_equality, mut why }: Row) -> Result<(), Why> {
        if sum.terms().iter().any(|term| self.bounds.fixed(term.0).is_some()) {
            let mut constant = Some(sum.constant);
            sum = sum.map_terms(|var, factor| {
                let Some((value, reason)) = self.bounds.fixed(var) else { return Some(factor) };
                constant = constant.and_then(|it| multiply_add(it, value, factor));
                why |= reason;
                None
            });
            sum.has_overflowed |= constant.is_none();
            sum.constant = constant.unwrap_or_default();
        }
        if sum.has_overflowed {
            return Ok(());
        }
        if sum.terms().is_empty() {
            let holds = sum.constant == 0 || (sum.constant > 0 && !is_equality);
            return if holds { Ok(()) } else { Err(why) };
        }
        if sum.terms().iter().all(|term| term.1.abs() != 1) {
            if is_equality {
                self.insert(Row::at_least_zero(sum.times(-1), why))?;
                return self.insert(Row::at_least_zero(sum, why));
            }
            let common = sum.terms().iter().fold(0, |common, term| term.1.gcd(&common));
            sum = sum.map_terms(|_, factor| Some(divide_down(factor, common)));
            sum.constant = divide_down(sum.constant, common);
        }
        self.bounds.narrow(&sum, End::Greatest, why)?;
        if is_equality {
            self.bounds.narrow(&sum, End::Least, why)?;
        }
        let is_implied = || self.bounds.limit(&sum, End::Least).is_some_and(|it| it.0 >= 0);
        if sum.terms().len() == 1 || (!is_equality && is_implied()) {
            return Ok(());
        }
        let row = Row { sum, is_equality, why };
        let is_twin = |old: &&mut Row| !old.is_equality && old.sum.terms() == row.sum.terms();
        match self.rows.iter_mut().find(is_twin).filter(|_| !is_equality) {
            Some(twin) if row.sum.constant < twin.sum.constant => *twin = row,
            Some(_) => {}
            None => self.rows.push(row),
        }
        Ok(())
    }

    /// The variable whose elimination loses least, and then makes the fewest rows. `all` is room
    /// for each variable, and is left blank.
    fn cheapest(&self, all: &mut [Occurrences]) -> Option<Var> {
        let mut present = SmallVec::<[Var; 32]>::new();
        for row in &self.rows {
            for &(var, factor) in row.sum.terms() {
                let Occurrences { sides, is_solved_for } = &mut all[var];
                if sides[0].0 + sides[1].0 == 0 {
                    present.push(var);
                }
                *is_solved_for |= row.is_equality && factor.abs() == 1;
                let (count, largest) = &mut sides[usize::from(factor < 0)];
                (*count, *largest) = (*count + 1, factor.abs().max(*largest));
            }
        }
        let costs = present.iter().map(|&var| {
            let Occurrences { sides: [(below, a), (above, b)], is_solved_for } =
                std::mem::take(&mut all[var]);
            // With unit factors on one side, no integer solution is gained.
            (!is_solved_for, a.min(b).max(1), (below + 1) * (above + 1), var)
        });
        let (.., cheapest) = costs.min()?;
        present.into_iter().find(|&var| self.bounds.fixed(var).is_some()).or(Some(cheapest))
    }

    fn eliminate(&mut self, var: Var) -> Result<(), Why> {
        let mut rows = Vec::with_capacity(self.rows.len() + End::BOTH.len());
        rows.extend(self.rows.extract_if(.., |row| row.sum.factor(var) != 0));
        if self.bounds.fixed(var).is_some() {
            return rows.into_iter().try_for_each(|row| self.insert(row));
        }
        for end in End::BOTH {
            rows.extend(
                self.bounds
                    .get(var, end)
                    .map(|(value, why)| Row::within(Sum::of(var), end, value, why)),
            );
        }
        let solves = |row: &Row| row.is_equality && row.sum.factor(var).abs() == 1;
        if let Some(pivot) = rows.iter().position(solves).map(|at| rows.swap_remove(at)) {
            return rows.into_iter().try_for_each(|row| {
                let multiple = -row.sum.factor(var) * pivot.sum.factor(var);
                let sum = row.sum.combined(1, &pivot.sum, multiple);
                self.insert(Row { sum, why: row.why | pivot.why, ..row })
            });
        }
        // Equalities go first, so none is left among `rows`.
        for lower in rows.iter().filter(|row| row.sum.factor(var) > 0) {
            for upper in rows.iter().filter(|row| row.sum.factor(var) < 0) {
                let (a, b) = (lower.sum.factor(var), -upper.sum.factor(var));
                let common = if a == 1 || b == 1 { 1 } else { a.gcd(&b) };
                let (a, b) = (divide_down(a, common), divide_down(b, common));
                let sum = lower.sum.combined(b, &upper.sum, a);
                self.insert(Row::at_least_zero(sum, lower.why | upper.why))?;
            }
        }
        Ok(())
    }
}
