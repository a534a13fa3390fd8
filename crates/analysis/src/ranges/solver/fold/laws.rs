//! The laws of algebra by which an operator is folded with the instruction behind one operand.

use irlens_ir::BinaryOp::{self, *};
use irlens_ir::Signedness::Unsigned;
use irlens_ir::{ApInt, Flags, Op, Value};

use super::{Folder, Term};
use crate::ranges::Operation;

/// `(x inner y) outer y` is `x`, for each `(inner, its flags, outer)`.
const INVERSES: [(BinaryOp, Flags, BinaryOp); 9] = [
    (Sub, Flags::empty(), Add),
    (UDiv, Flags::EXACT, Mul),
    (SDiv, Flags::EXACT, Mul),
    (Mul, Flags::NUW, UDiv),
    (Mul, Flags::NSW, SDiv),
    (LShr, Flags::EXACT, Shl),
    (AShr, Flags::EXACT, Shl),
    (Shl, Flags::NUW, LShr),
    (Shl, Flags::NSW, AShr),
];

impl Folder<'_> {
    pub(super) fn undone(&self, op: BinaryOp, a: &Term, b: &Term) -> Option<Term> {
        let undo = |result: &Term, by: &Term| {
            INVERSES.iter().filter(|law| law.2 == op).find_map(|&(inner, flags, _)| {
                let [x, y] = self.parts_with(result, inner, flags)?;
                if y == *by { Some(x) } else { (inner == Mul && x == *by).then_some(y) }
            })
        };
        undo(a, b).or_else(|| undo(b, a).filter(|_| matches!(op, Add | Mul)))
    }

    /// An `and` or `or` whose `mask` hides all of `term` that is not known.
    pub(super) fn masked(&self, op: BinaryOp, term: &Term, mask: &Term) -> Option<Term> {
        let dual = match op {
            And => Or,
            Or => And,
            _ => return None,
        };
        if self.parts(term, dual).is_some_and(|parts| parts.contains(mask)) {
            return Some(mask.clone());
        }
        let mask = mask.number().filter(|_| op == And)?;
        self.low_field(term, mask).or_else(|| {
            // The ones below a power of two all lie under its highest possible bit.
            let [power, _] = self.parts(term, Add).filter(|it| it[1] == self.number(-1))?;
            let is_above = mask.count_ones() == 1
                && mask.significant_bits() >= self.bits_of(&power).possible.significant_bits();
            (is_above && self.is_power_of_two(power.value()?, 0)).then(|| self.number(0))
        })
    }

    /// `low` of `(high << amount | low) & mask`, if that is what the mask picks.
    fn low_field(&self, term: &Term, mask: &ApInt) -> Option<Term> {
        let [a, b] = self.parts(term, Or)?;
        [(&a, &b), (&b, &a)].into_iter().find_map(|(shifted, low)| {
            let [high, amount] = self.parts_with(shifted, Shl, Flags::NUW)?;
            let amount = amount.number()?.to_bit_count();
            let field = |term| {
                !&ApInt::high_bits(self.width, self.bits_of(term).possible.significant_bits())
            };
            let (high, kept) = (field(&high).shl(amount), field(low));
            (kept.significant_bits() <= amount && &(&high | &kept) & mask == kept)
                .then(|| low.clone())
        })
    }

    fn is_power_of_two(&self, value: Value, depth: u32) -> bool {
        let body = self.body;
        let Some(inst) = value.as_inst().filter(|_| depth < super::DEPTH) else {
            return body.int(value).is_some_and(|number| number.count_ones() == 1);
        };
        let operand = |index| body.function.operand(inst, index);
        let holds = |value| self.is_power_of_two(value, depth + 1);
        match body.operation(value).map(|(operation, _)| operation) {
            Some(Operation::Binary(Shl, flags)) => {
                body.int(operand(0)).is_some_and(|it| it.to_u64() == Some(1))
                    || (!flags.is_empty() && holds(operand(0)))
            }
            Some(Operation::Binary(LShr | UDiv, Flags::EXACT) | Operation::Extend(_, Unsigned)) => {
                holds(operand(0))
            }
            Some(Operation::Min(_) | Operation::Max(_)) => holds(operand(0)) && holds(operand(1)),
            _ => self.choices(value).is_some_and(|mut choices| choices.all(|(it, _)| holds(it))),
        }
    }

    /// Combines one operand first with a part of the other, and then with the remaining part.
    pub(super) fn regrouped(&self, op: BinaryOp, a: &Term, b: &Term, depth: u32) -> Option<Term> {
        let depth = depth.checked_sub(1)?;
        let in_turn = |first, x: &Term, y: &Term, second, z: &Term| {
            self.fold(second, &self.fold(first, x, y, depth)?, z, depth)
        };
        let both_ways = |[x, y]: [Term; 2], law: &dyn Fn(&Term, &Term) -> Option<Term>| {
            law(&y, &x).or_else(|| law(&x, &y))
        };
        if op == Sub {
            let from_sum = || both_ways(self.parts(a, Add)?, &|x, y| in_turn(Sub, x, b, Add, y));
            let of_sum = || both_ways(self.parts(b, Add)?, &|x, y| in_turn(Sub, a, x, Sub, y));
            let of_difference =
                || self.parts(b, Sub).and_then(|[x, y]| in_turn(Sub, a, &x, Add, &y));
            return from_sum().or_else(of_sum).or_else(of_difference);
        }
        [(a, b), (b, a)].into_iter().find_map(|(whole, single)| {
            both_ways(self.parts(whole, op)?, &|part, rest| {
                let combined = self.fold(op, part, single, depth)?;
                match combined == *part {
                    true => Some(whole.clone()),
                    false => self.fold(op, rest, &combined, depth),
                }
            })
        })
    }

    /// Applies `op` to each part of one operand, and combines the results.
    pub(super) fn distributed(&self, op: BinaryOp, a: &Term, b: &Term, depth: u32) -> Option<Term> {
        let depth = depth.checked_sub(1)?;
        [(a, b), (b, a)].into_iter().find_map(|(whole, factor)| {
            let Op::Binary(inner) = self.body.op(whole.value()?)? else { return None };
            let distributes = matches!((op, inner), (Mul, Add) | (And, Or | Xor) | (Or, And));
            let [x, y] = self.parts(whole, inner).filter(|_| distributes)?;
            let results = [self.fold(op, &x, factor, depth)?, self.fold(op, &y, factor, depth)?];
            match results == [x, y] {
                true => Some(whole.clone()),
                false => self.fold(inner, &results[0], &results[1], depth),
            }
        })
    }

    /// The result if one operand is a `select` or phi, whichever way that goes. Only an arm of a
    /// `select` may be undefined.
    pub(super) fn for_each_choice(
        &self,
        op: BinaryOp,
        a: &Term,
        b: &Term,
        depth: u32,
    ) -> Option<Term> {
        let depth = depth.checked_sub(1)?;
        [(0, a, b), (1, b, a)].into_iter().find_map(|(side, chooser, fixed)| {
            let chooser = chooser.value()?;
            let fold = |(choice, folder): &(Term, Self)| {
                let mut pair = [choice, fixed];
                pair.swap(0, side);
                folder.fold(op, pair[0], pair[1], depth)
            };
            let mut choices = self.choices(chooser)?.map(|(it, folder)| (self.term(it), folder));
            let first = choices.next()?;
            let result = fold(&first)?;
            if self.body.op(chooser) == Some(Op::Phi) {
                // In a loop, another instruction may have changed since the phi's entry was made.
                let is_steady = fixed.value().and_then(Value::as_inst).is_none();
                let agree = is_steady && choices.all(|it| fold(&it).as_ref() == Some(&result));
                return agree.then_some(result);
            }
            let second = choices.next()?;
            match (result, fold(&second)?) {
                (Term::Undef | Term::Poison, only) | (only, Term::Undef | Term::Poison) => {
                    Some(only)
                }
                (yes, no) if yes == no => Some(yes),
                results => (results == (first.0, second.0)).then_some(Term::Other(chooser)),
            }
        })
    }
}
