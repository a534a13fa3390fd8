//! A value is used only where every path has passed through its definition.

use foldhash::HashMap;
use irlens_ir::{BlockId, InstId, Op};

use crate::body::Body;
use crate::error::Check;

/// The uses of one body.
#[derive(Default)]
pub(crate) struct Dominance {
    /// For each `invoke`, whether its normal edge is the only way into its normal destination.
    guards_its_edge: HashMap<InstId, bool>,
}

impl Dominance {
    /// Checks operand `index` of `user`, which is the result of `definition`.
    #[inline]
    pub fn check_use(
        &mut self,
        body: &Body,
        definition: InstId,
        user: InstId,
        index: usize,
    ) -> Check {
        let function = body.function;
        let incoming = function.operand_slots(user)[index].incoming;
        let holds = match (function[definition].op, incoming) {
            (Op::Invoke(_), _) => self.follows_return(body, definition, user, incoming),
            (_, None) => body.dominates(definition, user),
            (_, Some(from)) => {
                let home = function.block_of(definition);
                home == from || body.dominators().dominates(home, from)
            }
        };
        if holds { Ok(()) } else { explain(body, definition, user, index) }
    }

    /// The result of an `invoke` exists only along its normal edge.
    fn follows_return(
        &mut self,
        body: &Body,
        invoke: InstId,
        user: InstId,
        incoming: Option<BlockId>,
    ) -> bool {
        let function = body.function;
        let (home, block) = (function.block_of(invoke), function.block_of(user));
        let normal = function.successors(home).next().expect("an invoke has a normal destination");
        // An invoke whose two destinations are one block breaks a rule about pads instead.
        if function.unwind_target(invoke) == Some(normal)
            || (incoming, block) == (Some(home), normal)
        {
            return true;
        }
        let (dominators, used_in) = (body.dominators(), incoming.unwrap_or(block));
        let guards = self.guards_its_edge.entry(invoke);
        !dominators.is_reachable(used_in)
            || (dominators.dominates(normal, used_in)
                && *guards.or_insert_with(|| dominators.edge_dominates(home, normal, normal)))
    }
}

#[cold]
fn explain(body: &Body, definition: InstId, user: InstId, index: usize) -> Check {
    let function = body.function;
    let (home, block) = (function.block_of(definition), function.block_of(user));
    let incoming = function.operand_slots(user)[index].incoming;
    let error = match (function[definition].op, incoming) {
        (_, None) if definition == user => {
            fail!(body, "use-of-itself", "{} uses its own result, which only a phi may do", user;
                at(body.operand_place(user, index)),
                hint("carry the value round the loop with a phi"));
        }
        (Op::Invoke(_), _) => fault!(body, "use-not-dominated",
            "{} is used in {}, which can be reached without a normal return from that `invoke`",
            definition, block;
            hint("the result of an `invoke` exists only along the edge to its normal destination")),
        (_, Some(from)) => fault!(
            body,
            "use-not-dominated",
            "{} takes {} from {}, but a path to the end of that block avoids the definition",
            user,
            definition,
            from
        ),
        _ if home == block => fault!(body, "use-not-dominated",
            "{} is used before its definition in {}", definition, block;
            hint("move the definition above its first use")),
        _ => fault!(body, "use-not-dominated",
            "{} is used in {}, but a path to there avoids its definition in {}",
            definition, block, home;
            hint("merge the paths with a phi, or move the definition to a block on all of them")),
    };
    Err(error.at(body.operand_place(user, index)).related(body.place(definition), "defined here"))
}
