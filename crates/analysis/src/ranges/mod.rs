//! What LLVM's LazyValueInfo knows about values, how it knows, and what it misses.
//!
//! Each answer is the one that a fresh LazyValueInfo gives, whatever was asked before. All of this
//! assumes that the function is valid.

mod bits;
mod body;
mod derivation;
mod edit;
mod lattice;
mod prover;
mod range;
mod solver;
mod tracking;

use irlens_ir::{BlockId, ConstId, Context, Function, InstId, IntPredicate, Value};

use self::body::Body;
pub use self::derivation::{Derivation, Loss, Rule, Site, Step, StepId};
pub use self::edit::RangeEditor;
pub use self::lattice::Known;
pub use self::prover::{Invariant, Obstacle, Outcome, Premise, Prover, Verdict};
pub use self::range::{Operation, Range};
pub use self::solver::STEP_LIMIT;
use self::solver::{Cache, Solver};
pub(crate) use self::tracking::Tracker;

/// Answers questions about one function, and works out only what they need.
pub struct Ranges<'f> {
    body: Body<'f>,
    solver: Solver<'f>,
}

impl<'f> Ranges<'f> {
    /// Prepares for questions, in one pass over the function.
    pub fn new(context: &'f Context, function: &'f Function) -> Self {
        Self::with_cache(context, function, Cache::default())
    }

    fn with_cache(context: &'f Context, function: &'f Function, cache: Cache) -> Self {
        let body = Body { context, function };
        Self { body, solver: Solver::new(body, cache) }
    }

    /// What is known of `value` at `site`, which its definition dominates.
    pub fn known(&mut self, value: Value, site: Site) -> Known {
        self.solver.ask(|solver| solver.value_at(value, site).known)
    }

    /// The range of an integer or of a vector's lanes. As in LLVM, a range that may be `undef` is
    /// given on an edge, and counts as the full set elsewhere.
    pub fn range(&mut self, value: Value, site: Site) -> Option<Range> {
        let width = self.body.width(value)?;
        let known = self.known(value, site);
        Some(match site {
            Site::Edge(..) => known.to_range_despite_undef(width),
            Site::Block(_) | Site::Inst(_) => known.to_range(width),
        })
    }

    /// How [`Self::known`] comes about.
    pub fn derive(&mut self, value: Value, site: Site) -> Derivation {
        self.solver.derive(|solver| solver.value_at(value, site))
    }

    /// The result of the `icmp` instruction `compare`, if LazyValueInfo knows it.
    pub fn decide(&mut self, compare: InstId) -> Option<bool> {
        self.solver.ask(|solver| solver.result_of(compare).known.truth())
    }

    /// How [`Self::decide`] comes about.
    pub fn derive_decision(&mut self, compare: InstId) -> Derivation {
        self.solver.derive(|solver| solver.result_of(compare))
    }

    /// The result of comparing a value with a constant on an edge, if LazyValueInfo knows it.
    pub fn decide_on_edge(
        &mut self,
        test: (Value, IntPredicate, ConstId),
        edge: (BlockId, BlockId),
    ) -> Option<bool> {
        self.solver.ask(|solver| solver.result_on_edge(test, edge, None).0)
    }
}
