//! What a value's definition says about it wherever it is used, after LLVM's `ValueTracking`.
//!
//! Each search looks only as far as LLVM's does, so that LazyValueInfo is credited with no more
//! than it knows.

mod known_bits;
mod nonzero;
mod poison;
mod undef;

use std::cell::RefCell;

use foldhash::HashMap;
use irlens_ir::{AttrKind, Attribute, Context, Flags, Function, InstId, MdKind, Op, Value};

pub(super) use self::undef::is_vouched_for;
use super::Range;
use super::bits::Bits;
use super::body::Body;

/// How deep LLVM's recursive helpers look.
pub(super) const MAX_DEPTH: u32 = 6;

/// Answers by depth, so that wide phis do not multiply the work.
type Memo<K, V> = RefCell<HashMap<(K, u32), V>>;

/// Answers for the values of one function. They hold wherever the value is not poison.
pub(crate) struct Tracker<'f> {
    pub(super) body: Body<'f>,
    phis: Memo<InstId, Bits>,
    nonzero: Memo<InstId, bool>,
    defined: Memo<Value, bool>,
}

impl<'f> Tracker<'f> {
    pub fn new(context: &'f Context, function: &'f Function) -> Self {
        let (phis, nonzero, defined) = Default::default();
        Self { body: Body { context, function }, phis, nonzero, defined }
    }
}

/// The range that an attribute or `!range` gives `value`.
pub(super) fn declared_range(body: Body, value: Value) -> Option<Range> {
    let context = body.context;
    let of_attribute = |attribute| {
        let Attribute::Range(lower, upper) = attribute else { return None };
        Some(Range::of_attribute(
            context[lower].as_int()?.clone(),
            context[upper].as_int()?.clone(),
        ))
    };
    let of_set = |set| of_attribute(context.attributes.get(set, AttrKind::Range)?);
    let inst = match value {
        Value::Arg(arg) => return of_set(body.parameter_attrs(arg.index())),
        _ => value.as_inst()?,
    };
    if let Some(site) = body.call(inst) {
        let lists = std::iter::once(site.call.attrs).chain(site.function().map(|it| it.1.attrs));
        let ranges = lists.filter_map(|list| of_set(context[list].result));
        if let Some(range) = ranges.reduce(|a, b| a.intersection(&b)) {
            return Some(range);
        }
    }
    let node = body.attached(inst, MdKind::RANGE).filter(|_| body.is_scalar_int(value))?;
    let intervals = context.metadata.node(node).elements().chunks_exact(2).filter_map(|pair| {
        Some(Range::new(context.md_int(pair[0])?.clone(), context.md_int(pair[1])?.clone()))
    });
    intervals.reduce(|all, interval| all.union(&interval))
}

/// Whether control always passes from `inst` to the next instruction.
pub(super) fn always_continues(body: Body, inst: InstId) -> bool {
    let data = &body.function[inst];
    match body.call(inst) {
        Some(site) => [AttrKind::NoUnwind, AttrKind::WillReturn]
            .iter()
            .all(|&it| site.function_attr(it).is_some()),
        None => !matches!(data.op, Op::Store(_)) || !data.flags.contains(Flags::VOLATILE),
    }
}
