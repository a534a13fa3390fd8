//! What is being assumed, and the search through its cases for a contradiction.
//!
//! Invariant: a value is read only if it cannot be poison in the case at hand, because the goal or a
//! branch would then be poison too. So its flags may be trusted. The arm of a `select` and the entry
//! of a phi are therefore read only within their own case.

use irlens_ir::{BlockId, InstId, Signedness, Value};

use super::atoms::Atom;
use super::claims::Claim;
use super::induction::{Hypothesis, Invariant};
use super::sum::Sum;
use super::system::{Bounds, Row, Why, solve};
use super::terms::Bounded;
use super::{Premise, Prover};
use crate::ranges::Site;
use crate::ranges::body::Body;

/// How many systems one refutation may solve.
const MAX_SYSTEMS: u32 = 160;

/// How many conditions one case may hold.
const MAX_CONDITIONS: usize = 16;

/// How many of them one value may bring in.
const CONDITIONS_PER_VALUE: usize = 6;

/// The frame of the place that the problem is about.
pub(super) const ROOT: usize = 0;

/// A moment of the execution. Every frame but the root is an edge by which its parent was reached.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub site: Site,
    pub parent: usize,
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
    rows: Row,
    /// One case of each holds.
    choices: (Vec<Case>, Why),
    /// What each bit of a [`Why`] stands for. A case is no premise.
    premises: Option<Premise>,
    frames: Frame,
    /// The number that a node stands for, when read with this sign.
    terms: (Node, Signedness, Sum),
    atoms: (Atom, Sum),
    bounded: Bounded,
    /// Edges and assumes, with their frames.
    conditions: (Site, usize),
    /// The invariants of the phis read so far, with their frames.
    invariants: (Invariant, usize),
    /// The indices of those that are in use.
    applied: usize,
    /// The blocks whose phis have a choice of edges, with their frames.
    merges: (BlockId, usize),
}

pub(super) struct Problem<'p, 'f> {
    pub prover: &'p mut Prover<'f>,
    pub body: Body<'f>,
    pub known: Assumptions,
    /// How many more loops deep invariants may be proved.
    pub induction_depth: u8,
    pub hypothesis: Option<Hypothesis<'p>>,
    /// Premises that the proof has to do without.
    pub unused: &'p [Premise],
    /// How many instructions deep the reading of a value has gone.
    pub nesting: u32,
    /// The innermost case.
    case: Why,
    /// That case and the premise that is being stated.
    pub why: Why,
    systems: u32,
}

/// A contradiction. It follows from `why`, and from the premises of cases that have been left.
#[derive(Default)]
struct Conflict {
    why: Why,
    premises: Vec<Premise>,
}

impl<'p, 'f> Problem<'p, 'f> {
    pub fn new(prover: &'p mut Prover<'f>, site: Site, induction_depth: u8) -> Self {
        let frames = vec![Frame { site, parent: ROOT }];
        Self {
            body: prover.body,
            prover,
            known: Assumptions { frames, ..Assumptions::default() },
            induction_depth,
            hypothesis: None,
            unused: &[],
            nesting: 0,
            case: 0,
            why: 0,
            systems: 0,
        }
    }

    /// The premises that contradict what `state` assumes.
    pub fn refute(mut self, state: impl FnOnce(&mut Self)) -> Option<Vec<Premise>> {
        Some(self.refute_case(0, state)?.0.premises)
    }

    /// Refutes a case in which `settled` choices have been made, and says whether the case itself
    /// plays a part. Recursion ends with the bits of a [`Why`].
    fn refute_case(
        &mut self,
        settled: usize,
        state: impl FnOnce(&mut Self),
    ) -> Option<(Conflict, bool)> {
        let lengths = self.known.lengths();
        let case = self.new_premise(None)?;
        (self.case, self.why) = (case, case);
        state(self);
        self.gather(lengths.conditions);
        let mut conflict = match self.contradiction() {
            Some(why) => Conflict { why, premises: Vec::new() },
            None => self.refute_choice(settled)?,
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

    fn refute_choice(&mut self, index: usize) -> Option<Conflict> {
        let (cases, why) = self.known.choices.get(index)?.clone();
        let mut all = Conflict { why, premises: Vec::new() };
        for case in cases {
            let state = |problem: &mut Self| case.into_iter().for_each(|it| problem.claim(it));
            let (conflict, is_needed) = self.refute_case(index + 1, state)?;
            if !is_needed {
                return Some(conflict);
            }
            all.why |= conflict.why;
            all.premises = united(all.premises, conflict.premises);
        }
        Some(all)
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

    fn contradiction(&mut self) -> Option<Why> {
        self.systems += 1;
        if self.systems > MAX_SYSTEMS {
            self.known.choices.clear();
            return None;
        }
        let bounds = match solve(self.known.bounds.clone(), &self.known.rows) {
            Ok(bounds) => bounds,
            Err(why) => return Some(why),
        };
        self.bound_results(&bounds).then(|| solve(bounds, &self.known.rows).err())?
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

    /// For what holds only because of an outer case, such as the choice of an edge.
    pub fn rest_on_all_cases(&mut self) {
        let cases = self.known.premises.iter().zip(0..).filter(|(premise, _)| premise.is_none());
        self.case = cases.fold(0, |all, (_, bit)| all | 1 << bit);
        self.why |= self.case;
    }

    pub fn one_of(&mut self, cases: impl IntoIterator<Item = Case>) {
        self.known.choices.push((cases.into_iter().collect(), self.why));
    }

    /// Notes an edge or assume that has been passed, to be stated soon.
    pub fn note_condition(&mut self, site: Site, frame: usize) {
        let conditions = &mut self.known.conditions;
        if conditions.len() < MAX_CONDITIONS && !conditions.contains(&(site, frame)) {
            conditions.push((site, frame));
        }
    }

    pub fn note_conditions_on(&mut self, node: Node) {
        let found = self.prover.conditions_on(node.value, self.next_inst(node.frame));
        for site in found.take(CONDITIONS_PER_VALUE).collect::<Vec<_>>() {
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
        let home = self.body.home(value);
        while frame != ROOT
            && let Frame { site: Site::Edge(_, to), parent } = self.known.frames[frame]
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
