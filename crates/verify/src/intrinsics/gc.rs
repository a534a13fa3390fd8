//! Rules of the intrinsics for garbage collection: roots, barriers and statepoints.

use irlens_ir::{
    AttrKind, Attribute, CallSite, MemoryEffects, MemoryLocation, ModRef, Op, Signature, Type,
    TypeId, Value,
};

use super::call::Call;
use crate::error::Check;

const STATEPOINT: &str = "llvm.experimental.gc.statepoint";

/// A statepoint's arguments. Those of the call that it wraps follow, then two zeros.
const PATCH_BYTES: usize = 1;
const CALLEE: usize = 2;
const ARG_COUNT: usize = 3;
const FLAGS: usize = 4;
const FIRST_WRAPPED: usize = 5;

pub(super) fn has_collector(call: &Call) -> Check {
    let name = call.name;
    ensure!(call, call.prototype().gc.is_some(), "gc-missing",
        "{} calls `{name}` but names no garbage collector", call.function.global;
        hint("add one after the parameters, such as `gc \"statepoint-example\"`"));
    Ok(())
}

pub(super) fn root(call: &Call) -> Check {
    let Some(Op::Alloca(held, _)) = call.op(call.object(0)) else {
        return call.require(0, false, "gcroot-arguments", "be an `alloca`");
    };
    call.require(1, call.arg(1).as_const().is_some(), "gcroot-arguments", "be a constant")?;
    let holds = call.types().is_ptr(held) || !call.is_null(call.arg(1));
    call.require(1, holds, "gcroot-arguments", "not be null, as the root holds no pointer")?;
    has_collector(call)
}

/// The type of the function that a statepoint calls.
fn wrapped_type<'a>(call: &Call<'a, '_>, statepoint: CallSite) -> Option<&'a Signature> {
    let Attribute::Type(_, ty) = statepoint.param_attr(CALLEE, AttrKind::ElementType)? else {
        return None;
    };
    if let Type::Function(signature) = &call.types()[ty] { Some(signature) } else { None }
}

pub(super) fn statepoint(call: &Call) -> Check {
    has_collector(call)?;
    let memory = call.context.attributes.memory(call.context[call.site.call.attrs].function);
    let beyond_arguments =
        memory.with(MemoryLocation::Argument, ModRef::None) != MemoryEffects::NONE;
    call.demand(
        memory.writes() && beyond_arguments,
        "statepoint-memory",
        "be free to write any memory",
    )?;
    call.require(
        PATCH_BYTES,
        call.signed(PATCH_BYTES) >= 0,
        "intrinsic-immediate",
        "not be negative",
    )?;
    let Some(wrapped) = wrapped_type(call, call.site) else {
        let requirement = "have an `elementtype` attribute with the callee's function type";
        return call.require(CALLEE, false, "intrinsic-needs-elementtype", requirement);
    };
    wrapped_call(call, wrapped)?;
    for user in call.function.users(call.inst) {
        let is_projection = matches!(call.function[user].op, Op::Call(_))
            && matches!(
                call.intrinsic_of(user),
                "llvm.experimental.gc.result" | "llvm.experimental.gc.relocate"
            );
        ensure!(call, is_projection, "statepoint-use",
            "only `gc.result` and `gc.relocate` may use the token of a statepoint";
            at(call.place(user)), related(call.place(call.inst), "the statepoint"));
    }
    Ok(())
}

fn wrapped_call(call: &Call, wrapped: &Signature) -> Check {
    const RULE: &str = "statepoint-arguments";
    let (args, params) = (call.site.args.len(), wrapped.params.len());
    let count = usize::try_from(call.signed(ARG_COUNT)).ok();
    let Some(count) = count.filter(|&count| count == params || wrapped.variadic && count > params)
    else {
        return call.require(
            ARG_COUNT,
            false,
            RULE,
            "be a number of arguments that the callee takes",
        );
    };
    let holds = !wrapped.variadic || wrapped.result == TypeId::VOID;
    call.require(CALLEE, holds, RULE, "return `void` if it is variadic")?;
    call.at_most(&[(FLAGS, 3)])?;
    for (index, &ty) in (FIRST_WRAPPED..args).zip(&wrapped.params) {
        call.require(
            index,
            call.arg_type(index) == ty,
            RULE,
            "have the type of the callee's parameter",
        )?;
        let holds = !wrapped.variadic || !call.arg_has(index, AttrKind::StructRet);
        call.require(index, holds, RULE, "not be `sret`, as the callee is variadic")?;
    }
    let end = FIRST_WRAPPED + count;
    let is_zero = |index| call.int(call.arg(index)).is_some_and(|int| int.is_zero());
    ensure!(call, args == end + 2 && is_zero(end) && is_zero(end + 1), RULE,
        "exactly two zeros must follow the {count} arguments of the call that a statepoint wraps";
        hint("transition and deoptimization operands go in the `gc-transition` and `deopt` bundles"));
    Ok(())
}

/// The statepoint that `token` comes from; `None` if it is `undef` or `poison`.
fn statepoint_of<'a>(call: &Call<'a, '_>, token: Value) -> Check<Option<CallSite<'a>>> {
    if token.as_const().is_some_and(|token| call.context[token].is_undef_or_poison()) {
        return Ok(None);
    }
    call.require(
        0,
        call.intrinsic_of(token) == STATEPOINT,
        "gc-token",
        "be the token of a statepoint",
    )?;
    Ok(token.as_inst().and_then(|inst| call.body.function.call_site(call.body.context, inst)))
}

pub(super) fn result(call: &Call) -> Check {
    has_collector(call)?;
    let wrapped = statepoint_of(call, call.arg(0))?.and_then(|site| wrapped_type(call, site));
    let holds = wrapped.is_none_or(|wrapped| wrapped.result == call.result_type());
    call.demand(holds, "gc-result-type", "return what the statepoint's callee returns")
}

pub(super) fn relocate(call: &Call) -> Check {
    const RULE: &str = "gc-relocate-type";
    let types = call.types();
    let space = |ty| types.address_space(types.scalar(ty));
    let result = call.result_type();
    call.demand(space(result).is_some(), RULE, "return a pointer or a vector of pointers")?;

    // On the way of an exception, the landing pad stands for the statepoint that was invoked.
    let token = match (call.arg(0), call.op(call.arg(0))) {
        (Value::Inst(pad), Some(Op::LandingPad { .. })) => {
            call.only_way_to(pad).unwrap_or(pad).into()
        }
        (token, _) => token,
    };
    let Some(statepoint) = statepoint_of(call, token)? else { return Ok(()) };
    let live = statepoint.bundle("gc-live").unwrap_or(statepoint.args);
    let pointer = |index| {
        let slot = usize::try_from(call.unsigned(index)).ok().and_then(|at| live.get(at));
        let ty = slot.map(|slot| call.type_of(slot.value));
        call.require(
            index,
            ty.is_some(),
            "gc-relocate-index",
            "be an index into the statepoint's `gc-live` bundle",
        )?;
        let ty = ty.filter(|&ty| space(ty).is_some());
        call.require(index, ty.is_some(), RULE, "be the index of a pointer")
            .map(|()| ty.unwrap_or(result))
    };
    let (base, derived) = (pointer(1)?, pointer(2)?);
    let is_vector = |ty| types.vector(ty).is_some();
    ensure!(
        call,
        is_vector(result) == is_vector(derived) && space(result) == space(derived),
        RULE,
        "relocating {} cannot give {}",
        derived,
        result
    );

    has_collector(call)?;
    match call.context.name(call.prototype().gc) {
        b"statepoint-example" | b"coreclr" => {
            let holds = space(base) == Some(1) && space(derived) == Some(1);
            call.demand(
                holds,
                RULE,
                "relocate pointers in address space 1, which this collector manages",
            )
        }
        name => {
            let holds = matches!(name, b"erlang" | b"ocaml" | b"shadow-stack");
            call.demand(holds, "gc-unknown", "be in a function whose collector LLVM knows")
        }
    }
}
