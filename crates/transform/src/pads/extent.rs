//! The blocks that belong to each pad.

use cranelift_entity::SecondaryMap;
use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Function, InstId, Op};

use super::parent;

/// For each pad's block, the blocks that belong to it, in the order of the text.
pub(crate) type Extents = SecondaryMap<BlockId, Vec<BlockId>>;

/// The blocks of each funclet, as LLVM's `colorEHFunclets` finds them: control stays in a funclet
/// until it enters another pad, and a `catchret` returns to the funclet around its `catchswitch`.
/// A block may be in several, until code generation clones it.
pub(crate) fn funclets(func: &Function) -> Extents {
    let mut starts = Vec::new();
    for block in func.blocks() {
        if func.pad(block).is_some_and(|pad| !is_landing_pad(func, pad)) {
            starts.push((block, block));
        }
        if let Some(outer) = returns_into(func, func.terminator(block)) {
            starts.extend(func.successors(block).map(|next| (func.block_of(outer), next)));
        }
    }
    // With each funclet's starts together, its own mark is the last on any block it has seen.
    starts.sort_unstable();
    let mut owners = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    for (funclet, start) in starts {
        let mut stack = vec![start];
        while let Some(block) = stack.pop() {
            if owners[block].last() == Some(&funclet) {
                continue;
            }
            owners[block].push(funclet);
            if func[func.terminator(block)].op != Op::CatchRet {
                stack.extend(func.successors(block).filter(|&next| func.pad(next).is_none()));
            }
        }
    }
    let mut extents = Extents::new();
    for block in func.blocks() {
        owners[block].iter().for_each(|&funclet| extents[funclet].push(block));
    }
    extents
}

/// Gives each `landingpad` the blocks whose nearest dominating pad it is.
pub(super) fn add_landing_areas(func: &Function, extents: &mut Extents) {
    let mut nearest = SecondaryMap::<BlockId, Option<InstId>>::new();
    let dominators = DomTree::new(func);
    for (block, _) in dominators.preorder() {
        nearest[block] = func.pad(block).or_else(|| nearest[dominators.parent(block)?]);
    }
    for block in func.blocks() {
        let pad = nearest[block].or_else(|| func.pad(block));
        if let Some(pad) = pad.filter(|&pad| is_landing_pad(func, pad)) {
            extents[func.block_of(pad)].push(block);
        }
    }
}

fn is_landing_pad(func: &Function, pad: InstId) -> bool {
    matches!(func[pad].op, Op::LandingPad { .. })
}

/// The pad whose funclet a `catchret` goes on in; `None` for the function's own body.
fn returns_into(func: &Function, terminator: InstId) -> Option<InstId> {
    if func[terminator].op != Op::CatchRet {
        return None;
    }
    let catch = func.operand(terminator, 0).as_inst()?;
    parent(func, parent(func, catch)?)
}
