//! The number that an instruction gives once an edge has fixed one of its operands.
//!
//! LazyValueInfo asks InstSimplify, without the instruction's flags or place. So the other operand
//! counts by its shape and its bits, but not by its range there. Of InstSimplify's results only
//! constants matter here, and those other values that are steps towards one.

mod division;
mod laws;

use std::cell::Cell;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, BlockId, CastOp, ConstKind, Flags, InstId, Op, Value};

use crate::ranges::bits::Bits;
use crate::ranges::body::Body;
use crate::ranges::{Operation, Range, Tracker};

/// Through how many instructions InstSimplify follows an operand.
const DEPTH: u32 = 3;

/// How many entries of phis one fold may try. Nested wide phis would take cubic time.
const MAX_ENTRIES: usize = 1024;

/// An operand or a result.
#[derive(Clone, PartialEq)]
enum Term {
    Number(ApInt),
    Undef,
    Poison,
    Other(Value),
}

impl Term {
    fn number(&self) -> Option<&ApInt> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    fn value(&self) -> Option<Value> {
        if let Self::Other(value) = *self { Some(value) } else { None }
    }
}

/// Whether [`with_operand`] may be tried on `inst`.
pub(super) fn is_foldable(body: Body, inst: InstId) -> bool {
    matches!(body.function[inst].op, Op::Cast(_) | Op::Binary(_) | Op::Freeze)
        && body.is_scalar_int(inst.into())
}

/// The one number that `inst` gives if `operand` is `number`.
pub(super) fn with_operand(
    tracker: &Tracker,
    inst: InstId,
    operand: Value,
    number: &ApInt,
) -> Option<Range> {
    let body = tracker.body;
    let width = body.width(inst.into())?;
    let result = match body.function[inst].op {
        Op::Freeze | Op::Cast(CastOp::BitCast) if number.width() == width => number.clone(),
        Op::Cast(CastOp::Trunc | CastOp::ZExt) => number.resize(width, Unsigned),
        Op::Cast(CastOp::SExt) => number.resize(width, Signed),
        Op::Binary(op) => {
            let entries_left = &Cell::new(MAX_ENTRIES);
            let folder = Folder { body, tracker, width, entries_left, came_from: None };
            let [a, b] = body.operands(inst).map(|it| match it == operand {
                true => Term::Number(number.clone()),
                false => folder.term(it),
            });
            folder.fold(op, &a, &b, DEPTH)?.number()?.clone()
        }
        _ => return None,
    };
    Some(Range::single(result))
}

/// Simplifies binary operators of one width.
#[derive(Clone, Copy)]
struct Folder<'a> {
    body: Body<'a>,
    tracker: &'a Tracker<'a>,
    width: u32,
    entries_left: &'a Cell<usize>,
    /// The block of the phi's entry that is being tried.
    came_from: Option<BlockId>,
}

impl Folder<'_> {
    /// `a op b` as a constant or a value that exists, looking through up to `depth` instructions.
    fn fold(&self, op: BinaryOp, a: &Term, b: &Term, depth: u32) -> Option<Term> {
        use BinaryOp::*;
        match (a, b) {
            (Term::Poison, _) | (_, Term::Poison) => return Some(Term::Poison),
            (Term::Number(a), Term::Number(b)) => return Some(evaluate(op, a, b)),
            _ => {}
        }
        let plain = self.by_operands(op, a, b).or_else(|| self.undone(op, a, b));
        plain.or_else(|| match op {
            UDiv | SDiv | URem | SRem => self.divided(op, a, b, depth),
            Shl | LShr | AShr => self.shifted(op, a, b, depth),
            Add | Sub | Xor => self.regrouped(op, a, b, depth),
            _ => (self.masked(op, a, b).or_else(|| self.masked(op, b, a)))
                .or_else(|| self.regrouped(op, a, b, depth))
                .or_else(|| self.distributed(op, a, b, depth))
                .or_else(|| self.for_each_choice(op, a, b, depth)),
        })
    }

    /// The results that need no look at how an operand is defined.
    fn by_operands(&self, op: BinaryOp, a: &Term, b: &Term) -> Option<Term> {
        use BinaryOp::*;
        let [zero, one, ones] = [0, 1, -1].map(|number| self.number(number));
        let either_is = |term: &Term| a == term || b == term;
        let other_than = |term: &Term| if a == term { b.clone() } else { a.clone() };
        let is_odd = |term: &Term| term.number().is_some_and(|it| it.trailing_zeros() == 0);
        Some(match op {
            Add | Sub | Xor if either_is(&Term::Undef) => Term::Undef,
            Add | Or | Xor if either_is(&zero) => other_than(&zero),
            Mul if either_is(&one) => other_than(&one),
            And if either_is(&ones) => other_than(&ones),
            Mul if either_is(&Term::Undef) && (is_odd(a) || is_odd(b)) => Term::Undef,
            Mul | And if either_is(&Term::Undef) || either_is(&zero) => zero,
            Or if either_is(&Term::Undef) || either_is(&ones) => ones,
            UDiv | SDiv if *b == one => a.clone(),
            And | Or if a == b => a.clone(),
            Sub | Xor if a == b => zero,
            Add | Mul | And | Or | Xor => return None,
            Sub | Shl | LShr | AShr if *b == zero => a.clone(),
            Sub => return None,
            _ if *b == Term::Undef || *b == zero => Term::Poison,
            _ if *a == Term::Undef || *a == zero => zero,
            UDiv | SDiv if a == b => one,
            URem | SRem | LShr | AShr if a == b => zero,
            _ => return None,
        })
    }

    /// An amount must be below the width, which may leave it no choice but zero.
    fn shifted(&self, op: BinaryOp, a: &Term, amount: &Term, depth: u32) -> Option<Term> {
        if self.is_extended_bit(amount) {
            return Some(a.clone());
        }
        self.for_each_choice(op, a, amount, depth).or_else(|| {
            let bits = self.bits_of(amount);
            let ones = self.number(-1);
            let restores_ones =
                || self.parts(a, BinaryOp::Shl) == Some([ones.clone(), amount.clone()]);
            if bits.certain.to_bit_count() == self.width {
                Some(Term::Poison)
            } else if bits.possible.trailing_zeros() >= self.width.next_power_of_two().ilog2() {
                Some(a.clone())
            } else {
                (op == BinaryOp::AShr && (*a == ones || restores_ones())).then_some(ones)
            }
        })
    }

    /// Whether it is the `sext` of an `i1`: zero or all ones.
    fn is_extended_bit(&self, term: &Term) -> bool {
        let source = term.value().and_then(|value| self.body.cast(value, CastOp::SExt));
        source.is_some_and(|source| self.body.width(source) == Some(1))
    }

    fn term(&self, value: Value) -> Term {
        match value.as_const().map(|id| &self.body.context[id].kind) {
            Some(ConstKind::Undef) => Term::Undef,
            Some(ConstKind::Poison) => Term::Poison,
            _ => self.body.int(value).map_or(Term::Other(value), Term::Number),
        }
    }

    fn number(&self, number: i64) -> Term {
        Term::Number(ApInt::from_i64(self.width, number))
    }

    /// The operands of `term`, if it is an `op`.
    fn parts(&self, term: &Term, op: BinaryOp) -> Option<[Term; 2]> {
        Some(self.body.binary(term.value()?, op)?.map(|operand| self.term(operand)))
    }

    /// As [`Self::parts`], if it also has `flags`.
    fn parts_with(&self, term: &Term, op: BinaryOp, flags: Flags) -> Option<[Term; 2]> {
        self.parts(term, op)
            .filter(|_| term.value().is_some_and(|it| self.body.has_flag(it, flags)))
    }

    fn bits_of(&self, term: &Term) -> Bits {
        match *term {
            Term::Number(ref number) => Bits::exactly(number.clone()),
            Term::Other(value) => self.tracker.bits(value),
            Term::Undef | Term::Poison => Bits::unknown(self.width),
        }
    }

    /// What a `select` or phi chooses among, each with the folder to try it with.
    fn choices(&self, value: Value) -> Option<impl Iterator<Item = (Value, Self)>> {
        let inst = value.as_inst()?;
        let operands = self.body.function.operand_slots(inst);
        let skipped = match self.body.function[inst].op {
            Op::Select => 1,
            Op::Phi => {
                self.entries_left.set(self.entries_left.get().checked_sub(operands.len())?);
                0
            }
            _ => return None,
        };
        let others = operands[skipped..].iter().filter(move |slot| slot.value != value);
        Some(
            others
                .map(|it| (it.value, Self { came_from: it.incoming.or(self.came_from), ..*self })),
        )
    }
}

fn evaluate(op: BinaryOp, a: &ApInt, b: &ApInt) -> Term {
    let apply = |op| {
        let operands = [a, b].map(|number| Range::single(number.clone()));
        Operation::Binary(op, Flags::empty()).apply(&operands)
    };
    let is_undefined = match op {
        BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => b.to_bit_count() == a.width(),
        BinaryOp::SRem => apply(BinaryOp::SDiv).is_empty(),
        _ => false,
    };
    apply(op).as_single().filter(|_| !is_undefined).cloned().map_or(Term::Poison, Term::Number)
}
