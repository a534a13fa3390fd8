//! What a pass may change before it comes to the decision that a test is about.
//!
//! A lens answers for the text as it stands. A pass rewrites the function on its way, so a test checks only
//! the answers that those rewrites cannot touch. Where there is doubt, a thing counts as changed.

use foldhash::HashSet;
use irlens_analysis::CycleInfo;
use irlens_analysis::ranges::{Known, Range, Ranges, Site};
use irlens_ir::{ApInt, AttrKind, BinaryOp, BlockId, InstId, Op, Value};
use itertools::Itertools;

use crate::Subject;

/// The passes that tests run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    SimplifyCfg,
    /// `correlated-propagation`, which removes no edges but those of a `switch`.
    Propagation,
}

pub struct Foresight<'a, 's> {
    subject: &'a Subject<'s>,
    pass: Pass,
    pub ranges: Ranges<'s>,
    pub cycles: CycleInfo<'s>,
    /// The phis and compares that the pass replaces by other values.
    replaced: HashSet<Value>,
    /// Those, and all that is computed from them or from `undef`.
    affected: HashSet<Value>,
    /// The blocks that the entry surely still leads to.
    live: HashSet<BlockId>,
    /// The live blocks whose terminator may change.
    rewritten: HashSet<BlockId>,
}

impl<'a, 's> Foresight<'a, 's> {
    pub fn new(subject: &'a Subject<'s>, pass: Pass) -> Self {
        let (ranges, cycles) =
            (Ranges::new(subject.context, subject.function), CycleInfo::new(subject.function));
        let (replaced, affected, live, rewritten) = Default::default();
        let mut foresight =
            Foresight { subject, pass, ranges, cycles, replaced, affected, live, rewritten };
        foresight.find_values();
        foresight.find_blocks();
        foresight
    }

    /// Whether `block` surely stays, and the pass looks at it.
    pub fn is_live(&self, block: BlockId) -> bool {
        self.live.contains(&block)
    }

    /// Whether `block` surely stays, with the edges that it has.
    pub fn is_steady(&self, block: BlockId) -> bool {
        self.is_live(block) && !self.rewritten.contains(&block)
    }

    pub fn keeps_all_edges(&self) -> bool {
        self.rewritten.is_empty()
    }

    pub fn may_replace(&self, value: Value) -> bool {
        self.replaced.contains(&value)
    }

    /// Whether the pass may come to know `value` otherwise than the text says.
    pub fn may_affect(&self, value: Value) -> bool {
        self.affected.contains(&value) || self.is_undef(value)
    }

    fn find_values(&mut self) {
        let function = self.subject.function;
        let mut pending = Vec::new();
        for inst in function.all_insts() {
            let is_replaced = match function[inst].op {
                Op::Phi => self.has_one_value(inst),
                Op::ICmp(_) if self.pass == Pass::Propagation => self.ranges.decide(inst).is_some(),
                _ => false,
            };
            self.replaced.extend(is_replaced.then_some(Value::Inst(inst)));
            let has_undef = function.operands(inst).any(|operand| self.is_undef(operand));
            let is_refined = self.pass == Pass::Propagation && self.is_refined(inst);
            if is_replaced || has_undef || is_refined {
                pending.push(inst);
            }
        }
        while let Some(inst) = pending.pop() {
            let site = function.call_site(self.subject.context, inst);
            let is_opaque = site.is_some_and(|site| site.intrinsic().is_none())
                || matches!(function[inst].op, Op::Load(_));
            if !is_opaque && self.affected.insert(inst.into()) {
                pending.extend(function.users(inst));
            }
        }
    }

    fn has_one_value(&self, phi: InstId) -> bool {
        let counts = |&(value, from): &(Value, BlockId)| {
            value != phi.into() && !self.is_undef(value) && self.cycles.is_reachable(from)
        };
        self.subject.function.incoming(phi).filter(counts).map(|(value, _)| value).all_equal()
    }

    /// Whether `correlated-propagation` may give `inst` another form, or learn more of it than it would afresh.
    fn is_refined(&mut self, inst: InstId) -> bool {
        let function = self.subject.function;
        let mut known = |value, user| self.ranges.known(value, Site::Inst(user));
        match function[inst].op {
            Op::Phi => self.is_refined_on_edges(inst),
            // Where its condition is known, a use gets the arm itself.
            Op::Select => {
                let condition = function.operand(inst, 0);
                function.users(inst).any(|user| known(condition, user).truth().is_some())
            }
            // With a small dividend it becomes a compare and a `select`.
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem) => {
                known(function.operand(inst, 0), inst).range().is_some()
            }
            _ => false,
        }
    }

    /// The pass asks about a phi's edges first, and writes in the constants that it finds there.
    fn is_refined_on_edges(&mut self, phi: InstId) -> bool {
        let function = self.subject.function;
        let block = function.block_of(phi);
        let mut are_all_bounded = true;
        for (value, from) in function.incoming(phi).filter(|it| it.0.as_const().is_none()) {
            let known = self.ranges.known(value, Site::Edge(from, block));
            let is_single = known.range().is_some_and(|range| range.as_single().is_some());
            if is_single || matches!(known, Known::Constant(_)) {
                return true;
            }
            are_all_bounded &= known != Known::Anything;
        }
        are_all_bounded && self.ranges.known(phi.into(), Site::Block(block)) == Known::Anything
    }

    fn find_blocks(&mut self) {
        let function = self.subject.function;
        let mut pending = vec![function.entry()];
        while let Some(block) = pending.pop() {
            if self.live.insert(block) {
                let kept = self.kept_edges(block);
                let merges = kept.len() > 1 && kept.iter().all_equal();
                if merges || kept.len() < function.successors(block).len() {
                    self.rewritten.insert(block);
                }
                pending.extend(kept);
            }
        }
    }

    /// The targets of those edges from `block` that the pass surely does not take for dead.
    fn kept_edges(&mut self, block: BlockId) -> Vec<BlockId> {
        let Subject { context, function, .. } = *self.subject;
        let (end, successors) = (function.terminator(block), function.successors(block));
        let is_decided = || {
            let condition = function.operand(end, 0);
            condition.as_const().is_some() || self.may_replace(condition)
        };
        let never_unwinds = || {
            let site = function.call_site(context, end);
            site.is_some_and(|site| site.function_attr(AttrKind::NoUnwind).is_some())
        };
        match (self.pass, function[end].op) {
            (Pass::SimplifyCfg, _) if function.insts(block).any(|it| self.is_dead_end(it)) => {
                vec![]
            }
            (Pass::Propagation, Op::Switch) if self.may_affect(function.operand(end, 0)) => vec![],
            (_, Op::Switch) | (Pass::SimplifyCfg, Op::Br | Op::IndirectBr) if is_decided() => {
                vec![]
            }
            (_, Op::Switch) => self.possible_cases(block),
            (Pass::SimplifyCfg, Op::Invoke(_)) if never_unwinds() => successors.take(1).collect(),
            _ => successors.collect(),
        }
    }

    /// Whether control cannot get past `inst`.
    fn is_dead_end(&self, inst: InstId) -> bool {
        let Subject { context, function, .. } = *self.subject;
        let is_null = |value: Value| {
            self.is_undef(value) || value.as_const().is_some_and(|it| context[it].is_zero())
        };
        let Some(site) = function.call_site(context, inst) else {
            return matches!(function[inst].op, Op::Store(_)) && is_null(function.operand(inst, 1));
        };
        let assumes = site.intrinsic().is_some_and(|it| it.name() == "llvm.assume");
        let never_returns = site.function_attr(AttrKind::NoReturn).is_some();
        never_returns || is_null(site.callee) || (assumes && is_null(function.operand(inst, 0)))
    }

    /// The targets of the `switch` that ends `block`, for the values that its operand can have.
    fn possible_cases(&mut self, block: BlockId) -> Vec<BlockId> {
        let Subject { context, function, .. } = *self.subject;
        let (switch, targets) = (function.terminator(block), function.successors(block));
        let ranges = self.switched_ranges(block, function.operand(switch, 0));
        let is_possible = |value: &ApInt| ranges.iter().any(|range| range.contains(value));
        let constant = |case| context[function.operand(switch, 2 * case).as_const()?].as_int();
        let cases: Vec<_> = (1..targets.len()).filter_map(constant).collect();

        // If any value takes the default, one does that starts a range or follows a case.
        let starts = ranges.iter().filter_map(|range| Some(range.bounds()?[0].clone()));
        let mut others = starts.chain(cases.iter().map(|case| case.offset(1)));
        let listed: HashSet<_> = cases.iter().copied().collect();
        let has_default =
            cases.is_empty() || others.any(|it| is_possible(&it) && !listed.contains(&it));
        let taken = std::iter::once(has_default).chain(cases.iter().map(|case| is_possible(case)));
        targets.zip(taken).filter_map(|(target, is_taken)| is_taken.then_some(target)).collect()
    }

    /// Ranges that together hold what `value` can be in `block`. LLVM asks on each incoming edge.
    fn switched_ranges(&mut self, block: BlockId, value: Value) -> Vec<Range> {
        let function = self.subject.function;
        let incoming: Vec<_> = match value.as_inst().filter(|&it| function.block_of(it) == block) {
            Some(phi) if function[phi].op == Op::Phi => function.incoming(phi).collect(),
            Some(_) => Vec::new(),
            None => function.predecessors(block).map(|from| (value, from)).collect(),
        };
        let whole = self.ranges.range(value, Site::Block(block)).expect("a switch has an integer");
        if incoming.is_empty() {
            return vec![whole];
        }
        let on_edge = |(value, from)| self.ranges.range(value, Site::Edge(from, block));
        incoming.into_iter().filter_map(on_edge).map(|it| it.intersection(&whole)).collect()
    }

    fn is_undef(&self, value: Value) -> bool {
        value.as_const().is_some_and(|it| self.subject.context[it].is_undef_or_poison())
    }
}
