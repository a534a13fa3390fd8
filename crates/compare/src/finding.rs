//! What a comparison comes to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Check, Fault};

/// The outcome of one check on one function, or on a whole module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What was compared.
    pub check: Check,
    /// The function as LLVM prints its name; `None` for the whole module.
    pub function: Option<String>,
    /// How the answers relate.
    pub outcome: Outcome,
    /// The text that both sides were given instead, if sinking was compared behind fences.
    pub fenced: Option<Arc<[u8]>>,
}

/// How LLVM's answer relates to irlens's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// They are equal.
    Agree,
    /// They differ, and the IR has what brings this fault of LLVM about.
    Known(Fault, Answers),
    /// LLVM crashed, with this on its standard error.
    Crashed(String),
    /// LLVM gave no answer to the same question, for this reason.
    NotComparable(String),
    /// LLVM could not be asked, for this reason.
    Skipped(String),
    /// They differ, and nothing explains it.
    Different(Answers),
}

/// Two answers, as lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    /// irlens's.
    pub ours: String,
    /// LLVM's.
    pub theirs: String,
}

/// The kind of an [`Outcome`]. A later one is the greater, and says more about a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// [`Outcome::Skipped`]
    Skipped,
    /// [`Outcome::NotComparable`]
    NotComparable,
    /// [`Outcome::Agree`]
    Agree,
    /// [`Outcome::Known`]
    Known,
    /// [`Outcome::Crashed`]
    Crashed,
    /// [`Outcome::Different`]
    Different,
}

impl Class {
    /// Every class, in the order of reports.
    pub const ALL: [Self; 6] = [
        Self::Agree,
        Self::Known,
        Self::Crashed,
        Self::NotComparable,
        Self::Skipped,
        Self::Different,
    ];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agree => "agree",
            Self::Known => "known fault",
            Self::Crashed => "LLVM crashed",
            Self::NotComparable => "not comparable",
            Self::Skipped => "skipped",
            Self::Different => "different",
        }
    }
}

impl Outcome {
    /// Agreement if the answers are equal, and otherwise the fault that `explain` finds, if any.
    pub(crate) fn of(answers: Answers, explain: impl FnOnce(&Answers) -> Option<Fault>) -> Self {
        if answers.ours == answers.theirs {
            return Self::Agree;
        }
        match explain(&answers) {
            Some(fault) => Self::Known(fault, answers),
            None => Self::Different(answers),
        }
    }

    /// For answers that no known fault bears on.
    pub(crate) fn plain(ours: String, theirs: String) -> Self {
        Self::of(Answers { ours, theirs }, |_| None)
    }

    /// Its kind.
    pub fn class(&self) -> Class {
        match self {
            Self::Agree => Class::Agree,
            Self::Known(..) => Class::Known,
            Self::Crashed(_) => Class::Crashed,
            Self::NotComparable(_) => Class::NotComparable,
            Self::Skipped(_) => Class::Skipped,
            Self::Different(_) => Class::Different,
        }
    }
}

impl Finding {
    /// Whether LLVM crashed, or would have aborted had its verifier been on.
    pub fn aborts_llvm(&self) -> bool {
        use Fault::{SinkHeart, SinkStackSlot, SinkSwiftError};
        matches!(
            self.outcome,
            Outcome::Crashed(_) | Outcome::Known(SinkSwiftError | SinkStackSlot | SinkHeart, _)
        )
    }

    /// A name shared by the faults, crashes or differences that probably have one cause, and fit
    /// to be a file's. `None` for any other finding.
    pub fn cause(&self) -> Option<String> {
        let check = self.check.name();
        match &self.outcome {
            Outcome::Known(fault, _) => Some(format!("known-{}", fault.name())),
            Outcome::Crashed(_) => Some(format!("crash-{check}")),
            Outcome::Different(answers) => Some(match answers.first_opcode() {
                Some(opcode) => format!("different-{check}-{opcode}"),
                None => format!("different-{check}"),
            }),
            Outcome::Agree | Outcome::NotComparable(_) | Outcome::Skipped(_) => None,
        }
    }
}

impl Answers {
    /// The opcode on the first line that differs, if that defines a value.
    fn first_opcode(&self) -> Option<&str> {
        let (line, _) = self.ours.lines().zip(self.theirs.lines()).find(|(a, b)| a != b)?;
        let word = line.split_once(" = ")?.1.split(' ').next()?;
        (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase())).then_some(word)
    }
}

/// How many outcomes of each class each check had.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: BTreeMap<(Check, Class), usize>,
    /// How often each reason for not comparing, or for skipping, was given.
    pub reasons: BTreeMap<(Class, String), usize>,
}

impl Tally {
    /// Counts `finding` that many `times`.
    pub fn add(&mut self, finding: &Finding, times: usize) {
        let class = finding.outcome.class();
        *self.counts.entry((finding.check, class)).or_default() += times;
        if let Outcome::NotComparable(reason) | Outcome::Skipped(reason) = &finding.outcome {
            *self.reasons.entry((class, reason.clone())).or_default() += times;
        }
    }

    /// Adds all of `other`.
    pub fn merge(&mut self, other: Self) {
        other.counts.into_iter().for_each(|(key, n)| *self.counts.entry(key).or_default() += n);
        other.reasons.into_iter().for_each(|(key, n)| *self.reasons.entry(key).or_default() += n);
    }

    /// How often `check` came to `class`.
    pub fn count(&self, check: Check, class: Class) -> usize {
        self.counts.get(&(check, class)).copied().unwrap_or(0)
    }

    /// How often any check did.
    pub fn total(&self, class: Class) -> usize {
        Check::ALL.into_iter().map(|check| self.count(check, class)).sum()
    }
}
