//! The ways in which a pass splits a block, with LLVM 22's results and names.
//!
//! [`Legality`] says whether a [`Split`] would leave valid IR, and [`apply`] acts on that answer.
//! The block that is split keeps its id, and no instruction but a cloned `landingpad` loses its
//! own. Dominators and cycles must be recomputed afterwards.

mod cut;
mod edge;
mod legality;
mod nearest;
mod predecessors;
mod refusal;

use irlens_ir::{BlockId, Context, Function, InstId, Value};

pub(crate) use self::cut::{add_jump, rename_predecessor};
pub use self::edge::EdgeKind;
pub use self::legality::{Legality, Point};
pub use self::predecessors::split_predecessors;
pub use self::refusal::Refusal;

/// What is added to the name of a block to name its other half.
const SUFFIX: &str = ".split";

/// A request to split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Split {
    /// `splitBasicBlock`: this instruction and all after it move to a new block.
    Before(InstId),
    /// FuzzMutate's `splitBlockDescriptor`: the same, and then the first half loops on itself,
    /// unless [`Legality::back_edge`] objects.
    Fuzzer {
        /// The first instruction to move.
        before: InstId,
        /// The `i1` that takes the back edge. It must be available ahead of `before`.
        condition: Value,
    },
    /// `SplitEdge`, on the first edge between two blocks.
    Edge {
        /// The block that the edge leaves.
        from: BlockId,
        /// The block that it enters.
        to: BlockId,
    },
    /// `SplitBlockPredecessors`: some predecessors reach the block through a new one.
    Predecessors {
        /// The block whose predecessors are split.
        block: BlockId,
        /// Those that move, in the order in which their edges are redirected.
        moved: Vec<BlockId>,
    },
}

/// Makes `split` and returns the new block, or refuses and changes nothing.
pub fn apply(
    context: &mut Context,
    func: &mut Function,
    split: &Split,
) -> Result<BlockId, Refusal> {
    let legality = Legality::new(context, func);
    legality.check(split)?;
    if let Split::Fuzzer { before, .. } = *split
        && legality.back_edge(func.block_of(before)).is_err()
    {
        return Ok(cut::before(context, func, before, cut::FUZZER_NAME));
    }
    force(context, func, split)
}

/// Makes `split` as a pass that checked nothing would, back edge included, so the result may well
/// be invalid. Refuses only a request that names no edge.
pub fn force(
    context: &mut Context,
    func: &mut Function,
    split: &Split,
) -> Result<BlockId, Refusal> {
    legality::check_edges_exist(func, split)?;
    Ok(match *split {
        Split::Before(inst) => {
            let name = suffixed(context, func, func.block_of(inst), SUFFIX);
            cut::before(context, func, inst, &name)
        }
        Split::Fuzzer { before, condition } => {
            cut::with_back_edge(context, func, before, condition)
        }
        Split::Edge { from, to } => edge::split(context, func, from, to),
        Split::Predecessors { block, ref moved } => {
            split_predecessors(context, func, block, moved, SUFFIX)
        }
    })
}

/// The name of `value`, which is empty if it is numbered, followed by `suffix`.
fn suffixed(context: &Context, func: &Function, value: impl Into<Value>, suffix: &str) -> Vec<u8> {
    [context.name(func.name(value)), suffix.as_bytes()].concat()
}
