//! Puts a block on an edge, after LLVM's `SplitEdge`.

use irlens_ir::{AttachmentsId, BlockId, Context, Function, MdKind, Value};

use super::{SUFFIX, cut, suffixed};

/// How an edge relates to the others of its two blocks, which decides how it is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// Its target has no other. The target's phis and pad move up into `TO.split`.
    OnlyWayIn,
    /// Its source has no other. The source's terminator moves down into `FROM.split`.
    OnlyWayOut,
    /// Both have others. It gets a block of its own, `FROM.TO_crit_edge`.
    Critical,
}

impl EdgeKind {
    /// The kind of the edges from `from` to `to`.
    pub fn of(func: &Function, from: BlockId, to: BlockId) -> Self {
        if func.predecessors(to).nth(1).is_none() {
            Self::OnlyWayIn
        } else if func.successors(from).len() == 1 {
            Self::OnlyWayOut
        } else {
            Self::Critical
        }
    }
}

/// Splits the first edge from `from` to `to`, and returns the new block.
pub(super) fn split(
    context: &mut Context,
    func: &mut Function,
    from: BlockId,
    to: BlockId,
) -> BlockId {
    let branch = func.terminator(from);
    match (EdgeKind::of(func, from, to), func.first_insertion_point(to)) {
        (EdgeKind::OnlyWayIn, Some(rest)) => {
            let head = cut::move_head(context, func, rest, &suffixed(context, func, to, SUFFIX));
            redirect_first(func, from, to, head);
            head
        }
        (EdgeKind::OnlyWayOut, _) => {
            let name = suffixed(context, func, from, SUFFIX);
            let (jump, tail) = cut::move_tail(context, func, branch, &name);
            func.move_records(branch, jump);
            tail
        }
        // A `catchswitch` block cannot be cut, so one that is forced gets a plain block too.
        (EdgeKind::Critical | EdgeKind::OnlyWayIn, _) => insert_block(context, func, from, to),
    }
}

fn insert_block(context: &mut Context, func: &mut Function, from: BlockId, to: BlockId) -> BlockId {
    let name = [suffixed(context, func, from, "."), suffixed(context, func, to, "_crit_edge")];
    let middle = cut::add_block(context, func, &name.concat(), func.next_block(from));
    let branch = func[func.terminator(from)];
    let jump = cut::add_jump(func, middle, to, branch.debug_loc);
    // The new block may be the loop's latch now.
    let hints = context.metadata.attached(branch.attachments, MdKind::LOOP);
    func[jump].attachments = context.metadata.attach(AttachmentsId::NONE, MdKind::LOOP, hints);
    redirect_first(func, from, to, middle);

    // Where a phi has several entries for `from`, LLVM prefers the position it used last.
    let mut position = 0;
    for phi in func.phis(to).collect::<Vec<_>>() {
        let entries = func.operand_slots(phi);
        let is_from = |&index: &usize| entries[index].incoming == Some(from);
        position = std::iter::once(position)
            .chain(0..entries.len())
            .find(is_from)
            .expect("a phi has an entry for each edge");
        func.set_incoming_block(phi, position, middle);
    }
    middle
}

fn redirect_first(func: &mut Function, from: BlockId, old: BlockId, new: BlockId) {
    let branch = func.terminator(from);
    let is_edge = |&index: &usize| func.operand(branch, index) == Value::Block(old);
    let index = func.successor_indices(branch).find(is_edge).expect("the edge exists");
    func.set_operand(branch, index, new.into());
}
