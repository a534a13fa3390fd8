//! Verified mutants a second, and what a split costs as the function around it grows.

use divan::Bencher;
use divan::counter::ItemsCount;
use irlens_ir::{BlockId, FuncId, Function, Module};
use irlens_transform::mutate::Mutator;
use irlens_transform::split::{self, Split};

const FUNCTION: FuncId = FuncId::at(0);

fn main() {
    divan::main();
}

/// A chain of `count` triangles, with eight instructions in each and two around them.
fn triangles(count: usize) -> Module {
    let triangle = |n: usize| {
        let next = n + 1;
        format!(
            "  %old{n} = load i32, ptr %p
  %low{n} = icmp slt i32 %old{n}, %x{n}
  br i1 %low{n}, label %arm{n}, label %join{n}
arm{n}:
  %sum{n} = add nsw i32 %old{n}, %x{n}
  %new{n} = call i32 @step(i32 %sum{n})
  br label %join{n}
join{n}:
  %x{next} = phi i32 [ %new{n}, %arm{n} ], [ %old{n}, %test{n} ]
  br label %test{next}
test{next}:
"
        )
    };
    let body: String = (0..count).map(triangle).collect();
    let text = format!(
        "declare i32 @step(i32)
define i32 @f(ptr %p, i32 %x0) {{\nentry:\n  br label %test0\ntest0:\n{body}  ret i32 %x{count}\n}}"
    );
    irlens_text::read(&text).expect("the benchmark's module parses")
}

/// Copies a function of 50 instructions, mutates it, and verifies the mutant.
#[divan::bench(args = [1, 5, 30], sample_count = 2000, sample_size = 10)]
fn verified_mutants(bencher: Bencher, steps: usize) {
    let Module { mut context, functions } = triangles(6);
    assert_eq!(functions[FUNCTION].all_insts().count(), 50);
    let mut seed = 0;
    bencher.counter(ItemsCount::new(1usize)).bench_local(|| {
        seed += 1;
        let (mut mutator, mut mutant) = (Mutator::new(seed), functions[FUNCTION].clone());
        for _ in 0..steps {
            mutator.step(&mut context, &mut mutant);
        }
        assert!(irlens_verify::verify_function(&context, &mutant).is_empty());
    });
}

/// Splits 100 joins of a function of `size` instructions. The first split of a function, which
/// also indexes its names, is left out.
fn splits(bencher: Bencher, size: usize, request: fn(&Function, BlockId) -> Split) {
    const SPLITS: usize = 100;
    let Module { mut context, mut functions } = triangles(size / 8);
    let func = &mut functions[FUNCTION];
    let first = Split::Before(func.terminator(func.entry()));
    split::apply(&mut context, func, &first).expect("the entry can be split");
    let is_join = |&block: &BlockId| func.phis(block).next().is_some();
    let joins: Vec<_> = func.blocks().filter(is_join).take(SPLITS).collect();
    bencher.counter(ItemsCount::new(SPLITS)).bench_local(|| {
        for &join in &joins {
            let split = request(func, join);
            split::apply(&mut context, func, &split).expect("a join can be split");
        }
    });
}

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];

#[divan::bench(args = SIZES, sample_count = 10, sample_size = 1)]
fn split_before(bencher: Bencher, size: usize) {
    splits(bencher, size, |func, join| Split::Before(func.terminator(join)));
}

#[divan::bench(args = SIZES, sample_count = 10, sample_size = 1)]
fn split_edge(bencher: Bencher, size: usize) {
    splits(bencher, size, |func, to| Split::Edge {
        from: func.predecessors(to).last().expect("a join has two"),
        to,
    });
}

#[divan::bench(args = SIZES, sample_count = 10, sample_size = 1)]
fn split_predecessors(bencher: Bencher, size: usize) {
    splits(bencher, size, |func, block| Split::Predecessors {
        block,
        moved: func.predecessors(block).collect(),
    });
}
