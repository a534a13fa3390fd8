//! The arguments, blocks and instructions of the function being read, by name.
//!
//! A name that is used before its definition gets its id at once, and is filled in later, so
//! nothing has to be replaced.

use foldhash::HashMap;
use irlens_ir::{
    BlockId, ConstId, ConstKind, Function, GlobalId, Inst, MAX_NAME_LEN, Op, Symbol, TypeId, Value,
    Wrapped,
};

use super::cursor::{error, require};
use super::scope::{Name, Scope};
use super::{Parser, Result};
use crate::lex::Kind;
use crate::{BodySource, Span};

/// The function being read. Its tables keep their memory from one function to the next.
pub(super) struct Body {
    pub(super) function: Function,
    pub(super) source: BodySource,
    pub(super) is_open: bool,
    pub(super) names: Scope<Value>,
    bound: Vec<Name>,
    /// For each function not yet read, the blocks that a `blockaddress` has named. They will be
    /// the first blocks that it makes.
    pub(super) promised_blocks: HashMap<GlobalId, HashMap<Name, (BlockId, Span)>>,
    /// For functions already read, their blocks by name, once something has asked.
    finished_blocks: HashMap<GlobalId, HashMap<Symbol, BlockId>>,
}

impl Default for Body {
    fn default() -> Self {
        let function = Function::new(GlobalId::at(0), &[]);
        let (source, is_open, names, bound, promised_blocks, finished_blocks) = Default::default();
        Self { function, source, is_open, names, bound, promised_blocks, finished_blocks }
    }
}

impl Body {
    /// Starts on the body of `global`.
    pub(super) fn open(&mut self, global: GlobalId, params: &[TypeId]) {
        self.function.reset(global, params);
        self.source.args.clear();
        self.source.blocks.clear();
        self.source.insts.clear();
        self.source.records.clear();
        for name in self.bound.drain(..) {
            self.names.set(name, None);
        }
        self.names.forward.clear();
        self.names.next_number = 0;
        self.is_open = true;
        let mut promised: Vec<_> =
            self.promised_blocks.remove(&global).into_iter().flatten().collect();
        promised.sort_by_key(|&(_, (block, _))| block);
        for (name, (_, span)) in promised {
            self.declare(name, TypeId::LABEL, span);
        }
    }

    /// Makes a value that is yet to be defined, first used at `span`.
    fn declare(&mut self, name: Name, ty: TypeId, span: Span) -> Value {
        let value = match ty {
            TypeId::LABEL => self.function.new_block().into(),
            _ => self.function.new_inst(Inst::new(Op::Unreachable, ty), &[]).into(),
        };
        self.bind(name, value);
        self.names.forward.push((name, span));
        value
    }

    #[inline]
    pub(super) fn bind(&mut self, name: Name, value: Value) {
        self.names.set(name, Some(value));
        self.bound.push(name);
        if let Name::Text(symbol) = name {
            self.function.set_free_name(value, symbol);
        }
    }

    /// Where `value` is defined, if it is yet.
    #[inline]
    pub(super) fn definition(&self, value: Value) -> Option<Span> {
        match value {
            Value::Arg(arg) => Some(self.source.args[arg]),
            Value::Block(block) => {
                self.function.has_block(block).then(|| self.source.blocks[block])
            }
            Value::Inst(inst) => self.function.has_inst(inst).then(|| self.source.insts[inst]),
            _ => None,
        }
    }
}

impl Parser<'_> {
    /// A value with its type before it.
    #[inline]
    pub(super) fn typed_value(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    /// A value of type `ty`.
    #[inline]
    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        match self.token.kind {
            Kind::Local | Kind::LocalNumber => self.local(ty),
            _ => self.constant(ty).map(Value::Const),
        }
    }

    fn local(&mut self, ty: TypeId) -> Result<Value> {
        let span = self.token.span;
        let name = self.name()?;
        if let Some(value) = self.body.names.get(name) {
            self.check_type(span, self.type_of(value), ty)?;
            return Ok(value);
        }
        let is_value = !matches!(self.context[ty], irlens_ir::Type::Function(_));
        require(is_value, span, "type", "no value has a function type")?;
        Ok(self.body.declare(name, ty, span))
    }

    #[inline]
    pub(super) fn type_of(&self, value: Value) -> TypeId {
        self.body.function.type_of(&self.context, value)
    }

    /// A block, after the word `label`.
    #[inline]
    pub(super) fn label(&mut self) -> Result<Value> {
        self.expect_word("label")?;
        self.block_reference().map(Value::Block)
    }

    #[inline]
    pub(super) fn block_reference(&mut self) -> Result<BlockId> {
        if !matches!(self.token.kind, Kind::Local | Kind::LocalNumber) {
            return Err(self.expected("a block such as `%entry`"));
        }
        Ok(self.local(TypeId::LABEL)?.as_block().expect("only blocks are labels"))
    }

    /// An argument of a call or pad, which unlike other operands may be metadata.
    #[inline]
    pub(super) fn argument(&mut self, ty: TypeId) -> Result<Value> {
        if ty == TypeId::METADATA { self.metadata_value() } else { self.value(ty) }
    }

    /// Metadata as an operand, without the word `metadata`.
    pub(super) fn metadata_value(&mut self) -> Result<Value> {
        let wrapped = match self.token.kind {
            Kind::Metadata if self.token_text() == b"!DIArgList" => {
                self.bump();
                self.expect(Kind::OpenParen)?;
                let mut values = Vec::new();
                self.list(Kind::CloseParen, |parser| {
                    parser.wrapped_value().map(|value| values.push(value))
                })?;
                Wrapped::List(values.into())
            }
            Kind::Metadata | Kind::MetadataNumber | Kind::Bang => {
                let md = self.md()?;
                let string = md.as_string().map(Value::MdString);
                return Ok(md
                    .as_node()
                    .map(Value::Node)
                    .or(string)
                    .expect("`!` starts a node or string"));
            }
            _ => Wrapped::One(self.wrapped_value()?),
        };
        Ok(self.body.function.wrap(wrapped))
    }

    fn wrapped_value(&mut self) -> Result<Value> {
        let ty = self.wrapped_type()?;
        self.value(ty)
    }

    /// The name of a local definition at `span`, and what earlier uses have made for it.
    #[inline]
    pub(super) fn defining_local(
        &mut self,
        name: Option<Name>,
        span: Span,
    ) -> Result<(Name, Option<Value>)> {
        let name = self.body.names.defining(name, span)?;
        let fits = self.context.name(name.symbol()).len() <= MAX_NAME_LEN;
        require(fits, span, "limit", "LLVM allows a local name at most 1024 bytes")?;
        let earlier = self.body.names.get(name);
        match earlier.and_then(|value| self.body.definition(value)) {
            Some(first) => Err(self.redefined(span, first)),
            None => Ok((name, earlier)),
        }
    }

    /// Reports the names that the body uses but never defines, except those in `excused`.
    pub(super) fn finish_locals(&mut self, excused: &[Name]) {
        for index in 0..self.body.names.forward.len() {
            let (name, span) = self.body.names.forward[index];
            let defined = self.body.names.get(name).and_then(|value| self.body.definition(value));
            if defined.is_none() && !excused.contains(&name) {
                self.report(self.undefined(span));
            }
        }
    }

    /// `blockaddress(@function, %block)`
    pub(super) fn block_address(&mut self, ty: TypeId) -> Result<ConstId> {
        self.bump();
        self.in_parens(|parser| {
            let span = parser.token.span;
            let (global, address) = parser.global_operand(ty)?;
            parser.comma()?;
            let block = parser.block_of(global, span)?;
            Ok(parser
                .context
                .constant(parser.context[address].ty, ConstKind::BlockAddress(global, block)))
        })
    }

    /// The block named next, in the function `global`, which is named at `global_span`.
    pub(super) fn block_of(&mut self, global: GlobalId, global_span: Span) -> Result<BlockId> {
        if self.body.is_open && self.body.function.global == global {
            return self.block_reference();
        } else if !matches!(self.token.kind, Kind::Local | Kind::LocalNumber) {
            return Err(self.expected("a block such as `%entry`"));
        }
        let (span, name) = (self.token.span, self.name()?);
        // A header may name blocks of the body that follows it.
        if self.source.globals[global].whole.end <= self.source.globals[global].name.end {
            let promised = self.body.promised_blocks.entry(global).or_default();
            let next = BlockId::at(promised.len());
            return Ok(promised.entry(name).or_insert((next, span)).0);
        }
        let body = self.context[global].prototype().and_then(|prototype| prototype.body);
        let function = &self.functions[body.ok_or_else(|| no_body(global_span))?];
        let numbered =
            || error(span, "block-address", "a numbered block cannot be named after its function");
        let blocks = self.body.finished_blocks.entry(global).or_insert_with(|| {
            function.blocks().filter_map(|block| Some((function.name(block)?, block))).collect()
        });
        let block = blocks.get(&name.symbol().ok_or_else(numbered)?).copied();
        block.ok_or_else(|| Box::new(self.undefined(span)))
    }

    /// Reports each `blockaddress` whose function never got a body.
    pub(super) fn finish_block_addresses(&mut self) {
        let promised =
            self.body.promised_blocks.drain().flat_map(|(_, blocks)| blocks.into_values());
        let mut spans: Vec<_> = promised.map(|(_, span)| span).collect();
        spans.sort();
        spans.into_iter().for_each(|span| self.report(*no_body(span)));
    }
}

fn no_body(span: Span) -> Box<crate::ParseError> {
    error(span, "block-address", "a block can only be named in a function that has a body")
}
