//! The bits of a value that its definition fixes, as far as LLVM's `computeKnownBits` looks.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, Flags, InstId, Op, Value};
use smallvec::SmallVec;

use super::poison::is_never_poison;
use super::{MAX_DEPTH, Tracker, declared_range};
use crate::ranges::bits::Bits;
use crate::ranges::{Known, Operation, Range};

impl Tracker<'_> {
    /// The bits of an integer, or of the lanes of a vector of integers.
    pub fn bits(&self, value: Value) -> Bits {
        self.bits_at(value, 0)
    }

    /// As [`Self::bits`], for a search that has come through `depth` instructions.
    pub(super) fn bits_at(&self, value: Value, depth: u32) -> Bits {
        let body = self.body;
        let unknown = Bits::unknown(body.width(value).expect("it is an integer"));
        let declared = || declared_range(body, value).as_ref().map(Bits::of_range);
        let bits = match value {
            Value::Const(id) => Known::equal_to(body.context, id).range().map(Bits::of_range),
            Value::Inst(_) if depth >= MAX_DEPTH => None,
            Value::Inst(inst) => {
                self.computed(inst, depth).into_iter().chain(declared()).reduce(|a, b| a.both(&b))
            }
            _ => declared(),
        };
        bits.filter(|bits| !bits.is_empty()).unwrap_or(unknown)
    }

    fn computed(&self, inst: InstId, depth: u32) -> Option<Bits> {
        let body = self.body;
        match body.function[inst].op {
            Op::Select => {
                let [test, yes, no] = body.operands(inst);
                // An `undef` in the condition need not be the same number as in the arm.
                let arm = |arm, result| {
                    let helps = body.compared_with(test, arm).is_some() && self.is_never_undef(arm);
                    self.given(arm, helps.then_some((test, result)), depth + 1)
                };
                Some(arm(yes, true).either(&arm(no, false)))
            }
            Op::Phi => {
                let cached = self.phis.borrow().get(&(inst, depth)).cloned();
                let bits = cached.or_else(|| self.merged(inst, depth))?;
                self.phis.borrow_mut().insert((inst, depth), bits.clone());
                Some(bits)
            }
            Op::Freeze => {
                let [source] = body.operands(inst);
                is_never_poison(body, source).then(|| self.bits_at(source, depth + 1))
            }
            _ => {
                let (operation, source) = body.operation(inst.into())?;
                let operands = body.function.operands(source).take(operation.arity());
                let mut operands: SmallVec<[Bits; 2]> =
                    operands.map(|operand| self.bits_at(operand, depth + 1)).collect();
                if body.has_flag(inst.into(), Flags::NNEG) {
                    let Bits { certain, possible } = &mut operands[0];
                    *possible = &(&*possible & &ApInt::greatest(certain.width(), Signed)) | certain;
                }
                Some(Bits::apply(operation, &operands))
            }
        }
    }

    /// The bits of `value` where a condition, which may compare it with a constant, has a result.
    fn given(&self, value: Value, condition: Option<(Value, bool)>, depth: u32) -> Bits {
        let tested = condition.and_then(|it| self.body.allowed_by_test(value, it));
        let bits = self.bits_at(value, depth);
        let narrowed = tested.map(|range| bits.both(&Bits::of_range(&range)));
        narrowed.filter(|it| !it.is_empty()).unwrap_or(bits)
    }

    fn merged(&self, phi: InstId, depth: u32) -> Option<Bits> {
        let (body, block) = (self.body, self.body.function.block_of(phi));
        let kept = self.kept_by_steps(phi, depth + 1).filter(|bits| !bits.open().is_all_ones());
        if kept.is_some() || depth >= MAX_DEPTH - 1 {
            return kept;
        }
        // LLVM looks only one instruction past a phi.
        (body.function.incoming(phi).filter(|&(source, _)| source != phi.into()))
            .map(|(source, from)| self.given(source, body.branch_test(from, block), MAX_DEPTH - 1))
            .reduce(|all, one| all.either(&one))
    }

    /// For a phi of a start and one step from itself, the runs of bits that the step cannot change.
    fn kept_by_steps(&self, phi: InstId, depth: u32) -> Option<Bits> {
        use BinaryOp::*;
        let body = self.body;
        let (start, next, side) = body.recurrence(phi)?;
        let (start, width) = (self.bits_at(start, depth), body.width(start)?);
        let low_zeros = |bits: &Bits| Bits::multiples(width, bits.possible.trailing_zeros());
        let towards_zero = |sign| {
            let (least, greatest) = start.to_range(sign).limits(sign);
            let zero = ApInt::zero(width);
            Bits::of_range(&match greatest.is_negative() && sign == Signed {
                true => Range::new(least, zero),
                false => Range::inclusive(least.lesser(zero, sign), greatest),
            })
        };
        match body.function[next].op {
            Op::Binary(Shl) if side == 0 => Some(low_zeros(&start)),
            Op::Binary(LShr | UDiv | URem) if side == 0 => Some(towards_zero(Unsigned)),
            Op::Binary(AShr) if side == 0 => Some(towards_zero(Signed)),
            Op::Binary(op @ (Add | Sub | Mul | And | Or)) => {
                let step = self.bits_at(body.function.operand(next, 1 - side), depth);
                let mut signs = [&start, &step].map(|it| it.within(&ApInt::least(width, Signed)));
                let before = signs[0].clone();
                signs.swap(0, side);
                let after = Bits::apply(Operation::Binary(op, Flags::NSW), &signs);
                let kept = low_zeros(&start.either(&step));
                let keeps_sign = body.has_flag(next.into(), Flags::NSW);
                Some(if keeps_sign { kept.both(&before.either(&after)) } else { kept })
            }
            _ => None,
        }
    }
}
