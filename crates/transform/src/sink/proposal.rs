//! The edits that are worth trying on a refused row. Whether one helps is found by trying it.

use std::cmp::Reverse;

use irlens_ir::{AttrKind, Attribute, Flags, InstId, MdKind, Op, Value};

use super::attempt::Rules;
use super::edit::{alignment, commuted};
use super::effects::{Effects, are_independent};
use super::legality::{check_alike, check_kind, is_pinned};
use super::{Aspect, Attempt, AttrPosition, Body, Change, Edit, Refusal, Row, Unmergeable};

/// How far up an arm a better partner for a candidate is looked for.
const WINDOW: usize = 8;

/// Edits that may lift the refusal of `row`.
pub(super) fn propose(body: Body, attempt: &Attempt, row: &Row) -> Vec<Edit> {
    let Some(refusal) = row.refusal else { return Vec::new() };
    let mut proposals = Proposals { body, row: &row.insts, edits: Vec::new() };
    match refusal {
        Refusal::DifferentOperation { other, aspects } => {
            proposals.align_operations(other, aspects)
        }
        Refusal::UnmergeableCall { cause: Unmergeable::Attribute(kind, None), .. } => {
            proposals.drop_attribute(AttrPosition::Function, Attribute::Flag(kind));
        }
        Refusal::UnmergeableCall { inst, cause: Unmergeable::Attribute(kind, Some(callee)) } => {
            let change = Change::DropFunctionAttribute(callee, kind);
            proposals.add(change, is_hint(kind), |other| other == inst);
        }
        Refusal::OptNone => {
            let change = Change::DropFunctionAttribute(body.func.global, AttrKind::OptimizeNone);
            proposals.add(change, true, |inst| inst == row.insts[0]);
        }
        Refusal::MmraMismatch { .. } => proposals.add(Change::DropMmra, true, |inst| {
            body.context.metadata.attached(body.func[inst].attachments, MdKind::MMRA).is_some()
        }),
        Refusal::DifferentCallee { .. } => {
            proposals.equate(body.func.operand_slots(row.insts[0]).len() - 1);
        }
        Refusal::Operand { index, .. } | Refusal::GepAddress { index, .. } => {
            proposals.equate(index)
        }
        Refusal::TooManyPhis => {
            proposals.commute(&row.insts);
            row.phis().take(3).for_each(|operand| proposals.equate(operand.index));
        }
        Refusal::InconsistentUse { user, .. } => {
            let below = attempt.rows.iter().find(|below| below.insts[0] == user);
            below.into_iter().for_each(|below| proposals.commute(&below.insts));
        }
        _ => {}
    }
    proposals.bring_partners_down();
    proposals.delete_strays();
    proposals.edits
}

/// Whether dropping an attribute changes only what the optimiser may do, or knows.
fn is_hint(kind: AttrKind) -> bool {
    use AttrKind::{
        AlwaysInline, Builtin, Initializes, MinSize, NoInline, NoMerge, OptimizeForSize,
    };
    matches!(
        kind,
        AlwaysInline | Builtin | Initializes | MinSize | NoInline | NoMerge | OptimizeForSize
    )
}

struct Proposals<'a> {
    body: Body<'a>,
    row: &'a [InstId],
    edits: Vec<Edit>,
}

impl Proposals<'_> {
    /// Proposes `change` for the candidates that are `chosen`.
    fn add(&mut self, change: Change, keeps_meaning: bool, chosen: impl Fn(InstId) -> bool) {
        let insts = self.row.iter().copied().filter(|&inst| chosen(inst)).collect();
        self.push(Edit { change, insts, keeps_meaning });
    }

    fn push(&mut self, edit: Edit) {
        if !edit.insts.is_empty() && !self.edits.contains(&edit) {
            self.edits.push(edit);
        }
    }

    fn align_operations(&mut self, other: InstId, aspects: [Aspect; 2]) {
        let func = self.body.func;
        match aspects {
            [Aspect::Align(_), _] => {
                let least = self.row.iter().filter_map(|&inst| alignment(func[inst].op)).min();
                let change = Change::Align(least.expect("the candidates differ in alignment"));
                self.add(change, true, |inst| alignment(func[inst].op) > least);
            }
            [Aspect::Flag(flag, _), _] => {
                self.add(Change::DropFlag(flag), flag == Flags::WEAK, |inst| {
                    func[inst].flags.contains(flag)
                });
            }
            [Aspect::Tail(_), _] => self.add(Change::DropTail, true, |inst| {
                func[inst].op.call().is_some_and(|call| call.tail.is_some())
            }),
            [Aspect::Attribute(place, Some(attribute)), _]
            | [_, Aspect::Attribute(place, Some(attribute))] => {
                self.drop_attribute(place, attribute);
            }
            [Aspect::Operator(_) | Aspect::Atomic(_) | Aspect::FailureOrdering(_), _] => {
                self.commute(self.row);
                self.copy_operation([self.row[0], other]);
            }
            [Aspect::Mask(_), _] => self.copy_operation([self.row[0], other]),
            _ => {}
        }
    }

    /// Among operations of one opcode and one type, each can take the place of another.
    fn copy_operation(&mut self, models: [InstId; 2]) {
        let func = self.body.func;
        for model in models {
            self.add(Change::CopyOperation(model), false, |inst| {
                let (ours, theirs) = (func[inst], func[model]);
                ours.op != theirs.op && ours.op.name() == theirs.op.name() && ours.ty == theirs.ty
            });
        }
    }

    fn drop_attribute(&mut self, place: AttrPosition, attribute: Attribute) {
        let Body { context, func } = self.body;
        self.add(
            Change::DropAttribute(place, attribute),
            attribute.kind().is_some_and(is_hint),
            |inst| {
                func[inst].op.call().is_some_and(|call| place.has(context, call.attrs, attribute))
            },
        );
    }

    /// Proposes to give operand `index` one value throughout: the first, or the first other one.
    fn equate(&mut self, index: usize) {
        let Body { context, func } = self.body;
        let operand = |inst| func.operands(inst).nth(index);
        let values = self.row.iter().filter_map(|&inst| operand(inst));
        let first = operand(self.row[0]);
        for value in first.into_iter().chain(values.clone().find(|&value| Some(value) != first)) {
            let fits =
                |old| old != value && func.type_of(context, old) == func.type_of(context, value);
            self.add(Change::SetOperand(index, value), false, |inst| {
                operand(inst).is_some_and(fits)
            });
        }
    }

    /// Proposes to turn round each candidate of `row` that is then more like the first.
    fn commute(&mut self, row: &[InstId]) {
        let func = self.body.func;
        let gains = |&inst: &InstId| {
            commuted(func[inst].op) == Some(func[row[0]].op)
                && (func[inst].op != func[row[0]].op
                    || self.likeness(row[0], inst, func.operands(inst).rev())
                        > self.likeness(row[0], inst, func.operands(inst)))
        };
        let insts = row[1..].iter().copied().filter(gains).collect();
        self.push(Edit { change: Change::Commute, insts, keeps_meaning: true });
    }

    /// How well `operands`, as those of `inst`, suit those of `model`: best if they are the same,
    /// and less well if each is made in its own arm, where it may sink too.
    fn likeness(
        &self,
        model: InstId,
        inst: InstId,
        operands: impl Iterator<Item = Value>,
    ) -> usize {
        let func = self.body.func;
        let is_local = |value: Value, user| {
            value.as_inst().is_some_and(|made| func.block_of(made) == func.block_of(user))
        };
        let score =
            |(a, b)| if a == b { 2 } else { usize::from(is_local(a, model) && is_local(b, inst)) };
        func.operands(model).zip(operands).map(score).sum()
    }

    fn is_partner(&self, model: InstId, inst: InstId) -> bool {
        check_kind(self.body, inst).is_ok()
            && check_alike(self.body, [model, inst], Rules::Sound).is_ok()
    }

    /// The first candidate, and the first that is no partner for it or else the second.
    fn models(&self) -> [InstId; 2] {
        let odd = self.row[1..].iter().find(|&&inst| !self.is_partner(self.row[0], inst));
        [self.row[0], *odd.unwrap_or(&self.row[1])]
    }

    /// Proposes to complete the row of one candidate with instructions from higher up.
    fn bring_partners_down(&mut self) {
        for model in self.models() {
            let partners: Option<Vec<_>> = self
                .row
                .iter()
                .map(|&anchor| Some((self.best_partner(model, anchor)?, anchor)))
                .collect();
            let moves =
                partners.into_iter().flatten().filter(|(partner, anchor)| partner != anchor);
            let (insts, anchors): (Vec<_>, Vec<_>) = moves.unzip();
            let keeps_meaning = insts.iter().zip(&anchors).all(|(&inst, &anchor)| {
                let passed = self.upwards(anchor).take_while(|&passed| passed != inst);
                passed.into_iter().all(|passed| are_independent(self.body, inst, passed))
            });
            self.push(Edit { change: Change::MoveBelow(anchors), insts, keeps_meaning });
        }
    }

    /// The instruction at or above `anchor` that suits `model` best and can come down to it.
    fn best_partner(&self, model: InstId, anchor: InstId) -> Option<InstId> {
        let func = self.body.func;
        let can_come_down = |&inst: &InstId| {
            let mut passed = self.upwards(anchor).take_while(|&passed| passed != inst);
            passed.all(|passed| func.operands(passed).all(|operand| operand != inst.into()))
        };
        let partners = self.upwards(anchor).filter(|&inst| self.is_partner(model, inst));
        partners.filter(can_come_down).min_by_key(|&inst| {
            let has_other_uses = func.uses(inst).count() != func.uses(model).count();
            (has_other_uses, Reverse(self.likeness(model, inst, func.operands(inst))))
        })
    }

    fn upwards(&self, from: InstId) -> impl Iterator<Item = InstId> {
        let func = self.body.func;
        let above = std::iter::successors(Some(from), |&inst| func.prev_inst(inst));
        above.take(WINDOW).take_while(|&inst| func[inst].op != Op::Phi && !func[inst].op.is_pad())
    }

    /// Proposes to delete the unused candidates that keep another from meeting its partners.
    fn delete_strays(&mut self) {
        let body = self.body;
        for model in self.models().into_iter().filter(|&model| check_kind(body, model).is_ok()) {
            let strays = self.row.iter().copied().filter(|&inst| !self.is_partner(model, inst));
            let insts: Vec<_> = strays.collect();
            if insts
                .iter()
                .all(|&inst| body.func.uses(inst).next().is_none() && !is_pinned(body, inst))
            {
                let keeps_meaning =
                    !insts.iter().any(|&inst| Effects::of(body, inst).is_observable());
                self.push(Edit { change: Change::Delete, insts, keeps_meaning });
            }
        }
    }
}
