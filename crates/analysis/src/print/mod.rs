//! The analyses as `opt`'s `print<…>` passes write them, byte for byte.

mod loops;
mod trees;
mod uniformity;

use std::cell::LazyCell;
use std::io::{self, Write};

use cranelift_entity::SecondaryMap;
use irlens_ir::print::{LocalNumbers, Numbering, Printer};
use irlens_ir::{BlockId, Context, Function};

pub use self::loops::loops;
pub use self::trees::{dominators, post_dominators};
pub use self::uniformity::{uniformity, with_sorted_lists};
use crate::{CycleId, CycleInfo};

/// `print<cycles>`
pub fn cycles(out: &mut dyn Write, context: &Context, function: &Function) -> io::Result<()> {
    title(out, "CycleInfo for function: ", context, function, "\n")?;
    let cycles = CycleInfo::new(function);
    let labels = LazyCell::new(|| Labels::new(context, function));
    for cycle in cycles.iter() {
        indent(out, 4 * cycles.depth(cycle))?;
        out.write_all(&labels.cycle_line(&cycles, cycle))?;
    }
    Ok(())
}

/// The function's name, unquoted, between two texts.
fn title(
    out: &mut dyn Write,
    before: &str,
    context: &Context,
    function: &Function,
    after: &str,
) -> io::Result<()> {
    let name = context.name(context[function.global].name);
    out.write_all(&[before.as_bytes(), name, after.as_bytes()].concat())
}

fn indent(out: &mut dyn Write, columns: usize) -> io::Result<()> {
    out.write_all(&b" ".repeat(columns))
}

/// Each block as an operand, with its `%`.
fn operand_names(context: &Context, function: &Function) -> SecondaryMap<BlockId, String> {
    let numbering = Numbering::default();
    let printer = Printer::new(context, &numbering).in_function(function);
    function.blocks().map(|block| (block, printer.value(block))).collect()
}

/// Each block's name or number, with neither `%` nor quotes.
struct Labels(SecondaryMap<BlockId, Vec<u8>>);

impl Labels {
    fn new(context: &Context, function: &Function) -> Self {
        let numbers = LocalNumbers::of(function);
        let label = |block: BlockId| match numbers.get(block.into()) {
            Some(number) => number.to_string().into_bytes(),
            None => context.name(function.name(block)).to_vec(),
        };
        Self(function.blocks().map(|block| (block, label(block))).collect())
    }

    /// `depth=1: entries(a b) c d` and a newline.
    fn cycle_line(&self, cycles: &CycleInfo<'_>, cycle: CycleId) -> Vec<u8> {
        let entries: Vec<_> = cycles.entries(cycle).collect();
        let labels: Vec<_> = entries.iter().map(|&entry| &self.0[entry][..]).collect();
        let mut line = format!("depth={}: entries(", cycles.depth(cycle)).into_bytes();
        line.extend(labels.join(&b' '));
        line.push(b')');
        // The entries come in the order of the blocks.
        let mut entries = entries.iter().peekable();
        for block in cycles.blocks(cycle) {
            if entries.next_if_eq(&block).is_none() {
                line.push(b' ');
                line.extend_from_slice(&self.0[*block]);
            }
        }
        line.push(b'\n');
        line
    }
}
