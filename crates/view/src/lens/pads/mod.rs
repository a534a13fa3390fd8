//! The pads lens: each exception pad, what reaches it and what it forbids.

mod facts;
mod overlay;

use irlens_ir::BlockId;
use irlens_protocol::split::Target;
use irlens_protocol::{
    Button, Command, Document, Lens, LensView, Part, Place, Row, Table, Text, Tone, View, text,
};
use irlens_transform::pads::{Pad, pads};
use irlens_transform::split::Refusal;

pub use self::facts::{document, report};
use super::split::{Reason, force};
use crate::{Subject, count};

pub(super) fn show(subject: &Subject, view: &View) -> LensView {
    let pads = pads(subject.context, subject.function);
    // An edge stands for the block that it enters.
    let block = view.selection.and_then(|place| {
        subject.edge_at(place).map(|(_, to)| to).or_else(|| subject.block_at(place))
    });
    let chosen = block.and_then(|block| {
        let own = pads.iter().find(|pad| subject.function.block_of(pad.inst) == block);
        own.or_else(|| pads.iter().find(|pad| pad.blocks.contains(&block)))
    });
    let inspector = match (chosen, block) {
        (Some(pad), Some(block)) => detail(subject, view, pad, block),
        _ => overview(subject, &pads, block),
    };
    LensView { overlay: overlay::overlay(subject, &pads, chosen), inspector }
}

fn overview(subject: &Subject, pads: &[Pad], selected: Option<BlockId>) -> Document {
    let func = subject.function;
    let mut document = Document::default();
    document.title(text!["Exception pads of ", Text::code(subject.function_name())]);
    if pads.is_empty() {
        document.verdict(
            Tone::Neutral,
            None,
            "It has none: nothing in it catches an exception or cleans up after one.",
        );
        return document;
    }
    let personality = facts::personality(subject).map(Text::code).unwrap_or_default();
    document.verdict(
        Tone::Info,
        None,
        text![count(pads.len(), "pad"), ", with the personality ", personality, "."],
    );
    if let Some(block) = selected {
        let unwind = func.unwind_target(func.terminator(block));
        let unwinds = unwind.map(|pad| text![", and unwinds to ", subject.link(pad)]);
        document.paragraph(text![
            subject.link(block),
            " belongs to no pad",
            unwinds.unwrap_or_default(),
            "."
        ]);
    }
    let row = |pad: &Pad| {
        let block = func.block_of(pad.inst);
        let cells = [
            subject.link(block),
            Text::code(func[pad.inst].op.name()),
            pad.entered_by.len().to_string().into(),
        ];
        Row { command: Some(Command::Select(subject.block_place(block))), ..Row::new(cells) }
    };
    let columns = ["Block", "Pad", "Edges in"].map(Text::from).to_vec();
    document.push(Part::Table(Table { columns, rows: pads.iter().map(row).collect() }));
    document.note("Click a pad to see what reaches it and what it forbids.");
    document
}

fn detail(subject: &Subject, view: &View, pad: &Pad, selected: BlockId) -> Document {
    let mut document = Document::default();
    document.title(facts::headline(subject, pad));
    if selected != subject.function.block_of(pad.inst) {
        document.paragraph(text![subject.link(selected), " belongs to this pad."]);
    }
    document.facts(facts::facts(subject, pad)).heading("What it forbids");
    for &refusal in &pad.forbids {
        Reason::of(subject, refusal).state(Tone::Bad, &mut document);
        let Some((target, place)) = example(subject, pad, refusal) else { continue };
        let in_split_lens = View { lens: Lens::Split, selection: Some(place), ..view.clone() };
        document.buttons([
            Button::new("Try it anyway", force(target)),
            Button::new("Show in Split", Command::Show(in_split_lens.into())),
        ]);
    }
    document
}

/// A split that runs into `refusal`, and the place that the split lens shows it at.
fn example(subject: &Subject, pad: &Pad, refusal: Refusal) -> Option<(Target, Place)> {
    let func = subject.function;
    let block = func.block_of(pad.inst);
    let from = pad.entered_by.first().map(|&branch| func.block_of(branch));
    match refusal {
        Refusal::BackEdgeIntoPad { .. } => {
            let gap = subject.gap_place(pad.insertion_point?);
            Some((Target::BackEdge(gap), gap))
        }
        Refusal::UnwindEdge { branch, .. } => {
            let target =
                Target::Edge { from: subject.position(from?), to: subject.position(block) };
            Some((target, overlay::edges_into(subject, branch, block).next()?))
        }
        Refusal::FuncletPad { .. } | Refusal::TokenThroughPhi { .. } => {
            let moved = vec![subject.position(from?)];
            Some((
                Target::Predecessors { block: subject.position(block), moved },
                subject.block_place(block),
            ))
        }
        _ => Some((Target::Gap(subject.gap_place(pad.inst)), subject.gap_place(pad.inst))),
    }
}
