//! What LLVM 22 does to a module between reading its text and verifying it: intrinsics get their
//! declarations and attributes, and what older releases wrote takes today's form.
//!
//! A module with nothing outdated costs a look at each global and flag, and none at its bodies.

mod annotations;
mod attributes;
mod branch_protection;
mod declarations;
mod flags;
mod intrinsics;
mod rewriter;
mod rules;
mod tbaa;

use irlens_ir::{Context, GlobalId, Module};

use crate::{ParseError, SourceMap, Span};

/// Upgrades `module`. `undeclared` holds the placeholder and first use of each name that starts
/// with `llvm.` and was used without being declared.
pub(crate) fn run(
    module: &mut Module,
    source: &mut SourceMap,
    undeclared: &[(GlobalId, Span)],
) -> Vec<ParseError> {
    let errors = intrinsics::run(module, source, undeclared);
    tbaa::upgrade(module);
    let context = &mut module.context;
    if let Some(mut flags) = flags::Flags::of(context) {
        flags.upgrade();
    }
    annotations::upgrade(context);
    trim_category_sections(context);
    branch_protection::upgrade(context);
    errors
}

/// Where `!name` is among the named metadata.
fn named_position(context: &Context, name: &str) -> Option<usize> {
    context.metadata.named.iter().position(|named| context[named.name] == *name.as_bytes())
}

/// The section of Objective-C's category lists has no spaces around its commas now.
fn trim_category_sections(context: &mut Context) {
    let Context { globals, symbols, .. } = context;
    for variable in globals.values_mut().filter(|global| global.variable().is_some()) {
        let section = &symbols[variable.section];
        if section.starts_with(b"__DATA, __objc_catlist") {
            let parts: Vec<_> =
                section.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).collect();
            variable.section = symbols.intern(&parts.join(&b','));
        }
    }
}
