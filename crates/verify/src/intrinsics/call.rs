//! A call of an intrinsic, with the questions and demands that many rules share.

use std::ops::Deref;

use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{ApInt, AttrKind, CallSite, Global, InstId, Op, TypeId, Types, Value};

use crate::Place;
use crate::body::Body;
use crate::error::Check;

/// A call whose types match the intrinsic's signature, and whose `immarg` arguments are constants.
pub(super) struct Call<'a, 'b> {
    pub(super) body: &'b Body<'a>,
    pub(super) inst: InstId,
    pub(super) site: CallSite<'b>,
    /// The intrinsic's base name.
    pub(super) name: &'static str,
}

impl<'a> Deref for Call<'a, '_> {
    type Target = Body<'a>;

    fn deref(&self) -> &Body<'a> {
        self.body
    }
}

impl<'a> Call<'a, '_> {
    pub(super) fn types(&self) -> &'a Types {
        &self.body.context.types
    }

    pub(super) fn result_type(&self) -> TypeId {
        self.function[self.inst].ty
    }

    pub(super) fn arg(&self, index: usize) -> Value {
        self.site.args[index].value
    }

    pub(super) fn arg_type(&self, index: usize) -> TypeId {
        self.type_of(self.arg(index))
    }

    pub(super) fn arg_place(&self, index: usize) -> Place {
        self.operand_place(self.inst, index)
    }

    pub(super) fn arg_has(&self, index: usize, kind: AttrKind) -> bool {
        self.site.param_attr(index, kind).is_some()
    }

    /// An `immarg` argument, read as unsigned.
    pub(super) fn unsigned(&self, index: usize) -> u64 {
        self.int(self.arg(index)).and_then(ApInt::to_u64).unwrap_or(u64::MAX)
    }

    /// An `immarg` argument, read as signed.
    pub(super) fn signed(&self, index: usize) -> i64 {
        self.int(self.arg(index)).and_then(ApInt::to_i64).unwrap_or(i64::MIN)
    }

    /// The text of an argument such as `metadata !"text"`.
    pub(super) fn string(&self, index: usize) -> Option<&'a [u8]> {
        if let Value::MdString(text) = self.arg(index) {
            Some(&self.body.context[text])
        } else {
            None
        }
    }

    /// An argument without its pointer casts.
    pub(super) fn object(&self, index: usize) -> Value {
        self.strip_casts(self.arg(index))
    }

    pub(super) fn is_alloca(&self, value: Value) -> bool {
        matches!(self.op(value), Some(Op::Alloca(..)))
    }

    pub(super) fn is_null(&self, value: Value) -> bool {
        value.as_const().is_some_and(|constant| self.context[constant].is_zero())
    }

    /// The global whose address `value` is.
    pub(super) fn pointee(&self, value: Value) -> Option<&'a Global> {
        Some(&self.body.context[self.global(value)?])
    }

    /// The base name of the intrinsic that `value` is a call of, or else nothing.
    pub(super) fn intrinsic_of(&self, value: impl Into<Value>) -> &'static str {
        let inst = value.into().as_inst();
        inst.and_then(|inst| self.function.intrinsic(self.context, inst))
            .map_or("", Intrinsic::name)
    }

    /// The last instruction of the one block that leads to the block of `inst`.
    pub(super) fn only_way_to(&self, inst: InstId) -> Option<InstId> {
        let mut predecessors = self.function.predecessors(self.function.block_of(inst));
        let first = predecessors.next()?;
        predecessors.all(|other| other == first).then(|| self.function.terminator(first))
    }

    /// Demands that argument `index` be as `requirement` says, which completes "must …".
    pub(super) fn require(
        &self,
        index: usize,
        holds: bool,
        rule: &'static str,
        requirement: &str,
    ) -> Check {
        let name = self.name;
        ensure!(self, holds, rule, "argument {index} of `{name}` must {requirement}"; at(self.arg_place(index)));
        Ok(())
    }

    /// Demands that the call be as `requirement` says, which completes "must …".
    pub(super) fn demand(&self, holds: bool, rule: &'static str, requirement: &str) -> Check {
        let name = self.name;
        ensure!(self, holds, rule, "a call of `{name}` must {requirement}");
        Ok(())
    }

    /// Demands that each listed `immarg` argument be at most its limit.
    pub(super) fn at_most(&self, limits: &[(usize, u64)]) -> Check {
        for &(index, limit) in limits {
            if self.unsigned(index) > limit {
                return self.require(
                    index,
                    false,
                    "intrinsic-immediate",
                    &format!("be from 0 to {limit}"),
                );
            }
        }
        Ok(())
    }
}
