//! The names of the vector function ABI: `_ZGV`, an instruction set, a mask, a length, a letter for
//! each parameter, `_`, the scalar function, and perhaps the vector function in parentheses.

use irlens_ir::{FloatKind, Signature, Type, TypeId, Types};

/// Whether `name` is well formed, and describes a variant of a function of this signature.
pub(super) fn fits(types: &Types, name: &[u8], signature: &Signature) -> bool {
    let Some(variant) = Variant::parse(name) else { return false };
    if variant.is_vector.len() != signature.params.len() {
        return false;
    }
    // A scalable variant takes its length from the widest lane.
    let params = signature.params.iter().zip(variant.is_vector).filter(|&(_, is_vector)| is_vector);
    let results = match &types[signature.result] {
        Type::Void => &[],
        Type::Struct(body) if !body.packed => &body.fields[..],
        _ => std::slice::from_ref(&signature.result),
    };
    let mut lanes = params.map(|(ty, _)| ty).chain(results).peekable();
    !variant.scalable || (lanes.peek().is_some() && lanes.all(|&ty| is_lane(types, ty)))
}

fn is_lane(types: &Types, ty: TypeId) -> bool {
    use FloatKind::{BFloat, Double, Float, Half};
    matches!(
        types[ty],
        Type::Int(8 | 16 | 32 | 64) | Type::Ptr(_) | Type::Float(Half | BFloat | Float | Double)
    )
}

struct Variant {
    scalable: bool,
    /// For each parameter, whether it becomes a vector.
    is_vector: Vec<bool>,
}

impl Variant {
    fn parse(name: &[u8]) -> Option<Self> {
        let mut rest = Cursor(name.strip_prefix(b"_ZGV")?);
        let is_internal = rest.eat(b"_LLVM_");
        let may_scale = !is_internal && matches!(rest.0.split_off_first()?, b's' | b'r');
        (rest.eat(b"M") || rest.eat(b"N")).then_some(())?;
        let scalable = may_scale && rest.eat(b"x");
        if !scalable {
            rest.number().filter(|&lanes| lanes > 0)?;
        }
        let mut is_vector = Vec::new();
        while !rest.eat(b"_") {
            is_vector.push(rest.parameter()?);
        }
        let well_named = match rest.0.iter().position(|&byte| byte == b'(') {
            Some(open) => open > 0 && matches!(rest.0[open..], [b'(', _, .., b')']),
            None => !rest.0.is_empty() && !is_internal,
        };
        (well_named && !is_vector.is_empty()).then_some(Self { scalable, is_vector })
    }
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn eat(&mut self, prefix: &[u8]) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn number(&mut self) -> Option<u32> {
        let len = self.0.iter().take_while(|byte| byte.is_ascii_digit()).count();
        str::from_utf8(self.0.split_off(..len)?).ok()?.parse().ok()
    }

    /// Reads one parameter, and tells whether it becomes a vector.
    fn parameter(&mut self) -> Option<bool> {
        let letter = *self.0.split_off_first()?;
        match letter {
            b'v' | b'u' => {}
            b'l' | b'L' | b'R' | b'U' if self.eat(b"s") => _ = self.number()?,
            b'l' | b'L' | b'R' | b'U' => _ = (self.eat(b"n"), self.number()),
            _ => return None,
        }
        if self.eat(b"a") {
            self.number().filter(|alignment| alignment.is_power_of_two())?;
        }
        Some(letter == b'v')
    }
}
