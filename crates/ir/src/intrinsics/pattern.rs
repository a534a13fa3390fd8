//! The types of a signature, decoded from the table.

use crate::{FloatKind, TargetType, Type, TypeList};

/// The length and scalability of a vector.
pub(super) type Shape = (u32, bool);

/// What the type of a result, parameter, field or lane must be. A `usize` numbers an overload.
#[derive(Debug)]
pub(super) enum Pattern {
    /// A type that has no parts.
    Exactly(Type),
    Vector(Shape, Box<Pattern>),
    Struct(Vec<Pattern>),
    /// The place where an overload is chosen.
    Overload(usize, Class),
    SameAs(usize),
    /// A scalar or vector, as the overload is, with these lanes.
    ShapedLike(usize, Box<Pattern>),
    Derived(usize, Derivation),
}

/// The types that an overload can be.
#[derive(Clone, Copy, Debug)]
pub(super) enum Class {
    Any,
    Ints,
    Floats,
    Vector,
    Pointer,
    /// A vector of pointers with the shape of another overload.
    PointersLike(usize),
}

/// A way to make a type from an overload.
#[derive(Clone, Copy, Debug)]
pub(super) enum Derivation {
    Element,
    Widened,
    Narrowed,
    AsInts,
    /// With this many times fewer lanes.
    Fraction(u32),
    /// With each lane split into this many.
    Subdivided(u32),
}

/// Yields the patterns in a signature's code: the result's, then each parameter's.
pub(super) struct Decoder(pub(super) &'static str);

impl Iterator for Decoder {
    type Item = Pattern;

    fn next(&mut self) -> Option<Pattern> {
        let letter = *self.0.as_bytes().first()?;
        let number = self.number_after_one();
        let slot = number as usize;
        let float = |kind| Pattern::Exactly(Type::Float(kind));
        Some(match letter {
            b'v' => Pattern::Exactly(Type::Void),
            b't' => Pattern::Exactly(Type::Token),
            b'm' => Pattern::Exactly(Type::Metadata),
            b'a' => Pattern::Exactly(Type::X86Amx),
            b'c' => Pattern::Exactly(Type::Target(Box::new(TargetType {
                name: (*b"aarch64.svcount").into(),
                types: TypeList::new(),
                ints: Vec::new(),
            }))),
            b'h' => float(FloatKind::Half),
            b'b' => float(FloatKind::BFloat),
            b'f' => float(FloatKind::Float),
            b'd' => float(FloatKind::Double),
            b'q' => float(FloatKind::Fp128),
            b'r' => float(FloatKind::PpcFp128),
            b'i' => Pattern::Exactly(Type::Int(number)),
            b'p' => Pattern::Exactly(Type::Ptr(number)),
            b'x' | b'n' => Pattern::Vector((number, letter == b'n'), Box::new(self.next()?)),
            b's' => Pattern::Struct(self.take(slot).collect()),
            b'A' => Pattern::Overload(slot, Class::Any),
            b'I' => Pattern::Overload(slot, Class::Ints),
            b'F' => Pattern::Overload(slot, Class::Floats),
            b'V' => Pattern::Overload(slot, Class::Vector),
            b'P' => Pattern::Overload(slot, Class::Pointer),
            b'G' => Pattern::Overload(slot, Class::PointersLike(self.number_after_one() as usize)),
            b'=' => Pattern::SameAs(slot),
            b'L' => Pattern::ShapedLike(slot, Box::new(self.next()?)),
            b'E' => Pattern::Derived(slot, Derivation::Element),
            b'W' => Pattern::Derived(slot, Derivation::Widened),
            b'N' => Pattern::Derived(slot, Derivation::Narrowed),
            b'B' => Pattern::Derived(slot, Derivation::AsInts),
            b'D' => Pattern::Derived(slot, Derivation::Fraction(self.number_after_one())),
            b'S' => Pattern::Derived(slot, Derivation::Subdivided(self.number_after_one())),
            _ => return None,
        })
    }
}

impl Decoder {
    /// Skips a character and reads the digits after it; 0 if there are none.
    fn number_after_one(&mut self) -> u32 {
        let code = &self.0[1..];
        let digits;
        (digits, self.0) = code.split_at(code.bytes().take_while(u8::is_ascii_digit).count());
        digits.parse().unwrap_or(0)
    }
}
