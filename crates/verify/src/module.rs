//! Walks a module: functions first, then the other globals, then named metadata.
//!
//! The order is LLVM's, and it matters in one respect: a node may hold a `DILocation` or not
//! according to the first place that leads to it.

use irlens_ir::{FuncId, GlobalKind, Module};

use crate::debug::DebugInfo;
use crate::error::Place;
use crate::function::{self, Shared};
use crate::scope::Run;
use crate::{aliases, globals, intrinsics, named_metadata, prototypes};

pub(crate) fn check(run: &Run, module: &Module) {
    let mut shared = Shared::default();
    shared.debug = DebugInfo::for_module(&module.context);
    let mut intrinsic_calls = Vec::new();
    check_globals(run, &mut shared, |shared, body| {
        let calls = function::check(run, shared, &module.functions[body]);
        intrinsic_calls.extend(calls.into_iter().map(|(inst, callee)| (body, inst, callee)));
    });
    let scope = run.scope(None);
    scope.note(Place::Module, intrinsics::check_module(&scope, module, &intrinsic_calls));
}

/// Checks all that is outside bodies, and hands each body to `check_body` in its turn.
pub(crate) fn check_globals(
    run: &Run,
    shared: &mut Shared,
    mut check_body: impl FnMut(&mut Shared, FuncId),
) {
    let scope = run.scope(None);
    let context = scope.context;
    for (id, global) in context.live_globals() {
        let Some(prototype) = global.prototype() else { continue };
        prototypes::check(&scope, &mut shared.attributes, id, prototype);
        shared.debug.check_global(&scope, id);
        if let Some(body) = prototype.body {
            check_body(shared, body);
        }
    }
    for (id, global) in context.live_globals() {
        let place = Place::Global(id);
        globals::check(&scope, id);
        match global.kind {
            GlobalKind::Function(_) => {}
            GlobalKind::Alias(target) => {
                _ = scope.note(place, aliases::check_alias(&scope, id, target))
            }
            GlobalKind::Variable(_) => shared.debug.check_global(&scope, id),
            GlobalKind::IFunc(resolver) => {
                scope.note(place, aliases::check_ifunc(&scope, id, resolver));
                shared.debug.check_global(&scope, id);
            }
        }
        for constant in global.operands() {
            shared.constants.check(&scope, place, constant);
        }
    }
    aliases::check_cycles(&scope);
    globals::check_comdats(&scope);
    named_metadata::check(&scope, &mut shared.attachments);
    shared.debug.finish_module(&scope);
}
