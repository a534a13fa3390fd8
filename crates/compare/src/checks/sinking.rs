//! Sinking, which LLVM offers only as one step of SimplifyCFG.
//!
//! Where the results differ, the other steps may be to blame. So a difference counts only if
//! SimplifyCFG without sinking changes neither the input nor irlens's result. A function that it
//! does change is tried again with a *fence* at the top of each block: a call that cannot be merged
//! or removed, which keeps most of those steps away.

use std::cell::LazyCell;
use std::sync::Arc;

use irlens_ir::print::Numbering;
use irlens_ir::{Context, FuncId, Function};
use irlens_transform::sink::{self, Aspect, Attempt, Bar, Refusal, is_join, target_of};

use super::{Case, Checked, printed, reading, succeed};
use crate::check::simplify_flags;
use crate::listing::Listing;
use crate::{Answers, Check, Class, Fault, Finding, Outcome, Tool};

const FENCE: &str = "@irlens.fence";

pub(super) fn compare(case: &Case, may_fence: bool) -> Checked {
    let has_arms = |function: &Function, block| {
        let arms = function.predecessors(block).filter(|&it| target_of(function, it).is_some());
        arms.count() > 1
    };
    let has_join = |function: &Function| function.blocks().any(|block| has_arms(function, block));
    let functions = case.functions.iter().filter(|&&id| has_join(&case.module.functions[id]));
    let mut outcomes = outcomes(case, &Vec::from_iter(functions.copied()))?;
    let mut findings = Vec::new();
    let unsettled =
        outcomes.iter().filter(|(_, it)| may_fence && it.class() == Class::NotComparable);
    let unsettled: Vec<_> = unsettled.map(|&(id, _)| id).collect();
    if let Some(retried) = behind_fences(case, &unsettled) {
        findings.extend(retried?);
        outcomes.retain(|(_, outcome)| outcome.class() != Class::NotComparable);
    }
    findings.extend(outcomes.into_iter().map(|(id, it)| case.finding(Check::Sink, id, it)));
    Ok(findings)
}

fn outcomes(case: &Case, functions: &[FuncId]) -> Result<Vec<(FuncId, Outcome)>, Outcome> {
    if functions.is_empty() {
        return Ok(Vec::new());
    }
    let mut module = case.module.clone();
    let faults: Vec<_> = (functions.iter())
        .map(|&id| sink_and_find_fault(&mut module.context, &mut module.functions[id]))
        .collect();
    let (ours, theirs) = (printed(&module), simplify(case, case.text, true)?);
    let [our_listing, their_listing] = [&ours, &theirs].map(|text| Listing::new(text));
    let answers = |id: FuncId| Answers {
        ours: our_listing.function(id.index()),
        theirs: their_listing.function(id.index()),
    };
    let mut outcomes: Vec<_> = (functions.iter().zip(faults))
        .map(|(&id, fault)| (id, Outcome::of(answers(id), |_| fault)))
        .collect();

    let unsettled = || Outcome::NotComparable("SimplifyCFG's other steps change it".to_owned());
    if outcomes.iter().any(|(_, outcome)| *outcome != Outcome::Agree) {
        let texts = [printed(case.module), simplify(case, case.text, false)?];
        let [before, after] = texts.each_ref().map(|text| Listing::new(text));
        for (id, outcome) in outcomes.iter_mut().filter(|(_, it)| *it != Outcome::Agree) {
            if before.function(id.index()) != after.function(id.index()) {
                *outcome = unsettled();
            }
        }
    }
    let tidied = LazyCell::new(|| simplify(case, ours.as_bytes(), false));
    let tidied = LazyCell::new(|| tidied.as_deref().map(Listing::new));
    for (id, outcome) in &mut outcomes {
        let Outcome::Different(answers) = outcome else { continue };
        let tidied = tidied.as_ref().map_err(|&failure| failure.clone())?.function(id.index());
        if tidied != answers.ours {
            *outcome = if tidied == answers.theirs { Outcome::Agree } else { unsettled() };
        }
    }
    Ok(outcomes)
}

/// The verifier is off, or one invalid result would abort the run for all functions.
fn simplify(case: &Case, text: &[u8], sinks: bool) -> Result<String, Outcome> {
    let flags = [simplify_flags(sinks), vec!["-disable-verify".to_owned()]].concat();
    Ok(succeed(case.oracle, Tool::Opt, &flags, text)?.stdout)
}

/// Sinks what may sink, and says whether LLVM 22 would have sunk more.
fn sink_and_find_fault(context: &mut Context, function: &mut Function) -> Option<Fault> {
    let mut fault = None;
    sink::run(context, function, |context, function, attempt| {
        fault = fault.or_else(|| fault_at(context, function, attempt));
    });
    let mut joins = function.blocks().filter(|&block| is_join(function, block));
    let last_attempt = |join| fault_at(context, function, &Attempt::new(context, function, join));
    fault.or_else(|| joins.find_map(last_attempt))
}

fn fault_at(context: &Context, function: &Function, attempt: &Attempt) -> Option<Fault> {
    let llvm22 = attempt.llvm22(context, function).filter(|it| it.if_first.is_none())?;
    Some(match attempt.rows[llvm22.row].refusal? {
        Refusal::Operand { bar: Bar::SwiftError, .. } => Fault::SinkSwiftError,
        Refusal::Operand { bar: Bar::BundleConstant, .. } => Fault::SinkBundleConstant,
        Refusal::Operand { bar: Bar::StackSlot, .. } => Fault::SinkStackSlot,
        Refusal::Operand { bar: Bar::IndexAfterField, .. } => Fault::SinkIndex,
        Refusal::DifferentOperation { aspects: [Aspect::Signature(_), _], .. } => {
            Fault::SinkSignature
        }
        Refusal::ConvergenceHeart { .. } => Fault::SinkHeart,
        _ => return None,
    })
}

/// `None` if there is nothing to try, or if fences make the module invalid.
fn behind_fences(case: &Case, functions: &[FuncId]) -> Option<Checked> {
    functions.first()?;
    let text: Arc<[u8]> = fenced(&printed(case.module), functions)?.into_bytes().into();
    let (module, _) = reading::load(&text).ok()?;
    let numbering = Numbering::of(&module);
    let case = Case {
        text: &text,
        module: &module,
        numbering: &numbering,
        functions: Vec::new(),
        ..*case
    };
    let finding = |(id, outcome)| Finding {
        fenced: Some(text.clone()),
        ..case.finding(Check::Sink, id, outcome)
    };
    Some(outcomes(&case, functions).map(|all| all.into_iter().map(finding).collect()))
}

/// `text` with a fence at the first insertion point of each block of `functions`.
fn fenced(text: &str, functions: &[FuncId]) -> Option<String> {
    let (module, source) = reading::load(text.as_bytes()).ok()?;
    let (mut result, mut copied) = (String::new(), 0);
    for &id in functions {
        let function = &module.functions[id];
        for inst in function.blocks().filter_map(|block| function.first_insertion_point(block)) {
            let start = source.bodies[id].insts[inst].range().start;
            result += text.get(copied..start)?;
            result += &format!("call void {FENCE}(i32 {}) nomerge\n  ", inst.index());
            copied = start;
        }
    }
    Some(format!("{result}{}declare void {FENCE}(i32)\n", &text[copied..]))
}
