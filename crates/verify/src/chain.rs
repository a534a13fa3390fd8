//! Follows chains of metadata nodes, such as a scope's parents, which may be long or circular.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use foldhash::HashMap;
use irlens_ir::NodeId;
use smallvec::SmallVec;

/// What each node met so far leads to, so that no link is followed twice.
pub(crate) struct Chains<T>(HashMap<NodeId, Option<T>>);

impl<T> Default for Chains<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Copy> Chains<T> {
    /// Takes steps from `node` until one gives the answer. A circular chain has none.
    pub fn follow(
        &mut self,
        mut node: NodeId,
        step: impl Fn(NodeId) -> ControlFlow<Option<T>, NodeId>,
    ) -> Option<T> {
        let mut path = SmallVec::<[NodeId; 8]>::new();
        let answer = loop {
            match self.0.entry(node) {
                Entry::Occupied(known) => break *known.get(),
                Entry::Vacant(unknown) => unknown.insert(None),
            };
            path.push(node);
            match step(node) {
                ControlFlow::Continue(next) => node = next,
                ControlFlow::Break(answer) => break answer,
            }
        };
        for node in path {
            self.0.insert(node, answer);
        }
        answer
    }
}

/// A step to `next`, or the end of a chain that has no answer.
pub(crate) fn step_to<T>(next: Option<NodeId>) -> ControlFlow<Option<T>, NodeId> {
    next.map_or(ControlFlow::Break(None), ControlFlow::Continue)
}
