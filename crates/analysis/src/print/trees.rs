//! `print<domtree>` and `print<postdomtree>`.

use std::io::{self, Write};

use irlens_ir::{BlockId, Context, Function};

use super::{indent, operand_names, title};
use crate::{DomTree, PostDomTree};

/// `print<domtree>`
pub fn dominators(out: &mut dyn Write, context: &Context, function: &Function) -> io::Result<()> {
    heading(out, "Dominator", context, function)?;
    body(out, context, function, DomTree::new(function).preorder(), &[function.entry()])
}

/// `print<postdomtree>`
pub fn post_dominators(
    out: &mut dyn Write,
    context: &Context,
    function: &Function,
) -> io::Result<()> {
    heading(out, "PostDominator", context, function)?;
    node(out, " <<exit node>>", 0)?;
    let tree = PostDomTree::new(function);
    let below_exit = tree.preorder().map(|(block, depth)| (block, depth + 1));
    body(out, context, function, below_exit, tree.roots())
}

fn heading(
    out: &mut dyn Write,
    kind: &str,
    context: &Context,
    function: &Function,
) -> io::Result<()> {
    title(out, &format!("{kind}Tree for function: "), context, function, "\n")?;
    writeln!(out, "=============================--------------------------------")?;
    writeln!(out, "Inorder {kind} Tree: DFSNumbers invalid: 0 slow queries.")
}

fn body(
    out: &mut dyn Write,
    context: &Context,
    function: &Function,
    nodes: impl Iterator<Item = (BlockId, usize)>,
    roots: &[BlockId],
) -> io::Result<()> {
    let names = operand_names(context, function);
    for (block, depth) in nodes {
        node(out, &names[block], depth)?;
    }
    write!(out, "Roots: ")?;
    roots.iter().try_for_each(|&root| write!(out, "{} ", names[root]))?;
    writeln!(out)
}

/// The braces hold the node's interval, which LLVM has not computed when it prints.
fn node(out: &mut dyn Write, name: &str, depth: usize) -> io::Result<()> {
    indent(out, 2 * (depth + 1))?;
    writeln!(out, "[{}] {name} {{4294967295,4294967295}} [{depth}]", depth + 1)
}
