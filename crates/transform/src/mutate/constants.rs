//! The types and constants that stand in where the function offers no value.

use irlens_ir::{ApInt, ConstId, ConstKind, Context, FloatKind, Type, TypeId, Types, VectorType};

use super::random::Random;

/// The types that an operation takes. A class of scalars includes their vectors.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Integer,
    Float,
    /// Integers, floats and pointers.
    Primitive,
    Vector,
    Aggregate,
    Any,
}

impl Class {
    pub(super) fn contains(self, types: &Types, ty: TypeId) -> bool {
        match self {
            Self::Integer => types.is_int(types.scalar(ty)),
            Self::Float => types.is_float(types.scalar(ty)),
            Self::Primitive => !types.is_aggregate(ty),
            Self::Vector => types.vector(ty).is_some(),
            Self::Aggregate => types.is_aggregate(ty),
            Self::Any => true,
        }
    }

    /// A common type of this class. It is a vector only for `Vector`.
    pub(super) fn stock_type(self, types: &mut Types, random: &mut Random) -> TypeId {
        match self {
            Self::Integer => {
                random.among(&[TypeId::I1, TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64])
            }
            Self::Float => types.intern(Type::Float(random.among(&[
                FloatKind::Half,
                FloatKind::Float,
                FloatKind::Double,
            ]))),
            Self::Primitive | Self::Any if random.one_in(6) => TypeId::PTR,
            Self::Primitive | Self::Any => {
                random.among(&[Self::Integer, Self::Integer, Self::Float]).stock_type(types, random)
            }
            Self::Vector => {
                let element = Self::Primitive.stock_type(types, random);
                let len = random.among(&[2, 4, 8]);
                types.intern(Type::Vector(VectorType { element, len, scalable: false }))
            }
            Self::Aggregate => {
                let fields = [(); 2].map(|()| Self::Primitive.stock_type(types, random));
                if random.one_in(2) {
                    types.tuple(&fields)
                } else {
                    types.intern(Type::Array(fields[0], 3))
                }
            }
        }
    }
}

/// A constant of type `ty`, mostly one at which optimisers have a special case.
pub(super) fn constant(context: &mut Context, random: &mut Random, ty: TypeId) -> ConstId {
    if random.one_in(20) {
        return context.poison(ty);
    }
    let scalar = context.types.scalar(ty);
    let kind = match context[scalar] {
        Type::Int(width) => ConstKind::Int(integer(random, width)),
        Type::Float(kind) if let Some(bits) = float(random, kind) => ConstKind::Float(bits),
        _ => return context.zero(ty),
    };
    let lane = context.constant(scalar, kind);
    if scalar == ty { lane } else { context.splat(ty, lane) }
}

fn integer(random: &mut Random, width: u32) -> ApInt {
    let least = i64::MIN >> (64 - width.min(64));
    let small = random.below(256) as i64;
    ApInt::from_i64(width, random.among(&[0, 1, -1, 2, least, !least, width.into(), small]))
}

/// Zero, a half, one, two, infinity or NaN, of either sign; `None` for a format wider than a word.
fn float(random: &mut Random, kind: FloatKind) -> Option<ApInt> {
    let fraction_bits = match kind {
        FloatKind::Half => 10,
        FloatKind::BFloat => 7,
        FloatKind::Float => 23,
        FloatKind::Double => 52,
        FloatKind::X86Fp80 | FloatKind::Fp128 | FloatKind::PpcFp128 => return None,
    };
    let sign = 1u64 << (kind.bits() - 1);
    let doubling = 1 << fraction_bits;
    let (two, infinity) = (sign / 2, sign - doubling);
    let nan = infinity | (doubling / 2);
    let magnitude = random.among(&[0, two - 2 * doubling, two - doubling, two, infinity, nan]);
    Some(ApInt::from_u64(kind.bits(), magnitude | random.among(&[0, 0, sign])))
}
