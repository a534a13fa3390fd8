//! Debug records, and values wrapped as metadata. Neither counts as a use.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;
use foldhash::HashMap;

use super::layout::Ends;
use super::mapping::map_node;
use super::{Function, InstId, Value};
use crate::NodeId;
use crate::keyword::keywords;

crate::ids! {
    /// A [`DebugRecord`].
    pub struct RecordId;
    /// A [`Wrapped`].
    pub struct WrappedId;
}

/// Values as metadata. An erased instruction among them stands for `poison`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wrapped {
    /// `i32 %x`
    One(Value),
    /// `!DIArgList(i32 %x, i32 %y)`
    List(Box<[Value]>),
}

impl Wrapped {
    /// The values.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::List(values) => values,
        }
    }

    fn values_mut(&mut self) -> &mut [Value] {
        match self {
            Self::One(value) => std::slice::from_mut(value),
            Self::List(values) => values,
        }
    }
}

keywords! {
    /// A kind of debug record.
    pub enum RecordKind {
        Value = "dbg_value", Declare = "dbg_declare", DeclareValue = "dbg_declare_value",
        Assign = "dbg_assign", Label = "dbg_label",
    }
}

/// `#dbg_value(…)` and its kin, which stand before an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugRecord {
    /// Which record it is.
    pub kind: RecordKind,
    /// The variable, or the label.
    pub subject: NodeId,
    /// Where the variable is (a value of type `metadata`), and the expression. A label has none.
    pub location: Option<(Value, NodeId)>,
    /// What only a `#dbg_assign` has.
    pub assignment: Option<Assignment>,
    /// The source position.
    pub debug_loc: Option<NodeId>,
}

/// The store that a `#dbg_assign` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The `DIAssignID`.
    pub id: NodeId,
    /// The address, a value of type `metadata`.
    pub address: Value,
    /// The expression applied to the address.
    pub expression: NodeId,
}

impl DebugRecord {
    /// What stands between its parentheses, in order.
    pub fn operands(&self) -> impl Iterator<Item = Value> + use<> {
        let (location, assignment) = (self.location, self.assignment);
        let operands = [
            location.map(|(value, _)| value),
            Some(Value::Node(self.subject)),
            location.map(|(_, expression)| Value::Node(expression)),
            assignment.map(|assignment| Value::Node(assignment.id)),
            assignment.map(|assignment| assignment.address),
            assignment.map(|assignment| Value::Node(assignment.expression)),
            self.debug_loc.map(Value::Node),
        ];
        operands.into_iter().flatten()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct DebugData {
    /// Each record, with the next before the same instruction.
    records: PrimaryMap<RecordId, (DebugRecord, Option<RecordId>)>,
    wrapped: PrimaryMap<WrappedId, Wrapped>,
    /// Where each value is wrapped, for the first `indexed` entries of `wrapped`. Only edits ask.
    wrappers: HashMap<Value, Vec<WrappedId>>,
    indexed: usize,
}

impl DebugData {
    pub(super) fn clear(&mut self) {
        self.records.clear();
        self.wrapped.clear();
        self.wrappers.clear();
        self.indexed = 0;
    }

    /// Maps the values and nodes in records, and the wrapped values.
    pub(super) fn map(&mut self, mut map: impl FnMut(Value) -> Value) {
        let values = self.wrapped.values_mut().flat_map(Wrapped::values_mut);
        values.for_each(|value| *value = map(*value));
        (self.wrappers, self.indexed) = Default::default();
        for (record, _) in self.records.values_mut() {
            record.subject = map_node(&mut map, record.subject);
            record.debug_loc = record.debug_loc.map(|node| map_node(&mut map, node));
            if let Some((value, expression)) = &mut record.location {
                (*value, *expression) = (map(*value), map_node(&mut map, *expression));
            }
            if let Some(Assignment { id, address, expression }) = &mut record.assignment {
                (*id, *expression) = (map_node(&mut map, *id), map_node(&mut map, *expression));
                *address = map(*address);
            }
        }
    }

    pub(super) fn replace_wrapped(&mut self, old: Value, new: Value) {
        for id in (self.indexed..self.wrapped.len()).map(WrappedId::at) {
            for &value in self.wrapped[id].values() {
                self.wrappers.entry(value).or_default().push(id);
            }
        }
        self.indexed = self.wrapped.len();
        let Some(wrappers) = self.wrappers.remove(&old) else { return };
        for &id in &wrappers {
            let values = self.wrapped[id].values_mut().iter_mut();
            values.filter(|value| **value == old).for_each(|value| *value = new);
        }
        self.wrappers.entry(new).or_default().extend(wrappers);
    }
}

impl Function {
    /// `values` as an operand of type `metadata`.
    pub fn wrap(&mut self, values: Wrapped) -> Value {
        Value::Wrapped(self.debug.wrapped.push(values))
    }

    /// The debug records before `inst`, in order.
    #[inline]
    pub fn records(&self, inst: InstId) -> impl Iterator<Item = RecordId> + Clone {
        successors(self.insts[inst].records.first, |&id| self.debug.records[id].1)
    }

    /// Adds a record just before `inst`, after any that it has.
    pub fn push_record(&mut self, inst: InstId, record: DebugRecord) -> RecordId {
        let id = self.debug.records.push((record, None));
        let ends = &mut self.insts[inst].records;
        let link = ends.last.map_or(&mut ends.first, |last| &mut self.debug.records[last].1);
        *link = Some(id);
        ends.last = Some(id);
        id
    }

    /// Moves the records of `from` to `to`, ahead of any that it has.
    pub fn move_records(&mut self, from: InstId, to: InstId) {
        let moved = std::mem::take(&mut self.insts[from].records);
        let Some(last) = moved.last else { return };
        let kept = self.insts[to].records;
        self.debug.records[last].1 = kept.first;
        self.insts[to].records = Ends { first: moved.first, last: kept.last.or(moved.last) };
    }

    /// Deletes the records before `inst`.
    pub fn clear_records(&mut self, inst: InstId) {
        self.insts[inst].records = Ends::default();
    }
}

impl Index<RecordId> for Function {
    type Output = DebugRecord;

    #[inline]
    fn index(&self, id: RecordId) -> &DebugRecord {
        &self.debug.records[id].0
    }
}

impl IndexMut<RecordId> for Function {
    fn index_mut(&mut self, id: RecordId) -> &mut DebugRecord {
        &mut self.debug.records[id].0
    }
}

impl Index<WrappedId> for Function {
    type Output = Wrapped;

    #[inline]
    fn index(&self, id: WrappedId) -> &Wrapped {
        &self.debug.wrapped[id]
    }
}
