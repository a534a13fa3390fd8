//! Convergence control tokens, after the static rules in LLVM's "Convergent Operation Semantics".

use foldhash::HashMap;
use irlens_analysis::CycleInfo;
use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{AttrKind, BlockId, BundlesId, CallSite, Cfg, InstId};
use petgraph::visit::{DfsPostOrder, Walker};

use crate::body::Body;
use crate::calls::CallFacts;
use crate::error::Check;

/// The three intrinsics that define a token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    Entry,
    Anchor,
    Loop,
}

impl Control {
    #[inline]
    fn of(intrinsic: Option<Intrinsic>) -> Option<Self> {
        match intrinsic?.name() {
            "llvm.experimental.convergence.entry" => Some(Self::Entry),
            "llvm.experimental.convergence.anchor" => Some(Self::Anchor),
            "llvm.experimental.convergence.loop" => Some(Self::Loop),
            _ => None,
        }
    }
}

/// A call that defines a token, uses one, or both.
#[derive(Clone, Copy)]
struct Controlled {
    inst: InstId,
    defines: Option<Control>,
    uses: Option<InstId>,
}

/// The convergent operations of one body, gathered in the order of the text.
#[derive(Default)]
pub(crate) struct Convergence {
    controlled: Vec<Controlled>,
    first_uncontrolled: Option<InstId>,
    latest: Option<InstId>,
}

impl Convergence {
    /// Checks what can be seen from one call and those above it in its block.
    #[inline]
    pub fn check_call(
        &mut self,
        body: &Body,
        inst: InstId,
        site: CallSite,
        facts: CallFacts,
    ) -> Check {
        if !facts.convergent && site.call.bundles == BundlesId::NONE {
            return Ok(());
        }
        let function = body.function;
        let block = function.block_of(inst);
        let earlier = self.latest.filter(|&latest| function.block_of(latest) == block);
        if facts.convergent {
            self.latest = Some(inst);
        }
        let (defines, uses) = (Control::of(facts.intrinsic), token_used(body, site)?);
        if defines.is_some() || uses.is_some() {
            self.controlled.push(Controlled { inst, defines, uses });
        } else if facts.convergent {
            self.first_uncontrolled.get_or_insert(inst);
        }
        let Some(control) = defines else { return Ok(()) };
        if control == Control::Entry {
            let attrs = body.context[body.prototype().attrs].function;
            ensure!(
                body,
                body.context.attributes.has(attrs, AttrKind::Convergent),
                "convergence-entry",
                "{} takes the entry token, so it must be `convergent`",
                function.global
            );
            ensure!(
                body,
                block == function.entry(),
                "convergence-entry",
                "the entry token {} must be taken in the entry block, not in {}",
                inst,
                block
            );
        }
        if control == Control::Loop {
            ensure!(
                body,
                uses.is_some(),
                "convergence-bundle",
                "the loop token {} needs a `\"convergencectrl\"` bundle with the token outside it",
                inst
            );
        } else {
            ensure!(
                body,
                uses.is_none(),
                "convergence-bundle",
                "{} takes no `\"convergencectrl\"` bundle",
                site.callee
            );
        }
        if let Some(earlier) = earlier.filter(|_| control != Control::Anchor) {
            fail!(body, "convergence-not-first",
                "{} must be the first convergent operation of {}", inst, block;
                related(body.place(earlier), "an earlier one"));
        }
        Ok(())
    }

    /// Checks the rules that take the whole control-flow graph.
    pub fn finish(&self, body: &Body) {
        let Some(first) = self.controlled.first() else { return };
        if let Some(uncontrolled) = self.first_uncontrolled {
            let error = fault!(body, "convergence-mixed",
                "{} uses convergence tokens, so this convergent call needs one too", body.function.global;
                related(body.place(first.inst), "a controlled operation"),
                hint("add a `\"convergencectrl\"` bundle"));
            body.report(body.place(uncontrolled), error);
        }
        let mut by_block = HashMap::<_, Vec<_>>::default();
        for &call in &self.controlled {
            by_block.entry(body.function.block_of(call.inst)).or_default().push(call);
        }
        check_regions(body, &by_block);
    }
}

/// A bundle with another number of inputs breaks a rule about bundles.
fn token_used(body: &Body, site: CallSite) -> Check<Option<InstId>> {
    let Some([input]) = site.bundle("convergencectrl") else { return Ok(None) };
    let is_token =
        |&inst: &InstId| Control::of(body.function.intrinsic(body.context, inst)).is_some();
    let token = input.value.as_inst().filter(is_token);
    ensure!(
        body,
        token.is_some(),
        "convergence-token",
        "{} is no convergence token: it does not come from `entry`, `anchor` or `loop`",
        input.value
    );
    Ok(token)
}

fn check_regions(body: &Body, by_block: &HashMap<BlockId, Vec<Controlled>>) {
    let (function, cfg) = (body.function, Cfg(body.function));
    let (cycles, mut hearts) = (CycleInfo::new(function), HashMap::default());
    let mut stacks = TokenStacks::default();
    let mut live_at = HashMap::default();
    let postorder: Vec<_> = DfsPostOrder::new(cfg, function.entry()).iter(cfg).collect();
    for &block in postorder.iter().rev() {
        let mut live = live_at.get(&block).copied().unwrap_or(TokenStacks::EMPTY);
        for call in by_block.get(&block).into_iter().flatten() {
            // A token that does not dominate its use breaks the rule for all values.
            if let Some(token) = call.uses.filter(|&token| body.dominates(token, call.inst)) {
                let place = body.place(call.inst);
                match stacks.topped_by.get(&token).filter(|&&own| stacks.extends(live, own)) {
                    Some(&own) => live = own,
                    None => body.report(place, fault!(body, "convergence-nesting",
                        "the region of {} has ended: a token from outside it has been used since", token;
                        related(body.place(token), "defined here"))),
                }
                body.note(place, check_cycle(body, &cycles, &mut hearts, call, token));
            }
            if call.defines.is_some() {
                live = stacks.push(live, call.inst);
            }
        }
        for next in function.successors(block) {
            let kept = match live_at.get(&next) {
                Some(&other) => stacks.pop_until(live, |stack| stacks.extends(other, stack)),
                None => stacks.pop_until(live, |stack| {
                    let home = stacks.all[stack].top.map(|token| function.block_of(token));
                    home.is_none_or(|home| body.dominators().dominates(home, next))
                }),
            };
            live_at.insert(next, kept);
        }
    }
}

/// A token from outside a cycle may be used in it only once: by a loop token in its header.
fn check_cycle(
    body: &Body,
    cycles: &CycleInfo,
    hearts: &mut HashMap<BlockId, InstId>,
    call: &Controlled,
    token: InstId,
) -> Check {
    let [block, home] = [call.inst, token].map(|inst| body.function.block_of(inst));
    let Some(cycle) = cycles.outermost_between(block, home) else { return Ok(()) };
    let header = cycles.header(cycle);
    ensure!(body, call.defines == Some(Control::Loop), "convergence-in-cycle",
        "{} is defined outside the cycle at {}, so only a loop token may use it there", token, header;
        related(body.place(token), "defined here"),
        hint("call `@llvm.experimental.convergence.loop` in the header, and use its token"));
    ensure!(
        body,
        cycles.is_reducible(cycle) && block == header,
        "convergence-heart",
        "the loop token {} must be in a block that dominates the whole cycle at {}",
        call.inst,
        header
    );
    if let Some(other) = hearts.insert(header, call.inst) {
        fail!(body, "convergence-heart", "the cycle at {} has two loop tokens", header;
            related(body.place(other), "the other"));
    }
    Ok(())
}

/// The stacks of live tokens, which share their lower parts. A token always lies on the same
/// tokens, so a stack is named by its top.
struct TokenStacks {
    all: Vec<Stack>,
    topped_by: HashMap<InstId, usize>,
}

#[derive(Clone, Copy, Default)]
struct Stack {
    top: Option<InstId>,
    height: usize,
    below: usize,
    /// A lower stack, chosen so that searches take logarithmic time (Myers, 1983).
    far_below: usize,
}

impl Default for TokenStacks {
    fn default() -> Self {
        Self { all: vec![Stack::default()], topped_by: HashMap::default() }
    }
}

impl TokenStacks {
    const EMPTY: usize = 0;

    fn push(&mut self, below: usize, token: InstId) -> usize {
        let near = self.all[below];
        let far = self.all[near.far_below];
        let even = near.height - far.height == far.height - self.all[far.far_below].height;
        let far_below = if even { far.far_below } else { below };
        self.all.push(Stack { top: Some(token), height: near.height + 1, below, far_below });
        self.topped_by.insert(token, self.all.len() - 1);
        self.all.len() - 1
    }

    /// The tallest part of `stack` that `fits`. All lower parts of one that fits must fit too.
    fn pop_until(&self, mut stack: usize, fits: impl Fn(usize) -> bool) -> usize {
        while !fits(stack) {
            let Stack { below, far_below, .. } = self.all[stack];
            stack = if fits(far_below) { below } else { far_below };
        }
        stack
    }

    fn extends(&self, stack: usize, part: usize) -> bool {
        self.pop_until(stack, |lower| self.all[lower].height <= self.all[part].height) == part
    }
}
