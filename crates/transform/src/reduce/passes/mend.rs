//! Makes a function valid again after values or edges have gone.

use foldhash::HashMap;
use irlens_analysis::DomTree;
use irlens_ir::{BinaryOp, Context, Function, InstId, Op, Type, TypeId, UseId, Value};

/// The simplest value of `ty`. Not `poison` where there is a choice, as LLVM folds that away.
pub(super) fn stand_in(context: &mut Context, ty: TypeId) -> Value {
    let has_zero = !matches!(&context[ty], Type::Target(target) if !target.has_zero());
    if has_zero { context.zero(ty) } else { context.poison(ty) }.into()
}

/// Gives `slot` the simplest constant that its user can take.
pub(super) fn simplify(context: &mut Context, func: &mut Function, slot: UseId) {
    use BinaryOp::{SDiv, SRem, UDiv, URem};
    let (user, ty) = (func[slot].user, func.type_of(context, func[slot].value));
    let intrinsic = func.intrinsic(context, user);
    let value = match (func[user].op, func.operand_index(slot)) {
        (Op::Binary(UDiv | SDiv | URem | SRem), 1) | (Op::Alloca(..), _) => {
            context.int(ty, 1).into()
        }
        _ if intrinsic.is_some_and(|it| it.name().starts_with("llvm.lifetime.")) => {
            context.poison(ty).into()
        }
        _ => stand_in(context, ty),
    };
    func.set_use(slot, value);
}

/// Gives each user of `value` a constant instead.
pub(super) fn release(context: &mut Context, func: &mut Function, value: Value) {
    for slot in func.uses(value).collect::<Vec<_>>() {
        simplify(context, func, slot);
    }
}

/// Deletes `inst`, whatever uses it.
pub(super) fn discard(context: &mut Context, func: &mut Function, inst: InstId) {
    release(context, func, inst.into());
    func.erase(inst);
}

/// Gives each phi one entry for each edge. A new edge takes the value of one that has gone.
pub(super) fn mend_phis(context: &mut Context, func: &mut Function) {
    for phi in func.blocks().flat_map(|block| func.phis(block)).collect::<Vec<_>>() {
        let mut edges = HashMap::<_, usize>::default();
        let block = func.block_of(phi);
        func.predecessors(block).for_each(|from| *edges.entry(from).or_default() += 1);
        let own: HashMap<_, _> = func.incoming(phi).map(|(value, from)| (from, value)).collect();
        let mut spare = func.incoming(phi).filter(|(_, from)| !edges.contains_key(from));
        let mut values = HashMap::default();
        for from in func.predecessors(block) {
            values.entry(from).or_insert_with(|| {
                let old = own.get(&from).copied().or_else(|| Some(spare.next()?.0));
                old.unwrap_or_else(|| stand_in(context, func[phi].ty))
            });
        }
        drop(spare);
        // The old entries first, in their order.
        let sources = func.incoming(phi).map(|(_, from)| from).chain(func.predecessors(block));
        let has_edge_left = |from: &_| {
            edges
                .get_mut(from)
                .is_some_and(|left| std::mem::replace(left, left.saturating_sub(1)) > 0)
        };
        let entries: Vec<_> =
            sources.filter(has_edge_left).map(|from| (values[&from], from)).collect();
        if entries.is_empty() {
            discard(context, func, phi);
        } else {
            func.set_incoming(phi, &entries);
        }
    }
}

/// Puts a constant for each use that its definition no longer dominates.
pub(super) fn mend_dominance(context: &mut Context, func: &mut Function) {
    let tree = DomTree::new(func);
    let is_dominated = |definition: InstId, slot: UseId| {
        let (home, block) = (func.block_of(definition), func.block_of(func[slot].user));
        let used_in = func[slot].incoming.unwrap_or(block);
        match (func[definition].op, func.successors(home).next()) {
            (Op::Invoke(_), Some(normal)) => {
                (used_in, block) == (home, normal)
                    || !tree.is_reachable(used_in)
                    || tree.edge_dominates(home, normal, used_in)
            }
            _ => tree.dominates(home, used_in),
        }
    };
    let uses = func.all_insts().flat_map(|inst| func.uses(inst).map(move |slot| (inst, slot)));
    let lost: Vec<_> = uses.filter(|&(inst, slot)| !is_dominated(inst, slot)).collect();
    lost.into_iter().for_each(|(_, slot)| simplify(context, func, slot));
}
