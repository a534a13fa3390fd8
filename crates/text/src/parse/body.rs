//! Reads a function's body, block by block. After a fault it goes on at the next line, to report
//! more; such a body stays out of the module.

use irlens_ir::{
    ArgId, Assignment, Attachment, BlockId, DebugRecord, GlobalId, InsertAt, Inst, InstId, MdKind,
    Op, RecordKind, TypeId, TypeTraits, Value, Wanted,
};

use super::attributes::GroupNumbers;
use super::cursor::{error, require};
use super::header::Params;
use super::scope::Name;
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

/// The parts of the instruction being read.
#[derive(Default)]
pub(super) struct Pending {
    pub(super) operands: Vec<Value>,
    /// Room for the types of the operands.
    pub(super) types: Vec<TypeId>,
    /// The blocks of a phi's operands.
    pub(super) incoming: Vec<BlockId>,
    /// The attribute groups of a call.
    pub(super) groups: GroupNumbers,
    attachments: Vec<Attachment>,
    records: Vec<(DebugRecord, Span)>,
    /// The first debug record of the module, since records and debug intrinsics must not mix.
    pub(super) first_record: Option<Span>,
    /// The instructions of the module that have a node as an operand.
    pub(super) node_users: Vec<(irlens_ir::FuncId, InstId)>,
}

/// How far the reading of a body has come.
#[derive(Default)]
struct Progress {
    /// The block that still lacks its terminator.
    block: Option<BlockId>,
    /// Whether the last line had a fault. The next is then likely to be more of the same.
    recovering: bool,
    /// Whether a `uselistorder` has been read, which no block may follow.
    past_blocks: bool,
    /// The results of instructions that had a fault.
    excused: Vec<Name>,
}

impl Parser<'_> {
    pub(super) fn body(&mut self, global: GlobalId, params: &Params) -> Result<()> {
        let open = self.token.span;
        self.expect(Kind::OpenBrace)?;
        self.body
            .open(global, &self.context.types.signature(self.context[global].value_type).params);
        let errors = self.error_count;
        for (index, &(name, span)) in params.iter().enumerate() {
            let arg = ArgId::at(index);
            self.body.source.args[arg] = span;
            let defined = self.defining_local(name, span).and_then(|(name, earlier)| {
                require(
                    earlier.is_none(),
                    span,
                    "type-mismatch",
                    "this is used as a block before",
                )?;
                Ok(name)
            });
            match defined {
                Ok(name) => self.body.bind(name, arg.into()),
                Err(fault) => self.report(*fault),
            }
        }
        let excused = self.blocks();
        self.body.is_open = false;
        self.pending.records.clear();
        if self.eat(Kind::CloseBrace) {
            self.finish_locals(&excused);
        }
        if self.error_count > errors {
            let unborn = self.functions.next_key();
            while self.groups.calls.pop_if(|(func, ..)| *func == unborn).is_some() {}
            while self.pending.node_users.pop_if(|(func, _)| *func == unborn).is_some() {}
            return Ok(());
        }
        self.body.source.braces = self.since(open);
        let func = self.functions.push(self.body.function.clone());
        self.source.bodies[func] = self.body.source.clone();
        self.context[global].prototype_mut().expect("the header made a function").body = Some(func);
        Ok(())
    }

    /// Reads up to the closing brace, and returns the names whose definitions had a fault.
    fn blocks(&mut self) -> Vec<Name> {
        let mut progress = Progress::default();
        if self.at(Kind::CloseBrace) {
            self.report(*error(
                self.token.span,
                "syntax",
                "a function body needs at least one block",
            ));
        }
        while !self.has_given_up() {
            let start = self.token.span;
            let ends = self.at(Kind::CloseBrace) || self.at_next_function();
            let is_label = matches!(self.token.kind, Kind::Label | Kind::LabelNumber);
            if (ends || is_label) && progress.block.take().is_some() && !progress.recovering {
                let fault =
                    error(start, "missing-terminator", "the block before this has no terminator");
                self.report(fault.hint("end it with `br`, `ret` or another terminator"));
            } else if ends && !self.at(Kind::CloseBrace) {
                self.report(*self.expected("`}`"));
            }
            if ends {
                break;
            }
            match self.line(&mut progress) {
                Ok(()) => progress.recovering = false,
                Err(fault) => {
                    if !std::mem::replace(&mut progress.recovering, true) {
                        self.report(*fault);
                    }
                    self.skip_line(start);
                }
            }
        }
        progress.excused
    }

    #[inline]
    fn at_next_function(&self) -> bool {
        self.at(Kind::End)
            || self.at_word("define")
            || self.at_word("declare")
            || self.at_word("attributes")
    }

    /// A label, a debug record, an instruction or a `uselistorder`.
    #[inline]
    fn line(&mut self, progress: &mut Progress) -> Result<()> {
        let start = self.token.span;
        let block = match progress.block {
            Some(block) => block,
            None if self.word() == b"uselistorder" => {
                progress.past_blocks = true;
                return self.use_list_order();
            }
            None if progress.past_blocks => return Err(self.expected("`uselistorder` or `}`")),
            None => {
                let has_label = matches!(self.token.kind, Kind::Label | Kind::LabelNumber);
                let label = has_label.then(|| self.name()).transpose()?;
                let defined = self.block(label, self.since(start));
                progress.block = Some(
                    defined.as_ref().map_or_else(|_| self.body.function.new_block(), |&id| id),
                );
                return defined.map(drop);
            }
        };
        if self.at(Kind::Record) {
            return self.debug_record();
        }
        let is_named = matches!(self.token.kind, Kind::Local | Kind::LocalNumber);
        let name = is_named.then(|| self.name()).transpose()?;
        let inst = self.named_instruction(name, start, block);
        let inst = inst.inspect_err(|_| progress.excused.extend(name))?;
        if self.body.function[inst].op.is_terminator() {
            progress.block = None;
        }
        Ok(())
    }

    fn block(&mut self, label: Option<Name>, span: Span) -> Result<BlockId> {
        let block = match self.defining_local(label, span)? {
            (_, Some(Value::Block(block))) => block,
            (_, Some(_)) => {
                return Err(error(span, "type-mismatch", "this block is used as a value before"));
            }
            (name, None) => {
                let block = self.body.function.new_block();
                self.body.bind(name, block.into());
                block
            }
        };
        self.body.function.insert_block(block, None);
        self.body.source.blocks[block] = span;
        Ok(block)
    }

    #[inline]
    fn named_instruction(
        &mut self,
        name: Option<Name>,
        start: Span,
        block: BlockId,
    ) -> Result<InstId> {
        if name.is_some() {
            self.expect(Kind::Equal)?;
        }
        self.pending.operands.clear();
        self.pending.incoming.clear();
        self.pending.groups.clear();
        let mut inst = self.instruction()?;
        self.attachments(&mut inst)?;
        let id = self.define_instruction(inst, name, start)?;
        let span = self.since(start);
        let function = &mut self.body.function;
        function.insert(id, InsertAt::End(block));
        self.body.source.insts[id] = span;
        for &(record, span) in &self.pending.records {
            self.body.source.records[function.push_record(id, record)] = span;
        }
        self.pending.records.clear();
        if self.pending.operands.iter().any(|operand| matches!(operand, Value::Node(_))) {
            self.pending.node_users.push((self.functions.next_key(), id));
        }
        if !self.pending.groups.is_empty() {
            self.groups.calls.push((
                self.functions.next_key(),
                id,
                std::mem::take(&mut self.pending.groups),
            ));
        }
        match function.check_types(&self.context, id) {
            Ok(()) => Ok(id),
            // A struct may get its fields further down. The verifier checks again.
            Err(fault)
                if fault.wanted == Wanted::Sized
                    && !matches!(inst.op, Op::Gep(_))
                    && self.context.types.traits(fault.found).contains(TypeTraits::OPAQUE) =>
            {
                Ok(id)
            }
            Err(fault) => Err(self.type_fault(fault, inst.op, span)),
        }
    }

    /// Makes the instruction, or fills in the one that its earlier uses made.
    #[inline]
    fn define_instruction(&mut self, inst: Inst, name: Option<Name>, span: Span) -> Result<InstId> {
        let (name, earlier) = if inst.ty == TypeId::VOID {
            require(
                name.is_none(),
                span,
                "void-name",
                "an instruction without a result cannot have a name",
            )?;
            (None, None)
        } else {
            self.defining_local(name, span).map(|(name, earlier)| (Some(name), earlier))?
        };
        if let Some(earlier) =
            earlier.filter(|&earlier| self.type_of(earlier) != inst.ty || inst.ty == TypeId::LABEL)
        {
            let message = self.worded(|printer| {
                let (own, used) = (printer.ty(inst.ty), printer.ty(self.type_of(earlier)));
                format!("{} has type `{own}`, but was used as `{used}` before", self.quote(span))
            });
            return Err(error(span, "type-mismatch", message));
        }
        require(inst.ty != TypeId::LABEL, span, "type", "an instruction cannot give a label")?;
        let (function, pending) = (&mut self.body.function, &self.pending);
        let operands = if let Op::Phi = inst.op { &[] } else { &pending.operands[..] };
        let id = match earlier.and_then(Value::as_inst) {
            Some(id) => {
                function.set_operands(id, operands);
                id
            }
            None => function.new_inst(inst, operands),
        };
        for (&value, &block) in pending.operands.iter().zip(&pending.incoming) {
            function.push_incoming(id, value, block);
        }
        if earlier.is_some() {
            function[id] = inst;
            // LLVM moves the earlier uses over from a placeholder one by one, which reverses them.
            let mut uses: smallvec::SmallVec<[_; 8]> = function.uses(id).collect();
            uses.reverse();
            function.reorder_uses(&uses);
        } else if let Some(name) = name {
            self.body.bind(name, id.into());
        }
        Ok(id)
    }

    #[inline]
    fn attachments(&mut self, inst: &mut Inst) -> Result<()> {
        self.pending.attachments.clear();
        if self.eat_phrase(", !dbg ") {
            inst.debug_loc = Some(self.node()?);
        }
        while self.eat(Kind::Comma) {
            match self.attachment()? {
                Attachment { kind: MdKind::DBG, node } => inst.debug_loc = Some(node),
                other => self.pending.attachments.push(other),
            }
        }
        if !self.pending.attachments.is_empty() {
            inst.attachments = self.context.metadata.attachment_list(&mut self.pending.attachments);
        }
        Ok(())
    }

    fn debug_record(&mut self) -> Result<()> {
        let kind = RecordKind::from_name(&self.token_text()[1..]);
        let kind = kind.ok_or_else(|| self.expected("a debug record such as `#dbg_value`"))?;
        let start = self.bump();
        let node = |parser: &mut Self| parser.node().and_then(|node| parser.comma().map(|()| node));
        let place = |parser: &mut Self| {
            parser.metadata_value().and_then(|value| parser.comma().map(|()| value))
        };
        let record = self.in_parens(|parser| {
            let value = (kind != RecordKind::Label).then(|| place(parser)).transpose()?;
            let subject = node(parser)?;
            let location = value
                .map(|value| node(parser).map(|expression| (value, expression)))
                .transpose()?;
            let assignment = match kind {
                RecordKind::Assign => Some(Assignment {
                    id: node(parser)?,
                    address: place(parser)?,
                    expression: node(parser)?,
                }),
                _ => None,
            };
            Ok(DebugRecord { kind, subject, location, assignment, debug_loc: Some(parser.node()?) })
        })?;
        self.pending.first_record.get_or_insert(start);
        self.pending.records.push((record, self.since(start)));
        Ok(())
    }
}
