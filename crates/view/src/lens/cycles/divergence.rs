//! The uniformity of a subject under the user's options, beside what LLVM 22 makes of it.

use std::cell::OnceCell;

use irlens_analysis::{Cause, CycleId, CycleInfo, Effect, Gpu, Mode, Seeds, Uniformity};
use irlens_ir::{InstId, TypeId, Value};
use irlens_protocol::cycles::{Options, Target};
use irlens_protocol::{Text, text};

use super::forest::Forest;
use crate::Subject;

pub(super) struct Divergence<'a, 's> {
    pub subject: &'a Subject<'s>,
    pub forest: Forest<'a, 's>,
    pub uniformity: Uniformity<'a>,
    pub target: Option<Target>,
    pub seeds: Seeds,
    /// By cycle: what puts its threads out of step, and the branch behind that.
    upsets: Vec<Option<(Effect, InstId)>>,
    llvm22: OnceCell<Uniformity<'a>>,
}

/// The GPU target that the module itself names.
pub(super) fn own_target(subject: &Subject) -> Option<Target> {
    let own = Gpu::of(subject.context);
    Target::ALL.into_iter().find(|&target| Some(gpu(target)) == own)
}

fn gpu(target: Target) -> Gpu {
    match target {
        Target::Amdgcn => Gpu::Amdgpu,
        Target::Nvptx => Gpu::Nvptx,
    }
}

impl<'a, 's> Divergence<'a, 's> {
    pub fn new(subject: &'a Subject<'s>, cycles: &'a CycleInfo<'a>, options: &Options) -> Self {
        let target = options.target.or_else(|| own_target(subject));
        let marked = options.marked.iter().filter_map(|name| subject.find_value(name)).collect();
        let seeds = Seeds { gpu: target.map(gpu), marked };
        let uniformity = Uniformity::new(subject.context, cycles, &seeds, Mode::Explain);
        let mut upsets = vec![None; cycles.iter().len()];
        for &found in uniformity.effects() {
            match found.0 {
                Effect::Assumed { cycle, .. } => upsets[cycle.index()] = Some(found),
                Effect::Exit { cycle, .. } => _ = upsets[cycle.index()].get_or_insert(found),
                Effect::Join { .. } => {}
            }
        }
        let forest = Forest { subject, cycles };
        Self { subject, forest, uniformity, target, seeds, upsets, llvm22: OnceCell::new() }
    }

    /// Why `cycle` is assumed divergent, or else its first divergent exit.
    pub fn upset(&self, cycle: CycleId) -> Option<(Effect, InstId)> {
        self.upsets[cycle.index()]
    }

    /// The arguments and results.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let function = self.subject.function;
        let results = function.all_insts().filter(|&inst| self.has_result(inst));
        function.args().map(Value::Arg).chain(results.map(Value::Inst))
    }

    /// The terminators with several successors.
    pub fn branches(&self) -> impl Iterator<Item = InstId> {
        let function = self.subject.function;
        let terminators = function.blocks().map(|block| function.terminator(block));
        terminators.filter(|&inst| self.is_branch(inst))
    }

    pub fn has_result(&self, inst: InstId) -> bool {
        self.subject.function[inst].ty != TypeId::VOID
    }

    pub fn is_branch(&self, inst: InstId) -> bool {
        self.subject.function.successor_indices(inst).len() > 1
    }

    /// Says that nothing is divergent for want of a target, if that is so.
    pub fn no_target_note(&self) -> Option<Text> {
        (self.target.is_none() && self.seeds.marked.is_empty())
            .then(|| text!["The module has no GPU target, so every value is uniform."])
    }

    /// Whether `value` is divergent although LLVM 22 calls it uniform.
    pub fn is_missed_by_llvm22(&self, value: Value) -> bool {
        let cycles = self.forest.cycles;
        let analyse = || Uniformity::new(self.subject.context, cycles, &self.seeds, Mode::Llvm22);
        self.target.is_some()
            && self.seeds.marked.is_empty()
            && self.uniformity.is_divergent(value)
            && {
                let llvm22 = self.llvm22.get_or_init(analyse);
                llvm22.is_complete() && !llvm22.is_divergent(value)
            }
    }

    /// What LLVM 22 does with `value`, if it is wrong.
    pub fn llvm22_note(&self, value: Value) -> Option<Text> {
        let cause = self.uniformity.cause(value).filter(|_| self.is_missed_by_llvm22(value))?;
        let fault = match cause {
            _ if cause.previous().is_some_and(|previous| self.is_missed_by_llvm22(previous)) => {
                "as it does what this follows from"
            }
            Cause::ExitJoin { .. } => {
                "since it overlooks that threads which stay in the cycle can arrive by another edge"
            }
            Cause::Temporal { .. } => {
                "since it overlooks that threads leave this cycle at different times"
            }
            Cause::Join { .. } | Cause::Irreducible { .. } => {
                "since it overlooks that these paths meet"
            }
            Cause::Source(_) | Cause::Operand(_) => {
                "since its rule for this instruction is too generous"
            }
        };
        Some(text!["LLVM 22 wrongly calls it uniform, ", fault, "."])
    }
}
