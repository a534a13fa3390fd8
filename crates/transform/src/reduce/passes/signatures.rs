//! Edits of function types, which take the direct calls along.

use foldhash::HashMap;
use irlens_ir::{
    ArgId, AttachmentsId, AttrListId, AttrSetId, Context, Flags, Function, GlobalId, InstId,
    Module, Op, Type, TypeId, Value,
};

use super::Sites;
use super::fillers::{release, stand_in};

/// How the type of one function changes.
#[derive(Default)]
pub(super) struct Reshaping {
    /// The parameters that go, in ascending order.
    dropped: Vec<usize>,
    /// The types of new ones at the end, which the body has already.
    added: Vec<TypeId>,
    drops_result: bool,
}

/// Drops results, and the parameters that no body uses.
pub(super) fn unused(module: &mut Module, sites: &mut Sites) {
    let mut plans = HashMap::default();
    for (id, global) in module.context.live_globals() {
        if global.prototype().is_none_or(|prototype| prototype.intrinsic.is_some()) {
            continue;
        }
        let signature = module.context.types.signature(global.value_type);
        let is_unused = |&index: &usize| {
            module.body(id).is_none_or(|body| body.uses(ArgId::at(index)).next().is_none())
        };
        let drops_result = signature.result != TypeId::VOID && sites.take();
        let dropped: Vec<_> = sites.choose((0..signature.params.len()).filter(is_unused));
        if drops_result || !dropped.is_empty() {
            plans.insert(id, Reshaping { dropped, drops_result, added: Vec::new() });
        }
    }
    reshape(module, &plans);
}

/// Gives the body a parameter, and notes it for [`reshape`].
pub(super) fn add_parameter(func: &mut Function, plan: &mut Reshaping, ty: TypeId) -> Value {
    plan.added.push(ty);
    func.push_arg(ty).into()
}

/// Carries out `plans` on prototypes, bodies and calls.
pub(super) fn reshape(module: &mut Module, plans: &HashMap<GlobalId, Reshaping>) {
    let Module { context, functions } = module;
    for func in functions.values_mut().filter(|_| !plans.is_empty()) {
        for inst in func.all_insts().collect::<Vec<_>>() {
            let callee = func.call_site(context, inst).and_then(|call| call.function());
            if let Some(plan) = callee.and_then(|(callee, _)| plans.get(&callee)) {
                plan.edit_call(context, func, inst);
            }
        }
        if let Some(plan) = plans.get(&func.global) {
            plan.edit_body(context, func);
        }
    }
    for id in context.global_order.clone() {
        let (Some(plan), Some(head)) = (plans.get(&id), context[id].prototype()) else { continue };
        let (ty, attrs) = plan.edit_type(context, context[id].value_type, head.attrs);
        context[id].value_type = ty;
        context[id].prototype_mut().expect("it is a function").attrs = attrs;
    }
}

impl Reshaping {
    /// Edits a list with an item for each of `fixed` parameters, and perhaps more after them.
    fn edit_list<T>(&self, list: &mut Vec<T>, fixed: usize, added: impl IntoIterator<Item = T>) {
        list.splice(fixed..fixed, added);
        let mut indices = 0..;
        list.retain(|_| indices.next().is_some_and(|it| self.dropped.binary_search(&it).is_err()));
    }

    fn edit_type(
        &self,
        context: &mut Context,
        ty: TypeId,
        attrs: AttrListId,
    ) -> (TypeId, AttrListId) {
        let (mut signature, mut attrs) =
            (context.types.signature(ty).clone(), context[attrs].clone());
        let (mut params, mut sets) = (signature.params.to_vec(), attrs.params.to_vec());
        let fixed = params.len();
        sets.resize(sets.len().max(fixed), AttrSetId::EMPTY);
        self.edit_list(&mut params, fixed, self.added.iter().copied());
        self.edit_list(&mut sets, fixed, self.added.iter().map(|_| AttrSetId::EMPTY));
        (signature.params, attrs.params) = (params.into(), sets.into());
        if self.drops_result {
            (signature.result, attrs.result) = (TypeId::VOID, AttrSetId::EMPTY);
        }
        (context.types.intern(Type::Function(signature)), context.attributes.list(attrs))
    }

    fn edit_call(&self, context: &mut Context, func: &mut Function, inst: InstId) {
        let call = func[inst].op.call_mut().expect("it is a call");
        let fixed = context.types.signature(call.signature).params.len();
        (call.signature, call.attrs) = self.edit_type(context, call.signature, call.attrs);
        let mut operands: Vec<_> = func.operands(inst).collect();
        self.edit_list(&mut operands, fixed, self.added.iter().map(|&ty| stand_in(context, ty)));
        func.set_operands(inst, &operands);
        if self.drops_result {
            release(context, func, inst.into());
            let none = stand_in(context, func[inst].ty);
            func.replace_uses(inst.into(), none);
            func.clear_name(inst);
            let call = &mut func[inst];
            (call.ty, call.flags, call.attachments) =
                (TypeId::VOID, Flags::empty(), AttachmentsId::NONE);
        }
    }

    fn edit_body(&self, context: &mut Context, func: &mut Function) {
        for &index in self.dropped.iter().rev() {
            // Only debug records can still mention it.
            let arg = ArgId::at(index);
            let lost = context.poison(func.type_of(context, arg.into()));
            func.replace_uses(arg.into(), lost.into());
            func.remove_arg(arg);
        }
        for inst in func.inst_ids() {
            if self.drops_result && func[inst].op == Op::Ret {
                func.set_operands(inst, &[]);
            }
        }
    }
}
