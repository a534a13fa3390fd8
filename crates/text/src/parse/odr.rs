//! The one-definition rule for debug information, which `opt` turns on: composite types with one
//! `identifier` are one type, and so are their members and method declarations with one name.

use foldhash::{HashMap, HashMapExt};
use irlens_ir::dwarf::{Family, SP_DEFINITION};
use irlens_ir::{Field, Md, Metadata, Node, NodeId, NodeKind, Symbol};

use super::Parser;

const FORWARD_DECLARATION: u64 = 1 << 2;

#[derive(Default)]
pub(super) struct OdrTypes {
    by_identifier: HashMap<Symbol, NodeId>,
    /// The nodes that may be members of such a type, in the order of the text.
    candidates: Vec<NodeId>,
}

impl Parser<'_> {
    /// As [`Self::define_node`], but a type that is defined already stays the first of its name.
    #[inline]
    pub(super) fn define_once(&mut self, id: NodeId, kind: NodeKind, distinct: bool, base: usize) {
        let (metadata, odr) = (&mut self.context.metadata, &mut self.nodes.odr);
        let operands = &self.nodes.operands[base..];
        let identifier = kind.position(Field::Identifier).and_then(|at| operands[at].as_string());
        let Some(identifier) = identifier else {
            if !distinct && matches!(kind, NodeKind::DerivedType | NodeKind::Subprogram) {
                odr.candidates.push(id);
            }
            return metadata.define(id, kind, distinct, operands);
        };
        let first = *odr.by_identifier.entry(identifier).or_insert(id);
        let tag = kind.position(Field::Tag).map(|at| operands[at]);
        let is_same_type = first == id || tag == Some(metadata.node(first).get(Field::Tag));
        metadata.define(id, kind, distinct || is_same_type, operands);
        if is_same_type && first != id {
            let is_declaration =
                |id| metadata.node(id).int(Field::Flags) & FORWARD_DECLARATION != 0;
            if is_declaration(first) && !is_declaration(id) {
                metadata.define(first, kind, true, operands);
            }
            metadata.declare_equal(id, first);
        }
    }
}

impl OdrTypes {
    /// Declares members equal to the first of their name in the same type.
    pub(super) fn equate_members(&self, metadata: &mut Metadata) {
        if self.by_identifier.is_empty() {
            return;
        }
        let member_tag = Family::Tag.value(b"DW_TAG_member").map(Md::Int);
        let key = |node: Node<'_>| {
            let name = match node.kind {
                NodeKind::DerivedType if Some(node.get(Field::Tag)) == member_tag => Field::Name,
                NodeKind::Subprogram if node.int(Field::SpFlags) & SP_DEFINITION == 0 => {
                    Field::LinkageName
                }
                _ => return None,
            };
            let (name, scope) = (node.get(name).as_string()?, node.node(Field::Scope)?);
            let owner = (scope.get(Field::Identifier).as_string()?, scope.get(Field::Tag));
            Some((node.kind, name, owner, node.get(Field::TemplateParams)))
        };

        let mut firsts = HashMap::with_capacity(self.candidates.len());
        for &id in &self.candidates {
            let first = key(metadata.node(id)).map(|key| *firsts.entry(key).or_insert(id));
            if let Some(first) = first.filter(|&first| first != id) {
                metadata.declare_equal(id, first);
            }
        }
    }
}
