//! Checks of `correlated-propagation`, which folds the compares that LazyValueInfo decides.

use foldhash::HashSet;
use irlens_analysis::ranges::{Derivation, Known, Loss, Prover, Rule, Site, Step, StepId, Verdict};
use irlens_ir::{BlockId, InstId, Op};
use irlens_protocol::{Text, View, text};

use super::Checks;
use super::foresight::{Foresight, Pass};
use crate::lens::ranges::compares;
use crate::{Subject, count};

/// The decided compares go. Of the others, those stay that are selected or that LLVM could have decided.
pub fn checks(subject: &Subject, view: &View, notes: &mut Vec<Text>) -> Checks {
    let selected = view.selection.and_then(|place| subject.inst_at(place));
    let mut prover = Prover::new(subject.context, subject.function);
    let mut foresight = Foresight::new(subject, Pass::Propagation);
    let (mut checks, mut unchecked) = (Checks::of_function(subject), Vec::new());
    for compare in compares(subject) {
        let definition = format!("{} = icmp", subject.name(compare));
        match prover.judge(compare) {
            Verdict::Open if selected != Some(compare) => {}
            Verdict::Decided(_) if surely_goes(subject, &mut foresight, compare) => {
                checks.never(&definition);
            }
            Verdict::Open | Verdict::Proved(..)
                if surely_stays(subject, &mut foresight, compare) =>
            {
                checks.later(&definition);
            }
            _ => unchecked.push(compare),
        }
    }
    if let Some(&first) = unchecked.iter().find(|&&it| Some(it) == selected).or(unchecked.first()) {
        let others = match unchecked.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", count(more, "other compare")),
        };
        notes.push(text![
            "The test leaves out ",
            Text::code(subject.name(first)),
            others,
            ": the pass may first change what the answer rests on."
        ]);
    }
    checks
}

fn surely_goes(subject: &Subject, foresight: &mut Foresight, compare: InstId) -> bool {
    let home = subject.function.block_of(compare);
    let derivation = foresight.ranges.derive_decision(compare);
    let mut steps = premises(&derivation, |step| step.known != Known::Anything).into_iter();
    // Which value of a cycle the solver stops at depends on where it is first asked.
    let is_cut_short = |step: &Step| {
        let stops = |&input: &StepId| derivation[input].rule == Rule::Lost(Loss::Cycle);
        step.rule == Rule::Computed && step.inputs.iter().any(stops)
    };
    foresight.is_live(home)
        && steps.all(|step| !is_cut_short(step) && is_lasting(subject, foresight, step, home))
}

/// The steps under the conclusion that are reached through `wanted` ones alone.
fn premises(derivation: &Derivation, wanted: fn(&Step) -> bool) -> Vec<&Step> {
    let mut pending = derivation[derivation.conclusion].inputs.to_vec();
    let (mut seen, mut found) = (HashSet::default(), Vec::new());
    while let Some(id) = pending.pop() {
        if seen.insert(id) && wanted(&derivation[id]) {
            found.push(&derivation[id]);
            pending.extend(&derivation[id].inputs);
        }
    }
    found
}

/// Whether the pass will learn what `step` says when it asks about a compare in `home`.
fn is_lasting(subject: &Subject, foresight: &Foresight, step: &Step, home: BlockId) -> bool {
    let function = subject.function;
    let source = match step.rule {
        Rule::Constant | Rule::Declared => return true,
        Rule::Tested(condition, _) => condition,
        _ => step.value,
    };
    let block = match step.site {
        Site::Block(block) | Site::Edge(_, block) => block,
        Site::Inst(inst) => function.block_of(inst),
    };
    // The pass keeps one cache. An earlier question that went round a cycle left "anything" in it for
    // the blocks on its way, so there only what the compare's own block adds is sure to be seen.
    let is_phi = step.value.as_inst().is_some_and(|inst| function[inst].op == Op::Phi);
    let is_local = block == home && !(is_phi && step.rule == Rule::NeverNull);
    (is_local || foresight.cycles.innermost(block).is_none())
        && step.known != Known::Nothing
        && !foresight.may_affect(source)
        && !foresight.may_affect(step.value)
}

fn surely_stays(subject: &Subject, foresight: &mut Foresight, compare: InstId) -> bool {
    // Of a value that cannot exist, the pass takes any compare for decided.
    let derivation = foresight.ranges.derive_decision(compare);
    let is_possible = premises(&derivation, |_| true).iter().all(|it| it.known != Known::Nothing);
    !foresight.cycles.is_reachable(subject.function.block_of(compare))
        || (is_possible && foresight.keeps_all_edges() && !foresight.may_affect(compare.into()))
}
