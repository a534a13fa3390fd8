//! An attempt, and the names for what it mentions.
//!
//! An attempt may be of a copy in which other code has sunk already. Its values are still named and
//! linked as in the user's text.

use irlens_ir::print::CopyPrinter;
use irlens_ir::{BinaryOp, BlockId, Context, Function, InstId, Op, TypeId, Value};
use irlens_protocol::{Text, Tone, text};
use irlens_transform::sink::{Attempt, Refusal, Remedy, Row};
use itertools::Itertools;

use crate::{Subject, wording};

/// How many items a sentence lists before it says how many more there are.
const LISTED: usize = 3;
/// How much of an instruction a sentence quotes.
const QUOTE_COLUMNS: usize = 56;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a, 's> {
    pub(super) subject: &'a Subject<'s>,
    pub(super) context: &'a Context,
    pub(super) function: &'a Function,
    pub(super) attempt: &'a Attempt,
    /// The edits that were found, each with the row that it frees.
    pub(super) remedies: &'a [(usize, Remedy)],
}

/// The edits for the row that stops `attempt`, and for its illegal row if that is another.
pub(super) fn remedies(
    context: &mut Context,
    function: &Function,
    attempt: &Attempt,
) -> Vec<(usize, Remedy)> {
    let rows = [attempt.sunk, attempt.legal()].into_iter().dedup();
    rows.filter_map(|row| Some((row, Remedy::find(context, function, attempt, row)?))).collect()
}

pub(super) fn tone(row: &Row) -> Tone {
    match row.refusal {
        None => Tone::Good,
        Some(Refusal::Blocked { .. }) => Tone::Muted,
        Some(refusal) if refusal.is_unprofitable() => Tone::Warning,
        Some(_) => Tone::Bad,
    }
}

/// "a, b, c and 7 more"
pub(super) fn some_of<T>(items: &[T], word: impl Fn(&T) -> Text) -> Text {
    let shown = if items.len() > LISTED + 1 { LISTED } else { items.len() };
    let more = (shown < items.len()).then(|| text![format!("{} more", items.len() - shown)]);
    Text::list(items[..shown].iter().map(word).chain(more))
}

impl Scene<'_, '_> {
    pub(super) fn printer(&self) -> CopyPrinter<'_> {
        CopyPrinter::new(self.subject.printer(), self.context, self.function)
    }

    pub(super) fn name(&self, value: impl Into<Value>) -> String {
        self.printer().value(value.into())
    }

    /// An instruction on one line, without its attachments.
    pub(super) fn code(&self, inst: InstId) -> String {
        let printed = self.printer().bare_inst(inst);
        if printed.contains('\n') { wording::one_line(&printed) } else { printed }
    }

    /// An instruction in at most `columns` characters, linked to its place.
    pub(super) fn brief(&self, inst: InstId, columns: usize) -> Text {
        let is_call = self.function[inst].op.call().is_some();
        self.linked(wording::abbreviate(&self.code(inst), is_call, columns), inst.into())
    }

    /// A value by its name, or an instruction without one by its text.
    pub(super) fn link(&self, value: impl Into<Value>) -> Text {
        match value.into() {
            Value::Inst(inst) if self.function[inst].ty == TypeId::VOID => {
                self.brief(inst, QUOTE_COLUMNS)
            }
            value => self.linked(self.name(value), value),
        }
    }

    fn linked(&self, code: String, value: Value) -> Text {
        let original = self.subject.function;
        let is_new = match value {
            Value::Inst(inst) => inst.index() >= original.inst_ids().len(),
            Value::Block(block) => block.index() >= original.block_ids().len(),
            _ => false,
        };
        match (!is_new).then(|| self.subject.place(value)).flatten() {
            Some(place) => Text::link(code, place),
            None => Text::code(code),
        }
    }

    pub(super) fn join(&self) -> Text {
        self.link(self.attempt.join)
    }

    pub(super) fn blocks(&self, blocks: &[BlockId]) -> Text {
        some_of(blocks, |&block| self.link(block))
    }

    /// The block that holds `inst`.
    pub(super) fn home(&self, inst: InstId) -> Text {
        self.link(self.function.block_of(inst))
    }

    /// "the `store` in %left"
    pub(super) fn the(&self, inst: InstId) -> Text {
        text!["the ", self.opcode(inst), " in ", self.home(inst)]
    }

    /// The opcode of `inst`, linked to it.
    pub(super) fn opcode(&self, inst: InstId) -> Text {
        self.linked(self.function[inst].op.name().to_owned(), inst.into())
    }

    pub(super) fn operand(&self, inst: InstId, index: usize) -> Text {
        self.link(self.function.operand(inst, index))
    }

    /// "the address (%p, %q)": what operand `index` of `row` is for, and its values.
    pub(super) fn differing(&self, row: &Row, index: usize) -> Text {
        let values = row.insts.iter().map(|&inst| self.function.operand(inst, index));
        let values: Vec<_> = values.unique().take(LISTED + 1).collect();
        let mut list = text![self.role(row.insts[0], index), " ("];
        for (position, &value) in values.iter().enumerate() {
            list.push(if position == 0 { "" } else { ", " });
            list.push(if position < LISTED { self.link(value) } else { text!["…"] });
        }
        text![list, ")"]
    }

    /// What operand `index` of `inst` is for.
    pub(super) fn role(&self, inst: InstId, index: usize) -> String {
        use BinaryOp::{SDiv, SRem, UDiv, URem};
        if let Some(site) = self.function.call_site(self.context, inst) {
            return match index.checked_sub(site.args.len()) {
                None => format!("argument {}", index + 1),
                Some(input) if input < site.bundle_inputs.len() => {
                    format!("bundle operand {}", input + 1)
                }
                Some(_) => "the callee".to_owned(),
            };
        }
        let role = match (self.function[inst].op, index) {
            (Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg(..), 0) | (Op::Store(_), 1) => {
                "the address"
            }
            (Op::Store(_), _) => "the stored value",
            (Op::Gep(_), 0) => "the base",
            (Op::Gep(_), _) => return format!("index {index}"),
            (Op::Binary(UDiv | SDiv | URem | SRem), 1) => "the divisor",
            (Op::Select, 0) => "the condition",
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), 0) => "the left operand",
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), _) => "the right operand",
            (Op::Cast(_) | Op::FNeg | Op::Freeze, _) => "the operand",
            _ => return format!("operand {}", index + 1),
        };
        role.to_owned()
    }
}
