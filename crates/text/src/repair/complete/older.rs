//! Rewrites the syntax of older releases that LLVM 22 no longer reads.
//!
//! ```text
//! load i32* %p                   load i32, i32* %p          before 3.7
//! call void @f(%T* byval %p)     … byval(%T) %p             before 12
//! !0 = metadata !{metadata !1}   !0 = !{!1}                 before 3.6
//! ```

use std::ops::Range;

use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::Statement;

pub(super) fn rewrite(entity: &[Statement], changes: &mut Changes) {
    let mut personality = None;
    for statement in entity {
        for at in statement.all(Kind::Word) {
            rewrite_word(statement, at, changes);
        }
        if statement.opcode() == b"landingpad"
            && let Some(clause) = personality_clause(statement)
        {
            changes.replace(statement.spaced(clause.clone()), "", Fix::OldSyntax);
            personality.get_or_insert(statement.spelling(clause));
        }
    }
    if let Some(personality) = personality {
        let header = &entity[0];
        let mut rest = header.outermost(0..header.len());
        let end = rest.find(|&at| header.kind(at) == Kind::Metadata).unwrap_or(header.len() - 1);
        changes.add(header.at(end).start, format!("{personality} "));
    }
}

fn rewrite_word(statement: &Statement, at: usize, changes: &mut Changes) {
    let has_payload = statement.kind(at + 1) == Kind::OpenParen;
    match statement.word(at) {
        b"load" | b"alias" | b"getelementptr" => {
            let mut rest = statement.outermost(at + 1..statement.len()).take(6);
            let Some(start) = rest
                .find(|&at| statement.kind(at) != Kind::Word || statement.type_at(at).is_some())
            else {
                return;
            };
            let start = start + usize::from(statement.kind(start) == Kind::OpenParen);
            let ty = statement.type_at(start).filter(|ty| statement.kind(ty.end) != Kind::Comma);
            if let Some(pointee) = ty.and_then(|ty| pointee(statement, ty)) {
                changes.insert(
                    statement.at(start).start,
                    format!("{}, ", statement.spelling(pointee)),
                    Fix::OldType,
                );
            }
        }
        b"byval" | b"sret" | b"inalloca" if !has_payload => {
            if let Some(pointee) = statement.type_before(at).and_then(|ty| pointee(statement, ty)) {
                changes.insert(
                    statement.at(at).end,
                    format!("({})", statement.spelling(pointee)),
                    Fix::OldType,
                );
            }
        }
        b"call" | b"invoke" if at == statement.opcode_at() => {
            if let Some(star) = variadic_pointer(statement) {
                changes.replace(statement.at(star), "", Fix::OldSyntax);
            }
        }
        b"metadata" if statement.kind(0) == Kind::MetadataNumber => {
            changes.replace(statement.spaced(at..at + 1), "", Fix::OldSyntax);
        }
        b"inrange" if !has_payload => {
            changes.replace(statement.spaced(at..at + 1), "", Fix::OldSyntax)
        }
        b"x86_mmx" => changes.replace(statement.at(at), "<1 x i64>", Fix::OldSyntax),
        b"linker_private" | b"linker_private_weak" => {
            changes.replace(statement.at(at), "private", Fix::OldSyntax)
        }
        _ => {}
    }
}

/// What a typed pointer, or each of a vector of them, points to.
fn pointee(statement: &Statement, ty: Range<usize>) -> Option<Range<usize>> {
    let is_vector = statement.kind(ty.end - 1) == Kind::CloseAngle;
    let ty = if is_vector { ty.start + 3..ty.end - 1 } else { ty };
    let star = ty.clone().last().filter(|&last| statement.kind(last) == Kind::Star)?;
    let has_space = statement.word(star.wrapping_sub(4)) == b"addrspace";
    Some(ty.start..if has_space { star - 4 } else { star }).filter(|pointee| !pointee.is_empty())
}

/// The star in `call i32 (i8*, ...)* @printf(…)`, which today would make that the result's type.
fn variadic_pointer(statement: &Statement) -> Option<usize> {
    let star = statement.first_type()?.end - 1;
    let is_variadic = statement.kind(star) == Kind::Star
        && statement.kind(star.wrapping_sub(2)) == Kind::Ellipsis;
    let has_arguments =
        statement.callee().is_none_or(|callee| statement.members(callee + 1).next().is_some());
    let is_untyped = statement.kind(star.wrapping_sub(3)) == Kind::OpenParen;
    (is_variadic && (has_arguments || is_untyped)).then_some(star)
}

/// Before 3.7, each landing pad named the personality.
fn personality_clause(pad: &Statement) -> Option<Range<usize>> {
    let start = pad.first_type().map(|ty| ty.end).filter(|&at| pad.word(at) == b"personality")?;
    let is_next = |&at: &usize| {
        matches!(pad.word(at), b"cleanup" | b"catch" | b"filter") || pad.kind(at) == Kind::Comma
    };
    Some(start..pad.outermost(start..pad.len()).find(is_next).unwrap_or(pad.len()))
}
