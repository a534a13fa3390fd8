//! What `irlens ranges --json` prints.

use irlens_analysis::ranges::{Prover, Site, Verdict};
use irlens_ir::{InstId, Value};
use irlens_protocol::ranges::{
    Answer, BlockRange, CompareReport, EdgeRange, Options, RangesReport,
};
use itertools::Itertools;

use super::phrases::Phrases;
use super::survey;
use crate::Subject;

/// The ranges of a function's integers where they are used or tested, and its compares.
pub fn ranges_report(subject: &Subject) -> RangesReport {
    let function = subject.function;
    let mut reporter = Reporter::new(Phrases::new(subject, &Options::default()));
    for value in survey::integers(subject) {
        for block in survey::using_blocks(subject, &reporter.prover.dominators, value) {
            reporter.range(value, Site::Block(block));
        }
    }
    for from in function.blocks() {
        let tested = survey::tested(subject, from);
        if !tested.is_empty() {
            for (to, &value) in function.successors(from).unique().cartesian_product(&tested) {
                reporter.range(value, Site::Edge(from, to));
            }
        }
    }
    survey::compares(subject).for_each(|compare| reporter.compare(compare));
    reporter.report
}

/// Adds answers to a report.
pub(super) struct Reporter<'a, 's> {
    phrases: Phrases<'a, 's>,
    pub prover: Prover<'s>,
    pub report: RangesReport,
}

impl<'a, 's> Reporter<'a, 's> {
    pub fn new(phrases: Phrases<'a, 's>) -> Self {
        let prover = Prover::new(phrases.subject.context, phrases.subject.function);
        Self { phrases, prover, report: RangesReport::default() }
    }

    /// Adds nothing for a pointer.
    pub fn range(&mut self, value: Value, site: Site) {
        let subject = self.phrases.subject;
        let Some(range) = self.prover.ranges.range(value, site) else { return };
        let (value, range) = (subject.name(value), range.to_string());
        let block = match site {
            Site::Edge(from, to) => {
                let (from, to) = (subject.name(from), subject.name(to));
                return self.report.edges.push(EdgeRange { value, from, to, range });
            }
            Site::Block(block) => block,
            Site::Inst(inst) => subject.function.block_of(inst),
        };
        self.report.ranges.push(BlockRange { value, block: subject.name(block), range });
    }

    pub fn compare(&mut self, compare: InstId) {
        let verdict = self.prover.judge(compare);
        let proved = verdict.result().into();
        let (result, needs) = match verdict {
            Verdict::Proved(_, premises) => {
                let needs = premises.iter().map(|it| self.phrases.premise(it).1.to_string());
                (Answer::Unknown, needs.collect())
            }
            Verdict::Decided(_) | Verdict::Open => (proved, Vec::new()),
        };
        let value = self.phrases.subject.name(compare);
        self.report.compares.push(CompareReport { value, result, proved, needs });
    }
}
