//! Operands and use lists, and the edges of the CFG that follow from them.

use std::iter::successors;
use std::ops::{Index, Range};

use super::{BlockId, Function, InstId, Value};
use crate::Op;

crate::ids! {
    /// One operand slot. It stays valid until its instruction gains or loses operands.
    pub struct UseId;
}

/// One operand of one instruction.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The operand.
    pub value: Value,
    /// The instruction.
    pub user: InstId,
    /// For a phi, the block that the value comes from. That is not a use of the block.
    pub incoming: Option<BlockId>,
    newer: Option<UseId>,
    older: Option<UseId>,
}

/// Where an instruction's operands lie. Spare room lets a phi grow in constant time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Operands {
    start: u32,
    len: u32,
    room: u32,
}

impl Operands {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

impl Index<UseId> for Function {
    type Output = Use;

    #[inline]
    fn index(&self, id: UseId) -> &Use {
        &self.uses[id.index()]
    }
}

impl Function {
    /// The operand slots of `inst`, in the order that its [`Op`] gives.
    #[inline]
    pub fn operand_slots(&self, inst: InstId) -> &[Use] {
        &self.uses[self.insts[inst].operands.range()]
    }

    /// The operands of `inst`.
    #[inline]
    pub fn operands(
        &self,
        inst: InstId,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.operand_slots(inst).iter().map(|slot| slot.value)
    }

    /// One operand of `inst`.
    #[inline]
    pub fn operand(&self, inst: InstId, index: usize) -> Value {
        self.operand_slots(inst)[index].value
    }

    /// The slot of one operand of `inst`.
    #[inline]
    pub fn operand_use(&self, inst: InstId, index: usize) -> UseId {
        UseId::at(self.insts[inst].operands.start as usize + index)
    }

    /// Which operand of its user `slot` is.
    #[inline]
    pub fn operand_index(&self, slot: UseId) -> usize {
        slot.index() - self.insts[self[slot].user].operands.start as usize
    }

    /// The entries of a phi.
    #[inline]
    pub fn incoming(
        &self,
        phi: InstId,
    ) -> impl DoubleEndedIterator<Item = (Value, BlockId)> + ExactSizeIterator + Clone {
        let entry = |slot: &Use| (slot.value, slot.incoming.expect("a phi entry has a block"));
        self.operand_slots(phi).iter().map(entry)
    }

    /// The uses of an argument, block or instruction, newest first. Other values list none.
    #[inline]
    pub fn uses(&self, value: impl Into<Value>) -> impl Iterator<Item = UseId> + Clone {
        let newest = self.local(value.into()).and_then(|local| local.newest_use);
        successors(newest, |&slot| self[slot].older)
    }

    /// The instruction of each use, newest first.
    #[inline]
    pub fn users(&self, value: impl Into<Value>) -> impl Iterator<Item = InstId> + Clone {
        self.uses(value).map(|slot| self[slot].user)
    }

    /// Which operands of `inst` are its successors.
    #[inline]
    pub fn successor_indices(&self, inst: InstId) -> std::iter::StepBy<Range<usize>> {
        let len = self.insts[inst].operands.len as usize;
        match self[inst].op {
            Op::Br => (usize::from(len > 1)..len).step_by(1),
            Op::Switch => (1..len).step_by(2),
            Op::IndirectBr | Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } => {
                (1..len).step_by(1)
            }
            Op::Invoke(_) => (len - 3..len - 1).step_by(1),
            Op::CallBr(_, indirect) => (len - 2 - usize::from(indirect)..len - 1).step_by(1),
            _ => (0..0).step_by(1),
        }
    }

    /// The successors of `block` in LLVM's order, once for each edge.
    #[inline]
    pub fn successors(
        &self,
        block: BlockId,
    ) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + Clone {
        let terminator = self.terminator(block);
        let slots = self.operand_slots(terminator);
        self.successor_indices(terminator)
            .map(|index| slots[index].value.as_block().expect("a successor is a block"))
    }

    /// The predecessors of `block` in LLVM's order: the newest edge first, once for each edge.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + Clone {
        let branches = self.users(block).filter(|&user| self[user].op.is_terminator());
        branches.filter_map(|user| self.insts[user].block)
    }

    /// The block that `inst` unwinds to, if it names one.
    pub fn unwind_target(&self, inst: InstId) -> Option<BlockId> {
        let index = match self[inst].op {
            Op::Invoke(_) => self.operand_slots(inst).len() - 2,
            Op::CleanupRet | Op::CatchSwitch { has_unwind: true } => 1,
            _ => return None,
        };
        self.operand_slots(inst).get(index)?.value.as_block()
    }

    /// Changes one operand, which becomes the newest use of `value`.
    pub fn set_use(&mut self, slot: UseId, value: Value) {
        self.unlink_use(slot);
        self.uses[slot.index()].value = value;
        self.link_use(slot);
    }

    /// Changes one operand of `inst`.
    pub fn set_operand(&mut self, inst: InstId, index: usize, value: Value) {
        self.set_use(self.operand_use(inst, index), value);
    }

    /// Replaces all operands of `inst`.
    #[inline]
    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        for slot in self.insts[inst].operands.range() {
            self.unlink_use(UseId::at(slot));
        }
        if operands.len() > self.insts[inst].operands.room as usize {
            return self.give_operands(inst, operands);
        }
        self.insts[inst].operands.len = 0;
        for &value in operands {
            self.push_operand(inst, value, None);
        }
    }

    /// Gives new slots to `user`, which uses nothing.
    #[inline(always)]
    pub(super) fn give_operands(&mut self, user: InstId, operands: &[Value]) {
        let (start, len) = (self.uses.len() as u32, operands.len() as u32);
        self.insts[user].operands = Operands { start, len, room: len };
        for &value in operands {
            let id = UseId::at(self.uses.len());
            self.uses.push(Use { value, user, incoming: None, newer: None, older: None });
            self.link_use(id);
        }
    }

    /// Adds an entry at the end of a phi.
    pub fn push_incoming(&mut self, phi: InstId, value: Value, block: BlockId) {
        self.push_operand(phi, value, Some(block));
    }

    /// Replaces all entries of a phi.
    pub fn set_incoming(&mut self, phi: InstId, entries: &[(Value, BlockId)]) {
        self.set_operands(phi, &[]);
        for &(value, block) in entries {
            self.push_incoming(phi, value, block);
        }
    }

    /// Changes the block of one entry of a phi.
    pub fn set_incoming_block(&mut self, phi: InstId, index: usize, block: BlockId) {
        let slot = self.operand_use(phi, index);
        self.uses[slot.index()].incoming = Some(block);
    }

    /// Makes every use of the argument, block or instruction `old` a use of `new`, and every
    /// mention of it in metadata too. Incoming blocks of phis are not uses, and stay.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        while let Some(slot) = self.local(old).and_then(|local| local.newest_use) {
            self.set_use(slot, new);
        }
        self.debug.replace_wrapped(old, new);
    }

    /// Makes these uses the newest of their values, the first of them newest of all.
    pub fn reorder_uses(&mut self, newest_first: &[UseId]) {
        for &slot in newest_first.iter().rev() {
            self.set_use(slot, self[slot].value);
        }
    }

    #[inline]
    fn push_operand(&mut self, user: InstId, value: Value, incoming: Option<BlockId>) {
        let slot = Use { value, user, incoming, newer: None, older: None };
        let Operands { start, len, room } = self.insts[user].operands;
        if len < room {
            self.uses[(start + len) as usize] = slot;
        } else if len == 0 || (start + len) as usize == self.uses.len() {
            let start = self.uses.len() as u32 - len;
            self.insts[user].operands = Operands { start, len, room: len + 1 };
            self.uses.push(slot);
        } else {
            self.move_operands(user, slot);
        }
        let operands = &mut self.insts[user].operands;
        operands.len += 1;
        let last = operands.range().end - 1;
        self.link_use(UseId::at(last));
    }

    /// Moves the operands of `inst` to where they have twice the room, which `spare` fills. Each
    /// keeps its place in its use list.
    #[cold]
    fn move_operands(&mut self, inst: InstId, spare: Use) {
        let old = self.insts[inst].operands;
        let start = self.uses.len();
        for index in old.range() {
            let moved = self.uses[index];
            let id = UseId::at(self.uses.len());
            self.uses.push(moved);
            self.join_uses(moved.value, moved.newer, Some(id));
            self.join_uses(moved.value, Some(id), moved.older);
        }
        self.uses.resize(start + 2 * old.len as usize, spare);
        self.insts[inst].operands = Operands { start: start as u32, room: 2 * old.len, ..old };
    }

    #[inline(always)]
    fn link_use(&mut self, id: UseId) {
        let Some(local) = self.local_mut(self[id].value) else { return };
        let older = local.newest_use.replace(id);
        self.uses[id.index()].older = older;
        if let Some(older) = older {
            self.uses[older.index()].newer = Some(id);
        }
    }

    fn unlink_use(&mut self, id: UseId) {
        let slot = &mut self.uses[id.index()];
        let (value, newer, older) = (slot.value, slot.newer.take(), slot.older.take());
        self.join_uses(value, newer, older);
    }

    fn join_uses(&mut self, value: Value, newer: Option<UseId>, older: Option<UseId>) {
        let Some(local) = self.local_mut(value) else { return };
        match newer {
            Some(newer) => self.uses[newer.index()].older = older,
            None => local.newest_use = older,
        }
        if let Some(older) = older {
            self.uses[older.index()].newer = newer;
        }
    }
}
