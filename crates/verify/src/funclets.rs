//! How funclets nest, and where the exceptions that leave them go.
//!
//! Pads form a forest by their `within` operands. An unwind edge leaves any number of pads and then
//! enters exactly one. All the edges that leave a pad must lead to one place.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{AttrKind, BlockId, InstId, Op};

use crate::body::Body;
use crate::error::Check;
use crate::pads::pad_operand;

/// The personalities that run handlers as funclets.
const FUNCLET_PERSONALITIES: [&[u8]; 6] = [
    b"__CxxFrameHandler3",
    b"__C_specific_handler",
    b"__gxx_wasm_personality_v0",
    b"_except_handler3",
    b"_except_handler4",
    b"ProcessCLRException",
];

/// Checks a body whose `pads` are each sound by themselves.
pub(crate) fn check(body: &Body, pads: &[InstId], intrinsic_calls: &[(InstId, Intrinsic)]) {
    let forest = Forest::new(body, pads);
    if let Some(&pad) = pads.iter().find(|pad| !forest.spans.contains_key(pad)) {
        let error = fault!(
            body,
            "pad-nesting-cycle",
            "the pads that {} is within go round in a circle",
            pad
        );
        return body.report(body.place(pad), error);
    }
    let function = body.function;
    for &pad in pads.iter().filter(|&&pad| function[pad].op != Op::CatchPad) {
        for from in function.predecessors(function.block_of(pad)) {
            let edge = function.terminator(from);
            body.note(body.place(edge), forest.check_edge(edge, pad));
        }
    }
    let mut exits = HashMap::default();
    for &pad in forest.preorder.iter().rev() {
        match forest.find_exit(pad, &exits) {
            Ok(exit) => exits.extend(exit.map(|exit| (pad, exit))),
            Err(error) => body.report(body.place(pad), error),
        }
    }
    forest.check_sibling_cycles(&exits);
    check_runtime_calls(body, intrinsic_calls);
}

/// An unwind edge that leaves a pad.
#[derive(Clone, Copy)]
struct Exit {
    terminator: InstId,
    /// `None` for the caller.
    to: Option<InstId>,
}

struct Forest<'a, 'b> {
    body: &'a Body<'b>,
    preorder: Vec<InstId>,
    /// The positions in `preorder` of each pad and those within it.
    spans: HashMap<InstId, Range<usize>>,
}

impl<'a, 'b> Forest<'a, 'b> {
    fn new(body: &'a Body<'b>, pads: &[InstId]) -> Self {
        let mut forest = Self { body, preorder: Vec::new(), spans: HashMap::default() };
        let mut children = HashMap::<_, Vec<_>>::default();
        for &pad in pads.iter().rev() {
            children.entry(forest.parent(pad)).or_default().push(pad);
        }
        let mut stack = children.remove(&None).unwrap_or_default();
        while let Some(&pad) = stack.last() {
            let position = forest.preorder.len();
            if let Some(span) = forest.spans.get_mut(&pad) {
                span.end = position;
                stack.pop();
            } else {
                forest.spans.insert(pad, position..position);
                forest.preorder.push(pad);
                stack.extend(children.remove(&Some(pad)).unwrap_or_default());
            }
        }
        forest
    }

    fn parent(&self, pad: InstId) -> Option<InstId> {
        pad_operand(self.body, pad)?.as_inst()
    }

    /// Whether `inner` is `outer` or within it. `None` is the function, which holds everything.
    fn holds(&self, outer: Option<InstId>, inner: Option<InstId>) -> bool {
        let position = inner.and_then(|inner| self.spans.get(&inner)).map(|span| span.start);
        outer.is_none_or(|outer| position.is_some_and(|at| self.spans[&outer].contains(&at)))
    }

    fn check_edge(&self, edge: InstId, pad: InstId) -> Check {
        let (body, parent) = (self.body, self.parent(pad));
        let from = match body.function.call_site(body.context, edge) {
            Some(site) => {
                let never_unwinds = site.function_attr(AttrKind::NoUnwind).is_some()
                    && site.intrinsic().is_some_and(|callee| !becomes_runtime_call(callee));
                if never_unwinds {
                    return Ok(());
                }
                site.bundle("funclet").and_then(|inputs| inputs.first()?.value.as_inst())
            }
            None if body.function[edge].op == Op::CleanupRet => {
                ensure!(body, self.parent(edge) != parent, "unwind-within-pad",
                    "`cleanupret` must leave its cleanup, but unwinds to {} within it", pad;
                    related(body.place(pad), "the pad"));
                self.parent(edge)
            }
            None => Some(edge),
        };
        ensure!(body, !self.holds(Some(pad), from), "unwind-within-pad",
            "this edge unwinds from within {} to that same pad", pad;
            related(body.place(pad), "the pad"));
        if let Some(parent) = parent {
            ensure!(body, self.holds(Some(parent), from), "unwind-enters-two-pads",
                "this edge unwinds to {}, which is within {}, from outside both", pad, parent;
                related(body.place(pad), "the pad"),
                hint("an `invoke` inside a funclet names it with a `\"funclet\"` bundle"));
        }
        Ok(())
    }

    /// Where the edges that leave `pad` lead, given the `exits` of the pads within it.
    fn find_exit(&self, pad: InstId, exits: &HashMap<InstId, Exit>) -> Check<Option<Exit>> {
        let (body, function) = (self.body, self.body.function);
        let exit_by = |terminator| {
            let to = function.unwind_target(terminator).and_then(|block| function.pad(block));
            Exit { terminator, to }
        };
        if let Op::CatchSwitch { .. } = function[pad].op {
            return Ok(Some(exit_by(pad)));
        }
        let mut first: Option<Exit> = None;
        for user in function.users(pad).filter(|&user| function.has_inst(user)) {
            let exit = match function[user].op {
                Op::CleanupRet | Op::Invoke(_) | Op::CatchSwitch { has_unwind: true } => {
                    exit_by(user)
                }
                Op::CleanupPad if let Some(&exit) = exits.get(&user) => exit,
                // A `catchswitch` has no way to say that it never unwinds but `unwind to caller`.
                Op::CatchSwitch { .. } | Op::CleanupPad | Op::Call(_) | Op::CatchRet => continue,
                _ => {
                    fail!(body, "pad-use", "{} cannot use the pad {}", function[user].op.name(), pad;
                    at(body.place(user)))
                }
            };
            if exit.to.is_none_or(|to| self.parent(to) != Some(pad)) {
                let first = *first.get_or_insert(exit);
                ensure!(body, first.to == exit.to, "funclet-exits-differ",
                    "two unwind edges leave {} for different places", pad;
                    related(body.place(exit.terminator), "one edge"),
                    related(body.place(first.terminator), "the other"));
            }
        }
        if let (Op::CatchPad, Some(exit), Some(switch)) =
            (function[pad].op, first, self.parent(pad))
        {
            ensure!(body, exit.to == exit_by(switch).to, "catch-exit-differs",
                "an edge that leaves the handler {} must unwind to where its {} does", pad, switch;
                at(body.place(exit.terminator)),
                related(body.place(switch), "the `catchswitch`"));
        }
        Ok(first)
    }

    fn check_sibling_cycles(&self, exits: &HashMap<InstId, Exit>) {
        let body = self.body;
        let next = |pad| {
            let is_sibling = |&to: &InstId| self.parent(to) == self.parent(pad);
            exits.get(&pad)?.to.filter(is_sibling)
        };
        let mut reached_from = HashMap::default();
        for &start in &self.preorder {
            let mut walk = std::iter::successors(Some(start), |&pad| next(pad));
            let met_again = walk.find(|&pad| {
                let known = reached_from.contains_key(&pad);
                reached_from.entry(pad).or_insert(start);
                known
            });
            if let Some(pad) = met_again.filter(|pad| reached_from[pad] == start) {
                let error = fault!(body, "unwind-cycle",
                    "an exception that leaves {} unwinds from pad to pad and back into it", pad;
                    related(body.place(exits[&pad].terminator), "it leaves here"));
                body.report(body.place(pad), error);
            }
        }
    }
}

/// Whether `intrinsic` stands for a function of Objective-C's runtime.
fn becomes_runtime_call(intrinsic: Intrinsic) -> bool {
    let stem = intrinsic.name().strip_prefix("llvm.objc.");
    stem.is_some_and(|stem| !stem.starts_with("arc.") && !stem.starts_with("clang."))
}

/// Code generation deletes a call in a funclet that does not name the funclet.
fn check_runtime_calls(body: &Body, intrinsic_calls: &[(InstId, Intrinsic)]) {
    let (context, function) = (body.context, body.function);
    let personality =
        body.prototype().personality.and_then(|p| body.function_at(body.strip_casts(p)));
    if !personality.is_some_and(|p| FUNCLET_PERSONALITIES.contains(&context.name(context[p].name)))
    {
        return;
    }
    let mut in_funclets = None;
    for &(call, _) in intrinsic_calls.iter().filter(|(_, callee)| becomes_runtime_call(*callee)) {
        if let Some(site) = function.call_site(context, call)
            && site.bundle("funclet").is_none()
            && in_funclets
                .get_or_insert_with(|| reach(body))
                .contains(&(function.block_of(call), true))
        {
            let error = fault!(
                body,
                "missing-funclet-bundle",
                "{} is called in a funclet, so the call needs a `\"funclet\"` bundle",
                site.callee
            );
            body.report(body.place(call), error);
        }
    }
}

/// Each reachable block, with whether it is reached inside a funclet, outside all, or both ways.
fn reach(body: &Body) -> HashSet<(BlockId, bool)> {
    let function = body.function;
    let mut reached = HashSet::default();
    let mut stack = vec![(function.entry(), false)];
    while let Some((block, inside)) = stack.pop() {
        let opens_funclet = |pad: InstId| matches!(function[pad].op, Op::CleanupPad | Op::CatchPad);
        let mut inside = function.pad(block).map_or(inside, opens_funclet);
        if reached.insert((block, inside)) {
            let terminator = function.terminator(block);
            if function[terminator].op == Op::CatchRet {
                let outer = |inst| pad_operand(body, inst)?.as_inst();
                inside = outer(terminator).and_then(outer).and_then(outer).is_some();
            }
            stack.extend(function.successors(block).map(|next| (next, inside)));
        }
    }
    reached
}
