//! Shows on all cores that a large module is valid, as nearly all are.
//!
//! It runs every rule, but in no order and with nothing shared between threads. So it cannot say
//! which errors the [walk](crate::module) reports, only that there are none.

use std::ops::Range;

use irlens_ir::{FuncId, Module, NodeId, parallel};
use rayon::prelude::*;

use crate::debug::DebugInfo;
use crate::function::Shared;
use crate::scope::Run;
use crate::{intrinsics, module};

/// The instructions or nodes in one task.
const TASK_LEN: usize = 600;

enum Task {
    Globals,
    Bodies(Range<usize>),
    Nodes(Range<usize>),
}

/// False if `module` is invalid or small, and in a few cases that only the walk can settle.
pub(crate) fn is_surely_valid(module: &Module) -> bool {
    parallel::shares(module.size(), TASK_LEN) > 1 && sweep(module)
}

fn sweep(module: &Module) -> bool {
    let start = || {
        let mut shared = Shared::default();
        shared.debug = DebugInfo::for_sweep();
        (Run::new(&module.context, Some(module)), shared, Vec::new())
    };
    let work = |(run, mut shared, mut calls): (_, Shared, Vec<_>), task| {
        match task {
            Task::Globals => module::check_globals(&run, &mut shared, |_, _| {}),
            Task::Bodies(range) => range.map(FuncId::at).for_each(|body| {
                calls.extend(module::check_body(&run, &mut shared, module, body));
            }),
            Task::Nodes(range) => shared.debug.sweep(&run.scope(None), range.map(NodeId::at)),
        }
        (run.scope(None).error_count() == 0).then_some((run, shared, calls))
    };
    let threads: Option<Vec<_>> = tasks(module).par_bridge().try_fold(start, work).collect();
    threads.is_some_and(|threads| {
        let calls: Vec<_> = threads.iter().flat_map(|(.., calls)| calls).copied().collect();
        DebugInfo::are_settled(threads.iter().map(|(_, shared, _)| &shared.debug))
            && intrinsics::check_module(&start().0.scope(None), module, &calls).is_ok()
    })
}

/// Nodes come last, since they divide evenly.
fn tasks(module: &Module) -> impl Iterator<Item = Task> {
    let nodes = parallel::batches(module.context.metadata.ids().map(|_| 1), TASK_LEN);
    let lens = module.functions.values().map(|body| body.inst_ids().len());
    let bodies = parallel::batches(lens, TASK_LEN).map(Task::Bodies);
    [Task::Globals].into_iter().chain(bodies).chain(nodes.map(Task::Nodes))
}
