//! Where each part of a module stands in the text that it was read from.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use irlens_ir::print::Numbering;
use irlens_ir::{
    ArgId, AttrSetId, BlockId, ComdatId, FuncId, GlobalId, InstId, Module, NodeId, RecordId,
    StructId,
};

/// A range of bytes in the text. What has no place there has the empty span at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// The span of these bytes.
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// For slicing the text.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it covers nothing.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// The spans of a module, in tables beside it.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// Globals.
    pub globals: SecondaryMap<GlobalId, GlobalSource>,
    /// Function bodies.
    pub bodies: SecondaryMap<FuncId, BodySource>,
    /// Each node's definition, or the place where it is first written out.
    pub nodes: SecondaryMap<NodeId, Span>,
    /// The name in each comdat's definition.
    pub comdats: SecondaryMap<ComdatId, Span>,
    pub(crate) numbers: Numbers,
}

/// The place of a global.
#[derive(Clone, Copy, Debug, Default)]
pub struct GlobalSource {
    /// Its name, where it is defined or declared.
    pub name: Span,
    /// All of it, a function's body included.
    pub whole: Span,
}

/// The places within a function body.
#[derive(Clone, Debug, Default)]
pub struct BodySource {
    /// From its `{` through its `}`.
    pub braces: Span,
    /// Each parameter, with its type.
    pub args: SecondaryMap<ArgId, Span>,
    /// Each block's label with its colon, or an empty span at the block's start if it has none.
    pub blocks: SecondaryMap<BlockId, Span>,
    /// Each instruction, from its name through its attachments.
    pub insts: SecondaryMap<InstId, Span>,
    /// Each debug record.
    pub records: SecondaryMap<RecordId, Span>,
}

/// The numbers that the text gives to nameless things.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbers {
    pub(crate) globals: Vec<(GlobalId, u32)>,
    pub(crate) structs: Vec<(StructId, u32)>,
    pub(crate) groups: Vec<(AttrSetId, u32)>,
    pub(crate) nodes: Vec<(NodeId, u32)>,
}

impl SourceMap {
    /// The text's own `@0`, `%0`, `#0` and `!0`, so that what is printed fits into it.
    pub fn numbering(&self, module: &Module) -> Numbering {
        let mut numbering = Numbering::blank(module);
        let Numbers { globals, structs, groups, nodes } = &self.numbers;
        globals.iter().for_each(|&(id, number)| numbering.globals[id] = Some(number));
        structs.iter().for_each(|&(id, number)| numbering.structs[id] = Some(number));
        groups.iter().rev().for_each(|&(id, number)| numbering.groups[id] = Some(number));
        nodes.iter().rev().for_each(|&(id, number)| numbering.nodes[id] = Some(number));
        numbering
    }
}
