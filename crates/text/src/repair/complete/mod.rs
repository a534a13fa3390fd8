//! Brings older syntax up to date, and makes up what a piece of a module leaves out.

mod expressions;
mod globals;
mod groups;
mod metadata;
mod numbers;
mod older;
mod snippet;
mod structs;

pub use self::groups::lost_groups;
pub(super) use self::groups::restore_convergent;
use super::draft::{Changes, Draft};
use super::statement::{Statement, entities};

/// In bytes.
const MAX_COMPLETED_LEN: usize = 32_000_000;

/// `is_bare` says that the text's one function was only just put around its blocks.
pub(super) fn run(draft: &mut Draft, is_bare: bool) {
    if draft.text().len() > MAX_COMPLETED_LEN {
        return;
    }
    draft.run(|text, changes| {
        for entity in entities(text) {
            older::rewrite(&entity, changes);
            numbers::restore_labels(text, &entity, changes);
        }
    });
    draft.run(metadata::drop_lost);
    if is_bare {
        draft.run(each_function(snippet::complete));
    }
    draft.run(|text, changes| {
        entities(text).for_each(|entity| match &entity[..] {
            [global] if global.is_global(0) => expressions::forget_in_initializer(global, changes),
            function => expressions::hoist(function, changes),
        })
    });
    draft.run(each_function(numbers::name_disordered));
    draft.run(|text, changes| {
        structs::define(text, changes);
        globals::declare(text, changes);
    });
}

fn each_function(stage: fn(&[Statement], &mut Changes)) -> impl Fn(&[u8], &mut Changes) {
    move |text, changes| {
        entities(text)
            .filter(|entity| entity.len() > 1)
            .for_each(|function| stage(&function, changes));
    }
}
