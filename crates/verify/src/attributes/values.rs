//! The attributes of one parameter, argument or result.

use irlens_ir::AttrKind::{
    self, Alignment, AllocAlign, AllocatedPointer, ByRef, ByVal, Captures, DeadOnReturn,
    DeadOnUnwind, Dereferenceable, DereferenceableOrNull, ElementType, ImmArg, InAlloca, InReg,
    Initializes, Nest, NoAlias, NoFPClass, NoUndef, NonNull, Preallocated, Range, ReadNone,
    ReadOnly, Returned, SExt, StructRet, SwiftError, Writable, WriteOnly, ZExt,
};
use irlens_ir::{AttrPlaces, AttrSetId, Attribute, TypeId, TypeTraits};

use super::check_combination;
use crate::error::Check;
use crate::scope::Scope;

/// A value can have only one attribute of each group.
const EXCLUSIVE: [&[AttrKind]; 8] = [
    &[ByVal, InAlloca, Preallocated, StructRet, Nest, ByRef],
    &[ByVal, InAlloca, Preallocated, InReg, Nest, ByRef],
    &[InAlloca, ReadOnly],
    &[StructRet, Returned],
    &[ZExt, SExt],
    &[ReadNone, ReadOnly, WriteOnly],
    &[Writable, ReadNone],
    &[Writable, ReadOnly],
];

pub(super) fn check(scope: &Scope, set: AttrSetId, ty: TypeId, place: AttrPlaces) -> Check {
    let attributes = &scope.context[set];
    check_combination(scope, set, place, if attributes.len() > 1 { &EXCLUSIVE } else { &[] })?;
    let is_immediate = scope.context.attributes.has(set, ImmArg);
    for &attribute in attributes {
        ensure!(
            scope,
            !is_immediate || matches!(attribute.kind(), Some(ImmArg | Range)),
            "attributes-incompatible",
            "`immarg` goes only with `range`, not with {}",
            attribute
        );
        check_type(scope, attribute, ty)?;
    }
    Ok(())
}

fn check_type(scope: &Scope, attribute: Attribute, ty: TypeId) -> Check {
    let (context, types) = (scope.context, &scope.context.types);
    let Some(kind) = attribute.kind() else { return Ok(()) };
    let (fits, wanted) = match kind {
        AllocAlign | SExt | ZExt => (types.is_int(ty), "an integer"),
        AllocatedPointer
        | ByRef
        | ByVal
        | Captures
        | DeadOnReturn
        | DeadOnUnwind
        | Dereferenceable
        | DereferenceableOrNull
        | ElementType
        | InAlloca
        | Initializes
        | Nest
        | NoAlias
        | NonNull
        | Preallocated
        | ReadNone
        | ReadOnly
        | StructRet
        | SwiftError
        | Writable => (types.is_ptr(ty), "a pointer"),
        Alignment => (types.is_ptr(types.scalar(ty)), "a pointer or a vector of pointers"),
        NoFPClass => (types.takes_fast_math(ty), "floating-point values"),
        NoUndef => (ty != TypeId::VOID, "a value"),
        Range => (
            matches!(attribute, Attribute::Range(low, _) if context[low].ty == types.scalar(ty)),
            "integers of the range's own type",
        ),
        _ => return Ok(()),
    };
    ensure!(scope, fits, "attribute-type", "{} needs {wanted}, not {}", attribute, ty);
    if let Attribute::Type(ByRef | ByVal | InAlloca | Preallocated, pointee) = attribute {
        let traits = types.traits(pointee);
        ensure!(
            scope,
            !traits.contains(TypeTraits::UNSIZED),
            "attribute-pointee",
            "{} needs a type with a size, which {} lacks",
            kind,
            pointee
        );
        ensure!(
            scope,
            kind != ByVal || !traits.contains(TypeTraits::NOT_LOCAL),
            "attribute-pointee",
            "`byval` copies {} to the stack, where that target type cannot be",
            pointee
        );
        ensure!(
            scope,
            context.layout.alloc_size(types, pointee) <= u32::MAX.into(),
            "attribute-pointee",
            "{} takes 4 GiB or more, which is too much for {}",
            pointee,
            kind
        );
    }
    if let Attribute::Initializes(ranges) = attribute {
        let ranges = &context.attributes.offset_ranges[ranges];
        let bounds = ranges.iter().flat_map(|&(start, end)| [start, end]);
        ensure!(
            scope,
            !ranges.is_empty() && bounds.is_sorted_by(|a, b| a < b),
            "attribute-value",
            "`initializes` takes ranges that are not empty, in order, and apart"
        );
    }
    Ok(())
}
