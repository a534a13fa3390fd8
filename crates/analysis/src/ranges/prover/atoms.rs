//! Operations on sums that are not linear. Each result is a new variable, with constraints that tie
//! it to its operands. Equal operands give the same variable.

use irlens_ir::{BlockId, Signedness};

use super::claims::Claim;
use super::problem::Problem;
use super::sum::{Sum, divide_down};
use super::system::End;
use super::terms::limits;

/// A mask with more runs of ones is treated as a variable.
const MAX_RUNS: u32 = 4;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Atom {
    /// Rounded down.
    Floor(Sum, i128),
    /// Rounded towards zero.
    Quotient(Sum, Sum),
    Product(Sum, Sum),
    PowerOfTwo(Sum),
    And(Sum, Sum),
    /// How often the loop with this header has gone round, as seen from this frame.
    Trips(BlockId, usize),
}

impl Problem<'_, '_> {
    pub fn variable(&mut self, (least, greatest): (i128, i128)) -> Sum {
        self.variable_within([Some(least), Some(greatest)])
    }

    fn variable_within(&mut self, limits: [Option<i128>; 2]) -> Sum {
        let bounds = &mut self.known.bounds.0;
        bounds.push(limits.map(|limit| limit.map(|number| (number, 0))));
        Sum::of(bounds.len() - 1)
    }

    /// The limits that `sum` has whatever is assumed.
    pub fn span(&self, sum: &Sum) -> [Option<i128>; 2] {
        End::BOTH.map(|end| self.known.bounds.limit(sum, end).map(|(number, _)| number))
    }

    pub fn atom(&mut self, atom: Atom, define: impl FnOnce(&mut Self) -> Sum) -> Sum {
        if let Some((_, sum)) = self.known.atoms.iter().find(|(it, _)| *it == atom) {
            return sum.clone();
        }
        let sum = define(self);
        self.known.atoms.push((atom, sum.clone()));
        sum
    }

    /// The number of this type that has the same low bits as `sum`.
    pub fn wrapped(&mut self, sum: &Sum, width: u32, sign: Signedness) -> Sum {
        let (least, _) = limits(width, sign);
        let wraps = self.floor(&sum.clone().offset(-least), 1 << width);
        sum.combined(1, &wraps, -(1 << width))
    }

    /// Whole multiples of the positive `divisor` are taken out first, so that a wrap of a wrap, or
    /// a mask of a truncation, comes to the same variable as the direct way.
    pub fn floor(&mut self, sum: &Sum, divisor: i128) -> Sum {
        if sum.has_overflowed {
            return sum.clone();
        }
        let mut whole = sum.map_terms(|_, factor| {
            let quotient = divide_down(factor, divisor);
            (factor.abs() >= divisor && quotient.wrapping_mul(divisor) == factor)
                .then_some(quotient)
        });
        whole.constant = divide_down(sum.constant, divisor);
        let rest = sum.combined(1, &whole, -divisor);
        let span = self.span(&rest).map(|limit| limit.map(|it| divide_down(it, divisor)));
        if let [Some(least), Some(greatest)] = span
            && least == greatest
        {
            return whole.offset(least);
        }
        whole.plus(&self.atom(Atom::Floor(rest.clone(), divisor), |problem| {
            // Going on from an earlier quotient keeps a chain where there would be a tangle.
            let earlier = problem.known.atoms.iter().filter_map(|(atom, quotient)| match atom {
                Atom::Floor(sum, part) if *sum == rest && divisor % part == 0 => {
                    Some((*part, quotient))
                }
                _ => None,
            });
            if let Some((part, quotient)) = earlier.max_by_key(|it| it.0) {
                return problem.floor(&quotient.clone(), divisor / part);
            }
            let quotient = problem.variable_within(span);
            problem.between(&rest.combined(1, &quotient, -divisor), (0, divisor - 1));
            quotient
        }))
    }

    /// The quotient and the remainder of two numbers of this type.
    pub fn divided(&mut self, a: &Sum, divisor: &Sum, width: u32, sign: Signedness) -> [Sum; 2] {
        let zero = Sum::default();
        let quotient = match divisor.as_constant() {
            Some(divisor @ 1..) if sign == Signedness::Unsigned => self.floor(a, divisor),
            _ => self.atom(Atom::Quotient(a.clone(), divisor.clone()), |problem| {
                let quotient = problem.variable(limits(width, sign));
                let rest = a.minus(&problem.product(&quotient, divisor));
                let upwards = |a, rest| {
                    vec![
                        Claim::at_most(&zero, a),
                        Claim::at_most(&zero, rest),
                        Claim::below(rest, divisor),
                    ]
                };
                let (negated, negated_rest) = (a.times(-1), rest.times(-1));
                let cases = [upwards(a, &rest), upwards(&negated, &negated_rest)];
                problem.one_of(match sign {
                    Signedness::Unsigned => cases[..1].to_vec(),
                    Signedness::Signed => {
                        [&cases[..], &[vec![Claim::below(divisor, &zero)]]].concat()
                    }
                });
                quotient
            }),
        };
        let remainder = a.minus(&self.product(&quotient, divisor));
        [quotient, remainder]
    }

    /// All that is used of a product is that it grows with one factor while the other stays.
    pub fn product(&mut self, a: &Sum, b: &Sum) -> Sum {
        match (a.as_constant(), b.as_constant()) {
            (Some(factor), _) => return b.times(factor),
            (_, Some(factor)) => return a.times(factor),
            _ => {}
        }
        let (a, b) =
            if (a.terms(), a.constant) <= (b.terms(), b.constant) { (a, b) } else { (b, a) };
        self.atom(Atom::Product(a.clone(), b.clone()), |problem| {
            let is_natural = [a, b].iter().all(|it| problem.span(it)[0] >= Some(0));
            let product = problem.variable_within([is_natural.then_some(0), None]);
            for (factor, shared) in [(a, b), (b, a)] {
                if let Some(greatest) = problem.span(factor)[1].filter(|_| is_natural) {
                    problem.claim(Claim::at_most(&product, &shared.times(greatest)));
                }
                let others = problem.known.atoms.iter().filter_map(|(atom, sum)| match atom {
                    Atom::Product(x, y) if x == shared => Some([y.clone(), sum.clone()]),
                    Atom::Product(x, y) if y == shared => Some([x.clone(), sum.clone()]),
                    _ => None,
                });
                for other in others.chain([Default::default()]).collect::<Vec<_>>() {
                    problem.grows(shared, &factor.minus(&other[0]), &product.minus(&other[1]));
                }
            }
            product
        })
    }

    /// `growth` is `step` times `shared`.
    fn grows(&mut self, shared: &Sum, step: &Sum, growth: &Sum) {
        let zero = Sum::default();
        let by = |sign| {
            let (step, growth) = (step.times(sign), growth.times(sign));
            vec![
                Claim::at_most(&zero, shared),
                Claim::below(&zero, &step),
                Claim::at_most(shared, &growth),
            ]
        };
        let stays = vec![Claim::Zero(step.clone()), Claim::Zero(growth.clone())];
        self.one_of([by(1), stays, by(-1), vec![Claim::below(shared, &zero)]]);
    }

    /// What a shift of a number of this width by `amount` multiplies or divides it by.
    pub fn power_of_two(&mut self, amount: &Sum, width: u32) -> Sum {
        match amount.as_constant() {
            Some(amount) if (0..width.into()).contains(&amount) => (1 << amount).into(),
            _ => self.atom(Atom::PowerOfTwo(amount.clone()), |problem| {
                problem.between(amount, (0, i128::from(width) - 1));
                problem.variable((1, 1 << 63))
            }),
        }
    }

    /// The bitwise `and` of two unsigned numbers.
    pub fn and(&mut self, a: &Sum, b: &Sum, width: u32) -> Sum {
        for (mask, other) in [(b, a), (a, b)] {
            // Each run of ones starts and ends where a bit differs from the one below it.
            let Some(edges) = mask.as_constant().map(|mask| mask ^ (mask << 1)) else { continue };
            if edges.count_ones() <= 2 * MAX_RUNS {
                let bits: Vec<_> = (0..=width).filter(|bit| edges >> bit & 1 == 1).collect();
                let runs = bits.as_chunks().0.iter().map(|&[start, end]| {
                    let [below, upto] = [start, end].map(|bit| match bit == width {
                        true => other.clone(),
                        false => self.wrapped(other, bit, Signedness::Unsigned),
                    });
                    let run = upto.minus(&below);
                    if bits.len() == 2 {
                        return run;
                    }
                    // With a variable for each run, a test of the whole settles each one.
                    let field =
                        self.variable(limits(end - start, Signedness::Unsigned)).times(1 << start);
                    self.claim(Claim::equal(&run, &field));
                    field
                });
                return runs.fold(Sum::default(), |all, run| all.plus(&run));
            }
        }
        self.atom(Atom::And(a.clone(), b.clone()), |problem| {
            let all = limits(width, Signedness::Unsigned);
            let shared = problem.variable(all);
            problem.claim(Claim::at_most(&shared, a));
            problem.claim(Claim::at_most(&shared, b));
            problem.claim(Claim::at_most(&a.plus(b).minus(&shared), &all.1.into()));
            shared
        })
    }
}
