//! Merges equal nodes. Forward references hide equality while a module is read, and each merge
//! can make the nodes above it equal in turn.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::{Attachment, AttachmentsId, Md, Metadata, NodeId};
use crate::{Module, Value};

/// Which node stands for each that was merged away.
#[derive(Clone, Debug, Default)]
pub struct Replacements(SecondaryMap<NodeId, Option<NodeId>>);

impl Replacements {
    /// The node that now stands for `node`.
    #[inline]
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
            function.map_shared(|value| {
                value.as_node().map_or(value, |node| Value::Node(replacements.resolve(node)))
            });
            for inst in function.inst_ids() {
                let list = &mut function[inst].attachments;
                if *list != AttachmentsId::NONE {
                    *list = metadata.replace_attached(*list, &mut replacements);
                }
            }
        }
        replacements
    }
}

/// For each node, a linked list of the unique nodes that hold it.
#[derive(Default)]
struct Users {
    newest: SecondaryMap<NodeId, Option<LinkId>>,
    links: PrimaryMap<LinkId, (NodeId, Option<LinkId>)>,
}

crate::ids! {
    struct LinkId;
}

impl Users {
    fn add(&mut self, node: NodeId, user: NodeId) {
        self.newest[node] = Some(self.links.push((user, self.newest[node])));
    }

    /// Gives the users of `from` to `to`, and lists them in `moved`.
    fn transfer(&mut self, from: NodeId, to: NodeId, moved: &mut Vec<NodeId>) {
        while let Some(link) = self.newest[from] {
            let (user, older) = &mut self.links[link];
            moved.push(*user);
            self.newest[from] = std::mem::replace(older, self.newest[to].replace(link));
        }
    }
}

impl Metadata {
    /// Ends because every round removes a node.
    fn merge_duplicates(&mut self) -> Replacements {
        let mut users = Users::default();
        users.newest.resize(self.nodes.len());
        for user in self.ids().filter(|&id| !self.nodes[id].distinct) {
            self.node(user).children().for_each(|operand| users.add(operand, user));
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
                    users.transfer(duplicate, original, &mut changed);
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
        let hash = self.hash(node.kind, node.operands);
        self.unique.remove(hash, id);
    }

    fn replace_attached(&mut self, list: AttachmentsId, with: &mut Replacements) -> AttachmentsId {
        let replace = |old: &Attachment| Attachment { node: with.resolve(old.node), ..*old };
        let replaced: Vec<_> = self.attachments(list).iter().map(replace).collect();
        self.attachments.intern(&replaced)
    }
}
