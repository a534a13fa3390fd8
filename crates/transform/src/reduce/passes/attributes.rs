//! Edits of what qualifies an instruction or function: attributes, bundles and flags.

use irlens_ir::{AttrListId, AttrSetId, Context, Flags, GlobalKind, Module, Op};

use super::Sites;

/// Drops attributes, one to a site. Reading gives an intrinsic its own back, so those stay.
pub(super) fn attributes(module: &mut Module, sites: &mut Sites) {
    let Module { context, functions } = module;
    for id in context.global_order.clone() {
        let mut kind = context[id].kind.clone();
        match &mut kind {
            GlobalKind::Function(head) if head.intrinsic.is_none() => {
                thin_list(context, &mut head.attrs, sites);
            }
            GlobalKind::Variable(variable) => thin_set(context, &mut variable.attrs, sites),
            _ => {}
        }
        context[id].kind = kind;
    }
    for func in functions.values_mut() {
        for inst in func.inst_ids() {
            if let Some(call) = func[inst].op.call_mut() {
                thin_list(context, &mut call.attrs, sites);
            }
        }
    }
}

fn thin_list(context: &mut Context, id: &mut AttrListId, sites: &mut Sites) {
    let mut list = context[*id].clone();
    for set in [&mut list.function, &mut list.result].into_iter().chain(&mut list.params) {
        thin_set(context, set, sites);
    }
    *id = context.attributes.list(list);
}

fn thin_set(context: &mut Context, set: &mut AttrSetId, sites: &mut Sites) {
    let kept: Vec<_> = context[*set].iter().copied().filter(|_| !sites.take()).collect();
    *set = context.attr_set(&kept);
}

/// Drops operand bundles.
pub(super) fn bundles(module: &mut Module, sites: &mut Sites) {
    let Module { context, functions } = module;
    for func in functions.values_mut() {
        for inst in func.inst_ids() {
            let Some(call) = func.call_site(context, inst) else { continue };
            let mut kept = context[call.call.bundles].to_vec();
            let (mut operands, mut at) = (Vec::from_iter(func.operands(inst)), call.args.len());
            let before = kept.len();
            kept.retain(|bundle| {
                let (goes, end) = (sites.take(), at + bundle.inputs as usize);
                if goes {
                    operands.drain(at..end);
                } else {
                    at = end;
                }
                !goes
            });
            if kept.len() < before
                && let Some(call) = func[inst].op.call_mut()
            {
                call.bundles = context.bundles.intern(&kept);
                func.set_operands(inst, &operands);
            }
        }
    }
}

/// Drops flags, tail markers, and the ordering of loads and stores.
pub(super) fn flags(module: &mut Module, sites: &mut Sites) {
    for func in module.functions.values_mut() {
        for inst in func.inst_ids() {
            let inst = &mut func[inst];
            for flag in inst.flags.iter() {
                if sites.take() {
                    inst.flags.remove(flag);
                }
            }
            if !inst.flags.contains(Flags::NUSW) {
                inst.flags.remove(Flags::INBOUNDS);
            }
            match &mut inst.op {
                Op::Call(call) => sites.reset(&mut call.tail, None),
                Op::Load(access) | Op::Store(access) => sites.reset(&mut access.atomic, None),
                _ => {}
            }
        }
    }
}
