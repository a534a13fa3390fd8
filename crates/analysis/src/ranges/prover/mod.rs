//! Proves the results of compares that LazyValueInfo leaves open.
//!
//! To prove one result, the prover assumes the other and looks for a contradiction in linear
//! arithmetic on the numbers that values stand for. It has these rules:
//!
//! - A dominating branch, `switch` or assume holds ([`claims`]).
//! - An instruction is its arithmetic, less a whole number of wraps ([`terms`], [`atoms`]).
//! - A `select`, phi, minimum or saturation is one of its cases ([`problem`]).
//! - What holds on entering a loop, and is kept by each trip, holds in it ([`induction`]).
//!
//! It is tried only on what no sample input shows to be possible ([`witness`]).
//!
//! A proved compare has that result unless it is poison, so it may be replaced by it. The prover is
//! sound but not complete: it reads numbers of up to 64 bits, and bounds its work for each compare.

mod atoms;
mod bounded;
mod claims;
mod conditions;
mod counters;
mod induction;
mod phis;
mod problem;
mod samples;
mod sum;
mod system;
mod terms;
mod witness;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use irlens_ir::{BlockId, Context, Function, InstId, Value};

use self::claims::Claim;
use self::conditions::Conditions;
pub use self::induction::Invariant;
use self::phis::Loops;
use self::problem::{Assumptions, Node, Problem, ROOT};
pub use self::witness::Outcome;
use super::body::Body;
use super::{Range, Ranges, Site};
use crate::DomTree;

/// How many loops deep the proof of one invariant may rest on others.
const INDUCTION_DEPTH: u8 = 2;

/// How many premises of one proof are tested for being needed.
const MAX_PARED: usize = 8;

/// Judges the compares of one function. No answer depends on what was asked before.
pub struct Prover<'f> {
    /// What LazyValueInfo knows, which the prover starts from.
    pub ranges: Ranges<'f>,
    /// The function's dominator tree.
    pub dominators: DomTree<'f>,
    body: Body<'f>,
    conditions: OnceCell<Conditions>,
    unseen: OnceCell<HashSet<Outcome>>,
    inductions: induction::Cache,
    /// The emptied lists of earlier problems, which spare later ones their allocation.
    spare: Vec<Assumptions>,
    solved: HashMap<(Value, Site), Range>,
}

/// What can be said of a compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// LazyValueInfo knows its result.
    Decided(bool),
    /// Only the prover does, from these premises.
    Proved(bool, Vec<Premise>),
    /// Neither does.
    Open,
}

/// What keeps control off an edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The branch tests this compare, which always has this result.
    Compare(InstId, bool),
    /// The condition of the edge contradicts these premises.
    Contradiction(Vec<Premise>),
}

/// Something that a proof rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Premise {
    /// The condition of this edge, assume or guard, or those on the ways into this block.
    Condition(Site),
    /// An ordering that holds on every trip of a loop.
    Invariant(Invariant),
    /// LazyValueInfo's range for this value.
    Range(Value, Range),
    /// What this instruction computes.
    Definition(InstId),
}

/// The opposite of what is to be proved, and the premise that stands for it.
struct Denial {
    at: InstId,
    claim: Claim,
    premise: Premise,
}

impl Denial {
    fn of(body: Body, outcome: Outcome) -> Self {
        match outcome {
            Outcome::Gives(at, result) => {
                let claim = Claim::Gives(Node { value: at.into(), frame: ROOT }, result);
                Self { at, claim, premise: Premise::Definition(at) }
            }
            Outcome::Edge(from, to) => {
                let (at, edge) = (body.function.terminator(from), Site::Edge(from, to));
                Self { at, claim: Claim::Passed(edge), premise: Premise::Condition(edge) }
            }
        }
    }

    fn state(&self, problem: &mut Problem) {
        problem.given(self.premise.clone(), |it| it.claim(self.claim.clone()));
    }
}

impl Verdict {
    /// The result, whoever knows it.
    pub fn result(&self) -> Option<bool> {
        match *self {
            Self::Decided(result) | Self::Proved(result, _) => Some(result),
            Self::Open => None,
        }
    }
}

impl<'f> Prover<'f> {
    /// Prepares for questions, in time linear in the function.
    pub fn new(context: &'f Context, function: &'f Function) -> Self {
        Self {
            ranges: Ranges::new(context, function),
            dominators: DomTree::new(function),
            body: Body { context, function },
            conditions: OnceCell::new(),
            unseen: OnceCell::new(),
            inductions: induction::Cache::default(),
            spare: Vec::new(),
            solved: HashMap::default(),
        }
    }

    /// The strongest that can be said of the `icmp` instruction `compare`.
    pub fn judge(&mut self, compare: InstId) -> Verdict {
        if let Some(result) = self.ranges.decide(compare) {
            return Verdict::Decided(result);
        }
        let proved = [true, false].into_iter().find_map(|result| {
            Some(Verdict::Proved(result, self.prove(Outcome::Gives(compare, !result))?))
        });
        proved.unwrap_or(Verdict::Open)
    }

    /// Why a branch or `switch` never takes this edge, if that is known.
    pub fn rule_out(&mut self, from: BlockId, to: BlockId) -> Option<Obstacle> {
        match self.body.branch_test(from, to) {
            Some((test @ Value::Inst(compare), result)) if self.body.compare(test).is_some() => {
                (self.judge(compare).result()? != result)
                    .then_some(Obstacle::Compare(compare, !result))
            }
            _ => self.prove(Outcome::Edge(from, to)).map(Obstacle::Contradiction),
        }
    }

    /// The premises from which it follows that `outcome` never happens.
    fn prove(&mut self, outcome: Outcome) -> Option<Vec<Premise>> {
        self.unseen.get_or_init(|| witness::unseen(self.body, &self.dominators)).get(&outcome)?;
        let denial = Denial::of(self.body, outcome);
        Problem::new(self, Site::Inst(denial.at), Loops::OnTrial)
            .refute(|it| denial.state(it))
            .ok()?;
        let (mut tried, mut unused) = (Vec::new(), Vec::new());
        let mut needed = self.refute(outcome, &unused)?;
        // Elimination may pass through facts that it could do without, so each is left out in turn.
        // Ranges go first, since a condition that gives one says more.
        while let Some(premise) = (needed.iter())
            .filter(|&it| !matches!(it, Premise::Definition(_)) && !tried.contains(it))
            .min_by_key(|it| !matches!(it, Premise::Range(..)))
            .filter(|_| tried.len() < MAX_PARED)
        {
            tried.push(premise.clone());
            unused.push(premise.clone());
            match self.refute(outcome, &unused) {
                Some(fewer) => needed = fewer,
                None => drop(unused.pop()),
            }
        }
        Some(needed)
    }

    /// The premises, other than the `unused` ones, that rule out an `outcome` of reachable code.
    /// Unlike [`Self::judge`], it always makes the full attempt. Conditions that contradict each
    /// other would refute anything, so they refute nothing.
    pub fn refute(&mut self, outcome: Outcome, unused: &[Premise]) -> Option<Vec<Premise>> {
        let denial = Denial::of(self.body, outcome);
        let mut problem =
            Problem::new(self, Site::Inst(denial.at), Loops::ByInduction(INDUCTION_DEPTH));
        problem.unused = unused;
        let mut premises = problem.refute(|it| denial.state(it)).ok()?;
        premises.remove(premises.iter().position(|it| *it == denial.premise)?);
        Some(premises)
    }

    /// Proofs ask for the same few ranges again and again, and those in loops are not cached by
    /// the solver.
    fn range(&mut self, value: Value, site: Site, width: u32) -> &Range {
        let solve = || self.ranges.known(value, site).to_range(width);
        self.solved.entry((value, site)).or_insert_with(solve)
    }

    fn conditions(&self) -> &Conditions {
        self.conditions.get_or_init(|| Conditions::new(self.body, &self.dominators))
    }
}
