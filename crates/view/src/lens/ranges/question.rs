//! One value at one place, as `irlens ranges --value` asks.

use irlens_analysis::DomTree;
use irlens_analysis::ranges::Site;
use irlens_ir::{BlockId, InstId, Value};
use irlens_protocol::ranges::{Options, RangesReport, StepReport};
use irlens_protocol::{Document, Text};

use super::findings::Findings;
use super::phrases::Phrases;
use super::report::Reporter;
use super::survey;
use crate::Subject;

/// A value, and a place at which it exists.
pub struct Question<'a, 's> {
    phrases: Phrases<'a, 's>,
    value: Value,
    /// `None` asks about its definition, and then about every place.
    site: Option<Site>,
}

/// Why a [`Question`] has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Unanswerable {
    /// The value is neither an integer nor a pointer.
    #[error("`{0}` is neither an integer nor a pointer, so it has no range")]
    NoRange(String),
    /// The definition of the value does not dominate the block.
    #[error(
        "`{0}` does not exist in `{1}`: the block is unreachable, or a path to it avoids the definition"
    )]
    NotAvailable(String, String),
    /// The first block does not branch to the second.
    #[error("there is no edge from `{0}` to `{1}`")]
    NoEdge(String, String),
}

impl<'a, 's> Question<'a, 's> {
    /// Asks about the end of `block`, or about its edge to `to`.
    pub fn new(
        subject: &'a Subject<'s>,
        options: &Options,
        value: Value,
        block: Option<BlockId>,
        to: Option<BlockId>,
    ) -> Result<Self, Unanswerable> {
        let function = subject.function;
        let site = match (block, to) {
            _ if !survey::has_ranges(subject, value) => {
                return Err(Unanswerable::NoRange(subject.name(value)));
            }
            (Some(block), _)
                if !survey::is_available(subject, &DomTree::new(function), value, block) =>
            {
                return Err(Unanswerable::NotAvailable(subject.name(value), subject.name(block)));
            }
            (Some(from), Some(to)) if !function.successors(from).any(|it| it == to) => {
                return Err(Unanswerable::NoEdge(subject.name(from), subject.name(to)));
            }
            _ => block.map(|from| to.map_or(Site::Block(from), |to| Site::Edge(from, to))),
        };
        Ok(Self { phrases: Phrases::new(subject, options), value, site })
    }

    /// The answer and its derivation, for people.
    pub fn document(&self) -> Document {
        let (subject, value) = (self.phrases.subject, self.value);
        let (mut findings, mut document) = (Findings::new(self.phrases), Document::default());
        document.title(Text::code(subject.function_name()));
        match self.compare() {
            Some(compare) => findings.explain(compare, &mut document),
            None => findings.derive(value, self.site(), &mut document),
        }
        if self.site.is_none() && self.compare().is_none() {
            findings.trace(value).tabulate(self.phrases, &mut document, |_, row| row);
        }
        document
    }

    /// A report that holds just this answer.
    pub fn report(&self) -> RangesReport {
        let mut reporter = Reporter::new(self.phrases);
        reporter.range(self.value, self.site());
        let derivation = match self.compare() {
            Some(compare) => {
                reporter.compare(compare);
                reporter.prover.ranges.derive_decision(compare)
            }
            None => reporter.prover.ranges.derive(self.value, self.site()),
        };
        let steps = self.phrases.reasons(&derivation).into_iter();
        let steps =
            steps.map(|it| StepReport { depth: it.depth, sentence: it.sentence.to_string() });
        let lost = self.phrases.loss(&derivation, derivation.conclusion);
        RangesReport {
            lost: lost.map(|it| it.0.to_owned()),
            derivation: steps.collect(),
            ..reporter.report
        }
    }

    fn site(&self) -> Site {
        self.site.unwrap_or(Site::Block(survey::home(self.phrases.subject, self.value)))
    }

    /// In its own block, the range of a compare says less than its verdict.
    fn compare(&self) -> Option<InstId> {
        let subject = self.phrases.subject;
        let is_at_home = self.site() == Site::Block(survey::home(subject, self.value));
        self.value.as_inst().filter(|&inst| is_at_home && survey::is_compare(subject, inst))
    }
}
