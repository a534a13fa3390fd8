//! Derivations as trees of sentences.

use foldhash::HashSet;
use irlens_analysis::ranges::{Derivation, Known, Loss, Rule, STEP_LIMIT, Site, Step, StepId};
use irlens_ir::Value;
use irlens_protocol::{Reason, Text, Tone, text};
use itertools::Itertools;

use super::phrases::Phrases;
use super::survey;

impl Phrases<'_, '_> {
    /// The tree in preorder. A step that serves several others has its reasons under the first.
    pub fn reasons(self, derivation: &Derivation) -> Vec<Reason> {
        let (mut reasons, mut told) = (Vec::new(), HashSet::default());
        let mut stack = vec![(derivation.conclusion, 0)];
        while let Some((id, depth)) = stack.pop() {
            let step = &derivation[id];
            let is_merge = matches!(step.rule, Rule::Merged | Rule::ComparedOnEdges);
            let is_worth_telling = |id: &StepId| is_merge || derivation[*id].rule != Rule::Constant;
            let inputs: Vec<_> =
                step.inputs.iter().copied().filter(is_worth_telling).dedup().collect();
            let ending = if told.insert(id) || inputs.is_empty() {
                stack.extend(inputs.iter().rev().map(|&input| (input, depth + 1)));
                self.because(step)
            } else {
                text![", as above"]
            };
            let tone = match step.rule {
                Rule::Lost(_) => Tone::Warning,
                Rule::Tested(..) | Rule::Cases | Rule::Declared | Rule::Dereferenced(_) => {
                    Tone::Info
                }
                _ => Tone::Neutral,
            };
            reasons.push(Reason {
                depth,
                tone,
                sentence: text![self.conclusion(step), ending, "."],
            });
        }
        reasons
    }

    /// The name of the kind of place where knowledge was lost, and a phrase for that place.
    pub fn loss(self, derivation: &Derivation, from: StepId) -> Option<(&'static str, Text)> {
        let (step, loss) = derivation.loss(from)?;
        let name = match loss {
            Loss::Argument => "argument",
            Loss::Load => "load",
            Loss::Call => "call",
            Loss::Opaque => "opaque",
            Loss::Cycle => "cycle",
            Loss::Wrap => "wrap",
            Loss::Spread => "spread",
            Loss::Undef => "undef",
            Loss::StepLimit => "step-limit",
        };
        Some((name, text![self.subject.link(step.value), " ", self.lack(step, loss)]))
    }

    fn conclusion(self, step: &Step) -> Text {
        let statement = match step.value {
            Value::Const(_) => text![self.subject.link(step.value), " arrives"],
            _ if step.rule == Rule::Compared && step.known == Known::Anything => {
                text![self.subject.link(step.value), " can be true or false"]
            }
            _ => self.statement(step.value, &step.known),
        };
        match (step.site, step.rule) {
            (Site::Inst(inst), _) if step.value == inst.into() => statement,
            (_, Rule::Declared | Rule::Assumed(_) | Rule::Lost(Loss::Argument)) => statement,
            (site, _) => text![statement, " ", self.site(site)],
        }
    }

    fn because(self, step: &Step) -> Text {
        let subject = self.subject;
        let code = || step.value.as_inst().map(|inst| subject.quote(inst)).unwrap_or_default();
        match step.rule {
            Rule::Constant | Rule::Arrives => Text::default(),
            Rule::Declared => text![", by its `range`"],
            Rule::Computed | Rule::Chosen | Rule::Compared => text![", from ", code()],
            Rule::ComputedPerArm(select) => {
                text![", from ", code(), ", for each arm of ", subject.link(select)]
            }
            Rule::Merged if step.inputs.is_empty() => text![", because no edge leads there"],
            Rule::Merged if step.known == Known::Anything => {
                text![", given what arrives on the edges tried"]
            }
            Rule::Merged => text![", which covers what arrives on each edge"],
            Rule::Tested(test, result) => {
                text![", because ", self.condition(test, result), " holds there"]
            }
            Rule::Cases => text![", by the cases of the `switch`"],
            Rule::Both => text![", because both of these hold"],
            Rule::Either => text![", because one of these holds"],
            Rule::Assumed(call) => text![", which ", self.assumer(call)],
            Rule::Dereferenced(access) => {
                text![", because ", subject.quote(access), " would be undefined otherwise"]
            }
            Rule::NeverNull => text![", by its definition"],
            Rule::ComparedOnEdges => {
                text![", because ", code(), " gives that for each incoming edge"]
            }
            Rule::Lost(loss) => text![": it ", self.lack(step, loss)],
        }
    }

    fn lack(self, step: &Step, loss: Loss) -> Text {
        let opcode = step.value.as_inst().map_or("", |inst| self.subject.function[inst].op.name());
        let promise =
            if survey::is_pointer(self.subject, step.value) { "nonnull" } else { "range" };
        match loss {
            Loss::Argument => text![format!("is an argument without `{promise}`")],
            Loss::Load => text![format!("is a load without `!{promise}`")],
            Loss::Call => text![format!("is the result of a call without `{promise}`")],
            Loss::Opaque => {
                text![format!("comes from `{opcode}`, which LazyValueInfo does not follow")]
            }
            Loss::Cycle => text!["depends on itself round a cycle, where the solver stops"],
            Loss::Wrap => text!["may wrap, or take any value, for operands in these ranges"],
            Loss::Spread => text!["has inputs that no one range covers"],
            Loss::Undef if step.value.as_const().is_some() => {
                text!["may be another number at each use"]
            }
            Loss::Undef => text!["may be `undef`, which each use may see as another number"],
            Loss::StepLimit => text![format!("takes more than LLVM's {STEP_LIMIT} steps to solve")],
        }
    }
}
