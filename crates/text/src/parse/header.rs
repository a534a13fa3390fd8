//! Reads a function up to its body.

use irlens_ir::{
    Attachment, AttrKind, AttrList, AttrPlaces, CallingConv, Global, GlobalId, GlobalKind, Linkage,
    Prototype, Signature, TypeId, TypeList, UnnamedAddr,
};
use smallvec::SmallVec;

use super::cursor::{error, require};
use super::scope::Name;
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

/// Each parameter's name, if it has one, and its place.
pub(super) type Params = SmallVec<[(Option<Name>, Span); 8]>;

impl Parser<'_> {
    /// `declare …` or `define … { … }`
    pub(super) fn function(&mut self) -> Result<()> {
        let is_definition = self.word() == b"define";
        let start = self.bump();
        let mut attachments: Vec<Attachment> = Vec::new();
        while !is_definition && self.at(Kind::Metadata) {
            attachments.push(self.attachment()?);
        }
        attachments.sort_by_key(|attachment| attachment.kind);
        let header = self.function_header(is_definition);
        let (id, params) = header.inspect_err(|_| self.excuse_function(start))?;
        self.context[id].attachments = attachments;
        if is_definition {
            while self.at(Kind::Metadata) {
                self.global_attachment(id)?;
            }
            self.body(id, &params)?;
        } else {
            self.check_numbering(&params)?;
        }
        self.source.globals[id].whole = self.since(start);
        Ok(())
    }

    fn check_numbering(&self, params: &Params) -> Result<()> {
        let mut scope = super::scope::Scope::<()>::default();
        params.iter().try_for_each(|&(name, span)| scope.defining(name, span).map(drop))
    }

    /// Finds the name in a header that has a fault.
    fn excuse_function(&mut self, start: Span) {
        let end = memchr::memchr(b'\n', &self.text[start.range().end..])
            .map_or(self.text.len(), |at| start.range().end + at);
        let mut tokens = crate::lex::tokens(self.text, Span::new(start.range().end..end));
        let Some(token) =
            tokens.find(|token| matches!(token.kind, Kind::Global | Kind::GlobalNumber))
        else {
            return;
        };
        let resume = (std::mem::replace(&mut self.token, token), self.previous_end);
        if let Ok(name) = self.name() {
            self.excuse_global(name);
        }
        (self.token, self.previous_end) = resume;
    }

    fn function_header(&mut self, is_definition: bool) -> Result<(GlobalId, Params)> {
        let start = self.token.span;
        let mut global =
            Global::new(None, TypeId::VOID, GlobalKind::Function(Prototype::default()));
        self.linkage(&mut global)?;
        let (allowed, message) = match global.linkage {
            Linkage::External => (true, ""),
            Linkage::ExternWeak => (!is_definition, "a definition cannot be `extern_weak`"),
            Linkage::Appending | Linkage::Common => (false, "a function cannot have this linkage"),
            _ => (is_definition, "a declaration cannot have this linkage"),
        };
        require(allowed, start, "linkage", message)?;
        let convention = self.convention()?;
        let mut attrs =
            AttrList { result: self.value_attributes(AttrPlaces::RESULT)?, ..AttrList::default() };
        let (result_span, result) = (self.token.span, self.result_type()?);
        let (name_span, name) = (self.token.span, self.global_name()?);
        let (mut types, mut params) = (TypeList::new(), Params::new());
        let variadic = self.parameter_list(|parser| {
            let start = parser.token.span;
            types.push(parser.parameter_type()?);
            attrs.params.push(parser.value_attributes(AttrPlaces::PARAM)?);
            let is_named = matches!(parser.token.kind, Kind::Local | Kind::LocalNumber);
            let name = is_named.then(|| parser.name()).transpose()?;
            params.push((name, parser.since(start)));
            Ok(())
        })?;
        global.value_type =
            self.signature(Signature { result, params: types, variadic }, result_span)?;
        global.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        global.address_space =
            self.address_space()?.unwrap_or(self.context.layout.program_address_space);
        let id = self.define_global(name, name_span, global)?;

        let attrs_span = self.token.span;
        let (function, groups) = self.function_attributes()?;
        let has = |set, kind| self.context.attributes.has(set, kind);
        let message = "`builtin` belongs on a call, not on a function";
        require(
            !has(function, AttrKind::Builtin),
            self.since(attrs_span),
            "attribute-place",
            message,
        )?;
        if has(attrs.param(0), AttrKind::StructRet) && result != TypeId::VOID {
            let message = "a function with an `sret` parameter must return `void`";
            return Err(error(result_span, "attribute", message));
        }
        self.groups.globals.extend((!groups.is_empty()).then_some((id, groups)));
        let attrs = self.context.attributes.list(AttrList { function, ..attrs });
        let attrs = self.move_alignment(attrs, id);
        let prototype =
            self.function_trailer(id, Prototype { convention, attrs, ..Prototype::default() })?;
        self.context[id].kind = GlobalKind::Function(prototype);
        Ok((id, params))
    }

    fn function_trailer(&mut self, id: GlobalId, prototype: Prototype) -> Result<Prototype> {
        while self.placement(id)? {}
        let gc = self.eat_word("gc").then(|| self.string_symbol()).transpose()?;
        let mut data = |word| self.eat_word(word).then(|| self.typed_constant()).transpose();
        let (prefix, prologue, personality) =
            (data("prefix")?, data("prologue")?, data("personality")?);
        Ok(Prototype { gc, prefix, prologue, personality, ..prototype })
    }

    /// A calling convention; C's if none is next.
    #[inline]
    pub(super) fn convention(&mut self) -> Result<CallingConv> {
        const MAX_NUMBER: u16 = 1023;
        if let Some(named) = self.eat_keyword(CallingConv::from_name) {
            return Ok(named);
        }
        let start = self.token.span;
        let convention = match self.word() {
            b"cc" => {
                self.bump();
                Some(CallingConv(self.unsigned(MAX_NUMBER.into())? as u16))
            }
            [b'c', b'c', digits @ ..] => {
                self.bump();
                let number = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
                number.filter(|&number| number <= MAX_NUMBER).map(CallingConv)
            }
            b"riscv_vls_cc" => {
                self.bump();
                let bits =
                    self.at(Kind::OpenParen).then(|| self.in_parens(Self::u32)).transpose()?;
                CallingConv::riscv_vls(bits.unwrap_or(128))
            }
            _ => Some(CallingConv::C),
        };
        convention.ok_or_else(|| {
            error(self.since(start), "syntax", "there is no such calling convention")
        })
    }
}
