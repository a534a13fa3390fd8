//! Edits to interned attributes.

use irlens_ir::{AttrList, AttrSetId, Attribute, Context, GlobalId};

/// `set` after `edit`. Of two attributes with one key, the later stays.
pub(super) fn edited(
    context: &mut Context,
    set: AttrSetId,
    edit: impl FnOnce(&mut Vec<Attribute>),
) -> AttrSetId {
    let mut attrs = context[set].to_vec();
    edit(&mut attrs);
    context.attr_set(&attrs)
}

pub(super) fn edit_param(
    context: &mut Context,
    list: &mut AttrList,
    index: usize,
    edit: impl FnOnce(&mut Vec<Attribute>),
) {
    list.params.resize(list.params.len().max(index + 1), AttrSetId::EMPTY);
    list.params[index] = edited(context, list.params[index], edit);
}

/// Edits the attributes of `function`; `None` if it is no function.
pub(super) fn edit_function(
    context: &mut Context,
    function: GlobalId,
    edit: impl FnOnce(&mut Context, &mut AttrList),
) -> Option<()> {
    let mut list = context[context[function].prototype()?.attrs].clone();
    edit(context, &mut list);
    context[function].prototype_mut()?.attrs = context.attributes.list(list);
    Some(())
}

/// The value of the string attribute `key` of `function`.
pub(super) fn string<'a>(context: &'a Context, function: GlobalId, key: &str) -> Option<&'a [u8]> {
    context.string_attr(context[context[function].prototype()?.attrs].function, key)
}

/// Sets the string attribute `key` of `function`, or removes it.
pub(super) fn set_string(
    context: &mut Context,
    function: GlobalId,
    key: &str,
    value: Option<&[u8]>,
) -> Option<()> {
    let key = context.symbols.intern(key.as_bytes());
    let new = value.map(|value| Attribute::String(key, context.symbols.intern(value)));
    edit_function(context, function, |context, list| {
        list.function = edited(context, list.function, |attrs| {
            attrs.retain(|attr| !matches!(*attr, Attribute::String(name, _) if name == key));
            attrs.extend(new);
        });
    })
}
