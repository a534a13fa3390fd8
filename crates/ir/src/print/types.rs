//! Prints types.

use super::Writer;
use crate::{StructBody, Type, TypeId};

impl Writer<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: TypeId) {
        match ty {
            TypeId::PTR => self.str("ptr"),
            TypeId::I32 => self.str("i32"),
            TypeId::I64 => self.str("i64"),
            TypeId::LABEL => self.str("label"),
            _ => self.any_type(ty),
        }
    }

    fn any_type(&mut self, ty: TypeId) {
        match &self.context[ty] {
            Type::Void => self.str("void"),
            Type::Label => self.str("label"),
            Type::Metadata => self.str("metadata"),
            Type::Token => self.str("token"),
            Type::X86Amx => self.str("x86_amx"),
            Type::Int(bits) => self.number_in("i", *bits, ""),
            Type::Float(kind) => self.str(kind.name()),
            Type::Ptr(0) => self.str("ptr"),
            Type::Ptr(space) => self.number_in("ptr addrspace(", *space, ")"),
            Type::Vector(vector) => {
                self.number_in(if vector.scalable { "<vscale x " } else { "<" }, vector.len, " x ");
                self.ty(vector.element);
                self.str(">");
            }
            Type::Array(element, len) => {
                self.number_in("[", *len, " x ");
                self.ty(*element);
                self.str("]");
            }
            Type::Struct(body) => self.struct_body(body),
            Type::Named(id) => {
                self.str("%");
                match self.context.types[*id].name {
                    Some(name) => self.name(name),
                    None => self.slot(self.numbering.structs[*id]),
                }
            }
            Type::Function(signature) => {
                self.ty(signature.result);
                self.str(" (");
                self.joined(", ", signature.params.iter().copied(), Self::ty);
                self.ellipsis(signature.variadic, signature.params.len());
                self.str(")");
            }
            Type::Target(target) => {
                self.str("target(");
                self.quoted(&target.name);
                for &param in &target.types {
                    self.str(", ");
                    self.ty(param);
                }
                target.ints.iter().for_each(|&param| self.number_in(", ", param, ""));
                self.str(")");
            }
        }
    }

    /// The `...` that ends a variadic list of `params` parameters.
    pub(super) fn ellipsis(&mut self, variadic: bool, params: usize) {
        if variadic {
            self.str(if params == 0 { "..." } else { ", ..." });
        }
    }

    pub(super) fn struct_body(&mut self, body: &StructBody) {
        self.braced(body.packed, &body.fields, Self::ty);
    }

    /// `{ a, b }` or `<{ a, b }>`, for struct types and constants alike.
    pub(super) fn braced<T: Copy>(&mut self, packed: bool, items: &[T], write: fn(&mut Self, T)) {
        let padding = if items.is_empty() { "" } else { " " };
        self.str(if packed { "<{" } else { "{" });
        self.str(padding);
        self.joined(", ", items.iter().copied(), write);
        self.str(padding);
        self.str(if packed { "}>" } else { "}" });
    }
}
