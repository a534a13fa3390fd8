//! Small AMDGPU kernels with arbitrary control flow, in which some values depend on the lane.

use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Function};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::graphs::{self, graph, structured_graph};

/// The text of a module whose one function takes `i32 %n`.
pub fn kernel() -> impl Strategy<Value = String> {
    (prop_oneof![graph(), structured_graph()], vec(any::<u8>(), 256).no_shrink(), 2..8usize)
        .prop_map(|(graph, choices, rarity)| write(&graph, choices, rarity))
}

/// The same `count` kernels on every run.
pub fn samples(count: usize) -> impl Iterator<Item = String> {
    let mut runner = TestRunner::new(graphs::seeded(0));
    (0..count).map(move |_| kernel().new_tree(&mut runner).unwrap().current())
}

/// One branch in `rarity` looks at the lane.
fn write(graph: &[Vec<usize>], choices: Vec<u8>, rarity: usize) -> String {
    let shape = graphs::function(graph);
    let mut choices = choices.into_iter().cycle();
    let mut writer = Writer {
        dominators: DomTree::new(&shape),
        shape: &shape,
        choose: &mut |count| usize::from(choices.next().unwrap_or_default()) % count,
        rarity,
    };
    let blocks: String = shape.blocks().map(|block| writer.block(block)).collect();
    format!(
        "target triple = \"amdgcn-amd-amdhsa\"
define amdgpu_kernel void @f(i32 %n) {{
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %b0
{blocks}}}
"
    )
}

struct Writer<'a> {
    shape: &'a Function,
    dominators: DomTree<'a>,
    choose: &'a mut dyn FnMut(usize) -> usize,
    rarity: usize,
}

impl Writer<'_> {
    /// Block `%bK` has a phi `%pK` of values and a phi `%cK` of constants, and mixes `%vK`.
    fn block(&mut self, block: BlockId) -> String {
        let id = block.index();
        let mut text = format!("b{id}:\n");
        let preds: Vec<_> = self.shape.predecessors(block).collect();
        let phi = if preds.is_empty() { "%n".to_owned() } else { format!("%p{id}") };
        if !preds.is_empty() {
            let values: Vec<_> = self.shape.blocks().map(|at| self.available(Some(at))).collect();
            let entries = |value: &dyn Fn(usize) -> String| {
                let entry =
                    |pred: &BlockId| format!("[ {}, %b{} ]", value(pred.index()), pred.index());
                preds.iter().map(entry).collect::<Vec<_>>().join(", ")
            };
            text += &format!("  %p{id} = phi i32 {}\n", entries(&|pred| values[pred].clone()));
            text += &format!("  %c{id} = phi i32 {}\n", entries(&|pred| pred.to_string()));
        }
        let earlier = self.available(self.dominators.parent(block));
        let operand = if (self.choose)(2) == 0 { &phi } else { &earlier };
        text += &format!("  %v{id} = add i32 {operand}, {}\n", (self.choose)(100) + 1);
        text + &self.terminator(block)
    }

    fn terminator(&mut self, block: BlockId) -> String {
        let id = block.index();
        let targets: Vec<_> = self.shape.successors(block).map(BlockId::index).collect();
        let [default, cases @ ..] = &targets[..] else { return "  ret void\n".to_owned() };
        if cases.is_empty() {
            return format!("  br label %b{default}\n");
        }
        let salt = if (self.choose)(self.rarity) == 0 { "%lane" } else { "%n" };
        let case = |(case, target)| format!("i32 {case}, label %b{target} ");
        format!(
            "  %s{id} = add i32 {}, {salt}
  %r{id} = urem i32 %s{id}, {}
  switch i32 %r{id}, label %b{default} [ {}]
",
            self.available(Some(block)),
            targets.len() + (self.choose)(2),
            cases.iter().enumerate().map(case).collect::<String>()
        )
    }

    /// A value that is defined by the end of `block`, most often a near one.
    fn available(&mut self, mut block: Option<BlockId>) -> String {
        while (self.choose)(2) == 0 && block.is_some() {
            block = block.and_then(|block| self.dominators.parent(block));
        }
        let reachable = block.filter(|&block| self.dominators.is_reachable(block));
        reachable.map_or("%n".to_owned(), |block| format!("%v{}", block.index()))
    }
}
