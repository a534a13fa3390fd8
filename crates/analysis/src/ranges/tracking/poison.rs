//! Whether a value is free of poison, after LLVM's `isGuaranteedNotToBePoison`.

use irlens_ir::{BinaryOp, ConstKind, InstId, Op, Value};

use super::undef::{MAX_SCAN, demands, is_vouched_for, keeps_defined};
use super::{MAX_DEPTH, always_continues, declared_range};
use crate::ranges::body::Body;

/// How many values one question may visit, so that wide phis do not multiply the work.
const MAX_VISITS: usize = 128;

pub(super) fn is_never_poison(body: Body, value: Value) -> bool {
    let mut stack = vec![(value, 0)];
    for _ in 0..MAX_VISITS {
        let Some((value, depth)) = stack.pop() else { return true };
        match value {
            _ if depth == MAX_DEPTH => return false,
            _ if is_vouched_for(body, value) || would_be_undefined(body, value) => {}
            Value::Const(id) if body.context[id].operands().is_empty() => {
                if body.context[id].kind == ConstKind::Poison {
                    return false;
                }
            }
            Value::Inst(inst) if !may_make_poison(body, inst) => {
                let others = body.function.operands(inst).filter(|&operand| operand != value);
                stack.extend(others.map(|operand| (operand, depth + 1)));
            }
            _ => return false,
        }
    }
    false
}

fn may_make_poison(body: Body, inst: InstId) -> bool {
    let may_overshift = match body.function[inst].op {
        Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) => body
            .int(body.function.operand(inst, 1))
            .is_none_or(|it| it.to_bit_count() == it.width()),
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector(_) => true,
        _ => false,
    };
    may_overshift
        || !body.function[inst].flags.is_empty()
        || !keeps_defined(body, inst)
        || declared_range(body, inst.into()).is_some()
}

/// Whether poison in `value` would spread to an instruction that is sure to run and forbids it.
fn would_be_undefined(body: Body, value: Value) -> bool {
    let function = body.function;
    let next = |&inst: &InstId| {
        function.next_inst(inst).or_else(|| {
            let mut successors = function.successors(function.block_of(inst));
            let only = successors.next().filter(|_| successors.next().is_none())?;
            function.insts(only).find(|&inst| function[inst].op != Op::Phi)
        })
    };
    let first = match value {
        Value::Arg(_) => function.first_inst(function.entry()),
        Value::Inst(inst) => next(&inst),
        _ => None,
    };
    let mut poisoned = vec![value];
    for inst in std::iter::successors(first, next).take(MAX_SCAN) {
        let is_poisoned = |index| poisoned.contains(&function.operand(inst, index));
        let takes_poison = || function.operands(inst).any(|operand| poisoned.contains(&operand));
        let spreads = match function[inst].op {
            _ if poisoned.iter().any(|&operand| demands(body, inst, operand)) => return true,
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
                if is_poisoned(1) =>
            {
                return true;
            }
            // Round a loop, the next instance of the value is another.
            _ if value == inst.into() || !always_continues(body, inst) => return false,
            Op::Select => is_poisoned(0) || (is_poisoned(1) && is_poisoned(2)),
            Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::Gep(_) => takes_poison(),
            Op::Call(_) => {
                let checks_overflow = body.intrinsic(inst).ends_with(".with.overflow");
                (checks_overflow || body.operation(inst.into()).is_some()) && takes_poison()
            }
            _ => false,
        };
        poisoned.extend(spreads.then_some(Value::Inst(inst)));
    }
    false
}
