//! One sentence for each row, and for the end of the walk.

use irlens_ir::{AttrKind, InstId, Op};
use irlens_protocol::{Text, text};
use irlens_transform::sink::{Attempt, Bar, End, Refusal, Row, Unmergeable};

use super::scene::{Scene, some_of};
use crate::count;

/// The stable name for why a walk has no more rows, unless the last is illegal.
pub(super) fn end_rule(end: End) -> Option<&'static str> {
    match end {
        End::TooFewArms => Some("too-few-predecessors"),
        End::Exhausted(_) => Some("out-of-instructions"),
        End::Illegal => None,
    }
}

/// The stable name for why nothing more sinks.
pub(super) fn stopping_rule(attempt: &Attempt) -> Option<&'static str> {
    attempt.stop().and_then(|row| row.refusal).map(Refusal::rule).or(end_rule(attempt.end))
}

impl Scene<'_, '_> {
    /// Why `row` stays, or what it needs if it sinks.
    pub(super) fn sentence(&self, row: &Row) -> Text {
        let Some(refusal) = row.refusal else { return self.sinks(row) };
        let first = row.insts[0];
        match refusal {
            Refusal::PinnedKind { inst } => {
                let why = match self.function[inst].op {
                    Op::Phi => " has to stay at the head of its block.",
                    Op::Alloca(..) => " makes a stack slot, and LLVM never moves one.",
                    op if op.is_pad() => " has to stay where its unwind edges arrive.",
                    _ => " gives a token, whose meaning is tied to where it is made.",
                };
                text!["The ", self.opcode(inst), " in ", self.home(inst), why]
            }
            Refusal::SelfLoop => {
                text![
                    self.join(),
                    " branches to itself, so sinking would only rotate its instructions."
                ]
            }
            Refusal::UnmergeableCall { inst, cause } => self.unmergeable(inst, cause),
            Refusal::DifferentCallee { other } => {
                let calls = |call| text![self.home(call), " calls ", self.callee(call)];
                text![
                    calls(first),
                    " but ",
                    calls(other),
                    ", and a direct call is never made indirect."
                ]
            }
            Refusal::DifferentOperation { other, aspects } => {
                self.contrast([first, other], aspects)
            }
            Refusal::MmraMismatch { other } => text![
                "The `!mmra` tags in ",
                self.home(first),
                " are not those in ",
                self.home(other),
                ", and merging would lose some."
            ],
            Refusal::UseCount { other } => {
                let uses = |inst| {
                    text![self.link(inst), " has ", count(self.function.uses(inst).count(), "use")]
                };
                text![
                    uses(first),
                    " but ",
                    uses(other),
                    ", so no one instruction can replace both."
                ]
            }
            Refusal::InconsistentUse { user, mismatch: None } => text![
                self.link(first),
                " is used by ",
                self.link(user),
                " in ",
                self.home(user),
                ", and that use is neither an entry of a phi of ",
                self.join(),
                " for ",
                self.home(first),
                " nor in a row below."
            ],
            Refusal::InconsistentUse { user, mismatch: Some((arm, value)) } => {
                let expected = row.insts.iter().find(|&&inst| self.function.block_of(inst) == arm);
                let expected = self.link(*expected.expect("each arm has a candidate"));
                let user = match self.function[user].op {
                    Op::Phi => text!["The phi ", self.link(user)],
                    _ => text!["The ", self.opcode(user), " below"],
                };
                text![
                    user,
                    " takes ",
                    self.link(first),
                    " from ",
                    self.home(first),
                    ", but from ",
                    self.link(arm),
                    " it takes ",
                    self.link(value),
                    " instead of ",
                    expected,
                    "."
                ]
            }
            Refusal::Operand { index, inst, bar } => text![
                "It needs a phi for ",
                self.differing(row, index),
                ", but ",
                self.operand(inst, index),
                " in ",
                self.home(inst),
                bar_clause(bar)
            ],
            Refusal::ConvergenceHeart { heart } => text![
                "The code needs a new block before ",
                self.join(),
                ", which would become the cycle's header and leave the heart ",
                self.link(heart),
                " behind."
            ],
            Refusal::OptNone => text![
                "It would sink, but ",
                Text::code(self.subject.function_name()),
                " is `optnone`, so LLVM does not optimise it. Clang adds that at `-O0`, unless given `-Xclang -disable-O0-optnone`."
            ],
            Refusal::TooManyPhis => text![
                "It is legal, but needs ",
                count(row.phis().count(), "phi"),
                " where LLVM pays for 1: for ",
                self.phi_list(row),
                self.suppliers(row),
                "."
            ],
            Refusal::GepAddress { index, gep } => text![
                "It is legal, but needs a phi for ",
                self.differing(row, index),
                ", which would part the ",
                self.opcode(first),
                " from the `getelementptr` ",
                self.link(gep),
                self.suppliers(row),
                "."
            ],
            Refusal::OnlySpeculatable => text![
                "It is legal, but needs a new block, since ",
                self.bypass(),
                " does not end in an unconditional `br`, and LLVM adds one only for code that is unsafe to speculate."
            ],
            Refusal::Blocked { by } => {
                text![format!("It is legal, but cannot pass row {}, which stays.", by + 1)]
            }
        }
    }

    /// The operand, attribute or instruction that `row` is refused for.
    pub(super) fn culprit(&self, row: &Row) -> Option<String> {
        let text = match row.refusal? {
            Refusal::PinnedKind { inst } | Refusal::UseCount { other: inst } => self.link(inst),
            Refusal::InconsistentUse { user, .. } => self.link(user),
            Refusal::ConvergenceHeart { heart } => self.link(heart),
            Refusal::UnmergeableCall { cause: Unmergeable::InlineAsm, .. } => text!["asm"],
            Refusal::UnmergeableCall { cause: Unmergeable::Attribute(kind, _), .. } => {
                text![kind.name()]
            }
            Refusal::DifferentCallee { other } => self.callee(other),
            Refusal::DifferentOperation { aspects: [ours, theirs], .. } => {
                return self.spelling(theirs).or_else(|| self.spelling(ours));
            }
            Refusal::MmraMismatch { .. } => text!["!mmra"],
            Refusal::OptNone => text!["optnone"],
            Refusal::Operand { index, inst, .. } => self.operand(inst, index),
            Refusal::GepAddress { gep, .. } => self.link(gep),
            Refusal::SelfLoop
            | Refusal::TooManyPhis
            | Refusal::OnlySpeculatable
            | Refusal::Blocked { .. } => {
                return None;
            }
        };
        Some(text.to_string())
    }

    /// Why the walk has no more rows, unless the last is illegal.
    pub(super) fn ending(&self) -> Option<Text> {
        let attempt = self.attempt;
        Some(match (attempt.end, &attempt.arms[..]) {
            (End::TooFewArms, []) => text![
                "Sinking needs two predecessors that end in an unconditional `br`, and ",
                self.join(),
                " has none."
            ],
            (End::TooFewArms, arms) => text![
                "Sinking needs two predecessors that end in an unconditional `br`, and ",
                self.join(),
                " has only ",
                self.blocks(arms),
                "."
            ],
            (End::Exhausted(arm), _) if attempt.rows.is_empty() => {
                text![
                    self.link(arm),
                    " holds nothing but its `br`, so there is no row to sink into ",
                    self.join(),
                    "."
                ]
            }
            (End::Exhausted(arm), _) => {
                text!["The walk ends here, as ", self.link(arm), " has no more instructions."]
            }
            (End::Illegal, _) => return None,
        })
    }

    /// The predecessor that makes a new block necessary.
    pub(super) fn bypass(&self) -> Text {
        self.attempt.bypass.map(|block| self.link(block)).unwrap_or_default()
    }

    fn sinks(&self, row: &Row) -> Text {
        let suppliers: Vec<_> =
            row.differing.iter().filter(|at| !at.needs_phi).filter_map(|at| at.made_by).collect();
        match (row.phis().count(), suppliers.iter().min()) {
            (0, None) => text!["It sinks, and needs no phi."],
            (0, Some(above)) => {
                text![format!("It sinks, and needs no phi, as row {} sinks too.", above + 1)]
            }
            (1, _) => text!["It sinks, with a phi for ", self.phi_list(row), "."],
            (_, _) => text!["It sinks, with phis for ", self.phi_list(row), "."],
        }
    }

    fn phi_list(&self, row: &Row) -> Text {
        some_of(&row.phis().collect::<Vec<_>>(), |operand| self.differing(row, operand.index))
    }

    /// Says so where a phi is needed only because a row above stays.
    fn suppliers(&self, row: &Row) -> String {
        let above = row.phis().find_map(|operand| operand.made_by);
        above.map_or_else(String::new, |above| {
            format!("; row {} would save a phi, but stays", above + 1)
        })
    }

    fn callee(&self, call: InstId) -> Text {
        self.operand(call, self.function.operand_slots(call).len() - 1)
    }

    fn unmergeable(&self, call: InstId, cause: Unmergeable) -> Text {
        let call_in = text!["The ", self.opcode(call), " in ", self.home(call)];
        let Unmergeable::Attribute(kind, holder) = cause else {
            return text![call_in, " is inline assembly, whose constraints a phi might not meet."];
        };
        let place = holder.map(|_| text![", as its callee ", self.callee(call), " is"]);
        let why = match kind {
            AttrKind::Convergent => ", so merging could change which threads run it together.",
            _ => ", which forbids merging it with another.",
        };
        text![call_in, " is ", Text::code(kind.name()), place.unwrap_or_default(), why]
    }
}

fn bar_clause(bar: Bar) -> &'static str {
    match bar {
        Bar::Token => " is a token or metadata, and those have no phis.",
        Bar::SwiftError => " is `swifterror`, and may only be loaded, stored or passed on.",
        Bar::Lifetime => " is what a lifetime marker names, which has to be an `alloca` itself.",
        Bar::StackSlot => " is the intrinsic's stack slot, which has to be an `alloca` itself.",
        Bar::BundleConstant => " is a constant in an operand bundle, and has to stay one.",
        Bar::Immediate => " is an `immarg`, and has to stay a constant.",
        Bar::FieldIndex => " selects a field of a struct, and has to stay a constant.",
        Bar::IndexAfterField => {
            " is a constant index after a struct field, and LLVM keeps those constant."
        }
        Bar::ConstantDivisor => " is a constant, and dividing by a variable costs far more.",
        Bar::IntrinsicConstant => {
            " is a constant argument of an intrinsic, which may be much cheaper that way."
        }
    }
}
