//! Most of `!nvvm.annotations` has become calling conventions and attributes.

use foldhash::HashSet;
use irlens_ir::{AttrKind, Attribute, CallingConv, Context, GlobalId, Md, NodeId, Symbol};

use super::attributes::{edit_function, edit_param, edited, set_string, string};

pub(super) fn upgrade(context: &mut Context) {
    let Some(position) = super::named_position(context, "nvvm.annotations") else { return };
    let mut seen = HashSet::default();
    let nodes = std::mem::take(&mut context.metadata.named[position].nodes);
    let unique = nodes.into_iter().filter(|&node| seen.insert(node));
    context.metadata.named[position].nodes =
        unique.filter_map(|node| apply_all(context, node)).collect();
}

/// Applies `!{ptr @global, !"key", value, …}`, and returns what is left of it.
fn apply_all(context: &mut Context, node: NodeId) -> Option<NodeId> {
    let operands = context.metadata.node(node).operands.to_vec();
    let (&subject, pairs) = operands.split_first()?;
    let global = context[subject.as_const()?].as_global()?;
    let mut left = vec![subject];
    for pair in pairs.chunks(2) {
        if apply(context, global, pair).is_none() {
            left.extend(pair);
        }
    }
    (left.len() > 1).then(|| context.metadata.tuple(&left))
}

/// `None` if the annotation stays one.
fn apply(context: &mut Context, function: GlobalId, pair: &[Md]) -> Option<()> {
    let &[key, value] = pair else { return None };
    let key = str::from_utf8(context.md_string(key)?).ok()?.to_owned();
    if key == "grid_constant" {
        let mark = Attribute::String(context.symbols.intern(b"nvvm.grid_constant"), Symbol::EMPTY);
        let places = context.metadata.node(value.as_node()?).operands.to_vec();
        let mut places = places.into_iter();
        return places.try_for_each(|place| {
            add_at(context, function, context.md_int(place)?.to_u64()?, mark)
        });
    }
    let number = context.md_int(value)?.to_u64()?;
    let digits = number.to_string();
    match key.as_str() {
        "kernel" if number == 0 => {}
        "kernel" => context[function].prototype_mut()?.convention = CallingConv::PTX_KERNEL,
        "align" => {
            let bytes = Some(number & 0xffff).filter(|bytes| bytes.is_power_of_two())?;
            add_at(
                context,
                function,
                number >> 16,
                Attribute::Int(AttrKind::StackAlignment, bytes),
            )?;
        }
        "maxclusterrank" | "minctasm" | "maxnreg" | "cluster_max_blocks" => {
            let name = key.replace("cluster_max_blocks", "maxclusterrank");
            set_string(context, function, &format!("nvvm.{name}"), Some(digits.as_bytes()))?;
        }
        _ => set_extent(context, function, &key, digits.as_bytes())?,
    }
    Some(())
}

/// Adds `attr` to the result, at `place` 0, or to the parameter at `place` counted from 1.
fn add_at(context: &mut Context, function: GlobalId, place: u64, attr: Attribute) -> Option<()> {
    context[function].prototype()?;
    let params = context.types.signature(context[function].value_type).params.len();
    let place = usize::try_from(place).ok().filter(|&place| place <= params)?;
    edit_function(context, function, |context, list| match place.checked_sub(1) {
        Some(index) => edit_param(context, list, index, |attrs| attrs.push(attr)),
        None => list.result = edited(context, list.result, |attrs| attrs.push(attr)),
    })
}

/// Sets one axis in an attribute of the form `x,y,z`, where a missing axis is 1.
fn set_extent(context: &mut Context, function: GlobalId, key: &str, extent: &[u8]) -> Option<()> {
    let axis = ['x', 'y', 'z'].into_iter().position(|axis| key.ends_with(axis))?;
    let name = match &key[..key.len() - 1] {
        "maxntid" => "nvvm.maxntid",
        "reqntid" => "nvvm.reqntid",
        "cluster_dim_" => "nvvm.cluster_dim",
        _ => return None,
    };
    let old =
        string(context, function, name).into_iter().flat_map(|old| old.split(|&byte| byte == b','));
    let mut extents: Vec<_> = old.map(<[u8]>::trim_ascii).take(3).collect();
    extents.resize(extents.len().max(axis + 1), b"1");
    extents[axis] = extent;
    let joined = extents.join(&b',');
    set_string(context, function, name, Some(&joined))
}
