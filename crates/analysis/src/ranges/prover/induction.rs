//! Finds the invariants of loops.
//!
//! As in Houdini (Flanagan and Leino, 2001): guess orderings, assume them all, and drop those that
//! an edge into the header does not establish, until the rest support each other. Most need no
//! other loop's invariants, so each depth of induction tries only what the one below has left.

use std::cmp::Ordering;
use std::rc::Rc;

use foldhash::HashMap;
use irlens_ir::IntPredicate::{Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BlockId, ConstKind, InstId, IntPredicate, Op, Signedness, Value};
use smallvec::{SmallVec, smallvec};

use super::conditions::is_transparent;
use super::phis::Loops;
use super::problem::{Failure, Problem, ROOT};
use super::terms::{bits, promised};
use super::{Premise, Prover};
use crate::ranges::Site;
use crate::ranges::body::Body;

/// How many phis of a header get invariants.
pub(super) const MAX_PHIS: usize = 6;

/// How many values computed from a phi are searched for compares, and how many users of each.
const MAX_DERIVED: usize = 12;

/// How many invariants are guessed for one phi.
const MAX_GUESSES: usize = 16;

/// Says that `phi predicate base + offset` whenever neither value is poison. The two may differ in
/// width, and the sum wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invariant {
    /// A phi of a loop's header.
    pub phi: InstId,
    /// An ordering.
    pub predicate: IntPredicate,
    /// Another phi of that header, or a value from before the loop.
    pub base: Value,
    /// A constant, so that the flags of the `add` that it came from need not hold.
    pub offset: i64,
    /// Whether more holds: the phi counts from `base`, and never wraps.
    pub counts: bool,
}

/// The invariants of a header for one sign, by the depth of induction that was allowed.
pub(super) type Cache = HashMap<(BlockId, Signedness, u8), Rc<Induction>>;

/// How far the guesses for one header have got.
#[derive(Default)]
pub(super) struct Induction {
    /// Those that hold on every trip.
    pub invariants: Vec<Invariant>,
    /// Those that hold on entering the loop.
    initial: Vec<Invariant>,
    /// Those that do not, whatever the invariants of other loops are.
    hopeless: Vec<Invariant>,
    /// Whether a proof failed that had to do without the invariants of another loop.
    may_grow: bool,
}

/// The invariants that are being proved, which hold of all earlier trips.
#[derive(Clone, Copy)]
pub(super) struct Hypothesis<'a> {
    pub header: BlockId,
    pub sign: Signedness,
    pub invariants: &'a [Invariant],
}

impl Prover<'_> {
    pub(super) fn induction(
        &mut self,
        header: BlockId,
        sign: Signedness,
        depth: u8,
    ) -> Rc<Induction> {
        if let Some(known) = self.inductions.get(&(header, sign, depth)) {
            return known.clone();
        }
        let found = match depth.checked_sub(1).map(|depth| self.induction(header, sign, depth)) {
            Some(shallow) if !shallow.may_grow => shallow,
            shallow => Rc::new(self.sift(header, sign, depth, &shallow.unwrap_or_default())),
        };
        self.inductions.entry((header, sign, depth)).or_insert(found).clone()
    }

    fn sift(
        &mut self,
        header: BlockId,
        sign: Signedness,
        depth: u8,
        shallow: &Induction,
    ) -> Induction {
        let (entries, latches) = self.edges_into(header).unwrap_or_default();
        let mut found = Induction::default();
        for guess in self.guesses(header, &entries, sign) {
            let hypothesis = Hypothesis { header, sign, invariants: &[] };
            let outcome = match guess.counts || shallow.initial.contains(&guess) {
                true => Ok(Vec::new()),
                false if shallow.hopeless.contains(&guess) => Err(Failure::Final),
                false => self.establish(&entries, guess, hypothesis, depth),
            };
            match outcome {
                Ok(_) => found.initial.push(guess),
                Err(Failure::Final) => found.hopeless.push(guess),
                Err(Failure::TooShallow) => found.may_grow = true,
            }
        }
        // Each stays with the invariants that its proof used, and is proved again if one has gone.
        let mut standing: Vec<_> = (found.initial.iter())
            .map(|&guess| (guess, shallow.invariants.contains(&guess).then(Vec::new)))
            .collect();
        while found.invariants.len() != standing.len() {
            found.invariants = standing.iter().map(|it| it.0).collect();
            let hypothesis = Hypothesis { header, sign, invariants: &found.invariants };
            let has_gone =
                |it: &Invariant| found.initial.contains(it) && !found.invariants.contains(it);
            standing.retain_mut(|(guess, support)| {
                if support.as_ref().is_none_or(|used| used.iter().any(has_gone)) {
                    let outcome = self.establish(&latches, *guess, hypothesis, depth);
                    found.may_grow |= outcome == Err(Failure::TooShallow);
                    *support = outcome.ok();
                }
                support.is_some()
            });
        }
        found
    }

    /// The invariants by which `invariant` holds on arriving from each of `blocks`.
    fn establish(
        &mut self,
        blocks: &[BlockId],
        invariant: Invariant,
        hypothesis: Hypothesis,
        depth: u8,
    ) -> Result<Vec<Invariant>, Failure> {
        let (body, mut used) = (self.body, Vec::new());
        let denial = Invariant { predicate: invariant.predicate.when(false), ..invariant };
        for &from in blocks {
            let edge = Site::Edge(from, hypothesis.header);
            let is_latch = self.dominators.dominates(hypothesis.header, from);
            let arriving = [invariant.phi.into(), invariant.base].map(|value| {
                let is_own = body.home(value) == Some(hypothesis.header);
                body.entry(value, from).filter(|_| is_own).unwrap_or(value)
            });
            if is_evident(body, invariant, arriving) {
                continue;
            }
            let mut problem = Problem::new(self, edge, Loops::ByInduction(depth));
            problem.hypothesis = is_latch.then_some(hypothesis);
            let premises = problem.refute(|problem| {
                problem.note_condition(edge, ROOT);
                match invariant.counts {
                    true => problem.wraps(invariant.phi, hypothesis.sign),
                    false => problem.holds(denial, arriving, ROOT),
                };
            })?;
            used.extend(premises.into_iter().filter_map(|premise| match premise {
                Premise::Invariant(invariant) => Some(invariant),
                _ => None,
            }));
        }
        Ok(used)
    }

    /// Each phi may stay on one side of its start, of the other phis, and of what it is compared with.
    fn guesses(&self, header: BlockId, entries: &[BlockId], sign: Signedness) -> Vec<Invariant> {
        let body = self.body;
        let [at_most, below, at_least, above] = match sign {
            Unsigned => [Ule, Ult, Uge, Ugt],
            Signed => [Sle, Slt, Sge, Sgt],
        };
        let is_number = |value| bits(body, value) > Some(1);
        let phis = body.function.phis(header).filter(|&phi| is_number(phi.into()));
        let phis =
            phis.take(MAX_DERIVED).map(|phi| (phi, self.counter(phi), self.compared_with(phi)));
        let phis: Vec<_> = phis.filter(|it| !it.2.is_empty()).take(MAX_PHIS).collect();
        let is_steady = |value| {
            body.home(value).is_none_or(|home| self.dominators.strictly_dominates(home, header))
                || phis.iter().any(|it| value == it.0.into())
        };
        // What is compared at the end of a trip is a phi in the next.
        let becomes = |value| {
            let taker = phis.iter().find(|it| body.function.operands(it.0).any(|it| it == value));
            taker.filter(|_| !is_steady(value)).map(|it| (it.0.into(), 0))
        };
        let mut all = Vec::new();
        for &(phi, ref counter, ref compared) in &phis {
            let (from_start, to_limit): (&[_], &[_]) = match counter {
                Some(it) if it.step.is_negative() => (&[at_most], &[at_least, above]),
                Some(_) => (&[at_least], &[at_most, below]),
                None => (&[at_most, at_least], &[at_most, below, at_least, above]),
            };
            let is_monotonic =
                counter.as_ref().is_some_and(|it| promised(it.flags, sign) == Some(sign));
            let start = self.common_entry(phi, entries).filter(|_| counter.is_none());
            let others = phis.iter().filter(|it| counter.is_none() || it.1.is_none());
            let either_side = [at_most, at_least];
            let bounds = (start.into_iter().map(|it| (it, from_start)))
                .chain(compared.iter().map(|&it| (it, to_limit)))
                .chain(others.map(|it| (it.0.into(), &either_side[..])));
            let is_alike = |value| body.address_space(value) == body.address_space(phi.into());
            let first = all.len();
            all.extend(counter.as_ref().filter(|_| !is_monotonic).map(|it| Invariant {
                phi,
                predicate: from_start[0],
                base: it.start,
                offset: 0,
                counts: true,
            }));
            for (bound, predicates) in bounds {
                let offset = body.offset(bound).and_then(|(base, it)| Some((base, it.to_i64()?)));
                let (base, offset) = becomes(bound).or(offset).unwrap_or((bound, 0));
                if base != phi.into() && is_number(base) && is_alike(base) && is_steady(base) {
                    for &predicate in predicates {
                        let guess = Invariant { phi, predicate, base, offset, counts: false };
                        all.extend((!all[first..].contains(&guess)).then_some(guess));
                    }
                }
            }
            all.truncate(first + MAX_GUESSES);
        }
        all
    }

    /// The operands of the compares of `phi`, of its entries, and of values computed from them.
    fn compared_with(&self, phi: InstId) -> Vec<Value> {
        let function = self.body.function;
        let mut derived: SmallVec<[InstId; MAX_DERIVED]> = smallvec![phi];
        let is_in_loop = |&inst: &InstId| {
            self.dominators.dominates(function.block_of(phi), function.block_of(inst))
        };
        derived.extend(function.operands(phi).filter_map(Value::as_inst).filter(is_in_loop));
        let (mut operands, mut next) = (Vec::new(), 0);
        while let Some(&inst) = derived.get(next).filter(|_| next < MAX_DERIVED) {
            next += 1;
            for user in function.users(inst).take(MAX_DERIVED) {
                if let Op::ICmp(_) = function[user].op {
                    operands.extend(function.operands(user));
                } else if is_transparent(self.body, user) && !derived.contains(&user) {
                    derived.push(user);
                }
            }
        }
        operands
    }
}

/// Whether `invariant` holds of these two values by its form: `x <= x`, or `x >= 0`.
fn is_evident(body: Body, invariant: Invariant, [value, base]: [Value; 2]) -> bool {
    let is_reflexive = value == base
        && invariant.predicate.admits(Ordering::Equal)
        && value.as_const().is_none_or(|id| body.context[id].kind != ConstKind::Undef);
    !invariant.counts
        && invariant.offset == 0
        && (is_reflexive || (invariant.predicate == Uge && body.is_zero(base)))
}
