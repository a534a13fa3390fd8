//! The one query behind every split: would the result be valid, and if not, by which rule?
//!
//! The function must be valid to begin with. An answer costs no more than the split would, unless
//! the module uses convergence tokens: their rules are about cycles, and so need dominators.

mod convergence;
mod edges;
mod points;

use std::cell::OnceCell;

use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Context, Function, InstId};

pub(super) use self::edges::check_edges_exist;
pub use self::points::Point;
use super::{Refusal, Split};
use crate::query::intrinsic_name;

/// Answers questions about splitting one function, without changing it.
pub struct Legality<'a> {
    context: &'a Context,
    pub(super) func: &'a Function,
    /// Whether any call of the module may take a convergence token.
    has_tokens: bool,
    dominators: OnceCell<DomTree<'a>>,
}

impl<'a> Legality<'a> {
    /// Takes constant time.
    pub fn new(context: &'a Context, func: &'a Function) -> Self {
        let has_tokens = context.symbols.find(convergence::BUNDLE.as_bytes()).is_some();
        Self { context, func, has_tokens, dominators: OnceCell::new() }
    }

    /// Whether [`super::apply`] will make `split`.
    pub fn check(&self, split: &Split) -> Result<(), Refusal> {
        check_edges_exist(self.func, split)?;
        match *split {
            Split::Before(inst) => self.check_cut(inst),
            Split::Fuzzer { before, .. } => {
                self.check_cut(before)?;
                self.check_repeats(before)
            }
            Split::Edge { from, to } => self.check_edge(from, to),
            Split::Predecessors { block, ref moved } => self.check_predecessors(block, moved),
        }
    }

    /// Whether a plain branch may lead back to `block`. Where none may, the fuzzer's split goes
    /// ahead without its back edge.
    pub fn back_edge(&self, block: BlockId) -> Result<(), Refusal> {
        if block == self.func.entry() {
            return Err(Refusal::BackEdgeIntoEntry { entry: block });
        }
        self.func.pad(block).map_or(Ok(()), |pad| Err(Refusal::BackEdgeIntoPad { pad }))
    }

    fn intrinsic(&self, inst: InstId) -> &'static str {
        intrinsic_name(self.context, self.func, inst)
    }
}
