//! Attribute lists, of functions and of calls alike.

mod function;
mod strings;
mod values;
mod vector_variant;

use foldhash::{HashMap, HashSet};
use irlens_ir::{
    AttrKind, AttrList, AttrListId, AttrPlaces, AttrSetId, CallSite, InstId, Type, TypeId,
};

use crate::body::Body;
use crate::error::{Check, Place};
use crate::scope::Scope;

/// The attributes that at most one parameter may have.
const UNIQUE: [AttrKind; 6] = [
    AttrKind::Nest,
    AttrKind::Returned,
    AttrKind::StructRet,
    AttrKind::SwiftAsync,
    AttrKind::SwiftError,
    AttrKind::SwiftSelf,
];

/// The kind of function or callee that a list belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Intrinsic,
    Asm,
    Other,
}

/// The lists and sets that have been checked.
#[derive(Default)]
pub(crate) struct Attributes {
    sound_lists: HashSet<(AttrListId, TypeId, Holder)>,
    function_sets: HashMap<AttrSetId, Check>,
}

impl Attributes {
    /// Checks `id` against a function type, and reports at `place`.
    pub fn check_list(
        &mut self,
        scope: &Scope,
        place: Place,
        id: AttrListId,
        ty: TypeId,
        holder: Holder,
    ) {
        if id == AttrListId::EMPTY || self.sound_lists.contains(&(id, ty, holder)) {
            return;
        }
        let (context, errors) = (scope.context, scope.error_count());
        let (list, signature) = (&context[id], context.types.signature(ty));
        scope.note(place, values::check(scope, list.result, signature.result, AttrPlaces::RESULT));
        for (index, (&set, &param)) in list.params.iter().zip(&signature.params).enumerate() {
            let is_last = index + 1 == signature.params.len();
            scope.note(place, check_holder(scope, set, holder));
            scope.note(place, check_passing(scope, set, param, signature.result, is_last));
            if index > 1 && context.attributes.has(set, AttrKind::StructRet) {
                let error = fault!(
                    scope,
                    "attribute-position",
                    "`sret` must be on the first or second parameter, not on parameter {index}"
                );
                scope.report(place, error);
            }
        }
        let fixed = &list.params[..list.params.len().min(signature.params.len())];
        scope.note(place, check_unique(scope, fixed, &UNIQUE));
        let own = self.function_sets.entry(list.function);
        scope.note(place, own.or_insert_with(|| function::check_set(scope, list.function)).clone());
        scope.note(place, function::check_against_type(scope, list, ty));
        if scope.error_count() == errors {
            self.sound_lists.insert((id, ty, holder));
        }
    }
}

/// Checks the attributes that a call has beyond the parameters of its type.
pub(crate) fn check_variadic_arguments(body: &Body, inst: InstId, site: CallSite) -> Check {
    let context = body.context;
    let AttrList { params: sets, .. } = &context[site.call.attrs];
    let signature = context.types.signature(site.call.signature);
    ensure!(
        body,
        sets.len() <= site.args.len(),
        "attribute-position",
        "this call has attributes for more arguments than it passes"
    );
    // A statepoint's further arguments are the fixed ones of the function that it wraps.
    let wraps =
        site.intrinsic().is_some_and(|callee| callee.name() == "llvm.experimental.gc.statepoint");
    for (index, (&set, arg)) in sets.iter().zip(site.args).enumerate().skip(signature.params.len())
    {
        let (place, is_last) = (body.operand_place(inst, index), index + 1 == site.args.len());
        body.note(
            place,
            check_passing(body, set, body.type_of(arg.value), signature.result, is_last),
        );
        ensure!(body, wraps || !context.attributes.has(set, AttrKind::StructRet), "attribute-position",
            "{} is a variadic argument, so it cannot be `sret`", arg.value; at(place));
    }
    check_unique(body, sets, &[AttrKind::Nest, AttrKind::Returned])
}

fn check_holder(scope: &Scope, set: AttrSetId, holder: Holder) -> Check {
    let has = |kind| scope.context.attributes.has(set, kind);
    ensure!(
        scope,
        holder == Holder::Intrinsic || !has(AttrKind::ImmArg),
        "attribute-only-on-intrinsics",
        "only an intrinsic can have an `immarg` parameter"
    );
    ensure!(
        scope,
        holder != Holder::Other || !has(AttrKind::ElementType),
        "attribute-only-on-intrinsics",
        "only an intrinsic or inline assembly can have an `elementtype` argument"
    );
    Ok(())
}

fn check_passing(
    scope: &Scope,
    set: AttrSetId,
    ty: TypeId,
    result: TypeId,
    is_last: bool,
) -> Check {
    values::check(scope, set, ty, AttrPlaces::PARAM)?;
    let has = |kind| scope.context.attributes.has(set, kind);
    ensure!(
        scope,
        !has(AttrKind::Returned) || has_same_bits(scope, ty, result),
        "attribute-type",
        "a parameter of type {} cannot be `returned` as {}",
        ty,
        result
    );
    ensure!(
        scope,
        is_last || !has(AttrKind::InAlloca),
        "attribute-position",
        "only the last argument can be `inalloca`"
    );
    Ok(())
}

/// Whether a `from` can be read as a `to` without moving between kinds of register.
fn has_same_bits(scope: &Scope, from: TypeId, to: TypeId) -> bool {
    let size = |ty| match scope.context[ty] {
        Type::Vector(vector) => Some((scope.context.types.primitive_bits(ty), vector.scalable)),
        Type::X86Amx => Some((scope.context.types.primitive_bits(ty), false)),
        _ => None,
    };
    from == to || (size(from).is_some() && size(from) == size(to))
}

fn check_unique(scope: &Scope, sets: &[AttrSetId], kinds: &[AttrKind]) -> Check {
    for &kind in kinds {
        let holders = sets.iter().filter(|&&set| scope.context.attributes.has(set, kind));
        ensure!(
            scope,
            holders.count() <= 1,
            "attribute-repeated",
            "only one parameter can be {}",
            kind
        );
    }
    Ok(())
}

/// Checks that each attribute of `set` may stand at `place`, and that none excludes another.
fn check_combination(
    scope: &Scope,
    set: AttrSetId,
    place: AttrPlaces,
    exclusive: &[&[AttrKind]],
) -> Check {
    let name = match place {
        AttrPlaces::FUNCTION => "function",
        AttrPlaces::PARAM => "parameter",
        _ => "result",
    };
    for &attribute in &scope.context[set] {
        ensure!(
            scope,
            attribute.kind().is_none_or(|kind| kind.places().contains(place)),
            "attribute-position",
            "{} is not an attribute of a {name}",
            attribute
        );
        strings::check_boolean(scope, attribute)?;
    }
    for group in exclusive {
        let mut present = group.iter().filter(|&&kind| scope.context.attributes.has(set, kind));
        if let (Some(&first), Some(&second)) = (present.next(), present.next()) {
            fail!(
                scope,
                "attributes-incompatible",
                "a {name} cannot be both {} and {}",
                first,
                second
            );
        }
    }
    Ok(())
}
