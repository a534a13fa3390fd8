//! Spreads divergence from its sources to a fixed point.
//!
//! It ends because a value is queued only on gaining its cause.

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, SecondaryMap};
use irlens_ir::{BlockId, ConstId, Context, Function, InstId, Value};

use super::control::{Control, Effect};
use super::target::{Behaviour, Target};
use super::{Cause, Mode, Oversight, Seeds, Source, Uniformity};
use crate::{CycleId, CycleInfo};

pub(super) fn spread<'a>(
    context: &Context,
    cycles: &'a CycleInfo<'a>,
    seeds: &Seeds,
    mode: Mode,
) -> Uniformity<'a> {
    let mut spread = Spread {
        context,
        function: cycles.function(),
        mode,
        result: Uniformity {
            cycles,
            args: SecondaryMap::new(),
            insts: SecondaryMap::new(),
            effects: Vec::new(),
            left_cycles: Vec::new(),
            is_complete: true,
        },
        behaviours: SecondaryMap::new(),
        queue: VecDeque::new(),
        control: None,
        left: EntitySet::new(),
        assumed: EntitySet::new(),
    };
    spread.seed(seeds);
    while let Some(value) = spread.next() {
        spread.pass_on(value);
    }
    spread.result
}

struct Spread<'a, 'c> {
    context: &'c Context,
    function: &'a Function,
    mode: Mode,
    result: Uniformity<'a>,
    behaviours: SecondaryMap<InstId, Behaviour>,
    queue: VecDeque<Value>,
    /// Made for the first divergent branch.
    control: Option<Control<'a>>,
    left: EntitySet<CycleId>,
    /// The cycles assumed divergent, and all inside them.
    assumed: EntitySet<CycleId>,
}

impl<'a> Spread<'a, '_> {
    fn seed(&mut self, seeds: &Seeds) {
        let function = self.function;
        for &value in &seeds.marked {
            self.mark(value, Cause::Source(Source::Marked));
        }
        let target = seeds.gpu.and_then(|gpu| Target::new(gpu, self.context, function, self.mode));
        let Some(target) = target else { return };
        for inst in function.all_insts() {
            match target.behaviour(inst) {
                Behaviour::Source(source) => self.mark(inst.into(), Cause::Source(source)),
                Behaviour::FollowsOperands => {}
                other => self.behaviours[inst] = other,
            }
        }
        for arg in function.args().filter(|&arg| target.is_argument_divergent(arg)) {
            self.mark(arg.into(), Cause::Source(Source::Argument));
        }
    }

    fn next(&mut self) -> Option<Value> {
        if self.mode == Mode::Explain { self.queue.pop_front() } else { self.queue.pop_back() }
    }

    fn mark(&mut self, value: Value, cause: Cause) {
        let slot = match value {
            Value::Arg(arg) => &mut self.result.args[arg],
            Value::Inst(inst) if self.behaviours[inst] != Behaviour::Uniform => {
                &mut self.result.insts[inst]
            }
            _ => return,
        };
        if slot.is_none() {
            *slot = Some(cause);
            self.queue.push_back(value);
        }
    }

    fn mark_user(&mut self, user: InstId, operand: Value, cause: Cause) {
        if self.behaviours[user] != Behaviour::Ignores(operand) {
            self.mark(user.into(), cause);
        }
    }

    fn pass_on(&mut self, value: Value) {
        let function = self.function;
        let terminator = value.as_inst().filter(|&inst| function[inst].op.is_terminator());
        if terminator.is_none() || !self.mode.has(Oversight::TerminatorResult) {
            for user in function.users(value) {
                self.mark_user(user, value, Cause::Operand(value));
            }
        }
        if let Some(branch) = terminator.filter(|&inst| function.successor_indices(inst).len() > 1)
        {
            for effect in self.control().diverge(function.block_of(branch)) {
                self.result.effects.push((effect, branch));
                self.apply(effect, branch);
            }
            self.result.is_complete = !self.control().has_given_up();
        }
    }

    fn control(&mut self) -> &mut Control<'a> {
        self.control.get_or_insert_with(|| Control::new(self.result.cycles, self.mode))
    }

    fn apply(&mut self, effect: Effect, branch: InstId) {
        match effect {
            Effect::Join { block, left: None } => self.mark_phis(block, Cause::Join { branch }),
            Effect::Join { block, left: Some(cycle) } => {
                self.mark_phis(block, Cause::ExitJoin { branch, cycle });
            }
            Effect::Exit { cycle, .. } => self.leave(cycle, branch),
            Effect::Assumed { cycle, .. } => self.assume(cycle, branch),
        }
    }

    fn mark_phis(&mut self, block: BlockId, cause: Cause) {
        for phi in self.function.phis(block) {
            if self.has_a_choice(phi) {
                self.mark(phi.into(), cause);
            }
        }
    }

    /// Whether the phi has two different entries, not counting itself, `undef` and `poison`.
    fn has_a_choice(&self, phi: InstId) -> bool {
        let is_undefined = |constant: ConstId| self.context[constant].is_undef_or_poison();
        let counts =
            |value: &Value| *value != phi.into() && !value.as_const().is_some_and(is_undefined);
        let mut values = self.function.operands(phi).filter(counts);
        values.next().is_some_and(|first| values.any(|value| value != first))
    }

    fn leave(&mut self, cycle: CycleId, branch: InstId) {
        if !self.left.insert(cycle) {
            return;
        }
        let is_assumed = self.assumed.contains(cycle);
        self.result.left_cycles.push((cycle, !is_assumed));
        if is_assumed && self.mode.has(Oversight::AssumedCycle) {
            return;
        }
        for (value, user) in self.control().take_outside_uses(cycle) {
            self.mark_user(user, value.into(), Cause::Temporal { branch, cycle, value });
        }
    }

    fn assume(&mut self, cycle: CycleId, branch: InstId) {
        let (function, cycles) = (self.function, self.result.cycles);
        let mut rest = cycles.blocks(cycle);
        while let Some(&block) = rest.first() {
            if let Some(inner) = cycles.headed_by(block)
                && !self.assumed.insert(inner)
            {
                rest = &rest[cycles.blocks(inner).len()..];
                continue;
            }
            for inst in function.insts(block).filter(|&inst| !function[inst].op.is_terminator()) {
                self.mark(inst.into(), Cause::Irreducible { branch, cycle });
            }
            rest = &rest[1..];
        }
    }
}
