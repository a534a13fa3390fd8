//! Looks through the operations that make one pointer from another, after LLVM's
//! `stripPointerCasts` and its kin.

use crate::{CastOp, ConstKind, Context, Flags, Function, GlobalKind, Op, Value};

/// What [`Context::strip_pointer`] looks through, besides casts and `returned` arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Through {
    /// A `getelementptr` whose indices are all zero.
    ZeroOffsets,
    /// That, and aliases.
    Aliases,
    /// Any `getelementptr inbounds`.
    InboundsOffsets,
}

impl Function {
    /// The pointer that `value` is another spelling of.
    pub fn strip_pointer_casts(&self, context: &Context, value: Value) -> Value {
        context.strip_pointer(Some(self), value, Through::ZeroOffsets)
    }
}

impl Context {
    /// The pointer that `value`, a constant or a value of `function`, is derived from.
    pub fn strip_pointer(
        &self,
        function: Option<&Function>,
        mut value: Value,
        through: Through,
    ) -> Value {
        // Unreachable code and bad aliases may form a ring. Brent's method finds it: compare with
        // an earlier value, and move that on after twice as many steps each time.
        let (mut earlier, mut steps) = (value, 0_usize);
        while let Some(source) =
            self.pointer_source(function, value, through).filter(|&it| it != earlier)
        {
            value = source;
            steps += 1;
            if steps.is_power_of_two() {
                earlier = value;
            }
        }
        value
    }

    fn pointer_source(
        &self,
        function: Option<&Function>,
        value: Value,
        through: Through,
    ) -> Option<Value> {
        match value {
            Value::Const(constant) if self.types.is_ptr(self[constant].ty) => {
                match &self[constant].kind {
                    ConstKind::Expr(expr) => {
                        let operands = expr.operands.iter().map(|&operand| operand.into());
                        self.operation_source(expr.op, expr.flags, operands, through)
                    }
                    &ConstKind::Global(global) if through == Through::Aliases => {
                        let GlobalKind::Alias(target) = self[global].kind else { return None };
                        Some(target.into())
                    }
                    _ => None,
                }
            }
            Value::Inst(inst) => {
                let function =
                    function.filter(|it| it.has_inst(inst) && self.types.is_ptr(it[inst].ty))?;
                let Some(site) = function.call_site(self, inst) else {
                    let (op, flags) = (function[inst].op, function[inst].flags);
                    return self.operation_source(op, flags, function.operands(inst), through);
                };
                site.returned()
            }
            _ => None,
        }
    }

    fn operation_source(
        &self,
        op: Op,
        flags: Flags,
        mut operands: impl Iterator<Item = Value>,
        through: Through,
    ) -> Option<Value> {
        let source = operands.next()?;
        let transparent = match op {
            Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => true,
            Op::Gep(_) if through == Through::InboundsOffsets => flags.contains(Flags::INBOUNDS),
            Op::Gep(_) => {
                operands.all(|index| index.as_const().is_some_and(|it| self[it].is_zero()))
            }
            _ => false,
        };
        transparent.then_some(source)
    }
}
