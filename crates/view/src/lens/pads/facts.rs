//! What there is to know about each pad, for people and for `--json`.

use irlens_ir::{InstId, Op};
use irlens_protocol::pads::{PadEdge, PadReport, PadsReport};
use irlens_protocol::{Document, Text, text};
use irlens_transform::pads::{Clause, Pad, pads};
use irlens_transform::split::Refusal;

use crate::lens::split::Reason;
use crate::{Subject, count};

/// The pads of a function, for `--json`.
pub fn report(subject: &Subject) -> PadsReport {
    let func = subject.function;
    let edge = |&branch: &InstId| PadEdge {
        from: subject.name(func.block_of(branch)),
        terminator: func[branch].op.name().to_owned(),
    };
    let describe = |pad: Pad| PadReport {
        block: subject.name(func.block_of(pad.inst)),
        kind: func[pad.inst].op.name().to_owned(),
        value: subject.name(pad.inst),
        edges: pad.entered_by.iter().map(edge).collect(),
        clauses: pad.clauses.iter().map(|&it| clause(subject, it).to_string()).collect(),
        parent: pad.parent.map(|parent| subject.name(parent)),
        blocks: pad.blocks.iter().map(|&block| subject.name(block)).collect(),
        insertion_point: insertion_index(subject, &pad),
        forbids: pad.forbids.iter().map(|&refusal| Reason::of(subject, refusal).report()).collect(),
    };
    let pads = pads(subject.context, func).into_iter().map(describe).collect();
    PadsReport { personality: personality(subject), pads }
}

/// The pads of a function, for the terminal; empty if it has none.
pub fn document(subject: &Subject) -> Document {
    let pads = pads(subject.context, subject.function);
    let mut document = Document::default();
    if let Some(personality) = personality(subject).filter(|_| !pads.is_empty()) {
        let summary = format!(": {}, personality ", count(pads.len(), "pad"));
        document.title(text![
            Text::code(subject.function_name()),
            summary,
            Text::code(personality)
        ]);
    }
    for pad in &pads {
        let forbids = Text::list(pad.forbids.iter().map(|&refusal| forbidden(refusal).into()));
        document.heading(headline(subject, pad));
        document.facts(facts(subject, pad).into_iter().chain([("Forbids", forbids)]));
    }
    document
}

pub(super) fn personality(subject: &Subject) -> Option<String> {
    subject.function.prototype(subject.context).personality.map(|routine| subject.name(routine))
}

pub(super) fn headline(subject: &Subject, pad: &Pad) -> Text {
    let func = subject.function;
    text![
        subject.link(func.block_of(pad.inst)),
        ": ",
        Text::code(func[pad.inst].op.name()),
        " ",
        subject.link(pad.inst)
    ]
}

pub(super) fn facts(subject: &Subject, pad: &Pad) -> Vec<(&'static str, Text)> {
    let func = subject.function;
    let op = func[pad.inst].op;
    let is_landing_pad = matches!(op, Op::LandingPad { .. });
    let edges = pad.entered_by.iter().map(|&branch| {
        text![subject.link(func.block_of(branch)), format!(" (`{}`)", func[branch].op.name())]
    });
    let clauses = match op {
        Op::LandingPad { .. } => "Clauses",
        Op::CatchSwitch { .. } => "Handlers",
        _ => "Arguments",
    };
    let mut facts = vec![
        ("Entered from", list_or_none(edges)),
        (clauses, list_or_none(pad.clauses.iter().map(|&it| clause(subject, it)))),
    ];
    if !is_landing_pad {
        facts.push(("Parent", list_or_none(pad.parent.map(|parent| subject.link(parent)))));
    }
    if let Op::CatchSwitch { .. } = op {
        let next = func.unwind_target(pad.inst).map(|block| subject.link(block));
        facts.push(("Unwinds to", next.unwrap_or_else(|| "the caller".into())));
    } else {
        let blocks = list_or_none(pad.blocks.iter().map(|&block| subject.link(block)));
        facts.push((if is_landing_pad { "Dominates" } else { "Funclet" }, blocks));
    }
    let point = pad.insertion_point.zip(insertion_index(subject, pad));
    let point = point.map(|(inst, index)| text![format!("{index}, before "), subject.quote(inst)]);
    facts.push(("Insertion point", list_or_none(point)));
    facts
}

fn insertion_index(subject: &Subject, pad: &Pad) -> Option<usize> {
    let mut insts = subject.function.insts(subject.function.block_of(pad.inst));
    insts.position(|inst| Some(inst) == pad.insertion_point)
}

fn list_or_none(items: impl IntoIterator<Item = Text>) -> Text {
    Some(Text::list(items)).filter(|list| !list.0.is_empty()).unwrap_or_else(|| "none".into())
}

fn clause(subject: &Subject, clause: Clause) -> Text {
    let typed = |value| subject.printer().typed_value(value);
    match clause {
        Clause::Cleanup => Text::code("cleanup"),
        Clause::Catch(value) => Text::code(format!("catch {}", typed(value))),
        Clause::Filter(value) => Text::code(format!("filter {}", typed(value))),
        Clause::Handler(block) => subject.link(block),
        Clause::Argument(value) => Text::code(typed(value)),
    }
}

/// What one of a pad's rules forbids, in a few words.
fn forbidden(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::CatchSwitchBlock { .. } => "any split of its block",
        Refusal::BackEdgeIntoPad { .. } => "a branch back to it",
        Refusal::UnwindEdge { .. } => "a plain block on its edges",
        Refusal::FuncletPad { .. } => "splitting its predecessors",
        Refusal::TokenThroughPhi { .. } => "splitting only some of its predecessors",
        Refusal::HeartLeavesHeader { .. } => "moving its cycle's heart",
        _ => "a split ahead of it",
    }
}
