//! Selects: each arm under its condition, and the idioms for minimum, maximum and magnitude.

use std::cmp::Ordering;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, CastOp, InstId, IntPredicate, Op, Value};

use super::{Attempt, Fact, Solver};
use crate::ranges::body::Body;
use crate::ranges::{Known, Operation, Range, Rule, Site};

impl Solver<'_> {
    pub(super) fn select(&mut self, inst: InstId) -> Attempt {
        let (body, value, site) = (self.body, Value::Inst(inst), Site::Inst(inst));
        let [test, yes, no] = body.operands(inst);
        let (mut if_true, mut if_false) = (self.at(yes, inst)?, self.at(no, inst)?);
        if let Some(known) = idiom(body, inst, [&if_true.known, &if_false.known]) {
            return Ok(self.note(known, value, site, Rule::Computed, [if_true.why, if_false.why]));
        }
        let (on_true, on_false) =
            (self.implied_alone(yes, test, true, site), self.implied_alone(no, test, false, site));
        let helps = !on_true.known.is_anything() || !on_false.known.is_anything();
        // An `undef` in the condition need not be the same number as in the arm.
        if helps && self.tracker.is_never_undef(test) {
            if_true = self.both(if_true, on_true, yes, site);
            if_false = self.both(if_false, on_false, no, site);
        }
        let known = if_true.known.either(&if_false.known);
        Ok(self.note(known, value, site, Rule::Chosen, [if_true.why, if_false.why]))
    }

    /// The result of `operation` if operand `index` is in `range` and the other operand selects
    /// between two constants, worked out for each arm under its condition.
    pub(super) fn through_select(
        &mut self,
        operation: Operation,
        inst: InstId,
        index: usize,
        range: &Range,
    ) -> Option<Range> {
        let (body, width) = (self.body, range.width());
        let operands: [Value; 2] = body.operands(inst);
        let [test, yes, no] = body.operands_of(operands[1 - index], Op::Select)?;
        let arms = [(yes.as_const()?, true), (no.as_const()?, false)];
        if !self.tracker.is_never_undef(test) {
            return None;
        }
        let [if_true, if_false] = arms.map(|(arm, result)| {
            let Fact { known, .. } =
                self.implied_alone(operands[index], test, result, Site::Inst(inst));
            let mut pair = [
                range.intersection(&known.to_range(width)),
                Known::equal_to(body.context, arm).to_range(width),
            ];
            pair.swap(0, index);
            operation.apply(&pair)
        });
        Some(if_true.union(&if_false))
    }
}

/// What a select gives if it spells a minimum, a maximum or a magnitude, given its arms.
fn idiom(body: Body, select: InstId, arms: [&Known; 2]) -> Option<Known> {
    let width = arms[0].range().or(arms[1].range())?.width();
    let [test, yes, no] = body.operands(select);
    let (predicate, compared) = body.compare(test)?;
    let ranges = arms.map(|known| known.to_range(width));
    if let Some(extreme) = extreme(predicate, compared, [yes, no])
        .or_else(|| disguised_extreme(body, predicate, compared, [yes, no]))
    {
        let may_be_undef = arms.iter().any(|known| known.may_be_undef());
        return Some(Known::from(extreme.apply(&ranges)).or_undef(may_be_undef));
    }
    let (arm, is_negated) = magnitude(body, predicate, compared, [yes, no])?;
    let size = Operation::Abs(false).apply(&ranges[arm..=arm]);
    let (range, source) = if is_negated { (size.negate(), arms[1]) } else { (size, arms[arm]) };
    Some(Known::from(range).or_undef(source.may_be_undef()))
}

/// `a < b ? a : b` and its variants.
fn extreme(predicate: IntPredicate, compared: [Value; 2], arms: [Value; 2]) -> Option<Operation> {
    let sign = predicate.signedness()?;
    let picks_left = arms == compared;
    if !picks_left && arms != [compared[1], compared[0]] {
        return None;
    }
    let is_min = predicate.admits(Ordering::Less) == picks_left;
    Some(if is_min { Operation::Min(sign) } else { Operation::Max(sign) })
}

/// A clamp, `x < c ? c : min(x, d)`, or a test of the sign that picks a limit of the type.
fn disguised_extreme(
    body: Body,
    predicate: IntPredicate,
    [x, bound]: [Value; 2],
    [yes, no]: [Value; 2],
) -> Option<Operation> {
    let (sign, limit) = (predicate.signedness()?, body.int(bound)?);
    if yes == bound && !predicate.admits(Ordering::Equal) {
        let (inner, outer, order) = match predicate.admits(Ordering::Less) {
            true => (Operation::Min(sign), Operation::Max(sign), Ordering::Less),
            false => (Operation::Max(sign), Operation::Min(sign), Ordering::Greater),
        };
        let (operation, operands) = any_extreme(body, no)?;
        let clamps = operation == inner && operands[0] == x;
        return (clamps && limit.compare(&body.int(operands[1])?, sign) == order).then_some(outer);
    }
    let other = body.int(if yes == x { no } else { Some(yes).filter(|_| no == x)? })?;
    let least = ApInt::least(other.width(), Signed);
    let is_max = match predicate {
        IntPredicate::Slt if limit.is_zero() && other == !&least => yes == x,
        IntPredicate::Sgt if limit.is_all_ones() && other == least => no == x,
        _ => return None,
    };
    Some(if is_max { Operation::Max(Unsigned) } else { Operation::Min(Unsigned) })
}

/// An operation and its operands, or a select as the minimum or maximum that it spells.
fn any_extreme(body: Body, value: Value) -> Option<(Operation, [Value; 2])> {
    let Some([test, yes, no]) = body.operands_of(value, Op::Select) else {
        let (operation, inst) = body.operation(value).filter(|it| it.0.arity() == 2)?;
        return Some((operation, body.operands(inst)));
    };
    let (predicate, compared) = body.compare(test)?;
    Some((extreme(predicate, compared, [yes, no])?, compared))
}

/// For `x < 0 ? -x : x` and its variants: the arm that is `x`, and whether the result is negated.
fn magnitude(
    body: Body,
    predicate: IntPredicate,
    [x, bound]: [Value; 2],
    arms: [Value; 2],
) -> Option<(usize, bool)> {
    let difference = |value| body.binary(value, BinaryOp::Sub);
    let negates = |a, b| difference(a).is_some_and(|[zero, it]| body.is_zero(zero) && it == b);
    let are_opposite = negates(arms[0], arms[1])
        || negates(arms[1], arms[0])
        || difference(arms[0]).is_some_and(|[a, b]| difference(arms[1]) == Some([b, a]));
    let is_tested = |&arm: &Value| arm == x || body.cast(arm, CastOp::SExt) == Some(x);
    let tested = arms.iter().position(is_tested).filter(|_| are_opposite)?;
    let true_if_positive = match (predicate, body.int(bound)?.to_i64()?) {
        (IntPredicate::Sgt, 0 | -1) => true,
        (IntPredicate::Sge, 0 | 1) if tested == 0 => true,
        (IntPredicate::Slt, 0 | 1) => false,
        _ => return None,
    };
    let source = if negates(x, arms[1 - tested]) { 1 - tested } else { tested };
    Some((source, true_if_positive != (tested == 0)))
}
