//! Short answers for finding one's way: what a name stands for, and what the lenses find in a function.

use irlens_analysis::CycleInfo;
use irlens_ir::InstId;
use irlens_protocol::{Findings, Lens, Options};
use irlens_verify::Place;

use crate::{Subject, Workbench, lens};

/// A batch of a survey ends after this many instructions, so that other requests get their turn.
const BATCH: usize = 20_000;

/// What each lens finds in the functions from number `first` on: at least one, if there is one.
pub(crate) fn survey(workbench: &Workbench, first: usize) -> Vec<Findings> {
    let mut work = 0;
    let valid = workbench.module().functions.iter().filter(|&(id, _)| workbench.is_valid(id));
    let batch = valid.skip(first).take_while(|(_, function)| {
        let done = work;
        work += function.inst_ids().len();
        done < BATCH
    });
    let findings = |(id, _)| {
        let subject = workbench.subject(id);
        let counts = Lens::ALL.map(|lens| count(&subject, lens) as u32);
        Findings { function: subject.function_name(), counts }
    };
    batch.map(findings).collect()
}

fn count(subject: &Subject, lens: Lens) -> usize {
    let function = subject.function;
    match lens {
        Lens::Pads => function.blocks().filter_map(|block| function.pad(block)).count(),
        Lens::Cycles => CycleInfo::new(function).iter().len(),
        Lens::Split => lens::split::findings(subject),
        Lens::Sink => lens::sink::findings(subject),
        Lens::Ranges => lens::ranges::findings(subject),
    }
}

/// Labelled facts about the value or block `name`, where it is written at `offset`.
pub(crate) fn describe(
    subject: &Subject,
    name: &str,
    offset: u32,
    options: &Options,
) -> Vec<(String, String)> {
    let function = subject.function;
    let mut facts = Vec::new();
    if let Some(value) = subject.find_value(name) {
        let holds_offset = |&inst: &InstId| {
            subject.workbench.editor_span(Place::Inst(function.global, inst)).touches(offset)
        };
        let user = function.users(value).find(holds_offset);
        facts.push(("Type", Some(subject.printer().ty(function.type_of(subject.context, value)))));
        facts.push(("Range", lens::ranges::range_words(subject, &options.ranges, value, user)));
        facts.push(("Uniformity", lens::cycles::uniformity_words(subject, &options.cycles, value)));
        facts.push(("Uses", Some(function.uses(value).count().to_string())));
    } else if let Some(block) = subject.find_block(name) {
        facts.push(("Block", Some(crate::count(function.insts(block).count(), "instruction"))));
        facts.push(("Edges in", Some(function.predecessors(block).count().to_string())));
        facts.push(("Edges out", Some(function.successors(block).len().to_string())));
    }
    facts.into_iter().filter_map(|(label, fact)| Some((label.to_owned(), fact?))).collect()
}
