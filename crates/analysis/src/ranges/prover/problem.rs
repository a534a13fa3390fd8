//! What is being assumed, and the search through its cases for a contradiction.
//!
//! Invariant: a value is read only if it cannot be poison in the case at hand, because the goal or a
//! branch would then be poison too. So its flags may be trusted. The arm of a `select` and the entry
//! of a phi are therefore read only within their own case.

use std::rc::Rc;

use irlens_ir::{BlockId, InstId, Value};
use smallvec::SmallVec;

use super::atoms::Atom;
use super::bounded::Bounded;
use super::claims::Claim;
use super::induction::{Hypothesis, Invariant};
use super::phis::Loops;
use super::sum::Sum;
use super::system::{Bounds, Row, System, Why};
use super::terms::Term;
use super::{Premise, Prover};
use crate::ranges::Site;
use crate::ranges::body::Body;

/// How many cases one refutation may try.
const MAX_CASES: u32 = 200;

/// How many conditions one case may hold.
const MAX_CONDITIONS: usize = 8;

/// How many of them one value may bring in.
const CONDITIONS_PER_VALUE: usize = 6;

/// The frame of the place that the problem is about.
pub(super) const ROOT: usize = 0;

/// A moment of the execution. Every frame but the root is an edge by which its parent was reached.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub site: Site,
    pub parent: usize,
    /// The case that chose the edge.
    pub case: Why,
}

/// A value as it was last computed before a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub value: Value,
    pub frame: usize,
}

pub(super) type Case = Vec<Claim>;

/// Lists only grow within a case, so leaving it is cutting them back.
macro_rules! assumptions {
    ($($(#[$doc:meta])* $name:ident: $item:ty,)*) => {
        #[derive(Default)]
        pub(super) struct Assumptions {
            pub bounds: Bounds,
            $($(#[$doc])* pub $name: Vec<$item>,)*
        }

        #[derive(Default)]
        struct Lengths {
            bounds: usize,
            $($name: usize,)*
        }

        impl Assumptions {
            fn lengths(&self) -> Lengths {
                Lengths { bounds: self.bounds.0.len(), $($name: self.$name.len(),)* }
            }

            fn cut_back(&mut self, lengths: Lengths) {
                self.bounds.0.truncate(lengths.bounds);
                $(self.$name.truncate(lengths.$name);)*
            }
        }
    };
}

assumptions! {
    /// One case of each holds.
    choices: (Rc<[Case]>, Why),
    /// What each bit of a [`Why`] stands for. A case is no premise.
    premises: Option<Premise>,
    frames: Frame,
    terms: Term,
    atoms: (Atom, Sum),
    bounded: Bounded,
    /// Edges and assumes, with their frames.
    conditions: (Site, usize),
    /// The invariants of the phis read so far, with the frames and cases of those.
    invariants: (Invariant, usize, Why),
    /// The indices of those that are in use.
    applied: usize,
    /// The blocks whose phis have a choice of edges, with their frames.
    merges: (BlockId, usize),
}

pub(super) struct Problem<'p, 'f> {
    pub prover: &'p mut Prover<'f>,
    pub body: Body<'f>,
    pub known: Assumptions,
    /// What the case being stated adds to the system.
    pub rows: Vec<Row>,
    pub loops: Loops,
    pub hypothesis: Option<Hypothesis<'p>>,
    /// Premises that the proof has to do without.
    pub unused: &'p [Premise],
    /// How many instructions deep the reading of a value has gone.
    pub nesting: u32,
    /// The innermost case.
    pub case: Why,
    /// That case and the premise that is being stated.
    pub why: Why,
    /// What to report if no contradiction is found.
    pub failure: Failure,
    cases_left: u32,
    /// Whether the last elimination ended without a contradiction, rather than giving up.
    may_hold: bool,
}

/// Why no contradiction was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Failure {
    /// A deeper induction would change nothing.
    Final,
    /// It met a loop whose invariants it was not allowed to work out.
    TooShallow,
}

/// A contradiction. It follows from `why`, and from the premises of cases that have been left.
struct Conflict {
    why: Why,
    premises: Vec<Premise>,
}

impl From<Why> for Conflict {
    fn from(why: Why) -> Self {
        Self { why, premises: Vec::new() }
    }
}

impl<'p, 'f> Problem<'p, 'f> {
    pub fn new(prover: &'p mut Prover<'f>, site: Site, loops: Loops) -> Self {
        let mut known = prover.spare.pop().unwrap_or_default();
        known.frames.push(Frame { site, parent: ROOT, case: 0 });
        Self {
            body: prover.body,
            prover,
            known,
            rows: Vec::new(),
            loops,
            hypothesis: None,
            unused: &[],
            nesting: 0,
            case: 0,
            why: 0,
            failure: Failure::Final,
            cases_left: MAX_CASES,
            may_hold: false,
        }
    }

    /// The premises that contradict what `state` assumes.
    pub fn refute(mut self, state: impl FnOnce(&mut Self)) -> Result<Vec<Premise>, Failure> {
        let refuted = self.refute_case(System::default(), 0, state);
        self.known.cut_back(Lengths::default());
        self.prover.spare.push(self.known);
        refuted.map(|(conflict, _)| conflict.premises).ok_or(self.failure)
    }

    /// Refutes a case in which `settled` choices have been made, and says whether the case itself
    /// plays a part. Recursion ends with the bits of a [`Why`].
    fn refute_case(
        &mut self,
        mut system: System,
        settled: usize,
        state: impl FnOnce(&mut Self),
    ) -> Option<(Conflict, bool)> {
        self.may_hold = false;
        self.cases_left = self.cases_left.checked_sub(1)?;
        let lengths = self.known.lengths();
        let case = self.new_premise(None)?;
        (self.case, self.why) = (case, case);
        state(self);
        self.gather(lengths.conditions);
        system.bounds.0.extend_from_slice(&self.known.bounds.0[lengths.bounds..]);
        let inserted = self.rows.drain(..).try_for_each(|row| system.insert(row));
        let Some(mut conflict) =
            inserted.err().map(Conflict::from).or_else(|| self.refute_choice(&system, settled))
        else {
            self.known.cut_back(lengths);
            return None;
        };
        let is_needed = conflict.why & case != 0;
        let premises = self.known.premises.iter().enumerate().skip(lengths.premises);
        let used = premises.filter(|&(bit, _)| conflict.why >> bit & 1 == 1);
        let used = used.filter_map(|(_, premise)| premise.clone()).collect();
        conflict.premises = united(used, conflict.premises);
        conflict.why &= case - 1;
        self.known.cut_back(lengths);
        Some((conflict, is_needed))
    }

    /// Most denials can hold, and the first cases show it. So variables are eliminated once all
    /// choices are made, and earlier only if that has not settled the matter.
    fn refute_choice(&mut self, system: &System, index: usize) -> Option<Conflict> {
        let Some((cases, why)) = self.known.choices.get(index).cloned() else {
            return self.eliminate(system);
        };
        let mut all = Conflict::from(why);
        for (number, case) in cases.iter().enumerate() {
            if number == 1
                && let Some(conflict) = self.eliminate(system)
            {
                return Some(conflict);
            }
            let state = |problem: &mut Self| case.iter().for_each(|it| problem.claim(it.clone()));
            let Some((conflict, is_needed)) = self.refute_case(system.clone(), index + 1, state)
            else {
                // The cases may have made the system too large, and yet not be needed.
                return (index == 0 && number == 0 && !self.may_hold)
                    .then(|| self.eliminate(system))?;
            };
            if !is_needed {
                return Some(conflict);
            }
            all.why |= conflict.why;
            all.premises = united(all.premises, conflict.premises);
        }
        Some(all)
    }

    fn eliminate(&mut self, system: &System) -> Option<Conflict> {
        let mut system = system.clone();
        let mut bounded = self.known.bounded.iter();
        let revised = if bounded.len() > 0 { system.revise() } else { Ok(()) };
        let narrowed = revised.and_then(|()| bounded.try_for_each(|it| it.narrow(&mut system)));
        let outcome = narrowed.and_then(|()| system.eliminate_all());
        self.may_hold = outcome == Ok(true);
        outcome.err().map(Conflict::from)
    }

    /// States the conditions from `next` on and the invariants, each of which may bring in more.
    fn gather(&mut self, mut next: usize) {
        loop {
            while let Some(&(site, frame)) = self.known.conditions.get(next) {
                next += 1;
                self.given(Premise::Condition(site), |problem| problem.passed(site, frame));
            }
            if !self.apply_an_invariant() {
                return;
            }
        }
    }

    fn new_premise(&mut self, premise: Option<Premise>) -> Option<Why> {
        let bit = Why::checked_shl(1, self.known.premises.len() as u32)?;
        self.known.premises.push(premise);
        Some(bit)
    }

    /// Runs `state` with `premise` as the reason for all that it says, if that may be used.
    pub fn given<T>(&mut self, premise: Premise, state: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.unused.contains(&premise) {
            return None;
        }
        let why = self.new_premise(Some(premise))? | self.case;
        let outer = std::mem::replace(&mut self.why, why);
        let stated = state(self);
        self.why = outer;
        Some(stated)
    }

    /// For what is about to be stated only because an outer `case` holds too.
    pub fn rest_on(&mut self, case: Why) {
        self.case |= case;
        self.why |= case;
    }

    pub fn one_of(&mut self, cases: impl IntoIterator<Item = Case>) {
        match <[Case; 1]>::try_from(Vec::from_iter(cases)) {
            Ok([only]) => only.into_iter().for_each(|claim| self.claim(claim)),
            Err(cases) => self.known.choices.push((cases.into(), self.why)),
        }
    }

    /// Notes an edge or assume that has been passed, to be stated soon.
    pub fn note_condition(&mut self, site: Site, frame: usize) {
        let conditions = &mut self.known.conditions;
        if conditions.len() < MAX_CONDITIONS && !conditions.contains(&(site, frame)) {
            conditions.push((site, frame));
        }
    }

    pub fn note_conditions_on(&mut self, node: Node) {
        let found = self.prover.conditions().on(
            node.value,
            self.next_inst(node.frame),
            self.body,
            &self.prover.dominators,
        );
        for site in
            found.take(CONDITIONS_PER_VALUE).collect::<SmallVec<[_; CONDITIONS_PER_VALUE]>>()
        {
            self.note_condition(site, node.frame);
        }
    }

    fn next_inst(&self, frame: usize) -> InstId {
        match self.known.frames[frame].site {
            Site::Inst(inst) => inst,
            Site::Block(block) | Site::Edge(block, _) => self.body.function.terminator(block),
        }
    }

    /// `value` in the outermost frame that sees the same execution of it as `frame` does.
    pub fn node(&self, value: Value, mut frame: usize) -> Node {
        let home = self.body.home(value).or(value.as_block());
        while frame != ROOT
            && let Frame { site: Site::Edge(_, to), parent, .. } = self.known.frames[frame]
            && home.is_none_or(|home| self.prover.dominators.strictly_dominates(home, to))
        {
            frame = parent;
        }
        Node { value, frame }
    }
}

fn united(mut premises: Vec<Premise>, more: Vec<Premise>) -> Vec<Premise> {
    for premise in more {
        if !premises.contains(&premise) {
            premises.push(premise);
        }
    }
    premises
}
