//! Sinks throughout a function until nothing changes.
//!
//! LLVM sweeps all blocks in layout order, again and again, and names and phi order depend on that
//! order. The sweeps here are the same, but pass over blocks near which nothing has changed since
//! their last attempt, so a cascade that runs against the layout takes linear time.

use std::collections::BTreeSet;

use irlens_ir::{BlockId, Context, Function, InstId};

use super::merge::Merger;
use super::{Attempt, Body, apply, is_join, remove_duplicate_phis, target_of};

/// Removes duplicate phis and sinks, in every block, until neither is possible. `observe` sees each
/// attempt that sinks just before it is applied, and may add to the context.
pub fn run(
    context: &mut Context,
    func: &mut Function,
    mut observe: impl FnMut(&mut Context, &Function, &Attempt),
) {
    if (Body { context, func }).is_optnone() {
        return;
    }
    let mut merger = Merger::default();
    // Each change removes a phi or merges instructions. Only a whole sweep that makes none ends it.
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let mut sweeps = Sweeps::of_all(func);
        while let Some(block) = sweeps.next() {
            for phi in remove_duplicate_phis(func, block) {
                sweeps.revisit_around(func, phi);
                changed = true;
            }
            if !is_join(func, block) {
                continue;
            }
            let attempt = Attempt::new(context, func, block);
            if attempt.sunk == 0 {
                continue;
            }
            changed = true;
            observe(context, func, &attempt);
            let receiver = apply::sink_rows(context, func, &attempt, attempt.sunk, &mut merger);
            if receiver != block {
                sweeps.add_before(receiver, block);
            }
            sweeps.revisit(block);
            for row in &attempt.rows[..attempt.sunk] {
                sweeps.revisit_around(func, row.insts[0]);
            }
        }
    }
    merger.finish(context, func);
}

/// The blocks that are due a visit, in the order in which repeated sweeps would reach them.
struct Sweeps {
    /// By block id. Ranks are odd, which leaves room for the one block that a join can gain.
    ranks: Vec<u32>,
    due: BTreeSet<(u32, BlockId)>,
    /// The rank after that of the block being visited.
    cursor: u32,
}

impl Sweeps {
    fn of_all(func: &Function) -> Self {
        let mut ranks = vec![0; func.block_ids().len()];
        func.blocks().zip((1..).step_by(2)).for_each(|(block, rank)| ranks[block.index()] = rank);
        let matters = |&block: &BlockId| is_join(func, block) || func.phis(block).nth(1).is_some();
        let due =
            func.blocks().filter(matters).map(|block| (ranks[block.index()], block)).collect();
        Self { ranks, due, cursor: 0 }
    }

    fn next(&mut self) -> Option<BlockId> {
        let ahead = self.due.range((self.cursor, BlockId::at(0))..).next();
        let (rank, block) = *ahead.or(self.due.first())?;
        self.due.remove(&(rank, block));
        self.cursor = rank + 1;
        Some(block)
    }

    fn add_before(&mut self, new: BlockId, next: BlockId) {
        self.ranks.resize(new.index() + 1, 0);
        self.ranks[new.index()] = self.ranks[next.index()] - 1;
    }

    fn revisit(&mut self, block: BlockId) {
        self.due.insert((self.ranks[block.index()], block));
    }

    /// `inst` has taken over from others, so its users have new operands and its operands have
    /// fewer uses. Either matters to the block that holds them, and to the join after it.
    fn revisit_around(&mut self, func: &Function, inst: InstId) {
        let operands = func.operands(inst).filter_map(|operand| operand.as_inst());
        let near = func.users(inst).chain(operands).chain([inst]);
        for block in near.filter(|&near| func.has_inst(near)).map(|near| func.block_of(near)) {
            self.revisit(block);
            target_of(func, block).into_iter().for_each(|join| self.revisit(join));
        }
    }
}
