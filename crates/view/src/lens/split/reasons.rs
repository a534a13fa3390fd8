//! The words for each rule that forbids a split.

use irlens_ir::{InstId, Value};
use irlens_protocol::{Document, Place, Text, Tone, split, text};
use irlens_transform::split::Refusal;

use crate::Subject;

const UNCHECKED: &str = "LLVM checks nothing here: it splits, and the verifier rejects the result.";
const NO_BACK_EDGE: &str = "LLVM's fuzzer splits such a block, and leaves the back edge out.";

/// A [`Refusal`] in words.
pub(in crate::lens) struct Reason {
    /// The rule's stable name.
    pub rule: &'static str,
    pub sentence: Text,
    /// What LLVM 22 does when it is asked all the same.
    pub llvm: Option<&'static str>,
    /// The instructions and blocks involved, the cause first.
    pub places: Vec<Place>,
}

impl Reason {
    pub fn of(subject: &Subject, refusal: Refusal) -> Reason {
        let (rule, llvm, involved) = classify(refusal);
        let places = involved.into_iter().filter_map(|value| subject.place(value)).collect();
        Reason { rule, sentence: sentence(subject, refusal), llvm, places }
    }

    /// Appends the sentence as a verdict.
    pub fn state<'d>(&self, tone: Tone, document: &'d mut Document) -> &'d mut Document {
        document.verdict(tone, Some(self.rule), &self.sentence)
    }

    /// Appends what LLVM does.
    pub fn compare(&self, document: &mut Document) {
        if let Some(llvm) = self.llvm {
            document.note(llvm);
        }
    }

    pub fn report(self) -> split::Refusal {
        let Reason { rule, sentence, places, .. } = self;
        split::Refusal { rule: rule.to_owned(), reason: sentence.to_string(), places }
    }
}

fn classify(refusal: Refusal) -> (&'static str, Option<&'static str>, Vec<Value>) {
    let unchecked = Some(UNCHECKED);
    match refusal {
        Refusal::AmongPhis { phi } => ("among-phis", unchecked, vec![phi.into()]),
        Refusal::AheadOfPad { pad } => ("ahead-of-pad", unchecked, vec![pad.into()]),
        Refusal::CatchSwitchBlock { switch } => {
            let llvm = "LLVM has no way out here: its helpers assert, or leave invalid IR.";
            ("catchswitch-block", Some(llvm), vec![switch.into()])
        }
        Refusal::AfterMustTail { call } => ("after-musttail", unchecked, vec![call.into()]),
        Refusal::AfterDeoptimize { call } => ("after-deoptimize", unchecked, vec![call.into()]),
        Refusal::AfterChainCall { call } => ("after-chain-call", unchecked, vec![call.into()]),
        Refusal::LeavesEntry { call } => ("leaves-entry", unchecked, vec![call.into()]),
        Refusal::BackEdgeIntoEntry { entry } => {
            ("back-edge-into-entry", Some(NO_BACK_EDGE), vec![entry.into()])
        }
        Refusal::BackEdgeIntoPad { pad } => {
            ("back-edge-into-pad", Some(NO_BACK_EDGE), vec![pad.into()])
        }
        Refusal::UnwindEdge { branch, pad } => {
            let llvm = "LLVM refuses too: `SplitEdge` returns null.";
            ("unwind-edge", Some(llvm), vec![pad.into(), branch.into()])
        }
        Refusal::FuncletPad { pad } => {
            let llvm = "LLVM refuses too: `SplitBlockPredecessors` returns null.";
            ("funclet-pad", Some(llvm), vec![pad.into()])
        }
        Refusal::IndirectBranch { branch, target } => {
            let llvm = "LLVM declines a critical edge and asserts on predecessors. It does split the \
                only edge into a block, and the jump then goes to a block that is not in its list.";
            ("indirectbr-edge", Some(llvm), vec![branch.into(), target.into()])
        }
        Refusal::CallBrTarget { branch, target } => {
            ("callbr-edge", unchecked, vec![branch.into(), target.into()])
        }
        Refusal::CallBrLanding { call } => ("callbr-landingpad", unchecked, vec![call.into()]),
        Refusal::TokenThroughPhi { pad, user } => {
            let llvm =
                "LLVM asserts; without assertions it builds the phi, and the verifier rejects it.";
            ("token-through-phi", Some(llvm), vec![pad.into(), user.into()])
        }
        Refusal::HeartLeavesHeader { heart } => {
            ("convergence-heart", unchecked, vec![heart.into()])
        }
        Refusal::TokenUsedInCycle { user, token } => {
            ("convergence-token-in-cycle", unchecked, vec![user.into(), token.into()])
        }
        Refusal::NoSuchEdge { from, to } => ("no-such-edge", None, vec![from.into(), to.into()]),
        Refusal::NoPredecessors { block } => ("no-predecessors", None, vec![block.into()]),
    }
}

fn sentence(subject: &Subject, refusal: Refusal) -> Text {
    let home = |inst| subject.link(subject.function.block_of(inst));
    let opcode =
        |inst: InstId| Text::link(subject.function[inst].op.name(), subject.inst_place(inst));
    let callee = |call| {
        let intrinsic = subject.function.intrinsic(subject.context, call);
        Text::link(intrinsic.map_or("call", |intrinsic| intrinsic.name()), subject.inst_place(call))
    };
    match refusal {
        Refusal::AmongPhis { phi } => text![
            "The phi ",
            subject.link(phi),
            " has an entry for each predecessor of ",
            home(phi),
            ", and would move to a block that none of them enters."
        ],
        Refusal::AheadOfPad { pad } => text![
            "The ",
            opcode(pad),
            " of ",
            home(pad),
            " must stay first: it would move to a block that a plain `br` enters, and only exceptions may enter a pad."
        ],
        Refusal::CatchSwitchBlock { switch } => text![
            "The ",
            opcode(switch),
            " of ",
            home(switch),
            " is both its pad and its terminator, so no branch or other instruction fits in that block."
        ],
        Refusal::AfterMustTail { call } => text![
            "Nothing but a `bitcast` may come between the ",
            Text::link("musttail call", subject.inst_place(call)),
            " and its `ret`."
        ],
        Refusal::AfterDeoptimize { call } => {
            text!["A call of ", callee(call), " must be followed at once by its `ret`."]
        }
        Refusal::AfterChainCall { call } => {
            text!["A call of ", callee(call), " must be followed at once by `unreachable`."]
        }
        Refusal::LeavesEntry { call } => text![
            "The call of ",
            callee(call),
            " must stay in the entry block, and would move out of it."
        ],
        Refusal::BackEdgeIntoEntry { entry } => {
            text![subject.link(entry), " is the entry block, which may have no predecessor."]
        }
        Refusal::BackEdgeIntoPad { pad } => text![
            "No `br` may lead back to ",
            home(pad),
            ": it starts with a ",
            opcode(pad),
            ", and only exceptions may enter a pad."
        ],
        Refusal::UnwindEdge { branch, pad } => text![
            "No plain block fits between the ",
            opcode(branch),
            " in ",
            home(branch),
            " and ",
            home(pad),
            ": that edge must end at a pad, and the ",
            opcode(pad),
            " cannot move up, since other edges share it."
        ],
        Refusal::FuncletPad { pad } => text![
            "The predecessors of ",
            home(pad),
            " cannot be split off: the new block would need a clone of the ",
            opcode(pad),
            ", and only a `landingpad` can be cloned."
        ],
        Refusal::IndirectBranch { branch, target } => text![
            "The ",
            opcode(branch),
            " in ",
            home(branch),
            " jumps to the address of ",
            subject.link(target),
            ", and would go on doing so whichever block its list names."
        ],
        Refusal::CallBrTarget { branch, target } => text![
            "The ",
            opcode(branch),
            " of ",
            callee(branch),
            " sends killed threads to ",
            subject.link(target),
            ", and the block that it names must start with `unreachable`."
        ],
        Refusal::CallBrLanding { call } => text![
            "The call of ",
            callee(call),
            " must come first in a block that nothing but its `callbr` enters."
        ],
        Refusal::TokenThroughPhi { pad, user } => text![
            "Two clones of ",
            subject.link(pad),
            " would have to meet in a phi for ",
            subject.quote(user),
            ", and a `token` cannot pass through a phi."
        ],
        Refusal::HeartLeavesHeader { heart } => text![
            subject.link(heart),
            " is the convergence heart of the cycle at ",
            home(heart),
            ". It must stay in the one block by which that cycle is entered."
        ],
        Refusal::TokenUsedInCycle { user, token } => text![
            "The back edge would put ",
            subject.quote(user),
            " in a cycle without the definition of its convergence token ",
            subject.link(token),
            "."
        ],
        Refusal::NoSuchEdge { from, to } => {
            text!["No edge leads from ", subject.link(from), " to ", subject.link(to), "."]
        }
        Refusal::NoPredecessors { block } => {
            text!["No predecessor of ", subject.link(block), " is chosen."]
        }
    }
}
