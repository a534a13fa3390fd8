//! The little constant folding that LazyValueInfo relies on.

use irlens_ir::{ApInt, BinaryOp, CastOp, ConstId, Flags, InstId, IntPredicate, Op, Value};
use smallvec::SmallVec;

use super::address::compare_constants;
use crate::ranges::body::Body;
use crate::ranges::{Known, Operation, Range};

/// Whether [`with_operand`] may be tried on `inst`.
pub(super) fn is_foldable(body: Body, inst: InstId) -> bool {
    matches!(body.function[inst].op, Op::Cast(_) | Op::Binary(_) | Op::Freeze)
        && body.is_scalar_int(inst.into())
}

/// The one number that `inst` gives if `operand` is `number`. Flags are not considered.
pub(super) fn with_operand(
    body: Body,
    inst: InstId,
    operand: Value,
    number: &ApInt,
) -> Option<Range> {
    let width = number.width();
    let mut ranges: SmallVec<[Range; 2]> = (body.function.operands(inst))
        .map(|it| if it == operand { Some(number.clone()) } else { body.int(it) })
        .map(|number| number.map_or(Range::full(width), Range::single))
        .collect();
    if ranges.get(1).is_some_and(Range::is_full)
        && let Some(defined) = only_defined_operand(body, inst)
    {
        ranges[1] = Range::single(ApInt::from_u64(width, defined));
    }
    let is_single = |range: &Range| range.as_single().is_some();
    evaluate(body, inst, &ranges).filter(is_single).or_else(|| for_each_choice(body, inst, ranges))
}

/// What `inst` gives for operands in `ranges`; nothing at all if it is undefined for them.
fn evaluate(body: Body, inst: InstId, ranges: &[Range]) -> Option<Range> {
    let width = ranges[0].width();
    let shifts_out = || ranges[1].as_single().is_some_and(|it| it.to_bit_count() == width);
    let operation = match body.function[inst].op {
        Op::Freeze => return Some(ranges[0].clone()),
        Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) if shifts_out() => {
            return Some(Range::empty(width));
        }
        Op::Binary(BinaryOp::Shl) if ranges[0].as_single().is_some_and(ApInt::is_zero) => {
            return Some(ranges[0].clone());
        }
        Op::Binary(op) => Operation::Binary(op, Flags::empty()),
        Op::Cast(CastOp::Trunc) => Operation::Truncate(body.width(inst.into())?, false),
        _ => body.operation(inst.into())?.0,
    };
    Some(operation.apply(ranges))
}

/// The one number that `inst` gives if its open operand is a `select` or phi, whichever way that goes.
/// InstSimplify tries no sum, difference or `xor`, and lets only an arm of a `select` be undefined.
fn for_each_choice(body: Body, inst: InstId, mut ranges: SmallVec<[Range; 2]>) -> Option<Range> {
    let Op::Binary(op) = body.function[inst].op else { return None };
    let open = ranges.iter().position(Range::is_full)?;
    let choice = body.function.operand(inst, open).as_inst()?;
    let is_select = match body.function[choice].op {
        _ if matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Xor) => return None,
        Op::Select => true,
        Op::Phi => false,
        _ => return None,
    };
    let (mut common, mut is_identity) = (None, true);
    let alternatives = body.function.operands(choice).skip(is_select.into());
    for alternative in alternatives.filter(|&it| it != choice.into()) {
        ranges[open] = Range::single(body.int(alternative)?);
        let result = evaluate(body, inst, &ranges)?;
        is_identity &= result == ranges[open];
        if !(is_select && result.is_empty()) && *common.get_or_insert(result.clone()) != result {
            return None;
        }
    }
    // An identity is simplified to the operand itself, which is no constant.
    common.filter(|range| !is_identity && range.as_single().is_some())
}

/// Of the two values of an extended `i1`, a shift or a division on its right is defined for one.
fn only_defined_operand(body: Body, inst: InstId) -> Option<u64> {
    use BinaryOp::{AShr, LShr, SDiv, SRem, Shl, UDiv, URem};
    let (extension, defined) = match body.function[inst].op {
        Op::Binary(Shl | LShr | AShr) => (CastOp::SExt, 0),
        Op::Binary(UDiv | SDiv | URem | SRem) => (CastOp::ZExt, 1),
        _ => return None,
    };
    let source = body.cast(body.function.operand(inst, 1), extension)?;
    (body.width(source) == Some(1)).then_some(defined)
}

/// The result of comparing a value of which `known` holds with `constant`.
pub(super) fn decide(
    body: Body,
    known: &Known,
    predicate: IntPredicate,
    constant: ConstId,
) -> Option<bool> {
    let differs = predicate.signedness().is_none().then_some(predicate == IntPredicate::Ne);
    match *known {
        Known::Range(ref range) | Known::RangeOrUndef(ref range) => range
            .decide(predicate, &Known::equal_to(body.context, constant).to_range(range.width())),
        Known::Constant(left) => compare_constants(body, left, predicate, constant),
        Known::NotConstant(excluded) => differs.filter(|_| excluded == constant),
        Known::NonNull => differs.filter(|_| body.context[constant].is_zero()),
        Known::Nothing | Known::Undef | Known::Anything => None,
    }
}
