//! Vector intrinsics of x86 and Arm that became a few ordinary instructions.

use irlens_ir::BinaryOp::{FAdd, FDiv, FMul, FSub};
use irlens_ir::CastOp::{BitCast, FPExt, SExt, ZExt};
use irlens_ir::IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
use irlens_ir::{
    ApInt, ConstExpr, ConstId, ConstKind, Flags, FloatKind, IntPredicate, Op, Type, TypeId, Value,
    VectorType,
};
use rustc_apfloat::ieee::{Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use crate::upgrade::rewriter::{Fault, Outcome, Rewriter};

/// `add.ss` and its kin compute the first lane, and keep the others of the first argument.
pub(super) fn first_lane(rewriter: &mut Rewriter<'_>) -> Outcome {
    let (args, ty) = (rewriter.all_args(), rewriter.result_type());
    let element = vector(rewriter, ty)?.element;
    let operators = [(".add.", FAdd), (".sub.", FSub), (".mul.", FMul), (".div.", FDiv)];
    let operator = operators.into_iter().find(|(name, _)| rewriter.mentions(name));
    let is_alike = args.iter().all(|&arg| rewriter.type_of(arg) == ty);
    if !is_alike || args.len() != 1 + usize::from(operator.is_some()) {
        return Err(Fault::Signature);
    }
    let index = rewriter.int(if operator.is_some() { TypeId::I32 } else { TypeId::I64 }, 0);
    let lanes: Vec<_> = args
        .iter()
        .map(|&arg| build(rewriter, Op::ExtractElement, element, &[arg, index]))
        .collect();
    let result = match operator {
        Some((_, op)) => rewriter.emit(Op::Binary(op), element, &lanes),
        None => rewriter.intrinsic("llvm.sqrt", element, &lanes)?,
    };
    let vector = rewriter.emit(Op::InsertElement, ty, &[args[0], result.into(), index]);
    rewriter.replace(vector)
}

/// `pcmpeq` and `pcmpgt`
pub(super) fn compare(rewriter: &mut Rewriter<'_>) -> Outcome {
    let predicate = if rewriter.mentions("pcmpeq") { Eq } else { Sgt };
    mask(rewriter, predicate, rewriter.args()?)
}

/// XOP's `vpcom`, whose condition is in its name or else in a third argument.
pub(super) fn compare_by_condition(rewriter: &mut Rewriter<'_>) -> Outcome {
    const CONDITIONS: [&str; 8] = ["lt", "le", "gt", "ge", "eq", "ne", "false", "true"];
    let is_unsigned = rewriter.context[rewriter.old_name].iter().nth_back(1) == Some(&b'u');
    let (operands, condition) = match rewriter.all_args()[..] {
        [a, b] => {
            ([a, b], CONDITIONS.iter().position(|it| rewriter.mentions(&format!("vpcom{it}"))))
        }
        [a, b, _] => {
            ([a, b], rewriter.immediate(2)?.to_u64().map(|it| it as usize % CONDITIONS.len()))
        }
        _ => return Err(Fault::Signature),
    };
    let condition = condition.ok_or(Fault::Signature)?;
    let predicates =
        if is_unsigned { [Ult, Ule, Ugt, Uge, Eq, Ne] } else { [Slt, Sle, Sgt, Sge, Eq, Ne] };
    if let Some(&predicate) = predicates.get(condition) {
        return mask(rewriter, predicate, operands);
    }
    let ty = integers(rewriter, rewriter.result_type())?;
    let constant = rewriter.int(ty, -i64::from(CONDITIONS[condition] == "true"));
    rewriter.replace(constant)
}

/// Sets all bits of the lanes in which the compare holds.
fn mask(rewriter: &mut Rewriter<'_>, predicate: IntPredicate, operands: [Value; 2]) -> Outcome {
    let ty = integers(rewriter, rewriter.result_type())?;
    if operands.iter().any(|&operand| rewriter.type_of(operand) != ty) {
        return Err(Fault::Signature);
    }
    let bits = rewriter.context.types.with_scalar(ty, TypeId::I1);
    let holds = rewriter.emit(Op::ICmp(predicate), bits, &operands);
    let mask = rewriter.convert(holds.into(), ty, &[SExt])?;
    rewriter.replace(mask)
}

/// `pmovsx` and `pmovzx` extend as many lanes as fit.
pub(super) fn extend(rewriter: &mut Rewriter<'_>) -> Outcome {
    let ([source], ty) = (rewriter.args()?, rewriter.result_type());
    let poison = rewriter.context.poison(rewriter.type_of(source)).into();
    let low = low_lanes(rewriter, [source, poison])?;
    let wide =
        rewriter.convert(low, ty, &[if rewriter.mentions("pmovsx") { SExt } else { ZExt }])?;
    rewriter.replace(wide)
}

/// `vcvtph2ps` takes its halves as integers.
pub(super) fn halves_to_floats(rewriter: &mut Rewriter<'_>) -> Outcome {
    let ([mut bits], ty) = (rewriter.args()?, rewriter.result_type());
    if vector(rewriter, rewriter.type_of(bits))?.len != vector(rewriter, ty)?.len {
        bits = low_lanes(rewriter, [bits, bits])?;
    }
    if let Some(floats) = bits.as_const().and_then(|bits| widened(rewriter, bits, ty)) {
        return rewriter.replace(floats);
    }
    let half = rewriter.context.types.intern(Type::Float(FloatKind::Half));
    let halves = rewriter.context.types.with_scalar(ty, half);
    let halves = rewriter.convert(bits, halves, &[BitCast])?;
    let floats = rewriter.convert(halves, ty, &[FPExt])?;
    let floats = rewriter.named(floats, "cvtph2ps");
    rewriter.replace(floats)
}

/// The vector of `float`s that has the values of the halves in `bits`.
fn widened(rewriter: &mut Rewriter<'_>, bits: ConstId, ty: TypeId) -> Option<ConstId> {
    let context = &mut *rewriter.context;
    let VectorType { element, len, .. } = context.types.vector(ty)?;
    let lanes = (0..len.into()).map(|index| {
        let lane = context.member(bits, index)?;
        let half =
            Half::from_bits(context[lane].as_int().filter(|it| it.width() == 16)?.to_u64()?.into());
        let single: Single = half.convert(&mut false).value;
        let pattern = ApInt::from_u64(Single::BITS as u32, single.to_bits() as u64);
        (context.types[element] == Type::Float(FloatKind::Float))
            .then(|| context.constant(element, ConstKind::Float(pattern)))
    });
    let lanes: Vec<_> = lanes.collect::<Option<_>>()?;
    Some(context.aggregate(ty, &lanes))
}

/// MVE's predicate for 64-bit lanes had four bits, and now has two.
pub(super) fn tail_predicate(rewriter: &mut Rewriter<'_>) -> Outcome {
    let pair = VectorType { element: TypeId::I1, len: 2, scalable: false };
    let pair = rewriter.context.types.intern(Type::Vector(pair));
    let predicate = rewriter.intrinsic("llvm.arm.mve.vctp64", pair, &rewriter.all_args())?;
    // The old call still has the name, so this one gets a number after it.
    let name = rewriter.context.name(rewriter.function.name(rewriter.old)).to_vec();
    rewriter.function.set_name(&mut rewriter.context.symbols, predicate, &name);
    let bits = rewriter.intrinsic("llvm.arm.mve.pred.v2i", TypeId::I32, &[predicate.into()])?;
    let old =
        rewriter.intrinsic("llvm.arm.mve.pred.i2v", rewriter.result_type(), &[bits.into()])?;
    rewriter.replace(old)
}

/// As many of the first lanes of `sources` as the result of the call has.
fn low_lanes(rewriter: &mut Rewriter<'_>, sources: [Value; 2]) -> Outcome<Value> {
    let (shape, source) = (rewriter.result_type(), vector(rewriter, rewriter.type_of(sources[0]))?);
    let len = vector(rewriter, shape)?.len;
    if len > source.len {
        return Err(Fault::Signature);
    }
    let context = &mut *rewriter.context;
    let indices: Vec<_> = (0..len).map(|index| context.int(TypeId::I32, index.into())).collect();
    let [mask, ty] = [TypeId::I32, source.element].map(|it| context.types.with_scalar(shape, it));
    let mask = context.aggregate(mask, &indices);
    Ok(build(rewriter, Op::ShuffleVector(mask), ty, &sources))
}

/// An instruction, or a constant if all its operands are.
fn build(rewriter: &mut Rewriter<'_>, op: Op, ty: TypeId, operands: &[Value]) -> Value {
    match operands.iter().map(|operand| operand.as_const()).collect() {
        Some(operands) => {
            let expr = ConstExpr { op, flags: Flags::empty(), operands, in_range: None };
            rewriter.context.fold(expr, ty).into()
        }
        None => rewriter.emit(op, ty, operands).into(),
    }
}

/// `ty` as a vector that could fill a register.
fn vector(rewriter: &Rewriter<'_>, ty: TypeId) -> Outcome<VectorType> {
    const MAX_LANES: u32 = 64;
    let vector = rewriter.context.types.vector(ty);
    vector.filter(|it| !it.scalable && it.len <= MAX_LANES).ok_or(Fault::Signature)
}

/// `ty`, which must be a vector of integers.
fn integers(rewriter: &Rewriter<'_>, ty: TypeId) -> Outcome<TypeId> {
    rewriter
        .context
        .types
        .is_int(vector(rewriter, ty)?.element)
        .then_some(ty)
        .ok_or(Fault::Signature)
}
