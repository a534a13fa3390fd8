//! Walks a module: functions first, then the other globals, then named metadata.
//!
//! The order is LLVM's, and it matters in one respect: a node may hold a `DILocation` or not
//! according to the first place that leads to it.

use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{FuncId, GlobalKind, InstId, Module};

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
        intrinsic_calls.extend(check_body(run, shared, module, body));
    });
    let scope = run.scope(None);
    scope.note(Place::Module, intrinsics::check_module(&scope, module, &intrinsic_calls));
}

/// Checks one body, and gives its sound calls of intrinsics.
pub(crate) fn check_body(
    run: &Run,
    shared: &mut Shared,
    module: &Module,
    body: FuncId,
) -> impl Iterator<Item = (FuncId, InstId, Intrinsic)> + use<> {
    let calls = function::check(run, shared, &module.functions[body]);
    calls.into_iter().map(move |(inst, callee)| (body, inst, callee))
}

/// Checks all that is outside bodies, and hands each body to `on_body` in its turn.
pub(crate) fn check_globals(
    run: &Run,
    shared: &mut Shared,
    mut on_body: impl FnMut(&mut Shared, FuncId),
) {
    let scope = run.scope(None);
    let context = scope.context;
    for (id, global) in context.live_globals() {
        let Some(prototype) = global.prototype() else { continue };
        prototypes::check(&scope, &mut shared.attributes, id, prototype);
        shared.debug.check_global(&scope, id);
        if let Some(body) = prototype.body {
            on_body(shared, body);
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
