//! The name of an overloaded intrinsic, which spells out its types: `llvm.memcpy.p0.p0.i64`.

use super::Intrinsic;
use crate::{Context, FloatKind, Type, TypeId};

/// The name that a declaration must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MangledName {
    /// The base name and a suffix for each overloaded type.
    pub text: Vec<u8>,
    /// Whether a last suffix such as `.0` must follow, since structs without a name all look alike.
    pub needs_number: bool,
}

enum Step {
    Spell(TypeId),
    Write(String),
}

impl Intrinsic {
    /// The name of the instance on `overloads`.
    pub fn mangle(self, context: &Context, overloads: &[TypeId]) -> MangledName {
        let mut name = MangledName { text: self.name().into(), needs_number: false };
        let mut steps = Vec::new();
        for &overload in overloads {
            name.text.push(b'.');
            name.spell(context, overload, &mut steps);
            while let Some(step) = steps.pop() {
                match step {
                    Step::Spell(ty) => name.spell(context, ty, &mut steps),
                    Step::Write(text) => name.write(text),
                }
            }
        }
        name
    }
}

impl MangledName {
    /// Whether a declaration may be called `name`.
    pub fn allows(&self, name: &[u8]) -> bool {
        match name.strip_prefix(&*self.text) {
            Some([]) => !self.needs_number,
            Some([b'.', number @ ..]) => self.needs_number && number.iter().all(u8::is_ascii_digit),
            _ => false,
        }
    }

    fn write(&mut self, text: impl AsRef<[u8]>) {
        self.text.extend_from_slice(text.as_ref());
    }

    fn write_numbered(&mut self, prefix: &str, number: impl itoa::Integer) {
        self.write(prefix);
        self.write(itoa::Buffer::new().format(number));
    }

    /// Writes the start of `ty`, and leaves its parts and its end on the stack `steps`.
    fn spell(&mut self, context: &Context, ty: TypeId, steps: &mut Vec<Step>) {
        match &context[ty] {
            Type::Void => self.write("isVoid"),
            Type::Metadata => self.write("Metadata"),
            Type::Label => self.write("label"),
            Type::Token => self.write("token"),
            Type::X86Amx => self.write("x86amx"),
            Type::Int(bits) => self.write_numbered("i", *bits),
            Type::Float(FloatKind::BFloat) => self.write("bf16"),
            Type::Float(FloatKind::PpcFp128) => self.write("ppcf128"),
            Type::Float(kind) => self.write_numbered("f", kind.bits()),
            Type::Ptr(space) => self.write_numbered("p", *space),
            Type::Vector(vector) => {
                self.write_numbered(if vector.scalable { "nxv" } else { "v" }, vector.len);
            }
            Type::Array(_, len) => self.write_numbered("a", *len),
            Type::Struct(_) => {
                self.write("sl_");
                steps.push(Step::Write("s".into()));
            }
            Type::Function(signature) => {
                self.write("f_");
                steps.push(Step::Write(if signature.variadic { "varargf" } else { "f" }.into()));
            }
            Type::Named(id) => {
                let name = context.types[*id].name;
                self.needs_number |= name.is_none();
                return self.write([b"s_", context.name(name), b"s"].concat());
            }
            Type::Target(target) => {
                self.write([b"t", &*target.name].concat());
                let ints = target.ints.iter().map(|int| format!("_{int}"));
                steps.push(Step::Write(ints.collect::<String>() + "t"));
                let separated = |&part| [Step::Spell(part), Step::Write("_".into())];
                return steps.extend(target.types.iter().rev().flat_map(separated));
            }
        }
        steps.extend(context.types.parts(ty).rev().map(Step::Spell));
    }
}
