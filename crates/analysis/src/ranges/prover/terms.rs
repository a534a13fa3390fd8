//! Reads values as sums: the numbers that they stand for, unsigned or signed.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BinaryOp, CastOp, ConstKind, Flags, InstId, Op, Signedness, TypeId, Value};
use smallvec::SmallVec;

use super::Premise;
use super::bounded::Bounded;
use super::claims::Claim;
use super::problem::{Node, Problem};
use super::sum::Sum;
use super::system::Why;
use crate::ranges::body::{Body, Stride};
use crate::ranges::tracking::is_vouched_for;
use crate::ranges::{Operation, Range, Site};

/// How many instructions deep a value is read.
const MAX_NESTING: u32 = 10;

/// After this many readings in one case, further values are mere variables.
const MAX_TERMS: usize = 24;

/// A number with the same low bits as a value, and the sign with which it is that very value.
pub(super) type Reading = (Sum, Option<Signedness>);

/// The number that a node stands for when read with one sign.
#[derive(Clone)]
pub(super) struct Term {
    pub node: Node,
    pub sign: Signedness,
    pub sum: Sum,
    /// The case that read it, in which it is not poison.
    pub case: Why,
}

/// The width of a scalar integer or pointer that the prover can read.
pub(super) fn bits(body: Body, value: Value) -> Option<u32> {
    let layout = &body.context.layout;
    let width = body.context.types.int_bits(body.ty(value)).or_else(|| {
        let space = body.address_space(value)?;
        Some(layout.pointer_bits(space)).filter(|&it| it == layout.index_bits(space))
    });
    width.filter(|&width| width <= 64)
}

pub(super) fn limits(width: u32, sign: Signedness) -> (i128, i128) {
    let least = if sign == Signed { -1 << (width - 1) } else { 0 };
    (least, least + (1 << width) - 1)
}

/// The sign with which `flags` rule out a wrap, `wanted` if they can.
pub(super) fn promised(flags: Flags, wanted: Signedness) -> Option<Signedness> {
    let has = |flag| flags.intersects(flag | Flags::DISJOINT);
    match (has(Flags::NUW), has(Flags::NSW)) {
        (true, true) => Some(wanted),
        (nuw, nsw) => nuw.then_some(Unsigned).or(nsw.then_some(Signed)),
    }
}

impl Problem<'_, '_> {
    /// The number that `node`, which has [`bits`], stands for.
    pub fn term(&mut self, node: Node, sign: Signedness) -> Sum {
        let (body, node) = (self.body, self.node(node.value, node.frame));
        let width = bits(body, node.value).expect("the caller has checked");
        match node.value.as_const().map(|id| &body.context[id].kind) {
            Some(ConstKind::Int(int)) => return int.to_i128(sign).unwrap_or_default().into(),
            Some(ConstKind::Zero) => return Sum::default(),
            Some(ConstKind::Undef | ConstKind::Poison) => {
                return self.variable(limits(width, sign));
            }
            _ => {}
        }
        let mut earlier = self.known.terms.iter().filter(|it| it.node == node);
        if let Some(term) = earlier.clone().find(|it| it.sign == sign) {
            return term.sum.clone();
        }
        let Some(other) = earlier.next().map(|it| it.sum.clone()) else {
            self.note_conditions_on(node);
            let (reading, sum) = self.first_reading(node, width, sign);
            self.record(node, reading, sum.clone());
            return if reading == sign { sum } else { self.term(node, sign) };
        };
        let mut sum = self.wrapped(&other, width, sign);
        if self.flags_of(node.value).contains(Flags::NUW | Flags::NSW)
            && let Some((exact, Some(_))) = self.definition(node, width, sign)
        {
            self.claim(Claim::equal(&exact, &sum));
            sum = exact;
        }
        self.record(node, sign, sum.clone());
        sum
    }

    /// How `node` was first read.
    pub fn first_term(&self, node: Node) -> Option<&Term> {
        let node = self.node(node.value, node.frame);
        self.known.terms.iter().find(|it| it.node == node)
    }

    fn record(&mut self, node: Node, sign: Signedness, sum: Sum) {
        self.known.terms.push(Term { node, sign, sum: sum.clone(), case: self.case });
        if self.body.op(node.value) == Some(Op::Phi) {
            self.follow_phi(node, sign, sum);
        }
    }

    fn first_reading(&mut self, node: Node, width: u32, sign: Signedness) -> (Signedness, Sum) {
        let reading = self.definition(node, width, sign).map(|(sum, exact)| match exact {
            Some(sign) => (sign, sum),
            None => (sign, self.wrapped(&sum, width, sign)),
        });
        let reading = reading.filter(|(_, sum)| !sum.has_overflowed);
        let is_opaque = reading.is_none() || self.body.op(node.value) == Some(Op::Phi);
        let (sign, sum) = reading.unwrap_or_else(|| (sign, self.variable(limits(width, sign))));
        if is_opaque {
            self.bound_by_range(node, sign, &sum);
        }
        (sign, sum)
    }

    /// States LazyValueInfo's range for `node`, which is `sum`.
    pub fn bound_by_range(&mut self, node: Node, sign: Signedness, sum: &Sum) -> Option<()> {
        let (width, site) = (self.body.width(node.value)?, self.known.frames[node.frame].site);
        // Unless a condition speaks of it, the way from its definition would add nothing.
        let site = match node.value {
            value if self.prover.conditions().mention(value) => site,
            Value::Inst(inst) => Site::Inst(inst),
            _ => Site::Block(self.body.function.entry()),
        };
        let range = self.prover.range(node.value, site, width).clone();
        range.bounds()?;
        let span = |range: &Range| {
            let (least, greatest) = range.limits(sign);
            least.to_i128(sign).zip(greatest.to_i128(sign))
        };
        let (wraps, inside, gap) = (range.wraps(sign), span(&range)?, span(&range.complement())?);
        self.given(Premise::Range(node.value, range), |problem| match wraps {
            true => problem.outside(sum, gap),
            false => problem.between(sum, inside),
        })
    }

    /// What the instruction of `node` says, preferably for this sign.
    fn definition(&mut self, node: Node, width: u32, sign: Signedness) -> Option<Reading> {
        let inst = node.value.as_inst()?;
        if self.nesting == MAX_NESTING || self.known.terms.len() >= MAX_TERMS {
            return None;
        }
        self.nesting += 1;
        let reading = self.given(Premise::Definition(inst), |problem| {
            let (sum, exact) = problem.read(inst, node.frame, width, sign)?;
            if let Some(sign) = exact {
                problem.between(&sum, limits(width, sign));
            }
            Some((sum, exact))
        });
        self.nesting -= 1;
        reading?
    }

    fn read(
        &mut self,
        inst: InstId,
        frame: usize,
        width: u32,
        sign: Signedness,
    ) -> Option<Reading> {
        let (body, flags) = (self.body, self.body.function[inst].flags);
        let node = |value| Node { value, frame };
        let first = body.function.operands(inst).next()?;
        if let Some((operation, source)) = body.operation(inst.into()) {
            bits(body, body.function.operand(source, 0))?;
            let operands = body.function.operands(source).take(operation.arity());
            let operands: SmallVec<[Node; 2]> = operands.map(node).collect();
            return self.operation(operation, &operands, flags, width, sign);
        }
        let result = |problem: &mut Self, sign| problem.variable(limits(width, sign));
        match body.function[inst].op {
            Op::Phi => self.counter(inst, frame, sign),
            Op::Gep(source) => self.address(inst, source, frame, width),
            Op::Cast(CastOp::PtrToInt | CastOp::IntToPtr) if bits(body, first) == Some(width) => {
                Some((self.term(node(first), sign), Some(sign)))
            }
            Op::Freeze if is_vouched_for(body, first) => {
                Some((self.term(node(first), sign), Some(sign)))
            }
            Op::Select => {
                let ([test, yes, no], sum) = (body.operands(inst).map(node), result(self, sign));
                let arm =
                    |(arm, it)| vec![Claim::Gives(test, it), Claim::Is(arm, sign, sum.clone())];
                self.one_of([(yes, true), (no, false)].map(arm));
                Some((sum, Some(sign)))
            }
            Op::ICmp(_) if bits(body, first).is_some() => {
                let sum = result(self, Unsigned);
                self.one_of([true, false].map(|it| {
                    let number = i128::from(it).into();
                    vec![Claim::Gives(node(inst.into()), it), Claim::equal(&sum, &number)]
                }));
                Some((sum, Some(Unsigned)))
            }
            _ => None,
        }
    }

    fn operation(
        &mut self,
        operation: Operation,
        operands: &[Node],
        flags: Flags,
        width: u32,
        wanted: Signedness,
    ) -> Option<Reading> {
        use BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
        let exact = promised(flags, wanted);
        let sign = match operation {
            Operation::Binary(Add | Sub | Mul | Shl, _) | Operation::Truncate(..) => {
                exact.unwrap_or(wanted)
            }
            Operation::Binary(Or, _) => exact.unwrap_or(Unsigned),
            Operation::Extend(..) if flags.contains(Flags::NNEG) => wanted,
            Operation::Extend(_, sign) | Operation::Min(sign) | Operation::Max(sign) => sign,
            Operation::SaturatingAdd(sign) | Operation::SaturatingSub(sign) => sign,
            Operation::Binary(SDiv | SRem | AShr, _) | Operation::Abs(_) => Signed,
            _ => Unsigned,
        };
        let sums: SmallVec<[Sum; 2]> = operands.iter().map(|&it| self.term(it, sign)).collect();
        let (a, b, zero) = (&sums[0], &sums[sums.len() - 1], Sum::default());
        let all = limits(width, sign);
        let result = match operation {
            Operation::Truncate(..) => return Some((a.clone(), exact)),
            Operation::Extend(..) if flags.contains(Flags::NNEG) => {
                self.between(a, (0, limits(bits(self.body, operands[0].value)?, Signed).1));
                return Some((a.clone(), Some(sign)));
            }
            Operation::Extend(..) => return Some((a.clone(), Some(sign))),
            Operation::Binary(Or, _) if exact.is_some() => return Some((a.plus(b), exact)),
            Operation::Binary(op @ (Add | Sub), _) => {
                return Some((self.arithmetic(op, [operands[0], operands[1]], sign)?, exact));
            }
            Operation::Binary(op @ (Mul | Shl), _) => {
                let product = self.arithmetic(op, [operands[0], operands[1]], sign)?;
                if exact.is_some() { product } else { self.wrapped(&product, width, sign) }
            }
            Operation::Binary(op @ (UDiv | SDiv | URem | SRem | LShr | AShr), _) => {
                let is_shift = matches!(op, LShr | AShr);
                let divisor = if is_shift { self.power_of_two(b, width) } else { b.clone() };
                let [quotient, remainder] = match (op, divisor.as_constant()) {
                    (AShr, None) => return None,
                    // It rounds down, as an unsigned division does.
                    (AShr, _) => self.divided(a, &divisor, width, Unsigned),
                    _ => self.divided(a, &divisor, width, sign),
                };
                if flags.contains(Flags::EXACT) {
                    self.claim(Claim::Zero(remainder.clone()));
                }
                if matches!(op, URem | SRem) { remainder } else { quotient }
            }
            Operation::Binary(And, _) => self.and(a, b, width),
            Operation::Binary(Or, _) => a.plus(b).minus(&self.and(a, b, width)),
            Operation::Binary(Xor, _) => a.plus(b).combined(1, &self.and(a, b, width), -2),
            Operation::Min(_) | Operation::Max(_) => {
                let (x, y) = if matches!(operation, Operation::Min(_)) { (a, b) } else { (b, a) };
                let cases = [(Claim::at_most(a, b), x.clone()), (Claim::below(b, a), y.clone())];
                return Some((self.piecewise(all, cases), Some(sign)));
            }
            Operation::SaturatingAdd(_) | Operation::SaturatingSub(_) => {
                let adds = matches!(operation, Operation::SaturatingAdd(_));
                let sum = if adds { a.plus(b) } else { a.minus(b) };
                let (least, greatest) = (all.0.into(), all.1.into());
                let cases = [
                    (Claim::at_most(&least, &sum), sum.clone()),
                    (Claim::below(&sum, &least), least),
                    (Claim::below(&greatest, &sum), greatest),
                ];
                return Some((self.piecewise(all, cases), Some(sign)));
            }
            Operation::Abs(least_is_poison) => {
                let cases =
                    [(Claim::at_most(&zero, a), a.clone()), (Claim::below(a, &zero), a.times(-1))];
                let size = self.piecewise((0, all.1 + i128::from(!least_is_poison)), cases);
                return Some((size, Some(Unsigned)));
            }
            _ => self.variable(all),
        };
        if operation.arity() == 1 || b.as_constant().is_none() {
            let (result, why) = (result.clone(), self.why);
            self.known.bounded.push(Bounded {
                operation,
                width,
                sign,
                operands: sums,
                result,
                why,
            });
        }
        Some((result, Some(sign)))
    }

    /// The result of `add`, `sub`, `mul` or `shl` before it wraps.
    pub fn arithmetic(&mut self, op: BinaryOp, [a, b]: [Node; 2], sign: Signedness) -> Option<Sum> {
        let width = bits(self.body, a.value)?;
        let a = self.term(a, sign);
        let b = self.term(b, if op == BinaryOp::Shl { Unsigned } else { sign });
        Some(match op {
            BinaryOp::Add => a.plus(&b),
            BinaryOp::Sub => a.minus(&b),
            BinaryOp::Mul => self.product(&a, &b),
            _ => {
                let power = self.power_of_two(&b, width);
                self.product(&a, &power)
            }
        })
    }

    /// A variable within `limits` that is the sum of one case, whose claim then holds.
    fn piecewise<const N: usize>(&mut self, limits: (i128, i128), cases: [(Claim, Sum); N]) -> Sum {
        let result = self.variable(limits);
        self.one_of(cases.map(|(when, sum)| vec![when, Claim::equal(&result, &sum)]));
        result
    }

    fn address(
        &mut self,
        gep: InstId,
        source: TypeId,
        frame: usize,
        width: u32,
    ) -> Option<Reading> {
        let (body, flags) = (self.body, self.body.function[gep].flags);
        let (node, mut operands) = (|value| Node { value, frame }, body.function.operands(gep));
        let sign = if flags.contains(Flags::NUW) { Unsigned } else { Signed };
        let mut address = self.term(node(operands.next()?), Unsigned);
        for (index, stride) in body.strides(source, operands) {
            address = match stride {
                Stride::Field(offset) => address.offset(offset.into()),
                Stride::Element(size) if bits(body, index) == Some(width) => {
                    address.combined(1, &self.term(node(index), sign), size.into())
                }
                _ => return None,
            };
        }
        Some((address, flags.intersects(Flags::NUW | Flags::NUSW).then_some(Unsigned)))
    }
}
