//! Respells the names that other tools print in their own way.
//!
//! ```text
//! call i32 @Shape::area(int) const(ptr %p)   Compiler Explorer, when it demangles
//! br label %Shape::area(int) (.exit)         the same, in a block that inlining made
//! br label %#3                               Alive2
//! ```

use std::collections::BTreeSet;

use crate::Span;
use crate::lex::{self, Kind};
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::line::{self, Line, Start, lines};
use crate::repair::words::{among, is_opcode, is_type_word};

pub(super) fn quote(text: &[u8], changes: &mut Changes) {
    for line in lines(text) {
        alive2(line, changes);
        // The rest of a wrapped line does not tell what is called.
        let is_whole = || match line::tokens(line.bytes).next() {
            Some((Kind::Word, first)) if is_opcode(first) => true,
            Some((_, [b'@' | b'$', ..])) => memchr::memmem::find(line.bytes, b" = ").is_some(),
            _ => Start::of(line.bytes).is_certain(),
        };
        if memchr::memchr2(b'@', b'$', line.bytes).is_some() && is_whole() {
            demangled(line, changes);
        }
    }
}

/// Only a label shows where such a name ends, so its uses are found by their spelling.
pub(super) fn quote_blocks(text: &[u8], changes: &mut Changes) {
    let labels: Vec<_> =
        lines(text).filter_map(|line| Some((line.start, demangled_label(line.bytes)?))).collect();
    let names: BTreeSet<_> = labels.iter().map(|&(_, name)| name).collect();
    let mut used = BTreeSet::new();
    for start in memchr::memchr_iter(b'%', text).map(|sigil| sigil + 1) {
        let rest = &text[start..];
        if let Some(&name) = names.range(..=rest).next_back().filter(|name| rest.starts_with(name))
        {
            used.insert(name);
            enclose(Span::new(start..start + name.len()), changes);
        }
    }
    for (start, name) in labels.into_iter().filter(|(_, name)| used.contains(name)) {
        enclose(Span { start, end: start + name.len() as u32 }, changes);
    }
}

fn demangled_label(line: &[u8]) -> Option<&[u8]> {
    let code = &line[..memchr::memchr(b';', line).unwrap_or(line.len())];
    let name = code.trim_ascii_end().strip_suffix(b":")?;
    (name.contains(&b'(') && !name.contains(&b'"')).then_some(name)
}

fn enclose(name: Span, changes: &mut Changes) {
    changes.insert(name.start, "\"", Fix::Demangled);
    changes.add(name.end, "\"");
}

fn alive2(line: Line, changes: &mut Changes) {
    let code = line.bytes.trim_ascii();
    let indent = line.bytes.len() - line.bytes.trim_ascii_start().len();
    if let [b'#' | b'%', label @ ..] = code
        && label.first().is_some_and(|first| code[0] == b'%' || first.is_ascii_digit())
        && Start::of(label) == Start::Label
    {
        changes.replace(line.span(indent..indent + 1), "", Fix::Alive2);
    } else if memchr::memmem::find(code, b"%#").is_some() {
        let is_number = |token: &lex::Token| {
            token.kind == Kind::Group && line.bytes[..token.span.start as usize].ends_with(b"%")
        };
        for at in line::spanned(line.bytes).filter(is_number).map(|token| token.span.start as usize)
        {
            changes.replace(line.span(at..at + 1), "", Fix::Alive2);
        }
    }
}

fn demangled(line: Line, changes: &mut Changes) {
    let bytes = line.bytes;
    let (mut at, mut depth, mut calls, mut has_callee) = (0, 0, false, false);
    loop {
        let token = lex::token_at(bytes, at);
        let (start, spelt) = (token.span.start as usize, &bytes[token.span.range()]);
        at = token.span.end as usize;
        depth += line::nesting(token.kind);
        match token.kind {
            Kind::End => return,
            Kind::Word => calls |= depth == 0 && among("define declare call invoke", spelt),
            Kind::Global | Kind::Comdat | Kind::Label | Kind::Invalid if matches!(bytes[start..], [b'@' | b'$', second, ..] if second != b'"') =>
            {
                // `$Shape::area` starts like a label.
                let plain = at - usize::from(token.kind == Kind::Label);
                let is_callee = depth == 0 && calls && !std::mem::replace(&mut has_callee, true);
                let len = if is_callee {
                    callee_rest(&bytes[plain..])
                } else {
                    operand_rest(&bytes[plain..])
                };
                // What names a value is IR with a slip in it, and no name of the source.
                let names_value = line::tokens(&bytes[plain..plain + len])
                    .any(|(kind, _)| matches!(kind, Kind::Local | Kind::LocalNumber));
                if len > 0 && !names_value {
                    at = plain + len;
                    enclose(line.span(start + 1..at), changes);
                }
            }
            _ => {}
        }
    }
}

/// How much more of a name stands between its plain start and its arguments.
fn callee_rest(rest: &[u8]) -> usize {
    let (mut depth, mut open) = (0, 0);
    for (at, &byte) in
        rest.iter().enumerate().take_while(|&(_, &byte)| byte != b'"' && byte != b';')
    {
        if byte == b'(' {
            open = if depth == 0 { at } else { open };
            depth += 1;
        } else if byte == b')' && depth > 0 {
            depth -= 1;
            if depth == 0 && are_arguments(&rest[open + 1..at], &rest[at + 1..]) {
                return rest[..open].trim_ascii_end().len();
            }
        }
    }
    // The arguments have a string, or go on in the next line.
    if depth > 0 { rest[..open].trim_ascii_end().len() } else { 0 }
}

/// Whether a pair of parentheses holds the IR's arguments rather than the source's parameter types.
fn are_arguments(inner: &[u8], after: &[u8]) -> bool {
    let goes_on = [" const", " volatile", " &", " >", " (."];
    let is_last = matches!(after.first(), None | Some(b' ' | b'\t' | b',' | b'{' | b'#'))
        && !goes_on.iter().any(|more| after.starts_with(more.as_bytes()));
    let (kind, first) = line::tokens(inner).next().unwrap_or((Kind::End, b""));
    // In a name's template arguments, only keywords of the source follow a comma.
    let is_typed = kind != Kind::Word || is_type_word(first) || first == b"target";
    let after_comma = after.strip_prefix(b",").map(<[u8]>::trim_ascii_start);
    is_last && is_typed && after_comma.is_none_or(|next| matches!(next.first(), None | Some(b'!')))
}

/// How much more of a name that is not called follows its plain start.
fn operand_rest(rest: &[u8]) -> usize {
    let goes_on = ["::", "(", "<", "[abi:", " for ", " name for ", " variable for "];
    if !goes_on.iter().any(|more| rest.starts_with(more.as_bytes())) {
        return 0;
    }
    let mut depth = 0;
    let mut ends = |at: usize| {
        depth +=
            isize::from(b"([<{".contains(&rest[at])) - isize::from(b")]>}".contains(&rest[at]));
        let is_over =
            [",", " =", " to ", " ;"].iter().any(|end| rest[at..].starts_with(end.as_bytes()));
        depth < 0 || (depth == 0 && is_over) || rest[at] == b'"'
    };
    let len = (0..rest.len()).find(|&at| ends(at)).unwrap_or(rest.len());
    rest[..len].trim_ascii_end().len()
}
