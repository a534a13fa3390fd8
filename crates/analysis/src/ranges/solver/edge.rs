//! What a value is on an edge: what it was at the end of the block, and what the branch adds.

use foldhash::HashMap;
use irlens_ir::{ApInt, BlockId, CastOp, InstId, Op, Value};

use super::fold::{is_foldable, with_operand};
use super::{Attempt, Fact, Solver};
use crate::ranges::{Range, Rule, Site, Tracker};

/// The range of a value on each edge of a `switch`. One pass over the cases serves all edges.
pub(super) type Switches = HashMap<(Value, InstId), HashMap<Value, Range>>;

impl Solver<'_> {
    /// `context` is an instruction whose assumptions also apply; by default, the value's own.
    pub(super) fn on_edge(
        &mut self,
        value: Value,
        from: BlockId,
        to: BlockId,
        context: Option<InstId>,
    ) -> Attempt {
        let site = Site::Edge(from, to);
        if let Value::Const(_) = value {
            return Ok(self.constant(value, site));
        }
        let terminator = self.body.function.terminator(from);
        let by_branch = match self.body.branch_test(from, to) {
            Some((test, _)) if !self.relevance.may_narrow(self.body, (from, test), value) => {
                Fact::NONE
            }
            Some((test, result)) => self.by_branch(value, test, result, site)?,
            None => match self.by_switch(value, terminator, to) {
                Some(range) => self.note(range.into(), value, site, Rule::Cases, []),
                None => Fact::NONE,
            },
        };
        if by_branch.known.is_single() {
            return Ok(by_branch);
        }
        let mut before = self.in_block_at(value, from, terminator)?;
        if let Some(context) = context.or(value.as_inst()) {
            before = self.assuming(before, value, context);
        }
        Ok(self.both(by_branch, before, value, site))
    }

    fn by_branch(&mut self, value: Value, test: Value, result: bool, site: Site) -> Attempt {
        let body = self.body;
        if value == test {
            return Ok(self.note(result.into(), value, site, Rule::Tested(test, result), []));
        }
        let direct = self.implied(value, test, result, site)?;
        let user =
            value.as_inst().filter(|&inst| direct.known.is_anything() && is_foldable(body, inst));
        let Some(user) = user else { return Ok(direct) };
        let operands = || body.function.operands(user);

        let (range, operand) = if operands().any(|operand| operand == test) {
            let tested = self.note(result.into(), test, site, Rule::Tested(test, result), []);
            (with_operand(&self.tracker, user, test, &ApInt::from_u64(1, result.into())), tested)
        } else if let Op::Cast(CastOp::Trunc | CastOp::ZExt | CastOp::SExt) = body.function[user].op
        {
            let source = self.implied_alone(body.function.operand(user, 0), test, result, site);
            let cast = source.known.range().zip(body.operation(value));
            (cast.map(|(range, (cast, _))| cast.apply(std::slice::from_ref(range))), source)
        } else {
            let first_fixed = operands().find_map(|operand| {
                let fact = self.implied_alone(operand, test, result, site);
                let number = fact.known.range()?.as_single()?;
                Some((with_operand(&self.tracker, user, operand, number), fact))
            });
            first_fixed.unwrap_or((None, Fact::NONE))
        };
        Ok(match range.filter(|range| !range.is_full()) {
            Some(range) => self.note(range.into(), value, site, Rule::Computed, [operand.why]),
            None => Fact::NONE,
        })
    }

    fn by_switch(&mut self, value: Value, switch: InstId, to: BlockId) -> Option<Range> {
        let body = self.body;
        let [tested] = body.operands_of(switch.into(), Op::Switch)?;
        let follows =
            |user| is_foldable(body, user) && body.function.operands(user).any(|it| it == tested);
        if value != tested && !value.as_inst().is_some_and(follows) {
            return None;
        }
        let by_target = (self.switches.entry((value, switch)))
            .or_insert_with(|| ranges_by_target(&self.tracker, value, switch).unwrap_or_default());
        by_target.get(&to.into()).filter(|range| !range.is_full()).cloned()
    }
}

/// `value` is what `switch` tests, or an operation on that.
fn ranges_by_target(
    tracker: &Tracker,
    value: Value,
    switch: InstId,
) -> Option<HashMap<Value, Range>> {
    let body = tracker.body;
    let ([tested, default], width) = (body.operands(switch), body.width(value)?);
    let mut by_target = HashMap::default();
    let mut otherwise = Range::full(width);
    for [case, target] in body.function.operand_slots(switch)[2..].as_chunks().0 {
        let number = body.int(case.value)?;
        let taken = match value {
            Value::Inst(user) if value != tested => with_operand(tracker, user, tested, &number)?,
            _ => Range::single(number),
        };
        if value == tested && target.value != default {
            otherwise = otherwise.intersection(&taken.complement());
        }
        let range = by_target.entry(target.value).or_insert_with(|| Range::empty(width));
        *range = range.union(&taken);
    }
    by_target.insert(default, otherwise);
    Some(by_target)
}
