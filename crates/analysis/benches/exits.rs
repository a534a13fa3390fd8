//! What the cache of exit blocks saves: the same queries with it, and recomputed each time.
//!
//! The queries are those of LLVM's uniformity analysis, which for each divergent branch asks for
//! the exits of every cycle around it. Both sides start from a new forest.

use std::iter::successors;

use divan::Bencher;
use irlens_analysis::{CycleId, CycleInfo};
use irlens_ir::FuncId;

const DEPTHS: [usize; 3] = [4, 30, 250];

fn main() {
    divan::main();
}

fn queries(bencher: Bencher, depth: usize, exit_count: fn(&CycleInfo, CycleId) -> usize) {
    let module = irlens_text::read(&irlens_generate::divergent_nest(depth)).expect("it parses");
    let function = &module.functions[FuncId::at(0)];
    bencher.bench_local(|| {
        let cycles = CycleInfo::new(function);
        let around = |block| successors(cycles.innermost(block), |&cycle| cycles.parent(cycle));
        function.blocks().flat_map(around).map(|cycle| exit_count(&cycles, cycle)).sum::<usize>()
    });
}

#[divan::bench(args = DEPTHS, max_time = 2)]
fn cached(bencher: Bencher, depth: usize) {
    queries(bencher, depth, |cycles, cycle| cycles.exits(cycle).len());
}

#[divan::bench(args = DEPTHS, max_time = 2)]
fn recomputed(bencher: Bencher, depth: usize) {
    queries(bencher, depth, |cycles, cycle| cycles.compute_exits(cycle).len());
}
