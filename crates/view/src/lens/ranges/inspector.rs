//! What the inspector says of the function, or of the selected value, block or edge.

use irlens_analysis::ranges::Site;
use irlens_ir::{BlockId, InstId, Value};
use irlens_protocol::{Button, Command, Document, Part, Place, Row, Table, Text, Tone, View, text};
use itertools::Itertools;

use super::findings::Findings;
use super::survey;
use super::trace::Trace;

/// The table of a block ends after this many values.
const MAX_VALUES: usize = 500;

pub struct Inspector<'v, 'a, 's> {
    pub findings: Findings<'a, 's>,
    pub view: &'v View,
}

impl Inspector<'_, '_, '_> {
    pub fn overview(&mut self) -> Document {
        let (findings, mut document) = (&mut self.findings, Document::default());
        let subject = findings.phrases.subject;
        document.title(Text::code(subject.function_name()));
        document.verdict(Tone::Info, None, findings.census());
        for ruling in survey::compares(subject).filter_map(|compare| findings.ruling(compare)) {
            ruling.tell(&mut document);
        }
        let arguments = subject.function.args().map(Value::Arg);
        let arguments = arguments.filter(|&it| survey::has_ranges(subject, it));
        let arguments = Text::list(arguments.map(|it| subject.link(it)));
        if !arguments.0.is_empty() {
            document.facts([("Arguments", arguments)]);
        }
        document.note("Click a value for its range in every block, or a compare for its verdict.");
        document
    }

    pub fn compare(&mut self, compare: InstId) -> Document {
        let mut document = Document::default();
        document.title(self.findings.phrases.subject.quote(compare));
        self.findings.explain(compare, &mut document);
        document.buttons(self.signs());
        document
    }

    pub fn value(&mut self, trace: &Trace) -> Document {
        let (phrases, value) = (self.findings.phrases, trace.value);
        let focus =
            self.view.options.ranges.focus.filter(|it| Some(it.0) == phrases.subject.place(value));
        let focused = trace.stops.iter().find(|stop| Some(stop.place) == focus.map(|it| it.1));
        let home = Site::Block(survey::home(phrases.subject, value));
        let site = focused.map_or(home, |stop| stop.site);
        let mut document = Document::default();
        document.title(
            value.as_inst().map_or(phrases.subject.link(value), |it| phrases.subject.quote(it)),
        );
        document.buttons(self.signs());
        self.findings.derive(value, site, &mut document);
        trace.tabulate(phrases, &mut document, |stop, row| Row {
            command: self.focus(value, stop.place),
            selected: stop.site == site,
            ..row
        });
        document.note("Click a row for the derivation there.");
        document
    }

    /// The values that a block defines or uses, at its end.
    pub fn block(&mut self, block: BlockId) -> Document {
        let subject = self.findings.phrases.subject;
        let function = subject.function;
        let values =
            function.insts(block).flat_map(|inst| function.operands(inst).chain([inst.into()]));
        let dominators = &self.findings.prover.dominators;
        let values = values.filter(|&it| {
            survey::has_ranges(subject, it) && survey::is_available(subject, dominators, it, block)
        });
        let values: Vec<_> = values.unique().take(MAX_VALUES).collect();
        let mut document = Document::default();
        document.title(subject.link(block));
        self.table(&values, Site::Block(block), subject.block_place(block), &mut document);
        document
    }

    /// The values that the branch tests.
    pub fn edge(&mut self, place: Place, from: BlockId, to: BlockId) -> Document {
        let phrases = self.findings.phrases;
        let mut document = Document::default();
        document.title(text!["The edge ", phrases.edge(from, to)]);
        if let Some(cause) = self.findings.dead_edge(from, to) {
            document.verdict(Tone::Bad, Some("dead"), cause);
        }
        let values = survey::tested(phrases.subject, from);
        self.table(&values, Site::Edge(from, to), place, &mut document);
        document
    }

    fn table(&mut self, values: &[Value], site: Site, place: Place, document: &mut Document) {
        let phrases = self.findings.phrases;
        if values.is_empty() {
            document.note("No integer is used or tested here. Click a value to follow it.");
            return;
        }
        let rows = values.iter().map(|&value| {
            let known = phrases.brief(&self.findings.prover.ranges.known(value, site));
            let cells = [
                Text::code(phrases.subject.name(value)),
                known.map_or(text!["anything"], Text::code),
            ];
            Row { command: self.focus(value, place), ..Row::new(cells) }
        });
        let table = Table { columns: vec![text!["Value"], text!["Range"]], rows: rows.collect() };
        document.buttons(self.signs()).push(Part::Table(table));
        document.note("Click a row for its derivation.");
    }

    fn focus(&self, value: Value, place: Place) -> Option<Command> {
        let selection = self.findings.phrases.subject.place(value)?;
        let mut view = Box::new(View { selection: Some(selection), ..self.view.clone() });
        view.options.ranges.focus = Some((selection, place));
        Some(Command::Show(view))
    }

    fn signs(&self) -> [Button; 2] {
        [("Signed", false), ("Unsigned", true)].map(|(label, unsigned)| {
            let mut view = Box::new(self.view.clone());
            view.options.ranges.unsigned = unsigned;
            let primary = unsigned == self.view.options.ranges.unsigned;
            Button { primary, ..Button::new(label, Command::Show(view)) }
        })
    }
}
