//! Reads metadata: references, tuples, definitions and attachments.

use irlens_ir::{
    Attachment, Md, MdKind, NamedMetadata, NodeId, NodeKind, Symbol, TypeId, Value, Wrapped,
};

use super::cursor::{error, require};
use super::scope::{Name, Scope};
use super::{Parser, Result};
use crate::Span;
use crate::lex::{self, Kind};

#[derive(Default)]
pub(super) struct NodeScope {
    pub(super) numbers: Scope<NodeId>,
    pub(super) has_definitions: bool,
    /// In a fork, its definitions. Only the main parser can tell which nodes are equal.
    pub(super) put_off: Option<Vec<Definition>>,
    /// Where each name is in the module's named metadata.
    named: foldhash::HashMap<Symbol, usize>,
    /// The operands of the nodes being read, outermost first.
    pub(super) operands: Vec<Md>,
    pub(super) odr: super::odr::OdrTypes,
}

/// A node that a fork has stored as `distinct`, whether it is or not.
pub(super) struct Definition {
    pub(super) id: NodeId,
    pub(super) distinct: bool,
    /// How many nodes the fork had made by then.
    pub(super) nodes_made: usize,
}

impl Parser<'_> {
    /// `!7 = …`
    pub(super) fn node_definition(&mut self) -> Result<()> {
        let start = self.token.span;
        self.expect_nodes();
        let number = self.node_number()?;
        let name_span = self.since(start);
        self.expect(Kind::Equal)?;
        let id = self.numbered_node(number);
        let first = std::mem::replace(&mut self.source.nodes[id], name_span);
        if !first.is_empty() {
            return Err(self.redefined(name_span, first));
        }
        let distinct = self.eat_word("distinct");
        self.nodes.operands.clear();
        let kind = self.node_operands(distinct)?;
        self.source.nodes[id] = self.since(start);
        self.define_node(id, kind, distinct, 0);
        Ok(())
    }

    /// Defines `id` with the operands that are on the stack from `base` on.
    #[inline]
    pub(super) fn define_node(&mut self, id: NodeId, kind: NodeKind, distinct: bool, base: usize) {
        let (metadata, operands) = (&mut self.context.metadata, &self.nodes.operands[base..]);
        if let Some(put_off) = &mut self.nodes.put_off {
            put_off.push(Definition { id, distinct, nodes_made: metadata.ids().len() });
            return metadata.define(id, kind, true, operands);
        }
        if kind == NodeKind::Expression && !distinct {
            // Written out wherever it is used, so it has to be the one node that those uses get.
            let shared = metadata.intern(kind, operands);
            metadata.declare_equal(id, shared);
        }
        self.define_once(id, kind, distinct, base);
    }

    /// Compilers write all nodes last. Growing the tables for them step by step would copy each
    /// several times, and leave the copies behind as free memory.
    #[inline]
    pub(super) fn expect_nodes(&mut self) {
        const BYTES_PER_NODE: usize = 128;
        const BYTES_PER_OPERAND: usize = 9;
        if !std::mem::replace(&mut self.nodes.has_definitions, true) {
            let rest = self.end - self.token.span.range().start;
            self.context.metadata.expect(rest / BYTES_PER_NODE, rest / BYTES_PER_OPERAND);
            self.source.nodes.resize(self.context.metadata.ids().len() + rest / BYTES_PER_NODE);
        }
    }

    #[inline(always)]
    fn node_number(&mut self) -> Result<u32> {
        if self.eat(Kind::Bang) { self.u32() } else { self.slot_number() }
    }

    #[inline]
    pub(super) fn numbered_node(&mut self, number: u32) -> NodeId {
        self.nodes.numbers.get(Name::Number(number)).unwrap_or_else(|| self.reserve_node(number))
    }

    fn reserve_node(&mut self, number: u32) -> NodeId {
        let id = self.context.metadata.reserve();
        self.nodes.numbers.set(Name::Number(number), Some(id));
        self.source.numbers.nodes.push((id, number));
        id
    }

    /// `!name = !{!0, !1}`
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let name = self.context.symbols.intern(&lex::unescape(&self.token_text()[1..]));
        self.bump();
        self.expect(Kind::Equal)?;
        self.expect(Kind::Bang)?;
        self.expect(Kind::OpenBrace)?;
        let mut nodes = Vec::new();
        self.list(Kind::CloseBrace, |parser| {
            if !parser.at_node_reference() && parser.token_text() != b"!DIExpression" {
                return Err(parser.expected("a node number such as `!0`"));
            }
            parser.node().map(|node| nodes.push(node))
        })?;
        self.name_nodes(name, nodes);
        Ok(())
    }

    pub(super) fn name_nodes(&mut self, name: Symbol, nodes: impl IntoIterator<Item = NodeId>) {
        let named = &mut self.context.metadata.named;
        let position = *self.nodes.named.entry(name).or_insert_with(|| {
            named.push(NamedMetadata { name, nodes: Vec::new() });
            named.len() - 1
        });
        named[position].nodes.extend(nodes);
    }

    /// Reports the nodes that are used but never defined.
    pub(super) fn finish_nodes(&mut self) {
        for (name, span) in std::mem::take(&mut self.nodes.numbers.forward) {
            if self.nodes.numbers.get(name).is_some_and(|id| self.source.nodes[id].is_empty()) {
                self.report(self.undefined(span));
            }
        }
    }

    /// As an operand, `!{null}` stands for `!{}`, and a tuple of one constant for the constant.
    /// Calls of debug intrinsics are among those with such operands, and cannot mix with records.
    pub(super) fn finish_node_operands(&mut self) {
        let mut debug_call = None;
        for (func, inst) in std::mem::take(&mut self.pending.node_users) {
            let function = &mut self.functions[func];
            for index in 0..function.operand_slots(inst).len() {
                let Value::Node(id) = function.operand(inst, index) else { continue };
                let node = self.context.metadata.node(id);
                let plain = match (node.kind, node.operands) {
                    (NodeKind::Tuple, [Md::Null]) => Value::Node(self.context.metadata.tuple(&[])),
                    (NodeKind::Tuple, &[Md::Const(only)]) => {
                        function.wrap(Wrapped::One(only.into()))
                    }
                    _ => continue,
                };
                function.set_operand(inst, index, plain);
            }
            let callee = function.operands(inst).last().and_then(Value::as_const);
            let name =
                callee.and_then(|callee| self.context[self.context[callee].as_global()?].name);
            if self.context.name(name).starts_with(b"llvm.dbg.") {
                debug_call.get_or_insert(self.source.bodies[func].insts[inst]);
            }
        }
        if let Some((call, record)) = debug_call.zip(self.pending.first_record) {
            let message = "a module cannot have both debug records and calls of `llvm.dbg.*`";
            let fault = error(call.max(record), "debug-format", message);
            self.report(fault.related(call.min(record), "the other form is used here"));
        }
    }

    /// `!kind !7`
    #[inline]
    pub(super) fn attachment(&mut self) -> Result<Attachment> {
        let kind = match self.token_text() {
            _ if !self.at(Kind::Metadata) => {
                return Err(self.expected("an attachment such as `!dbg`"));
            }
            b"!dbg" => MdKind::DBG,
            name => self.context.metadata.kind(&lex::unescape(&name[1..])),
        };
        self.bump();
        Ok(Attachment { kind, node: self.node()? })
    }

    #[inline]
    fn at_node_reference(&self) -> bool {
        self.at(Kind::MetadataNumber) || (self.at(Kind::Bang) && self.peek().kind == Kind::Int)
    }

    /// A node, by number or written in place.
    #[inline(always)]
    pub(super) fn node(&mut self) -> Result<NodeId> {
        if self.at(Kind::MetadataNumber)
            && let Ok(number) = u32::try_from(self.token.number)
            && let Some(known) = self.nodes.numbers.get(Name::Number(number))
        {
            self.bump();
            return Ok(known);
        }
        self.new_node()
    }

    fn new_node(&mut self) -> Result<NodeId> {
        let start = self.token.span;
        if !self.at_node_reference() {
            return self.nested(|parser| parser.inline_node(start));
        }
        let number = self.node_number()?;
        Ok(self.nodes.numbers.get(Name::Number(number)).unwrap_or_else(|| {
            self.nodes.numbers.forward.push((Name::Number(number), self.since(start)));
            self.reserve_node(number)
        }))
    }

    fn inline_node(&mut self, start: Span) -> Result<NodeId> {
        let base = self.nodes.operands.len();
        let kind = self.node_operands(false)?;
        let id = if kind == NodeKind::CompositeType {
            let id = self.context.metadata.reserve();
            self.define_node(id, kind, false, base);
            id
        } else {
            self.context.metadata.intern(kind, &self.nodes.operands[base..])
        };
        self.nodes.operands.truncate(base);
        if self.source.nodes[id].is_empty() {
            self.source.nodes[id] = self.since(start);
        }
        Ok(id)
    }

    /// Reads `!{…}` or `!DIKind(…)` onto the stack of operands.
    fn node_operands(&mut self, distinct: bool) -> Result<NodeKind> {
        if self.at(Kind::Metadata) {
            return self.specialised_node(distinct);
        } else if !self.eat(Kind::Bang) {
            return Err(self.expected("a metadata node"));
        }
        self.tuple_elements().map(|()| NodeKind::Tuple)
    }

    pub(super) fn tuple_elements(&mut self) -> Result<()> {
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, |parser| {
            parser.md_or_null().map(|md| parser.nodes.operands.push(md))
        })
    }

    #[inline(always)]
    pub(super) fn md_or_null(&mut self) -> Result<Md> {
        if self.at(Kind::MetadataNumber) {
            return self.node().map(Md::Node);
        }
        if self.eat_word("null") { Ok(Md::Null) } else { self.md() }
    }

    /// A node, a string or a constant.
    #[inline]
    pub(super) fn md(&mut self) -> Result<Md> {
        match self.token.kind {
            Kind::Bang if self.peek().kind == Kind::String => {
                self.bump();
                self.string_symbol().map(Md::String)
            }
            Kind::MetadataNumber | Kind::Metadata | Kind::Bang => self.node().map(Md::Node),
            _ => {
                let ty = self.wrapped_type()?;
                if matches!(self.token.kind, Kind::Local | Kind::LocalNumber) {
                    let message = "a node cannot hold a value of a function";
                    return Err(error(self.token.span, "metadata", message));
                }
                self.constant(ty).map(Md::Const)
            }
        }
    }

    /// The type of a value that is used as metadata.
    #[inline]
    pub(super) fn wrapped_type(&mut self) -> Result<TypeId> {
        let (span, ty) = (self.token.span, self.ty()?);
        require(
            ty != TypeId::METADATA,
            span,
            "metadata",
            "metadata cannot be wrapped in metadata",
        )?;
        Ok(ty)
    }
}
