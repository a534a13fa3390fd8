//! Pointers that are not null: by their definition, after LLVM's `isKnownNonZero`, or because a
//! block has used them.

use foldhash::HashMap;
use irlens_ir::{
    ApInt, AttrKind, BinaryOp, BlockId, CallSite, CastOp, ConstKind, Flags, GlobalKind, InstId,
    IntPredicate, Linkage, MdKind, Op, Through, TypeId, Value,
};
use smallvec::{SmallVec, smallvec};

use super::definition::declared_range;
use super::undef::is_vouched_for;
use super::{MAX_DEPTH, Solver};
use crate::ranges::Range;
use crate::ranges::body::{Body, Stride};

/// How many steps LLVM follows an address back to its object.
const MAX_OBJECT_STEPS: usize = 10;

#[derive(Default)]
pub(super) struct Pointers {
    /// For each block looked at, the pointers that it needs to be non-null, and the first reason.
    used: HashMap<BlockId, HashMap<Value, InstId>>,
    /// Answers by value and depth.
    nonzero: HashMap<(Value, u32), bool>,
}

impl Solver<'_> {
    /// An instruction of `block` that would be undefined if `value` were null.
    pub(super) fn dereference(&mut self, value: Value, block: BlockId) -> Option<InstId> {
        let body = self.body;
        body.address_space(value).filter(|&space| body.is_null_invalid(space))?;
        let used = self.pointers.used.entry(block).or_insert_with(|| {
            let mut used = HashMap::default();
            for inst in body.function.insts(block) {
                for pointer in needed_by(body, inst) {
                    used.entry(pointer).or_insert(inst);
                }
            }
            used
        });
        if used.is_empty() { None } else { used.get(&base(body, value)).copied() }
    }

    pub(super) fn is_never_null(&mut self, pointer: Value) -> bool {
        self.pointers.is_nonzero(self.body, pointer, 0)
    }
}

fn base(body: Body, pointer: Value) -> Value {
    body.context.strip_pointer(Some(body.function), pointer, Through::InboundsOffsets)
}

/// The pointers that `inst` accesses or passes as non-null.
fn needed_by(body: Body, inst: InstId) -> SmallVec<[Value; 2]> {
    let operand = |index| body.function.operand(inst, index);
    let is_plain = |pointer: &Value| body.address_space(*pointer) == Some(0);
    let copies =
        || body.int(operand(2)).is_some_and(|len| !len.is_zero()) && body.is_zero(operand(3));
    let accessed: SmallVec<[Value; 2]> = match (body.function[inst].op, body.intrinsic(inst)) {
        (Op::Load(_), _) => smallvec![operand(0)],
        (Op::Store(_), _) => smallvec![operand(1)],
        (_, "llvm.memset" | "llvm.memset.inline") => {
            copies().then(|| operand(0)).into_iter().collect()
        }
        (_, "llvm.memcpy" | "llvm.memcpy.inline" | "llvm.memmove") => {
            [operand(0), operand(1)].into_iter().filter(|_| copies()).collect()
        }
        _ => {
            let Some(site) = body.call(inst) else { return SmallVec::new() };
            let has = |at, kind| site.param_attr(at, kind).is_some();
            let demanded = site.args.iter().enumerate().filter(|&(at, arg)| {
                is_plain(&arg.value)
                    && (has(at, AttrKind::Dereferenceable)
                        || (has(at, AttrKind::NonNull) && has(at, AttrKind::NoUndef)))
            });
            return demanded.map(|(_, arg)| base(body, arg.value)).collect();
        }
    };
    accessed.into_iter().filter(is_plain).map(|pointer| object(body, pointer)).collect()
}

/// The pointer that `address` is derived from, after LLVM's `getUnderlyingObject`.
fn object(body: Body, address: Value) -> Value {
    let source = |&pointer: &Value| {
        let inst = pointer.as_inst()?;
        match body.function[inst].op {
            Op::Gep(_) | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => {
                body.function.operands(inst).next()
            }
            Op::Phi if body.function.operands(inst).len() == 1 => {
                body.function.operands(inst).next()
            }
            _ if body.intrinsic(inst) == "llvm.ptrmask" => body.function.operands(inst).next(),
            _ => passed_through(body.call(inst)?),
        }
    };
    std::iter::successors(Some(address), source)
        .take(MAX_OBJECT_STEPS + 1)
        .last()
        .unwrap_or(address)
}

/// The argument that is null exactly if the result of the call is.
fn passed_through(site: CallSite) -> Option<Value> {
    let index = match site.intrinsic().map(|intrinsic| intrinsic.name()) {
        Some("llvm.launder.invariant.group" | "llvm.strip.invariant.group") => 0,
        Some("llvm.threadlocal.address") => 0,
        _ => (0..site.args.len()).find(|&at| site.param_attr(at, AttrKind::Returned).is_some())?,
    };
    Some(site.args[index].value)
}

impl Pointers {
    /// Whether a pointer, or an integer that goes into one, differs from zero.
    fn is_nonzero(&mut self, body: Body, value: Value, depth: u32) -> bool {
        let Value::Inst(inst) = value else { return is_nonzero_leaf(body, value) };
        if declared_range(body, value).is_some_and(|range| excludes_zero(&range)) {
            return true;
        }
        if depth >= MAX_DEPTH {
            return false;
        }
        if let Some(&answer) = self.nonzero.get(&(value, depth)) {
            return answer;
        }
        let answer = self.is_nonzero_result(body, inst, depth + 1);
        self.nonzero.insert((value, depth), answer);
        answer
    }

    fn is_nonzero_result(&mut self, body: Body, inst: InstId, depth: u32) -> bool {
        let (function, value) = (body.function, Value::Inst(inst));
        let null_is_invalid = body.address_space(value).is_some_and(|it| body.is_null_invalid(it));
        let flags = function[inst].flags;
        let mut operand = |index| self.is_nonzero(body, function.operand(inst, index), depth);
        let bits = |value| {
            body.width(value)
                .or(body.address_space(value).map(|it| body.context.layout.pointer_bits(it)))
        };
        match function[inst].op {
            Op::Alloca(..) => body.address_space(value) == Some(0),
            Op::Load(_) => {
                body.attached(inst, MdKind::NONNULL).is_some()
                    || (null_is_invalid && body.attached(inst, MdKind::DEREFERENCEABLE).is_some())
            }
            Op::Freeze => is_vouched_for(body, function.operand(inst, 0)) && operand(0),
            Op::Gep(source) => {
                (flags.contains(Flags::NUW) || (flags.contains(Flags::INBOUNDS) && null_is_invalid))
                    && (operand(0)
                        || moving_indices(body, inst, source)
                            .any(|it| self.is_nonzero(body, it, depth)))
            }
            Op::Cast(CastOp::ZExt | CastOp::SExt) => operand(0),
            Op::Cast(CastOp::BitCast | CastOp::IntToPtr | CastOp::PtrToInt) => {
                bits(function.operand(inst, 0))
                    .zip(bits(value))
                    .is_some_and(|(from, to)| from <= to)
                    && operand(0)
            }
            Op::Binary(BinaryOp::Or) => operand(0) || operand(1),
            Op::Binary(BinaryOp::Add) => flags.contains(Flags::NUW) && (operand(0) || operand(1)),
            Op::Binary(op @ (BinaryOp::Shl | BinaryOp::Mul)) => {
                flags.intersects(Flags::NUW | Flags::NSW)
                    && operand(0)
                    && (op == BinaryOp::Shl || operand(1))
            }
            Op::Select => {
                let [test, yes, no] = body.operands(inst);
                (operand(1) || rules_out_zero(body, yes, (test, true)))
                    && (operand(2) || rules_out_zero(body, no, (test, false)))
            }
            Op::Phi => function.incoming(inst).all(|(source, from)| {
                let test = body.branch_test(from, function.block_of(inst));
                // LLVM looks only one instruction past a phi.
                source == value
                    || test.is_some_and(|test| rules_out_zero(body, source, test))
                    || self.is_nonzero(body, source, depth.max(MAX_DEPTH - 1))
            }),
            _ => body.call(inst).is_some_and(|site| {
                site.result_attr(AttrKind::NonNull).is_some()
                    || (null_is_invalid && site.result_attr(AttrKind::Dereferenceable).is_some())
                    || passed_through(site)
                        .is_some_and(|source| self.is_nonzero(body, source, depth))
            }),
        }
    }
}

fn is_nonzero_leaf(body: Body, value: Value) -> bool {
    let context = body.context;
    match value {
        Value::Arg(arg) => {
            use AttrKind::{ByVal, Dereferenceable, InAlloca, NonNull, Preallocated};
            let has = |kind| context.attributes.has(body.parameter_attrs(arg.index()), kind);
            let null_is_invalid =
                body.address_space(value).is_some_and(|it| body.is_null_invalid(it));
            has(NonNull)
                || (null_is_invalid
                    && [Dereferenceable, ByVal, InAlloca, Preallocated].into_iter().any(has))
                || declared_range(body, value).is_some_and(|range| excludes_zero(&range))
        }
        Value::Const(_) if body.address_space(value).is_some_and(|space| space != 0) => false,
        Value::Const(_) => match base(body, value).as_const().map(|id| &context[id].kind) {
            Some(ConstKind::Int(number)) => !number.is_zero(),
            Some(&ConstKind::Global(id)) => {
                let global = &context[id];
                let is_absolute = !matches!(global.kind, GlobalKind::Alias(_))
                    && global.attachments.iter().any(|it| it.kind == MdKind::ABSOLUTE_SYMBOL);
                global.linkage != Linkage::ExternWeak && global.address_space == 0 && !is_absolute
            }
            Some(ConstKind::Expr(expr)) if expr.op == Op::Cast(CastOp::IntToPtr) => {
                let bits = context.layout.pointer_bits(0);
                body.int(expr.operands[0].into())
                    .is_some_and(|it| it.trailing_zeros() < bits.min(it.width()))
            }
            _ => false,
        },
        _ => false,
    }
}

fn excludes_zero(range: &Range) -> bool {
    !range.contains(&ApInt::zero(range.width()))
}

/// The operands of a `getelementptr` that move the address unless they are zero.
fn moving_indices(body: Body, gep: InstId, source: TypeId) -> impl Iterator<Item = Value> {
    body.strides(source, body.function.operands(gep).skip(1)).filter_map(|(index, stride)| {
        let (Stride::Field(bytes) | Stride::Element(bytes) | Stride::Inexact(bytes)) = stride;
        (bytes > 0).then_some(index)
    })
}

/// Whether `value` is not zero if `test` gives `result`.
fn rules_out_zero(body: Body, value: Value, (test, result): (Value, bool)) -> bool {
    body.compare(test).is_some_and(|(predicate, [left, right])| {
        let (predicate, other) =
            if left == value { (predicate, right) } else { (predicate.swapped(), left) };
        let predicate = predicate.when(result);
        (left == value || right == value)
            && (predicate == IntPredicate::Ugt
                || (predicate == IntPredicate::Ne && body.is_zero(other)))
    })
}
