//! Makes one small file of a group of findings.

use std::time::{Duration, Instant};

use irlens_transform::reduce::{Candidate, reduce};

use super::{Group, Witness};
use crate::{Finding, Oracle, Outcome, Scope, compare};

/// After this long, a reduction keeps what it has.
const REDUCTION_LIMIT: Duration = Duration::from_secs(90);

/// A reduction can get stuck, so while the result has more lines than this, another case is tried.
const SMALL_ENOUGH: usize = 24;
const ATTEMPTS: usize = 4;

/// A module that shows a finding.
pub struct Example {
    /// What comparing it comes to.
    pub finding: Finding,
    module: String,
}

impl Group<'_> {
    /// One of its smallest cases, reduced for as long as `oracle` gives a finding of the same cause.
    pub fn example(&self, oracle: &dyn Oracle) -> Example {
        let deadline = Instant::now() + REDUCTION_LIMIT;
        let mut cases: Vec<_> =
            self.witnesses.iter().map(|it| (it, it.source.module(&it.seeds).0)).collect();
        cases.sort_by_key(|(_, module)| module.len());
        let mut examples = Vec::new();
        for (witness, module) in cases.into_iter().take(ATTEMPTS) {
            examples.push(witness.reduced(oracle, module, deadline));
            if examples.iter().any(|example| example.lines().count() <= SMALL_ENOUGH) {
                break;
            }
        }
        examples.into_iter().min_by_key(|it| it.lines().count()).expect("a group has a witness")
    }
}

impl Witness<'_> {
    fn reduced(&self, oracle: &dyn Oracle, mut module: String, deadline: Instant) -> Example {
        let (cause, checks) = (self.finding.cause(), [self.finding.check]);
        let find = |text: &[u8], scope: &Scope| {
            compare(oracle, text, scope).into_iter().find(|finding| finding.cause() == cause)
        };
        let mut finding = find(module.as_bytes(), &self.source.scope(&checks))
            .unwrap_or_else(|| self.finding.clone());
        if let Some(fenced) = finding.fenced.take() {
            module = String::from_utf8_lossy(&fenced).into_owned();
        }

        let scope = Scope { may_fence: false, ..Scope::new(&checks) };
        let keeps = |candidate: &Candidate| {
            Instant::now() < deadline && find(&candidate.text, &scope).is_some()
        };
        if let Some(reduced) = irlens_text::read(&module).ok().and_then(|it| reduce(&it, keeps)) {
            module = String::from_utf8_lossy(&reduced.text).into_owned();
            finding = find(&reduced.text, &scope).unwrap_or(finding);
        }
        Example { finding, module }
    }
}

impl Example {
    /// The module under a `RUN:` line and a line on what LLVM of this `version` does with it.
    pub fn file(&self, version: &str) -> String {
        let check = self.finding.check;
        let command = match check.opt_flags() {
            Some(flags) => format!("opt {flags}"),
            None => format!("irlens diff --check {}", check.name()),
        };
        let remark = match &self.finding.outcome {
            Outcome::Known(fault, _) => format!("Known fault of LLVM 22: {}", fault.summary()),
            Outcome::Crashed(_) => format!("LLVM {version} crashes"),
            _ => format!("LLVM {version} differs from irlens; `irlens diff` shows how"),
        };
        let lines: String = self.lines().flat_map(|line| [line, "\n"]).collect();
        format!("; RUN: {command} %s\n; {remark}.\n{lines}")
    }

    /// The lines of the module that say something.
    fn lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.module.lines();
        lines.filter(|line| {
            !(line.is_empty() || line.starts_with(';') || line.starts_with("source_"))
        })
    }
}
