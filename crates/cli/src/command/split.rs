//! `irlens split`

use anyhow::{Result, anyhow};
use irlens_ir::{BlockId, Context};
use irlens_protocol::Outcome;
use irlens_transform::split::{self, Split};
use irlens_view::lens::split as lens;
use irlens_view::{Subject, count};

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
    let workbench = args.input.load()?;
    let function = args.input.function(&workbench)?;
    let subject = &workbench.subject(function);
    let mut module = workbench.module().clone();
    let split = args.split(subject, &mut module.context)?;

    output::remark(&subject.doubts(irlens_view::Basis::Calls));
    if args.try_anyway {
        if let Outcome::Shown(preview) =
            irlens_view::outcome(&workbench, function, &lens::forced(subject, &split), true)
        {
            output::document(&preview)?;
        }
        let rule = lens::report(subject, &split).refusal.map(|refusal| refusal.rule);
        return rule.map_or(Ok(()), |rule| Err(anyhow!("the split is forbidden [{rule}]")));
    }
    let made = split::apply(&mut module.context, &mut module.functions[function], &split);
    if args.json {
        let mut report = lens::report(subject, &split);
        if let Ok(new) = made {
            report.block =
                Some(subject.edited(&module.context, &module.functions[function]).name(new));
            report.module = Some(String::from_utf8_lossy(&module.to_bytes()).into());
        }
        output::json(&report)?;
    }
    made.map_err(|refusal| Failure::Refused(lens::refused(subject, &split, refusal)))?;
    if !args.json {
        output::remark(&lens::caveat(subject, &split));
        args.output.module(&module)?;
    }
    Ok(())
}

impl Args {
    fn split(&self, subject: &Subject, context: &mut Context) -> Result<Split> {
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
        Ok(if self.back_edge { lens::fuzzer_split(context, before) } else { Split::Before(before) })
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
