//! Phis: a choice of edges at a join, and counters and invariants at the head of a loop.
//!
//! Invariants are found as in Houdini (Flanagan and Leino, 2001): guess orderings, assume them all,
//! and drop those that an edge into the header does not establish, until the rest support each other.

use std::rc::Rc;

use foldhash::HashMap;
use irlens_ir::IntPredicate::{Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BlockId, Flags, InstId, IntPredicate, Op, Signedness, Value};
use smallvec::{SmallVec, smallvec};

use super::atoms::Atom;
use super::claims::Claim;
use super::conditions::{MAX_EDGES, is_transparent, tested_by};
use super::problem::{Node, Problem, ROOT};
use super::sum::Sum;
use super::terms::{Reading, bits, limits, promised};
use super::{Premise, Prover};
use crate::ranges::Site;

/// How many joins one case may choose an edge for.
const MAX_MERGES: usize = 6;

/// How many phis of a header get invariants.
const MAX_PHIS: usize = 6;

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

/// What a problem makes of the phis at the head of a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Loops {
    /// They are on their first or second trip. This proves nothing, but what can happen there is not
    /// worth an induction.
    OnTrial,
    /// They keep their invariants, whose proofs may go this many loops deep.
    ByInduction(u8),
}

/// The invariants of a header for one sign, by the depth of induction that was allowed.
pub(super) type Cache = HashMap<(BlockId, Signedness, u8), Rc<[Invariant]>>;

/// The invariants that are being proved, which hold of all earlier trips.
#[derive(Clone, Copy)]
pub(super) struct Hypothesis<'a> {
    header: BlockId,
    sign: Signedness,
    invariants: &'a [Invariant],
}

/// A phi to which every trip adds the same constant.
struct Counter {
    start: Value,
    step: ApInt,
    flags: Flags,
}

type Blocks = SmallVec<[BlockId; 2]>;

impl Problem<'_, '_> {
    /// The flags of an instruction, or of the step of a counter.
    pub fn flags_of(&self, value: Value) -> Flags {
        let Value::Inst(inst) = value else { return Flags::empty() };
        self.prover.counter(inst).map_or(self.body.function[inst].flags, |counter| counter.flags)
    }

    /// The counters of a loop share its number of trips, which relates them to each other.
    pub fn counter(&mut self, phi: InstId, frame: usize, sign: Signedness) -> Option<Reading> {
        let counter = self.prover.counter(phi).filter(|_| self.loops != Loops::OnTrial)?;
        let exact = promised(counter.flags, sign);
        let step = counter.step.to_i128(exact.unwrap_or(Signed))?;
        Some((
            self.counted(phi, Node { value: counter.start, frame }, step, exact.unwrap_or(sign)),
            exact,
        ))
    }

    fn counted(&mut self, phi: InstId, start: Node, step: i128, sign: Signedness) -> Sum {
        let trips = Atom::Trips(self.body.function.block_of(phi), start.frame);
        let trips = self.atom(trips, |problem| problem.variable(limits(64, Unsigned)));
        self.term(start, sign).combined(1, &trips, step)
    }

    /// Brings in what can be said of a phi that has just been read as `sum`.
    pub fn follow_phi(
        &mut self,
        Node { value, frame }: Node,
        sign: Signedness,
        sum: Sum,
    ) -> Option<()> {
        let (phi, block) = (value.as_inst()?, self.body.home(value)?);
        let (_, latches) = self.prover.edges_into(block)?;
        // A condition on one counter bounds the trips, and so the others.
        let phis =
            self.prover.counter(phi).into_iter().flat_map(|_| self.body.function.phis(block));
        let counters: SmallVec<[_; MAX_PHIS]> =
            phis.take(MAX_PHIS).filter(|&it| self.prover.counter(it).is_some()).collect();
        counters
            .into_iter()
            .for_each(|it| self.note_conditions_on(Node { value: it.into(), frame }));
        if let Loops::ByInduction(depth) = self.loops
            && !latches.is_empty()
        {
            let invariants = match self.hypothesis {
                Some(it) if (it.header, it.sign) == (block, sign) => it.invariants.into(),
                _ => self.prover.invariants(block, sign, depth.checked_sub(1)?),
            };
            let own = invariants.iter().filter(|it| it.phi == phi);
            self.known.invariants.extend(own.map(|&invariant| (invariant, frame, self.case)));
            return Some(());
        }
        let chosen = self.known.frames.iter().skip(1).position(|it| {
            it.parent == frame && matches!(it.site, Site::Edge(_, to) if to == block)
        });
        match chosen {
            Some(chosen) => {
                self.rest_on(self.known.frames[chosen + 1].case);
                self.takes_entry(value, chosen + 1, sign, sum);
            }
            None => {
                self.given(Premise::Definition(phi), |problem| problem.choose_edge(block, frame))?
            }
        }
        Some(())
    }

    /// `block` was entered by one of its edges. A loop goes round once at most, and only on trial.
    pub fn choose_edge(&mut self, block: BlockId, frame: usize) {
        let has_gone_round =
            matches!(self.known.frames[frame].site, Site::Edge(_, to) if to == block);
        let merges = &mut self.known.merges;
        if let Some((mut entries, latches)) = self.prover.edges_into(block)
            && merges.len() < MAX_MERGES
            && !merges.contains(&(block, frame))
        {
            merges.push((block, frame));
            entries.extend(latches.into_iter().filter(|_| !has_gone_round));
            self.one_of(entries.iter().map(|&from| vec![Claim::Entered(from, block, frame)]));
        }
    }

    /// States an invariant whose other side is known not to be poison, if one is left.
    pub fn apply_an_invariant(&mut self) -> bool {
        let ready =
            self.known.invariants.iter().zip(0..).find_map(|(&(it, frame, case), index)| {
                let base_case = match self.first_term(Node { value: it.base, frame }) {
                    _ if self.known.applied.contains(&index) => return None,
                    _ if it.counts || self.prover.is_never_poison(it.base) => 0,
                    base => base?.case,
                };
                Some((it, frame, case | base_case, index))
            });
        let Some((invariant, frame, case, index)) = ready else { return false };
        self.known.applied.push(index);
        self.rest_on(case);
        self.given(Premise::Invariant(invariant), |problem| match invariant.counts {
            true => problem.counts(invariant, frame),
            false => problem.holds(invariant, [invariant.phi.into(), invariant.base], frame),
        });
        true
    }

    fn counts(
        &mut self,
        Invariant { phi, predicate, base, .. }: Invariant,
        frame: usize,
    ) -> Option<()> {
        let (step, sign) =
            (self.prover.counter(phi)?.step.to_i128(Signed)?, predicate.signedness()?);
        let counted = self.counted(phi, Node { value: base, frame }, step, sign);
        self.claim(Claim::Is(Node { value: phi.into(), frame }, sign, counted));
        Some(())
    }

    /// The next step of the counter `phi` wraps.
    fn wraps(&mut self, phi: InstId, sign: Signedness) -> Option<()> {
        let step = self.prover.counter(phi)?.step;
        let next =
            self.term(Node { value: phi.into(), frame: ROOT }, sign).offset(step.to_i128(Signed)?);
        let (least, greatest) = limits(step.width(), sign);
        self.claim(match step.is_negative() {
            true => Claim::below(&next, &least.into()),
            false => Claim::below(&greatest.into(), &next),
        });
        Some(())
    }

    /// States `invariant` of these two values, in place of its own.
    fn holds(&mut self, invariant: Invariant, sides: [Value; 2], frame: usize) -> Option<()> {
        let sign = invariant.predicate.signedness()?;
        let [left, mut right] = sides.map(|value| self.term(Node { value, frame }, sign));
        if invariant.offset != 0 {
            let width = bits(self.body, invariant.base)?;
            right = self.wrapped(&right.offset(invariant.offset.into()), width, sign);
        }
        self.ordered(&left, invariant.predicate, &right);
        Some(())
    }
}

impl Prover<'_> {
    /// The reachable predecessors of `block` that it does not dominate, and those that it does.
    fn edges_into(&self, block: BlockId) -> Option<(Blocks, Blocks)> {
        let mut all: Blocks = self.body.function.predecessors(block).take(MAX_EDGES + 1).collect();
        if all.len() > MAX_EDGES {
            return None;
        }
        all.retain(|from| self.dominators.is_reachable(*from));
        all.sort_unstable();
        all.dedup();
        Some(all.into_iter().partition(|&from| !self.dominators.dominates(block, from)))
    }

    /// What `phi` takes from each of `blocks`, if that is one value.
    fn common_entry(&self, phi: InstId, blocks: &[BlockId]) -> Option<Value> {
        let mut entries = blocks.iter().map(|&from| self.body.entry(phi.into(), from));
        entries.next()?.filter(|&first| entries.all(|other| other == Some(first)))
    }

    fn counter(&self, phi: InstId) -> Option<Counter> {
        let function = self.body.function;
        let header = (function[phi].op == Op::Phi).then(|| function.block_of(phi))?;
        let (entries, latches) = self.edges_into(header)?;
        let next = self.common_entry(phi, &latches)?;
        let (start, inst) = (self.common_entry(phi, &entries)?, next.as_inst()?);
        let mut flags = function[inst].flags;
        let step = match function[inst].op {
            _ if function.operands(inst).next() != Some(phi.into()) => return None,
            Op::Gep(source) => {
                let step = self.body.distance(
                    source,
                    function.operands(inst).skip(1),
                    bits(self.body, next)?,
                )?;
                flags.set(
                    Flags::NUW,
                    flags.intersects(Flags::NUW | Flags::NUSW) && !step.is_negative(),
                );
                step
            }
            _ => self.body.offset(next)?.1,
        };
        Some(Counter { start, step, flags })
    }

    /// Poison from outside the function could as well be a number, so it does not count. A phi is
    /// safe if a branch has just compared each of its other entries.
    fn is_never_poison(&self, value: Value) -> bool {
        let body = self.body;
        let is_input =
            |value| body.op(value).is_none_or(|op| matches!(op, Op::Load(_) | Op::Freeze));
        let is_compared = |(value, from)| {
            let compare = tested_by(body, from).and_then(|test| body.compare(test));
            is_input(value) || compare.is_some_and(|(_, operands)| operands.contains(&value))
        };
        let phi = value.as_inst().filter(|&inst| body.function[inst].op == Op::Phi);
        is_input(value) || phi.is_some_and(|phi| body.function.incoming(phi).all(is_compared))
    }

    fn invariants(&mut self, header: BlockId, sign: Signedness, depth: u8) -> Rc<[Invariant]> {
        if let Some(known) = self.invariants.get(&(header, sign, depth)) {
            return known.clone();
        }
        let (entries, latches) = self.edges_into(header).unwrap_or_default();
        let mut standing = self.guesses(header, &entries, sign);
        let mut sift = |standing: &mut Vec<Invariant>, edges: &[BlockId]| {
            let invariants = &standing.clone();
            let hypothesis = Hypothesis { header, sign, invariants };
            standing.retain(|&it| {
                edges.iter().all(|&from| self.establishes(from, it, hypothesis, depth))
            });
            standing.len() < invariants.len()
        };
        sift(&mut standing, &entries);
        while sift(&mut standing, &latches) {}
        self.invariants.entry((header, sign, depth)).or_insert(standing.into()).clone()
    }

    fn establishes(
        &mut self,
        from: BlockId,
        invariant: Invariant,
        hypothesis: Hypothesis,
        depth: u8,
    ) -> bool {
        let (body, edge) = (self.body, Site::Edge(from, hypothesis.header));
        let is_latch = self.dominators.dominates(hypothesis.header, from);
        let arriving = [invariant.phi.into(), invariant.base].map(|value| {
            let is_own = body.home(value) == Some(hypothesis.header);
            body.entry(value, from).filter(|_| is_own).unwrap_or(value)
        });
        if invariant.counts && !is_latch {
            return true;
        }
        let mut problem = Problem::new(self, edge, Loops::ByInduction(depth));
        problem.hypothesis = is_latch.then_some(hypothesis);
        let denial = Invariant { predicate: invariant.predicate.when(false), ..invariant };
        let deny = |problem: &mut Problem| {
            problem.note_condition(edge, ROOT);
            match invariant.counts {
                true => problem.wraps(invariant.phi, hypothesis.sign),
                false => problem.holds(denial, arriving, ROOT),
            };
        };
        problem.refute(deny).is_some()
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
