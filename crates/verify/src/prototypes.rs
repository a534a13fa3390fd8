//! The head of a function: its types, calling convention and attachments.

use irlens_ir::{AttrKind, CallingConv, GlobalId, Linkage, MdKind, Prototype, TypeId, UnnamedAddr};

use crate::attachments::{check_entry_count, check_kcfi_type};
use crate::attributes::{Attributes, Holder};
use crate::error::{Check, Place};
use crate::scope::Scope;

pub(crate) fn check(
    scope: &Scope,
    attributes: &mut Attributes,
    id: GlobalId,
    prototype: &Prototype,
) {
    let (place, is_intrinsic) = (Place::Global(id), scope.is_reserved(id));
    let holder = if is_intrinsic { Holder::Intrinsic } else { Holder::Other };
    attributes.check_list(scope, place, prototype.attrs, scope.context[id].value_type, holder);
    scope.note(place, check_definition(scope, id, prototype, is_intrinsic));
    scope.note(place, check_own_attributes(scope, id, prototype));
    scope.note(place, check_convention(scope, id, prototype));
    scope.note(place, check_attachments(scope, id, prototype));
}

fn check_definition(
    scope: &Scope,
    id: GlobalId,
    prototype: &Prototype,
    is_intrinsic: bool,
) -> Check {
    let global = &scope.context[id];
    ensure!(
        scope,
        global.linkage != Linkage::Common,
        "linkage",
        "{} is a function, and only a variable can be `common`",
        id
    );
    ensure!(
        scope,
        prototype.body.is_some() || prototype.personality.is_none(),
        "declaration-personality",
        "{} has no body, so it cannot have a personality",
        id
    );
    if is_intrinsic {
        ensure!(
            scope,
            prototype.body.is_none(),
            "intrinsic-defined",
            "{} cannot have a body: names that begin with `llvm.` are kept for intrinsics",
            id
        );
        return Ok(());
    }
    for ty in scope.context.types.parts(global.value_type) {
        ensure!(
            scope,
            !scope.is_for_intrinsics(ty),
            "intrinsic-only-type",
            "{} takes or returns {}, which only an intrinsic can",
            id,
            ty
        );
    }
    Ok(())
}

/// The rules that do not hold for the attributes of a call.
fn check_own_attributes(scope: &Scope, id: GlobalId, prototype: &Prototype) -> Check {
    let (context, table) = (scope.context, &scope.context.attributes);
    let (list, signature) =
        (&context[prototype.attrs], context.types.signature(context[id].value_type));
    ensure!(
        scope,
        signature.result == TypeId::VOID || !returns_in_memory(scope, prototype),
        "sret-result",
        "{} returns through an `sret` parameter, so its result must be `void`",
        id
    );
    for kind in [AttrKind::Builtin, AttrKind::ElementType] {
        ensure!(
            scope,
            !list.sets().any(|set| table.has(set, kind)),
            "attribute-only-on-calls",
            "{} belongs on a call, not on the function {}",
            kind,
            id
        );
    }
    ensure!(
        scope,
        context.string_attr(list.function, "aarch64_zt0_undef").is_none(),
        "attribute-only-on-calls",
        "`aarch64_zt0_undef` belongs on a call, not on the function {}",
        id
    );
    if table.has(list.function, AttrKind::JumpTable) {
        ensure!(
            scope,
            context[id].unnamed_addr == Some(UnnamedAddr::Global),
            "attribute-needs-another",
            "{} has `jumptable`, so it must be `unnamed_addr`",
            id
        );
    }
    Ok(())
}

fn returns_in_memory(scope: &Scope, prototype: &Prototype) -> bool {
    let mut first_two = scope.context[prototype.attrs].params.iter().take(2);
    first_two.any(|&set| scope.context.attributes.has(set, AttrKind::StructRet))
}

fn check_convention(scope: &Scope, id: GlobalId, prototype: &Prototype) -> Check {
    use CallingConv as Cc;
    let (context, convention) = (scope.context, prototype.convention);
    let signature = context.types.signature(context[id].value_type);
    let has = |index, kind| context.attributes.has(context[prototype.attrs].param(index), kind);
    let is_kernel = matches!(
        convention,
        Cc::AMDGPU_KERNEL | Cc::SPIR_KERNEL | Cc::AMDGPU_CS_CHAIN | Cc::AMDGPU_CS_CHAIN_PRESERVE
    );
    let is_shader = matches!(
        convention,
        Cc::AMDGPU_VS | Cc::AMDGPU_HS | Cc::AMDGPU_GS | Cc::AMDGPU_PS | Cc::AMDGPU_CS
    );
    ensure!(
        scope,
        !is_kernel || signature.result == TypeId::VOID,
        "convention-result",
        "{} is {}, so it must return `void`",
        id,
        convention
    );
    if is_kernel || is_shader {
        ensure!(
            scope,
            !returns_in_memory(scope, prototype),
            "convention-parameter",
            "{} is {}, so it cannot have an `sret` parameter",
            id,
            convention
        );
        for (index, &ty) in
            signature.params.iter().enumerate().filter(|_| convention != Cc::SPIR_KERNEL)
        {
            for kind in [AttrKind::ByVal, AttrKind::Preallocated, AttrKind::InAlloca] {
                ensure!(
                    scope,
                    !has(index, kind),
                    "convention-parameter",
                    "{} is {}, so no parameter can be {}",
                    id,
                    convention,
                    kind
                );
            }
            let on_stack =
                context.types.address_space(ty) == Some(context.layout.alloca_address_space);
            ensure!(
                scope,
                !(on_stack && has(index, AttrKind::ByRef)),
                "convention-parameter",
                "{} is {}, so no `byref` parameter can point to the stack",
                id,
                convention
            );
        }
    }
    let first = signature.params.first();
    let needs_fixed_parameters = match convention {
        Cc::X86_INTR => {
            ensure!(
                scope,
                first.is_none() || has(0, AttrKind::ByVal),
                "convention-parameter",
                "{} is {}, so its first parameter must be `byval`",
                id,
                convention
            );
            false
        }
        Cc::AMDGPU_GFX_WHOLE_WAVE => {
            ensure!(
                scope,
                first == Some(&TypeId::I1) && !has(0, AttrKind::InReg),
                "convention-parameter",
                "{} is {}, so its first parameter must be an `i1` without `inreg`",
                id,
                convention
            );
            true
        }
        Cc::FAST | Cc::COLD | Cc::INTEL_OCL_BI | Cc::PTX_KERNEL | Cc::PTX_DEVICE => true,
        _ => is_kernel || is_shader,
    };
    ensure!(
        scope,
        !(needs_fixed_parameters && signature.variadic),
        "convention-variadic",
        "{} is {}, so it cannot be variadic",
        id,
        convention
    );
    Ok(())
}

fn check_attachments(scope: &Scope, id: GlobalId, prototype: &Prototype) -> Check {
    let mut previous = None;
    for attachment in &scope.context[id].attachments {
        let (kind, node) = (attachment.kind, attachment.node);
        let shape = match kind {
            MdKind::PROF => check_entry_count(scope, node),
            MdKind::KCFI_TYPE => check_kcfi_type(scope, node),
            _ => continue,
        };
        shape.map_err(|error| error.related(Place::Node(node), "the node"))?;
        if prototype.body.is_some() {
            ensure!(
                scope,
                previous.replace(kind) != Some(kind),
                "attachment-repeated",
                "{} can have only one {}",
                id,
                kind
            );
        } else {
            ensure!(
                scope,
                kind != MdKind::PROF,
                "attachment-place",
                "{} has no body, so it cannot have a `!prof`",
                id
            );
        }
    }
    Ok(())
}
