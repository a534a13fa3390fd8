//! The lazy solver, after LLVM 22's `LazyValueInfo`.
//!
//! A rule that needs a value which is not solved yet puts it on the stack and fails with
//! [`Pending`]. It runs again when that value is done.

mod address;
mod assume;
mod cache;
mod condition;
mod definition;
mod edge;
mod fold;
mod nonnull;
mod predicate;
mod relevance;
mod select;

use cranelift_entity::PrimaryMap;
use irlens_ir::{BlockId, InstId, Value};

pub(super) use self::cache::Cache;
use self::cache::{EntryId, State};
use super::body::Body;
use super::{Derivation, Known, Loss, Rule, Site, Step, StepId, Tracker};

/// How many steps LLVM spends on one value. Each value on the way takes two.
pub const STEP_LIMIT: usize = 500;

/// An input has been put on the stack.
pub(super) struct Pending;

type Attempt<T = Fact> = Result<T, Pending>;

/// What is known, and the step that says why if steps are being recorded.
#[derive(Clone)]
pub(super) struct Fact {
    pub known: Known,
    why: Option<StepId>,
}

impl Fact {
    /// No knowledge, which needs no reason.
    const NONE: Self = Self { known: Known::Anything, why: None };
}

struct Frame {
    entry: EntryId,
    /// How many of the entry's inputs are solved and settled.
    checked: usize,
    /// Whether its result may differ in another query.
    is_tainted: bool,
}

pub(super) struct Solver<'f> {
    body: Body<'f>,
    pub cache: Cache,
    stack: Vec<Frame>,
    /// The merges that wait for an input, innermost last.
    merges: Vec<definition::Merge>,
    steps: Option<PrimaryMap<StepId, Step>>,
    assumptions: assume::Assumptions,
    tracker: Tracker<'f>,
    relevance: relevance::Relevance,
    switches: edge::Switches,
    dereferences: nonnull::Dereferences,
}

impl<'f> Solver<'f> {
    pub fn new(body: Body<'f>, cache: Cache) -> Self {
        Self {
            body,
            cache,
            stack: Vec::new(),
            merges: Vec::new(),
            steps: None,
            assumptions: assume::Assumptions::new(body),
            tracker: Tracker::new(body.context, body.function),
            relevance: relevance::Relevance::new(body),
            switches: Default::default(),
            dereferences: Default::default(),
        }
    }

    /// Answers as if nothing had been asked before.
    pub fn ask<T>(&mut self, query: impl FnOnce(&mut Self) -> T) -> T {
        self.cache.begin_query();
        query(self)
    }

    /// As [`Self::ask`], with the reasons.
    pub fn derive(&mut self, query: impl FnOnce(&mut Self) -> Fact) -> Derivation {
        // Cached facts have no steps, and those that get some here must not outlive them.
        let shared = std::mem::take(&mut self.cache);
        self.cache.begin_query();
        self.steps = Some(PrimaryMap::new());
        let conclusion = query(self).why.expect("every answer has a reason");
        self.cache = shared;
        Derivation { steps: self.steps.take().unwrap_or_default(), conclusion }
    }

    /// What is known of `value` at `site`.
    pub fn value_at(&mut self, value: Value, site: Site) -> Fact {
        self.finish(|solver| match site {
            Site::Block(block) => solver.at(value, solver.body.function.terminator(block)),
            Site::Inst(inst) => solver.at(value, inst),
            Site::Edge(from, to) => solver.on_edge(value, from, to, None),
        })
    }

    fn finish(&mut self, attempt: impl Fn(&mut Self) -> Attempt) -> Fact {
        // Ends because each round solves, or gives up on, one of the few inputs of the attempt.
        loop {
            match attempt(self) {
                Ok(fact) => return fact,
                Err(Pending) => self.solve(),
            }
        }
    }

    fn solve(&mut self) {
        let goal = self.stack[0].entry;
        let (mut oldest, mut newest) = (goal, goal);
        for steps in 0..STEP_LIMIT {
            let top = self.stack[self.stack.len() - 1].entry;
            if let Some(end) = self.cache.entries[top].bottomless_up_to
                && (steps == 0 || oldest > end)
                && self.cache.oldest_solved.is_none_or(|solved| solved > end)
            {
                newest = newest.max(end);
                break;
            }
            (oldest, newest) = (oldest.min(top), newest.max(top));
            self.step();
            if self.stack.is_empty() {
                return;
            }
        }
        if self.cache.oldest_solved.is_none() {
            self.cache.entries[goal].bottomless_up_to =
                Some(newest.max(self.stack[self.stack.len() - 1].entry));
        }
        self.merges.clear();
        for frame in self.stack.drain(..) {
            self.cache.set_state(frame.entry, State::Untouched);
        }
        let (value, block) = (self.cache.entries[goal].value, self.cache.entries[goal].block);
        let fact = self.lost(value, Site::Block(block), Loss::StepLimit);
        self.store(goal, fact, false);
    }

    /// Either finishes the top of the stack, or pushes one input of it.
    fn step(&mut self) {
        let frame = self.stack.last_mut().expect("there is a goal");
        let id = frame.entry;
        let entry = &self.cache.entries[id];
        while let Some(&input) = entry.inputs.get(frame.checked).filter(|_| !frame.is_tainted) {
            match self.cache.state(input) {
                State::Untouched => return self.push(input),
                State::Solved if self.cache.entries[input].is_settled => frame.checked += 1,
                State::Solved | State::OnStack => frame.is_tainted = true,
            }
        }
        if entry.is_settled && !frame.is_tainted {
            self.stack.pop();
            return self.cache.set_state(id, State::Solved);
        }
        if let Ok(fact) = self.in_block(entry.value, entry.block) {
            let is_settled = self.stack.pop().is_some_and(|frame| !frame.is_tainted);
            self.store(id, fact, is_settled);
        }
    }

    fn push(&mut self, entry: EntryId) {
        self.cache.set_state(entry, State::OnStack);
        self.stack.push(Frame { entry, checked: 0, is_tainted: false });
    }

    fn store(&mut self, id: EntryId, fact: Fact, is_settled: bool) {
        let entry = &mut self.cache.entries[id];
        (entry.fact, entry.is_settled) = (fact, is_settled);
        self.cache.set_state(id, State::Solved);
    }

    fn at(&mut self, value: Value, inst: InstId) -> Attempt {
        self.in_block_at(value, self.body.function.block_of(inst), inst)
    }

    /// What is known of `value` in `block`, with the assumptions that hold at `inst`.
    fn in_block_at(&mut self, value: Value, block: BlockId, inst: InstId) -> Attempt {
        if let Value::Const(_) = value {
            return Ok(self.constant(value, Site::Inst(inst)));
        }
        let id = self.cache.entry(value, block);
        let state = self.cache.state(id);
        if let Some(frame) = self.stack.last_mut().filter(|frame| !frame.is_tainted) {
            let inputs = &mut self.cache.entries[frame.entry].inputs;
            if !inputs.contains(&id) {
                inputs.push(id);
            }
            frame.is_tainted = match state {
                State::Untouched => false,
                State::OnStack => true,
                State::Solved => !self.cache.entries[id].is_settled,
            };
        }
        match state {
            State::Untouched => {
                self.push(id);
                Err(Pending)
            }
            State::OnStack => Ok(self.lost(value, Site::Block(block), Loss::Cycle)),
            State::Solved => Ok(self.assuming(self.cache.entries[id].fact.clone(), value, inst)),
        }
    }

    fn constant(&mut self, value: Value, site: Site) -> Fact {
        let id = value.as_const().expect("the caller has checked");
        self.note(Known::equal_to(self.body.context, id), value, site, Rule::Constant, [])
    }

    fn lost(&mut self, value: Value, site: Site, loss: Loss) -> Fact {
        self.note(Known::Anything, value, site, Rule::Lost(loss), [])
    }

    /// Makes a fact, and records the step that led to it.
    #[inline]
    fn note(
        &mut self,
        known: Known,
        value: Value,
        site: Site,
        rule: Rule,
        inputs: impl IntoIterator<Item = Option<StepId>>,
    ) -> Fact {
        let why = self.steps.as_mut().map(|steps| {
            let inputs = inputs.into_iter().flatten().collect();
            steps.push(Step { value, site, known: known.clone(), rule, inputs })
        });
        Fact { known, why }
    }

    /// Both facts at once. If one says it all, the other is not given as a reason.
    fn both(&mut self, first: Fact, second: Fact, value: Value, site: Site) -> Fact {
        if first.known.is_anything() && first.why.is_none() {
            return second;
        }
        match first.known.both(&second.known) {
            known if known == first.known => first,
            known if known == second.known => second,
            known => self.note(known, value, site, Rule::Both, [first.why, second.why]),
        }
    }
}
