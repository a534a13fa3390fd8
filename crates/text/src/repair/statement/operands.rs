//! Finds the types in a statement, and tells what each name in it stands for.

use std::borrow::Cow;
use std::ops::Range;

use irlens_ir::{AttrKind, BinaryOp};

use super::Statement;
use crate::lex::Kind;
use crate::repair::line::nesting;
use crate::repair::words::{among, is_type_word};

/// How many tokens and bracketed groups an operand's type and attributes are taken to have at most.
const LONGEST_OPERAND: usize = 64;

/// What a `%name` is where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Defined,
    Value,
    Block,
    Type,
}

impl<'a> Statement<'a> {
    /// The function that is called, defined or declared. Its arguments open at the next index.
    pub fn callee(&self) -> Option<usize> {
        let is_callee = |&at: &usize| {
            self.kind(at + 1) == Kind::OpenParen
                && (self.is_global(at) || self.role(at) == Some(Role::Value))
        };
        among("call invoke callbr define declare", self.opcode())
            .then(|| self.outermost(0..self.len()).find(is_callee))?
    }

    /// The type that starts at `start`.
    pub fn type_at(&self, start: usize) -> Option<Range<usize>> {
        let is_group = nesting(self.kind(start)) > 0 && self.kind(start) != Kind::OpenParen;
        if !(is_group
            || self.is_local(start)
            || is_type_word(self.word(start))
            || self.word(start) == b"target")
        {
            return None;
        }
        let is_suffix = |&at: &usize| {
            matches!(self.kind(at), Kind::Star | Kind::OpenParen) || self.word(at) == b"addrspace"
        };
        let end = self.outermost(self.after(start)..self.len()).find(|at| !is_suffix(at));
        Some(start..end.unwrap_or(self.len()))
    }

    /// The first type from `start` on, past any flags and attributes.
    pub fn next_type(&self, start: usize) -> Option<Range<usize>> {
        self.outermost(start..self.len()).take(LONGEST_OPERAND).find_map(|at| self.type_at(at))
    }

    /// The first type after the opcode.
    pub fn first_type(&self) -> Option<Range<usize>> {
        self.next_type(self.opcode_at() + 1)
    }

    /// The type that is written before the operand or attribute at `at`.
    pub fn type_before(&self, at: usize) -> Option<Range<usize>> {
        let previous =
            |&at: &usize| at.checked_sub(1).map(|before| self.partner(before).min(before));
        let starts_operand = |&at: &usize| {
            let before = at.wrapping_sub(1);
            at <= self.opcode_at()
                || self.kind(before) == Kind::Comma
                || nesting(self.kind(before)) > 0
        };
        let start =
            std::iter::successors(Some(at), previous).take(LONGEST_OPERAND).find(starts_operand)?;
        let start = start + usize::from(self.word(start) == b"metadata");
        self.next_type(start).filter(|ty| ty.end <= at)
    }

    /// The type of the value that is used at `at`.
    pub fn value_type(&self, at: usize) -> Option<Cow<'a, str>> {
        let before = at.wrapping_sub(1);
        Some(match self.kind(before) {
            _ if self.kind(at + 1) == Kind::OpenParen => "ptr".into(),
            _ if among("within from", self.word(before)) => "token".into(),
            Kind::Comma | Kind::OpenBracket => self.spelling(self.first_type()?),
            _ => self.spelling(self.type_before(at)?),
        })
    }

    /// `None` if no local name is at `at`.
    pub fn role(&self, at: usize) -> Option<Role> {
        if !self.is_local(at) {
            return None;
        }
        let (before, opcode) = (at.wrapping_sub(1), self.opcode());
        let has_two = BinaryOp::from_name(opcode).is_some() || matches!(opcode, b"icmp" | b"fcmp");
        let is_last =
            matches!(self.kind(at + 1), Kind::End | Kind::Comma) && !self.is_local(at + 2);
        Some(match (self.kind(before), self.word(before), self.kind(at + 1)) {
            (.., Kind::Equal) => Role::Defined,
            (
                ..,
                Kind::Star | Kind::Global | Kind::GlobalNumber | Kind::Local | Kind::LocalNumber,
            ) => Role::Type,
            (_, b"label", _) => Role::Block,
            _ if opcode == b"uselistorder_bb" => Role::Block,
            (Kind::Comma, _, Kind::CloseBracket) if opcode == b"phi" => Role::Block,
            (Kind::Comma, ..) if self.word(at.wrapping_sub(4)) == b"blockaddress" => Role::Block,
            (Kind::Comma, ..) if has_two && is_last => Role::Value,
            (Kind::OpenBracket, _, Kind::Comma) if opcode == b"phi" => Role::Value,
            (Kind::Word, word, _) => {
                let is_attribute = AttrKind::from_name(word).is_some() || word == b"nocapture";
                let is_typed = is_type_word(word) && word != b"metadata";
                if is_typed || is_attribute || among("within from", word) {
                    Role::Value
                } else {
                    Role::Type
                }
            }
            (Kind::Star | Kind::Int | Kind::String | Kind::Local | Kind::LocalNumber, ..) => {
                Role::Value
            }
            (kind, ..) if nesting(kind) < 0 => Role::Value,
            _ => Role::Type,
        })
    }

    /// The indices of the local names that have `role`.
    pub fn locals(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&at| self.role(at) == Some(role))
    }
}
