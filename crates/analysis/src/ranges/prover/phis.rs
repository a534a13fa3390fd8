//! Reads phis: as a choice of edges at a join, and by counters and invariants at the head of a loop.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BlockId, Flags, InstId, Signedness, Value};
use smallvec::SmallVec;

use super::Premise;
use super::atoms::Atom;
use super::claims::Claim;
use super::induction::{Invariant, MAX_PHIS};
use super::problem::{Failure, Node, Problem, ROOT};
use super::sum::Sum;
use super::terms::{Reading, bits, limits, promised};
use crate::ranges::Site;

/// How many joins one case may choose an edge for.
const MAX_MERGES: usize = 4;

/// What a problem makes of the phis at the head of a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Loops {
    /// They are on their first or second trip. This proves nothing, but what can happen there is not
    /// worth an induction.
    OnTrial,
    /// They keep their invariants, whose proofs may go this many loops deep.
    ByInduction(u8),
}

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
            let induction;
            let invariants = match (self.hypothesis, depth.checked_sub(1)) {
                (Some(it), _) if (it.header, it.sign) == (block, sign) => it.invariants,
                (_, Some(depth)) => {
                    induction = self.prover.induction(block, sign, depth);
                    &induction.invariants
                }
                (_, None) => {
                    self.failure = Failure::TooShallow;
                    return None;
                }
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
    pub fn wraps(&mut self, phi: InstId, sign: Signedness) -> Option<()> {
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
    pub fn holds(&mut self, invariant: Invariant, sides: [Value; 2], frame: usize) -> Option<()> {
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
