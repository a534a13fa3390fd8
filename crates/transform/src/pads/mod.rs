//! A function's exception pads: how each is reached, what belongs to it, and what it forbids.

mod extent;

use irlens_ir::{BlockId, Context, Function, InstId, Op, Type, Value};

pub(crate) use self::extent::funclets;
use crate::split::{Legality, Refusal, Split};

/// One `landingpad`, `catchswitch`, `catchpad` or `cleanuppad`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pad {
    /// The pad itself.
    pub inst: InstId,
    /// The terminators whose edges reach it, in the order of its predecessors. Each unwinds to it,
    /// except that a `catchpad` is a handler of its `catchswitch`.
    pub entered_by: Vec<InstId>,
    /// What it catches.
    pub clauses: Vec<Clause>,
    /// The pad that it is nested in; `None` for `within none` and for a `landingpad`.
    pub parent: Option<InstId>,
    /// The blocks of its funclet, in the order of the text. A `landingpad` has no funclet: these
    /// are the blocks that it dominates, short of the next pad.
    pub blocks: Vec<BlockId>,
    /// The first instruction that another may be put before. A `catchswitch` has none.
    pub insertion_point: Option<InstId>,
    /// The rules that forbid splitting ahead of it, branching back to it or splitting its edges.
    pub forbids: Vec<Refusal>,
}

/// One thing that a pad says about the exceptions it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    /// A `landingpad` is entered for every exception.
    Cleanup,
    /// A `landingpad` catches this type.
    Catch(Value),
    /// A `landingpad` is entered for any type that is not in this array.
    Filter(Value),
    /// A `catchswitch` tries this handler.
    Handler(BlockId),
    /// A `catchpad` or `cleanuppad` passes this to the personality routine.
    Argument(Value),
}

/// The pads of `func`, in the order of the text.
pub fn pads(context: &Context, func: &Function) -> Vec<Pad> {
    let mut insts = func.blocks().filter_map(|block| func.pad(block)).peekable();
    if insts.peek().is_none() {
        return Vec::new();
    }
    let legality = Legality::new(context, func);
    let mut extents = funclets(func);
    extent::add_landing_areas(func, &mut extents);
    let describe = |inst| {
        let block = func.block_of(inst);
        Pad {
            inst,
            entered_by: func.predecessors(block).map(|from| func.terminator(from)).collect(),
            clauses: clauses(context, func, inst),
            parent: parent(func, inst),
            blocks: std::mem::take(&mut extents[block]),
            insertion_point: func.first_insertion_point(block),
            forbids: forbids(func, &legality, inst),
        }
    };
    insts.map(describe).collect()
}

fn parent(func: &Function, pad: InstId) -> Option<InstId> {
    match func[pad].op {
        Op::CatchSwitch { .. } => func.operand(pad, 0).as_inst(),
        Op::CatchPad | Op::CleanupPad => func.operands(pad).next_back()?.as_inst(),
        _ => None,
    }
}

fn clauses(context: &Context, func: &Function, pad: InstId) -> Vec<Clause> {
    let operands = func.operands(pad);
    match func[pad].op {
        Op::LandingPad { cleanup } => {
            let listed = operands.map(|value| match context[func.type_of(context, value)] {
                Type::Array(..) => Clause::Filter(value),
                _ => Clause::Catch(value),
            });
            cleanup.then_some(Clause::Cleanup).into_iter().chain(listed).collect()
        }
        Op::CatchSwitch { has_unwind } => func
            .successors(func.block_of(pad))
            .skip(has_unwind.into())
            .map(Clause::Handler)
            .collect(),
        _ => operands.clone().take(operands.len() - 1).map(Clause::Argument).collect(),
    }
}

/// All edges into a pad are alike, so the first stands for the rest.
fn forbids(func: &Function, legality: &Legality, pad: InstId) -> Vec<Refusal> {
    let block = func.block_of(pad);
    let mut answers = vec![legality.check(&Split::Before(pad)), legality.back_edge(block)];
    if let Some(from) = func.predecessors(block).next() {
        answers.push(legality.check(&Split::Edge { from, to: block }));
        answers.push(legality.check(&Split::Predecessors { block, moved: vec![from] }));
    }
    let mut rules = Vec::new();
    for refusal in answers.into_iter().filter_map(Result::err) {
        if !rules.contains(&refusal) {
            rules.push(refusal);
        }
    }
    rules
}
