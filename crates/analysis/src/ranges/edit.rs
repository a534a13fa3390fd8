//! Edits that keep what is known about the rest of the function.

use irlens_ir::{BlockId, Cfg, Context, Function, InstId, Value};
use petgraph::visit::{Dfs, VisitMap};

use super::Ranges;
use super::solver::Cache;

/// Edits a function and forgets what each edit puts in doubt, as LLVM's `forgetValue`, `eraseBlock`
/// and `threadEdge` do. It holds the only way to the function, so nothing can be left stale.
pub struct RangeEditor<'f> {
    context: &'f Context,
    function: &'f mut Function,
    cache: Cache,
}

impl<'f> RangeEditor<'f> {
    /// An editor that knows nothing yet.
    pub fn new(context: &'f Context, function: &'f mut Function) -> Self {
        Self { context, function, cache: Cache::default() }
    }

    /// The function as it is now.
    pub fn function(&self) -> &Function {
        self.function
    }

    /// Asks about the function as it is now.
    pub fn ask<T>(&mut self, questions: impl FnOnce(&mut Ranges) -> T) -> T {
        let cache = std::mem::take(&mut self.cache);
        let mut ranges = Ranges::with_cache(self.context, self.function, cache);
        let answer = questions(&mut ranges);
        self.cache = ranges.solver.cache;
        answer
    }

    /// Erases `inst`, whose users get `replacement`.
    pub fn replace(&mut self, inst: InstId, replacement: Value) {
        self.forget(self.function.operands(inst).chain([inst.into(), replacement]).collect());
        self.function.replace_uses(inst.into(), replacement);
        self.function.erase(inst);
    }

    /// Erases a block that nothing branches to or uses, and its entries in phis.
    pub fn erase_block(&mut self, block: BlockId) {
        let operands = self.function.insts(block).flat_map(|inst| self.function.operands(inst));
        self.forget(operands.chain([block.into()]).collect());
        for successor in self.function.successors(block).collect::<Vec<_>>() {
            self.drop_entry(successor, block);
        }
        self.function.erase_block(block);
    }

    /// Points the edge to successor number `successor` of `from` at `to`, whose phis get `incoming`
    /// in order.
    pub fn move_edge(&mut self, from: BlockId, successor: usize, to: BlockId, incoming: &[Value]) {
        let terminator = self.function.terminator(from);
        let edges = self.function.successor_indices(terminator).zip(self.function.successors(from));
        let (operand, old) = { edges }.nth(successor).expect("the caller names an edge");
        let dropped = self.function.phis(old).flat_map(|phi| self.function.operands(phi));
        self.forget(
            dropped.chain([from.into(), to.into()]).chain(incoming.iter().copied()).collect(),
        );
        self.drop_entry(old, from);
        self.function.set_operand(terminator, operand, to.into());
        for (phi, &value) in self.function.phis(to).collect::<Vec<_>>().into_iter().zip(incoming) {
            self.function.push_incoming(phi, value, from);
        }
    }

    /// Removes one entry for `from` from each phi of `block`.
    fn drop_entry(&mut self, block: BlockId, from: BlockId) {
        for phi in self.function.phis(block).collect::<Vec<_>>() {
            let mut entries: Vec<_> = self.function.incoming(phi).collect();
            entries.iter().position(|&(_, source)| source == from).map(|at| entries.remove(at));
            self.function.set_incoming(phi, &entries);
        }
    }

    /// Forgets the blocks of `changed`, each a block or a value whose uses change, and all that
    /// they lead to: what holds in a block rests only on blocks that lead to it. Unreachable code
    /// may use any value, so it is forgotten too.
    fn forget(&mut self, changed: Vec<Value>) {
        let (function, cfg) = (&*self.function, Cfg(self.function));
        let mut search = Dfs::new(cfg, function.entry());
        while search.next(cfg).is_some() {}
        let unreachable = function.blocks().filter(|block| !search.discovered.is_visited(block));
        let homes = changed.iter().filter_map(|value| {
            value.as_block().or(value.as_inst().map(|inst| function.block_of(inst)))
        });
        let starts = homes.chain(unreachable).collect();
        search.reset(cfg);
        search.stack = starts;
        while search.next(cfg).is_some() {}
        self.cache.forget(|block| search.discovered.is_visited(&block));
    }
}
