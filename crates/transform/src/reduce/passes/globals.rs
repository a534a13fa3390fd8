//! Edits of what is named with `@`, and of the module's header.

use cranelift_entity::EntitySet;
use foldhash::HashSet;
use irlens_ir::{
    CallingConv, ConstId, ConstKind, Context, FuncId, Function, GlobalId, GlobalKind, Linkage,
    Module, Prototype, Symbol, Type, UseId, Value, Variable, Visibility,
};

use super::Sites;
use super::fillers::simplify;
use super::values::all_slots;

/// `module` with no body but that of `function`, and only the globals that this needs. Constants
/// that it reads keep their values, and it keeps its debug information.
pub fn isolate(module: &Module, function: FuncId) -> Module {
    let mut module = module.clone();
    let kept = module.functions[function].global;
    let is_plain_data = |context: &Context, id: GlobalId| {
        let initializer = context[id].variable().and_then(|variable| variable.initializer);
        initializer.is_some_and(|value| {
            context[value].operands().is_empty() && named_global(context, value).is_none()
        })
    };
    for id in module.context.global_order.clone() {
        if id != kept && !module.context[id].is_declaration() && !is_plain_data(&module.context, id)
        {
            declare(&mut module.context, id);
        }
    }
    drop_dead_bodies(&mut module);
    forget_other_blocks(&mut module.context, &mut module.functions[FuncId::at(0)]);
    super::metadata::empty_unit_lists(&mut module.context);
    let used = used_globals(&module);
    module.context.global_order.retain(|&id| id == kept || used.contains(id));
    module
}

/// Puts a plain constant for each operand that holds the address of another function's block.
fn forget_other_blocks(context: &mut Context, func: &mut Function) {
    // A constant's parts are interned before it.
    let mut foreign = EntitySet::new();
    for (id, constant) in context.constants.iter() {
        if matches!(constant.kind, ConstKind::BlockAddress(home, _) if home != func.global)
            || constant.operands().iter().any(|&part| foreign.contains(part))
        {
            foreign.insert(id);
        }
    }
    let is_lost =
        |&slot: &UseId| func[slot].value.as_const().is_some_and(|it| foreign.contains(it));
    for slot in all_slots(func).filter(is_lost).collect::<Vec<_>>() {
        simplify(context, func, slot);
    }
}

/// Turns variables, aliases and ifuncs into declarations.
pub(super) fn definitions(module: &mut Module, sites: &mut Sites) {
    let globals = module.context.live_globals();
    let defined = globals.filter(|(_, it)| it.prototype().is_none() && !it.is_declaration());
    let chosen: Vec<_> = sites.choose(defined.map(|(id, _)| id));
    chosen.into_iter().for_each(|id| declare(&mut module.context, id));
}

/// Turns functions into declarations.
pub(super) fn bodies(module: &mut Module, sites: &mut Sites) {
    let chosen: Vec<_> = sites.choose(module.functions.values().map(|func| func.global));
    chosen.into_iter().for_each(|id| declare(&mut module.context, id));
    drop_dead_bodies(module);
}

/// Deletes the declarations that nothing refers to.
pub(super) fn unused(module: &mut Module, sites: &mut Sites) {
    let (used, context) = (used_globals(module), &mut module.context);
    let stays = |id: GlobalId| used.contains(id) || !context.globals[id].is_declaration();
    context.global_order.retain(|&id| stays(id) || !sites.take());
}

/// Resets linkage, sections, personalities, calling conventions and the like.
pub(super) fn heads(module: &mut Module, sites: &mut Sites) {
    let mut plain_calls = HashSet::default();
    for id in module.context.global_order.clone() {
        let global = &mut module.context[id];
        sites.reset(&mut global.linkage, Linkage::External);
        sites.reset(&mut global.visibility, Visibility::Default);
        sites.reset(&mut global.dll_storage, None);
        sites.reset(&mut global.dso_local, false);
        sites.reset(&mut global.thread_local, None);
        sites.reset(&mut global.unnamed_addr, None);
        sites.reset(&mut global.section, Symbol::EMPTY);
        sites.reset(&mut global.partition, Symbol::EMPTY);
        sites.reset(&mut global.comdat, None);
        sites.reset(&mut global.align, None);
        let Some(prototype) = global.prototype_mut() else { continue };
        sites.reset(&mut prototype.gc, None);
        sites.reset(&mut prototype.prefix, None);
        sites.reset(&mut prototype.prologue, None);
        sites.reset(&mut prototype.personality, None);
        if prototype.convention != CallingConv::C && sites.take() {
            prototype.convention = CallingConv::C;
            plain_calls.insert(id);
        }
    }
    // A call with another convention than its callee's is undefined.
    for func in module.functions.values_mut() {
        for inst in func.inst_ids() {
            let callee = func.call_site(&module.context, inst).and_then(|call| call.function());
            if callee.is_some_and(|(callee, _)| plain_calls.contains(&callee))
                && let Some(call) = func[inst].op.call_mut()
            {
                call.convention = CallingConv::C;
            }
        }
    }
}

/// Drops the file's name, its assembly and its target.
pub(super) fn header(module: &mut Module, sites: &mut Sites) {
    let context = &mut module.context;
    sites.reset(&mut context.source_filename, Vec::new());
    sites.reset(&mut context.module_asm, Vec::new());
    sites.reset(&mut context.triple, Vec::new());
    sites.reset(&mut context.layout_text, Vec::new());
}

/// Makes `id` an external declaration. A body stays in the module until [`drop_dead_bodies`].
fn declare(context: &mut Context, id: GlobalId) {
    let is_function = matches!(context[context[id].value_type], Type::Function(_));
    let global = &mut context[id];
    global.kind =
        match std::mem::replace(&mut global.kind, GlobalKind::Variable(Variable::default())) {
            GlobalKind::Variable(old) => {
                GlobalKind::Variable(Variable { initializer: None, ..old })
            }
            GlobalKind::Function(Prototype { convention, attrs, .. }) => {
                GlobalKind::Function(Prototype { convention, attrs, ..Prototype::default() })
            }
            _ if is_function => GlobalKind::Function(Prototype::default()),
            _ => GlobalKind::Variable(Variable::default()),
        };
    (global.linkage, global.comdat) = (Linkage::External, None);
    global.attachments.clear();
}

fn drop_dead_bodies(module: &mut Module) {
    for (_, func) in std::mem::take(&mut module.functions) {
        let prototype = module.context[func.global].prototype_mut();
        if let Some(body) = prototype.and_then(|prototype| prototype.body.as_mut()) {
            *body = module.functions.push(func);
        }
    }
}

/// The globals that a body, a definition or metadata refers to.
fn used_globals(module: &Module) -> EntitySet<GlobalId> {
    let context = &module.context;
    let mut stack: Vec<_> = context.metadata.constants().collect();
    stack.extend(context.live_globals().flat_map(|(_, global)| global.operands()));
    for func in module.functions.values() {
        for inst in func.all_insts() {
            let recorded = func.records(inst).flat_map(|record| func[record].operands());
            for operand in func.operands(inst).chain(recorded) {
                let values = match operand {
                    Value::Wrapped(wrapped) => func[wrapped].values(),
                    _ => std::slice::from_ref(&operand),
                };
                stack.extend(values.iter().filter_map(|value| value.as_const()));
            }
        }
    }
    let (mut seen, mut used) = (EntitySet::new(), EntitySet::new());
    while let Some(constant) = stack.pop() {
        if seen.insert(constant) {
            stack.extend(context[constant].operands());
            named_global(context, constant).into_iter().for_each(|id| _ = used.insert(id));
        }
    }
    used
}

fn named_global(context: &Context, constant: ConstId) -> Option<GlobalId> {
    match context[constant].kind {
        ConstKind::Global(id)
        | ConstKind::BlockAddress(id, _)
        | ConstKind::DsoLocalEquivalent(id)
        | ConstKind::NoCfi(id) => Some(id),
        _ => None,
    }
}
