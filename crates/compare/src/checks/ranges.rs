//! LazyValueInfo. The probe chooses the questions, and irlens answers each of its lines.

use foldhash::HashMap;
use irlens_analysis::ranges::{Ranges, Site};
use irlens_ir::{FuncId, Op, TypeId, Value};

use super::{Case, Checked, by_function, words};
use crate::{Check, Outcome};

pub(super) fn compare(case: &Case) -> Checked {
    let printed = case.probe(&case.queries(&["lvi", "lvi-edge", "lvi-cmp"]))?;
    let mut theirs = by_function(printed.lines());
    let finding = |&id: &FuncId| {
        let theirs = theirs.remove(case.name(id).as_str())?;
        Some(case.finding(Check::Ranges, id, Outcome::plain(answers(case, id, &theirs), theirs)))
    };
    Ok(case.functions.iter().filter_map(finding).collect())
}

/// `theirs` with irlens's answer at the end of each line.
fn answers(case: &Case, id: FuncId, theirs: &str) -> String {
    let (function, printer) = (&case.module.functions[id], case.printer(case.module, id));
    let results = function.all_insts().filter(|&inst| function[inst].ty != TypeId::VOID);
    let values = function.args().map(Value::Arg).chain(results.map(Value::Inst));
    let values = values.chain(function.blocks().map(Value::Block));
    let named: HashMap<_, _> = values.map(|value| (printer.value(value), value)).collect();

    let mut ranges = Ranges::new(&case.module.context, function);
    let mut answer = |question: &str| {
        let names: Vec<_> =
            words(question).map(|name| named.get(name).copied()).collect::<Option<_>>()?;
        let (value, site) = match names[..] {
            [Value::Inst(compare)] if matches!(function[compare].op, Op::ICmp(_)) => {
                return Some(
                    ranges.decide(compare).map_or("unknown".to_owned(), |it| it.to_string()),
                );
            }
            [value, Value::Block(block)] => (value, Site::Block(block)),
            [value, Value::Block(from), Value::Block(to)] => (value, Site::Edge(from, to)),
            _ => return None,
        };
        Some(ranges.range(value, site)?.to_string())
    };
    let line = |line: &str| {
        let question = line.rsplit_once(' ').map_or(line, |(question, _)| question);
        format!("{question} {}\n", answer(question).as_deref().unwrap_or("no-answer"))
    };
    theirs.lines().map(line).collect()
}
