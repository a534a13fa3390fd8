//! Defines the named types that a text leaves out, from what it does with their fields.
//!
//! A field that nothing reveals is an `i8`, so offsets and sizes are guesses.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::{Role, Statement, entities, heads};
use crate::repair::words::among;

/// How many levels of a struct are guessed.
const DEEPEST: usize = 16;
/// How many fields are made up in all, since one index can ask for billions.
const MOST_FIELDS: u32 = 1 << 20;

#[derive(Default)]
struct Shape<'a> {
    /// The type of a member that has none of its own.
    leaf: Option<Cow<'a, str>>,
    /// Whether the leaf is the type of a value, and not only what was loaded from its address.
    is_exact: bool,
    is_array: bool,
    members: BTreeMap<u32, Shape<'a>>,
}

/// Each missing type's spelling and shape, by name.
type Shapes<'a> = BTreeMap<&'a [u8], (Cow<'a, str>, Shape<'a>)>;

pub(super) fn define(text: &[u8], changes: &mut Changes) {
    let defined: HashSet<_> =
        heads(text).filter(|head| head.is_local(0)).map(|head| head.name(0)).collect();
    let mut shapes = Shapes::new();
    for entity in entities(text) {
        let mut used = HashSet::default();
        for statement in &entity {
            for at in
                statement.locals(Role::Type).filter(|&at| !defined.contains(statement.name(at)))
            {
                let (_, shape) = shapes
                    .entry(statement.name(at))
                    .or_insert((statement.spelt(at), Shape::default()));
                learn_constant(shape, statement, at + 1);
                if used.insert(statement.name(at)) {
                    changes.note(statement.at(at), Fix::Struct, statement.spelt(at));
                }
            }
        }
        if !used.is_empty() {
            let uses = Uses::of(&entity);
            entity.iter().for_each(|statement| learn(&mut shapes, statement, &uses));
        }
    }
    // A type must have its size before an instruction needs it.
    if !shapes.is_empty()
        && let Some(first) = heads(text).find(|head| !among("target source_filename", head.word(0)))
    {
        let mut budget = MOST_FIELDS;
        let line = |(name, mut shape): (Cow<str>, Shape)| {
            shape.members.entry(0).or_default();
            shape.is_array = false;
            format!("{name} = type {} ; guessed\n", shape.spelling(&mut budget))
        };
        changes.add(first.whole().start, shapes.into_values().map(line).collect::<String>() + "\n");
    }
}

/// What a function's instructions tell of its values, by name.
#[derive(Default)]
struct Uses<'a> {
    types: HashMap<&'a [u8], Cow<'a, str>>,
    /// What is loaded from or stored to a pointer.
    pointees: HashMap<&'a [u8], Cow<'a, str>>,
}

impl<'a> Uses<'a> {
    fn of(function: &[Statement<'a>]) -> Self {
        let mut uses = Uses::default();
        for statement in function {
            for at in statement.locals(Role::Value) {
                uses.types.extend(statement.value_type(at).map(|ty| (statement.name(at), ty)));
            }
            if among("load store", statement.opcode())
                && let Some(address) = statement.parts(0..statement.len()).nth(1).and_then(|at| statement.type_at(at))
                && let Some(ty) = statement.first_type().map(|ty| statement.spelling(ty))
                // A named type might be the struct itself.
                && !ty.contains('%')
            {
                uses.pointees.entry(statement.name(address.end)).or_insert(ty);
            }
        }
        uses
    }
}

fn learn<'a>(shapes: &mut Shapes<'a>, statement: &Statement<'a>, uses: &Uses<'a>) {
    let result = statement.name(0);
    for at in 0..statement.len() {
        let is_own = at == statement.opcode_at();
        match statement.word(at) {
            b"getelementptr" => {
                let open = (at..at + 5)
                    .find(|&at| statement.kind(at) == Kind::OpenParen)
                    .filter(|_| !is_own);
                let operands =
                    open.map_or(at..statement.len(), |open| open + 1..statement.partner(open));
                let Some(source) = statement.next_type(operands.start) else { continue };
                // Each array around the struct takes an index.
                let arrays = (source.start..)
                    .step_by(3)
                    .take_while(|&at| statement.kind(at) == Kind::OpenBracket)
                    .count();
                let field = |start| {
                    let ty = statement.type_at(start)?;
                    Some(statement.number(ty.end).filter(|_| {
                        statement.word(start) == b"i32" && statement.kind(ty.end) == Kind::Int
                    }))
                };
                let path = statement.parts(operands).skip(3 + arrays).map_while(field);
                let leaf = uses.pointees.get(result).filter(|_| is_own).cloned();
                if let Some((_, shape)) = shapes.get_mut(statement.name(source.start + 3 * arrays))
                {
                    shape.learn(path, leaf, false);
                }
            }
            opcode @ (b"extractvalue" | b"insertvalue") if is_own => {
                let parts: Vec<_> = statement.parts(at..statement.len()).collect();
                let inserted = parts
                    .get(1)
                    .and_then(|&at| statement.type_at(at))
                    .map(|ty| statement.spelling(ty));
                let leaf = if opcode == b"insertvalue" {
                    inserted
                } else {
                    uses.types.get(result).cloned()
                };
                let indices = parts.iter().filter(|&&at| statement.kind(at) == Kind::Int);
                if let Some((_, shape)) = shapes.get_mut(statement.name(at + 1)) {
                    shape.learn(indices.map(|&at| statement.number(at)), leaf, true);
                }
            }
            _ => {}
        }
    }
}

/// `%T { i32 1, ptr null }` states every field.
fn learn_constant<'a>(shape: &mut Shape<'a>, statement: &Statement<'a>, open: usize) {
    if statement.kind(open) == Kind::OpenBrace {
        for (member, field) in statement.members(open).zip(0..) {
            let ty = statement.type_at(member).map(|ty| statement.spelling(ty));
            shape.learn([Some(field)].into_iter(), ty, true);
        }
    }
}

impl<'a> Shape<'a> {
    /// Notes a member. In `path`, `None` is an index into an array.
    fn learn(
        &mut self,
        path: impl Iterator<Item = Option<u32>>,
        leaf: Option<Cow<'a, str>>,
        is_exact: bool,
    ) {
        let member = path.take(DEEPEST).fold(self, |shape, step| {
            shape.is_array |= step.is_none();
            shape.members.entry(step.unwrap_or(0)).or_default()
        });
        if leaf.is_some() && (is_exact || member.leaf.is_none()) {
            (member.leaf, member.is_exact) = (leaf, is_exact);
        }
    }

    fn spelling(&self, budget: &mut u32) -> String {
        let last =
            self.members.last_key_value().map(|(&last, _)| last).filter(|last| last < budget);
        let Some(last) = last.filter(|_| !self.is_exact) else {
            return self.leaf.as_deref().unwrap_or("i8").to_owned();
        };
        *budget -= last;
        let mut member =
            |at| self.members.get(&at).map_or("i8".to_owned(), |member| member.spelling(budget));
        if self.is_array {
            format!("[{} x {}]", last + 1, member(0))
        } else {
            format!("{{ {} }}", (0..=last).map(member).collect::<Vec<_>>().join(", "))
        }
    }
}
