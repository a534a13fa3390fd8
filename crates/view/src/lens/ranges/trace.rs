//! One value followed through the function.

use irlens_analysis::ranges::{Known, Range, Site};
use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BlockId, Value};
use irlens_protocol::{Document, Part, Place, Row, Table, Text, Tone, text};
use itertools::Itertools;

use super::findings::{Findings, Ruling};
use super::numbers::{self, Axis};
use super::phrases::Phrases;
use super::survey;

/// A trace ends after this many blocks and edges, since each may take the solver all its steps.
const MAX_STOPS: usize = 2_000;

/// What is known of a value in each block that its definition dominates, and on each branch there.
pub struct Trace {
    pub value: Value,
    pub stops: Vec<Stop>,
}

pub struct Stop {
    pub site: Site,
    pub place: Place,
    pub known: Known,
    /// For an integer, or the lanes of a vector.
    pub range: Option<Range>,
}

impl Findings<'_, '_> {
    pub fn trace(&mut self, value: Value) -> Trace {
        let (subject, prover) = (self.phrases.subject, &mut self.prover);
        let function = subject.function;
        let edges = |from: BlockId| {
            let is_branch = function.successors(from).len() > 1;
            let targets = function.successors(from).enumerate().filter(move |_| is_branch);
            let edge = move |(index, to)| (Site::Edge(from, to), subject.edge_place(from, index));
            targets.unique_by(|it| it.1).map(edge)
        };
        let sites = (function.blocks())
            .filter(|&block| survey::is_available(subject, &prover.dominators, value, block))
            .flat_map(|it| {
                [(Site::Block(it), subject.block_place(it))].into_iter().chain(edges(it))
            });
        let stops = sites.take(MAX_STOPS).map(|(site, place)| Stop {
            site,
            place,
            known: prover.ranges.known(value, site),
            range: prover.ranges.range(value, site),
        });
        Trace { value, stops: stops.collect() }
    }

    /// What is known of `value` at `site`, drawn and in words, and how.
    pub fn derive(&mut self, value: Value, site: Site, document: &mut Document) {
        let phrases = self.phrases;
        let derivation = self.prover.ranges.derive(value, site);
        let known = &derivation[derivation.conclusion].known;
        let claim = text![phrases.statement(value, known), " ", phrases.site(site)];
        let ruling = match phrases.loss(&derivation, derivation.conclusion) {
            Some((rule, cause)) => Ruling {
                tone: Tone::Neutral,
                rule,
                sentence: text![claim, ", because ", cause, "."],
            },
            None if *known == Known::Nothing => {
                let sentence = text![claim, ": control never gets there, or it is poison."];
                Ruling { tone: Tone::Muted, rule: "empty", sentence }
            }
            None => Ruling { tone: Tone::Info, rule: "known", sentence: text![claim, "."] },
        };
        ruling.tell(document);
        if let Some(range) = self.prover.ranges.range(value, site).filter(|it| it.width() > 1) {
            let axis = Axis::new(range.width(), phrases.sign, [&range].into_iter());
            let members = |sign| text![numbers::members(&range, sign)];
            document.push(Part::NumberLine(axis.labelled_line(&range))).facts([
                ("LLVM prints", Text::code(range.to_string())),
                ("Signed", members(Signed)),
                ("Unsigned", members(Unsigned)),
            ]);
        }
        document.heading("How it is known").push(Part::Reasons(phrases.reasons(&derivation)));
    }
}

impl Trace {
    /// Appends a row for each stop, which `finish` may add to.
    pub fn tabulate(
        &self,
        phrases: Phrases,
        document: &mut Document,
        finish: impl Fn(&Stop, Row) -> Row,
    ) {
        let ranges = || self.stops.iter().filter_map(|stop| stop.range.as_ref());
        let axis = ranges().next().map(|first| Axis::new(first.width(), phrases.sign, ranges()));
        let rows = self.stops.iter().map(|stop| {
            let place = match stop.site {
                Site::Edge(_, to) => text!["  → ", Text::code(phrases.subject.name(to))],
                Site::Block(block) => Text::code(phrases.subject.name(block)),
                Site::Inst(inst) => Text::code(phrases.subject.name(inst)),
            };
            let known = phrases.brief(&stop.known).map_or(text!["anything"], Text::code);
            let line = axis.as_ref().zip(stop.range.as_ref()).map(|(axis, range)| axis.line(range));
            finish(stop, Row { line, ..Row::new([place, known]) })
        });
        let columns = vec![text!["Block or edge"], phrases.subject.link(self.value)];
        document.heading("Everywhere").push(Part::Table(Table { columns, rows: rows.collect() }));
        if self.stops.len() == MAX_STOPS {
            document.note(format!("Only the first {MAX_STOPS} blocks and edges are shown."));
        }
    }
}
