//! Descriptors that take structs, arrays and vectors apart, or put them together.

use irlens_ir::{IndicesId, Inst, Op, Type, TypeId, Value, VectorType};
use smallvec::smallvec;

use super::constants::Class;
use super::descriptors::Built;
use super::freedom;
use super::site::Site;

/// Members and lanes past this many are not drawn.
const MOST_MEMBERS: u64 = 256;

pub(super) fn extract_value(site: &mut Site) -> Built {
    let (aggregate, ty) = site.source(Class::Aggregate);
    let (indices, member) = member(site, ty)?;
    Some((Inst::new(Op::ExtractValue(indices), member), smallvec![aggregate]))
}

pub(super) fn insert_value(site: &mut Site) -> Built {
    let (aggregate, ty) = site.source(Class::Aggregate);
    let (indices, member) = member(site, ty)?;
    Some((Inst::new(Op::InsertValue(indices), ty), smallvec![aggregate, site.of_type(member)]))
}

fn member(site: &mut Site, aggregate: TypeId) -> Option<(IndicesId, TypeId)> {
    let types = &site.context.types;
    let members =
        (0..MOST_MEMBERS).map_while(|index| Some((index, types.member(aggregate, index)?)));
    let (index, ty) = site.random.pick_from(members)?;
    freedom::is_ordinary(site.context, ty)
        .then(|| (site.context.indices.intern(&[index as u32]), ty))
}

pub(super) fn extract_element(site: &mut Site) -> Built {
    let (vector, _, shape) = vector(site)?;
    Some((Inst::new(Op::ExtractElement, shape.element), smallvec![vector, lane(site, shape)]))
}

pub(super) fn insert_element(site: &mut Site) -> Built {
    let (vector, ty, shape) = vector(site)?;
    let operands = smallvec![vector, site.of_type(shape.element), lane(site, shape)];
    Some((Inst::new(Op::InsertElement, ty), operands))
}

pub(super) fn shuffle(site: &mut Site) -> Built {
    let (left, ty, shape) = vector(site)?;
    let result = VectorType { len: site.random.among(&[2, 4, 8]), ..shape };
    let mask_type =
        site.context.types.intern(Type::Vector(VectorType { element: TypeId::I32, ..result }));
    let mask = if shape.scalable {
        site.context.zero(mask_type)
    } else {
        let choices = (2 * u64::from(shape.len)).min(MOST_MEMBERS) as usize;
        let pick = |_| site.context.int(TypeId::I32, site.random.below(choices) as i64);
        let lanes: Vec<_> = (0..result.len).map(pick).collect();
        site.context.aggregate(mask_type, &lanes)
    };
    let result = site.context.types.intern(Type::Vector(result));
    Some((Inst::new(Op::ShuffleVector(mask), result), smallvec![left, site.of_type(ty)]))
}

fn vector(site: &mut Site) -> Option<(Value, TypeId, VectorType)> {
    let (value, ty) = site.source(Class::Vector);
    Some((value, ty, site.context.types.vector(ty)?))
}

/// An index into a vector: mostly a constant in range.
fn lane(site: &mut Site, shape: VectorType) -> Value {
    if site.random.one_in(4) {
        return site.of_type(TypeId::I32);
    }
    site.context.int(TypeId::I32, site.random.below(shape.len as usize) as i64).into()
}
