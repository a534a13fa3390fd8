//! What the result of a condition says about a value.

use std::cmp::Ordering;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, CastOp, Flags, InstId, IntPredicate, Value};

use super::{Attempt, Fact, Solver};
use crate::ranges::body::{Body, Checked};
use crate::ranges::tracking::MAX_DEPTH;
use crate::ranges::{Known, Range, Rule, Site};

/// The value that a condition is searched for.
#[derive(Clone, Copy)]
struct Search {
    value: Value,
    site: Site,
    /// Whether the other side of a compare may be solved for its range.
    may_solve: bool,
}

impl Solver<'_> {
    /// What `value` is if `test` gives `result`.
    pub(super) fn implied(
        &mut self,
        value: Value,
        test: Value,
        result: bool,
        site: Site,
    ) -> Attempt {
        self.search(Search { value, site, may_solve: true }, test, result, 1)
    }

    /// As [`Self::implied`], taking any other variable to be anything.
    pub(super) fn implied_alone(
        &mut self,
        value: Value,
        test: Value,
        result: bool,
        site: Site,
    ) -> Fact {
        let search = Search { value, site, may_solve: false };
        self.search(search, test, result, 1).unwrap_or(Fact::NONE)
    }

    fn search(&mut self, search: Search, test: Value, result: bool, depth: u32) -> Attempt {
        let (body, Search { value, site, .. }) = (self.body, search);
        let Value::Inst(inst) = test else { return Ok(Fact::NONE) };
        let Fact { known, why } = if let Some((predicate, operands)) = body.compare(test) {
            self.compared(search, inst, predicate.when(result), operands)?
        } else if let Some(range) = from_flag(body, value, test, result) {
            Fact { known: range.into(), why: None }
        } else if depth == MAX_DEPTH {
            Fact::NONE
        } else if let Some(inner) = body.inverted(test) {
            return self.search(search, inner, !result, depth + 1);
        } else if let Some((both_give, [left, right])) = body.connective(test) {
            let left = self.search(search, left, result, depth + 1)?;
            let right = self.search(search, right, result, depth + 1)?;
            return Ok(match left.known.either(&right.known) {
                _ if result == both_give => self.both(left, right, value, site),
                Known::Anything => Fact::NONE,
                known => self.note(known, value, site, Rule::Either, [left.why, right.why]),
            });
        } else {
            Fact::NONE
        };
        Ok(match known {
            Known::Anything => Fact::NONE,
            known => self.note(known, value, site, Rule::Tested(test, result), [why]),
        })
    }

    /// What `left predicate right` says, with the reason for the range of the other side.
    fn compared(
        &mut self,
        Search { value, may_solve, .. }: Search,
        compare: InstId,
        predicate: IntPredicate,
        [left, right]: [Value; 2],
    ) -> Attempt {
        let body = self.body;
        let bare = |known| Ok(Fact { known, why: None });
        match (right, predicate) {
            _ if left != value => {}
            (Value::Const(id), IntPredicate::Eq) => return bare(Known::equal_to(body.context, id)),
            (Value::Const(id), IntPredicate::Ne) => {
                return bare(Known::other_than(body.context, id));
            }
            _ => {}
        }
        let Some(width) = body.width(value) else { return Ok(Fact::NONE) };
        for (side, other, predicate) in
            [(left, right, predicate), (right, left, predicate.swapped())]
        {
            let Some(offset) = offset_from(body, value, side, predicate) else { continue };
            let bound = match other {
                Value::Const(id) => Fact { known: Known::equal_to(body.context, id), why: None },
                _ if may_solve => self.at(other, compare)?,
                _ => Fact::NONE,
            };
            let allowed = Range::allowed_by(predicate, &bound.known.to_range(width));
            return Ok(Fact { known: allowed.shifted_by(&-&offset).into(), why: bound.why });
        }
        let range = (body.int(right))
            .and_then(|constant| before_operation(body, value, left, predicate, constant))
            .or_else(|| as_difference(body, value, predicate, [left, right]));
        bare(range.map_or(Known::Anything, Known::from))
    }
}

/// An amount for which `side predicate y` implies `value + amount predicate y`.
fn offset_from(body: Body, value: Value, side: Value, predicate: IntPredicate) -> Option<ApInt> {
    let zero = || Some(ApInt::zero(body.width(value)?));
    if side == value {
        return zero();
    }
    if let Some((_, amount)) = body.offset(side).filter(|&(base, _)| base == value) {
        return Some(amount);
    }
    if let Some((_, amount)) = body.offset(value).filter(|&(base, _)| base == side) {
        return Some(-&amount);
    }
    // An `or` is at least each operand, and an `and` at most.
    let op = match predicate {
        IntPredicate::Ult | IntPredicate::Ule => BinaryOp::Or,
        IntPredicate::Ugt | IntPredicate::Uge => BinaryOp::And,
        _ => return None,
    };
    body.binary(side, op).filter(|operands| operands.contains(&value)).and_then(|_| zero())
}

/// The range of `value` if `side`, which is computed from it, compares so with `constant`.
fn before_operation(
    body: Body,
    value: Value,
    side: Value,
    predicate: IntPredicate,
    constant: ApInt,
) -> Option<Range> {
    let first = body.function.operands(side.as_inst()?).next();
    let width = body.width(value).filter(|_| first == Some(value))?;
    let results = Range::allowed_by(predicate, &Range::single(constant.clone()));
    if body.counted(side).is_some() {
        return body.is_scalar_int(value).then(|| results.before_counting_ones());
    }
    if let Some((_, mask)) = body.with_constant(side, BinaryOp::And) {
        let is_equality = predicate.signedness().is_none();
        return is_equality
            .then(|| Range::with_masked_bits(&mask, &constant, predicate == IntPredicate::Eq));
    }
    if let Some((_, amount)) = body.with_constant(side, BinaryOp::AShr) {
        let is_below = predicate.admits(Ordering::Less);
        let below = if is_below { results } else { results.complement() };
        let end = below.bounds().map_or(constant, |[_, upper]| upper.clone());
        let (amount, least) = (amount.to_bit_count(), ApInt::least(width, Signed));
        let fits = end.shl(amount).shr(amount, Signed) == end && !below.is_full();
        let below = Range::new(least, end.shl(amount));
        return (fits && predicate.signedness() == Some(Signed))
            .then(|| if is_below { below } else { below.complement() });
    }
    // A remainder or a truncation is no greater than its operand.
    let shrinks =
        body.binary(side, BinaryOp::URem).is_some() || body.cast(side, CastOp::Trunc).is_some();
    (shrinks && !results.is_empty())
        .then(|| Range::new(results.limits(Unsigned).0.resize(width, Unsigned), ApInt::zero(width)))
}

/// The range of `a - b` if `a` and `b` are tested for equality, perhaps as pointers.
fn as_difference(
    body: Body,
    value: Value,
    predicate: IntPredicate,
    tested: [Value; 2],
) -> Option<Range> {
    let operands =
        body.binary(value, BinaryOp::Sub).filter(|_| predicate.signedness().is_none())?;
    let width = body.width(value)?;
    let keeps_all_bits = |&pointer: &Value| {
        body.address_space(pointer).is_some_and(|it| body.context.layout.pointer_bits(it) == width)
    };
    let [a, b] = operands.map(|operand| {
        body.cast(operand, CastOp::PtrToInt).filter(keeps_all_bits).unwrap_or(operand)
    });
    (tested == [a, b] || tested == [b, a])
        .then(|| Range::allowed_by(predicate, &Range::single(ApInt::zero(width))))
}

/// The range of `value` if `test`, its lowest bit or an overflow flag, gives `result`.
fn from_flag(body: Body, value: Value, test: Value, result: bool) -> Option<Range> {
    if let Some(Checked { op, sign, call }) = body.checked(test, 1) {
        let [left, right] = body.operands(call);
        let safe = Range::without_wrap(op, &body.int(right).filter(|_| left == value)?, sign);
        return Some(if result { safe.complement() } else { safe });
    }
    let width = body.width(body.cast(test, CastOp::Trunc).filter(|&source| source == value)?)?;
    let just = |number| Range::single(ApInt::from_i64(width, number));
    Some(match body.has_flag(test, Flags::NUW) {
        true => just(result.into()),
        false => just(if result { 0 } else { -1 }).complement(),
    })
}
