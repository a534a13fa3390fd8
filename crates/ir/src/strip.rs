//! Looks through the operations that keep a pointer's address.

use crate::{AttrKind, CastOp, ConstKind, Context, Function, Op, Value};

impl Function {
    /// The pointer that `value` is a cast of, after LLVM's `stripPointerCasts`. Casts, zero
    /// offsets and calls that return an argument are looked through.
    pub fn strip_pointer_casts(&self, context: &Context, mut value: Value) -> Value {
        // Unreachable code may form a ring. Brent's method finds it: compare with an earlier
        // value, and move that on after twice as many steps each time.
        let (mut earlier, mut steps) = (value, 0_usize);
        while let Some(source) = self.cast_source(context, value).filter(|&it| it != earlier) {
            value = source;
            steps += 1;
            if steps.is_power_of_two() {
                earlier = value;
            }
        }
        value
    }

    fn cast_source(&self, context: &Context, value: Value) -> Option<Value> {
        let source = match value {
            Value::Inst(inst) => match self.call_site(context, inst) {
                Some(site) => {
                    let is_returned =
                        |&at: &usize| site.param_attr(at, AttrKind::Returned).is_some();
                    site.args[(0..site.args.len()).find(is_returned)?].value
                }
                None => kept_operand(context, self[inst].op, self.operands(inst))?,
            },
            Value::Const(constant) => {
                let ConstKind::Expr(expr) = &context[constant].kind else { return None };
                kept_operand(context, expr.op, expr.operands.iter().map(|&it| it.into()))?
            }
            _ => return None,
        };
        context.types.is_ptr(self.type_of(context, source)).then_some(source)
    }
}

/// The first operand, if `op` changes no address.
fn kept_operand(
    context: &Context,
    op: Op,
    mut operands: impl Iterator<Item = Value>,
) -> Option<Value> {
    let is_cast = matches!(op, Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) | Op::Gep(_));
    let is_zero = |index: Value| index.as_const().is_some_and(|index| context[index].is_zero());
    operands.next().filter(|_| is_cast && operands.all(is_zero))
}
