//! Values that are never zero or null, after LLVM's `isKnownNonZero`.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{
    ApInt, AttrKind, BinaryOp, CastOp, ConstKind, Flags, GlobalKind, InstId, IntPredicate, Linkage,
    MdKind, Op, TypeId, Value,
};

use super::poison::is_never_poison;
use super::{MAX_DEPTH, Tracker, declared_range};
use crate::ranges::body::{Body, Stride};
use crate::ranges::{Operation, Range};

impl Tracker<'_> {
    /// Whether a pointer or an integer differs from zero.
    pub fn is_nonzero(&self, value: Value) -> bool {
        self.is_nonzero_at(value, 0)
    }

    fn is_nonzero_at(&self, value: Value, depth: u32) -> bool {
        let body = self.body;
        let Value::Inst(inst) = value else { return is_nonzero_leaf(body, value) };
        if declared_range(body, value).is_some_and(|range| excludes_zero(&range)) {
            return true;
        }
        if depth >= MAX_DEPTH {
            return false;
        }
        if let Some(&answer) = self.nonzero.borrow().get(&(inst, depth)) {
            return answer;
        }
        let answer = self.is_nonzero_result(inst, depth + 1)
            || (body.width(value).is_some() && !self.bits_at(value, depth).certain.is_zero());
        self.nonzero.borrow_mut().insert((inst, depth), answer);
        answer
    }

    /// Whether an integer operation keeps a nonzero operand from becoming zero.
    fn keeps_nonzero(&self, operation: Operation, inst: InstId, depth: u32) -> bool {
        use BinaryOp::*;
        let flags = self.body.function[inst].flags;
        let operand = |index| self.body.function.operand(inst, index);
        let nonzero = |index| self.is_nonzero_at(operand(index), depth);
        let is_natural = |index| !self.bits_at(operand(index), depth).possible.is_negative();
        let is_exact = flags.intersects(Flags::NUW | Flags::NSW | Flags::EXACT);
        match operation {
            Operation::Extend(..) | Operation::Abs(_) | Operation::CountOnes => nonzero(0),
            Operation::Truncate(..) | Operation::Binary(Shl | LShr | AShr | UDiv | SDiv, _) => {
                is_exact && nonzero(0)
            }
            Operation::Binary(Mul, _) => is_exact && nonzero(0) && nonzero(1),
            Operation::Binary(Sub, _) => self.body.is_zero(operand(0)) && nonzero(1),
            Operation::Binary(Or, _)
            | Operation::Max(Unsigned)
            | Operation::SaturatingAdd(Unsigned) => nonzero(0) || nonzero(1),
            Operation::Binary(Add, _) | Operation::SaturatingAdd(Signed) => {
                (flags.contains(Flags::NUW) || (is_natural(0) && is_natural(1)))
                    && (nonzero(0) || nonzero(1))
            }
            Operation::Min(_) | Operation::Max(Signed) => nonzero(0) && nonzero(1),
            _ => false,
        }
    }

    fn is_nonzero_result(&self, inst: InstId, depth: u32) -> bool {
        let (body, function, value) = (self.body, self.body.function, Value::Inst(inst));
        if let Some((operation, _)) = body.operation(value).filter(|it| it.1 == inst) {
            return self.keeps_nonzero(operation, inst, depth);
        }
        let null_is_invalid = body.address_space(value).is_some_and(|it| body.is_null_invalid(it));
        let flags = function[inst].flags;
        let operand = |index| self.is_nonzero_at(function.operand(inst, index), depth);
        let bits = |value| {
            body.width(value)
                .or(body.address_space(value).map(|it| body.context.layout.pointer_bits(it)))
        };
        match function[inst].op {
            Op::Alloca(..) => body.address_space(value) == Some(0),
            Op::Load(_) => {
                body.attached(inst, MdKind::NONNULL).is_some()
                    || (null_is_invalid && body.attached(inst, MdKind::DEREFERENCEABLE).is_some())
            }
            Op::Freeze => is_never_poison(body, function.operand(inst, 0)) && operand(0),
            Op::Gep(source) => {
                (flags.contains(Flags::NUW) || (flags.contains(Flags::INBOUNDS) && null_is_invalid))
                    && (operand(0)
                        || moving_indices(body, inst, source)
                            .any(|it| self.is_nonzero_at(it, depth)))
            }
            Op::Cast(CastOp::BitCast | CastOp::IntToPtr | CastOp::PtrToInt) => {
                bits(function.operand(inst, 0))
                    .zip(bits(value))
                    .is_some_and(|(from, to)| from <= to)
                    && operand(0)
            }
            Op::Phi if moves_from_zero(body, inst) => true,
            Op::Select => {
                let [test, yes, no] = body.operands(inst);
                (operand(1) || rules_out_zero(body, yes, (test, true)))
                    && (operand(2) || rules_out_zero(body, no, (test, false)))
            }
            Op::Phi => function.incoming(inst).all(|(source, from)| {
                let test = body.branch_test(from, function.block_of(inst));
                // LLVM looks only one instruction past a phi.
                source == value
                    || test.is_some_and(|test| rules_out_zero(body, source, test))
                    || self.is_nonzero_at(source, depth.max(MAX_DEPTH - 1))
            }),
            _ => body.call(inst).is_some_and(|site| {
                site.result_attr(AttrKind::NonNull).is_some()
                    || (null_is_invalid && site.result_attr(AttrKind::Dereferenceable).is_some())
                    || body
                        .passed_through(inst)
                        .is_some_and(|source| self.is_nonzero_at(source, depth))
            }),
        }
    }
}

/// Whether `phi` starts at a constant other than zero, and its step cannot lead back there.
fn moves_from_zero(body: Body, phi: InstId) -> bool {
    use BinaryOp::*;
    body.recurrence(phi).is_some_and(|(start, next, side)| {
        let Some(start) = body.int(start).filter(|it| !it.is_zero()) else { return false };
        let (step, flags) =
            (body.int(body.function.operand(next, 1 - side)), body.function[next].flags);
        match body.function[next].op {
            _ if flags.is_empty() => false,
            Op::Binary(Add) => {
                flags.contains(Flags::NUW)
                    || step.is_some_and(|it| it.is_negative() == start.is_negative())
            }
            Op::Binary(Mul) => step.is_some_and(|it| !it.is_zero()),
            op => side == 0 && matches!(op, Op::Binary(Shl | LShr | AShr)),
        }
    })
}

fn is_nonzero_leaf(body: Body, value: Value) -> bool {
    let context = body.context;
    match value {
        Value::Arg(arg) => {
            use AttrKind::{ByVal, Dereferenceable, InAlloca, NonNull, Preallocated};
            let has = |kind| context.attributes.has(body.parameter_attrs(arg.index()), kind);
            let null_is_invalid =
                body.address_space(value).is_some_and(|it| body.is_null_invalid(it));
            has(NonNull)
                || (null_is_invalid
                    && [Dereferenceable, ByVal, InAlloca, Preallocated].into_iter().any(has))
                || declared_range(body, value).is_some_and(|range| excludes_zero(&range))
        }
        Value::Const(_) if body.address_space(value).is_some_and(|space| space != 0) => false,
        Value::Const(_) => match body.base(value).as_const().map(|id| &context[id].kind) {
            Some(ConstKind::Int(number)) => !number.is_zero(),
            Some(&ConstKind::Global(id)) => {
                let global = &context[id];
                let is_absolute = !matches!(global.kind, GlobalKind::Alias(_))
                    && global.attachments.iter().any(|it| it.kind == MdKind::ABSOLUTE_SYMBOL);
                global.linkage != Linkage::ExternWeak && global.address_space == 0 && !is_absolute
            }
            Some(ConstKind::Expr(expr)) if expr.op == Op::Cast(CastOp::IntToPtr) => {
                let bits = context.layout.pointer_bits(0);
                body.int(expr.operands[0].into())
                    .is_some_and(|it| it.trailing_zeros() < bits.min(it.width()))
            }
            _ => false,
        },
        _ => false,
    }
}

fn excludes_zero(range: &Range) -> bool {
    !range.contains(&ApInt::zero(range.width()))
}

/// The operands of a `getelementptr` that move the address unless they are zero.
fn moving_indices(body: Body, gep: InstId, source: TypeId) -> impl Iterator<Item = Value> {
    body.strides(source, body.function.operands(gep).skip(1)).filter_map(|(index, stride)| {
        let (Stride::Field(bytes) | Stride::Element(bytes) | Stride::Inexact(bytes)) = stride;
        (bytes > 0).then_some(index)
    })
}

/// Whether `value` is not zero if `test` gives `result`.
fn rules_out_zero(body: Body, value: Value, (test, result): (Value, bool)) -> bool {
    body.compared_with(test, value).is_some_and(|(predicate, other)| {
        let predicate = predicate.when(result);
        predicate == IntPredicate::Ugt || (predicate == IntPredicate::Ne && body.is_zero(other))
    })
}
