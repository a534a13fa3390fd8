//! A function body whose shape is sound, as the rules about instructions see it.

use std::cell::OnceCell;
use std::ops::Deref;

use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Function, InstId, Op, Prototype, TypeId, Value};

use crate::error::{Check, Place};
use crate::scope::Scope;

/// Invariant: every block ends in its only terminator, every operand is still in the function, and
/// every instruction has operands of the types that it takes. So rules may index operands freely.
pub(crate) struct Body<'a> {
    scope: Scope<'a>,
    pub function: &'a Function,
    /// Each instruction's place in the text.
    positions: Vec<u32>,
    dominators: OnceCell<DomTree<'a>>,
}

impl<'a> Deref for Body<'a> {
    type Target = Scope<'a>;

    #[inline]
    fn deref(&self) -> &Scope<'a> {
        &self.scope
    }
}

impl<'a> Body<'a> {
    /// Reports whatever breaks the invariant, and then gives `None`.
    pub fn new(scope: Scope<'a>, function: &'a Function) -> Option<Self> {
        let positions = vec![0; function.inst_ids().len()];
        let mut body = Self { scope, function, positions, dominators: OnceCell::new() };
        let errors = body.error_count();
        if function.blocks().next().is_none() {
            let error = fault!(body, "empty-body", "{} has no blocks", function.global);
            body.report(Place::Global(function.global), error);
        }
        let mut position = 0;
        for block in function.blocks() {
            let mut last = None;
            for inst in function.insts(block) {
                position += 1;
                body.positions[inst.index()] = position;
                body.note(body.place(inst), body.check_shape(inst));
                last = Some(inst);
            }
            if !last.is_some_and(|last| function[last].op.is_terminator()) {
                let error = fault!(body, "missing-terminator", "{} has no terminator", block);
                body.report(body.block_place(block), error);
            }
        }
        (body.error_count() == errors).then_some(body)
    }

    #[inline]
    fn check_shape(&self, inst: InstId) -> Check {
        let (function, op) = (self.function, self.function[inst].op);
        if let Err(fault) = function.check_types(self.context, inst) {
            let place = fault.operand.map_or(self.place(inst), |at| self.operand_place(inst, at));
            let text = fault.describe(op, self.printer());
            fail!(self, "operand-type", "{text}"; at(place));
        }
        for (index, operand) in function.operands(inst).enumerate() {
            let present = match operand {
                Value::Inst(definition) => function.has_inst(definition),
                Value::Block(block) => function.has_block(block),
                _ => true,
            };
            ensure!(self, present, "use-of-deleted",
                "{} uses something that is no longer in the function", inst;
                at(self.operand_place(inst, index)));
        }
        if op.is_terminator() {
            ensure!(
                self,
                function.next_inst(inst).is_none(),
                "terminator-not-last",
                "{} ends a block, but stands in the middle of {}",
                op.name(),
                function.block_of(inst)
            );
            for index in function.successor_indices(inst) {
                let target = function.operand(inst, index);
                ensure!(self, target.as_block().is_some(), "operand-type",
                    "the target of {} must be a block, not {}", op.name(), target;
                    at(self.operand_place(inst, index)));
            }
        }
        Ok(())
    }

    pub fn prototype(&self) -> &'a Prototype {
        self.function.prototype(self.context)
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.function.type_of(self.context, value)
    }

    /// What `value` does, if it is an instruction.
    #[inline]
    pub fn op(&self, value: Value) -> Option<Op> {
        Some(self.function[value.as_inst()?].op)
    }

    #[inline]
    pub fn place(&self, inst: InstId) -> Place {
        Place::Inst(self.function.global, inst)
    }

    pub fn operand_place(&self, inst: InstId, index: usize) -> Place {
        Place::Operand(self.function.global, inst, index)
    }

    pub fn block_place(&self, block: BlockId) -> Place {
        Place::Block(self.function.global, block)
    }

    /// Made on first use, which many small functions never come to.
    #[inline]
    pub fn dominators(&self) -> &DomTree<'a> {
        self.dominators.get_or_init(|| DomTree::new(self.function))
    }

    /// Whether `first` stands before `second` in the text.
    #[inline]
    pub fn precedes(&self, first: InstId, second: InstId) -> bool {
        self.positions[first.index()] < self.positions[second.index()]
    }

    /// Whether `first` runs before `second` on every path to `second`, of which there may be none.
    #[inline]
    pub fn dominates(&self, first: InstId, second: InstId) -> bool {
        let (from, to) = (self.function.block_of(first), self.function.block_of(second));
        if from == to {
            self.precedes(first, second) || !self.dominators().is_reachable(to)
        } else {
            from == self.function.entry() || self.dominators().dominates(from, to)
        }
    }
}
