//! Takes debug information out of a module, with the result of LLVM's `StripDebugInfo`.

use foldhash::{HashMap, HashSet};
use irlens_ir::{Attachment, Function, Md, MdKind, Metadata, Module, NodeId, NodeKind};

/// Drops locations, records, descriptions and compile units. Tells whether there were any.
pub fn drop_debug_info(module: &mut Module) -> bool {
    let context = &mut module.context;
    let mut dropped = false;
    context.metadata.named.retain(|named| {
        let name = &context.symbols[named.name];
        let goes = name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov";
        dropped |= goes;
        !goes
    });
    for global in context.globals.values_mut() {
        if global.prototype().is_some() || global.variable().is_some() {
            dropped |=
                global.attachments.extract_if(.., |found| found.kind == MdKind::DBG).count() > 0;
        }
    }
    let mut loops =
        Loops { metadata: &mut context.metadata, without_locations: HashSet::default() };
    for function in module.functions.values_mut() {
        dropped |= drop_from_body(&mut loops, function);
    }
    dropped
}

fn drop_from_body(loops: &mut Loops, function: &mut Function) -> bool {
    let mut dropped = false;
    let mut new_loops = HashMap::default();
    for inst in function.inst_ids() {
        dropped |= function[inst].debug_loc.take().is_some();
        if function.records(inst).next().is_some() {
            function.clear_records(inst);
            dropped = true;
        }
        let old = function[inst].attachments;
        for index in 0..loops.metadata.attachments(old).len() {
            let Attachment { kind, node } = loops.metadata.attachments(old)[index];
            let new = match loops.metadata.kind_name(kind) {
                b"llvm.loop" => *new_loops.entry(node).or_insert_with(|| loops.strip(node)),
                b"DIAssignID" | b"heapallocsite" => None,
                _ => continue,
            };
            if new != Some(node) {
                function[inst].attachments =
                    loops.metadata.attach(function[inst].attachments, kind, new);
                dropped = true;
            }
        }
    }
    dropped
}

/// Rebuilds the nodes that describe loops, which hold locations at any depth.
struct Loops<'a> {
    metadata: &'a mut Metadata,
    without_locations: HashSet<NodeId>,
}

impl Loops<'_> {
    /// `root` without its locations; `None` if it holds nothing else.
    fn strip(&mut self, root: NodeId) -> Option<NodeId> {
        // A node stands for itself until it is done, which ends a walk round a cycle.
        let mut results = HashMap::default();
        let mut stack = vec![(root, false)];
        while let Some((id, children_done)) = stack.pop() {
            let node = self.metadata.node(id);
            if children_done {
                let rebuilt = self.rebuild(id, id == root, &results);
                results.insert(id, rebuilt);
            } else if node.kind == NodeKind::Location && id != root {
                results.insert(id, None);
            } else if node.kind == NodeKind::Tuple
                && !self.without_locations.contains(&id)
                && !results.contains_key(&id)
            {
                results.insert(id, Some(id));
                stack.push((id, true));
                stack.extend(
                    node.operands.iter().filter_map(|child| Some((child.as_node()?, false))),
                );
            }
        }
        results.get(&root).copied().unwrap_or(Some(root))
    }

    fn rebuild(
        &mut self,
        id: NodeId,
        is_root: bool,
        results: &HashMap<NodeId, Option<NodeId>>,
    ) -> Option<NodeId> {
        let node = self.metadata.node(id);
        let (holds_itself, old) = match node.operands {
            [first, rest @ ..] if is_root || *first == Md::Node(id) => (true, rest),
            all => (false, all),
        };
        let replace = |&operand: &Md| match operand.as_node().and_then(|child| results.get(&child))
        {
            Some(result) => result.map(Md::Node),
            None => Some(operand),
        };
        let mut new: Vec<_> = old.iter().filter_map(replace).collect();
        if new == old {
            self.without_locations.insert(id);
            return Some(id);
        }
        if new.is_empty() {
            return None;
        }
        if !holds_itself && !node.distinct {
            return Some(self.metadata.tuple(&new));
        }
        let rebuilt = self.metadata.reserve();
        if holds_itself {
            new.insert(0, Md::Node(rebuilt));
        }
        self.metadata.define(rebuilt, NodeKind::Tuple, true, &new);
        Some(rebuilt)
    }
}
