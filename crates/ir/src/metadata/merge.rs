//! Merges equal nodes. Forward references hide equality while a module is read, and each merge
//! can make the nodes above it equal in turn.

use cranelift_entity::SecondaryMap;

use super::{Attachment, AttachmentsId, Md, Metadata, NodeId};
use crate::Module;

/// Which node stands for each that was merged away.
#[derive(Clone, Debug, Default)]
pub struct Replacements(SecondaryMap<NodeId, Option<NodeId>>);

impl Replacements {
    /// The node that now stands for `node`.
    pub fn resolve(&mut self, node: NodeId) -> NodeId {
        let mut root = node;
        while let Some(next) = self.0[root] {
            root = next;
        }
        let mut on_path = node;
        while let Some(next) = self.0[on_path] {
            self.0[on_path] = Some(root);
            on_path = next;
        }
        root
    }

    fn apply(&mut self, operands: &mut [Md]) {
        for operand in operands {
            if let Md::Node(node) = operand {
                *node = self.resolve(*node);
            }
        }
    }
}

impl Module {
    /// Makes nodes unique again after [`Metadata::define`], and updates all that refers to them.
    pub fn merge_equal_nodes(&mut self) -> Replacements {
        let metadata = &mut self.context.metadata;
        if metadata.duplicates.is_empty() {
            return Replacements::default();
        }
        let mut replacements = metadata.merge_duplicates();
        let named = metadata.named.iter_mut().flat_map(|named| &mut named.nodes);
        let globals = self.context.globals.values_mut().flat_map(|global| &mut global.attachments);
        for node in named.chain(globals.map(|attachment| &mut attachment.node)) {
            *node = replacements.resolve(*node);
        }
        for function in self.functions.values_mut() {
            function.replace_nodes(|node| replacements.resolve(node));
            for inst in function.inst_ids() {
                let list = &mut function[inst].attachments;
                *list = metadata.replace_attached(*list, &mut replacements);
            }
        }
        replacements
    }
}

impl Metadata {
    /// Ends because every round removes a node.
    fn merge_duplicates(&mut self) -> Replacements {
        let mut users = SecondaryMap::<NodeId, Vec<NodeId>>::new();
        for user in self.ids().filter(|&id| !self.nodes[id].distinct) {
            for operand in self.node(user).operands.iter().filter_map(|md| md.as_node()) {
                users[operand].push(user);
            }
        }
        let mut replacements = Replacements::default();
        while !self.duplicates.is_empty() {
            let mut changed = Vec::new();
            for (duplicate, original) in std::mem::take(&mut self.duplicates) {
                let duplicate = replacements.resolve(duplicate);
                let original = replacements.resolve(original);
                if duplicate != original {
                    self.forget(duplicate);
                    replacements.0[duplicate] = Some(original);
                    let moved = std::mem::take(&mut users[duplicate]);
                    changed.extend_from_slice(&moved);
                    users[original].extend(moved);
                }
            }
            changed.sort_unstable();
            changed.dedup();
            changed.retain(|&user| replacements.0[user].is_none());
            for user in changed {
                self.forget(user);
                replacements.apply(&mut self.operands[self.nodes[user].range()]);
                self.make_unique(user);
            }
        }
        replacements.apply(&mut self.operands);
        replacements
    }

    fn forget(&mut self, id: NodeId) {
        let node = self.node(id);
        let hash = self.unique.hash((node.kind, node.operands));
        self.unique.remove(hash, id);
    }

    fn replace_attached(&mut self, list: AttachmentsId, with: &mut Replacements) -> AttachmentsId {
        let replace = |old: &Attachment| Attachment { node: with.resolve(old.node), ..*old };
        let replaced: Vec<_> = self.attachments(list).iter().map(replace).collect();
        self.attachments.intern(&replaced)
    }
}
