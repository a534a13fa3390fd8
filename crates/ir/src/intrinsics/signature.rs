//! From a function type to an intrinsic's overloaded types, and back.

use super::Intrinsic;
use super::pattern::{Class, Decoder, Derivation, Pattern, Shape};
use crate::{FloatKind, Signature, Type, TypeId, TypeList, Types, VectorType};

/// Why a function type is not that of an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// The result has the wrong type.
    Result,
    /// The parameter at this index has the wrong type.
    Param(usize),
    /// The intrinsic has this many fixed parameters.
    ParamCount(usize),
    /// The intrinsic is variadic and the type is not (`true`), or the other way round.
    Variadic(bool),
}

impl Intrinsic {
    /// Whether its name takes a suffix for types that the caller chooses.
    pub fn is_overloaded(self) -> bool {
        self.code().contains(['A', 'I', 'F', 'V', 'P'])
    }

    fn code(self) -> &'static str {
        self.fields()[0]
    }

    /// The overloaded types of the instance whose function type is `ty`.
    pub fn match_signature(self, types: &Types, ty: TypeId) -> Result<TypeList, Mismatch> {
        let patterns: Vec<_> = Decoder(self.code()).collect();
        let places = || patterns.iter().zip(types.parts(ty));
        // A place may refer to an overload that a later one chooses.
        let mut chosen = Chosen { types, overloads: TypeList::new() };
        places().for_each(|(pattern, ty)| chosen.choose(pattern, ty));
        let wrong = places().position(|(pattern, ty)| chosen.fits(pattern, ty) == Some(false));
        let (signature, variadic) = (types.signature(ty), self.code().ends_with('.'));
        match wrong {
            Some(0) => Err(Mismatch::Result),
            Some(place) => Err(Mismatch::Param(place - 1)),
            None if signature.params.len() + 1 != patterns.len() => {
                Err(Mismatch::ParamCount(patterns.len() - 1))
            }
            None if signature.variadic != variadic => Err(Mismatch::Variadic(variadic)),
            None => Ok(chosen.overloads),
        }
    }

    /// The function type of the instance on `overloads`. `None` if they are too few, or if a type
    /// cannot be derived from them. Their classes are not checked.
    pub fn signature(self, types: &mut Types, overloads: &[TypeId]) -> Option<TypeId> {
        let mut places = Decoder(self.code()).map(|pattern| build(types, &pattern, overloads));
        let result = places.next()??;
        let params = places.collect::<Option<_>>()?;
        let variadic = self.code().ends_with('.');
        Some(types.intern(Type::Function(Signature { result, params, variadic })))
    }
}

struct Chosen<'a> {
    types: &'a Types,
    /// `void` stands for one that a malformed type fails to choose.
    overloads: TypeList,
}

impl Chosen<'_> {
    fn choose(&mut self, pattern: &Pattern, ty: TypeId) {
        match pattern {
            Pattern::Overload(slot, _) => {
                self.overloads.resize(self.overloads.len().max(slot + 1), TypeId::VOID);
                self.overloads[*slot] = ty;
            }
            Pattern::ShapedLike(_, lane) => self.choose(lane, self.types.scalar(ty)),
            Pattern::Struct(fields) => {
                let pairs = fields.iter().zip(self.types.parts(ty));
                pairs.for_each(|(pattern, ty)| self.choose(pattern, ty));
            }
            _ => {}
        }
    }

    /// `None` if it depends on an overload that was not chosen, for want of parameters.
    fn fits(&self, pattern: &Pattern, ty: TypeId) -> Option<bool> {
        let types = self.types;
        let overload = |slot: usize| self.overloads.get(slot).copied();
        let (shape, scalar) = (types.shape(ty), types.scalar(ty));
        Some(match *pattern {
            Pattern::Exactly(ref expected) => types[ty] == *expected,
            Pattern::Vector(lanes, ref lane) => shape == Some(lanes) && self.fits(lane, scalar)?,
            Pattern::Struct(ref fields) => matches!(&types[ty], Type::Struct(body) if {
                let mut pairs = fields.iter().zip(&body.fields);
                !body.packed
                    && body.fields.len() == fields.len()
                    && pairs.all(|(pattern, &ty)| self.fits(pattern, ty) != Some(false))
            }),
            Pattern::Overload(_, Class::Any) => true,
            Pattern::Overload(_, Class::Ints) => types.is_int(scalar),
            Pattern::Overload(_, Class::Floats) => types.is_float(scalar),
            Pattern::Overload(_, Class::Vector) => shape.is_some(),
            Pattern::Overload(_, Class::Pointer) => types.is_ptr(ty),
            Pattern::Overload(_, Class::PointersLike(other)) => {
                types.is_ptr(scalar) && shape.is_some() && shape == types.shape(overload(other)?)
            }
            Pattern::SameAs(slot) => ty == overload(slot)?,
            Pattern::ShapedLike(slot, ref lane) => {
                shape == types.shape(overload(slot)?) && self.fits(lane, scalar)?
            }
            Pattern::Derived(slot, how) => {
                derive(types, overload(slot)?, how) == Some((shape, types[scalar].clone()))
            }
        })
    }
}

fn build(types: &mut Types, pattern: &Pattern, overloads: &[TypeId]) -> Option<TypeId> {
    let overload = |slot: &usize| overloads.get(*slot).copied();
    let (shape, element) = match pattern {
        Pattern::Exactly(ty) => (None, types.intern(ty.clone())),
        Pattern::Overload(slot, _) | Pattern::SameAs(slot) => (None, overload(slot)?),
        Pattern::Vector(shape, lane) => (Some(*shape), build(types, lane, overloads)?),
        Pattern::ShapedLike(slot, lane) => {
            (types.shape(overload(slot)?), build(types, lane, overloads)?)
        }
        Pattern::Struct(fields) => {
            let fields = fields.iter().map(|field| build(types, field, overloads));
            let fields: TypeList = fields.collect::<Option<_>>()?;
            (None, types.tuple(&fields))
        }
        Pattern::Derived(slot, how) => {
            let (shape, scalar) = derive(types, overload(slot)?, *how)?;
            (shape, types.intern(scalar))
        }
    };
    let vector = |(len, scalable)| Type::Vector(VectorType { element, len, scalable });
    Some(shape.map_or(element, |shape| types.intern(vector(shape))))
}

/// The shape and scalar of the derived type, so that checking one interns nothing.
fn derive(types: &Types, from: TypeId, how: Derivation) -> Option<(Option<Shape>, Type)> {
    let (shape, lane) = (types.shape(from), types.scalar(from));
    let scalar = &types[lane];
    Some(match how {
        Derivation::Element => (None, shape.map(|_| scalar.clone())?),
        Derivation::Widened | Derivation::Narrowed if shape.is_none() && !types.is_int(lane) => {
            return None;
        }
        Derivation::Widened => (shape, Type::Int(types.primitive_bits(lane) as u32 * 2)),
        Derivation::Narrowed => (shape, narrow(scalar)?),
        Derivation::AsInts => (Some(shape?), Type::Int(types.primitive_bits(lane) as u32)),
        // LLVM 22 rounds down.
        Derivation::Fraction(divisor) => {
            let (len, scalable) = shape.filter(|&(len, _)| len >= divisor)?;
            (Some((len / divisor, scalable)), scalar.clone())
        }
        Derivation::Subdivided(pieces) => {
            let (len, scalable) = shape?;
            let piece = (0..pieces.ilog2()).try_fold(scalar.clone(), |lane, _| narrow(&lane))?;
            (Some((len.checked_mul(pieces)?, scalable)), piece)
        }
    })
}

fn narrow(scalar: &Type) -> Option<Type> {
    match *scalar {
        Type::Int(bits @ 2..) => Some(Type::Int(bits / 2)),
        Type::Float(FloatKind::Double) => Some(Type::Float(FloatKind::Float)),
        Type::Float(FloatKind::Float) => Some(Type::Float(FloatKind::Half)),
        _ => None,
    }
}
