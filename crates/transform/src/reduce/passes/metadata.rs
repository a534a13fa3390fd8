//! Edits of metadata. A node that nothing leads to any more is not printed.

use std::collections::BTreeSet;

use irlens_ir::{Context, Field, Md, MdKind, Metadata, Module, NodeId, NodeKind};

use super::Sites;

/// Drops all debug information at once.
pub(super) fn debug_info(module: &mut Module, sites: &mut Sites) {
    let metadata = &module.context.metadata;
    if metadata.ids().any(|id| metadata.node(id).kind != NodeKind::Tuple) && sites.take() {
        irlens_verify::drop_debug_info(module);
    }
}

/// Drops the entries of named metadata, such as module flags.
pub(super) fn named(module: &mut Module, sites: &mut Sites) {
    module.context.metadata.named.retain_mut(|named| {
        let was_empty = named.nodes.is_empty();
        named.nodes.retain(|_| !sites.take());
        if was_empty { !sites.take() } else { !named.nodes.is_empty() }
    });
}

/// Drops the entries of the lists in debug information.
pub(super) fn debug_lists(module: &mut Module, sites: &mut Sites) {
    let metadata = &mut module.context.metadata;
    let is_tuple = |&id: &NodeId| metadata.node(id).kind == NodeKind::Tuple;
    let holders = metadata.ids().filter(|id| !is_tuple(id));
    let lists = holders.flat_map(|id| metadata.node(id).children()).filter(is_tuple).collect();
    thin(metadata, lists, sites);
}

/// Drops the entries of nodes that start with themselves, such as the properties of loops.
pub(super) fn properties(module: &mut Module, sites: &mut Sites) {
    let metadata = &mut module.context.metadata;
    let names_itself = |&id: &NodeId| {
        let node = metadata.node(id);
        node.kind == NodeKind::Tuple && node.operands.first() == Some(&Md::Node(id))
    };
    thin(metadata, metadata.ids().filter(names_itself).collect(), sites);
}

fn thin(metadata: &mut Metadata, lists: BTreeSet<NodeId>, sites: &mut Sites) {
    for id in lists {
        let list = metadata.node(id);
        let stays = |&entry: &Md| entry == Md::Node(id) || !sites.take();
        let kept: Vec<_> = list.operands.iter().copied().filter(stays).collect();
        if kept.len() < list.operands.len() {
            metadata.define(id, NodeKind::Tuple, list.distinct, &kept);
        }
    }
}

/// Drops attachments and debug records.
pub(super) fn attachments(module: &mut Module, sites: &mut Sites) {
    let Module { context, functions } = module;
    for &id in &context.global_order {
        context.globals[id].attachments.retain(|_| !sites.take());
    }
    for func in functions.values_mut() {
        for inst in func.inst_ids() {
            if func.records(inst).next().is_some() && sites.take() {
                func.clear_records(inst);
            }
            let inst = &mut func[inst];
            sites.reset(&mut inst.debug_loc, None);
            let attached = context.metadata.attachments(inst.attachments).iter();
            for kind in sites.choose::<_, Vec<MdKind>>(attached.map(|it| it.kind)) {
                inst.attachments = context.metadata.attach(inst.attachments, kind, None);
            }
        }
    }
}

/// Has each compile unit list nothing, so that only what a function describes remains.
pub(super) fn empty_unit_lists(context: &mut Context) {
    let lists = [Field::Enums, Field::RetainedTypes, Field::Globals, Field::Imports, Field::Macros];
    for unit in context.named_metadata("llvm.dbg.cu").to_vec() {
        let node = context.metadata.node(unit);
        let (kind, mut operands) = (node.kind, node.operands.to_vec());
        for position in lists.into_iter().filter_map(|field| kind.position(field)) {
            operands[position] = Md::Null;
        }
        context.metadata.define(unit, kind, true, &operands);
    }
}
