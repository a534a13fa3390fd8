//! The uniformity of all values of a function, in words and as a report.

use irlens_analysis::{Cause, CycleInfo};
use irlens_ir::Value;
use irlens_protocol::cycles::{
    BranchReport, CauseReport, Options, UniformityReport, ValueReport, Verdict,
};
use irlens_protocol::{Document, Text, Tone, text};

use super::causes::{Shortcuts, rule};
use super::divergence::Divergence;
use crate::{Subject, count};

/// What `irlens uniformity --json` prints.
pub fn uniformity_report(subject: &Subject, options: &Options) -> UniformityReport {
    let cycles = CycleInfo::new(subject.function);
    let divergence = Divergence::new(subject, &cycles, options);
    let value =
        |value| ValueReport { value: subject.name(value), verdict: divergence.verdict(value) };
    let branch = |branch| BranchReport {
        block: subject.name(subject.function.block_of(branch)),
        verdict: divergence.verdict(branch.into()),
    };
    UniformityReport {
        target: divergence.target,
        note: divergence.no_target_note().map(|note| note.to_string()),
        values: divergence.values().map(value).collect(),
        branches: divergence.branches().map(branch).collect(),
    }
}

/// What `irlens uniformity` prints: a sentence for each divergent value and branch.
pub fn uniformity_document(subject: &Subject, options: &Options) -> Document {
    let cycles = CycleInfo::new(subject.function);
    let divergence = Divergence::new(subject, &cycles, options);
    let mut document = Document::default();
    document.title(Text::code(subject.function_name())).paragraph(divergence.census());
    let uniformity = &divergence.uniformity;
    if !divergence.notable().any(|value| uniformity.is_divergent(value)) {
        return document;
    }
    let mut shortcuts = Shortcuts::default();
    for value in divergence.notable() {
        divergence.explain(value, &mut shortcuts, &mut document);
    }
    let uniform = divergence.values().filter(|&value| !uniformity.is_divergent(value));
    let uniform = Text::list(uniform.map(|value| subject.link(value)));
    if !uniform.0.is_empty() {
        document.verdict(Tone::Good, None, text!["Uniform: ", uniform, "."]);
    }
    document
}

impl Divergence<'_, '_> {
    /// The values and branches, in the order of the text.
    pub fn notable(&self) -> impl Iterator<Item = Value> {
        let function = self.subject.function;
        let is_notable = |&inst: &_| self.has_result(inst) || self.is_branch(inst);
        let insts = function.all_insts().filter(is_notable);
        function.args().map(Value::Arg).chain(insts.map(Value::Inst))
    }

    /// How much is divergent.
    pub fn census(&self) -> Text {
        let is_divergent = |value: &Value| self.uniformity.is_divergent(*value);
        let values = self.values().filter(is_divergent).count();
        let branches = self.branches().map(Value::Inst).filter(is_divergent).count();
        let target =
            self.target.map_or(text!["With the marked values"], |it| text!["On ", it.name()]);
        self.no_target_note().unwrap_or_else(|| match (values, branches) {
            (0, 0) => text![target, ", every value is uniform."],
            _ => text![
                target,
                format!(
                    ", divergence reaches {values} of {}",
                    count(self.values().count(), "value")
                ),
                match self.branches().count() {
                    0 => String::new(),
                    1 => format!(" and {branches} of 1 branch"),
                    all => format!(" and {branches} of {all} branches"),
                },
                "."
            ],
        })
    }

    /// Adds the verdict on `value` if it is divergent, and what LLVM 22 does if that differs.
    pub fn explain(&self, value: Value, shortcuts: &mut Shortcuts, document: &mut Document) {
        let Some(cause) = self.uniformity.cause(value) else { return };
        document.verdict(Tone::Warning, Some(rule(cause)), self.sentence(value, cause, shortcuts));
        if let Some(note) = self.llvm22_note(value) {
            document.note(note);
        }
    }

    fn verdict(&self, value: Value) -> Verdict {
        let cause = self.uniformity.cause(value);
        Verdict {
            divergent: cause.is_some(),
            cause: cause.map(|cause| self.cause_report(value, cause)),
            llvm22: self.llvm22_note(value).map(|note| note.to_string()),
        }
    }

    fn cause_report(&self, value: Value, cause: Cause) -> CauseReport {
        let subject = self.subject;
        let (operand, branch) = match cause {
            Cause::Operand(operand) => (Some(operand), None),
            _ => (None, cause.previous().and_then(Value::as_inst)),
        };
        CauseReport {
            rule: rule(cause).to_owned(),
            value: operand.map(|operand| subject.name(operand)),
            branch: branch.map(|branch| subject.name(subject.function.block_of(branch))),
            cycle: cause.cycle().map(|cycle| subject.name(self.forest.cycles.header(cycle))),
            reason: self.step(value, cause).to_string(),
        }
    }
}
