//! Makes phis and dominance right again after an edit.

use foldhash::{HashMap, HashSet};
use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Context, Function, InstId, Op, UseId};

use super::fillers::{discard, simplify, stand_in};

/// What was wrong before the edit. That stays, since it may be what the reduction is to keep.
pub(super) struct Mender {
    /// Those whose entries were not their block's edges.
    phis: HashSet<InstId>,
    /// Each definition with a user that it did not dominate.
    uses: HashSet<(InstId, InstId)>,
}

impl Mender {
    pub(super) fn before_edit(func: &Function) -> Self {
        let is_wrong = |&phi: &InstId| {
            tally(func.incoming(phi).map(|(_, from)| from)) != edges_into(func, phi)
        };
        let uses = undominated(func).into_iter().map(|(inst, slot)| (inst, func[slot].user));
        Self { phis: all_phis(func).filter(is_wrong).collect(), uses: uses.collect() }
    }

    pub(super) fn mend(self, context: &mut Context, func: &mut Function) {
        for phi in all_phis(func).collect::<Vec<_>>() {
            if self.phis.contains(&phi) {
                let left: Vec<_> = func.incoming(phi).filter(|it| func.has_block(it.1)).collect();
                func.set_incoming(phi, &left);
            } else {
                mend_phi(context, func, phi);
            }
        }
        for (definition, slot) in undominated(func) {
            if !self.uses.contains(&(definition, func[slot].user)) {
                simplify(context, func, slot);
            }
        }
    }
}

/// Gives `phi` one entry for each edge. A new edge takes the value of one that has gone.
fn mend_phi(context: &mut Context, func: &mut Function, phi: InstId) {
    let (block, mut edges) = (func.block_of(phi), edges_into(func, phi));
    if edges.is_empty() {
        return discard(context, func, phi);
    }
    let mut values: HashMap<_, _> = func.incoming(phi).map(|(value, from)| (from, value)).collect();
    let mut spare: Vec<_> = func.incoming(phi).filter(|it| !edges.contains_key(&it.1)).collect();
    let mut entries = Vec::new();
    // The old entries come first, in their order.
    for from in func.incoming(phi).map(|(_, from)| from).chain(func.predecessors(block)) {
        if let Some(left @ 1..) = edges.get_mut(&from) {
            *left -= 1;
            let fresh = || spare.pop().map_or_else(|| stand_in(context, func[phi].ty), |it| it.0);
            entries.push((*values.entry(from).or_insert_with(fresh), from));
        }
    }
    func.set_incoming(phi, &entries);
}

fn all_phis(func: &Function) -> impl Iterator<Item = InstId> {
    func.blocks().flat_map(|block| func.phis(block))
}

fn edges_into(func: &Function, phi: InstId) -> HashMap<BlockId, usize> {
    tally(func.predecessors(func.block_of(phi)))
}

fn tally(blocks: impl Iterator<Item = BlockId>) -> HashMap<BlockId, usize> {
    let mut counts = HashMap::default();
    blocks.for_each(|block| *counts.entry(block).or_default() += 1);
    counts
}

/// Each use in a block that its definition does not dominate, with that definition.
fn undominated(func: &Function) -> Vec<(InstId, UseId)> {
    let tree = DomTree::new(func);
    let is_dominated = |definition: InstId, slot: UseId| {
        let (home, block) = (func.block_of(definition), func.block_of(func[slot].user));
        let used_in = func[slot].incoming.unwrap_or(block);
        match (func[definition].op, func.successors(home).next()) {
            (Op::Invoke(_), Some(normal)) => {
                (used_in, block) == (home, normal)
                    || !tree.is_reachable(used_in)
                    || tree.edge_dominates(home, normal, used_in)
            }
            _ => tree.dominates(home, used_in),
        }
    };
    let uses = func.all_insts().flat_map(|inst| func.uses(inst).map(move |slot| (inst, slot)));
    uses.filter(|&(inst, slot)| !is_dominated(inst, slot)).collect()
}
