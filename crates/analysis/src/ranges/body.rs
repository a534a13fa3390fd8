//! The shapes of instructions that both the solver and the prover look for.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{
    ApInt, AttrKind, AttrSetId, BinaryOp, BlockId, CallSite, CastOp, Context, Flags, Function,
    InstId, IntPredicate, MdKind, NodeId, Op, Signedness, Through, TypeId, TypeTraits, Value,
};

use super::{Operation, Range};

/// A function and what its ids refer to.
#[derive(Clone, Copy)]
pub(super) struct Body<'f> {
    pub context: &'f Context,
    pub function: &'f Function,
}

/// A call of `llvm.sadd.with.overflow` or one of its five kin.
pub(super) struct Checked {
    pub op: BinaryOp,
    pub sign: Signedness,
    pub call: InstId,
}

/// How far one index of a `getelementptr` moves the address, in bytes.
pub(super) enum Stride {
    /// The offset of the field that it names.
    Field(u64),
    /// So far for each unit of the index.
    Element(u64),
    /// As one of those, but into a vector or a scalable type, where this need not be exact.
    Inexact(u64),
}

impl<'f> Body<'f> {
    pub fn ty(self, value: Value) -> TypeId {
        self.function.type_of(self.context, value)
    }

    /// The width of an integer, or of the lanes of a vector of integers.
    pub fn width(self, value: Value) -> Option<u32> {
        self.context.types.int_bits(self.context.types.scalar(self.ty(value)))
    }

    pub fn is_scalar_int(self, value: Value) -> bool {
        self.context.types.int_bits(self.ty(value)).is_some()
    }

    /// The address space of a scalar pointer.
    pub fn address_space(self, value: Value) -> Option<u32> {
        let ty = self.ty(value);
        self.context.types.address_space(ty).filter(|_| self.context.types.vector(ty).is_none())
    }

    /// A constant integer or splat.
    pub fn int(self, value: Value) -> Option<ApInt> {
        self.context.int_or_splat(value.as_const()?)
    }

    pub fn is_zero(self, value: Value) -> bool {
        value.as_const().is_some_and(|id| self.context[id].is_zero())
    }

    pub fn op(self, value: Value) -> Option<Op> {
        Some(self.function[value.as_inst()?].op)
    }

    pub fn has_flag(self, value: Value, flag: Flags) -> bool {
        value.as_inst().is_some_and(|inst| self.function[inst].flags.contains(flag))
    }

    /// The block of an instruction.
    pub fn home(self, value: Value) -> Option<BlockId> {
        Some(self.function.block_of(value.as_inst()?))
    }

    /// The first `N` operands.
    pub fn operands<const N: usize>(self, inst: InstId) -> [Value; N] {
        let slots = self.function.operand_slots(inst);
        std::array::from_fn(|index| slots[index].value)
    }

    /// The first `N` operands of `value`, if it is an `op`.
    pub fn operands_of<const N: usize>(self, value: Value, op: Op) -> Option<[Value; N]> {
        value.as_inst().filter(|&inst| self.function[inst].op == op).map(|it| self.operands(it))
    }

    /// What `value` takes from the block `from`, if it is a phi.
    pub fn entry(self, value: Value, from: BlockId) -> Option<Value> {
        let slots = self.function.operand_slots(value.as_inst()?);
        slots.iter().find(|slot| slot.incoming == Some(from)).map(|slot| slot.value)
    }

    /// Each index of a `getelementptr` on `source`, with its stride.
    pub fn strides(
        self,
        source: TypeId,
        indices: impl Iterator<Item = Value>,
    ) -> impl Iterator<Item = (Value, Stride)> {
        let (context, types) = (self.context, &self.context.types);
        let mut outer = None;
        indices.map(move |index| {
            let fields = outer.and_then(|outer| types.struct_body(outer));
            let is_exact = outer.is_none_or(|outer| types.vector(outer).is_none())
                && !types.traits(source).contains(TypeTraits::SCALABLE);
            outer = outer.map_or(Some(source), |outer| context.gep_step(outer, index.as_const()));
            let bytes = match fields.zip(self.int(index).and_then(|it| it.to_u64())) {
                Some((fields, field)) => {
                    context.layout.field_offsets(types, fields).nth(field as usize)
                }
                None => outer.map(|element| context.layout.alloc_size(types, element)),
            };
            let stride = match fields {
                _ if !is_exact => Stride::Inexact,
                Some(_) => Stride::Field,
                None => Stride::Element,
            };
            (index, stride(bytes.unwrap_or_default()))
        })
    }

    /// How far constant `indices` move an address, as a number of this width.
    pub fn distance(
        self,
        source: TypeId,
        indices: impl Iterator<Item = Value>,
        width: u32,
    ) -> Option<ApInt> {
        self.strides(source, indices).try_fold(ApInt::zero(width), |total, (index, stride)| {
            let step = match stride {
                Stride::Field(offset) => ApInt::from_u64(width, offset),
                Stride::Element(size) => {
                    &self.int(index)?.resize(width, Signed) * &ApInt::from_u64(width, size)
                }
                Stride::Inexact(_) => return None,
            };
            Some(&total + &step)
        })
    }

    pub fn binary(self, value: Value, op: BinaryOp) -> Option<[Value; 2]> {
        self.operands_of(value, Op::Binary(op))
    }

    /// `x` and `c` of `x op c`, where `c` is a constant.
    pub fn with_constant(self, value: Value, op: BinaryOp) -> Option<(Value, ApInt)> {
        let [left, right] = self.binary(value, op)?;
        Some((left, self.int(right)?))
    }

    /// `x` and `c` of `add x, c` or `or disjoint x, c`.
    pub fn offset(self, value: Value) -> Option<(Value, ApInt)> {
        let is_disjoint = self.has_flag(value, Flags::DISJOINT);
        self.with_constant(value, if is_disjoint { BinaryOp::Or } else { BinaryOp::Add })
    }

    pub fn cast(self, value: Value, op: CastOp) -> Option<Value> {
        self.operands_of(value, Op::Cast(op)).map(|[source]| source)
    }

    pub fn compare(self, value: Value) -> Option<(IntPredicate, [Value; 2])> {
        let Op::ICmp(predicate) = self.op(value)? else { return None };
        Some((predicate, self.operands(value.as_inst()?)))
    }

    /// `p` and `y` of `test`, if it can be read as `value p y`.
    pub fn compared_with(self, test: Value, value: Value) -> Option<(IntPredicate, Value)> {
        match self.compare(test)? {
            (predicate, [left, right]) if left == value => Some((predicate, right)),
            (predicate, [left, right]) => (right == value).then(|| (predicate.swapped(), left)),
        }
    }

    /// The range of `value` if `test`, which compares it with a constant, gives `result`.
    pub fn allowed_by_test(self, value: Value, (test, result): (Value, bool)) -> Option<Range> {
        let (predicate, other) = self.compared_with(test, value)?;
        Some(Range::allowed_by(predicate.when(result), &Range::single(self.int(other)?)))
    }

    /// `x` of `xor x, -1`.
    pub fn inverted(self, value: Value) -> Option<Value> {
        let [left, right] = self.binary(value, BinaryOp::Xor)?;
        let is_mask = |value| self.int(value).is_some_and(|it| it.is_all_ones());
        if is_mask(right) { Some(left) } else { is_mask(left).then_some(right) }
    }

    /// The parts of a logical `and` (with `true`) or `or` (with `false`), perhaps written as a
    /// `select`. When it gives that result, so do both parts.
    pub fn connective(self, value: Value) -> Option<(bool, [Value; 2])> {
        match self.op(value)? {
            Op::Binary(BinaryOp::And) => Some((true, self.operands(value.as_inst()?))),
            Op::Binary(BinaryOp::Or) => Some((false, self.operands(value.as_inst()?))),
            Op::Select => {
                let [test, yes, no] = self.operands(value.as_inst()?);
                match self.int(yes) {
                    _ if self.ty(test) != self.ty(value) => None,
                    _ if self.is_zero(no) => Some((true, [test, yes])),
                    yes => yes.filter(ApInt::is_all_ones).map(|_| (false, [test, no])),
                }
            }
            _ => None,
        }
    }

    /// The operation whose result (`field` 0) or overflow flag (`field` 1) `value` extracts.
    pub fn checked(self, value: Value, field: u32) -> Option<Checked> {
        let Op::ExtractValue(path) = self.op(value)? else { return None };
        let call = self.function.operand(value.as_inst()?, 0).as_inst()?;
        let (op, sign) = match self.intrinsic(call).strip_suffix(".with.overflow")? {
            _ if self.context[path] != [field] => return None,
            "llvm.uadd" => (BinaryOp::Add, Unsigned),
            "llvm.sadd" => (BinaryOp::Add, Signed),
            "llvm.usub" => (BinaryOp::Sub, Unsigned),
            "llvm.ssub" => (BinaryOp::Sub, Signed),
            "llvm.umul" => (BinaryOp::Mul, Unsigned),
            "llvm.smul" => (BinaryOp::Mul, Signed),
            _ => return None,
        };
        Some(Checked { op, sign, call })
    }

    /// The operation that computes `value`, and the instruction whose operands it takes.
    pub fn operation(self, value: Value) -> Option<(Operation, InstId)> {
        let (inst, width) = (value.as_inst()?, self.width(value)?);
        let flags = self.function[inst].flags;
        let poisons = || !self.is_zero(self.function.operand(inst, 1));
        let operation = match self.function[inst].op {
            Op::Binary(op) => Operation::Binary(op, flags),
            Op::Cast(CastOp::Trunc) => Operation::Truncate(width, flags.contains(Flags::NUW)),
            Op::Cast(CastOp::ZExt) => Operation::Extend(width, Unsigned),
            Op::Cast(CastOp::SExt) => Operation::Extend(width, Signed),
            Op::ExtractValue(_) => {
                let Checked { op, call, .. } = self.checked(value, 0)?;
                return Some((Operation::Binary(op, Flags::empty()), call));
            }
            _ => match self.intrinsic(inst) {
                "llvm.umin" => Operation::Min(Unsigned),
                "llvm.smin" => Operation::Min(Signed),
                "llvm.umax" => Operation::Max(Unsigned),
                "llvm.smax" => Operation::Max(Signed),
                "llvm.uadd.sat" => Operation::SaturatingAdd(Unsigned),
                "llvm.sadd.sat" => Operation::SaturatingAdd(Signed),
                "llvm.usub.sat" => Operation::SaturatingSub(Unsigned),
                "llvm.ssub.sat" => Operation::SaturatingSub(Signed),
                "llvm.abs" => Operation::Abs(poisons()),
                "llvm.ctlz" => Operation::LeadingZeros(poisons()),
                "llvm.cttz" => Operation::TrailingZeros(poisons()),
                "llvm.ctpop" => Operation::CountOnes,
                _ => return None,
            },
        };
        Some((operation, inst))
    }

    /// `x` of `llvm.ctpop(x)`.
    pub fn counted(self, value: Value) -> Option<Value> {
        let call = value.as_inst().filter(|&inst| self.intrinsic(inst) == "llvm.ctpop")?;
        Some(self.function.operand(call, 0))
    }

    /// The name of the intrinsic that a plain `call` calls, or else nothing.
    pub fn intrinsic(self, inst: InstId) -> &'static str {
        let Op::Call(_) = self.function[inst].op else { return "" };
        self.function.intrinsic(self.context, inst).map_or("", |intrinsic| intrinsic.name())
    }

    /// The condition of an `llvm.assume` or a guard.
    pub fn assumed(self, inst: InstId) -> Option<Value> {
        matches!(self.intrinsic(inst), "llvm.assume" | "llvm.experimental.guard")
            .then(|| self.function.operand(inst, 0))
    }

    pub fn call(self, inst: InstId) -> Option<CallSite<'f>> {
        self.function.call_site(self.context, inst)
    }

    /// The argument that is null exactly if the result of the call `inst` is.
    pub fn passed_through(self, inst: InstId) -> Option<Value> {
        self.call(inst)?.passed_through()
    }

    /// `pointer` without its `inbounds` offsets.
    pub fn base(self, pointer: Value) -> Value {
        self.context.strip_pointer(Some(self.function), pointer, Through::InboundsOffsets)
    }

    /// The start of a phi of two entries, its step, and the step's operand that is the phi.
    pub fn recurrence(self, phi: InstId) -> Option<(Value, InstId, usize)> {
        let [a, b] = self.function.operand_slots(phi) else { return None };
        [(a.value, b.value), (b.value, a.value)].into_iter().find_map(|(start, next)| {
            let next =
                next.as_inst().filter(|&it| matches!(self.function[it].op, Op::Binary(_)))?;
            Some((start, next, self.function.operands(next).position(|it| it == phi.into())?))
        })
    }

    pub fn attached(self, inst: InstId, kind: MdKind) -> Option<NodeId> {
        self.context.metadata.attached(self.function[inst].attachments, kind)
    }

    pub fn parameter_attrs(self, index: usize) -> AttrSetId {
        self.context[self.function.prototype(self.context).attrs].param(index)
    }

    /// Whether no object can be at the null address of this address space.
    pub fn is_null_invalid(self, address_space: u32) -> bool {
        let attrs = self.context[self.function.prototype(self.context).attrs].function;
        address_space == 0 && !self.context.attributes.has(attrs, AttrKind::NullPointerIsValid)
    }

    /// The condition of the branch that ends `from`, and its value on the way to `to`.
    pub fn branch_test(self, from: BlockId, to: BlockId) -> Option<(Value, bool)> {
        let branch = self.function.terminator(from);
        match (self.function[branch].op, self.function.operand_slots(branch)) {
            (Op::Br, [test, yes, no]) if yes.value != no.value => {
                Some((test.value, yes.value == to.into()))
            }
            _ => None,
        }
    }
}

/// The flag which promises that a result does not wrap with this sign.
pub(super) fn no_wrap(sign: Signedness) -> Flags {
    if sign == Signed { Flags::NSW } else { Flags::NUW }
}
