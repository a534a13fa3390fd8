//! Compares constants that are addresses, or integers made from addresses.

use std::cmp::Ordering;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{
    ApInt, CastOp, ConstId, ConstKind, Flags, GlobalId, GlobalKind, IntPredicate, Linkage, Op,
    UnnamedAddr,
};

use crate::ranges::body::Body;

enum Address {
    Number(ApInt),
    /// A `blockaddress` in this function.
    Label(GlobalId),
    Global {
        id: GlobalId,
        offset: i64,
        is_inbounds: bool,
    },
}

pub(super) fn compare_constants(
    body: Body,
    left: ConstId,
    predicate: IntPredicate,
    right: ConstId,
) -> Option<bool> {
    use Address::{Global, Number};
    let sign = predicate.signedness();
    let is_null = |address: &Option<Address>| matches!(address, Some(Number(it)) if it.is_zero());
    let (a, b) = (address(body, left), address(body, right));
    let order = match (&a, &b) {
        _ if left == right => Ordering::Equal,
        (Some(Number(a)), Some(Number(b))) => a.compare(b, sign.unwrap_or(Unsigned)),
        _ if is_null(&b) && matches!(predicate, IntPredicate::Uge | IntPredicate::Ult) => {
            Ordering::Equal
        }
        _ if sign == Some(Signed) => return None,
        (&Some(Global { id, is_inbounds: true, .. }), _) if is_null(&b) && is_present(body, id) => {
            Ordering::Greater
        }
        (_, &Some(Global { id, is_inbounds: true, .. })) if is_null(&a) && is_present(body, id) => {
            Ordering::Less
        }
        (
            Some(Global { id, offset, is_inbounds }),
            Some(Global { id: other_id, offset: other_offset, is_inbounds: is_other_inbounds }),
        ) if id == other_id && (sign.is_none() || is_inbounds & is_other_inbounds) => {
            offset.cmp(other_offset)
        }
        // Either unequal order serves `eq` and `ne`.
        _ if sign.is_none() && are_apart(body, a.as_ref()?, b.as_ref()?) => Ordering::Less,
        _ => return None,
    };
    Some(predicate.admits(order))
}

fn are_apart(body: Body, a: &Address, b: &Address) -> bool {
    use Address::{Global, Label, Number};
    match (a, b) {
        (&Global { id: a, offset: 0, .. }, &Global { id: b, offset: 0, .. }) => {
            is_unique(body, a) && is_unique(body, b)
        }
        // Empty blocks of one function may share an address.
        (Label(a), Label(b)) => a != b,
        (Label(_), Global { offset, .. }) | (Global { offset, .. }, Label(_)) => *offset == 0,
        (Label(_), Number(number)) | (Number(number), Label(_)) => number.is_zero(),
        _ => false,
    }
}

fn address(body: Body, id: ConstId) -> Option<Address> {
    let context = body.context;
    let bits = |id: ConstId| Some(context.layout.pointer_bits(body.address_space(id.into())?));
    match &context[id].kind {
        ConstKind::Int(number) => Some(Address::Number(number.clone())),
        ConstKind::Zero => Some(Address::Number(ApInt::zero(bits(id)?))),
        &ConstKind::BlockAddress(function, _) => Some(Address::Label(function)),
        ConstKind::Expr(expr) if expr.op == Op::Cast(CastOp::IntToPtr) => {
            Some(Address::Number(context[expr.operands[0]].as_int()?.resize(bits(id)?, Unsigned)))
        }
        ConstKind::Expr(expr) if expr.op == Op::Cast(CastOp::PtrToInt) => {
            let pointer = expr.operands[0];
            within_global(body, pointer).filter(|_| bits(pointer) == body.width(id.into()))
        }
        _ => within_global(body, id),
    }
}

fn within_global(body: Body, mut pointer: ConstId) -> Option<Address> {
    let width = body.context.layout.index_bits(body.address_space(pointer.into())?);
    let (mut offset, mut is_inbounds) = (ApInt::zero(width), true);
    while let ConstKind::Expr(expr) = &body.context[pointer].kind
        && let Op::Gep(source) = expr.op
    {
        let indices = expr.operands[1..].iter().map(|&index| index.into());
        offset = &offset + &body.distance(source, indices, width)?;
        is_inbounds &= expr.flags.contains(Flags::INBOUNDS);
        pointer = expr.operands[0];
    }
    Some(Address::Global {
        id: body.context[pointer].as_global()?,
        offset: offset.to_i64()?,
        is_inbounds,
    })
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
