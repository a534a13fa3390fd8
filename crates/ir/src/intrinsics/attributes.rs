//! The attributes that LLVM puts on an intrinsic's declaration, whatever the text says.

use smallvec::SmallVec;

use super::Intrinsic;
use crate::{AttrKind, AttrList, AttrListId, AttrSetId, Attribute, Context, TypeId};

const FUNCTION_ATTRIBUTES: &str = include_str!("../../data/function-attributes.txt");
const VALUE_ATTRIBUTES: &str = include_str!("../../data/value-attributes.txt");

impl Intrinsic {
    /// The attributes of a declaration whose function type `ty` matches the signature.
    pub fn attributes(self, context: &mut Context, ty: TypeId) -> AttrListId {
        let [_, on_function, on_values, _] = self.fields();
        let function = read_set(context, line(FUNCTION_ATTRIBUTES, on_function), ty);
        let value_types: SmallVec<[TypeId; 8]> = context.types.parts(ty).collect();
        let mut values = line(VALUE_ATTRIBUTES, on_values)
            .split(',')
            .zip(value_types)
            .map(|(set, ty)| read_set(context, set, ty));
        let result = values.next().unwrap_or_default();
        let params = values.collect();
        context.attributes.list(AttrList { function, result, params })
    }
}

fn line(table: &'static str, number: &str) -> &'static str {
    let found = number.parse().ok().and_then(|number| table.lines().nth(number));
    found.expect("the tables were generated together")
}

/// The set that `text` lists for a value of type `ty`.
fn read_set(context: &mut Context, text: &str, ty: TypeId) -> AttrSetId {
    let read = |word| read_attribute(context, word, ty).expect("the table holds known attributes");
    let attrs: SmallVec<[Attribute; 8]> = text.split_ascii_whitespace().map(read).collect();
    context.attr_set(&attrs)
}

fn read_attribute(context: &mut Context, word: &str, ty: TypeId) -> Option<Attribute> {
    let Some((keyword, value)) = word.split_once('=') else {
        return AttrKind::from_name(word.as_bytes()).map(Attribute::Flag);
    };
    let Some((lower, upper)) = value.split_once(':') else {
        return Some(Attribute::Int(AttrKind::from_name(keyword.as_bytes())?, value.parse().ok()?));
    };
    let lane = context.types.scalar(ty);
    let mut bound = |digits: &str| Some(context.int(lane, digits.parse().ok()?));
    Some(Attribute::Range(bound(lower)?, bound(upper)?))
}
