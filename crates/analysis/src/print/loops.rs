//! `print<loops>`.

use std::cell::LazyCell;
use std::io::{self, Write};

use cranelift_entity::SecondaryMap;
use irlens_ir::{BlockId, Context, Function, InstId, Md, MdKind, NodeId};

use super::{indent, operand_names, title};
use crate::LoopInfo;

/// `print<loops>`
pub fn loops(out: &mut dyn Write, context: &Context, function: &Function) -> io::Result<()> {
    title(out, "Loop info for function '", context, function, "':\n")?;
    let loops = LoopInfo::new(function);
    let names = LazyCell::new(|| operand_names(context, function));
    let mut last_printed_in = SecondaryMap::new();
    for (id, depth) in loops.preorder() {
        let blocks = loops.blocks(id);
        blocks.iter().for_each(|&block| last_printed_in[block] = Some(id));
        let is_latch = |block| function.successors(block).any(|next| next == blocks[0]);
        let is_exiting =
            |block| function.successors(block).any(|to| last_printed_in[to] != Some(id));

        let latches = blocks.iter().copied().filter(|&block| is_latch(block));
        let is_parallel = loop_id(context, function, latches)
            .is_some_and(|node| is_annotated_parallel(context, function, &blocks, node));
        indent(out, 4 * (depth - 1))?;
        write!(
            out,
            "{}Loop at depth {depth} containing: ",
            if is_parallel { "Parallel " } else { "" }
        )?;
        for &block in &blocks {
            let name = &names[block];
            if block == blocks[0] {
                write!(out, "{name}<header>")
            } else {
                write!(out, ",{name}")
            }?;
            if is_latch(block) {
                write!(out, "<latch>")?;
            }
            if is_exiting(block) {
                write!(out, "<exiting>")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The `!llvm.loop` that all latches share, which has to start with itself.
fn loop_id(
    context: &Context,
    function: &Function,
    latches: impl Iterator<Item = BlockId>,
) -> Option<NodeId> {
    let metadata = &context.metadata;
    let attached =
        |latch| metadata.attached(function[function.terminator(latch)].attachments, MdKind::LOOP);
    let mut nodes = latches.map(attached);
    let node = nodes.next()??;
    let starts_with_itself = metadata.node(node).elements().first() == Some(&Md::Node(node));
    (starts_with_itself && nodes.all(|other| other == Some(node))).then_some(node)
}

/// Whether every access in the loop is declared independent of other iterations.
fn is_annotated_parallel(
    context: &Context,
    function: &Function,
    blocks: &[BlockId],
    loop_id: NodeId,
) -> bool {
    let elements = |node| context.metadata.node(node).elements();
    let mut options = elements(loop_id).iter().filter_map(|option| option.as_node());
    let parallel_groups = options.find_map(|option| {
        let (&name, groups) = elements(option).split_first()?;
        (context.md_string(name)? == b"llvm.loop.parallel_accesses").then_some(groups)
    });
    let is_parallel = |group: &Md| parallel_groups.is_some_and(|groups| groups.contains(group));
    let is_independent = |inst: InstId| {
        let attached = |kind| context.metadata.attached(function[inst].attachments, kind);
        // The attachment is one group, or a list of them.
        let has_group =
            |node| is_parallel(&Md::Node(node)) || elements(node).iter().any(is_parallel);
        attached(MdKind::ACCESS_GROUP).is_some_and(has_group)
            || attached(MdKind::PARALLEL_LOOP_ACCESS)
                .is_some_and(|loops| elements(loops).contains(&Md::Node(loop_id)))
    };
    let insts = blocks.iter().flat_map(|&block| function.insts(block));
    insts.filter(|&inst| function.touches_memory(context, inst)).all(is_independent)
}
