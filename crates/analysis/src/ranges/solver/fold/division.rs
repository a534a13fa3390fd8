//! Quotients and remainders that follow from the sizes or the factors of their operands.

use std::cmp::Ordering;

use irlens_ir::BinaryOp::{self, *};
use irlens_ir::IntPredicate::{self, Ne, Sgt, Slt, Ugt, Ult};
use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, Flags, Op, Signedness, Value};

use super::{Folder, Term};
use crate::ranges::body::no_wrap;
use crate::ranges::tracking::{MAX_DEPTH, declared_range};
use crate::ranges::{Operation, Range};

impl Folder<'_> {
    pub(super) fn divided(&self, op: BinaryOp, a: &Term, b: &Term, depth: u32) -> Option<Term> {
        let sign = if matches!(op, SDiv | SRem) { Signed } else { Unsigned };
        let is_remainder = matches!(op, URem | SRem);
        let pick = |quotient, remainder| Some(if is_remainder { remainder } else { quotient });
        // A divisor is not zero, so one that has two values has the other.
        match self.bits_of(b).possible.significant_bits() {
            _ if op == SRem && self.is_extended_bit(b) => Some(self.number(0)),
            0 => Some(Term::Poison),
            1 => pick(a.clone(), self.number(0)),
            _ if depth > 0 && self.is_smaller(a, b, sign, depth - 1) => {
                pick(self.number(0), a.clone())
            }
            _ => self
                .for_each_choice(op, a, b, depth)
                .or_else(|| (is_remainder && self.is_multiple(a, b, sign)).then(|| self.number(0))),
        }
    }

    fn is_multiple(&self, a: &Term, b: &Term, sign: Signedness) -> bool {
        let (exactly, divide) = (no_wrap(sign), if sign == Signed { SDiv } else { UDiv });
        let is_divisible = |factor: &Term| {
            factor.number().zip(b.number()).is_some_and(|(it, b)| it.remainder(b, sign).is_zero())
        };
        let is_rounded = |[x, y]: [Term; 2]| {
            let is_quotient = |term| self.parts(term, divide).is_some_and(|[_, by]| by == *b);
            (y == *b && is_quotient(&x)) || (x == *b && is_quotient(&y))
        };
        self.parts_with(a, Mul, exactly).is_some_and(|it| it.contains(b) || is_divisible(&it[1]))
            || self.parts_with(a, Shl, exactly).is_some_and(|[shifted, _]| shifted == *b)
            || self.parts(a, Mul).is_some_and(is_rounded)
    }

    /// Whether `a` is of smaller magnitude than `b`.
    fn is_smaller(&self, a: &Term, b: &Term, sign: Signedness, depth: u32) -> bool {
        let least = ApInt::least(self.width, Signed);
        match (a, b) {
            (&Term::Other(value), Term::Number(limit)) => {
                let holds = |predicate, limit: &ApInt| self.holds(value, predicate, limit, depth);
                match sign {
                    Unsigned => {
                        self.tracker.bits(value).possible.compare(limit, Unsigned).is_lt()
                            || holds(Ult, limit)
                    }
                    Signed if *limit == least => holds(Ne, limit),
                    Signed => holds(Sgt, &-&magnitude(limit)) && holds(Slt, &magnitude(limit)),
                }
            }
            (Term::Number(limit), &Term::Other(value)) => {
                let holds = |predicate, limit: &ApInt| self.holds(value, predicate, limit, depth);
                match sign {
                    Unsigned => holds(Ugt, limit),
                    Signed if *limit == least => false,
                    Signed => holds(Slt, &-&magnitude(limit)) || holds(Sgt, &magnitude(limit)),
                }
            }
            _ => false,
        }
    }

    /// Whether InstSimplify sees that `value predicate limit` holds. The predicate is strict.
    fn holds(&self, value: Value, predicate: IntPredicate, limit: &ApInt, depth: u32) -> bool {
        let allowed = Range::allowed_by(predicate, &Range::single(limit.clone()));
        let sign = predicate.signedness().unwrap_or(Unsigned);
        let bits = || self.tracker.bits(value);
        // Bits are consulted only for the sign, for zero and for inequality.
        let by_bits = || match (predicate, limit.to_i64()) {
            _ if limit.width() == 1 => false,
            (Sgt, Some(-1)) => !bits().possible.is_negative(),
            (Slt, Some(0 | 1)) => bits().certain.is_negative(),
            (Sgt, Some(0)) => !bits().possible.is_negative() && self.tracker.is_nonzero(value),
            (Ugt | Ne, Some(0)) => self.tracker.is_nonzero(value),
            (Ne, _) => depth > 0 && !bits().admits(limit),
            _ => false,
        };
        allowed.includes(&self.plain_range(value, sign, 0))
            || by_bits()
            || self.holds_by_operands(value, predicate, limit, depth) == Some(true)
            || self.tested_range(value).is_some_and(|range| allowed.includes(&range))
    }

    /// What the only branch into the block of a phi's entry says of `value`.
    fn tested_range(&self, value: Value) -> Option<Range> {
        let (body, block) = (self.body, self.came_from?);
        let mut ways = body.function.predecessors(block);
        let (test, result) =
            body.branch_test(ways.next().filter(|_| ways.next().is_none())?, block)?;
        body.allowed_by_test(value, (test, result))
    }

    /// Turns the question of [`Self::holds`] into one about the operands of `value`.
    fn holds_by_operands(
        &self,
        value: Value,
        predicate: IntPredicate,
        limit: &ApInt,
        depth: u32,
    ) -> Option<bool> {
        let (body, inst, sign) = (self.body, value.as_inst()?, predicate.signedness());
        let holds = |value, predicate, limit: &ApInt| {
            Some(self.holds(value, predicate, limit, depth.checked_sub(1)?))
        };
        let beside_limit = || match body.operands(inst) {
            [other, constant] | [constant, other] if body.int(constant).as_ref() == Some(limit) => {
                Some(other)
            }
            _ => None,
        };
        let is_less = predicate.admits(Ordering::Less);
        match body.operation(value).filter(|it| it.1 == inst).map(|it| it.0) {
            Some(Operation::Extend(width, extension)) => {
                let [source] = body.operands(inst);
                let narrow = limit.resize(body.width(source)?, extension);
                let fits = narrow.resize(width, extension) == *limit;
                let zero = ApInt::zero(narrow.width());
                match (predicate, extension) {
                    (Sgt, Unsigned) if fits => holds(source, Ugt, &narrow),
                    (Slt, Unsigned) if fits => holds(source, Ult, &narrow),
                    _ if fits => holds(source, predicate, &narrow),
                    // Such a limit lies between the numbers that are negative and the others.
                    (Ugt, Signed) => holds(source, Slt, &zero),
                    (Ult, Signed) => holds(source, Sgt, &!&zero),
                    _ => {
                        let all = Range::full(narrow.width()).extend(width, extension);
                        Some(all.is_always(predicate, &Range::single(limit.clone())))
                    }
                }
            }
            Some(Operation::Binary(Add, flags)) => {
                let is_exact = sign.is_none_or(|sign| flags.contains(no_wrap(sign)));
                holds(beside_limit().filter(|_| is_exact)?, predicate, &ApInt::zero(limit.width()))
            }
            Some(Operation::Min(order)) if Some(order) == sign && is_less => {
                holds(beside_limit()?, predicate, limit)
            }
            Some(Operation::Max(order)) if Some(order) == sign && !is_less => {
                holds(beside_limit()?, predicate, limit)
            }
            _ => {
                let (depth, mut choices) = (depth.checked_sub(1)?, self.choices(value)?.peekable());
                choices.peek()?;
                Some(choices.all(|(it, folder)| folder.holds(it, predicate, limit, depth)))
            }
        }
    }

    /// The range that one instruction and its constant operand give `value`, as LLVM's
    /// `computeConstantRange` finds it.
    fn plain_range(&self, value: Value, sign: Signedness, depth: u32) -> Range {
        let body = self.body;
        let full = Range::full(body.width(value).expect("it is an integer"));
        let computed = match (body.int(value), body.operation(value)) {
            _ if depth == MAX_DEPTH => return full,
            (Some(number), _) => Range::single(number),
            (_, Some((operation, inst))) if value == inst.into() => {
                let constant = |index| body.int(body.function.operand(inst, index));
                let (operation, sides) = bounded_form(operation, sign);
                let bound = sides.iter().find_map(|&side| {
                    let mut operands = [full.clone(), full.clone()];
                    operands[side] = Range::single(constant(side)?);
                    Some(operation.apply(&operands))
                });
                match operation {
                    Operation::Truncate(..) | Operation::Extend(..) => full,
                    Operation::Binary(LShr | AShr, _)
                        if constant(1).is_some_and(|it| it.to_bit_count() == it.width()) =>
                    {
                        full
                    }
                    Operation::Binary(SRem, _) if let Some(divisor) = constant(1) => {
                        Range::new((-&magnitude(&divisor)).offset(1), magnitude(&divisor))
                    }
                    _ if operation.arity() == 1 => operation.apply(&[full]),
                    _ => bound.filter(|range| !range.is_empty()).unwrap_or(full),
                }
            }
            _ => body.operands_of(value, Op::Select).map_or(full, |[_, yes, no]| {
                self.plain_range(yes, sign, depth + 1).union(&self.plain_range(no, sign, depth + 1))
            }),
        };
        declared_range(body, value).map_or(computed.clone(), |it| it.intersection(&computed))
    }
}

/// `operation` with the flags that LLVM heeds, and the operands at which it looks for a constant.
fn bounded_form(operation: Operation, sign: Signedness) -> (Operation, &'static [usize]) {
    let one_flag = |op, flags: Flags| match flags.contains(Flags::NUW | Flags::NSW) {
        true => Operation::Binary(op, no_wrap(sign)),
        false => operation,
    };
    match operation {
        Operation::Binary(Add, flags) => (one_flag(Add, flags), &[1]),
        Operation::Binary(Sub, flags) => (one_flag(Sub, flags), &[0]),
        Operation::Binary(Mul | Xor, _) => (operation, &[]),
        Operation::Binary(And | Or | URem, _) | Operation::Min(_) | Operation::Max(_) => {
            (operation, &[1])
        }
        _ if operation.arity() == 1 => (operation, &[]),
        _ => (operation, &[1, 0]),
    }
}

fn magnitude(number: &ApInt) -> ApInt {
    (-number).greater(number.clone(), Signed)
}
