//! Debug information, and the walk over all metadata that finds it.
//!
//! Invariant: every rule here that is about debug information has a name that begins with `debug-`.

mod drop;
mod expressions;
mod fields;
mod nodes;
mod records;
mod sweep;

use foldhash::HashMap;
use irlens_ir::{
    Attachment, Context, Field, GlobalId, GlobalKind, Md, MdKind, Node, NodeId, NodeKind,
};

pub use self::drop::drop_debug_info;
use self::expressions::Expressions;
use self::records::AssignmentUses;
use crate::chain::{Chains, step_to};
use crate::error::{Check, Place};
use crate::scope::Scope;

/// What has been checked so far.
#[derive(Default)]
pub(crate) struct DebugInfo {
    /// For each node, whether the walk has met it. It is empty where one body is verified alone,
    /// since nodes belong to the module and nearly all can be reached from any one.
    met: Vec<bool>,
    stack: Vec<NodeId>,
    /// Whether nodes are checked by a sweep, and not by the walk.
    is_swept: bool,
    /// Whether the sweep has met a location that may be misplaced.
    needs_walk: bool,
    subprograms: Subprograms,
    expressions: Expressions,
    /// The function of each subprogram.
    owners: HashMap<NodeId, GlobalId>,
    /// The `!dbg` of variables, which LLVM checks without following them far.
    of_variables: Vec<NodeId>,
    assignments: HashMap<NodeId, AssignmentUses>,
    body: records::BodyState,
}

/// The subprogram that each scope lies in, and that each location was inlined into.
#[derive(Default)]
struct Subprograms(Chains<NodeId>);

impl Subprograms {
    /// `None` if a link is broken.
    #[inline]
    fn around(&mut self, scope: &Scope, start: Md) -> Option<NodeId> {
        let (metadata, start) = (&scope.context.metadata, start.as_node()?);
        if metadata.node(start).kind == NodeKind::Subprogram {
            return Some(start);
        }
        self.0.follow(start, |id| match metadata.node(id) {
            Node { kind: NodeKind::Subprogram, .. } => std::ops::ControlFlow::Break(Some(id)),
            node @ Node { kind: NodeKind::Location, .. } => step_to(outer(node).as_node()),
            node @ Node { kind: NodeKind::LexicalBlock | NodeKind::LexicalBlockFile, .. } => {
                step_to(node.get(Field::Scope).as_node())
            }
            _ => step_to(None),
        })
    }
}

/// Where a location was inlined, or else its scope.
#[inline]
fn outer(location: Node) -> Md {
    match location.get(Field::InlinedAt) {
        Md::Null => location.get(Field::Scope),
        call => call,
    }
}

/// The first `!dbg` of a function.
fn subprogram_of(context: &Context, function: GlobalId) -> Option<NodeId> {
    context[function]
        .attachments
        .first()
        .filter(|first| first.kind == MdKind::DBG)
        .map(|first| first.node)
}

impl DebugInfo {
    pub fn for_module(context: &Context) -> Self {
        Self { met: vec![false; context.metadata.ids().len()], ..Self::default() }
    }

    /// Checks the nodes that `root` leads to, but for those met before.
    #[inline]
    pub fn check_graph(&mut self, scope: &Scope, root: NodeId, may_hold_locations: bool) {
        if self.is_swept {
            self.needs_walk |=
                !may_hold_locations && sweep::is_located(&scope.context.metadata, root);
        } else if self.meet(root) {
            self.walk(scope, root, may_hold_locations);
        }
    }

    /// Whether this is the first meeting.
    #[inline]
    fn meet(&mut self, node: NodeId) -> bool {
        self.met.get_mut(node.index()).is_some_and(|met| !std::mem::replace(met, true))
    }

    fn walk(&mut self, scope: &Scope, root: NodeId, may_hold_locations: bool) {
        let metadata = &scope.context.metadata;
        let mut next = Some(root);
        while let Some(id) = next {
            let node = metadata.node(id);
            scope.note(Place::Node(id), self.check_node(scope, id, node));
            for child in node.operands.iter().filter_map(|operand| operand.as_node()) {
                if !may_hold_locations && metadata.node(child).kind == NodeKind::Location {
                    let error = fault!(scope, "debug-location-misplaced",
                        "this node holds a `DILocation`, which only `!dbg` and `!llvm.loop` may lead to";
                        related(Place::Node(child), "the location"));
                    scope.report(Place::Node(id), error);
                } else if self.meet(child) {
                    self.stack.push(child);
                }
            }
            next = self.stack.pop();
        }
    }

    /// Checks the attachments of a function, variable or ifunc.
    pub fn check_global(&mut self, scope: &Scope, id: GlobalId) {
        let global = &scope.context[id];
        for &Attachment { kind, node } in &global.attachments {
            let is_debug = kind == MdKind::DBG;
            if is_debug {
                scope.note(Place::Global(id), self.check_description(scope, id, node));
            }
            if global.variable().is_none() {
                self.check_graph(scope, node, is_debug || global.is_declaration());
            }
        }
    }

    fn check_description(&mut self, scope: &Scope, id: GlobalId, node: NodeId) -> Check {
        let (global, place) = (&scope.context[id], Place::Node(node));
        let Node { kind, distinct, .. } = scope.context.metadata.node(node);
        match global.kind {
            GlobalKind::Variable(_) => {
                ensure!(scope, kind == NodeKind::GlobalVariableExpression, "debug-attachment",
                    "the `!dbg` of the variable {} must be a `DIGlobalVariableExpression`", id;
                    related(place, "the node"));
                self.of_variables.push(node);
            }
            GlobalKind::Function(_) if global.is_declaration() => {
                ensure!(scope, !distinct, "debug-attachment",
                    "{} has no body, so its `!dbg` cannot be `distinct`", id; related(place, "the node"));
            }
            GlobalKind::Function(_) => {
                ensure!(scope, kind == NodeKind::Subprogram && distinct, "debug-attachment",
                    "the `!dbg` of {} must be a `distinct` `DISubprogram`", id; related(place, "the node"));
                let owner = *self.owners.entry(node).or_insert(id);
                ensure!(scope, owner == id, "debug-subprogram-shared",
                    "{} and {} have the same `DISubprogram`", owner, id;
                    related(Place::Global(owner), "the other function"));
                let second = global.attachments.get(1);
                ensure!(
                    scope,
                    second.is_none_or(|second| second.kind != MdKind::DBG),
                    "debug-attachment",
                    "{} can have only one `!dbg`",
                    id
                );
            }
            _ => fail!(scope, "debug-attachment", "the ifunc {} cannot have a `!dbg`", id),
        }
        Ok(())
    }

    /// Checks named metadata, and whatever is left.
    pub fn finish_module(&mut self, scope: &Scope) {
        let metadata = &scope.context.metadata;
        for named in &metadata.named {
            let name = &scope.context[named.name];
            let lists_units = name == b"llvm.dbg.cu";
            if name.starts_with(b"llvm.dbg.") && !lists_units {
                let error = fault!(
                    scope,
                    "debug-named-metadata",
                    "{} is unknown: of the names that begin so, LLVM takes only `llvm.dbg.cu`",
                    name
                );
                scope.report(Place::Module, error);
            }
            for &node in &named.nodes {
                if lists_units && metadata.node(node).kind != NodeKind::CompileUnit {
                    let error = fault!(
                        scope,
                        "debug-named-metadata",
                        "{} must list only `DICompileUnit`s",
                        name
                    );
                    scope.report(Place::Node(node), error);
                }
                self.check_graph(scope, node, true);
            }
        }
        for pair in std::mem::take(&mut self.of_variables) {
            let parts = scope.operands(pair).iter().filter_map(|part| part.as_node());
            for node in std::iter::once(pair).chain(parts) {
                if self.meet(node) {
                    scope
                        .note(Place::Node(node), self.check_node(scope, node, metadata.node(node)));
                }
            }
        }
    }
}
