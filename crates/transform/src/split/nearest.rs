//! The legal split that comes closest to a refused one.

use irlens_ir::{BlockId, InstId};

use super::{Legality, Point, Split};

impl Legality<'_> {
    /// A legal split to offer in place of the refused `split`. `None` if it names no edge.
    pub fn nearest(&self, split: &Split) -> Option<Split> {
        super::legality::check_edges_exist(self.func, split).ok()?;
        match *split {
            Split::Before(inst) => {
                self.nearest_point(inst, |point| point.plain.is_ok()).map(Split::Before)
            }
            Split::Fuzzer { before, condition } => {
                // Only a constant is sure to be available at another point.
                let moved = self.nearest_point(before, |point| point.fuzzer.is_ok());
                let moved = moved.filter(|_| condition.as_const().is_some());
                let same_kind = moved.map(|before| Split::Fuzzer { before, condition });
                same_kind.or_else(|| self.nearest(&Split::Before(before)))
            }
            Split::Edge { from, to } => self.nearest_on_edges(to, &[from]),
            Split::Predecessors { block, ref moved } => self.nearest_on_edges(block, moved),
        }
    }

    /// Tries fewer of the predecessors, then all of them, then a cut at one end of the edge.
    fn nearest_on_edges(&self, block: BlockId, wanted: &[BlockId]) -> Option<Split> {
        let func = self.func;
        let (movable, fixed): (Vec<_>, Vec<_>) =
            wanted.iter().partition(|&&from| self.check_redirect(from, block).is_ok());
        let entering =
            movable.iter().copied().filter(|&from| !self.is_latch(from, block)).collect();
        let all = if fixed.is_empty() { func.predecessors(block).collect() } else { Vec::new() };
        let mut groups =
            [movable, entering, all].map(|moved| Split::Predecessors { block, moved }).into_iter();
        groups.find(|split| self.check(split).is_ok()).or_else(|| {
            // Cutting a shared target does nothing for one edge, so a jump that cannot be
            // redirected is rather cut off from its block.
            let mut ends = [func.first_inst(block)?, func.terminator(wanted[0])];
            if !fixed.is_empty() && func.predecessors(block).nth(1).is_some() {
                ends.reverse();
            }
            ends.into_iter().find_map(|end| self.nearest(&Split::Before(end)))
        })
    }

    /// The point that `is_legal` closest to `inst`; of two, the later. Where its block has none,
    /// the first handler of its `catchswitch` stands in, or else a predecessor.
    fn nearest_point(&self, inst: InstId, is_legal: fn(&Point) -> bool) -> Option<InstId> {
        let block = self.func.block_of(inst);
        let points = self.points(block);
        let origin = points.iter().position(|point| point.before == inst)?;
        let legal = points.iter().enumerate().rev().filter(|(_, point)| is_legal(point));
        let nearest =
            legal.min_by_key(|(index, _)| index.abs_diff(origin)).map(|(_, &point)| point);
        let in_handler = || {
            let unwind = self.func.unwind_target(self.func.terminator(block));
            let handler = self.func.successors(block).find(|&next| Some(next) != unwind)?;
            self.points(handler).into_iter().find(is_legal)
        };
        let in_predecessor = || {
            let from = self.func.predecessors(block).next()?;
            self.points(from).into_iter().rfind(is_legal)
        };
        nearest.or_else(in_handler).or_else(in_predecessor).map(|point| point.before)
    }
}
