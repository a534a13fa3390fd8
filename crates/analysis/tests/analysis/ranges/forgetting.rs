//! After an edit, what is remembered is still what a fresh solver says.

use irlens_analysis::DomTree;
use irlens_analysis::ranges::{RangeEditor, Ranges};
use irlens_generate::Family;
use irlens_ir::{BlockId, Context, Function, Value};
use proptest::prelude::*;
use proptest::sample::Index;

use super::queries;
use crate::graphs::seeded;

/// Every edit here keeps the function valid. It does nothing if the function offers no place for it.
fn edit(
    editor: &mut RangeEditor,
    context: &Context,
    kind: usize,
    [first, second]: [Index; 2],
) -> Option<()> {
    let function = editor.function();
    let pick = |index: Index, from: Vec<Value>| (!from.is_empty()).then(|| *index.get(&from));
    let blocks = |is_fit: &dyn Fn(BlockId) -> bool| {
        function.blocks().skip(1).filter(|&it| is_fit(it)).map(Value::Block).collect()
    };
    let like = |ty| function.args().map(Value::Arg).find(|&it| function.type_of(context, it) == ty);
    match kind {
        0 => {
            let replaceable = function.all_insts().filter(|&it| like(function[it].ty).is_some());
            let inst = pick(first, replaceable.map(Value::Inst).collect())?.as_inst()?;
            let argument = like(function[inst].ty)?;
            editor.replace(inst, argument);
        }
        1 => {
            let is_loose = |block| {
                function.predecessors(block).next().is_none() && is_self_contained(function, block)
            };
            let block = pick(first, blocks(&is_loose))?.as_block()?;
            editor.erase_block(block);
        }
        _ => {
            let dominators = DomTree::new(function);
            let from = pick(first, blocks(&|it| function.successors(it).len() > 0))?.as_block()?;
            let keeps_dominators = |to| {
                dominators.parent(to).is_some_and(|above| dominators.dominates(above, from))
                    && function.successors(from).all(|it| it != to)
            };
            let to = pick(second, blocks(&keeps_dominators))?.as_block()?;
            let incoming: Option<Vec<_>> =
                function.phis(to).map(|phi| like(function[phi].ty)).collect();
            let successor = second.index(function.successors(from).len());
            editor.move_edge(from, successor, to, &incoming?);
        }
    }
    Some(())
}

fn is_self_contained(function: &Function, block: BlockId) -> bool {
    let mut uses =
        function.insts(block).flat_map(|inst| function.uses(inst)).map(|it| function[it]);
    uses.all(|it| it.incoming.unwrap_or(function.block_of(it.user)) == block)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn an_edit_leaves_nothing_stale(
        seed in any::<u64>().no_shrink(),
        edits in prop::collection::vec((0..3usize, any::<[Index; 2]>()), 4),
    ) {
        let text = Family::Ranges.module(&[seed]);
        let mut module = irlens_text::read(&text).unwrap();
        let (context, function) = (&module.context, module.functions.values_mut().next().unwrap());
        let mut editor = RangeEditor::new(context, function);
        for (kind, places) in edits {
            let queries = queries(editor.function());
            let ask_all = |ranges: &mut Ranges| queries.iter().map(|it| it.ask(ranges)).collect::<Vec<_>>();
            let fresh = ask_all(&mut Ranges::new(context, editor.function()));
            prop_assert!(editor.ask(ask_all) == fresh, "{}", text);
            edit(&mut editor, context, kind, places);
        }
    }
}
