//! Checks of SimplifyCFG's sinking.
//!
//! No flag makes SimplifyCFG sink and do nothing else, so each block of the test starts with a pin: a call
//! that may be neither merged nor copied, and that takes the block's address. The CFG then stays as it is.

use foldhash::HashSet;
use irlens_ir::{BlockId, Context, Function, InstId, Op, Value};
use irlens_protocol::{Text, View, text};
use irlens_text::patch::{self, Edit};
use irlens_transform::sink::{self, Attempt, is_join, target_of};
use itertools::Itertools;

use super::Checks;
use super::foresight::{Foresight, Pass};
use crate::export::{Case, ExportError};
use crate::{Subject, count, lens};

/// `case` with the pins, and with the join that the selection asks about selected.
pub fn pinned(case: &Case) -> Result<Case, ExportError> {
    let (subject, text) = (case.subject()?, case.text_for_llvm());
    let mut pin = "@pin".to_owned();
    while text.contains(&format!("{pin}(")) || text.contains(&format!("{pin} =")) {
        pin.push('_');
    }
    let (function, spans) =
        (subject.function, &case.workbench.source().bodies[case.function()?].insts);
    let insert = |block| {
        let start = spans[function.first_insertion_point(block)?].start;
        let address = match block == function.entry() {
            true => "null".to_owned(),
            false => format!("blockaddress({}, {})", subject.function_name(), subject.name(block)),
        };
        let replacement = format!("call void {pin}(ptr {address})\n  ");
        Some(Edit { span: irlens_text::Span { start, end: start }, replacement })
    };
    let edits: Vec<_> = function.blocks().filter_map(insert).collect();
    let mut pinned = patch::apply(case.workbench.repaired_text(), &edits);
    let comment = "; Keeps the rest of SimplifyCFG from merging or threading the blocks.";
    pinned.extend(format!("\n{comment}\ndeclare void {pin}(ptr) nomerge noduplicate\n").bytes());

    let mut focus = case.focus.clone();
    let join = focus.view.selection.and_then(|place| lens::sink::join_at(&subject, place));
    focus.view.selection = join.map(|join| subject.block_place(join));
    Case::of_function(pinned, &focus)
}

/// What stays in the arms of the selected join, or of every join, and what arrives in it.
pub fn checks(subject: &Subject, view: &View, notes: &mut Vec<Text>) -> Checks {
    let before = subject.function;
    let selected = view.selection.and_then(|place| subject.block_at(place));
    // A test that is expected to fail has to look at the join where it does.
    let selected = selected.filter(|_| !llvm22_fails(subject));
    let is_chosen = |&block: &BlockId| selected.is_none_or(|join| join == block);
    let arms =
        |join| before.predecessors(join).filter(|&it| target_of(before, it).is_some()).count();
    let foresight = Foresight::new(subject, Pass::SimplifyCfg);
    let (joins, unsure): (HashSet<_>, HashSet<_>) = joins(before)
        .filter(|join| is_chosen(join) && arms(*join) > 1)
        .partition(|&join| is_met_as_written(before, &foresight, join));
    if !unsure.is_empty() {
        notes.push(text![
            "The test leaves out ",
            count(unsure.len(), "join"),
            ": SimplifyCFG may first delete an edge or fold a phi there."
        ]);
    }
    if joins.is_empty() && unsure.is_empty() {
        notes.push(text![
            "No join has two arms to sink from, so the test checks only that the function remains."
        ]);
    }
    let (mut context, mut after) = (subject.context.clone(), before.clone());
    sink::run(&mut context, &mut after, |_, _, _| {});
    let result = subject.edited(&context, &after);

    let is_new = |block: &BlockId| block.index() >= before.block_ids().len();
    let leads_to_join = |block| {
        let mut onwards =
            std::iter::successors(target_of(&after, block), |&it| target_of(&after, it));
        onwards.find(|it| !is_new(it)).is_some_and(|it| joins.contains(&it))
    };
    // The rest of SimplifyCFG folds and reorders the phis that were there before.
    let is_old_phi =
        |inst: InstId| after[inst].op == Op::Phi && inst.index() < before.inst_ids().len();
    let mut checks = Checks::of_function(subject);
    for block in after.blocks() {
        let is_arm = leads_to_join(block);
        if is_arm || joins.contains(&block) {
            checks.label(&result, block);
            let pin = (!is_arm).then(|| before.first_insertion_point(block)).flatten();
            let insts = after.insts(block).take_while_inclusive(|&inst| Some(inst) != pin);
            insts
                .filter(|&inst| !is_old_phi(inst))
                .for_each(|inst| checks.instruction(&result, inst));
        }
    }
    checks
}

/// Whether SimplifyCFG surely comes to `join` with its predecessors and their operands unchanged.
fn is_met_as_written(function: &Function, foresight: &Foresight, join: BlockId) -> bool {
    let loses_edges = |block| function.predecessors(block).any(|it| !foresight.is_steady(it));
    let may_fold = |value: Value| {
        let phi = value.as_inst().filter(|&inst| function[inst].op == Op::Phi);
        foresight.may_replace(value) || phi.is_some_and(|phi| loses_edges(function.block_of(phi)))
    };
    let arms = function.predecessors(join).filter(|&it| target_of(function, it).is_some());
    let insts = arms.flat_map(|arm| function.insts(arm)).filter(|&it| function[it].op != Op::Phi);
    let operands: HashSet<_> = insts.flat_map(|inst| function.operands(inst)).collect();
    !loses_edges(join) && !operands.into_iter().any(may_fold)
}

pub fn llvm22_fails(subject: &Subject) -> bool {
    let faults = |context: &Context, function: &Function| -> Vec<_> {
        let fault = |join| Attempt::new(context, function, join).llvm22(context, function);
        joins(function).filter_map(fault).collect()
    };
    let mut found = faults(subject.context, subject.function);
    if !found.is_empty() && found.iter().all(|fault| fault.if_first.is_some()) {
        // Sinking into a new block puts the arms in another order, in which LLVM tries again.
        let (mut context, mut after) = (subject.context.clone(), subject.function.clone());
        sink::run(&mut context, &mut after, |_, _, _| {});
        found = faults(&context, &after);
    }
    found.iter().any(|fault| fault.if_first.is_none())
}

fn joins(function: &Function) -> impl Iterator<Item = BlockId> {
    function.blocks().filter(|&block| is_join(function, block))
}
