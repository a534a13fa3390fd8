//! Reads types, and the definitions of named ones.

use cranelift_entity::SecondaryMap;
use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{
    FloatKind, Signature, StructBody, TargetType, Type, TypeId, TypeList, TypeTraits, VectorType,
};

use super::cursor::{error, require, too_deep};
use super::scope::{Name, Scope};
use super::{Parser, Result};
use crate::lex::Kind;
use crate::{MAX_NESTING, Span};

const MAX_INT_BITS: u32 = 1 << 23;
const MAX_ADDRESS_SPACE: u64 = (1 << 24) - 1;
/// The most types that one type may be written out with. Aliases can double it at each step.
const MAX_TYPE_PARTS: u32 = 1 << 24;

#[derive(Clone, Default)]
pub(super) struct TypeScope {
    /// Each name's type, and its definition once it has one.
    names: Scope<(TypeId, Option<Span>)>,
    defined_structs: Vec<(TypeId, Span)>,
    /// The depth and number of parts of each type as it is printed, with aliases written out.
    extent: SecondaryMap<TypeId, (u32, u32)>,
    /// Whether anything may have asked for a struct's traits since they were last refreshed.
    pub(super) traits_asked: bool,
    /// How many times a name has been declared or defined.
    pub(super) changes: usize,
}

impl Parser<'_> {
    /// `%name = type …`
    pub(super) fn type_definition(&mut self) -> Result<()> {
        self.types.changes += 1;
        let span = self.token.span;
        let name = self.name()?;
        self.expect(Kind::Equal)?;
        self.expect_word("type")?;
        let known = self.types.names.get(name);
        if let Some((_, Some(first))) = known {
            return Err(self.redefined(span, first));
        }
        let packed = self.at(Kind::OpenAngle) && self.peek().kind == Kind::OpenBrace;
        if !packed && !self.at(Kind::OpenBrace) && self.word() != b"opaque" {
            let ty = self.ty()?;
            let message = "only a struct type can be used before its definition, or within it";
            require(self.types.names.get(name).is_none(), span, "type", message)?;
            self.types.names.set(name, Some((ty, Some(span))));
            return Ok(());
        }
        let ty = known.map_or_else(|| self.declare_struct(name), |(ty, _)| ty);
        self.types.names.set(name, Some((ty, Some(span))));
        if !self.eat_word("opaque")
            && let Type::Named(id) = self.context[ty]
        {
            let body = self.struct_body()?;
            self.context.types.define_struct(id, body);
            self.types.defined_structs.push((ty, span));
            if known.is_some() && std::mem::take(&mut self.types.traits_asked) {
                self.context.types.refresh_traits();
            }
        }
        Ok(())
    }

    fn declare_struct(&mut self, name: Name) -> TypeId {
        self.types.changes += 1;
        let ty = self.context.types.declare_struct(name.symbol());
        if let (Name::Number(number), &Type::Named(id)) = (name, &self.context[ty]) {
            self.source.numbers.structs.push((id, number));
        }
        ty
    }

    /// Reports names without a definition, and structs that contain themselves.
    pub(super) fn finish_types(&mut self) {
        for (name, span) in std::mem::take(&mut self.types.names.forward) {
            if let Some((_, None)) = self.types.names.get(name) {
                self.report(self.undefined(span));
            }
        }
        let types = &self.context.types;
        let mut defined = self.types.defined_structs.iter();
        if let Some(&(_, span)) =
            defined.find(|(ty, _)| types.traits(*ty).contains(TypeTraits::RECURSIVE))
        {
            let message = format!("{} holds a struct that contains itself", self.quote(span));
            self.report(*error(span, "type", message));
        }
    }

    /// Any type but `void`.
    #[inline]
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let span = self.token.span;
        let ty = self.result_type()?;
        require(ty != TypeId::VOID, span, "type", "only a function's result can be `void`")?;
        Ok(ty)
    }

    /// Any type.
    #[inline]
    pub(super) fn result_type(&mut self) -> Result<TypeId> {
        let start = self.token.span;
        let ty = match self.word() {
            b"ptr" => TypeId::PTR,
            b"i32" => TypeId::I32,
            b"i64" => TypeId::I64,
            b"i8" => TypeId::I8,
            b"i1" => TypeId::I1,
            b"void" => TypeId::VOID,
            b"label" => TypeId::LABEL,
            _ => {
                let ty = self.nested(Self::uncommon_type)?;
                return self.finish_type(ty, start);
            }
        };
        self.bump();
        self.finish_type(ty, start)
    }

    #[inline(always)]
    fn finish_type(&mut self, ty: TypeId, start: Span) -> Result<TypeId> {
        let goes_on =
            matches!(self.token.kind, Kind::Star | Kind::OpenParen) || self.at_word("addrspace");
        if goes_on { self.type_suffixes(ty, start) } else { Ok(ty) }
    }

    #[inline(never)]
    fn uncommon_type(&mut self) -> Result<TypeId> {
        let start = self.token.span;
        let ty = match (self.token.kind, self.word()) {
            (Kind::Local | Kind::LocalNumber, _) => return self.named_type(),
            (Kind::OpenAngle, _) if self.peek().kind != Kind::OpenBrace => self.vector_type()?,
            (Kind::OpenAngle | Kind::OpenBrace, _) => Type::Struct(self.struct_body()?),
            (Kind::OpenBracket, _) => self.array_type()?,
            (_, b"target") => self.target_type()?,
            (_, [b'i', digits @ ..]) if digits.first().is_some_and(u8::is_ascii_digit) => {
                let bits = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
                let bits = bits.filter(|bits| (1..=MAX_INT_BITS).contains(bits));
                let message = "an integer type has from 1 to 2^23 bits";
                Type::Int(
                    bits.ok_or_else(|| error(start, "type", message))
                        .inspect(|_| _ = self.bump())?,
                )
            }
            _ => self.keyword(simple_type, "a type")?,
        };
        self.intern_type(ty, start)
    }

    /// Pointer stars, which older releases wrote, an address space, and parameter lists.
    #[inline(never)]
    fn type_suffixes(&mut self, mut ty: TypeId, start: Span) -> Result<TypeId> {
        if self.text[start.range()] == *b"ptr" {
            let space = self.address_space()?.unwrap_or(0);
            require(
                !self.at(Kind::Star),
                Span { end: self.token.span.end, ..start },
                "type",
                "write `ptr`, not `ptr*`",
            )?;
            ty = self.context.types.ptr(space);
        }
        loop {
            if self.at(Kind::OpenParen) {
                ty = self.nested(|parser| parser.function_type(ty, start))?;
            } else if self.at(Kind::Star) || self.word() == b"addrspace" {
                let pointee =
                    !matches!(ty, TypeId::VOID | TypeId::LABEL | TypeId::METADATA | TypeId::TOKEN);
                require(pointee, self.since(start), "type", "nothing can point to this type")?;
                let space = self.address_space()?.unwrap_or(0);
                if !self.eat(Kind::Star) {
                    return Err(self.expected("`*`"));
                }
                ty = self.context.types.ptr(space);
            } else {
                return Ok(ty);
            }
        }
    }

    /// `addrspace(1)`, if it is next.
    #[inline]
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        let space = self.in_parens(|parser| {
            if !parser.at(Kind::String) {
                return Ok(parser.unsigned(MAX_ADDRESS_SPACE)? as u32);
            }
            let (span, name) = (parser.token.span, parser.string()?);
            let space = parser.context.layout.named_address_space(&name);
            space.ok_or_else(|| {
                error(span, "undefined", "the data layout names no such address space")
            })
        });
        space.map(Some)
    }

    fn named_type(&mut self) -> Result<TypeId> {
        let span = self.token.span;
        let name = self.name()?;
        Ok(self.types.names.get(name).map(|(ty, _)| ty).unwrap_or_else(|| {
            let ty = self.declare_struct(name);
            self.types.names.set(name, Some((ty, None)));
            self.types.names.forward.push((name, span));
            ty
        }))
    }

    fn vector_type(&mut self) -> Result<Type> {
        self.bump();
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let (len_span, len) = (self.token.span, self.u32()?);
        require(len > 0, len_span, "type", "a vector needs at least one element")?;
        self.expect_word("x")?;
        let (span, element) = (self.token.span, self.ty()?);
        let valid = match &self.context[element] {
            Type::Target(target) => *target.name == *b"llvm.test.vectorelement",
            other => matches!(other, Type::Int(_) | Type::Float(_) | Type::Ptr(_)),
        };
        let message = "a vector holds integers, floating-point values or pointers";
        require(valid, self.since(span), "type", message)?;
        self.expect(Kind::CloseAngle)?;
        Ok(Type::Vector(VectorType { element, len, scalable }))
    }

    fn array_type(&mut self) -> Result<Type> {
        self.bump();
        let len = self.unsigned(u64::MAX)?;
        self.expect_word("x")?;
        let (span, element) = (self.token.span, self.member_type()?);
        require(
            self.context[element] != Type::X86Amx,
            span,
            "type",
            "no array can hold `x86_amx`",
        )?;
        self.expect(Kind::CloseBracket)?;
        Ok(Type::Array(element, len))
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let (span, ty) = (self.token.span, self.ty()?);
        let valid = !matches!(
            self.context[ty],
            Type::Label | Type::Metadata | Type::Token | Type::Function(_)
        );
        require(valid, self.since(span), "type", "no array or struct can hold this type")?;
        Ok(ty)
    }

    fn struct_body(&mut self) -> Result<StructBody> {
        let packed = self.eat(Kind::OpenAngle);
        self.expect(Kind::OpenBrace)?;
        let mut fields = TypeList::new();
        self.list(Kind::CloseBrace, |parser| parser.member_type().map(|ty| fields.push(ty)))?;
        if packed {
            self.expect(Kind::CloseAngle)?;
        }
        Ok(StructBody { fields, packed })
    }

    fn target_type(&mut self) -> Result<Type> {
        let start = self.bump();
        self.expect(Kind::OpenParen)?;
        let name = self.string()?.into();
        let mut target = TargetType { name, types: TypeList::new(), ints: Vec::new() };
        while self.eat(Kind::Comma) {
            if self.at(Kind::Int) || !target.ints.is_empty() {
                target.ints.push(self.u32()?);
            } else {
                target.types.push(self.result_type()?);
            }
        }
        self.expect(Kind::CloseParen)?;
        let counts = (target.types.len(), target.ints.len());
        let (types, ints) = match &*target.name {
            b"aarch64.svcount" => (0, 0),
            b"riscv.vector.tuple" => (1, 1),
            b"amdgcn.named.barrier" => (0, 1),
            _ => counts,
        };
        let message = format!("this target type takes {types} type and {ints} integer parameters");
        require(counts == (types, ints), self.since(start), "type", &message)?;
        Ok(Type::Target(Box::new(target)))
    }

    fn function_type(&mut self, result: TypeId, start: Span) -> Result<TypeId> {
        let mut params = TypeList::new();
        let variadic =
            self.parameter_list(|parser| parser.parameter_type().map(|ty| params.push(ty)))?;
        self.signature(Signature { result, params, variadic }, start)
    }

    /// Reads `(a, b, ...)`, and says whether it ends in `...`.
    #[inline]
    pub(super) fn parameter_list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        self.expect(Kind::OpenParen)?;
        let mut variadic = false;
        self.list(Kind::CloseParen, |parser| {
            variadic = parser.eat(Kind::Ellipsis);
            match variadic {
                true if parser.at(Kind::CloseParen) => Ok(()),
                true => Err(parser.expected("`)` after `...`")),
                false => item(parser),
            }
        })?;
        Ok(variadic)
    }

    #[inline]
    pub(super) fn parameter_type(&mut self) -> Result<TypeId> {
        let (span, ty) = (self.token.span, self.ty()?);
        let valid = !matches!(self.context[ty], Type::Label | Type::Function(_));
        require(valid, self.since(span), "type", "a function cannot take this type")?;
        Ok(ty)
    }

    /// A function type whose result is written at `span`.
    pub(super) fn signature(&mut self, signature: Signature, span: Span) -> Result<TypeId> {
        let valid = !matches!(
            self.context[signature.result],
            Type::Label | Type::Metadata | Type::Function(_)
        );
        require(valid, span, "type", "a function cannot return this type")?;
        self.intern_type(Type::Function(signature), span)
    }

    fn intern_type(&mut self, ty: Type, span: Span) -> Result<TypeId> {
        let id = self.context.types.intern(ty);
        if self.types.extent[id] == (0, 0) {
            let parts = self.context.types.parts(id).map(|part| self.types.extent[part]);
            let (depth, size) = parts.fold((1, 1u32), |(depth, size), part| {
                (depth.max(part.0 + 1), size.saturating_add(part.1))
            });
            if depth > MAX_NESTING {
                return Err(too_deep(span));
            }
            require(size <= MAX_TYPE_PARTS, span, "limit", "this type has more than 2^24 parts")?;
            self.types.extent[id] = (depth, size);
        }
        Ok(id)
    }

    /// Words a message with a printer. Nameless structs have the text's own numbers.
    #[cold]
    pub(super) fn worded(&self, message: impl FnOnce(&Printer<'_>) -> String) -> String {
        let mut numbering = Numbering::default();
        for &(id, number) in &self.source.numbers.structs {
            numbering.structs[id] = Some(number);
        }
        message(&Printer::new(&self.context, &numbering))
    }

    /// Fails unless what was just read from `start` on, which is a `found`, is a `wanted`.
    #[inline]
    pub(super) fn check_type(&self, start: Span, found: TypeId, wanted: TypeId) -> Result<()> {
        if found == wanted {
            return Ok(());
        }
        let span = self.since(start);
        let message = self.worded(|printer| {
            let (found, wanted) = (printer.ty(found), printer.ty(wanted));
            format!("{} has type `{found}`, but `{wanted}` is needed here", self.quote(span))
        });
        Err(error(span, "type-mismatch", message))
    }
}

fn simple_type(word: &[u8]) -> Option<Type> {
    match word {
        b"metadata" => Some(Type::Metadata),
        b"token" => Some(Type::Token),
        b"x86_amx" => Some(Type::X86Amx),
        _ => FloatKind::from_name(word).map(Type::Float),
    }
}
