//! Walks a module: functions first, then the other globals, then named metadata.
//!
//! The order is LLVM's, and it matters in one respect: a node may hold a `DILocation` or not
//! according to the first place that leads to it.

use irlens_ir::{GlobalKind, Module};

use crate::debug::DebugInfo;
use crate::error::Place;
use crate::function::{self, Shared};
use crate::scope::Run;
use crate::{aliases, globals, intrinsics, named_metadata, prototypes};

pub(crate) fn check(run: &Run, module: &Module) {
    let (context, scope) = (&module.context, run.scope(None));
    let mut shared = Shared::default();
    shared.debug = DebugInfo::for_module(context);
    let mut intrinsic_calls = Vec::new();
    for (id, global) in context.live_globals() {
        let Some(prototype) = global.prototype() else { continue };
        prototypes::check(&scope, &mut shared.attributes, id, prototype);
        shared.debug.check_global(&scope, id);
        if let Some(body) = prototype.body {
            let calls = function::check(run, &mut shared, &module.functions[body]);
            intrinsic_calls.extend(calls.into_iter().map(|(inst, callee)| (body, inst, callee)));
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
    scope.note(Place::Module, intrinsics::check_module(&scope, module, &intrinsic_calls));
}
