//! The uniformity of a subject under the user's options, beside what LLVM 22 makes of it.

use std::cell::OnceCell;

use irlens_analysis::{CycleId, CycleInfo, Effect, Gpu, Mode, Oversight, Seeds, Uniformity};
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
    /// LLVM 22's answer with each oversight put right in turn.
    repaired: [OnceCell<Uniformity<'a>>; Oversight::ALL.len()],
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
        let (llvm22, repaired) = Default::default();
        Self { subject, forest, uniformity, target, seeds, upsets, llvm22, repaired }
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
        self.target.is_some()
            && self.seeds.marked.is_empty()
            && self.uniformity.is_divergent(value)
            && {
                let llvm22 = self.llvm22.get_or_init(|| self.analyse(Mode::Llvm22));
                llvm22.is_complete() && !llvm22.is_divergent(value)
            }
    }

    /// What LLVM 22 does with `value`, if it is wrong.
    pub fn llvm22_note(&self, value: Value) -> Option<Text> {
        let cause = self.uniformity.cause(value).filter(|_| self.is_missed_by_llvm22(value))?;
        if cause.previous().is_some_and(|previous| self.is_missed_by_llvm22(previous)) {
            return Some(text![
                "LLVM 22 wrongly calls it uniform, as it does what this follows from."
            ]);
        }
        let mut repairs = Oversight::ALL.into_iter().zip(&self.repaired);
        let found = repairs.find(|&(oversight, repaired)| {
            repaired.get_or_init(|| self.analyse(Mode::Repaired(oversight))).is_divergent(value)
        });
        Some(match found {
            Some((oversight, _)) => {
                text![
                    "LLVM 22 wrongly calls it uniform, since it overlooks that ",
                    overlooked(oversight),
                    "."
                ]
            }
            None => text!["LLVM 22 calls it uniform."],
        })
    }

    fn analyse(&self, mode: Mode) -> Uniformity<'a> {
        Uniformity::new(self.subject.context, self.forest.cycles, &self.seeds, mode)
    }
}

fn overlooked(oversight: Oversight) -> &'static str {
    match oversight {
        Oversight::ExitPhi => "threads which stay in the cycle can arrive by another edge",
        Oversight::HeaderBranch => "a branch in a header can lead threads to an exit further on",
        Oversight::ExitIntoCycle => "this cycle is left by an edge straight into another",
        Oversight::AssumedCycle => "threads leave this irreducible cycle at different times",
        Oversight::TerminatorResult => "the result of a terminator can be divergent",
        Oversight::DivergentMask => "the mask is divergent",
        Oversight::CallOperands => "a `nodivergencesource` call still depends on its operands",
    }
}
