//! Depth-first numbering of blocks, on which dominators and cycles both rest.

use irlens_ir::{BlockId, Function};

use crate::tree::Tree;

const UNSEEN: u32 = u32::MAX;

/// The blocks that a search has reached, numbered from 1 in preorder. Number 0 is a virtual root
/// above every block from which the search started.
pub(crate) struct Search {
    numbers: Vec<u32>,
    /// The block and the parent's number, for each number from 1.
    visits: Vec<(BlockId, u32)>,
}

impl Search {
    /// A search that has reached nothing.
    pub fn new(function: &Function) -> Self {
        let len = function.block_ids().len();
        Self { numbers: vec![UNSEEN; len], visits: Vec::with_capacity(len) }
    }

    /// The search from the entry that decides LLVM's cycles.
    pub fn last_successor_first(function: &Function) -> Self {
        let mut search = Self::new(function);
        search.visit(function.entry(), |block| function.successors(block));
        search
    }

    /// Numbers what is newly reached from `start`. Of a block's neighbours, the **last** is
    /// visited first.
    pub fn visit<I>(&mut self, start: BlockId, neighbours: impl Fn(BlockId) -> I)
    where
        I: Iterator<Item = BlockId>,
    {
        let mut stack = Vec::new();
        let mut next = Some((start, 0));
        while let Some((block, parent)) = next {
            if self.number(block).is_none() {
                self.visits.push((block, parent));
                let number = self.visits.len() as u32;
                self.numbers[block.index()] = number;
                stack.extend(neighbours(block).map(|next| (next, number)));
            }
            next = stack.pop();
        }
    }

    /// Forgets the numbers from `len` on.
    pub fn truncate(&mut self, len: usize) {
        for (block, _) in self.visits.drain(len - 1..) {
            self.numbers[block.index()] = UNSEEN;
        }
    }

    /// The blocks in reverse postorder: each comes before its successors, but for back edges.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = Vec::with_capacity(self.visits.len());
        let mut open = Vec::new();
        for number in 1..self.len() {
            while let Some(done) = open.pop_if(|last| *last > self.parent(number)) {
                order.push(self.block(done));
            }
            open.push(number);
        }
        order.extend(open.iter().rev().map(|&number| self.block(number)));
        order.reverse();
        order
    }

    /// The blocks of a tree over these numbers in its preorder, with depths that start at 0.
    pub fn blocks_of(&self, tree: &Tree) -> impl DoubleEndedIterator<Item = (BlockId, usize)> {
        let numbers = tree.preorder().into_iter().skip(1);
        numbers.map(|number| (self.block(number), tree.depth(number) - 1))
    }

    /// One more than the greatest number.
    pub fn len(&self) -> usize {
        self.visits.len() + 1
    }

    /// `None` unless `block` was reached.
    #[inline]
    pub fn number(&self, block: BlockId) -> Option<usize> {
        let number = self.numbers[block.index()];
        (number != UNSEEN).then_some(number as usize)
    }

    /// The block of a number other than 0.
    #[inline]
    pub fn block(&self, number: usize) -> BlockId {
        self.visits[number - 1].0
    }

    /// The number from which a number other than 0 was reached.
    #[inline]
    pub fn parent(&self, number: usize) -> usize {
        self.visits[number - 1].1 as usize
    }
}
