//! What the lens draws over the graph.

use foldhash::HashMap;
use irlens_analysis::ranges::Known;
use irlens_ir::Value;
use irlens_protocol::{Mark, Overlay, Tone, text};

use super::findings::Findings;
use super::trace::{Stop, Trace};
use super::{numbers, survey};

impl Findings<'_, '_> {
    /// Marks decided compares and dead edges, and the range of a selected value everywhere.
    pub fn overlay(&mut self, trace: Option<&Trace>) -> Overlay {
        let subject = self.phrases.subject;
        let mut marks = Vec::new();
        if let Some(Trace { value, stops }) = trace {
            marks.extend(stops.iter().map(|stop| self.range_mark(*value, stop)));
        }
        for compare in survey::compares(subject) {
            if let Some((ruling, result)) = self.ruling(compare).zip(self.verdict(compare).result())
            {
                let mark = Mark::new(subject.inst_place(compare), ruling.tone);
                marks.push(mark.badge(result.to_string()).tooltip(ruling.sentence));
            }
        }
        for from in subject.function.blocks() {
            let mut causes = HashMap::default();
            for (index, to) in subject.function.successors(from).enumerate() {
                if let Some(cause) = causes.entry(to).or_insert_with(|| self.dead_edge(from, to)) {
                    let mark = Mark::new(subject.edge_place(from, index), Tone::Bad);
                    marks.push(mark.badge("dead").tooltip(cause));
                }
            }
        }
        let legend = [
            (Tone::Info, "range"),
            (Tone::Good, "LLVM decides it"),
            (Tone::Warning, "LLVM misses it"),
            (Tone::Bad, "dead edge"),
        ];
        let legend = crate::lens::legend_in_use(legend, &marks);
        Overlay { marks, legend, ..Overlay::default() }
    }

    fn range_mark(&self, value: Value, stop: &Stop) -> Mark {
        let phrases = self.phrases;
        let badge = match &stop.range {
            Some(range) => numbers::badge(range, phrases.sign),
            None => phrases.brief(&stop.known).unwrap_or("any".to_owned()),
        };
        let tone = if stop.known == Known::Anything { Tone::Neutral } else { Tone::Info };
        let sentence =
            text![phrases.statement(value, &stop.known), " ", phrases.site(stop.site), "."];
        Mark::new(stop.place, tone).badge(badge).tooltip(sentence)
    }
}
