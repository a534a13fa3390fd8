//! What the inspector says of a point, an edge or a block, and of the function as a whole.

use foldhash::HashSet;
use irlens_ir::{BlockId, InstId, Op};
use irlens_protocol::split::{Action, Target};
use irlens_protocol::{
    Button, Cell, Command, Document, Mark, Part, Place, Row, Table, Text, Tone, View, text,
};
use irlens_transform::split::{EdgeKind, Legality, Refusal, Split};
use itertools::Itertools;

use super::overlay::Answer;
use super::reasons::Reason;
use super::request::{arguments, command_line, describe, target};
use super::{force, make, preview};
use crate::{Subject, count};

/// Writes the inspector's document, and marks the places that it speaks of.
pub(super) struct Inspector<'a, 's> {
    pub subject: &'a Subject<'s>,
    pub legality: &'a Legality<'s>,
    pub view: &'a View,
    pub document: Document,
    pub marks: Vec<Mark>,
}

impl Inspector<'_, '_> {
    pub fn overview(&mut self, answers: &[Answer]) {
        let subject = self.subject;
        let forbidden = |&(place, answer): &Answer| {
            let reason = Reason::of(subject, answer.err()?);
            let what = match subject.edge_at(place) {
                Some((from, to)) => text![subject.link(from), " → ", subject.link(to)],
                None => describe(subject, &Split::Before(subject.inst_at(place)?)),
            };
            let cells = [Cell { text: what, tone: Tone::Bad }, Text::code(reason.rule).into()];
            Some(Row { command: Some(Command::Select(place)), ..Row::new(cells) })
        };
        let rows: Vec<_> = answers.iter().filter_map(forbidden).collect();
        let summary = format!(
            "{} of {} may be split.",
            answers.len() - rows.len(),
            count(answers.len(), "place")
        );
        self.document
            .title(text!["Splitting ", Text::code(subject.function_name())])
            .verdict(Tone::Info, None, summary)
            .paragraph("Click between two instructions, on an edge, or on a block's name for its predecessors.");
        if !rows.is_empty() {
            let columns = vec!["Forbidden".into(), "Rule".into()];
            self.document.push(Part::Table(Table { columns, rows }));
        }
    }

    pub fn point(&mut self, before: InstId) {
        let func = self.subject.function;
        let block = func.block_of(before);
        let moved = func.insts(block).skip_while(|&inst| inst != before).count();
        let split = Split::Before(before);
        self.document.title(text!["Split ", describe(self.subject, &split)]);
        let effect = format!("{} would move to a new block, which ", count(moved, "instruction"));
        self.answer(&split, text![effect, self.subject.link(block), " then branches to."]);
        self.fuzzer(before);
    }

    /// The fuzzer's split at `before`, or at the nearest point where the block can be cut.
    fn fuzzer(&mut self, before: InstId) {
        let (subject, block) = (self.subject, self.subject.function.block_of(before));
        let is_legal = self.legality.check(&Split::Before(before)).is_ok();
        let point = match self.legality.nearest(&Split::Before(before)) {
            Some(Split::Before(nearest)) => {
                self.legality.points(block).into_iter().find(|point| point.before == nearest)
            }
            _ => None,
        };
        let Some(point) = point else { return };
        let target = Target::BackEdge(subject.gap_place(point.before));
        let document = &mut self.document;
        document.heading(if is_legal {
            "The fuzzer's split"
        } else {
            "The fuzzer's split, at the nearest legal point"
        });
        let try_anyway = Button::new("Try the back edge anyway", force(target.clone()));
        if let Err(refusal) = point.fuzzer {
            let reason = Reason::of(subject, refusal);
            reason.compare(reason.state(Tone::Bad, document).buttons([try_anyway]));
        } else if let Err(refusal) = self.legality.back_edge(block) {
            let reason = Reason::of(subject, refusal);
            let buttons = [Button::new("Split as the fuzzer does", make(target)), try_anyway];
            reason.compare(reason.state(Tone::Warning, document).buttons(buttons));
        } else {
            let phis = match subject.function.phis(block).count() {
                0 => String::new(),
                phis => format!(", with `poison` for the new edge in {}", count(phis, "phi")),
            };
            let buttons = [
                Button::new("Split with a back edge", make(target.clone())),
                Button::new("Preview", preview(Action::Split(target))),
            ];
            let effect =
                text!["What stays in ", subject.link(block), " may loop on itself", phis, "."];
            document.verdict(Tone::Good, None, effect).buttons(buttons);
        }
    }

    pub fn edge(&mut self, from: BlockId, to: BlockId) {
        let (subject, split) = (self.subject, Split::Edge { from, to });
        let (source, target) = (subject.link(from), subject.link(to));
        let effect = match EdgeKind::of(subject.function, from, to) {
            EdgeKind::Critical => text![
                "This edge is critical: ",
                source,
                " has another way out and ",
                target,
                " another way in. It would get a block of its own."
            ],
            EdgeKind::OnlyWayIn => {
                let moved = match (subject.function.phis(to).next(), subject.function.pad(to)) {
                    (None, None) => "",
                    (Some(_), None) => ", and take its phis",
                    (None, Some(_)) => ", and take its pad",
                    (Some(_), Some(_)) => ", and take its phis and its pad",
                };
                text![
                    "This is the only way into ",
                    target,
                    ". A new block would go ahead of it",
                    moved,
                    "."
                ]
            }
            EdgeKind::OnlyWayOut => {
                text![
                    "This is the only way out of ",
                    source,
                    ". Its terminator would move to a new block."
                ]
            }
        };
        self.document.title(text!["Split ", describe(subject, &split)]);
        self.answer(&split, effect);
        if subject.function.successors(from).filter(|&next| next == to).count() > 1 {
            self.document.note("Several edges join these two blocks. `SplitEdge` takes the first.");
        }
    }

    pub fn predecessors(&mut self, block: BlockId) {
        let (subject, func) = (self.subject, self.subject.function);
        let all: Vec<_> = func.predecessors(block).unique().collect();
        self.document.title(text!["Split the predecessors of ", subject.link(block)]);
        let Some(&first) = all.first() else {
            self.document.verdict(
                Tone::Neutral,
                None,
                "It has none. Click between two instructions to split the block itself.",
            );
            return;
        };
        let ticked: HashSet<_> = match &self.view.options.split.ticked {
            Some((owner, names)) if *owner == subject.name(block) => {
                names.iter().cloned().collect()
            }
            _ => HashSet::from_iter([subject.name(first)]),
        };
        let moved: Vec<_> =
            all.iter().copied().filter(|&from| ticked.contains(&subject.name(from))).collect();
        let mut effect = text![
            count(moved.len(), "predecessor"),
            " would reach ",
            subject.link(block),
            " through a new block"
        ];
        if func.pad(block).is_some_and(|pad| matches!(func[pad].op, Op::LandingPad { .. })) {
            effect.push(", with a clone of the `landingpad`");
            if moved.len() < all.len() {
                effect.push("; the rest would get a block and a clone of their own");
            }
        }
        effect.push(".");
        self.answer(&Split::Predecessors { block, moved: moved.clone() }, effect);
        self.tick_list(block, &all, &moved);
    }

    /// A row for each predecessor, which a click ticks or unticks.
    fn tick_list(&mut self, block: BlockId, all: &[BlockId], moved: &[BlockId]) {
        let subject = self.subject;
        let names: Vec<_> = moved.iter().map(|&from| subject.name(from)).collect();
        let row = |&from: &BlockId| {
            let name = subject.name(from);
            let selected = names.contains(&name);
            let mut toggled: Vec<_> =
                names.iter().filter(|&other| *other != name).cloned().collect();
            toggled.extend((!selected).then(|| name.clone()));
            let mut view = self.view.clone();
            view.options.split.ticked = Some((subject.name(block), toggled));
            let cells = [if selected { "☑" } else { "☐" }.into(), Text::code(name)];
            Row { selected, command: Some(Command::Show(view.into())), ..Row::new(cells) }
        };
        let table = Table {
            columns: vec!["Moves".into(), "Predecessor".into()],
            rows: all.iter().map(row).collect(),
        };
        self.document.heading("Choose the predecessors").push(Part::Table(table));
        self.marks.extend(
            moved
                .iter()
                .map(|&from| Mark::new(subject.block_place(from), Tone::Info).badge("moves")),
        );
    }

    /// The verdict on `split` and its buttons. `effect` says what it does if it is legal.
    fn answer(&mut self, split: &Split, effect: Text) {
        let (subject, target) = (self.subject, target(self.subject, split));
        let Err(refusal) = self.legality.check(split) else {
            let buttons = [
                Button::primary("Split here", make(target.clone())),
                Button::new("Preview", preview(Action::Split(target))),
            ];
            let command = command_line("split", &arguments(subject, split));
            self.document
                .verdict(Tone::Good, None, effect)
                .buttons(buttons)
                .note(Text::code(command));
            return;
        };
        let reason = Reason::of(subject, refusal);
        if let Refusal::NoPredecessors { .. } = refusal {
            self.document.verdict(Tone::Neutral, None, reason.sentence);
            return;
        }
        let nearest = self.legality.nearest(split);
        let instead = nearest.iter().map(|nearest| {
            Button::primary(
                "Make the nearest legal split",
                make(super::request::target(subject, nearest)),
            )
        });
        let buttons = instead.chain([Button::new("Try it anyway", force(target))]);
        reason.state(Tone::Bad, &mut self.document).buttons(buttons);
        if let Some(nearest) = &nearest {
            self.document.paragraph(offer(subject, nearest));
        }
        reason.compare(&mut self.document);
        let cause = reason
            .places
            .first()
            .map(|&place| Mark::new(place, Tone::Bad).tooltip(&reason.sentence));
        self.marks.extend(cause);
    }
}

/// Says what can be done in place of a refused split.
pub(super) fn offer(subject: &Subject, nearest: &Split) -> Text {
    text!["Nearest legal split: ", describe(subject, nearest)]
}

/// The point, edge or block that a selection stands for.
pub(super) fn inspect(inspector: &mut Inspector, place: Place) -> Option<()> {
    let subject = inspector.subject;
    match place {
        Place::Instruction { .. } | Place::Gap { .. } => inspector.point(subject.inst_at(place)?),
        Place::Edge { .. } => subject.edge_at(place).map(|(from, to)| inspector.edge(from, to))?,
        Place::Block { .. } | Place::Cycle { .. } => {
            inspector.predecessors(subject.block_at(place)?)
        }
        Place::Argument { .. } => return None,
    }
    Some(())
}
