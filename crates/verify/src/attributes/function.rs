//! The attributes of a function or call as a whole.

use irlens_ir::AttrKind::{
    self, AlwaysInline, MinSize, NoInline, OptimizeForDebugging, OptimizeForSize, OptimizeNone,
    SanitizeRealtime, SanitizeRealtimeBlocking,
};
use irlens_ir::{
    ALLOC_KINDS, AllocSize, AttrList, AttrPlaces, AttrSetId, MemoryLocation, ModRef, TypeId,
    VScaleRange,
};

use super::{check_combination, strings};
use crate::error::{Check, Place};
use crate::scope::Scope;

/// A function can have only one attribute of each group.
const EXCLUSIVE: [&[AttrKind]; 4] = [
    &[NoInline, AlwaysInline],
    &[OptimizeNone, OptimizeForDebugging, OptimizeForSize],
    &[OptimizeNone, OptimizeForDebugging, MinSize],
    &[SanitizeRealtime, SanitizeRealtimeBlocking],
];

/// The rules that hold whatever the function's type.
pub(super) fn check_set(scope: &Scope, set: AttrSetId) -> Check {
    let table = &scope.context.attributes;
    check_combination(scope, set, AttrPlaces::FUNCTION, &EXCLUSIVE)?;
    ensure!(
        scope,
        !table.has(set, OptimizeNone) || table.has(set, NoInline),
        "attribute-needs-another",
        "an `optnone` function must also be `noinline`"
    );
    if table.has(set, AttrKind::AllocKind) {
        let count =
            |words: &[&str]| words.iter().filter(|word| allocates(scope, set, word)).count();
        ensure!(
            scope,
            count(&["alloc", "realloc", "free"]) == 1,
            "allockind",
            "`allockind` needs exactly one of `alloc`, `realloc` and `free`"
        );
        ensure!(
            scope,
            count(&["free"]) == 0 || count(&["uninitialized", "zeroed", "aligned"]) == 0,
            "allockind",
            "`free` gives no memory, so it cannot be `uninitialized`, `zeroed` or `aligned`"
        );
        ensure!(
            scope,
            count(&["uninitialized", "zeroed"]) < 2,
            "allockind",
            "memory cannot be both `uninitialized` and `zeroed`"
        );
    }
    if let Some(VScaleRange { min, max }) =
        table.int(set, AttrKind::VScaleRange).map(VScaleRange::unpack)
    {
        ensure!(scope, min.is_power_of_two() && (max == 0 || (max.is_power_of_two() && min <= max)),
            "vscale-range", "`vscale_range({min},{max})` needs two powers of two, the lesser first";
            hint("a maximum of 0 stands for no bound"));
    }
    strings::check_function_set(scope, set)
}

/// Whether the `allockind` of `set` has this word.
fn allocates(scope: &Scope, set: AttrSetId, word: &str) -> bool {
    let bits = scope.context.attributes.int(set, AttrKind::AllocKind).unwrap_or(0);
    ALLOC_KINDS.iter().zip(0..).any(|(&name, bit)| name == word && bits >> bit & 1 == 1)
}

/// The rules that relate the function's attributes to its parameters.
pub(super) fn check_against_type(scope: &Scope, list: &AttrList, ty: TypeId) -> Check {
    let (context, table, set) = (scope.context, &scope.context.attributes, list.function);
    if matches!(table.memory(set).get(MemoryLocation::Argument), ModRef::None | ModRef::Read) {
        ensure!(
            scope,
            !list.params.iter().any(|&param| table.has(param, AttrKind::Writable)),
            "attributes-incompatible",
            "a `writable` parameter needs a `memory` that can write `argmem`"
        );
    }
    if let Some(size) = table.int(set, AttrKind::AllocSize).map(AllocSize::unpack) {
        for index in std::iter::once(size.element_size).chain(size.count) {
            let Some(&param) = context.types.signature(ty).params.get(index as usize) else {
                fail!(scope, "allocsize", "`allocsize` names parameter {index}, which {} lacks", ty;
                    hint("parameters are counted from 0"));
            };
            ensure!(
                scope,
                context.types.is_int(param),
                "allocsize",
                "`allocsize` names parameter {index}, which must be an integer, not {}",
                param
            );
        }
    }
    check_zeroed_variant(scope, set, ty)?;
    strings::check_against_type(scope, set, ty)
}

fn check_zeroed_variant(scope: &Scope, set: AttrSetId, ty: TypeId) -> Check {
    let context = scope.context;
    let name = context
        .string_attr(set, "alloc-variant-zeroed")
        .and_then(|name| context.symbols.find(name));
    let Some(variant) = name.and_then(|name| scope.global_named(name)) else { return Ok(()) };
    let Some(prototype) = context[variant].prototype() else { return Ok(()) };
    let theirs = context[prototype.attrs].function;
    let [family, their_family] = [set, theirs].map(|set| context.string_attr(set, "alloc-family"));
    let wanted = if family.is_some() && family != their_family {
        "be of the same `\"alloc-family\"`"
    } else if !allocates(scope, theirs, "zeroed") {
        "have `zeroed` in its `allockind`"
    } else if context[variant].value_type != ty {
        "have the same type"
    } else {
        return Ok(());
    };
    fail!(scope, "alloc-variant", "the zeroing variant {} must {wanted}", variant;
        related(Place::Global(variant), "the variant"));
}
