//! A split as the page, the command line and a sentence each name it.

use irlens_ir::{BlockId, Context, InstId};
use irlens_protocol::split::Target;
use irlens_protocol::{Place, Text, text};
use irlens_transform::split::Split;

use crate::Subject;

/// The fuzzer's split as the page and the command line offer it: with the condition `true`.
pub fn fuzzer_split(context: &mut Context, before: InstId) -> Split {
    Split::Fuzzer { before, condition: context.bool(true).into() }
}

/// The split that `target` names, unless it is stale. `context` is the draft's.
pub(super) fn resolve(subject: &Subject, context: &mut Context, target: &Target) -> Option<Split> {
    let at = |&block: &u32| subject.block_at(Place::Block { block });
    Some(match target {
        Target::Gap(place) => Split::Before(subject.inst_at(*place)?),
        Target::BackEdge(place) => fuzzer_split(context, subject.inst_at(*place)?),
        Target::Edge { from, to } => Split::Edge { from: at(from)?, to: at(to)? },
        Target::Predecessors { block, moved } => Split::Predecessors {
            block: at(block)?,
            moved: moved.iter().map(at).collect::<Option<_>>()?,
        },
    })
}

pub(super) fn target(subject: &Subject, split: &Split) -> Target {
    let position = |&block: &BlockId| subject.position(block);
    match split {
        Split::Before(inst) => Target::Gap(subject.gap_place(*inst)),
        Split::Fuzzer { before, .. } => Target::BackEdge(subject.gap_place(*before)),
        Split::Edge { from, to } => Target::Edge { from: position(from), to: position(to) },
        Split::Predecessors { block, moved } => Target::Predecessors {
            block: position(block),
            moved: moved.iter().map(position).collect(),
        },
    }
}

/// What `split` splits, to follow the word "split".
pub(super) fn describe(subject: &Subject, split: &Split) -> Text {
    let gap = |inst| {
        let before = Text::link(subject.brief(inst, QUOTE_COLUMNS), subject.gap_place(inst));
        text![subject.link(subject.function.block_of(inst)), " before ", before]
    };
    match *split {
        Split::Before(inst) => gap(inst),
        Split::Fuzzer { before, .. } => text![gap(before), ", with a back edge"],
        Split::Edge { from, to } => {
            text!["the edge from ", subject.link(from), " to ", subject.link(to)]
        }
        Split::Predecessors { block, ref moved } => {
            let names = Text::list(moved.iter().map(|&from| subject.link(from)));
            text![names, " off the predecessors of ", subject.link(block)]
        }
    }
}

/// How much of an instruction a title quotes.
const QUOTE_COLUMNS: usize = 40;

/// A step's title, such as "split %lpad".
pub(super) fn title(subject: &Subject, split: &Split) -> String {
    let home = |inst| subject.name(subject.function.block_of(inst));
    match *split {
        Split::Before(inst) => format!("split {}", home(inst)),
        Split::Fuzzer { before, .. } => format!("fuzzer's split of {}", home(before)),
        Split::Edge { from, to } => format!("split {} → {}", subject.name(from), subject.name(to)),
        Split::Predecessors { block, .. } => {
            format!("split predecessors of {}", subject.name(block))
        }
    }
}

/// The arguments of `irlens split` that ask for `split`.
pub(super) fn arguments(subject: &Subject, split: &Split) -> Vec<String> {
    let func = subject.function;
    let name = |block: BlockId| subject.name(block)[1..].to_owned();
    let index =
        |inst| func.insts(func.block_of(inst)).take_while(|&it| it != inst).count().to_string();
    let (block, flag, value) = match *split {
        Split::Before(inst) | Split::Fuzzer { before: inst, .. } => {
            (func.block_of(inst), "--at", index(inst))
        }
        Split::Edge { from, to } => (from, "--edge-to", name(to)),
        Split::Predecessors { block, ref moved } => {
            (block, "--preds", moved.iter().copied().map(name).collect::<Vec<_>>().join(","))
        }
    };
    let words =
        ["--function", &subject.function_name()[1..], "--block", &name(block), flag, &value];
    let back_edge = matches!(split, Split::Fuzzer { .. }).then_some("--back-edge");
    words.into_iter().chain(back_edge).map(str::to_owned).collect()
}

/// `irlens COMMAND FILE ARGUMENTS`, quoted for a shell.
pub(super) fn command_line(command: &str, arguments: &[String]) -> String {
    let quoted = shlex::try_join(arguments.iter().map(String::as_str));
    format!("irlens {command} FILE {}", quoted.expect("printed names hold no NUL"))
}
