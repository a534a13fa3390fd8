//! `print<uniformity>`.

use std::cell::LazyCell;
use std::io::{self, Write};

use foldhash::HashSet;
use irlens_ir::print::{LoneNumbering, Printer};
use irlens_ir::{BlockId, Context, InstId};

use super::{Labels, title};
use crate::{CycleId, CycleInfo, DomTree, Effect, Uniformity};

const TEMPORAL_HEADING: &str = "\nTEMPORAL DIVERGENCE LIST:\n";

/// `print<uniformity>`. The lists at its head, whose order LLVM leaves to hash tables, come in the
/// order of discovery.
pub fn uniformity(
    out: &mut dyn Write,
    context: &Context,
    numbering: &LoneNumbering<'_>,
    uniformity: &Uniformity<'_>,
) -> io::Result<()> {
    let function = uniformity.function();
    title(out, "UniformityInfo for function '", context, function, "':\n")?;
    let args: Vec<_> = function.args().filter(|&arg| uniformity.is_divergent(arg)).collect();
    if args.is_empty() && !function.all_insts().any(|inst| uniformity.is_divergent(inst)) {
        return writeln!(out, "ALL VALUES UNIFORM");
    }

    let own_nodes = numbering.in_function(function);
    let all_nodes = LazyCell::new(|| numbering.with_all_nodes(function));
    let printer = Printer::new(context, &own_nodes).in_function(function);
    let node_printer = LazyCell::new(|| Printer::new(context, &all_nodes).in_function(function));
    let text = |inst| {
        if LoneNumbering::names_a_node(function, inst) {
            node_printer.inst(inst)
        } else {
            printer.inst(inst)
        }
    };
    let mut report =
        Report { out, uniformity, labels: Labels::new(context, function), text: &text };
    let args = args.into_iter().map(|arg| format!("DIVERGENT: {}\n", printer.typed_value(arg)));
    list(report.out, "DIVERGENT ARGUMENTS", args.map(String::into_bytes))?;
    report.cycle_lists()?;
    report.temporal_uses()?;
    function.blocks().try_for_each(|block| report.block(block))
}

/// What `print<uniformity>` says of one function, with the entries of each list at its head sorted,
/// so that two such texts can be compared.
pub fn with_sorted_lists(printed: &str) -> String {
    let (head, blocks) = printed.split_at(printed.find("\nBLOCK ").unwrap_or(printed.len()));
    let (lists, uses) = head.split_once(TEMPORAL_HEADING).unwrap_or((head, ""));
    let mut lines: Vec<_> = lists.split_inclusive('\n').collect();
    let is_entry = |line: &str| line.starts_with("  ");
    lines.chunk_by_mut(|a, b| is_entry(a) && is_entry(b)).for_each(<[_]>::sort_unstable);
    let mut uses: Vec<_> = uses.split_inclusive("\n\n").collect();
    uses.sort_unstable();
    let heading = if uses.is_empty() { "" } else { TEMPORAL_HEADING };
    [&lines.concat(), heading, &uses.concat(), blocks].concat()
}

struct Report<'a> {
    out: &'a mut dyn Write,
    uniformity: &'a Uniformity<'a>,
    labels: Labels,
    text: &'a dyn Fn(InstId) -> String,
}

impl Report<'_> {
    fn cycle_lists(&mut self) -> io::Result<()> {
        let line = |cycle| self.labels.cycle_line(self.uniformity.cycles(), cycle);
        let assumed = self.uniformity.effects().iter().filter_map(|&(effect, _)| match effect {
            Effect::Assumed { cycle, .. } => Some(cycle),
            _ => None,
        });
        list(self.out, "CYCLES ASSUMED DIVERGENT", assumed.map(line))?;
        let left = self.uniformity.left_cycles().iter().map(|&(cycle, _)| cycle);
        list(self.out, "CYCLES WITH DIVERGENT EXIT", left.map(line))
    }

    fn temporal_uses(&mut self) -> io::Result<()> {
        let cycles = self.uniformity.cycles();
        let dominators = LazyCell::new(|| DomTree::new(cycles.function()));
        let mut heading = Some(TEMPORAL_HEADING);
        for &(cycle, _) in self.uniformity.left_cycles().iter().filter(|&&(_, is_listed)| is_listed)
        {
            let above_exits = LazyCell::new(|| blocks_above_exits(cycles, cycle, &dominators));
            let line = LazyCell::new(|| self.labels.cycle_line(cycles, cycle));
            for (value, user) in outside_uses(cycles, cycle) {
                if !above_exits.contains(&cycles.function().block_of(value)) {
                    continue;
                }
                write!(self.out, "{}", heading.take().unwrap_or_default())?;
                writeln!(self.out, "Value         :  {}", (self.text)(value))?;
                writeln!(self.out, "Used by       :  {}", (self.text)(user))?;
                self.out.write_all(&[&b"Outside cycle :"[..], &line, b"\n"].concat())?;
            }
        }
        Ok(())
    }

    fn block(&mut self, block: BlockId) -> io::Result<()> {
        let function = self.uniformity.function();
        self.out
            .write_all(&[&b"\nBLOCK "[..], &self.labels.0[block], b"\nDEFINITIONS\n"].concat())?;
        for inst in function.insts(block) {
            if inst == function.terminator(block) {
                writeln!(self.out, "TERMINATORS")?;
            }
            let verdict = if self.uniformity.is_divergent(inst) { "DIVERGENT:" } else { "" };
            writeln!(self.out, "{verdict:>12}   {}", (self.text)(inst))?;
        }
        writeln!(self.out, "END BLOCK")
    }
}

/// Indented lines under a heading, or nothing if there are none.
fn list(
    out: &mut dyn Write,
    heading: &str,
    lines: impl Iterator<Item = Vec<u8>>,
) -> io::Result<()> {
    for (index, line) in lines.enumerate() {
        if index == 0 {
            writeln!(out, "{heading}:")?;
        }
        out.write_all(b"  ")?;
        out.write_all(&line)?;
    }
    Ok(())
}

/// Each value of `cycle` with each of its users outside.
fn outside_uses(cycles: &CycleInfo<'_>, cycle: CycleId) -> impl Iterator<Item = (InstId, InstId)> {
    let function = cycles.function();
    let values = cycles.blocks(cycle).iter().flat_map(|&block| function.insts(block));
    let uses = values.flat_map(|value| function.users(value).map(move |user| (value, user)));
    uses.filter(move |&(_, user)| !cycles.contains(cycle, function.block_of(user)))
}

/// The blocks of `cycle` that dominate one of its exits. LLVM lists only their values.
fn blocks_above_exits(
    cycles: &CycleInfo<'_>,
    cycle: CycleId,
    dominators: &DomTree<'_>,
) -> HashSet<BlockId> {
    let mut blocks = HashSet::default();
    for &exit in cycles.exits(cycle) {
        let mut above = dominators.parent(exit);
        while let Some(block) = above.filter(|&it| cycles.contains(cycle, it) && blocks.insert(it))
        {
            above = dominators.parent(block);
        }
    }
    blocks
}
