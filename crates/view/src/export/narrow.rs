//! Smaller texts that show the same thing.

use irlens_ir::{Module, TypeId, Value};
use irlens_protocol::View;
use irlens_protocol::share::Focus;
use irlens_transform::reduce;

use super::{Case, ExportError};
use crate::Subject;
use crate::reduction::reduce_to_verdict;

/// The function and what it refers to. Places mean the same in it.
pub fn isolate(case: &Case) -> Result<Case, ExportError> {
    let module = reduce::isolate(case.workbench.module(), case.function()?);
    Case::of_function(module.to_bytes(), &case.focus)
}

/// As [`isolate`], with a name for every value and block, since any pass can change their numbers.
pub fn isolate_named(case: &Case) -> Result<Case, ExportError> {
    let mut module = reduce::isolate(case.workbench.module(), case.function()?);
    name_all(&mut module, &case.subject()?);
    Case::of_function(module.to_bytes(), &case.focus)
}

/// The smallest module found in which the lens gives the selection the same verdict.
pub fn reduce(case: &Case) -> Result<Case, ExportError> {
    let reduced = reduce_to_verdict(&case.subject()?, &case.focus.view, None);
    let (text, selection) = reduced.ok_or(ExportError::NoVerdict)?;
    let view = View { selection, ..case.focus.view.clone() };
    Case::of_function(text.into_bytes(), &Focus { view, ..Focus::default() })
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
