//! Checks nodes in the order of their ids, for the [sweep](crate::sweep), in place of a walk.
//!
//! Whether a node may hold a `DILocation` depends on the way by which the walk first comes to it.
//! No way matters if only *located* nodes hold located ones, and only `!dbg` and `!llvm.loop` name them.

use foldhash::HashSet;
use irlens_ir::{Md, Metadata, NodeId, NodeKind};

use super::DebugInfo;
use crate::error::Place;
use crate::scope::Scope;

impl DebugInfo {
    pub fn for_sweep() -> Self {
        Self { is_swept: true, ..Self::default() }
    }

    pub fn sweep(&mut self, scope: &Scope, ids: impl Iterator<Item = NodeId>) {
        let metadata = &scope.context.metadata;
        for id in ids {
            let node = metadata.node(id);
            scope.note(Place::Node(id), self.check_node(scope, id, node));
            let mut children = node.operands.iter().filter_map(|operand| operand.as_node());
            self.needs_walk |=
                !is_located(metadata, id) && children.any(|child| is_located(metadata, child));
        }
    }

    /// Whether these parts of a sweep, which found no error, leave no room for one.
    pub fn are_settled<'a>(mut parts: impl Iterator<Item = &'a Self>) -> bool {
        let mut assignments = HashSet::default();
        parts.all(|part| {
            !part.needs_walk && part.assignments.keys().all(|&id| assignments.insert(id))
        })
    }
}

/// A location, or the description of a loop that starts with one.
#[inline]
pub(super) fn is_located(metadata: &Metadata, id: NodeId) -> bool {
    let node = metadata.node(id);
    match (node.kind, node.operands) {
        (NodeKind::Tuple, &[Md::Node(first), Md::Node(second), ..]) => {
            first == id && metadata.node(second).kind == NodeKind::Location
        }
        (kind, _) => kind == NodeKind::Location,
    }
}
