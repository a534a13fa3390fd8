//! Which values may stand anywhere, and which operands may be any value of their type.

use foldhash::HashSet;
use irlens_ir::{AttrKind, Context, Function, InstId, Op, Type, TypeId, UseId, Value};

use crate::query::is_swift_error;
use crate::split::Legality;

/// Attributes that tie an argument to where it comes from.
pub(super) const BINDING: [AttrKind; 4] =
    [AttrKind::SwiftError, AttrKind::InAlloca, AttrKind::Preallocated, AttrKind::ImmArg];

/// Whether values of `ty` can be selected, stored and passed: no token, label or target type.
pub(super) fn is_ordinary(context: &Context, ty: TypeId) -> bool {
    match context[context.types.scalar(ty)] {
        Type::Int(_) | Type::Float(_) | Type::Ptr(_) => true,
        _ => context.types.is_aggregate(ty) && context.types.traits(ty).is_empty(),
    }
}

/// Whether any instruction may take `value`, or do without it.
pub(crate) fn is_usable(context: &Context, func: &Function, value: Value) -> bool {
    let is_naked =
        || context.attributes.has(context[func.prototype(context).attrs].function, AttrKind::Naked);
    let is_restricted =
        is_swift_error(context, func, value) || (matches!(value, Value::Arg(_)) && is_naked());
    !is_restricted && is_ordinary(context, func.type_of(context, value))
}

pub(crate) fn slots(func: &Function, inst: InstId) -> impl Iterator<Item = UseId> + Clone {
    (0..func.operand_slots(inst).len()).map(move |index| func.operand_use(inst, index))
}

/// Whether any available value of its type may take the place of this operand.
pub(super) fn is_free(context: &Context, func: &Function, slot: UseId) -> bool {
    takes_any_value(context, func, slot) && !is_traced(context, func, func[slot].user)
}

/// Whether `inst` derives a pointer that a call needs to trace back, as `llvm.gcroot` does to an
/// `alloca`.
pub(super) fn is_traced(context: &Context, func: &Function, inst: InstId) -> bool {
    let derives = |inst: InstId| {
        matches!(func[inst].op, Op::Cast(_) | Op::Gep(_)) && context.types.is_ptr(func[inst].ty)
    };
    if !derives(inst) {
        return false;
    }
    let mut seen = HashSet::default();
    let mut stack = vec![inst];
    while let Some(pointer) = stack.pop() {
        for slot in func.uses(pointer) {
            let user = func[slot].user;
            if func[user].op.call().is_some() && !takes_any_value(context, func, slot) {
                return true;
            }
            if derives(user) && seen.insert(user) {
                stack.push(user);
            }
        }
    }
    false
}

fn takes_any_value(context: &Context, func: &Function, slot: UseId) -> bool {
    let (user, value, index) = (func[slot].user, func[slot].value, func.operand_index(slot));
    let by_role = match func[user].op {
        // What follows a `musttail` or deoptimize call must return its result.
        Op::Ret | Op::Cast(_) => Legality::new(context, func).check_gap(user).is_ok(),
        Op::Br | Op::Switch => index == 0,
        // A later constant may select a field.
        Op::Gep(_) => index < 2 || value.as_const().is_none(),
        Op::Call(_) | Op::Invoke(_) => func.call_site(context, user).is_some_and(|call| {
            let has_own_rules = call.intrinsic().is_some() || matches!(call.callee, Value::Asm(_));
            let is_bound = BINDING.iter().any(|&kind| call.param_attr(index, kind).is_some());
            index < call.args.len() && !has_own_rules && !is_bound
        }),
        Op::Alloca(..) | Op::CallBr(..) | Op::IndirectBr => false,
        op => !op.is_pad(),
    };
    by_role && is_usable(context, func, value)
}
