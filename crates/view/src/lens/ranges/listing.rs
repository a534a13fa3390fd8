//! A function annotated with its ranges, as `irlens ranges` prints it.

use foldhash::HashMap;
use irlens_analysis::ranges::{Site, Verdict};
use irlens_ir::{BlockId, InstId, Value};
use irlens_protocol::ranges::Options;
use irlens_protocol::{Document, Part, Text};
use itertools::Itertools;

use super::findings::Findings;
use super::phrases::Phrases;
use super::survey;
use crate::Subject;

/// Longer instructions are shortened.
const CODE_COLUMNS: usize = 88;

/// Comments line up behind instructions of up to this length.
const COMMENT_COLUMN: usize = 52;

/// The function with all that is known in its comments, and a sentence for each decided compare.
pub fn ranges_document(subject: &Subject, options: &Options) -> Document {
    let mut findings = Findings::new(Phrases::new(subject, options));
    let mut document = Document::default();
    document.title(Text::code(subject.function_name())).push(Part::Code(findings.listing()));
    document.heading("Compares").paragraph(findings.census());
    for ruling in survey::compares(subject).filter_map(|compare| findings.ruling(compare)) {
        ruling.tell(&mut document);
    }
    document
}

impl Findings<'_, '_> {
    fn listing(&mut self) -> String {
        let (subject, function) = (self.phrases.subject, self.phrases.subject.function);
        let mut incoming = HashMap::<BlockId, Vec<Value>>::default();
        for value in survey::integers(subject) {
            let blocks = survey::using_blocks(subject, &self.prover.dominators, value);
            // An instruction has its first range on its own line.
            for block in blocks.skip(value.as_inst().iter().len()) {
                incoming.entry(block).or_default().push(value);
            }
        }
        let mut lines = Vec::new();
        for block in function.blocks() {
            lines.push(format!("{}:", &subject.name(block)[1..]));
            let values = incoming.remove(&block).unwrap_or_default();
            lines.extend(
                self.known_of(&values, Site::Block(block)).iter().map(|it| format!("  ; {it}")),
            );
            for inst in function.insts(block) {
                let code = subject.brief(inst, CODE_COLUMNS);
                lines.push(match self.comment(inst) {
                    Some(comment) => format!("  {code:COMMENT_COLUMN$} ; {comment}"),
                    None => format!("  {code}"),
                });
            }
            let tested = survey::tested(subject, block);
            for to in function.successors(block).unique() {
                let known = match self.dead_edge(block, to) {
                    Some(_) => "never taken".to_owned(),
                    None => self.known_of(&tested, Site::Edge(block, to)).join(", "),
                };
                lines.extend(
                    (!known.is_empty()).then(|| format!("  ; to {}: {known}", subject.name(to))),
                );
            }
        }
        lines.join("\n")
    }

    fn known_of(&mut self, values: &[Value], site: Site) -> Vec<String> {
        let described = values.iter().filter_map(|&value| {
            let known = self.phrases.brief(&self.prover.ranges.known(value, site))?;
            Some(format!("{} {known}", self.phrases.subject.name(value)))
        });
        described.collect()
    }

    fn comment(&mut self, inst: InstId) -> Option<String> {
        let subject = self.phrases.subject;
        if !survey::is_compare(subject, inst) {
            let site = Site::Block(subject.function.block_of(inst));
            let value = Some(inst.into()).filter(|&it| survey::is_integer(subject, it))?;
            return self.phrases.brief(&self.prover.ranges.known(value, site));
        }
        match self.verdict(inst) {
            Verdict::Decided(result) => Some(format!("always {result}")),
            Verdict::Proved(result, _) => Some(format!("always {result}, which LLVM misses")),
            Verdict::Open => None,
        }
    }
}
