//! Turns the constant expressions that LLVM has removed into instructions.
//!
//! ```text
//! ret i32 zext (i1 icmp ne (ptr @g, ptr null) to i32)     %ce.0 = icmp ne ptr @g, null
//!                                                         %ce.1 = zext i1 %ce.0 to i32
//!                                                         ret i32 %ce.1
//! ```

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use irlens_ir::BinaryOp;

use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::Statement;
use crate::repair::words::{among, is_opcode, is_type_word};

/// The operations that a constant may still have.
const KEPT: &str = "getelementptr bitcast inttoptr ptrtoint ptrtoaddr addrspacecast trunc add sub xor \
    extractelement insertelement shufflevector";

/// Tokens, and the name that takes their place.
type Hoisted = (Range<usize>, String);

pub(super) fn hoist(function: &[Statement], changes: &mut Changes) {
    if function[1..].iter().all(|statement| removed(statement).next().is_none()) {
        return;
    }
    let taken: HashSet<_> = function.iter().map(|statement| statement.name(0)).collect();
    let mut names =
        (0..).map(|number| format!("ce.{number}")).filter(|name| !taken.contains(name.as_bytes()));
    let ends = block_ends(function);
    for statement in &function[1..] {
        let mut hoisted: Vec<Hoisted> = Vec::new();
        let mut lines = Vec::new();
        for close in 0..statement.len() {
            let Some(op) = operation(statement, close) else { continue };
            let inner = hoisted.split_off(hoisted.partition_point(|(range, _)| range.start < op));
            if !inner.is_empty() || !among(KEPT, statement.word(op)) {
                let name = format!("%{}", names.next().unwrap_or_default());
                lines.push((
                    op,
                    format!("{name} = {}\n  ", instruction(statement, op, close, inner)),
                ));
                hoisted.push((op..close + 1, name));
            }
        }
        // A phi's operand is computed in the block that it comes from, once for all edges from there.
        let mut by_edge = HashMap::default();
        let mut lines = lines.into_iter().peekable();
        for (range, name) in hoisted {
            let own: String = std::iter::from_fn(|| lines.next_if(|(op, _)| range.contains(op)))
                .map(|(_, line)| line)
                .collect();
            let block = (statement.opcode() == b"phi").then(|| statement.name(range.end + 1));
            let user = block
                .and_then(|block| ends.get(block).or(ends.get(&b""[..])))
                .map_or(statement, |end| end);
            let first = block.map_or(&name, |block| by_edge.entry(block).or_insert(name.clone()));
            if *first == name {
                changes.add(user.whole().start, own);
            }
            changes.replace(statement.span(range), first, Fix::Expression);
        }
    }
}

/// A global's initializer has no place for instructions, so there such a value becomes unknown.
pub(super) fn forget_in_initializer(global: &Statement, changes: &mut Changes) {
    for expression in removed(global) {
        changes.edit(global.span(expression.clone()), "undef");
        changes.note(global.span(expression), Fix::Initializer, global.spelt(0));
    }
}

/// The tokens of each expression that has been removed, inner ones first.
fn removed(statement: &Statement) -> impl Iterator<Item = Range<usize>> {
    statement.all(Kind::CloseParen).filter_map(|close| {
        let op = operation(statement, close).filter(|&op| !among(KEPT, statement.word(op)))?;
        Some(op..close + 1)
    })
}

/// The opcode of the constant expression that ends at `close`.
fn operation(statement: &Statement, close: usize) -> Option<usize> {
    let open = (statement.kind(close) == Kind::CloseParen).then(|| statement.partner(close))?;
    let is_word =
        |&at: &usize| statement.kind(at) == Kind::Word && !is_type_word(statement.word(at));
    let mut words = (statement.opcode_at() + 1..open).rev().take(4).take_while(is_word);
    let op = words.find(|&at| is_opcode(statement.word(at)))?;
    statement.type_at(open + 1).map(|_| op)
}

fn instruction(statement: &Statement, op: usize, close: usize, inner: Vec<Hoisted>) -> String {
    let (word, open) = (statement.word(op), statement.partner(close));
    // The instruction states the type of its two operands once.
    let shares_type = BinaryOp::from_name(word).is_some() || among("icmp fcmp", word);
    let second_type =
        statement.members(open).nth(1).filter(|_| shares_type).and_then(|at| statement.type_at(at));
    let mut holes = inner;
    holes.extend(second_type.map(|ty| (ty, String::new())));
    holes.sort_by_key(|(range, _)| range.start);

    let mut pieces = vec![statement.spelling(op..open).into_owned()];
    let mut copied = open + 1;
    for (range, name) in holes {
        pieces.extend([statement.spelling(copied..range.start).into_owned(), name]);
        copied = range.end;
    }
    pieces.push(statement.spelling(copied..close).into_owned());
    let space = |piece: &str| if piece.is_empty() || piece.starts_with(',') { "" } else { " " };
    pieces[1..].iter().fold(pieces[0].clone(), |line, piece| line + space(piece) + piece)
}

/// Each block's terminator, by its label. An entry block without one has the empty name.
fn block_ends<'a, 'b>(function: &'b [Statement<'a>]) -> HashMap<&'a [u8], &'b Statement<'a>> {
    let (mut ends, mut label) = (HashMap::default(), &b""[..]);
    for statement in &function[1..] {
        if statement.is_label() {
            label = statement.name(0);
        } else if statement.is_terminator() {
            ends.entry(label).or_insert(statement);
        }
    }
    ends
}
