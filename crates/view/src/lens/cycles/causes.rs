//! The wording of causes: one step, a whole chain, and a chain in one sentence.

use std::collections::HashMap;

use irlens_analysis::{Cause, CycleId, Source};
use irlens_ir::{InstId, Op, Value};
use irlens_protocol::cycles::Target;
use irlens_protocol::{Inline, Part, Reason, Text, Tone, text};

use super::divergence::Divergence;

/// How many branches a sentence names before it skips to the source.
const BRANCHES_IN_A_SENTENCE: usize = 2;

/// How many entries of an irreducible cycle a sentence names, and among how many blocks it looks.
const ENTRIES_IN_A_SENTENCE: usize = 4;
const BLOCKS_SEARCHED_FOR_ENTRIES: usize = 256;

/// The stable name of the rule.
pub(super) fn rule(cause: Cause) -> &'static str {
    match cause {
        Cause::Source(Source::Marked) => "marked",
        Cause::Source(Source::Argument) => "argument",
        Cause::Source(Source::PrivateLoad) => "private-load",
        Cause::Source(Source::Atomic) => "atomic",
        Cause::Source(Source::Call) => "call",
        Cause::Source(Source::Intrinsic) => "intrinsic",
        Cause::Source(Source::VectorRegister) => "vector-register",
        Cause::Source(Source::PrivateAddress) => "private-address",
        Cause::Operand(_) => "operand",
        Cause::Join { .. } => "join",
        Cause::ExitJoin { .. } => "exit-join",
        Cause::Temporal { .. } => "temporal",
        Cause::Irreducible { .. } => "irreducible",
    }
}

/// Remembers where chains lead, so that a sentence for every value takes linear time in all.
#[derive(Default)]
pub(super) struct Shortcuts {
    past_operands: HashMap<Value, Value>,
    sources: HashMap<Value, Value>,
}

impl Divergence<'_, '_> {
    /// `%x`, "the branch in %loop" or "the store in %exit".
    pub fn noun(&self, value: Value) -> Text {
        let subject = self.subject;
        let function = subject.function;
        let Some(inst) = value.as_inst().filter(|&inst| !self.has_result(inst)) else {
            return subject.link(value);
        };
        let kind = if function[inst].op == Op::Br { "branch" } else { function[inst].op.name() };
        text![
            "the ",
            Text::link(kind, subject.inst_place(inst)),
            " in ",
            subject.link(function.block_of(inst))
        ]
    }

    /// What follows "because": the one step from the value or branch before.
    pub fn step(&self, value: Value, cause: Cause) -> Text {
        let (subject, forest) = (self.subject, self.forest);
        match cause {
            Cause::Source(source) => self.source(value, source),
            Cause::Operand(operand) => text!["it uses ", subject.link(operand)],
            Cause::Join { branch } => text![
                "threads that ",
                self.noun(branch.into()),
                " sent different ways meet at this phi"
            ],
            Cause::ExitJoin { branch, cycle } => text![
                self.noun(branch.into()),
                " lets threads leave ",
                forest.phrase(cycle),
                " by different edges, and they meet at this phi"
            ],
            Cause::Temporal { branch, cycle, value } => text![
                "it uses ",
                subject.link(value),
                " outside ",
                forest.phrase(cycle),
                ", which ",
                self.noun(branch.into()),
                " lets threads leave in different iterations"
            ],
            Cause::Irreducible { branch, cycle } => text![
                "it is in ",
                self.irreducible(cycle),
                ", whose threads ",
                self.noun(branch.into()),
                " puts out of step"
            ],
        }
    }

    fn source(&self, value: Value, source: Source) -> Text {
        match source {
            Source::Marked => text!["it is marked so"],
            Source::Argument if self.target == Some(Target::Amdgcn) => {
                text!["each thread passes its own argument, unless that is a kernel's or `inreg`"]
            }
            Source::Argument => text!["each thread passes its own argument, except to a kernel"],
            Source::PrivateLoad => {
                text!["it loads through a pointer that can be to a thread's own memory"]
            }
            Source::Atomic => text!["threads take turns at an atomic operation"],
            Source::Call => text!["a call can give each thread its own result"],
            Source::Intrinsic if self.target == Some(Target::Nvptx) => {
                text!["NVPTX takes every call as divergent, so also ", self.source_name(value)]
            }
            Source::Intrinsic => {
                text![self.source_name(value), " gives each thread its own result"]
            }
            Source::VectorRegister => text!["it is in a register of which each thread has its own"],
            Source::PrivateAddress => {
                text!["each thread's private memory has its own flat address"]
            }
        }
    }

    /// The intrinsic that `value` calls, without its target's prefix, or else the value.
    fn source_name(&self, value: Value) -> Text {
        let subject = self.subject;
        let called = |inst| Some((inst, subject.function.intrinsic(subject.context, inst)?.name()));
        let Some((inst, name)) = value.as_inst().and_then(called) else { return self.noun(value) };
        let short = ["llvm.amdgcn.", "llvm.nvvm."].iter().find_map(|it| name.strip_prefix(it));
        Text::link(short.unwrap_or(name), subject.inst_place(inst))
    }

    /// "the irreducible cycle with entries %b and %a"
    fn irreducible(&self, cycle: CycleId) -> Text {
        let forest = self.forest;
        let is_small = forest.cycles.blocks(cycle).len() <= BLOCKS_SEARCHED_FOR_ENTRIES;
        let entries = is_small.then(|| forest.cycles.entries(cycle).collect::<Vec<_>>());
        match entries.filter(|entries| (2..=ENTRIES_IN_A_SENTENCE).contains(&entries.len())) {
            Some(entries) => text!["the irreducible cycle with entries ", forest.blocks(entries)],
            None => text![forest.phrase(cycle), ", which has or holds several entries"],
        }
    }

    /// Every step from `value` back to its source.
    pub fn chain(&self, value: Value) -> Part {
        let reason = |(value, cause): (Value, Cause)| Reason {
            depth: 0,
            tone: if cause.previous().is_some() { Tone::Warning } else { Tone::Bad },
            sentence: capitalised(text![self.noun(value), ": ", self.step(value, cause), "."]),
        };
        Part::Reasons(self.uniformity.chain(value).map(reason).collect())
    }

    /// The chain of a divergent value without the steps from operand to user.
    pub fn sentence(&self, value: Value, cause: Cause, shortcuts: &mut Shortcuts) -> Text {
        let mut sentence = capitalised(text![self.noun(value), " is divergent because "]);
        if cause.previous().is_none() {
            return text![sentence, self.step(value, cause), "."];
        }
        let mut at = value;
        for _ in 0..BRANCHES_IN_A_SENTENCE {
            at = self.follow(at, &mut shortcuts.past_operands, |cause| match cause {
                Cause::Operand(operand) => Some(operand),
                _ => None,
            });
            let Some((clause, branch)) = self.control_clause(at) else { break };
            sentence.push(text![
                clause,
                ", because ",
                self.branch_noun(branch),
                " is divergent, because "
            ]);
            at = branch.into();
        }
        let source = self.follow(at, &mut shortcuts.sources, Cause::previous);
        text![sentence, "of ", self.source_name(source), "."]
    }

    /// What a branch does to `value`, if that is its cause, and the branch.
    fn control_clause(&self, value: Value) -> Option<(Text, InstId)> {
        let forest = self.forest;
        let block = self.subject.link(self.subject.function.block_of(value.as_inst()?));
        Some(match self.uniformity.cause(value)? {
            Cause::Source(_) | Cause::Operand(_) => return None,
            Cause::Join { branch } => {
                (text!["threads reach ", block, " by different paths"], branch)
            }
            Cause::ExitJoin { branch, cycle } => (
                text!["threads reach ", block, " by different edges out of ", forest.phrase(cycle)],
                branch,
            ),
            Cause::Temporal { branch, cycle, .. } => {
                (text!["threads leave ", forest.phrase(cycle), " in different iterations"], branch)
            }
            Cause::Irreducible { branch, cycle } => {
                (text!["threads get out of step in ", self.irreducible(cycle)], branch)
            }
        })
    }

    /// "the branch on %done"
    fn branch_noun(&self, branch: InstId) -> Text {
        let function = self.subject.function;
        match function[branch].op {
            Op::Br | Op::Switch | Op::IndirectBr => {
                text!["the branch on ", self.subject.link(function.operand(branch, 0))]
            }
            _ => self.noun(branch.into()),
        }
    }

    /// The last value that `next` leads to from `start`.
    fn follow(
        &self,
        start: Value,
        ends: &mut HashMap<Value, Value>,
        next: impl Fn(Cause) -> Option<Value>,
    ) -> Value {
        let (mut at, mut passed) = (start, Vec::new());
        while let Some(before) = self.uniformity.cause(at).and_then(&next) {
            passed.push(at);
            at = ends.get(&at).copied().unwrap_or(before);
        }
        ends.extend(passed.into_iter().map(|value| (value, at)));
        at
    }
}

/// `text` as the start of a sentence.
pub(super) fn capitalised(mut text: Text) -> Text {
    if let Some(Inline::Words(words)) = text.0.first_mut()
        && let Some(first) = words.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}
