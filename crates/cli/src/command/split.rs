//! `irlens split`

use anyhow::{Result, anyhow, bail};
use irlens_ir::BlockId;
use irlens_protocol::Outcome;
use irlens_transform::split::{self, Split};
use irlens_view::lens::split as lens;
use irlens_view::{Basis, Subject, count};

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::output::{self, Output};

/// Print the module after one split, or say why it is illegal
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The block to split, or that the edge leaves
    #[arg(long, short, value_name = "BLOCK")]
    block: String,
    #[command(flatten)]
    place: Where,
    /// With --at: make the fuzzer's split, in which the first half loops on itself
    #[arg(long, conflicts_with_all = ["edge_to", "preds"])]
    back_edge: bool,
    /// Make no check, and show the diff and the verifier rules that it breaks, in place of the module
    #[arg(long, conflicts_with_all = ["json", "output"])]
    try_anyway: bool,
    /// Print one JSON document, with the module or the refusal
    #[arg(long, conflicts_with = "output")]
    json: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Where {
    /// Split before the block's Nth instruction, counted from 0 with its phis
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Split the edge to this successor
    #[arg(long, value_name = "BLOCK")]
    edge_to: Option<String>,
    /// Lead these predecessors through a new block
    #[arg(long, value_name = "A,B")]
    preds: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let mut workbench = args.input.load()?;
    let function =
        args.input.function_where(&workbench, |it| it.find_block(&args.block).is_some())?;
    let mut split = args.plain_split(&workbench.subject(function))?;
    if let (Split::Before(before), true) = (&split, args.back_edge) {
        split = lens::fuzzer_split(&mut workbench.module_mut().context, *before);
    }
    let subject = workbench.subject(function);
    output::remark(&subject.doubts(Basis::Calls));
    let (mut report, caveat) = (lens::report(&subject, &split), lens::caveat(&subject, &split));
    if args.try_anyway {
        let action = lens::forced(&subject, &split);
        if let Outcome::Shown(preview) = irlens_view::outcome(&workbench, function, &action, true) {
            output::document(&preview)?;
        }
        return report.refusal.map_or(Ok(()), |it| bail!("the split is forbidden [{}]", it.rule));
    }

    drop(subject);
    let module = workbench.module_mut();
    let made = split::apply(&mut module.context, &mut module.functions[function], &split);
    let subject = workbench.subject(function);
    if args.json {
        report.block = made.ok().map(|new| subject.name(new));
        report.module =
            made.ok().map(|_| String::from_utf8_lossy(&workbench.module().to_bytes()).into());
        output::json(&report)?;
    }
    made.map_err(|refusal| Failure::Refused(lens::refused(&subject, &split, refusal)))?;
    if !args.json {
        output::remark(&caveat);
        args.output.module(workbench.module())?;
    }
    Ok(())
}

impl Args {
    /// What is to be split, whatever `--back-edge` says.
    fn plain_split(&self, subject: &Subject) -> Result<Split> {
        let block = input::block(subject, &self.block)?;
        if let Some(name) = &self.place.edge_to {
            return Ok(Split::Edge { from: block, to: input::block(subject, name)? });
        }
        if let Some(names) = &self.place.preds {
            return Ok(Split::Predecessors { block, moved: blocks(subject, names)? });
        }
        let index = self.place.at.expect("one way to split is required");
        let insts = subject.function.insts(block);
        let before = insts.clone().nth(index).ok_or_else(|| {
            let length = count(insts.count(), "instruction");
            anyhow!(
                "{} has {length}, counted from 0, so none is number {index}",
                subject.name(block)
            )
        })?;
        Ok(Split::Before(before))
    }
}

/// The blocks of a list. A comma between quotes is part of a name.
fn blocks(subject: &Subject, names: &str) -> Result<Vec<BlockId>> {
    let mut is_quoted = false;
    let names = names.split(|c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    });
    names.map(|name| input::block(subject, name.trim())).collect()
}
