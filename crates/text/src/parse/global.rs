//! Reads variables, aliases, ifuncs and comdats, and references to globals.

use irlens_ir::{
    CodeModel, Comdat, ComdatId, ComdatSelection, ConstId, ConstKind, DllStorage, Global, GlobalId,
    GlobalKind, Linkage, Sanitizer, Symbol, TlsModel, Type, TypeId, UnnamedAddr, Variable,
    Visibility,
};

use super::cursor::{error, require};
use super::scope::{Name, Scope};
use super::{Parser, Result};
use crate::lex::Kind;
use crate::{GlobalSource, Span};

#[derive(Default)]
pub(super) struct GlobalScope {
    /// Each global with its address.
    pub(super) names: Scope<(GlobalId, ConstId)>,
    pub(super) comdats: Scope<ComdatId>,
    /// What must turn out to be a function: the operands of `dso_local_equivalent`.
    pub(super) must_be_functions: Vec<(GlobalId, Span)>,
}

pub(super) fn blank_global() -> Global {
    Global::new(None, TypeId::VOID, GlobalKind::Variable(Variable::default()))
}

impl Parser<'_> {
    /// `@name`, as a constant of type `ty`.
    pub(super) fn global_reference(&mut self, ty: TypeId) -> Result<ConstId> {
        let span = self.token.span;
        let (_, address) = self.global_operand(ty)?;
        self.check_type(span, self.context[address].ty, ty)?;
        Ok(address)
    }

    /// The global named next. If it is new, it is taken to be of type `ty` until it is defined.
    pub(super) fn global_operand(&mut self, ty: TypeId) -> Result<(GlobalId, ConstId)> {
        let span = self.token.span;
        let name = self.global_name()?;
        if let Some(known) = self.globals.names.get(name) {
            return Ok(known);
        }
        let space = self.context.types.address_space(ty);
        let space = space
            .ok_or_else(|| error(span, "type-mismatch", "the address of a global is a pointer"))?;
        self.globals.names.forward.push((name, span));
        Ok(self.add_placeholder(name, space))
    }

    pub(super) fn global_name(&mut self) -> Result<Name> {
        if !matches!(self.token.kind, Kind::Global | Kind::GlobalNumber) {
            return Err(self.expected("a name such as `@f`"));
        }
        self.name()
    }

    fn add_placeholder(&mut self, name: Name, address_space: u32) -> (GlobalId, ConstId) {
        let id = self.placeholder(name, address_space);
        self.bind_global(name, id)
    }

    pub(super) fn placeholder(&mut self, name: Name, address_space: u32) -> GlobalId {
        self.context.globals.push(Global { name: name.symbol(), address_space, ..blank_global() })
    }

    pub(super) fn bind_global(&mut self, name: Name, id: GlobalId) -> (GlobalId, ConstId) {
        let entry = (id, self.context.address_of(id));
        self.globals.names.set(name, Some(entry));
        entry
    }

    /// Enters `global` into the module under `name`, which stands at `span`.
    pub(super) fn define_global(
        &mut self,
        name: Name,
        span: Span,
        global: Global,
    ) -> Result<GlobalId> {
        let name = self.globals.names.defining(Some(name), span)?;
        let known = self.globals.names.get(name);
        let (id, _) = known.unwrap_or_else(|| self.add_placeholder(name, global.address_space));
        let first = self.source.globals[id].name;
        if !first.is_empty() {
            return Err(self.redefined(span, first));
        }
        let used_space = self.context[id].address_space;
        self.source.globals[id] = GlobalSource { name: span, whole: span };
        self.context[id] = Global { name: name.symbol(), address_space: used_space, ..global };
        self.context.global_order.push(id);
        if let Name::Number(number) = name {
            self.source.numbers.globals.push((id, number));
        }
        let message = "this is in another address space than its earlier uses say";
        require(used_space == global.address_space, span, "type-mismatch", message)?;
        Ok(id)
    }

    /// Keeps a global whose definition has a fault from being reported as undefined too.
    pub(super) fn excuse_global(&mut self, name: Name) {
        if self.globals.names.get(name).is_none() {
            self.add_placeholder(name, 0);
        }
        self.excused.insert(name);
    }

    /// Reports what is used but never defined, and returns the intrinsics among that.
    pub(super) fn finish_globals(&mut self) -> Vec<(GlobalId, Span)> {
        for (name, span) in std::mem::take(&mut self.globals.comdats.forward) {
            if self.globals.comdats.get(name).is_some_and(|id| self.source.comdats[id].is_empty()) {
                let message = "this comdat is never defined";
                self.report(*error(span, "undefined", message));
            }
        }
        let mut intrinsics = Vec::new();
        for (name, span) in std::mem::take(&mut self.globals.names.forward) {
            let Some((id, _)) = self.globals.names.get(name) else { continue };
            if !self.source.globals[id].name.is_empty() || self.excused.contains(&name) {
                continue;
            } else if self.context.name(name.symbol()).starts_with(b"llvm.") {
                intrinsics.push((id, span));
            } else {
                self.report(self.undefined(span));
            }
        }
        for (id, span) in std::mem::take(&mut self.globals.must_be_functions) {
            if !matches!(self.context[self.context[id].value_type], Type::Function(_) | Type::Void)
            {
                let message =
                    "`dso_local_equivalent` needs a function, an alias of one, or an ifunc";
                self.report(*error(span, "constant", message));
            }
        }
        intrinsics
    }

    /// `dso_local_equivalent @f` or `no_cfi @f`
    pub(super) fn wrapped_global(&mut self, ty: TypeId) -> Result<ConstId> {
        let no_cfi = self.word() == b"no_cfi";
        self.bump();
        let span = self.token.span;
        let (id, address) = self.global_operand(ty)?;
        if !no_cfi {
            self.globals.must_be_functions.push((id, span));
        }
        let kind = if no_cfi { ConstKind::NoCfi(id) } else { ConstKind::DsoLocalEquivalent(id) };
        Ok(self.context.constant(self.context[address].ty, kind))
    }

    /// `$name = comdat any`
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        let (span, name) = (self.token.span, self.name_symbol()?);
        let id = self.comdat_named(name, span);
        let first = std::mem::replace(&mut self.source.comdats[id], span);
        if !first.is_empty() {
            return Err(self.redefined(span, first));
        }
        self.expect(Kind::Equal)?;
        self.expect_word("comdat")?;
        let selection =
            self.keyword(ComdatSelection::from_name, "a selection kind such as `any`")?;
        self.context.comdats[id].selection = selection;
        Ok(())
    }

    pub(super) fn comdat_named(&mut self, name: Symbol, span: Span) -> ComdatId {
        self.globals.comdats.get(Name::Text(name)).unwrap_or_else(|| {
            let id = self.context.comdats.push(Comdat { name, selection: ComdatSelection::Any });
            self.globals.comdats.set(Name::Text(name), Some(id));
            self.globals.comdats.forward.push((Name::Text(name), span));
            id
        })
    }

    /// One of `section`, `partition`, `comdat` and `align`; false if none is next.
    pub(super) fn placement(&mut self, id: GlobalId) -> Result<bool> {
        let start = self.token.span;
        if self.eat_word("section") {
            self.context[id].section = self.string_symbol()?;
        } else if self.eat_word("partition") {
            self.context[id].partition = self.string_symbol()?;
        } else if self.eat_word("align") {
            self.context[id].align = Some(self.alignment()?);
        } else if self.eat_word("comdat") {
            let name = if self.at(Kind::OpenParen) {
                self.in_parens(|parser| match parser.token.kind {
                    Kind::Comdat => parser.name_symbol(),
                    _ => Err(parser.expected("a comdat such as `$c`")),
                })?
            } else {
                let nameless = || error(start, "syntax", "a numbered global must name its comdat");
                self.context[id].name.ok_or_else(nameless)?
            };
            self.context[id].comdat = Some(self.comdat_named(name, self.since(start)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn global_attachment(&mut self, id: GlobalId) -> Result<()> {
        let attachment = self.attachment()?;
        let attachments = &mut self.context[id].attachments;
        attachments
            .insert(attachments.partition_point(|old| old.kind <= attachment.kind), attachment);
        Ok(())
    }

    /// Linkage, preemption, visibility and DLL storage, set in `global`. Says whether a linkage
    /// was stated.
    pub(super) fn linkage(&mut self, global: &mut Global) -> Result<bool> {
        let start = self.token.span;
        let stated = self.eat_keyword(Linkage::from_name);
        global.linkage = stated.unwrap_or(Linkage::External);
        global.dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        global.visibility = self.eat_keyword(Visibility::from_name).unwrap_or(Visibility::Default);
        global.dll_storage = self.eat_keyword(DllStorage::from_name);
        let rule = |holds, message| require(holds, self.since(start), "linkage", message);
        let imported = global.dll_storage == Some(DllStorage::Import);
        rule(!(global.dso_local && imported), "what is `dllimport` cannot be `dso_local`")?;
        if global.linkage.is_local() {
            rule(
                global.visibility == Visibility::Default,
                "a local symbol must have default visibility",
            )?;
            rule(global.dll_storage.is_none(), "a local symbol cannot have a DLL storage class")?;
        }
        global.dso_local |= global.is_implicitly_dso_local();
        Ok(stated.is_some())
    }

    /// `@name = …`
    pub(super) fn global_definition(&mut self) -> Result<()> {
        let span = self.token.span;
        let name = self.name()?;
        let id = self.global_value(name, span).inspect_err(|_| self.excuse_global(name))?;
        self.source.globals[id].whole = self.since(span);
        Ok(())
    }

    fn global_value(&mut self, name: Name, span: Span) -> Result<GlobalId> {
        self.expect(Kind::Equal)?;
        let mut global = blank_global();
        let has_linkage = self.linkage(&mut global)?;
        if self.eat_word("thread_local") {
            let model =
                |parser: &mut Self| parser.keyword(TlsModel::from_name, "a thread-local model");
            let stated = self.at(Kind::OpenParen).then(|| self.in_parens(model)).transpose()?;
            global.thread_local = stated.or(Some(TlsModel::GeneralDynamic));
        }
        global.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        if matches!(self.word(), b"alias" | b"ifunc") {
            return self.indirect_symbol(name, span, global);
        }
        let is_declaration =
            has_linkage && matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
        let id = self.variable(name, span, global, is_declaration)?;
        self.variable_properties(id).map(|()| id)
    }

    fn variable(
        &mut self,
        name: Name,
        span: Span,
        mut global: Global,
        is_declaration: bool,
    ) -> Result<GlobalId> {
        global.address_space = self.address_space()?.unwrap_or(0);
        let externally_initialized = self.eat_word("externally_initialized");
        let constant = self.eat_word("constant");
        if !constant && !self.eat_word("global") {
            return Err(self.expected("`global` or `constant`"));
        }
        let (type_span, ty) = (self.token.span, self.ty()?);
        let valid = !matches!(
            self.context[ty],
            Type::Function(_) | Type::Label | Type::Metadata | Type::Token | Type::X86Amx
        );
        require(valid, self.since(type_span), "type", "a global variable cannot have this type")?;
        let initializer = (!is_declaration).then(|| self.constant(ty)).transpose()?;
        global.value_type = ty;
        let variable =
            Variable { initializer, constant, externally_initialized, ..Variable::default() };
        self.define_global(name, span, Global { kind: GlobalKind::Variable(variable), ..global })
    }

    fn variable_properties(&mut self, id: GlobalId) -> Result<()> {
        let (mut code_model, mut sanitizers) = (None, Vec::new());
        while self.eat(Kind::Comma) {
            if self.at(Kind::Metadata) {
                self.global_attachment(id)?;
            } else if self.eat_word("code_model") {
                let (span, model) = (self.token.span, self.string()?);
                code_model = CodeModel::from_name(&model);
                require(code_model.is_some(), span, "syntax", "this is not a code model")?;
            } else if let Some(sanitizer) = self.eat_keyword(Sanitizer::from_name) {
                sanitizers.push(sanitizer);
            } else if !self.placement(id)? {
                return Err(self.expected("a property such as `align` or `section`"));
            }
        }
        sanitizers.sort();
        sanitizers.dedup();
        let (attrs, groups) = self.function_attributes()?;
        self.groups.globals.extend((!groups.is_empty()).then_some((id, groups)));
        if let GlobalKind::Variable(variable) = &mut self.context[id].kind {
            *variable = Variable { code_model, sanitizers, attrs, ..*variable };
        }
        Ok(())
    }

    fn indirect_symbol(&mut self, name: Name, span: Span, mut global: Global) -> Result<GlobalId> {
        let is_alias = self.word() == b"alias";
        self.bump();
        let links =
            !matches!(global.linkage, Linkage::Common | Linkage::Appending | Linkage::ExternWeak);
        require(links || !is_alias, span, "linkage", "an alias cannot have this linkage")?;
        global.value_type = self.ty()?;
        self.comma()?;
        let start = self.token.span;
        let untyped =
            matches!(self.word(), b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr");
        let target = if untyped { self.expression()? } else { self.typed_constant()? };
        let space = self.context.types.address_space(self.context[target].ty);
        let not_pointer =
            || error(self.since(start), "type-mismatch", "an alias or ifunc needs a pointer");
        global.address_space = space.ok_or_else(not_pointer)?;
        global.kind = if is_alias { GlobalKind::Alias(target) } else { GlobalKind::IFunc(target) };
        let id = self.define_global(name, span, global)?;
        while self.eat(Kind::Comma) {
            if self.at(Kind::Metadata) && !is_alias {
                self.global_attachment(id)?;
            } else {
                self.expect_word("partition")?;
                self.context[id].partition = self.string_symbol()?;
            }
        }
        Ok(id)
    }
}
