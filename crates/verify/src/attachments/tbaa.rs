//! Type-based alias analysis. A tag names a base type, an access type and an offset; going down
//! through the fields at that offset must lead from the first type to the second.
//!
//! A type is `!{!"name", !field, offset, …}`, or in the newer, sized format
//! `!{!parent, size, !"name", !field, offset, size, …}`. One with fewer than two operands is a root.

use std::ops::ControlFlow;

use foldhash::{HashMap, HashSet};
use irlens_ir::{ApInt, Md, NodeId};

use crate::chain::Chains;
use crate::error::{Check, Place};
use crate::scope::Scope;

/// The types that have been checked.
#[derive(Default)]
pub(crate) struct Tbaa {
    reaches_root: Chains<()>,
    /// For each type, and whether it was read in the sized format.
    fields: HashMap<(NodeId, bool), Check<Vec<Field>>>,
}

struct Field {
    ty: NodeId,
    offset: ApInt,
}

impl Tbaa {
    pub fn check_tag(&mut self, scope: &Scope, tag: NodeId) -> Check {
        let context = scope.context;
        let [Md::Node(base), Md::Node(access), offset, ref rest @ ..] = *scope.operands(tag) else {
            fail!(
                scope,
                "tbaa-tag",
                "a TBAA tag begins with a base type, an access type and an offset"
            );
        };
        let sized = matches!(scope.operands(access), [Md::Node(_), _, _, ..]);
        let immutable = match rest {
            [size, rest @ ..] if sized && context.md_int(*size).is_some() => rest,
            _ if sized => {
                fail!(scope, "tbaa-tag", "a tag of a sized type needs a size after its offset")
            }
            _ => rest,
        };
        let is_flag = |&flag: &Md| {
            context.md_int(flag).is_some_and(|flag| matches!(flag.to_u64(), Some(0 | 1)))
        };
        ensure!(
            scope,
            immutable.len() <= 1 && immutable.iter().all(is_flag),
            "tbaa-tag",
            "a TBAA tag can end with only one thing more: 1 if the memory is constant, or else 0"
        );
        ensure!(scope, sized || self.is_scalar(scope, access), "tbaa-type",
            "an access type must be a scalar: a name and a parent, with parents that lead to a root";
            related(Place::Node(access), "the access type"));
        let Some(offset) = context.md_int(offset) else {
            fail!(scope, "tbaa-tag", "the offset of a TBAA tag must be an integer");
        };
        self.check_path(scope, base, access, offset, sized)
    }

    fn check_path(
        &mut self,
        scope: &Scope,
        base: NodeId,
        access: NodeId,
        offset: &ApInt,
        sized: bool,
    ) -> Check {
        let (width, mut offset) = (offset.width(), offset.to_unsigned());
        let (mut ty, mut met) = (base, HashSet::default());
        while scope.operands(ty).len() >= 2 {
            let place = Place::Node(ty);
            ensure!(scope, met.insert(ty), "tbaa-path", "a TBAA type contains itself"; related(place, "the type"));
            let is_scalar = self.is_scalar(scope, ty);
            let fields = self.fields.entry((ty, sized));
            let fields = fields.or_insert_with(|| read_fields(scope, ty, sized, is_scalar));
            let fields =
                fields.as_ref().map_err(|error| error.clone().related(place, "the type"))?;
            ensure!(scope, offset.bits() == 0 || !(is_scalar || ty == access), "tbaa-path",
                "the offset of the tag leads {offset} bytes into a scalar"; related(place, "the scalar"));
            if let Some(theirs) = fields.first().map(|field| field.offset.width()) {
                ensure!(scope, theirs == width, "tbaa-path",
                    "the offset of the tag is an `i{width}`, but those of its type are `i{theirs}`";
                    related(place, "the type"));
            }
            // The parents of a scalar are scalars, so they need no look.
            if ty == access && (sized || is_scalar && fields.is_empty()) {
                return Ok(());
            }
            let passed = fields.partition_point(|field| field.offset.to_unsigned() <= offset);
            ty = match (&fields[..passed], scope.operands(ty)) {
                ([.., field], _) => {
                    offset -= field.offset.to_unsigned();
                    field.ty
                }
                (_, &[_, Md::Node(parent)] | &[Md::Node(parent), _, _]) => parent,
                _ => {
                    fail!(scope, "tbaa-path", "the type has no field at offset {offset}"; related(place, "the type"))
                }
            };
        }
        ensure!(
            scope,
            met.contains(&access),
            "tbaa-path",
            "the access type of the tag is not what its base type holds at that offset"
        );
        Ok(())
    }

    fn is_scalar(&mut self, scope: &Scope, ty: NodeId) -> bool {
        let is_zero = |offset| scope.context.md_int(offset).is_some_and(ApInt::is_zero);
        let step = |ty| match *scope.operands(ty) {
            [] | [_] => ControlFlow::Break(Some(())),
            [Md::String(_), Md::Node(parent)] => ControlFlow::Continue(parent),
            [Md::String(_), Md::Node(parent), offset] if is_zero(offset) => {
                ControlFlow::Continue(parent)
            }
            _ => ControlFlow::Break(None),
        };
        scope.operands(ty).len() >= 2 && self.reaches_root.follow(ty, step).is_some()
    }
}

/// The fields of a type, in the order of their offsets.
fn read_fields(scope: &Scope, ty: NodeId, sized: bool, is_scalar: bool) -> Check<Vec<Field>> {
    let int = |operand| scope.context.md_int(operand);
    let (entries, stride) = match scope.operands(ty) {
        [_, _] if is_scalar => return Ok(Vec::new()),
        [_, size, _, entries @ ..] if sized && int(*size).is_some() => (entries, 3),
        [Md::String(_), entries @ ..] if !sized => (entries, 2),
        _ if sized => {
            fail!(scope, "tbaa-type", "a sized TBAA type begins with a parent, a size and a name")
        }
        _ => fail!(scope, "tbaa-type", "a TBAA type begins with its name"),
    };
    let mut fields: Vec<Field> = Vec::new();
    for entry in entries.chunks(stride) {
        let is_whole =
            entry.len() == stride && entry[1..].iter().all(|&number| int(number).is_some());
        let (Md::Node(ty), Some(offset)) = (entry[0], is_whole.then(|| int(entry[1])).flatten())
        else {
            let wanted =
                if sized { "a type, an offset and a size" } else { "a type and an offset" };
            fail!(scope, "tbaa-type", "each field of a TBAA type is {wanted}");
        };
        if let Some(Field { offset: previous, .. }) = fields.last() {
            ensure!(
                scope,
                previous.width() == offset.width()
                    && previous.to_unsigned() <= offset.to_unsigned(),
                "tbaa-type",
                "the offsets in a TBAA type must be of one type, and in order"
            );
        }
        fields.push(Field { ty, offset: offset.clone() });
    }
    Ok(fields)
}
