//! Descriptors that compute on numbers and pointers, or on vectors of them.

use irlens_ir::{BinaryOp, CastOp, FloatPredicate, Inst, IntPredicate, Op, TypeId};
use smallvec::smallvec;

use super::constants::Class;
use super::descriptors::Built;
use super::site::Site;

pub(super) fn integer(site: &mut Site) -> Built {
    binary(site, Class::Integer)
}

pub(super) fn float(site: &mut Site) -> Built {
    binary(site, Class::Float)
}

fn binary(site: &mut Site, class: Class) -> Built {
    let is_float = matches!(class, Class::Float);
    let op = *site.random.pick_from(BinaryOp::ALL.iter().filter(|op| op.is_float() == is_float))?;
    let (left, ty) = site.source(class);
    Some((Inst::new(Op::Binary(op), ty), smallvec![left, site.of_type(ty)]))
}

pub(super) fn negation(site: &mut Site) -> Built {
    let (value, ty) = site.source(Class::Float);
    Some((Inst::new(Op::FNeg, ty), smallvec![value]))
}

pub(super) fn integer_compare(site: &mut Site) -> Built {
    let op = Op::ICmp(site.random.among(IntPredicate::ALL));
    compare(site, op, Class::Integer)
}

pub(super) fn float_compare(site: &mut Site) -> Built {
    let op = Op::FCmp(site.random.among(FloatPredicate::ALL));
    compare(site, op, Class::Float)
}

fn compare(site: &mut Site, op: Op, class: Class) -> Built {
    let (left, ty) = site.source(class);
    let result = site.context.types.with_scalar(ty, TypeId::I1);
    Some((Inst::new(op, result), smallvec![left, site.of_type(ty)]))
}

pub(super) fn cast(site: &mut Site) -> Built {
    let (value, from) = site.source(Class::Primitive);
    let scalar = site.stock_type(Class::Primitive);
    let types = &mut site.context.types;
    let to = types.with_scalar(from, scalar);
    // `ptrtoaddr` has one right result type, which the data layout gives.
    let fits = |&&op: &&CastOp| op != CastOp::PtrToAddr && types.is_valid_cast(op, from, to);
    let op = *site.random.pick_from(CastOp::ALL.iter().filter(fits))?;
    Some((Inst::new(Op::Cast(op), to), smallvec![value]))
}

pub(super) fn select(site: &mut Site) -> Built {
    let (chosen, ty) = site.source(Class::Any);
    let by_lane = site.context.types.with_scalar(ty, TypeId::I1);
    let condition = site.random.among(&[TypeId::I1, by_lane]);
    Some((Inst::new(Op::Select, ty), smallvec![site.of_type(condition), chosen, site.of_type(ty)]))
}

pub(super) fn freeze(site: &mut Site) -> Built {
    let (value, ty) = site.source(Class::Any);
    Some((Inst::new(Op::Freeze, ty), smallvec![value]))
}
