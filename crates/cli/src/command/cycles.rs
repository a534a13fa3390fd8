//! `irlens cycles`, and the printers of control flow for `irlens opt`.

use std::io::{self, Write};

use irlens_analysis::print;
use irlens_ir::{Context, FuncId, Function};
use irlens_view::Basis;
use irlens_view::lens::cycles::{cycles_document, cycles_report};

use crate::passes::{Pass, Printing, Run};
use crate::report::Analysis;

/// Show the cycle forest with its exits
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
}

/// The passes that `irlens opt` gets from here.
pub const PASSES: &[Pass] = &[
    Pass {
        name: "print<domtree>",
        run: Run::Print(|at, id, out| with(print::dominators, at, id, out)),
    },
    Pass {
        name: "print<postdomtree>",
        run: Run::Print(|at, id, out| with(print::post_dominators, at, id, out)),
    },
    Pass { name: "print<loops>", run: Run::Print(|at, id, out| with(print::loops, at, id, out)) },
    Pass { name: "print<cycles>", run: Run::Print(|at, id, out| with(print::cycles, at, id, out)) },
];

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.analysis.input.load()?;
    args.analysis.print(&workbench, Basis::Edges, cycles_report, cycles_document)
}

fn with(
    print: fn(&mut dyn Write, &Context, &Function) -> io::Result<()>,
    printing: &Printing,
    function: FuncId,
    out: &mut dyn Write,
) -> io::Result<()> {
    print(out, &printing.module.context, &printing.module.functions[function])
}
