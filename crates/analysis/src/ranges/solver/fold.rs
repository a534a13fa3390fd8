//! The little constant folding that LazyValueInfo relies on.

use std::cmp::Ordering;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{
    ApInt, BinaryOp, CastOp, ConstId, ConstKind, Flags, GlobalId, GlobalKind, InstId, IntPredicate,
    Linkage, Op, Through, UnnamedAddr, Value,
};
use smallvec::SmallVec;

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
    let ranges: SmallVec<[Range; 2]> = (body.function.operands(inst))
        .map(|it| if it == operand { Some(number.clone()) } else { body.int(it) })
        .map(|number| number.map_or(Range::full(width), Range::single))
        .collect();
    let shifts_out = || ranges[1].as_single().is_some_and(|it| it.to_bit_count() == width);
    let operation = match body.function[inst].op {
        Op::Freeze => return Some(ranges[0].clone()),
        Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) if shifts_out() => return None,
        Op::Binary(BinaryOp::Shl) if ranges[0].as_single().is_some_and(ApInt::is_zero) => {
            return Some(ranges[0].clone());
        }
        Op::Binary(op) => Operation::Binary(op, Flags::empty()),
        Op::Cast(CastOp::Trunc) => Operation::Truncate(body.width(inst.into())?, false),
        _ => body.operation(inst.into())?.0,
    };
    Some(operation.apply(&ranges)).filter(|range| range.as_single().is_some())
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

/// Compares two constants that are addresses, or integers made from addresses.
fn compare_constants(
    body: Body,
    left: ConstId,
    predicate: IntPredicate,
    right: ConstId,
) -> Option<bool> {
    let sign = predicate.signedness();
    let order = match (address(body, left), address(body, right)) {
        _ if left == right => Ordering::Equal,
        (Some(Address::Number(a)), Some(Address::Number(b))) => {
            a.compare(&b, sign.unwrap_or(Unsigned))
        }
        (_, Some(Address::Number(zero))) if zero.is_zero() && predicate == IntPredicate::Uge => {
            Ordering::Equal
        }
        (_, Some(Address::Number(zero))) if zero.is_zero() && predicate == IntPredicate::Ult => {
            Ordering::Equal
        }
        _ if sign == Some(Signed) => return None,
        (Some(Address::Start(id) | Address::Inside(id)), Some(Address::Number(zero)))
            if zero.is_zero() && is_present(body, id) =>
        {
            Ordering::Greater
        }
        (Some(Address::Number(zero)), Some(Address::Start(id) | Address::Inside(id)))
            if zero.is_zero() && is_present(body, id) =>
        {
            Ordering::Less
        }
        (Some(Address::Start(a)), Some(Address::Start(b)))
            if sign.is_none() && a != b && is_unique(body, a) && is_unique(body, b) =>
        {
            Ordering::Less
        }
        _ => return None,
    };
    Some(predicate.admits(order))
}

enum Address {
    Number(ApInt),
    Start(GlobalId),
    /// At an `inbounds` offset.
    Inside(GlobalId),
}

fn address(body: Body, id: ConstId) -> Option<Address> {
    let context = body.context;
    let bits = |id: ConstId| Some(context.layout.pointer_bits(body.address_space(id.into())?));
    match &context[id].kind {
        ConstKind::Int(number) => Some(Address::Number(number.clone())),
        ConstKind::Zero => Some(Address::Number(ApInt::zero(bits(id)?))),
        &ConstKind::Global(global) => Some(Address::Start(global)),
        ConstKind::Expr(expr) => match (expr.op, expr.operands[0]) {
            (Op::Cast(CastOp::IntToPtr), number) => {
                Some(Address::Number(context[number].as_int()?.resize(bits(id)?, Unsigned)))
            }
            (Op::Cast(CastOp::PtrToInt), pointer) if bits(pointer) == body.width(id.into()) => {
                context[pointer].as_global().map(Address::Start)
            }
            (Op::Gep(_), _) => {
                let base = context.strip_pointer(None, id.into(), Through::InboundsOffsets);
                context[base.as_const()?].as_global().map(Address::Inside)
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether the global is certain not to be at the null address.
fn is_present(body: Body, id: GlobalId) -> bool {
    let global = &body.context[id];
    global.linkage != Linkage::ExternWeak
        && global.address_space == 0
        && !matches!(global.kind, GlobalKind::Alias(_))
}

/// Whether no other global can have the same address.
fn is_unique(body: Body, id: GlobalId) -> bool {
    let (global, context) = (&body.context[id], body.context);
    let has_room = match global.kind {
        GlobalKind::Alias(_) => false,
        GlobalKind::Variable(_) => {
            context.types.is_sized(global.value_type)
                && context.layout.alloc_size(&context.types, global.value_type) > 0
        }
        GlobalKind::Function(_) | GlobalKind::IFunc(_) => true,
    };
    let may_be_replaced = matches!(
        global.linkage,
        Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak
    );
    has_room && !may_be_replaced && global.unnamed_addr != Some(UnnamedAddr::Global)
}
