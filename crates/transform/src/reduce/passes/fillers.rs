//! Constants in place of values that have gone.

use irlens_ir::{BinaryOp, Context, Function, InstId, Op, Type, TypeId, UseId, Value};

use crate::query::intrinsic_name;

/// The simplest value of `ty`. Not `poison` where there is a choice, as LLVM folds that away.
pub(super) fn stand_in(context: &mut Context, ty: TypeId) -> Value {
    let has_zero = !matches!(&context[ty], Type::Target(target) if !target.has_zero());
    if has_zero { context.zero(ty) } else { context.poison(ty) }.into()
}

/// Gives `slot` the simplest constant that its user can take.
pub(super) fn simplify(context: &mut Context, func: &mut Function, slot: UseId) {
    use BinaryOp::{SDiv, SRem, UDiv, URem};
    let (user, ty) = (func[slot].user, func.type_of(context, func[slot].value));
    let value = match (func[user].op, func.operand_index(slot)) {
        (Op::Binary(UDiv | SDiv | URem | SRem), 1) | (Op::Alloca(..), _) => {
            context.int(ty, 1).into()
        }
        _ if intrinsic_name(context, func, user).starts_with("llvm.lifetime.") => {
            context.poison(ty).into()
        }
        _ => stand_in(context, ty),
    };
    func.set_use(slot, value);
}

/// Gives each user of `value` a constant instead.
pub(super) fn release(context: &mut Context, func: &mut Function, value: Value) {
    for slot in func.uses(value).collect::<Vec<_>>() {
        simplify(context, func, slot);
    }
}

/// Deletes `inst`, whatever uses it.
pub(super) fn discard(context: &mut Context, func: &mut Function, inst: InstId) {
    release(context, func, inst.into());
    func.erase(inst);
}
