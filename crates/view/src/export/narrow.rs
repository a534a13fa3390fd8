//! Smaller texts that show the same thing.

use irlens_ir::{Module, TypeId, Value};
use irlens_protocol::{Part, Place, Tone, View};
use irlens_transform::reduce;

use super::{Case, ExportError, lit};
use crate::{Subject, lens};

/// The function and what it refers to. Places mean the same in it.
pub fn isolate(case: &Case) -> Result<Case, ExportError> {
    let module = reduce::isolate(case.workbench.module(), case.function()?);
    Case::of_function(module.to_bytes(), &case.focus)
}

/// As [`isolate`], with a name for every value and block, since any edit can change their numbers.
pub fn isolate_named(case: &Case) -> Result<Case, ExportError> {
    let mut module = reduce::isolate(case.workbench.module(), case.function()?);
    let mut focus = case.focus.clone();
    name_all(&mut module, &case.subject()?);
    for name in &mut focus.view.options.cycles.marked {
        if name.strip_prefix('%').is_some_and(|number| number.parse::<u32>().is_ok()) {
            name.insert(1, 'v');
        }
    }
    Case::of_function(module.to_bytes(), &focus)
}

/// The smallest module found in which the lens gives the selection the same verdicts.
pub fn reduce(case: &Case) -> Result<Case, ExportError> {
    let whole = isolate_named(case)?;
    let (subject, view) = (whole.subject()?, &whole.focus.view);
    let wanted = Finding::of(&subject, view);
    if wanted.verdicts.is_empty() {
        return Err(ExportError::NoVerdict);
    }
    let refind = |text: &[u8]| {
        let mut smaller = Case::of_function(text.to_vec(), &whole.focus).ok()?;
        let remains = smaller.subject().ok()?;
        let selections = match view.selection {
            Some(place) => counterparts(&subject, place, &remains).into_iter().map(Some).collect(),
            None => vec![None],
        };
        let mut views = selections.into_iter().map(|selection| View { selection, ..view.clone() });
        smaller.focus.view = views.find(|view| Finding::of(&remains, view) == wanted)?;
        Some(smaller)
    };
    let smallest = reduce::reduce(whole.workbench.module(), |it| refind(&it.text).is_some());
    smallest.and_then(|smallest| refind(&smallest.text)).ok_or(ExportError::NoVerdict)
}

/// What a reduction has to keep.
#[derive(PartialEq)]
struct Finding {
    /// Each by its rule, or if it has none by its sentence.
    verdicts: Vec<(Tone, String)>,
    llvm_is_wrong: bool,
}

impl Finding {
    fn of(subject: &Subject, view: &View) -> Finding {
        let verdict = |part| match part {
            Part::Verdict { tone, rule, sentence } => {
                Some((tone, rule.unwrap_or_else(|| sentence.to_string())))
            }
            _ => None,
        };
        let parts = lens::show(subject, view).inspector.parts;
        let verdicts = parts.into_iter().filter_map(verdict).collect();
        Finding { verdicts, llvm_is_wrong: lit::llvm22_fails(subject, view) }
    }
}

/// The places of `remains` that `place` may have become.
fn counterparts(subject: &Subject, place: Place, remains: &Subject) -> Vec<Place> {
    let Some(old) = subject.block_at(place) else {
        let argument = subject.value_at(place).and_then(|it| remains.find_value(&subject.name(it)));
        return Vec::from_iter(argument.and_then(|argument| remains.place(argument)));
    };
    let Some(block) = remains.find_block(&subject.name(old)) else { return Vec::new() };
    let op = subject.inst_at(place).map(|inst| subject.function[inst].op.name());
    let alike =
        remains.function.insts(block).filter(|&it| Some(remains.function[it].op.name()) == op);
    match place {
        Place::Argument { .. } | Place::Block { .. } => vec![remains.block_place(block)],
        Place::Cycle { .. } => vec![Place::Cycle { block: remains.position(block) }],
        Place::Instruction { .. } => alike.map(|inst| remains.inst_place(inst)).collect(),
        Place::Gap { .. } => alike.map(|inst| remains.gap_place(inst)).collect(),
        Place::Edge { .. } => {
            let successors = 0..remains.function.successors(block).count();
            successors.map(|successor| remains.edge_place(block, successor)).collect()
        }
    }
}

/// `%3` becomes `%v3` or `%bb3`.
fn name_all(module: &mut Module, numbered: &Subject) {
    let Module { context, functions } = module;
    let old = values(numbered.function);
    for function in functions.values_mut() {
        for (value, &old) in values(function).into_iter().zip(&old) {
            if function.name(value).is_none() {
                let stem = if value.as_block().is_some() { "bb" } else { "v" };
                let name = [stem, &numbered.name(old)[1..]].concat();
                function.set_name(&mut context.symbols, value, name.as_bytes());
            }
        }
    }
}

fn values(function: &irlens_ir::Function) -> Vec<Value> {
    let results = function.all_insts().filter(|&inst| function[inst].ty != TypeId::VOID);
    let blocks = function.blocks().map(Value::Block);
    function.args().map(Value::Arg).chain(blocks).chain(results.map(Value::Inst)).collect()
}
