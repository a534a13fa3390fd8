//! Gives terminators new targets, and brings the rest of the function in line.

use foldhash::HashSet;
use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Context, Function, InsertAt, Inst, InstId, MdKind, Op, TypeId, Value};

use super::fillers::{discard, stand_in};
use super::mend::Mender;
use crate::split::add_jump;

pub(super) struct Detour<'a> {
    /// The blocks that go in any case.
    pub(super) deleted: &'a HashSet<BlockId>,
    /// Whether the others stay even when nothing leads to them any more.
    pub(super) strands: bool,
}

impl Detour<'_> {
    /// `target` is given the source, number and target of each edge, and tells where it leads now.
    pub(super) fn make(
        self,
        context: &mut Context,
        func: &mut Function,
        target: impl Fn(BlockId, usize, BlockId) -> Option<BlockId>,
    ) {
        let kept: Vec<_> = func.blocks().filter(|block| !self.deleted.contains(block)).collect();
        // What was unreachable before may be what matters, so it is not swept away with the rest.
        let tree = DomTree::new(func);
        let is_root =
            |&block: &BlockId| self.strands || block == func.entry() || !tree.is_reachable(block);
        let roots: Vec<_> = kept.iter().copied().filter(is_root).collect();

        let (mender, mut exit) = (Mender::before_edit(func), None);
        for block in kept {
            let terminator = func.terminator(block);
            let ends = func.successors(block).enumerate();
            let targets: Vec<_> = ends.map(|(number, to)| target(block, number, to)).collect();
            let is_cut_resume =
                func[terminator].op == Op::Resume && target(block, 0, block).is_none();
            if is_cut_resume || !func.successors(block).map(Some).eq(targets.iter().copied()) {
                retarget(context, func, terminator, &targets, &mut exit);
            }
        }
        sweep(context, func, roots);
        mender.mend(context, func);
    }
}

/// Makes `inst` the simplest terminator with these targets. `exit` is a block that only returns,
/// made when an `invoke` first needs one.
fn retarget(
    context: &mut Context,
    func: &mut Function,
    inst: InstId,
    targets: &[Option<BlockId>],
    exit: &mut Option<BlockId>,
) {
    func[inst].attachments = context.metadata.attach(func[inst].attachments, MdKind::PROF, None);
    let unwind = func.unwind_target(inst);
    let mut operands: Vec<_> = func.operands(inst).map(Some).collect();
    for (index, &target) in func.successor_indices(inst).zip(targets) {
        // An unwind edge can lead only to its pad.
        let is_lost = operands[index] == unwind.map(Value::Block) && target != unwind;
        operands[index] = target.filter(|_| !is_lost).map(Value::Block);
    }
    let left: Vec<_> = func.successor_indices(inst).filter_map(|index| operands[index]).collect();
    let last = operands.len().saturating_sub(1);
    match func[inst].op {
        Op::Invoke(_) if operands[last - 1].is_some() => {
            let exit = || Value::Block(*exit.get_or_insert_with(|| add_exit(context, func)));
            operands[last - 2].get_or_insert_with(exit);
        }
        Op::Invoke(call) => {
            let block = func.block_of(inst);
            func[inst].op = Op::Call(call);
            match operands[last - 2].take().and_then(Value::as_block) {
                Some(normal) => drop(add_jump(func, block, normal, None)),
                None => add_return(context, func, block),
            }
        }
        _ if left.len() == targets.len() && !left.is_empty() => {}
        Op::CleanupRet => {}
        Op::CatchSwitch { has_unwind } => {
            func[inst].op = Op::CatchSwitch { has_unwind: has_unwind && operands[1].is_some() };
        }
        Op::IndirectBr if left.len() > 1 => {}
        Op::Switch if left.len() > 1 => {
            // The first target that is left becomes the default.
            let first = (1..=last).step_by(2).find(|&index| operands[index].is_some());
            operands.swap(1, first.expect("a target is left"));
            for case in operands[2..].chunks_mut(2).filter(|case| case[1].is_none()) {
                case[0] = None;
            }
        }
        _ => {
            let block = func.block_of(inst);
            match left.first().and_then(|target| target.as_block()) {
                Some(only) => drop(add_jump(func, block, only, None)),
                None => add_return(context, func, block),
            }
            let new = func.terminator(block);
            (func[new].debug_loc, func[new].attachments) =
                (func[inst].debug_loc, func[inst].attachments);
            return discard(context, func, inst);
        }
    }
    func.set_operands(inst, &Vec::from_iter(operands.into_iter().flatten()));
}

fn add_exit(context: &mut Context, func: &mut Function) -> BlockId {
    let exit = func.new_block();
    func.insert_block(exit, None);
    add_return(context, func, exit);
    exit
}

/// Not `unreachable`, which would let LLVM delete all that leads to it.
fn add_return(context: &mut Context, func: &mut Function, block: BlockId) {
    let ty = context.types.signature(context[func.global].value_type).result;
    let result = (ty != TypeId::VOID).then(|| stand_in(context, ty));
    let ret = func.new_inst(Inst::new(Op::Ret, TypeId::VOID), result.as_slice());
    func.insert(ret, InsertAt::End(block));
}

/// Deletes the blocks that none of `roots` leads to.
fn sweep(context: &mut Context, func: &mut Function, mut roots: Vec<BlockId>) {
    let mut live = HashSet::default();
    while let Some(block) = roots.pop() {
        if live.insert(block) {
            roots.extend(func.successors(block));
        }
    }
    for block in func.blocks().filter(|block| !live.contains(block)).collect::<Vec<_>>() {
        func.insts(block).collect::<Vec<_>>().into_iter().for_each(|it| discard(context, func, it));
        func.erase_block(block);
    }
}
