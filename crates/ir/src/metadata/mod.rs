//! Metadata. Every kind of node is a row of operands, which its [`schema`] names.

mod attachment;
pub mod dwarf;
mod merge;
pub mod schema;

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

pub use self::attachment::{Attachment, AttachmentsId, MdKind};
pub use self::merge::Replacements;
pub use self::schema::{Field, NodeKind};
use crate::intern::IdTable;
use crate::{ConstId, Interner, SliceInterner, Symbol};

crate::ids! {
    /// A metadata node.
    pub struct NodeId;
    /// An interned number that needs more than 32 bits.
    pub struct WideId;
}

/// An operand of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Md {
    /// `null`, or a field that is absent or has its default value.
    #[default]
    Null,
    /// `!7`
    Node(NodeId),
    /// `!"text"`, or a string field.
    String(Symbol),
    /// `i32 7`
    Const(ConstId),
    /// A number field. Make one with [`Metadata::number`].
    Int(u32),
    /// A number field that does not fit `Int`; a negative one is in two's complement.
    Wide(WideId),
}

impl Md {
    /// Enough of the operand to tell it from most others, without a branch.
    #[inline]
    fn digest(self) -> u32 {
        let word = match self {
            Self::Null => return 0,
            Self::Node(id) => id.index() + 1,
            Self::String(id) => id.index() + 1,
            Self::Const(id) => id.index() + 1,
            Self::Int(value) => value as usize,
            Self::Wide(id) => id.index() + 1,
        };
        word as u32
    }

    /// The node that this is.
    #[inline]
    pub fn as_node(self) -> Option<NodeId> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// The string that this is.
    pub fn as_string(self) -> Option<Symbol> {
        if let Self::String(string) = self { Some(string) } else { None }
    }

    /// The constant that this is.
    pub fn as_const(self) -> Option<ConstId> {
        if let Self::Const(constant) = self { Some(constant) } else { None }
    }
}

/// A node, for reading.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// What kind of node it is.
    pub kind: NodeKind,
    /// Whether it has an identity apart from its operands.
    pub distinct: bool,
    /// One for each field of its kind, then the elements of a tuple, of an expression or of a
    /// `GenericDINode`.
    pub operands: &'a [Md],
    metadata: &'a Metadata,
}

impl<'a> Node<'a> {
    /// A field; `Null` also where this kind of node has no such field.
    #[inline]
    pub fn get(self, field: Field) -> Md {
        self.kind.position(field).map_or(Md::Null, |position| self.operands[position])
    }

    /// A number, flag or DWARF field, with its default filled in.
    #[inline]
    pub fn int(self, field: Field) -> u64 {
        let Some(position) = self.kind.position(field) else { return 0 };
        let value = self.metadata.as_number(self.operands[position]);
        value.unwrap_or(self.kind.fields()[position].default.into())
    }

    /// The node in a field.
    #[inline]
    pub fn node(self, field: Field) -> Option<Node<'a>> {
        self.get(field).as_node().map(|id| self.metadata.node(id))
    }

    /// The operands that can be nodes or constants, in the order in which LLVM keeps them.
    #[inline(always)]
    pub fn links(self) -> impl DoubleEndedIterator<Item = Md> {
        let fields = self.kind.links().iter().map(move |&field| self.get(field));
        fields.chain(self.elements().iter().copied())
    }

    /// The nodes among the operands, in that order.
    #[inline(always)]
    pub fn children(self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.links().filter_map(Md::as_node)
    }

    /// The operands after the named fields.
    #[inline]
    pub fn elements(self) -> &'a [Md] {
        &self.operands[self.kind.fields().len()..]
    }
}

/// `!name = !{…}`
#[derive(Clone, Debug)]
pub struct NamedMetadata {
    /// Its name, without the `!`.
    pub name: Symbol,
    /// Its nodes.
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug)]
struct NodeData {
    kind: NodeKind,
    distinct: bool,
    start: u32,
    len: u32,
}

impl NodeData {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// All metadata of a module. Nodes that are not `distinct` are unique: equal ones have one id.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// Named metadata, in order.
    pub named: Vec<NamedMetadata>,
    nodes: PrimaryMap<NodeId, NodeData>,
    operands: Vec<Md>,
    unique: IdTable<NodeId>,
    /// Each node that turned out to equal another, with that other.
    duplicates: Vec<(NodeId, NodeId)>,
    wide: Interner<WideId, u64>,
    custom_kinds: SliceInterner<attachment::CustomKindId, u8>,
    attachments: SliceInterner<AttachmentsId, Attachment>,
}

impl Metadata {
    /// Reads a node.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        let data = self.nodes[id];
        let operands = &self.operands[data.range()];
        Node { kind: data.kind, distinct: data.distinct, operands, metadata: self }
    }

    /// Every node ever made, whether or not the module still refers to it.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        self.nodes.keys()
    }

    /// The constants that any node holds, with repeats.
    pub fn constants(&self) -> impl Iterator<Item = ConstId> {
        self.operands.iter().filter_map(|operand| operand.as_const())
    }

    /// The operand for a number field.
    #[inline]
    pub fn number(&mut self, value: u64) -> Md {
        u32::try_from(value).map_or_else(|_| Md::Wide(self.wide.intern(value)), Md::Int)
    }

    /// The value of a number operand.
    #[inline]
    pub fn as_number(&self, operand: Md) -> Option<u64> {
        match operand {
            Md::Int(value) => Some(value.into()),
            Md::Wide(id) => Some(self.wide[id]),
            _ => None,
        }
    }

    /// `!{…}`
    pub fn tuple(&mut self, elements: &[Md]) -> NodeId {
        self.intern(NodeKind::Tuple, elements)
    }

    /// The unique node with these fields, and defaults for the rest.
    pub fn with_fields(&mut self, kind: NodeKind, fields: &[(Field, Md)]) -> NodeId {
        let mut operands: SmallVec<[Md; 32]> = SmallVec::from_elem(Md::Null, kind.fields().len());
        for &(field, value) in fields {
            let position = kind.position(field).expect("the field belongs to this kind of node");
            operands[position] = kind.fields()[position].canonical(value);
        }
        self.intern(kind, &operands)
    }

    /// The unique node with these operands.
    pub fn intern(&mut self, kind: NodeKind, operands: &[Md]) -> NodeId {
        let hash = self.hash(kind, operands);
        self.find_equal(hash, kind, operands).unwrap_or_else(|| {
            let id = self.reserve();
            self.store(id, kind, false, operands);
            self.unique.insert(hash, id);
            id
        })
    }

    /// A new `distinct` node.
    pub fn distinct(&mut self, kind: NodeKind, operands: &[Md]) -> NodeId {
        let id = self.reserve();
        self.store(id, kind, true, operands);
        id
    }

    /// Makes room for this many more nodes and operands.
    pub fn expect(&mut self, nodes: usize, operands: usize) {
        self.nodes.reserve(nodes);
        self.unique.reserve(nodes);
        self.operands.reserve(operands);
    }

    /// An id for a node that [`Metadata::define`] will fill in. Till then it is an empty tuple.
    #[inline]
    pub fn reserve(&mut self) -> NodeId {
        self.nodes.push(NodeData { kind: NodeKind::Tuple, distinct: true, start: 0, len: 0 })
    }

    /// Fills in a reserved node, or changes a distinct one. If it equals another, both ids remain
    /// until [`crate::Module::merge_equal_nodes`]. A node that holds itself becomes distinct.
    pub fn define(&mut self, id: NodeId, kind: NodeKind, distinct: bool, operands: &[Md]) {
        self.store(id, kind, distinct, operands);
        self.make_unique(id);
    }

    /// Has [`crate::Module::merge_equal_nodes`] replace `duplicate` with `original` everywhere.
    pub fn declare_equal(&mut self, duplicate: NodeId, original: NodeId) {
        self.duplicates.push((duplicate, original));
    }

    fn store(&mut self, id: NodeId, kind: NodeKind, distinct: bool, operands: &[Md]) {
        let (start, len) = (self.operands.len() as u32, operands.len() as u32);
        self.operands.extend_from_slice(operands);
        self.nodes[id] = NodeData { kind, distinct, start, len };
    }

    fn make_unique(&mut self, id: NodeId) {
        let Node { kind, distinct, operands, .. } = self.node(id);
        let holds_itself =
            || operands.iter().fold(false, |any, md| any | (md.as_node() == Some(id)));
        if distinct || holds_itself() {
            self.nodes[id].distinct = true;
            return;
        }
        let hash = self.hash(kind, operands);
        match self.find_equal(hash, kind, operands) {
            Some(original) => self.declare_equal(id, original),
            None => self.unique.insert(hash, id),
        }
    }

    /// Hashing is most of the cost of keeping nodes unique, so the operands are first folded into
    /// one word, at one multiplication each.
    #[inline]
    fn hash(&self, kind: NodeKind, operands: &[Md]) -> u32 {
        const ODD: u64 = 0xf135_7aea_2e62_a9c5;
        let fold = |folded: u64, operand: &Md| {
            folded.wrapping_add(operand.digest().into()).wrapping_mul(ODD)
        };
        self.unique.hash(operands.iter().fold(kind as u64, fold))
    }

    fn find_equal(&self, hash: u32, kind: NodeKind, operands: &[Md]) -> Option<NodeId> {
        self.unique.find(hash, |id| {
            let node = self.node(id);
            node.kind == kind && node.operands == operands
        })
    }
}

impl crate::Context {
    /// The nodes of the named metadata `name`; none if there is no such.
    pub fn named_metadata(&self, name: &str) -> &[NodeId] {
        let named = self.metadata.named.iter().find(|named| self[named.name] == *name.as_bytes());
        named.map_or(&[], |named| &named.nodes)
    }

    /// The integer in an operand such as `i32 7`.
    pub fn md_int(&self, operand: Md) -> Option<&crate::ApInt> {
        self[operand.as_const()?].as_int()
    }

    /// The bytes of a string operand.
    pub fn md_string(&self, operand: Md) -> Option<&[u8]> {
        Some(&self[operand.as_string()?])
    }
}
