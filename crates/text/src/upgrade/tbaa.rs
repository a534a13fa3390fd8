//! Old `!tbaa` tags named a scalar type. Today's name a base type, an access type and an offset.

use irlens_ir::{Context, Md, MdKind, Metadata, Module, NodeId, TypeId};

pub(super) fn upgrade(module: &mut Module) {
    let Module { context, functions } = module;
    let mut attachments = context.metadata.all_attachments().iter();
    if !attachments.any(|it| it.kind == MdKind::TBAA && is_scalar_tag(&context.metadata, it.node)) {
        return;
    }
    for function in functions.values_mut() {
        for inst in function.inst_ids() {
            let list = &mut function[inst].attachments;
            let tag = context.metadata.attached(*list, MdKind::TBAA);
            if let Some(tag) = tag.filter(|&tag| is_scalar_tag(&context.metadata, tag)) {
                let tag = access_tag(context, tag);
                *list = context.metadata.attach(*list, MdKind::TBAA, Some(tag));
            }
        }
    }
}

fn is_scalar_tag(metadata: &Metadata, tag: NodeId) -> bool {
    !matches!(metadata.node(tag).operands, [] | [Md::Node(_), _, _, ..])
}

fn access_tag(context: &mut Context, old: NodeId) -> NodeId {
    let offset = Md::Const(context.int(TypeId::I64, 0));
    let metadata = &mut context.metadata;
    if let [name, parent, immutable] = *metadata.node(old).operands {
        let scalar = Md::Node(metadata.tuple(&[name, parent]));
        return metadata.tuple(&[scalar, scalar, offset, immutable]);
    }
    metadata.tuple(&[Md::Node(old), Md::Node(old), offset])
}
