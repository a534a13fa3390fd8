//! The lockstep walk, and whether a row may sink at all, after LLVM's `canSinkInstructions`.
//!
//! A row that breaks several rules is given the most basic of them, which is not always the one
//! that LLVM tests first: a `store` beside an `add` differs in its operation, not in its uses.

use std::cell::OnceCell;

use foldhash::HashMap;
use irlens_ir::{AttrKind, BlockId, InstId, Op, TypeId, UseId, Value};
use smallvec::SmallVec;

use super::attempt::{Differing, Rules};
use super::{Body, End, Refusal, Row, Unmergeable, aspect, merge, operand};

pub(super) struct Walk<'a> {
    body: Body<'a>,
    join: BlockId,
    arms: &'a [BlockId],
    rules: Rules,
    /// The legal rows so far.
    rows: Vec<Row>,
    /// Which of them each first candidate is in.
    row_of: HashMap<InstId, usize>,
    column_of: OnceCell<HashMap<BlockId, usize>>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(body: Body<'a>, join: BlockId, arms: &'a [BlockId], rules: Rules) -> Self {
        let (row_of, column_of) = Default::default();
        Self { body, join, arms, rules, rows: Vec::new(), row_of, column_of }
    }

    /// Walks up to the first illegal row, or until an arm runs out.
    pub(super) fn run(mut self) -> (Vec<Row>, End) {
        let func = self.body.func;
        let mut insts: SmallVec<_> = self.arms.iter().map(|&arm| func.terminator(arm)).collect();
        loop {
            for (inst, &arm) in insts.iter_mut().zip(self.arms) {
                match func.prev_inst(*inst) {
                    Some(above) => *inst = above,
                    None => return (self.rows, End::Exhausted(arm)),
                }
            }
            let mut row = Row { insts: insts.clone(), refusal: None, differing: SmallVec::new() };
            row.refusal = self.check(&mut row).err();
            if row.refusal.is_some() {
                self.rows.push(row);
                return (self.rows, End::Illegal);
            }
            self.accept(row);
        }
    }

    fn check(&self, row: &mut Row) -> Result<(), Refusal> {
        let (body, insts) = (self.body, &row.insts[..]);
        insts.iter().try_for_each(|&inst| self.check_movable(inst))?;
        insts[1..]
            .iter()
            .try_for_each(|&other| check_alike(body, [insts[0], other], self.rules))?;

        let operands = 0..body.func.operand_slots(insts[0]).len();
        let differing = operands.filter(|&index| body.differs(insts, index));
        row.differing =
            differing.map(|index| Differing { index, made_by: None, needs_phi: true }).collect();

        check_use_counts(body, insts)?;
        body.func.uses(insts[0]).try_for_each(|slot| self.check_use(insts, slot))?;
        operand::check_phis(body, row, self.rules)
    }

    fn accept(&mut self, row: Row) {
        let (func, number) = (self.body.func, self.rows.len());
        for slot in func.uses(row.insts[0]) {
            if let Some(&below) = self.row_of.get(&func[slot].user) {
                let operands = &mut self.rows[below].differing;
                let index = func.operand_index(slot);
                let position = operands.partition_point(|operand| operand.index < index);
                operands[position].made_by = Some(number);
            }
        }
        self.row_of.insert(row.insts[0], number);
        self.rows.push(row);
    }

    fn check_movable(&self, inst: InstId) -> Result<(), Refusal> {
        if self.body.func.block_of(inst) == self.join && !is_pinned(self.body, inst) {
            return Err(Refusal::SelfLoop);
        }
        check_kind(self.body, inst)
    }

    /// A use must go away with the row, so it has to take exactly this row from the arms.
    fn check_use(&self, row: &[InstId], slot: UseId) -> Result<(), Refusal> {
        let func = self.body.func;
        let user = func[slot].user;
        let is_foreign = |&(column, value): &(usize, Value)| value != Value::Inst(row[column]);
        let mismatch = if let Some(&below) = self.row_of.get(&user) {
            let index = func.operand_index(slot);
            let values = self.rows[below].insts.iter().map(|&user| func.operand(user, index));
            values.enumerate().find(is_foreign)
        } else if func[slot].incoming == Some(self.arms[0]) {
            // The arm's only successor is the join, so this is one of the join's phis.
            let column_of =
                self.column_of.get_or_init(|| self.arms.iter().copied().zip(0..).collect());
            let entries = func.incoming(user);
            entries
                .filter_map(|(value, from)| Some((*column_of.get(&from)?, value)))
                .find(is_foreign)
        } else {
            return Err(Refusal::InconsistentUse { user, mismatch: None });
        };
        mismatch.map_or(Ok(()), |(column, value)| {
            Err(Refusal::InconsistentUse { user, mismatch: Some((self.arms[column], value)) })
        })
    }
}

/// Whether `inst` means something only where it is.
pub(super) fn is_pinned(body: Body, inst: InstId) -> bool {
    let inst = &body.func[inst];
    matches!(inst.op, Op::Phi | Op::Alloca(..)) || inst.op.is_pad() || inst.ty == TypeId::TOKEN
}

/// The rules that one candidate can break alone.
pub(super) fn check_kind(body: Body, inst: InstId) -> Result<(), Refusal> {
    if is_pinned(body, inst) {
        return Err(Refusal::PinnedKind { inst });
    }
    let Some(site) = body.func.call_site(body.context, inst) else { return Ok(()) };
    if matches!(site.callee, Value::Asm(_)) {
        return Err(Refusal::UnmergeableCall { inst, cause: Unmergeable::InlineAsm });
    }
    // The callee's attributes count even where it is called with another type than its own.
    let context = body.context;
    let callee = site.callee.as_const().and_then(|callee| context[callee].as_global());
    let declared =
        callee.and_then(|callee| Some((context[callee].prototype()?.attrs, Some(callee))));
    for (attrs, holder) in std::iter::once((site.call.attrs, None)).chain(declared) {
        for kind in [AttrKind::Convergent, AttrKind::NoMerge] {
            if context.attributes.has(context[attrs].function, kind) {
                let cause = Unmergeable::Attribute(kind, holder);
                return Err(Refusal::UnmergeableCall { inst, cause });
            }
        }
    }
    Ok(())
}

/// Whether one instruction can do the work of both, given phis for their operands.
pub(super) fn check_alike(body: Body, pair: [InstId; 2], rules: Rules) -> Result<(), Refusal> {
    let [_, other] = pair;
    if let [Some(a), Some(b)] = pair.map(|inst| body.func.call_site(body.context, inst))
        && a.callee.as_const() != b.callee.as_const()
    {
        return Err(Refusal::DifferentCallee { other });
    }
    if let Some(aspects) = aspect::difference(body, pair, rules) {
        return Err(Refusal::DifferentOperation { other, aspects });
    }
    if !merge::have_same_mmra_tags(body.context, pair.map(|inst| body.func[inst].attachments)) {
        return Err(Refusal::MmraMismatch { other });
    }
    Ok(())
}

fn check_use_counts(body: Body, row: &[InstId]) -> Result<(), Refusal> {
    let expected = body.func.uses(row[0]).count();
    match row[1..].iter().find(|&&inst| body.func.uses(inst).count() != expected) {
        Some(&other) => Err(Refusal::UseCount { other }),
        None => Ok(()),
    }
}
