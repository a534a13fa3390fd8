//! How many of the legal rows are worth sinking.

use irlens_ir::{BlockId, ConstKind, InstId, Op, Value};

use super::speculation::is_speculatable;
use super::{Attempt, Body, Refusal, Row};

/// How many new phis one merged instruction pays for.
const PHI_BUDGET: usize = 1;
/// How many blocks, from the join on, are searched for a dead end.
const DEAD_END_REACH: usize = 8;

/// Sets how many rows of `attempt` sink, and why each other legal one does not.
pub(super) fn weigh(body: Body, attempt: &mut Attempt) {
    let legal = attempt.legal();
    let rows = &mut attempt.rows[..legal];
    rows.iter_mut().for_each(|row| row.count_phis(legal));
    attempt.dead_end = dead_end(body, attempt.join);
    if attempt.dead_end.is_some() {
        attempt.sunk = legal;
        return;
    }
    attempt.sunk = cut(body, rows);
    let is_cheap = |row: &Row| is_speculatable(body, row.insts[0]);
    if attempt.needs_block() && attempt.rows[..attempt.sunk].iter().all(is_cheap) {
        attempt.refuse_all(Refusal::OnlySpeculatable);
    }
}

/// The number of rows that keep to the budget. A row that stays no longer supplies the rows below
/// it for free, so those are weighed again, from the top down.
fn cut(body: Body, rows: &mut [Row]) -> usize {
    let Some(first_loss) = rows.iter().position(|row| check(body, row).is_err()) else {
        return rows.len();
    };
    rows[first_loss].refusal = check(body, &rows[first_loss]).err();
    let mut kept = first_loss;
    for (number, row) in rows[..first_loss].iter_mut().enumerate().rev() {
        row.count_phis(kept);
        row.refusal = check(body, row).err();
        if row.refusal.is_some() {
            kept = number;
        }
    }
    let mut by = kept;
    for (number, row) in rows.iter_mut().enumerate().skip(kept) {
        match row.refusal {
            Some(_) => by = number,
            None => row.refusal = Some(Refusal::Blocked { by }),
        }
    }
    kept
}

fn check(body: Body, row: &Row) -> Result<(), Refusal> {
    if row.phis().count() > PHI_BUDGET {
        return Err(Refusal::TooManyPhis);
    }
    let index = match body.func[row.insts[0]].op {
        Op::Load(_) => 0,
        Op::Store(_) => 1,
        _ => return Ok(()),
    };
    let mut addresses = row.insts.iter().map(|&inst| body.func.operand(inst, index));
    if row.phis().any(|operand| operand.index == index)
        && let Some(gep) = addresses.find(|&address| is_gep(body, address))
    {
        return Err(Refusal::GepAddress { index, gep });
    }
    Ok(())
}

fn is_gep(body: Body, value: Value) -> bool {
    let op = match value {
        Value::Inst(inst) => body.func[inst].op,
        Value::Const(id) if let ConstKind::Expr(expr) = &body.context[id].kind => expr.op,
        _ => return false,
    };
    matches!(op, Op::Gep(_))
}

/// The `unreachable` or deoptimization that control cannot avoid soon after `join`. Code that leads
/// there is cold, so LLVM makes it small at any price in phis.
fn dead_end(body: Body, join: BlockId) -> Option<InstId> {
    let func = body.func;
    let only_successor = |&block: &BlockId| {
        let mut successors = func.successors(block);
        successors.next().filter(|&first| successors.all(|other| other == first))
    };
    std::iter::successors(Some(join), only_successor).take(DEAD_END_REACH).find_map(|block| {
        let last = func.terminator(block);
        let deoptimizes = |&call: &InstId| body.intrinsic(call) == "llvm.experimental.deoptimize";
        match func[last].op {
            Op::Unreachable => Some(last),
            Op::Ret => func.prev_inst(last).filter(deoptimizes),
            _ => None,
        }
    })
}
