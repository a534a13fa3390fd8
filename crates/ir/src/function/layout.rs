//! The order of blocks, and of the instructions in each.

use std::iter::successors;

use super::{BlockId, Function, InstId};
use crate::Op;

/// An element's neighbours in a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Links<Id> {
    prev: Option<Id>,
    next: Option<Id>,
}

/// The ends of a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends<Id> {
    pub(super) first: Option<Id>,
    pub(super) last: Option<Id>,
}

impl<Id> Default for Links<Id> {
    fn default() -> Self {
        Self { prev: None, next: None }
    }
}

impl<Id> Default for Ends<Id> {
    fn default() -> Self {
        Self { first: None, last: None }
    }
}

/// Where an instruction goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertAt {
    /// Before this one, and before its debug records.
    Before(InstId),
    /// At the end of this block.
    End(BlockId),
}

impl Function {
    /// The first block.
    #[inline]
    pub fn entry(&self) -> BlockId {
        self.order.first.expect("a body has a block")
    }

    /// The blocks, in the order of the text.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + Clone {
        successors(self.order.first, |&block| self.next_block(block))
    }

    /// The block after `block`.
    #[inline]
    pub fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks[block].links.next
    }

    /// Whether `block` is in the layout.
    pub fn has_block(&self, block: BlockId) -> bool {
        self.blocks[block].links.prev.is_some() || self.order.first == Some(block)
    }

    /// The instructions of `block`, in order.
    #[inline]
    pub fn insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone {
        successors(self.first_inst(block), |&inst| self.next_inst(inst))
    }

    /// All instructions, in the order of the text.
    #[inline]
    pub fn all_insts(&self) -> impl Iterator<Item = InstId> + Clone {
        self.blocks().flat_map(|block| self.insts(block))
    }

    /// The phis at the head of `block`.
    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone {
        self.insts(block).take_while(|&inst| self[inst].op == Op::Phi)
    }

    /// The first instruction of `block`.
    #[inline]
    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].insts.first
    }

    /// The first instruction of `block` that is not a phi.
    pub fn first_non_phi(&self, block: BlockId) -> Option<InstId> {
        self.insts(block).find(|&inst| self[inst].op != Op::Phi)
    }

    /// The exception pad that `block` starts with, after its phis.
    pub fn pad(&self, block: BlockId) -> Option<InstId> {
        self.first_non_phi(block).filter(|&inst| self[inst].op.is_pad())
    }

    /// The first instruction after the phis and the pad. A `catchswitch` block has none.
    pub fn first_insertion_point(&self, block: BlockId) -> Option<InstId> {
        let first = self.first_non_phi(block)?;
        if self[first].op.is_pad() { self.next_inst(first) } else { Some(first) }
    }

    /// The last instruction of `block`, which in every block that was read is its only terminator.
    ///
    /// # Panics
    /// If an unfinished edit has left the block empty.
    #[inline]
    pub fn terminator(&self, block: BlockId) -> InstId {
        self.blocks[block].insts.last.expect("a block ends in a terminator")
    }

    /// The instruction after `inst` in its block.
    #[inline]
    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.insts[inst].links.next
    }

    /// The instruction before `inst` in its block.
    #[inline]
    pub fn prev_inst(&self, inst: InstId) -> Option<InstId> {
        self.insts[inst].links.prev
    }

    /// Whether `inst` is in a block.
    #[inline]
    pub fn has_inst(&self, inst: InstId) -> bool {
        self.insts[inst].block.is_some()
    }

    /// The block that holds `inst`.
    ///
    /// # Panics
    /// If it is in none.
    #[inline]
    pub fn block_of(&self, inst: InstId) -> BlockId {
        self.insts[inst].block.expect("the instruction is in a block")
    }

    /// Puts `block`, which is not in the layout, before `next`, or else at the end.
    pub fn insert_block(&mut self, block: BlockId, next: Option<BlockId>) {
        let prev = next.map_or(self.order.last, |next| self.blocks[next].links.prev);
        self.join_blocks(prev, Some(block));
        self.join_blocks(Some(block), next);
    }

    /// Takes `block` out of the layout, and erases its instructions.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(last) = self.blocks[block].insts.last {
            self.erase(last);
        }
        let Links { prev, next } = std::mem::take(&mut self.blocks[block].links);
        self.join_blocks(prev, next);
        self.clear_name(block);
    }

    /// Puts `inst`, which is in no block, at `place`.
    #[inline]
    pub fn insert(&mut self, inst: InstId, place: InsertAt) {
        let (block, prev, next) = match place {
            InsertAt::Before(next) => (self.block_of(next), self.prev_inst(next), Some(next)),
            InsertAt::End(block) => (block, self.blocks[block].insts.last, None),
        };
        self.insts[inst].block = Some(block);
        self.join_insts(block, prev, Some(inst));
        self.join_insts(block, Some(inst), next);
    }

    /// Takes `inst` out of its block, to be inserted elsewhere. Its debug records stay behind, on
    /// the next instruction; the last of a block keeps them.
    pub fn detach(&mut self, inst: InstId) {
        if let Some(next) = self.next_inst(inst) {
            self.move_records(inst, next);
        }
        self.unlink_inst(inst);
    }

    /// Deletes `inst`: it leaves its block, stops using its operands and frees its name. Debug
    /// records that mention it read as `poison` from now on.
    pub fn erase(&mut self, inst: InstId) {
        self.detach(inst);
        self.set_operands(inst, &[]);
        self.clear_name(inst);
    }

    /// Moves `first` through `last` of one block, with their debug records, to the end of `to`.
    pub fn move_range(&mut self, first: InstId, last: InstId, to: BlockId) {
        let mut cursor = Some(first);
        while let Some(inst) = cursor {
            cursor = self.next_inst(inst).filter(|_| inst != last);
            self.unlink_inst(inst);
            self.insert(inst, InsertAt::End(to));
        }
    }

    fn unlink_inst(&mut self, inst: InstId) {
        if let Some(block) = self.insts[inst].block.take() {
            let Links { prev, next } = std::mem::take(&mut self.insts[inst].links);
            self.join_insts(block, prev, next);
        }
    }

    fn join_blocks(&mut self, prev: Option<BlockId>, next: Option<BlockId>) {
        *prev.map_or(&mut self.order.first, |prev| &mut self.blocks[prev].links.next) = next;
        *next.map_or(&mut self.order.last, |next| &mut self.blocks[next].links.prev) = prev;
    }

    #[inline]
    fn join_insts(&mut self, block: BlockId, prev: Option<InstId>, next: Option<InstId>) {
        let ends = &mut self.blocks[block].insts;
        *prev.map_or(&mut ends.first, |prev| &mut self.insts[prev].links.next) = next;
        *next.map_or(&mut ends.last, |next| &mut self.insts[next].links.prev) = prev;
    }
}
