//! Natural loops, as LLVM's `LoopInfo` has them: a header that dominates the rest of its loop.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use irlens_ir::{BlockId, Function};
use petgraph::unionfind::UnionFind;

use crate::DomTree;

irlens_ir::ids! {
    /// A natural loop. A loop has a smaller id than those around it.
    pub struct LoopId;
}

/// The natural loops of a function.
pub struct LoopInfo<'f> {
    function: &'f Function,
    loops: PrimaryMap<LoopId, Loop>,
    /// In reverse postorder.
    reachable: Vec<BlockId>,
}

struct Loop {
    parent: Option<LoopId>,
    children: Vec<LoopId>,
    /// The blocks in no inner loop, by their index in `reachable`. The header is the first.
    own: Vec<usize>,
}

impl<'f> LoopInfo<'f> {
    /// Finds the loops in near-linear time.
    pub fn new(function: &'f Function) -> Self {
        let dominators = DomTree::new(function);
        let reachable = dominators.reverse_postorder();
        let mut indices = SecondaryMap::<BlockId, Option<usize>>::new();
        reachable.iter().enumerate().for_each(|(index, &block)| indices[block] = Some(index));
        let preds =
            |index: usize| function.predecessors(reachable[index]).filter_map(|p| indices[p]);

        let mut loops = PrimaryMap::<LoopId, Loop>::new();
        // Each set is a single block or a finished loop, which `outermost` names.
        let mut sets = UnionFind::<usize>::new(reachable.len());
        let mut outermost: Vec<Option<LoopId>> = vec![None; reachable.len()];
        for header in (0..reachable.len()).rev() {
            let is_latch = |&pred: &usize| dominators.dominates(reachable[header], reachable[pred]);
            let mut stack: Vec<_> = preds(header).filter(is_latch).collect();
            if stack.is_empty() {
                continue;
            }
            let id = loops.push(Loop { parent: None, children: Vec::new(), own: vec![header] });
            while let Some(block) = stack.pop() {
                let inner = outermost[sets.find_mut(block)];
                if !sets.union(header, block) {
                    continue;
                }
                if let Some(inner) = inner {
                    loops[inner].parent = Some(id);
                    loops[id].children.push(inner);
                    stack.extend(preds(loops[inner].own[0]));
                } else {
                    loops[id].own.push(block);
                    stack.extend(preds(block));
                }
            }
            loops[id].children.sort_unstable();
            outermost[sets.find_mut(header)] = Some(id);
        }
        Self { function, loops, reachable }
    }

    /// The function that was analysed.
    pub fn function(&self) -> &'f Function {
        self.function
    }

    /// The loops with their depths, from 1, in the order of `print<loops>`: the outermost from last
    /// to first, each followed by those inside it from first to last.
    pub fn preorder(&self) -> impl Iterator<Item = (LoopId, usize)> {
        let outermost = self.loops.keys().filter(|&id| self.loops[id].parent.is_none());
        self.descend(outermost.rev().map(|id| (id, 1)).collect())
    }

    /// The blocks, with those of inner loops, in reverse postorder. The header is the first.
    pub fn blocks(&self, id: LoopId) -> Vec<BlockId> {
        let nest = self.descend(vec![(id, 1)]);
        let mut indices: Vec<_> = nest.flat_map(|(inner, _)| &self.loops[inner].own).collect();
        indices.sort_unstable();
        indices.into_iter().map(|&index| self.reachable[index]).collect()
    }

    fn descend(&self, mut stack: Vec<(LoopId, usize)>) -> impl Iterator<Item = (LoopId, usize)> {
        std::iter::from_fn(move || {
            let (id, depth) = stack.pop()?;
            stack.extend(self.loops[id].children.iter().map(|&child| (child, depth + 1)));
            Some((id, depth))
        })
    }
}
