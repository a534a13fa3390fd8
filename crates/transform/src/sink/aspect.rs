//! What two candidates must agree on, after LLVM's `Instruction::isSameOperationAs`.

use irlens_ir::{
    Align, Atomic, Attribute, BundlesId, CallingConv, ConstId, Flags, IndicesId, InstId, Op,
    Ordering, Tail, TypeId,
};
use smallvec::{SmallVec, smallvec};

use super::attempt::Rules;
use super::{AttrPosition, Body, merge};

/// One thing that is fixed about an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The opcode.
    Opcode(&'static str),
    /// The predicate of a comparison, or the operation of an `atomicrmw`.
    Operator(&'static str),
    /// The type of the result.
    Result(TypeId),
    /// The number of operands.
    Operands(usize),
    /// The type of one operand.
    OperandType(usize, TypeId),
    /// The type that a `getelementptr` steps through.
    SourceType(TypeId),
    /// The alignment of an access.
    Align(Align),
    /// Whether it has `volatile`, or `weak`.
    Flag(Flags, bool),
    /// How it synchronises.
    Atomic(Option<Atomic>),
    /// The ordering of a `cmpxchg` that fails.
    FailureOrdering(Ordering),
    /// The mask of a `shufflevector`.
    Mask(ConstId),
    /// The indices into an aggregate.
    Indices(IndicesId),
    /// Whether a call is marked `tail`.
    Tail(bool),
    /// A call's convention.
    Convention(CallingConv),
    /// The tags and sizes of a call's bundles.
    Bundles(BundlesId),
    /// The function type that a call uses. LLVM 22 does not compare it, and so can pass variadic
    /// arguments as fixed ones.
    Signature(TypeId),
    /// An attribute that merging may not drop, or its absence.
    Attribute(AttrPosition, Option<Attribute>),
}

/// The first thing that the two disagree on, as each has it.
pub(super) fn difference(body: Body, pair: [InstId; 2], rules: Rules) -> Option<[Aspect; 2]> {
    let Body { context, func } = body;
    let first_unequal = |(a, b): (Aspect, Aspect)| (a != b).then_some([a, b]);
    let [a, b] = pair.map(|inst| own_aspects(body, inst));
    let [operands_a, operands_b] = pair.map(|inst| {
        let types = func.operands(inst).map(|operand| func.type_of(context, operand));
        types.enumerate().map(|(index, ty)| Aspect::OperandType(index, ty))
    });
    let plain = a.into_iter().zip(b).chain(operands_a.zip(operands_b)).find_map(first_unequal);
    plain.or_else(|| {
        let [Some(a), Some(b)] = pair.map(|inst| func[inst].op.call()) else { return None };
        if let Some((position, attrs)) = merge::attribute_conflict(context, [a.attrs, b.attrs]) {
            return Some(attrs.map(|attr| Aspect::Attribute(position, attr)));
        }
        let signatures = (Aspect::Signature(a.signature), Aspect::Signature(b.signature));
        first_unequal(signatures).filter(|_| rules == Rules::Sound)
    })
}

/// Instructions with one opcode have the same kinds of aspect, in the same order.
fn own_aspects(body: Body, id: InstId) -> SmallVec<[Aspect; 10]> {
    let inst = &body.func[id];
    let flag = |flag| Aspect::Flag(flag, inst.flags.contains(flag));
    let mut aspects = smallvec![
        Aspect::Opcode(inst.op.name()),
        Aspect::Result(inst.ty),
        flag(Flags::VOLATILE),
        flag(Flags::WEAK),
    ];
    let mut add = |more: &[Aspect]| aspects.extend(more.iter().copied());
    match inst.op {
        Op::ICmp(predicate) => add(&[Aspect::Operator(predicate.name())]),
        Op::FCmp(predicate) => add(&[Aspect::Operator(predicate.name())]),
        Op::Load(access) | Op::Store(access) => {
            // A store of another type has another alignment too, but the type says more.
            let ty = body.func.type_of(body.context, body.func.operand(id, 0));
            add(&[
                Aspect::OperandType(0, ty),
                Aspect::Atomic(access.atomic),
                Aspect::Align(access.align),
            ]);
        }
        Op::Fence(atomic) => add(&[Aspect::Atomic(Some(atomic))]),
        Op::CmpXchg(align, atomic, failure) => add(&[
            Aspect::Atomic(Some(atomic)),
            Aspect::FailureOrdering(failure),
            Aspect::Align(align),
        ]),
        Op::AtomicRmw(op, align, atomic) => {
            add(&[Aspect::Operator(op.name()), Aspect::Atomic(Some(atomic)), Aspect::Align(align)]);
        }
        Op::Gep(source) => add(&[Aspect::SourceType(source)]),
        Op::ShuffleVector(mask) => add(&[Aspect::Mask(mask)]),
        Op::ExtractValue(indices) | Op::InsertValue(indices) => add(&[Aspect::Indices(indices)]),
        Op::Call(call) => add(&[
            Aspect::Tail(matches!(call.tail, Some(Tail::May | Tail::Must))),
            Aspect::Convention(call.convention),
            Aspect::Bundles(call.bundles),
        ]),
        _ => {}
    }
    aspects.push(Aspect::Operands(body.func.operand_slots(id).len()));
    aspects
}
