//! Aliases and ifuncs.

use irlens_ir::{ConstId, ConstKind, Context, GlobalId, GlobalKind, Linkage, Through};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::error::{Check, Place};
use crate::query::is_declaration_for_linker;
use crate::scope::Scope;

pub(crate) fn check_alias(scope: &Scope, id: GlobalId, aliasee: ConstId) -> Check {
    let (context, alias) = (scope.context, &scope.context[id]);
    check_linkage(scope, id, "an alias")?;
    let (ty, direct) = (context[aliasee].ty, context[aliasee].as_global());
    ensure!(
        scope,
        context.types.address_space(ty) == Some(alias.address_space),
        "alias-target",
        "{} is in another address space than its target, a {}",
        id,
        ty
    );
    ensure!(
        scope,
        direct.is_some() || matches!(context[aliasee].kind, ConstKind::Expr(_)),
        "alias-target",
        "{} must stand for a global or an expression, not {}",
        id,
        aliasee
    );
    if alias.linkage == Linkage::AvailableExternally {
        ensure!(
            scope,
            direct.is_some_and(|target| context[target].linkage == alias.linkage),
            "alias-target",
            "{} is `available_externally`, so it must stand for a global that is too",
            id
        );
        return Ok(());
    }
    for target in globals_in(context, aliasee) {
        ensure!(scope, !is_declaration_for_linker(&context[target]), "alias-target",
            "{} stands for {}, which is not defined in this object file", id, target;
            related(Place::Global(target), "its target"));
    }
    if let Some(target) =
        direct.filter(|&target| matches!(context[target].kind, GlobalKind::Alias(_)))
    {
        ensure!(scope, !scope.is_interposable(&context[target]), "alias-target",
            "{} stands for the alias {}, which the linker may replace", id, target;
            related(Place::Global(target), "its target"));
    }
    Ok(())
}

pub(crate) fn check_ifunc(scope: &Scope, id: GlobalId, resolver: ConstId) -> Check {
    let (context, types) = (scope.context, &scope.context.types);
    check_linkage(scope, id, "an ifunc")?;
    let Some(function) = scope.function_at(scope.strip(resolver.into(), Through::Aliases)) else {
        fail!(
            scope,
            "ifunc-resolver",
            "the resolver of {} must be a function, not {}",
            id,
            resolver
        );
    };
    let place = Place::Global(function);
    ensure!(scope, !is_declaration_for_linker(&context[function]), "ifunc-resolver",
        "the resolver {} is not defined in this object file", function; related(place, "the resolver"));
    ensure!(scope, types.is_ptr(types.signature(context[function].value_type).result), "ifunc-resolver",
        "the resolver {} must return a pointer", function; related(place, "the resolver"));
    ensure!(
        scope,
        types.address_space(context[resolver].ty) == Some(context[id].address_space),
        "ifunc-resolver",
        "{} is in another address space than its resolver",
        id
    );
    Ok(())
}

fn check_linkage(scope: &Scope, id: GlobalId, what: &str) -> Check {
    let global = &scope.context[id];
    let allowed = match global.linkage {
        Linkage::Common | Linkage::Appending | Linkage::ExternWeak => false,
        Linkage::AvailableExternally => matches!(global.kind, GlobalKind::Alias(_)),
        _ => true,
    };
    ensure!(
        scope,
        allowed,
        "linkage",
        "{} is {what}, so it cannot be {}",
        id,
        global.linkage.name()
    );
    Ok(())
}

pub(crate) fn check_cycles(scope: &Scope) {
    let node = |global: GlobalId| NodeIndex::new(global.index());
    let mut graph = DiGraph::<(), ()>::new();
    for (id, global) in scope.context.live_globals() {
        if let GlobalKind::Alias(aliasee) = global.kind {
            let targets = globals_in(scope.context, aliasee);
            graph.extend_with_edges(targets.map(|target| (node(id), node(target))));
        }
    }
    for group in kosaraju_scc(&graph) {
        let first = *group.iter().min().expect("a component has a member");
        if group.len() > 1 || graph.contains_edge(first, first) {
            let alias = GlobalId::at(first.index());
            let error =
                fault!(scope, "alias-cycle", "the alias {} stands, in the end, for itself", alias);
            scope.report(Place::Global(alias), error);
        }
    }
}

/// The globals that a constant names.
fn globals_in(context: &Context, root: ConstId) -> impl Iterator<Item = GlobalId> {
    let mut stack = vec![root];
    let constants = std::iter::from_fn(move || {
        let constant = &context[stack.pop()?];
        stack.extend(constant.operands());
        Some(constant)
    });
    constants.filter_map(|constant| constant.as_global())
}
