//! The table of what a step may do, and how often.

use irlens_ir::Inst;

use super::random::Random;
use super::site::{Operands, Site};
use super::{Change, aggregates, arithmetic, calls, edits, memory, splits};

/// A kind of mutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// Adds integer arithmetic or logic.
    Integer,
    /// Adds floating-point arithmetic.
    Float,
    /// Adds an `icmp` or `fcmp`.
    Compare,
    /// Adds a conversion.
    Cast,
    /// Adds a `select` or `freeze`.
    Select,
    /// Adds an `alloca`, a `getelementptr` or an access.
    Memory,
    /// Adds an `extractvalue` or `insertvalue`.
    Aggregate,
    /// Adds an operation on lanes.
    Vector,
    /// Adds a call to a function of the module.
    Call,
    /// Deletes an instruction.
    Delete,
    /// Changes a flag or a predicate.
    Flags,
    /// Replaces an operand.
    Operand,
    /// Splits a block, an edge or some predecessors.
    Split,
}

/// A new instruction, before it has a place.
pub(super) type Built = Option<(Inst, Operands)>;

#[derive(Clone, Copy)]
enum Action {
    /// Builds an instruction to go before the site.
    Insert(fn(&mut Site) -> Built),
    /// Changes what is there, or else changes nothing and returns `None`.
    Edit(fn(&mut Site) -> Option<Change>),
}

#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    weight: usize,
    pub(super) family: Family,
    action: Action,
}

impl Descriptor {
    pub(super) fn apply(self, site: &mut Site) -> Option<Change> {
        match self.action {
            Action::Insert(build) if site.has_room() => {
                let (inst, operands) = build(site)?;
                Some(site.insert(inst, &operands))
            }
            Action::Insert(_) => None,
            Action::Edit(edit) => edit(site),
        }
    }
}

const fn insert(weight: usize, family: Family, build: fn(&mut Site) -> Built) -> Descriptor {
    Descriptor { weight, family, action: Action::Insert(build) }
}

const fn edit(weight: usize, family: Family, edit: fn(&mut Site) -> Option<Change>) -> Descriptor {
    Descriptor { weight, family, action: Action::Edit(edit) }
}

/// Those that often find nothing to do weigh more than their share of the steps.
const DESCRIPTORS: [Descriptor; 26] = [
    insert(10, Family::Integer, arithmetic::integer),
    insert(4, Family::Float, arithmetic::float),
    insert(1, Family::Float, arithmetic::negation),
    insert(4, Family::Compare, arithmetic::integer_compare),
    insert(2, Family::Compare, arithmetic::float_compare),
    insert(6, Family::Cast, arithmetic::cast),
    insert(4, Family::Select, arithmetic::select),
    insert(1, Family::Select, arithmetic::freeze),
    insert(2, Family::Memory, memory::alloca),
    insert(2, Family::Memory, memory::address),
    insert(3, Family::Memory, memory::load),
    insert(3, Family::Memory, memory::store),
    insert(2, Family::Memory, memory::atomic),
    insert(2, Family::Aggregate, aggregates::extract_value),
    insert(2, Family::Aggregate, aggregates::insert_value),
    insert(2, Family::Vector, aggregates::extract_element),
    insert(2, Family::Vector, aggregates::insert_element),
    insert(1, Family::Vector, aggregates::shuffle),
    insert(6, Family::Call, calls::call),
    edit(10, Family::Delete, edits::delete),
    edit(10, Family::Flags, edits::modify),
    edit(10, Family::Operand, edits::rewire),
    edit(3, Family::Split, splits::plain),
    edit(4, Family::Split, splits::fuzzer),
    edit(4, Family::Split, splits::edge),
    edit(4, Family::Split, splits::predecessors),
];

pub(super) fn draw(random: &mut Random) -> Descriptor {
    let mut ticket = random.below(DESCRIPTORS.iter().map(|descriptor| descriptor.weight).sum());
    let holds_ticket = |descriptor: &&Descriptor| {
        ticket.checked_sub(descriptor.weight).map(|rest| ticket = rest).is_none()
    };
    *DESCRIPTORS.iter().find(holds_ticket).expect("the ticket is below the sum of the weights")
}
