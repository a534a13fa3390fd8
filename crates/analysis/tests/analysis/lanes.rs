//! Soundness by a second route: runs kernels lane by lane, and compares lanes that are converged.
//!
//! Two lanes are converged at an instruction if, for each cycle around it, they have passed the
//! header equally often since they entered.

use std::collections::HashMap;

use irlens_analysis::{CycleId, CycleInfo, Gpu, Mode, Seeds, Uniformity};
use irlens_generate::Family;
use irlens_ir::{BinaryOp, BlockId, Context, Function, InstId, Op, Value};
use irlens_transform::split::{self, Split};

const LANES: u32 = 6;
const BLOCKS_PER_RUN: usize = 40;

/// An instruction with the iteration of each cycle around it.
type Instance = (InstId, Vec<u32>);

struct Lane<'a> {
    context: &'a Context,
    function: &'a Function,
    id: u32,
    argument: u32,
    values: HashMap<InstId, u32>,
}

impl Lane<'_> {
    /// The value of each instance. That of a terminator is the block that it goes to.
    fn run(mut self, cycles: &CycleInfo) -> Vec<(Instance, u32)> {
        let function = self.function;
        let mut trace = Vec::new();
        let mut iterations = HashMap::<CycleId, u32>::new();
        let (mut from, mut block) = (function.entry(), function.entry());
        for _ in 0..BLOCKS_PER_RUN {
            iterations.retain(|&cycle, _| cycles.contains(cycle, block));
            if let Some(cycle) = cycles.headed_by(block) {
                *iterations.entry(cycle).or_default() += 1;
            }
            let around = std::iter::successors(cycles.innermost(block), |&it| cycles.parent(it));
            let when: Vec<_> = around.map(|it| iterations.get(&it).copied().unwrap_or(0)).collect();

            let phis: Vec<_> =
                function.phis(block).map(|it| (it, self.execute(it, from))).collect();
            self.values.extend(phis);
            for inst in function.insts(block) {
                match function[inst].op {
                    Op::Ret => return trace,
                    Op::Phi => {}
                    _ => _ = self.values.insert(inst, self.execute(inst, from)),
                }
                trace.push(((inst, when.clone()), self.values[&inst]));
            }
            (from, block) = (block, BlockId::at(self.values[&function.terminator(block)] as usize));
        }
        trace
    }

    fn execute(&self, inst: InstId, from: BlockId) -> u32 {
        let function = self.function;
        let operand = |index| self.read(function.operand(inst, index));
        match function[inst].op {
            Op::Call(_) => self.id,
            Op::Binary(BinaryOp::Add) => operand(0).wrapping_add(operand(1)),
            Op::Binary(BinaryOp::URem) => operand(0) % operand(1),
            Op::Phi => self.read(function.incoming(inst).find(|it| it.1 == from).unwrap().0),
            Op::Br => operand(0),
            Op::Switch => {
                let mut cases = (2..function.operands(inst).len()).step_by(2);
                operand(cases.find(|&case| operand(case) == operand(0)).unwrap_or(0) + 1)
            }
            op => panic!("kernels have no {}", op.name()),
        }
    }

    fn read(&self, value: Value) -> u32 {
        match value {
            Value::Inst(inst) => self.values[&inst],
            Value::Block(block) => block.index() as u32,
            Value::Const(it) => self.context[it].as_int().unwrap().to_u64().unwrap() as u32,
            _ => self.argument,
        }
    }
}

/// An instruction that is called uniform in `mode`, and yet differs between converged lanes. The
/// analysis sees the kernel with `padding` more blocks in its last cycle.
fn counterexample(text: &str, mode: Mode, padding: usize) -> Option<Instance> {
    let mut module = irlens_text::read(text).unwrap();
    let function = module.functions.values().next().unwrap();
    let cycles = CycleInfo::new(function);
    let last = cycles.iter().next_back().map_or(function.entry(), |cycle| cycles.header(cycle));
    let (mut padded, cut) = (function.clone(), Split::Before(function.terminator(last)));
    (0..padding).for_each(|_| _ = split::apply(&mut module.context, &mut padded, &cut).unwrap());

    let (context, padded_cycles) = (&module.context, CycleInfo::new(&padded));
    let seeds = Seeds { gpu: Gpu::of(context), marked: Vec::new() };
    let uniformity = Uniformity::new(context, &padded_cycles, &seeds, mode);
    (0..4).find_map(|argument| {
        let lane = |id| Lane { context, function, id, argument, values: HashMap::new() };
        let trace = (0..LANES).flat_map(|id| lane(id).run(&cycles));
        let mut seen = HashMap::new();
        trace.filter(|((inst, _), _)| !uniformity.is_divergent(*inst)).find_map(
            |(instance, value)| {
                (*seen.entry(instance.clone()).or_insert(value) != value).then_some(instance)
            },
        )
    })
}

#[test]
fn no_uniform_value_differs_between_converged_lanes() {
    for seed in 0..300 {
        let text = Family::Kernels.module(&[seed]);
        assert_eq!(counterexample(&text, Mode::Explain, 0), None, "seed {seed}");
    }
}

/// Large functions and large irreducible cycles take short cuts.
#[test]
fn nor_does_one_in_a_large_kernel() {
    for seed in 300..450 {
        let text = Family::Kernels.module(&[seed]);
        assert_eq!(counterexample(&text, Mode::Explain, 260), None, "seed {seed}");
    }
}

#[test]
fn the_lanes_catch_llvm_22() {
    // Lane 0 leaves from `%body`, and the others from `%head`.
    let text = "target triple = \"amdgcn-amd-amdhsa\"
define amdgpu_kernel void @f() {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ 1, %body ]
  switch i32 %i, label %body [ i32 1, label %exit ]
body:
  switch i32 %lane, label %head [ i32 0, label %exit ]
exit:
  %found = phi i32 [ 0, %head ], [ 1, %body ]
  ret void
}";
    assert!(counterexample(text, Mode::Llvm22, 0).is_some());
    assert_eq!(counterexample(text, Mode::Explain, 0), None);
}
