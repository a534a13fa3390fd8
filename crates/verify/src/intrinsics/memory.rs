//! Rules of the intrinsics on memory, pointers and the stack frame.

use foldhash::HashMap;
use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{
    ApInt, AttrKind, Attribute, ConstKind, Flags, FuncId, Global, InstId, Module, Value,
};

use super::call::Call;
use crate::Place;
use crate::body::Body;
use crate::error::Check;
use crate::scope::Scope;

pub(super) fn lifetime(call: &Call) -> Check {
    let object = call.arg(0);
    let is_poison =
        || object.as_const().is_some_and(|it| call.context[it].kind == ConstKind::Poison);
    let holds = call.is_alloca(object) || is_poison();
    call.require(0, holds, "lifetime-object", "be an `alloca` itself, or `poison`")
}

/// The first `pointers` arguments must be aligned to the element size, which is the fourth.
pub(super) fn element_wise(call: &Call, pointers: usize) -> Check {
    let size = call.unsigned(3);
    call.require(3, size.is_power_of_two(), "atomic-element-size", "be a power of two")?;
    (0..pointers).try_for_each(|index| {
        let align = call.site.param_attr(index, AttrKind::Alignment);
        let holds = matches!(align, Some(Attribute::Int(_, bytes)) if bytes >= size);
        call.require(
            index,
            holds,
            "atomic-element-alignment",
            "have an `align` of at least the element size",
        )
    })
}

pub(super) fn pointer_mask(call: &Call) -> Check {
    let (types, pointer, mask) = (call.types(), call.arg_type(0), call.arg_type(1));
    let Some(space) = types.address_space(types.scalar(pointer)) else {
        return call.require(0, false, "ptrmask-types", "be a pointer or a vector of pointers");
    };
    call.require(
        1,
        types.shape(mask) == types.shape(pointer),
        "intrinsic-lanes",
        "have the lanes of the first",
    )?;
    let bits = call.context.layout.index_bits(space);
    ensure!(call, types.int_bits(types.scalar(mask)) == Some(bits), "ptrmask-types",
        "the mask of {} must have the {bits} bits of its index, and is {}", pointer, mask;
        at(call.arg_place(1)));
    Ok(())
}

pub(super) fn thread_pointer(call: &Call) -> Check {
    let space = call.types().address_space(call.result_type());
    let holds = space == Some(call.context.layout.globals_address_space);
    call.demand(
        holds,
        "intrinsic-address-space",
        "return a pointer in the address space of globals",
    )
}

pub(super) fn thread_local(call: &Call) -> Check {
    let holds = call.pointee(call.arg(0)).is_some_and(|global| global.thread_local.is_some());
    call.require(0, holds, "threadlocal-global", "be a `thread_local` global")
}

pub(super) fn dynamic_area_offset(call: &Call) -> Check {
    let layout = &call.context.layout;
    let bits = layout.pointer_bits(layout.alloca_address_space);
    let holds = call.types().int_bits(call.result_type()) == Some(bits);
    call.demand(
        holds,
        "dynamic-area-offset-width",
        "return an integer as wide as a pointer to the stack",
    )
}

pub(super) fn element_type(call: &Call, index: usize) -> Check {
    let holds = call.arg_has(index, AttrKind::ElementType);
    call.require(index, holds, "intrinsic-needs-elementtype", "have an `elementtype` attribute")
}

pub(super) fn local_escape(call: &Call) -> Check {
    let function = call.function;
    let in_entry = |inst| function.block_of(inst) == function.entry();
    call.demand(in_entry(call.inst), "localescape-place", "be in the entry block")?;
    (0..call.site.args.len()).try_for_each(|index| {
        let is_static = |alloca: InstId| {
            call.is_alloca(alloca.into())
                && in_entry(alloca)
                && call.int(function.operand(alloca, 0)).is_some()
                && !function[alloca].flags.contains(Flags::INALLOCA)
        };
        let is_placeholder =
            call.types().is_ptr(call.arg_type(index)) && call.is_null(call.arg(index));
        let holds = is_placeholder || call.object(index).as_inst().is_some_and(is_static);
        call.require(
            index,
            holds,
            "localescape-alloca",
            "be an `alloca` of constant size in the entry block",
        )
    })
}

pub(super) fn local_recover(call: &Call) -> Check {
    let parent = call.pointee(call.object(0)).and_then(Global::prototype);
    let holds = parent.is_some_and(|parent| parent.body.is_some());
    call.require(0, holds, "localrecover-function", "be a function that this module defines")
}

pub(super) fn escapes_once(body: &Body, calls: &[(InstId, Intrinsic)]) -> Check {
    let mut escapes = calls.iter().filter(|(_, intrinsic)| intrinsic.name() == "llvm.localescape");
    if let (Some(&(first, _)), Some(&(second, _))) = (escapes.next(), escapes.next()) {
        fail!(body, "localescape-repeated", "a function may call `llvm.localescape` only once";
            at(body.place(second)), related(body.place(first), "the first call"));
    }
    Ok(())
}

/// Each `llvm.localrecover` must ask for one of the objects that its parent lets escape.
pub(super) fn recovered_indices(
    scope: &Scope,
    module: &Module,
    calls: &[(FuncId, InstId, Intrinsic)],
) -> Check {
    let context = scope.context;
    let calls_of = |name: &'static str| {
        let named = calls.iter().filter(move |(.., intrinsic)| intrinsic.name() == name);
        named.filter_map(|&(func, inst, _)| {
            let function = &module.functions[func];
            Some((function, inst, function.call_site(context, inst)?.args))
        })
    };
    let escaped: HashMap<_, _> = calls_of("llvm.localescape")
        .map(|(function, _, args)| (function.global, args.len() as u64))
        .collect();
    for (function, inst, args) in calls_of("llvm.localrecover") {
        let constant = |value: Value| value.as_const().map(|constant| &context[constant]);
        let [parent, _, index] = args else { continue };
        let parent = constant(function.strip_pointer_casts(context, parent.value))
            .and_then(|it| it.as_global());
        let index = constant(index.value).and_then(|it| it.as_int()).and_then(ApInt::to_u64);
        let Some((parent, index)) = parent.zip(index) else { continue };
        let count = escaped.get(&parent).copied().unwrap_or(0);
        ensure!(scope, index < count, "localrecover-index",
            "there is no object {index} to recover: {} passes {count} to `llvm.localescape`", parent;
            at(Place::Operand(function.global, inst, 2)), related(Place::Global(parent), "the parent"));
    }
    Ok(())
}
