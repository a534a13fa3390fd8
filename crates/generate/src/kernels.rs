//! Small AMDGPU kernels with arbitrary control flow, in which some values depend on the lane.

use crate::Random;
use crate::graph::Shape;

pub(crate) const PRELUDE: &str = "target triple = \"amdgcn-amd-amdhsa\"\n";

pub(crate) fn function(number: usize, mut random: Random) -> String {
    let shape = Shape::random(&mut random, 20);
    let mut writer = Writer { rarity: 2 + random.below(6), shape: &shape, random };
    let blocks: String = (0..shape.successors.len()).map(|block| writer.block(block)).collect();
    format!(
        "define amdgpu_kernel void @f{number}(i32 %n) {{
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %b0
{blocks}}}
"
    )
}

struct Writer<'a> {
    shape: &'a Shape,
    random: Random,
    /// One branch in this many looks at the lane.
    rarity: usize,
}

impl Writer<'_> {
    /// Block `%bK` has a phi `%pK` of values and a phi `%cK` of constants, and mixes `%vK`.
    fn block(&mut self, block: usize) -> String {
        let shape = self.shape;
        let mut text = format!("b{block}:\n");
        let mut operand = self.available(block, 1);
        let values = shape.entries(block, |from| self.available(from, 0));
        if let Some((values, constants)) = values.zip(shape.entries(block, |it| it.to_string())) {
            text += &format!("  %p{block} = phi i32 {values}\n  %c{block} = phi i32 {constants}\n");
            if self.random.chance(50) {
                operand = format!("%p{block}");
            }
        }
        text += &format!("  %v{block} = add i32 {operand}, {}\n", 1 + self.random.below(100));
        text + &self.terminator(block)
    }

    fn terminator(&mut self, block: usize) -> String {
        let ways = match self.shape.successors[block][..] {
            [] => return "  ret void\n".to_owned(),
            [only] => return format!("  br label %b{only}\n"),
            ref targets => targets.len(),
        };
        let salt = if self.random.below(self.rarity) == 0 { "%lane" } else { "%n" };
        format!(
            "  %s{block} = add i32 {}, {salt}\n  %r{block} = urem i32 %s{block}, {}\n  {}\n",
            self.available(block, 0),
            ways + self.random.below(2),
            self.shape.switch(block, &format!("i32 %r{block}"), |case| format!("i32 {case}"))
        )
    }

    /// The value of a dominator of `block`, most often the nearest after the `skipped` ones.
    fn available(&mut self, block: usize, skipped: usize) -> String {
        let home = self.shape.dominators(block).skip(skipped).find(|_| self.random.chance(50));
        home.map_or("%n".to_owned(), |home| format!("%v{home}"))
    }
}
