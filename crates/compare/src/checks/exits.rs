//! The exits of cycles, as they are first computed and after a split.

use irlens_analysis::CycleInfo;
use irlens_ir::{BlockId, FuncId, Module};
use irlens_transform::split::{self, Legality, Split};

use super::{Case, Checked, by_function};
use crate::{Answers, Check, Fault, Outcome};

pub(super) fn compare(case: &Case) -> Checked {
    let ours = case.functions.iter().map(|&id| (id, lines(case, case.module, id)));
    let ours: Vec<_> = ours.filter(|(_, lines)| !lines.is_empty()).collect();
    if ours.is_empty() {
        return Ok(Vec::new());
    }
    let printed = case.probe(&case.queries(&["exits"]))?;
    let mut theirs = by_function(printed.lines());
    let finding = |(id, ours)| {
        let theirs = theirs.remove(case.name(id).as_str()).unwrap_or_default();
        case.finding(Check::Exits, id, Outcome::plain(ours, theirs))
    };
    Ok(ours.into_iter().map(finding).collect())
}

/// Splits one critical edge out of a cycle, and compares with the forest that LLVM has updated. A
/// difference is its stale cache if the forest that it computes afresh is irlens's.
pub(super) fn compare_after_split(case: &Case) -> Checked {
    let edges = case.functions.iter().filter_map(|&id| Some((id, critical_exit(case.module, id)?)));
    let edges: Vec<_> = edges.collect();
    if edges.is_empty() {
        return Ok(Vec::new());
    }
    let request = |&(id, (from, to)): &(FuncId, (BlockId, BlockId))| {
        let printer = case.printer(case.module, id);
        vec!["exits-after-split".to_owned(), case.name(id), printer.value(from), printer.value(to)]
    };
    let printed = case.probe(&edges.iter().map(request).collect::<Vec<_>>())?;
    let [cached, fresh] = ["cached ", "fresh "]
        .map(|prefix| by_function(printed.lines().filter_map(|line| line.strip_prefix(prefix))));

    let mut module = case.module.clone();
    let finding = |(id, (from, to))| {
        split::apply(&mut module.context, &mut module.functions[id], &Split::Edge { from, to })
            .expect("the split was checked");
        let [cached, fresh] = [&cached, &fresh].map(|all| all.get(case.name(id).as_str()));
        let answers =
            Answers { ours: lines(case, &module, id), theirs: cached.cloned().unwrap_or_default() };
        let is_stale =
            |answers: &Answers| (fresh == Some(&answers.ours)).then_some(Fault::StaleExits);
        case.finding(Check::ExitCache, id, Outcome::of(answers, is_stale))
    };
    Ok(edges.into_iter().map(finding).collect())
}

fn critical_exit(module: &Module, id: FuncId) -> Option<(BlockId, BlockId)> {
    let function = &module.functions[id];
    let (cycles, legality) = (CycleInfo::new(function), Legality::new(&module.context, function));
    let edges = |from| function.successors(from).map(move |to| (from, to));
    // A block in a cycle that has an exit has another successor.
    function.blocks().flat_map(edges).find(|&(from, to)| {
        cycles.outermost_between(from, to).is_some()
            && function.predecessors(to).any(|other| other != from)
            && legality.check(&Split::Edge { from, to }).is_ok()
    })
}

/// The probe's lines for a function, without its name.
fn lines(case: &Case, module: &Module, id: FuncId) -> String {
    let (cycles, printer) = (CycleInfo::new(&module.functions[id]), case.printer(module, id));
    let list = |blocks: Vec<BlockId>| {
        blocks.into_iter().map(|block| printer.value(block)).collect::<Vec<_>>().join(" ")
    };
    let line = |cycle| {
        format!(
            "depth={} header={} exits=[{}] exiting=[{}]\n",
            cycles.depth(cycle),
            printer.value(cycles.header(cycle)),
            list(cycles.exits(cycle).to_vec()),
            list(cycles.exiting(cycle).collect()),
        )
    };
    cycles.iter().map(line).collect()
}
