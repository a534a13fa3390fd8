//! The cycle forest in words and as a report.

use irlens_analysis::{CycleId, CycleInfo};
use irlens_ir::BlockId;
use irlens_protocol::cycles::{CycleReport, CyclesReport};
use irlens_protocol::{Document, Part, Place, Reason, Text, Tone, text};

use crate::{Subject, count};

/// What `irlens cycles --json` prints.
pub fn cycles_report(subject: &Subject) -> CyclesReport {
    let cycles = CycleInfo::new(subject.function);
    let names =
        |blocks: &mut dyn Iterator<Item = BlockId>| blocks.map(|it| subject.name(it)).collect();
    let report = |cycle| CycleReport {
        depth: cycles.depth(cycle),
        header: subject.name(cycles.header(cycle)),
        reducible: cycles.is_reducible(cycle),
        preheader: cycles.preheader(cycle).map(|block| subject.name(block)),
        entries: names(&mut cycles.entries(cycle)),
        blocks: names(&mut cycles.blocks(cycle).iter().copied()),
        exits: names(&mut cycles.exits(cycle).iter().copied()),
        exiting: names(&mut cycles.exiting(cycle)),
    };
    CyclesReport { cycles: cycles.iter().map(report).collect() }
}

/// What `irlens cycles` prints.
pub fn cycles_document(subject: &Subject) -> Document {
    let cycles = CycleInfo::new(subject.function);
    let forest = Forest { subject, cycles: &cycles };
    let mut document = Document::default();
    document.title(Text::code(subject.function_name())).paragraph(forest.census());
    for cycle in cycles.iter() {
        document.heading(forest.title(cycle)).facts(forest.facts(cycle));
    }
    document
}

/// Words for the cycles of a subject.
#[derive(Clone, Copy)]
pub(super) struct Forest<'a, 's> {
    pub subject: &'a Subject<'s>,
    pub cycles: &'a CycleInfo<'a>,
}

impl Forest<'_, '_> {
    /// The header's name, linked to the cycle.
    pub fn link(self, cycle: CycleId) -> Text {
        let header = self.cycles.header(cycle);
        Text::link(self.subject.name(header), Place::Cycle { block: self.subject.position(header) })
    }

    /// "the cycle at %loop"
    pub fn phrase(self, cycle: CycleId) -> Text {
        text!["the cycle at ", self.link(cycle)]
    }

    pub fn title(self, cycle: CycleId) -> Text {
        let kind = if self.cycles.is_reducible(cycle) { "Cycle" } else { "Irreducible cycle" };
        text![kind, " at ", self.link(cycle)]
    }

    /// How many cycles there are, and of what kind.
    pub fn census(self) -> Text {
        let cycles = self.cycles;
        let all = count(cycles.iter().len(), "cycle");
        let irreducible = cycles.iter().filter(|&cycle| !cycles.is_reducible(cycle)).count();
        match (cycles.iter().len(), irreducible) {
            (0, _) => text!["It has no cycles."],
            (1, 0) => text!["It has one cycle, which is reducible."],
            (1, _) => text!["It has one cycle, which is irreducible."],
            (_, 0) => text![format!("It has {all}, all reducible.")],
            _ => text![format!("It has {all}, {irreducible} of them irreducible.")],
        }
    }

    /// The nesting, a line for each cycle.
    pub fn outline(self, tone: impl Fn(CycleId) -> Tone) -> Part {
        let line = |cycle| Reason {
            depth: self.cycles.depth(cycle) as u32 - 1,
            tone: tone(cycle),
            sentence: text![
                self.title(cycle),
                ": ",
                count(self.cycles.blocks(cycle).len(), "block")
            ],
        };
        Part::Reasons(self.cycles.iter().map(line).collect())
    }

    pub fn facts(self, cycle: CycleId) -> [(&'static str, Text); 6] {
        let cycles = self.cycles;
        let mut depth = text![cycles.depth(cycle).to_string()];
        if let Some(parent) = cycles.parent(cycle) {
            depth.push(text![", inside ", self.phrase(parent)]);
        }
        [
            ("Depth", depth),
            ("Entries", self.blocks(cycles.entries(cycle))),
            ("Blocks", self.blocks(cycles.blocks(cycle).iter().copied())),
            ("Exiting", self.blocks(cycles.exiting(cycle))),
            ("Exits", self.blocks(cycles.exits(cycle).iter().copied())),
            ("Preheader", self.blocks(cycles.preheader(cycle))),
        ]
    }

    /// "%a and %b", or "none".
    pub fn blocks(self, blocks: impl IntoIterator<Item = BlockId>) -> Text {
        let list = Text::list(blocks.into_iter().map(|block| self.subject.link(block)));
        if list.0.is_empty() { text!["none"] } else { list }
    }
}
