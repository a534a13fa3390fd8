//! Edits of the control-flow graph.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use irlens_ir::{BlockId, Function, Module, Op};

use super::Sites;
use super::fillers::discard;
use super::routes::Detour;
use crate::query::only_predecessor;
use crate::sink::target_of;
use crate::split::rename_predecessor;

/// Deletes blocks, and leads the edges into them on to the nearest block that stays. What lies deep
/// in a function can so be kept without the path to it.
pub(super) fn bypass(module: &mut Module, sites: &mut Sites) {
    for func in module.functions.values_mut() {
        let deleted: HashSet<_> = sites.choose(func.blocks().skip(1));
        if !deleted.is_empty() {
            let onward = nearest_kept(func, &deleted);
            let target =
                |_, _, to| if deleted.contains(&to) { onward.get(&to).copied() } else { Some(to) };
            Detour { deleted: &deleted, strands: false }.make(&mut module.context, func, target);
        }
    }
}

/// For each deleted block that leads to one, the nearest other that a branch may enter.
fn nearest_kept(func: &Function, deleted: &HashSet<BlockId>) -> HashMap<BlockId, BlockId> {
    let kept = func.blocks().filter(|block| !deleted.contains(block) && func.pad(*block).is_none());
    let mut queue: VecDeque<_> = kept.map(|block| (block, block)).collect();
    let mut nearest = HashMap::default();
    while let Some((block, goal)) = queue.pop_front() {
        for from in func.predecessors(block).filter(|from| deleted.contains(from)) {
            nearest.entry(from).or_insert_with(|| {
                queue.push_back((from, goal));
                goal
            });
        }
    }
    nearest
}

/// Deletes edges, and the blocks that only they led to.
pub(super) fn edges(module: &mut Module, sites: &mut Sites) {
    cut_edges(module, sites, false);
}

/// Deletes edges, and leaves the blocks that they led to.
pub(super) fn strand(module: &mut Module, sites: &mut Sites) {
    cut_edges(module, sites, true);
}

fn cut_edges(module: &mut Module, sites: &mut Sites, strands: bool) {
    for func in module.functions.values_mut() {
        // An `invoke` cannot do without its normal edge. A `resume` counts as an edge to the caller.
        let edges = func.blocks().flat_map(|block| {
            let numbers = match func[func.terminator(block)].op {
                Op::Invoke(_) => 1..2,
                Op::Resume => 0..1,
                _ => 0..func.successors(block).len(),
            };
            numbers.map(move |number| (block, number))
        });
        let cut: HashSet<_> = sites.choose(edges);
        if !cut.is_empty() {
            let target = |from, number, to| (!cut.contains(&(from, number))).then_some(to);
            Detour { deleted: &HashSet::default(), strands }.make(
                &mut module.context,
                func,
                target,
            );
        }
    }
}

/// Appends each block to its only predecessor, where that has no other successor.
pub(super) fn merge(module: &mut Module, sites: &mut Sites) {
    for func in module.functions.values_mut() {
        let mergeable = func.blocks().filter(|&block| only_way_in(func, block).is_some());
        for block in sites.choose::<_, Vec<_>>(mergeable) {
            // Of an unreachable ring, the last block is its own predecessor by now.
            let Some(head) = only_way_in(func, block) else { continue };
            for phi in func.phis(block).collect::<Vec<_>>() {
                if let Some(value) = { func.operands(phi).next() } {
                    func.replace_uses(phi.into(), value);
                }
                discard(&mut module.context, func, phi);
            }
            func.erase(func.terminator(head));
            let first = func.first_inst(block).expect("a block has a terminator");
            func.move_range(first, func.terminator(block), head);
            func.erase_block(block);
            rename_predecessor(func, block, head);
        }
    }
}

fn only_way_in(func: &Function, block: BlockId) -> Option<BlockId> {
    only_predecessor(func, block).filter(|&only| only != block && target_of(func, only).is_some())
}
