//! Linkage and attachments of all globals, the contents of variables, and comdats.

use irlens_ir::target::Triple;
use irlens_ir::{
    Attachment, ConstKind, DllStorage, Global, GlobalId, GlobalKind, Linkage, Md, MdKind, Through,
    Type, TypeId, TypeTraits, Variable, Visibility,
};

use crate::attachments::{RangeKind, check_ranges};
use crate::error::{Check, Place};
use crate::query::is_declaration_for_linker;
use crate::scope::Scope;

pub(crate) fn check(scope: &Scope, id: GlobalId) {
    let (place, global) = (Place::Global(id), &scope.context[id]);
    if let Some(variable) = global.variable() {
        scope.note(place, check_variable(scope, id, variable));
        if let Some(special) = SpecialVariable::of(scope, global) {
            scope.note(place, special.check(scope, id, variable));
        }
    }
    scope.note(place, check_linkage(scope, id));
    for &attachment in &global.attachments {
        let check = check_attachment(scope, id, attachment);
        scope.note(
            place,
            check.map_err(|error| error.related(Place::Node(attachment.node), "the node")),
        );
    }
}

fn check_linkage(scope: &Scope, id: GlobalId) -> Check {
    let global = &scope.context[id];
    let linkage = global.linkage;
    ensure!(
        scope,
        !global.is_declaration() || matches!(linkage, Linkage::External | Linkage::ExternWeak),
        "linkage",
        "{} is only declared, so it cannot be {}",
        id,
        linkage.name()
    );
    if linkage == Linkage::Appending {
        let is_array = matches!(scope.context[global.value_type], Type::Array(..));
        ensure!(
            scope,
            is_array && global.variable().is_some(),
            "linkage",
            "{} is `appending`, which only a variable that holds an array can be",
            id
        );
    }
    ensure!(
        scope,
        global.comdat.is_none() || !is_declaration_for_linker(global),
        "comdat-member",
        "{} is not defined in this object file, so it cannot be in a comdat",
        id
    );
    match global.dll_storage {
        Some(DllStorage::Export) => ensure!(
            scope,
            global.visibility != Visibility::Hidden,
            "dll-storage",
            "{} is `dllexport`, so it cannot be `hidden`",
            id
        ),
        Some(DllStorage::Import) => {
            ensure!(
                scope,
                global.visibility == Visibility::Default,
                "dll-storage",
                "{} is `dllimport`, so it cannot be {}",
                id,
                global.visibility.name()
            );
            ensure!(
                scope,
                !global.dso_local,
                "dll-storage",
                "{} is `dllimport`, so it cannot be `dso_local`",
                id
            );
            ensure!(
                scope,
                is_declaration_for_linker(global),
                "dll-storage",
                "{} is `dllimport`, so it cannot be defined here",
                id
            );
        }
        None => {}
    }
    Ok(())
}

fn check_variable(scope: &Scope, id: GlobalId, variable: &Variable) -> Check {
    let (context, global) = (scope.context, &scope.context[id]);
    let (ty, traits) = (global.value_type, context.types.traits(global.value_type));
    if let Some(initializer) = variable.initializer.map(|initializer| &context[initializer]) {
        ensure!(
            scope,
            initializer.ty == ty,
            "variable-type",
            "{} holds {}, but its initializer is {}",
            id,
            ty,
            initializer.ty
        );
        ensure!(
            scope,
            !traits.contains(TypeTraits::UNSIZED),
            "variable-type",
            "{} cannot be defined, since {} has no size",
            id,
            ty
        );
        if global.linkage == Linkage::Common {
            ensure!(
                scope,
                initializer.is_zero() && !variable.constant && global.comdat.is_none(),
                "common-variable",
                "{} is `common`, so it must begin as zero, and be neither `constant` nor in a comdat",
                id
            );
        }
    }
    ensure!(
        scope,
        !traits.contains(TypeTraits::SCALABLE),
        "variable-type",
        "{} cannot hold {}, whose size is known only at run time",
        id,
        ty
    );
    ensure!(
        scope,
        !traits.contains(TypeTraits::NOT_GLOBAL),
        "variable-type",
        "{} is or holds a target type that no global can hold",
        ty
    );
    Ok(())
}

/// A variable that tells the compiler something by its name.
#[derive(Clone, Copy)]
pub(crate) enum SpecialVariable {
    /// Functions to run at start-up or exit.
    Structors,
    /// Globals to keep.
    Used,
}

impl SpecialVariable {
    pub fn of(scope: &Scope, global: &Global) -> Option<Self> {
        match scope.context.name(global.name) {
            _ if global.variable().is_none() => None,
            b"llvm.global_ctors" | b"llvm.global_dtors" => Some(Self::Structors),
            b"llvm.used" | b"llvm.compiler.used" => Some(Self::Used),
            _ => None,
        }
    }

    fn check(self, scope: &Scope, id: GlobalId, variable: &Variable) -> Check {
        let (context, types) = (scope.context, &scope.context.types);
        ensure!(
            scope,
            variable.initializer.is_none() || context[id].linkage == Linkage::Appending,
            "special-variable",
            "{} must be `appending`",
            id
        );
        let Type::Array(element, _) = context[context[id].value_type] else { return Ok(()) };
        if let Self::Structors = self {
            let fields = types.struct_body(element).map(|body| &body.fields[..]);
            let program_space = Some(context.layout.program_address_space);
            let fits = matches!(fields, Some(&[TypeId::I32, function, data])
                if types.address_space(function) == program_space && types.is_ptr(data));
            ensure!(
                scope,
                fits,
                "special-variable",
                "each entry of {} is a priority, a function and a datum, `{{ i32, ptr, ptr }}`, not {}",
                id,
                element
            );
            return Ok(());
        }
        ensure!(
            scope,
            types.is_ptr(element),
            "special-variable",
            "{} must hold pointers, not {}",
            id,
            element
        );
        let Some(list) = variable.initializer else { return Ok(()) };
        let ConstKind::Aggregate(members) = &context[list].kind else {
            fail!(scope, "special-variable", "{} must list globals, not be {}", id, list);
        };
        for &member in members {
            let global = scope.global(scope.strip_casts(member)).map(|global| &context[global]);
            ensure!(
                scope,
                global.is_some_and(|g| g.name.is_some() && !matches!(g.kind, GlobalKind::IFunc(_))),
                "special-variable",
                "{} takes named variables, functions and aliases, not {}",
                id,
                member
            );
        }
        Ok(())
    }
}

fn check_attachment(scope: &Scope, id: GlobalId, Attachment { kind, node }: Attachment) -> Check {
    let (context, global) = (scope.context, &scope.context[id]);
    match kind {
        MdKind::ABSOLUTE_SYMBOL => {
            let bits = context.layout.pointer_bits(global.address_space);
            check_ranges(scope, node, Some(bits), RangeKind::MayBeFull)?;
        }
        MdKind::ASSOCIATED | MdKind::IMPLICIT_REF => {
            ensure!(
                scope,
                kind == MdKind::ASSOCIATED || !global.is_declaration(),
                "attachment-place",
                "{} is only declared, so it cannot have {}",
                id,
                kind
            );
            let other = match *scope.operands(node) {
                [Md::Const(other)] if context.types.is_ptr(context[other].ty) => other,
                _ => fail!(
                    scope,
                    "global-reference",
                    "{} takes one operand: a pointer to a global",
                    kind
                ),
            };
            ensure!(
                scope,
                scope.global(scope.strip(other.into(), Through::Aliases)) != Some(id),
                "global-reference",
                "the {} of {} must name another global",
                kind,
                id
            );
        }
        MdKind::PROF => ensure!(
            scope,
            !matches!(global.kind, GlobalKind::IFunc(_)),
            "attachment-place",
            "the ifunc {} cannot have a `!prof`",
            id
        ),
        _ => {}
    }
    Ok(())
}

/// COFF finds a comdat by the symbol of the same name, which a private global does not have.
pub(crate) fn check_comdats(scope: &Scope) {
    let triple = String::from_utf8_lossy(&scope.context.triple);
    let format =
        ["xcoff", "coff", "elf", "macho"].into_iter().find(|format| triple.ends_with(format));
    if !format
        .map_or_else(|| matches!(Triple::new(&triple).os(), "windows" | "uefi"), |f| f == "coff")
    {
        return;
    }
    for (id, comdat) in scope.context.comdats.iter() {
        if let Some(key) = scope.global_named(comdat.name)
            && scope.context[key].linkage == Linkage::Private
        {
            let error = fault!(scope, "comdat-key",
                "{} names a comdat, so on a COFF target it cannot be `private`", key;
                related(Place::Comdat(id), "the comdat"));
            scope.report(Place::Global(key), error);
        }
    }
}
