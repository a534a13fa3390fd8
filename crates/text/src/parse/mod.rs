//! The strict parser: it accepts what LLVM 22's accepts, and builds the same module.
//!
//! Each file adds the methods for one part of the language to [`Parser`].

mod attributes;
mod body;
mod call;
mod constant;
mod cursor;
mod debug_info;
mod global;
mod header;
mod instruction;
mod join;
mod locals;
mod memory;
mod metadata;
mod number;
mod odr;
mod pieces;
mod scope;
mod types;
mod use_order;

use cranelift_entity::PrimaryMap;
use irlens_ir::target::{DataLayout, Triple};
use irlens_ir::{Context, FuncId, Function, Module};

use self::cursor::error;
use crate::lex::{self, Kind, Token};
use crate::{MAX_ERRORS, Options, ParseError, Parsed, SourceMap, Span};

/// The error is boxed to keep the common case in registers.
type Result<T> = std::result::Result<T, Box<ParseError>>;

pub(crate) struct Parser<'a> {
    text: &'a [u8],
    token: Token,
    previous_end: u32,
    /// Where this parser is to stop, give or take a definition.
    end: usize,
    depth: u32,
    drops_phi_flags: bool,

    context: Context,
    functions: PrimaryMap<FuncId, Function>,
    source: SourceMap,
    errors: Vec<ParseError>,
    /// Counts also those past [`MAX_ERRORS`].
    error_count: usize,
    /// Whether the last definition had a fault.
    recovering: bool,
    /// Globals whose definition had a fault.
    excused: foldhash::HashSet<scope::Name>,

    types: types::TypeScope,
    globals: global::GlobalScope,
    groups: attributes::Groups,
    nodes: metadata::NodeScope,
    body: locals::Body,
    pending: body::Pending,
    constant_uses: use_order::ConstantUses,
    recent_integers: constant::RecentIntegers,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        let (context, functions, source, errors, excused) = Default::default();
        let (types, globals, groups, nodes, body, pending, constant_uses) = Default::default();
        let (token, previous_end, depth, error_count) = (lex::token_at(text, 0), 0, 0, 0);
        Self {
            text,
            token,
            previous_end,
            end: text.len(),
            depth,
            drops_phi_flags: false,
            context,
            functions,
            source,
            errors,
            error_count,
            recovering: false,
            excused,
            types,
            globals,
            groups,
            nodes,
            body,
            pending,
            constant_uses,
            recent_integers: Box::new([None; _]),
        }
    }

    pub(crate) fn module(mut self, options: &Options) -> Parsed {
        self.drops_phi_flags = options.drops_phi_flags;
        self.target_properties(options);
        self.definitions();
        self.finish()
    }

    /// Reads the definitions that start before `end`.
    fn read_until(&mut self, end: usize) {
        while self.is_before(end) {
            self.read_entity();
        }
    }

    fn is_before(&self, end: usize) -> bool {
        self.token.span.range().start < end && !self.has_given_up()
    }

    /// Reads one definition, or reports its fault and passes over it.
    fn read_entity(&mut self) {
        let start = self.token.span;
        match self.entity() {
            Ok(()) => self.recovering = false,
            Err(fault) => {
                // What is left of a broken entity starts nothing, and is not a fault of its own.
                if !std::mem::replace(&mut self.recovering, true) || fault.span != start {
                    self.report(*fault);
                }
                self.skip_entity(start);
            }
        }
    }

    /// The source file, triple and data layout, which must come first: the rest depends on them.
    fn target_properties(&mut self, options: &Options) {
        self.context.module_id = options.name.clone().into_bytes();
        self.context.source_filename = self.context.module_id.clone();
        let mut layout_span = Span::default();
        while matches!(self.word(), b"target" | b"source_filename") {
            let start = self.token.span;
            if let Err(fault) = self.target_property(&mut layout_span) {
                self.report(*fault);
                self.skip_line(start);
            }
        }
        let context = &mut self.context;
        if let Some(triple) = &options.triple {
            context.triple = triple.clone().into_bytes();
        }
        if context.layout_text.is_empty() {
            let triple = String::from_utf8_lossy(&context.triple);
            context.layout_text = Triple::new(&triple).default_layout().into();
        }
        match DataLayout::parse(&context.layout_text) {
            Ok(layout) => context.layout = layout,
            Err(fault) => self.report(*error(layout_span, "data-layout", fault.to_string())),
        }
    }

    fn target_property(&mut self, layout_span: &mut Span) -> Result<()> {
        let is_file = self.word() == b"source_filename";
        self.bump();
        let is_triple = !is_file && self.eat_word("triple");
        if !is_file && !is_triple && !self.eat_word("datalayout") {
            return Err(self.expected("`triple` or `datalayout`"));
        }
        self.expect(Kind::Equal)?;
        let (span, value) = (self.token.span, self.string()?.into_owned());
        if is_file {
            self.context.source_filename = value;
        } else if is_triple {
            self.context.triple = value;
        } else {
            (self.context.layout_text, *layout_span) = (value, span);
        }
        Ok(())
    }

    #[inline]
    fn entity(&mut self) -> Result<()> {
        if matches!(self.token.kind, Kind::Local | Kind::LocalNumber) {
            return self.type_definition();
        }
        self.types.traits_asked = true;
        match (self.token.kind, self.word()) {
            (Kind::MetadataNumber | Kind::Bang, _) => self.node_definition(),
            (Kind::Metadata, _) => self.named_metadata(),
            (Kind::Global | Kind::GlobalNumber, _) => self.global_definition(),
            (Kind::Comdat, _) => self.comdat_definition(),
            (Kind::Summary, _) => self.summary_entry(),
            (_, b"define" | b"declare") => self.function(),
            (_, b"attributes") => self.attribute_group(),
            (_, b"module") => self.module_asm(),
            (_, b"uselistorder") => self.use_list_order(),
            (_, b"uselistorder_bb") => self.block_use_list_order(),
            (_, b"target" | b"source_filename") => {
                Err(error(self.token.span, "syntax", "this must come before all definitions"))
            }
            _ => Err(self.expected("a definition or declaration")),
        }
    }

    fn module_asm(&mut self) -> Result<()> {
        self.bump();
        self.expect_word("asm")?;
        let line = self.string()?;
        let asm = &mut self.context.module_asm;
        asm.extend_from_slice(&line);
        if asm.last().is_some_and(|&last| last != b'\n') {
            asm.push(b'\n');
        }
        Ok(())
    }

    /// `^7 = gv: (…)`. A ThinLTO summary is no part of the module, and `opt` passes over it too.
    fn summary_entry(&mut self) -> Result<()> {
        self.bump();
        self.expect(Kind::Equal)?;
        let is_known = |name: &[u8]| {
            let kinds = ["gv", "module", "typeid", "typeidCompatibleVTable", "flags", "blockcount"];
            kinds.iter().find(|kind| kind.as_bytes() == name).map(drop)
        };
        self.eat_label(is_known).ok_or_else(|| self.expected("a summary entry such as `gv:`"))?;
        if self.at(Kind::Int) {
            return self.unsigned(u64::MAX).map(drop);
        }
        self.expect(Kind::OpenParen)?;
        let mut open = 1usize;
        while open > 0 {
            match self.token.kind {
                Kind::OpenParen => open += 1,
                Kind::CloseParen => open -= 1,
                Kind::End => return Err(self.expected("`)`")),
                _ => {}
            }
            self.bump();
        }
        Ok(())
    }

    fn finish(mut self) -> Parsed {
        self.apply_attribute_groups();
        let mut undeclared = Vec::new();
        if !self.has_given_up() {
            self.finish_block_addresses();
            self.finish_types();
            undeclared = self.finish_globals();
            self.finish_nodes();
            self.finish_node_operands();
        }
        self.nodes.odr.equate_members(&mut self.context.metadata);
        let Self { context, functions, mut source, mut errors, .. } = self;
        let mut module = Module { context, functions };
        let mut replacements = module.merge_equal_nodes();
        for (node, _) in &mut source.numbers.nodes {
            *node = replacements.resolve(*node);
        }
        errors.extend(crate::upgrade::run(&mut module, &mut source, &undeclared));
        errors.truncate(MAX_ERRORS);
        Parsed { module, source, errors }
    }

    fn report(&mut self, error: ParseError) {
        self.error_count += 1;
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }

    fn has_given_up(&self) -> bool {
        self.error_count >= MAX_ERRORS
    }

    /// Moves to the first token of a line, after a fault in what began at `start`.
    fn skip_line(&mut self, start: Span) {
        let starts_line = |parser: &Self| {
            let gap = parser.previous_end as usize..parser.token.span.start as usize;
            parser.token.span.start > start.start && parser.text[gap].contains(&b'\n')
        };
        while !self.at(Kind::End) && !starts_line(self) {
            self.bump();
        }
    }

    /// Moves to the next line that is not indented, past the body of a broken function.
    fn skip_entity(&mut self, start: Span) {
        self.skip_line(start);
        while !self.at(Kind::End) && self.text[self.token.span.start as usize - 1] != b'\n' {
            self.skip_line(self.token.span);
        }
    }
}
