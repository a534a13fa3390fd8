//! Small edits to the instructions of the arms.

use irlens_ir::{
    Access, Align, AttrKind, Attribute, BinaryOp, Context, Flags, Function, GlobalId, InsertAt,
    InstId, MdKind, Op, Value,
};

use super::AttrPosition;

/// One change, made to one or more instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What is done.
    pub change: Change,
    /// What it is done to.
    pub insts: Vec<InstId>,
    /// Whether the program is sure to do what it did before.
    pub keeps_meaning: bool,
}

/// What an [`Edit`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Lowers the alignment to this.
    Align(Align),
    /// Drops `volatile` or `weak`.
    DropFlag(Flags),
    /// Drops `tail`.
    DropTail,
    /// Drops the attribute with the keyword or key of this one.
    DropAttribute(AttrPosition, Attribute),
    /// Drops an attribute from the head of a callee, or of the function itself.
    DropFunctionAttribute(GlobalId, AttrKind),
    /// Drops `!mmra`.
    DropMmra,
    /// Swaps the two operands, and turns a predicate round.
    Commute,
    /// Moves each instruction to just below the one at the same position here.
    MoveBelow(Vec<InstId>),
    /// Gives them the operation of this one.
    CopyOperation(InstId),
    /// Sets one operand.
    SetOperand(usize, Value),
    /// Deletes them. They have no uses.
    Delete,
}

impl Edit {
    /// Makes the edit.
    pub fn apply(&self, context: &mut Context, func: &mut Function) {
        for (position, &inst) in self.insts.iter().enumerate() {
            match self.change {
                Change::Align(align) => func[inst].op = aligned(func[inst].op, align),
                Change::DropFlag(flag) => func[inst].flags -= flag,
                Change::DropTail => {
                    func[inst].op.call_mut().into_iter().for_each(|call| call.tail = None)
                }
                Change::DropAttribute(place, attribute) => {
                    if let Some(call) = func[inst].op.call_mut() {
                        call.attrs = place.without(context, call.attrs, attribute);
                    }
                }
                Change::DropFunctionAttribute(callee, kind) => {
                    if let Some(mut prototype) = context[callee].prototype().cloned() {
                        let attribute = Attribute::Flag(kind);
                        prototype.attrs =
                            AttrPosition::Function.without(context, prototype.attrs, attribute);
                        context[callee].kind = irlens_ir::GlobalKind::Function(prototype);
                    }
                }
                Change::DropMmra => {
                    func[inst].attachments =
                        context.metadata.attach(func[inst].attachments, MdKind::MMRA, None);
                }
                Change::Commute => {
                    func[inst].op = commuted(func[inst].op).unwrap_or(func[inst].op);
                    func.set_operands(inst, &[func.operand(inst, 1), func.operand(inst, 0)]);
                }
                Change::MoveBelow(ref anchors) => {
                    let next =
                        func.next_inst(anchors[position]).expect("a candidate is no terminator");
                    func.detach(inst);
                    func.insert(inst, InsertAt::Before(next));
                }
                Change::CopyOperation(model) => {
                    let op = func[model].op;
                    func[inst].op = op;
                    func[inst].flags &= op.allowed_flags();
                }
                Change::SetOperand(index, value) => func.set_operand(inst, index, value),
                Change::Delete => func.erase(inst),
            }
        }
    }
}

/// The alignment of an access to memory.
pub(super) fn alignment(op: Op) -> Option<Align> {
    match op {
        Op::Load(access) | Op::Store(access) => Some(access.align),
        Op::CmpXchg(align, ..) | Op::AtomicRmw(_, align, _) => Some(align),
        _ => None,
    }
}

fn aligned(op: Op, align: Align) -> Op {
    match op {
        Op::Load(access) => Op::Load(Access { align, ..access }),
        Op::Store(access) => Op::Store(Access { align, ..access }),
        Op::CmpXchg(_, atomic, failure) => Op::CmpXchg(align, atomic, failure),
        Op::AtomicRmw(op, _, atomic) => Op::AtomicRmw(op, align, atomic),
        _ => op,
    }
}

/// The operation that gives the same result from swapped operands.
pub(super) fn commuted(op: Op) -> Option<Op> {
    use BinaryOp::{Add, And, FAdd, FMul, Mul, Or, Xor};
    match op {
        Op::Binary(Add | Mul | And | Or | Xor | FAdd | FMul) => Some(op),
        Op::ICmp(predicate) => Some(Op::ICmp(predicate.swapped())),
        Op::FCmp(predicate) => Some(Op::FCmp(predicate.swapped())),
        _ => None,
    }
}
