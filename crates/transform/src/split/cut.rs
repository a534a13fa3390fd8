//! Cuts a block in two, after LLVM's `splitBasicBlock` and `splitBasicBlockBefore`.

use foldhash::HashSet;
use irlens_ir::{
    BlockId, Context, Field, Function, InsertAt, Inst, InstId, Md, NodeId, NodeKind, Op, TypeId,
    Value,
};

/// What FuzzMutate calls the second half.
pub(super) const FUZZER_NAME: &[u8] = b"BB";

/// Moves `first` and all after it to a new block, which it returns.
///
/// The debug records of `first` go with it only from the very top of a block. That is what LLVM
/// does for an iterator counted from `begin()`.
pub(super) fn before(
    context: &mut Context,
    func: &mut Function,
    first: InstId,
    name: &[u8],
) -> BlockId {
    let is_top = func.prev_inst(first).is_none();
    let (jump, tail) = move_tail(context, func, first, name);
    if !is_top {
        func.move_records(first, jump);
    }
    tail
}

/// Cuts before `first`, and has the first half run again while `condition` holds.
pub(super) fn with_back_edge(
    context: &mut Context,
    func: &mut Function,
    first: InstId,
    condition: Value,
) -> BlockId {
    let head = func.block_of(first);
    let tail = before(context, func, first, FUZZER_NAME);
    let jump = func.terminator(head);
    func.set_operands(jump, &[condition, head.into(), tail.into()]);
    func[jump].debug_loc = None;
    for phi in func.phis(head).collect::<Vec<_>>() {
        let poison = context.poison(func[phi].ty);
        func.push_incoming(phi, poison.into(), head);
    }
    tail
}

/// Moves `first`, its debug records and all after it to a new block. Returns the jump that now ends
/// the old block, and the new one, which successors' phis name from here on.
pub(super) fn move_tail(
    context: &mut Context,
    func: &mut Function,
    first: InstId,
    name: &[u8],
) -> (InstId, BlockId) {
    let head = func.block_of(first);
    let tail = add_block(context, func, name, func.next_block(head));
    func.move_range(first, func.terminator(head), tail);
    let place = place_of_cut(context, func, first);
    let jump = add_jump(func, head, tail, place);
    rename_predecessor(func, head, tail);
    (jump, tail)
}

/// Has the phis after `new`, which has taken over the terminator of `old`, name it instead.
pub(crate) fn rename_predecessor(func: &mut Function, old: BlockId, new: BlockId) {
    // A switch may name one successor many times, and each visit reads all its entries.
    let mut seen = HashSet::default();
    let successors = func.successors(new).filter(|&successor| seen.insert(successor));
    for phi in successors.flat_map(|successor| func.phis(successor)).collect::<Vec<_>>() {
        for index in 0..func.operand_slots(phi).len() {
            if func.operand_slots(phi)[index].incoming == Some(old) {
                func.set_incoming_block(phi, index, new);
            }
        }
    }
}

/// Moves all that precedes `rest`, with the debug records of `rest`, to a new block that falls
/// through to the old one. The caller redirects the edges.
pub(super) fn move_head(
    context: &mut Context,
    func: &mut Function,
    rest: InstId,
    name: &[u8],
) -> BlockId {
    let tail = func.block_of(rest);
    let head = add_block(context, func, name, Some(tail));
    if let Some((first, last)) = func.first_inst(tail).zip(func.prev_inst(rest)) {
        func.move_range(first, last, head);
    }
    let place = place_of_cut(context, func, rest);
    let jump = add_jump(func, head, tail, place);
    func.move_records(rest, jump);
    head
}

/// Adds an empty block before `next`, or else at the end.
pub(super) fn add_block(
    context: &mut Context,
    func: &mut Function,
    name: &[u8],
    next: Option<BlockId>,
) -> BlockId {
    let block = func.new_block();
    func.insert_block(block, next);
    func.set_name(&mut context.symbols, block, name);
    block
}

/// Ends `from` with `br label %to`.
pub(crate) fn add_jump(
    func: &mut Function,
    from: BlockId,
    to: BlockId,
    debug_loc: Option<NodeId>,
) -> InstId {
    let jump = func.new_inst(Inst { debug_loc, ..Inst::new(Op::Br, TypeId::VOID) }, &[to.into()]);
    func.insert(jump, InsertAt::End(from));
    jump
}

/// The source position of a cut before `inst`: its own, less the atom that would make a debugger
/// stop on the new jump too.
fn place_of_cut(context: &mut Context, func: &Function, inst: InstId) -> Option<NodeId> {
    let id = func[inst].debug_loc?;
    let place = context.metadata.node(id);
    if place.get(Field::AtomGroup) == Md::Null && place.get(Field::AtomRank) == Md::Null {
        return Some(id);
    }
    let kept = [Field::Line, Field::Column, Field::Scope, Field::InlinedAt, Field::IsImplicitCode];
    let fields = kept.map(|field| (field, place.get(field)));
    Some(context.metadata.with_fields(NodeKind::Location, &fields))
}
