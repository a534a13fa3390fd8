//! Cuts a text into statements.

use irlens_ir::{AttrKind, Tail};

use super::{Part, Statement};
use crate::Span;
use crate::lex::{self, Kind, Token};
use crate::repair::line::nesting;
use crate::repair::words::{among, is_opcode, is_type_word};

/// Each thing at the top level of `text`. A function is its header, its labels and instructions,
/// and its `}`; anything else is one statement.
pub fn entities(text: &[u8]) -> impl Iterator<Item = Vec<Statement<'_>>> {
    let mut token = lex::token_at(text, 0);
    std::iter::from_fn(move || {
        let head = Statement::read(text, &mut token, false)?;
        let mut in_body = head.is_function() && head.kind(head.len() - 1) == Kind::OpenBrace;
        let mut entity = vec![head];
        while in_body && !matches!(&text[token.span.range()], b"define" | b"declare") {
            let Some(statement) = Statement::read(text, &mut token, true) else { break };
            in_body = statement.kind(0) != Kind::CloseBrace;
            entity.push(statement);
        }
        Some(entity)
    })
}

/// The first statement of each of the [`entities`].
pub fn heads(text: &[u8]) -> impl Iterator<Item = Statement<'_>> {
    entities(text).filter_map(|entity| entity.into_iter().next())
}

impl<'a> Statement<'a> {
    fn read(text: &'a [u8], token: &mut Token, in_body: bool) -> Option<Self> {
        let mut statement = Statement { text, tokens: Vec::with_capacity(16) };
        let (mut open, mut has_name) = (Vec::new(), false);
        while token.kind != Kind::End {
            let at = statement.len();
            if at > 0 && statement.ends_before(*token, open.is_empty(), in_body) {
                break;
            }
            let mut part = Part { kind: token.kind, span: token.span, partner: at as u32 };
            let opens_body = token.kind == Kind::OpenBrace
                && open.is_empty()
                && has_name
                && statement.awaits_body();
            has_name |= matches!(token.kind, Kind::Global | Kind::GlobalNumber);
            if nesting(token.kind) > 0 {
                open.push(at);
            } else if nesting(token.kind) < 0
                && let Some(opener) = open.pop()
            {
                std::mem::swap(&mut statement.tokens[opener].partner, &mut part.partner);
            }
            statement.tokens.push(part);
            token.advance(text);
            if opens_body
                || (in_body && (statement.is_label() || statement.kind(0) == Kind::CloseBrace))
            {
                break;
            }
        }
        (statement.len() > 0).then_some(statement)
    }

    fn awaits_body(&self) -> bool {
        let last = self.len().saturating_sub(1);
        let has_data = |at| among("prefix prologue", self.word(at));
        self.is_function() && !has_data(last) && !has_data(self.partner(last).saturating_sub(1))
    }

    fn ends_before(&self, token: Token, is_balanced: bool, in_body: bool) -> bool {
        let last = self.len() - 1;
        let gap = &self.text[self.tokens[last].span.end as usize..token.span.start as usize];
        let (starts_line, spelt) = (gap.contains(&b'\n'), &self.text[token.span.range()]);
        let next = || lex::token_at(self.text, token.span.end as usize).kind;
        match token.kind {
            Kind::Local | Kind::LocalNumber | Kind::Global | Kind::GlobalNumber => {
                next() == Kind::Equal
            }
            Kind::Comdat | Kind::Metadata | Kind::MetadataNumber | Kind::Summary => {
                !in_body && next() == Kind::Equal
            }
            Kind::Label | Kind::LabelNumber | Kind::Record | Kind::CloseBrace => {
                in_body && is_balanced
            }
            Kind::Word if starts_line => {
                let is_awaited = matches!(self.kind(last), Kind::Equal | Kind::Comma | Kind::Star)
                    || Tail::from_name(self.word(last)).is_some()
                    || self.word(last) == b"atomicrmw";
                let is_instruction = || {
                    is_balanced
                        && !is_awaited
                        && (is_opcode(spelt) || spelt == b"uselistorder")
                        && !self.is_expression(token)
                };
                among("define declare attributes source_filename module", spelt)
                    || if in_body {
                        is_instruction()
                    } else {
                        spelt == b"target" && next() == Kind::Word
                    }
            }
            _ => false,
        }
    }

    /// Whether the opcode `token` is followed by its flags and a parenthesis.
    fn is_expression(&self, token: Token) -> bool {
        let mut after =
            lex::tokens(self.text, Span::new(token.span.end as usize..self.text.len())).take(4);
        let is_flag = |token: &Token| {
            let spelt = &self.text[token.span.range()];
            token.kind == Kind::Word
                && !is_type_word(spelt)
                && AttrKind::from_name(spelt).is_none()
                && !among("syncscope addrspace target", spelt)
        };
        after.find(|token| !is_flag(token)).is_some_and(|token| token.kind == Kind::OpenParen)
    }
}
