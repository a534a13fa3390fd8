//! Tables from names and numbers to what they stand for.

use foldhash::HashMap;
use irlens_ir::Symbol;

use super::cursor::error;
use super::{Parser, Result};
use crate::lex::Kind;
use crate::{ParseError, Span};

/// What follows a sigil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Text(Symbol),
    Number(u32),
}

impl Name {
    pub(super) fn symbol(self) -> Option<Symbol> {
        if let Self::Text(symbol) = self { Some(symbol) } else { None }
    }
}

/// Numbers below this index a vector. The text picks the numbers, so larger ones must not.
const DENSE_NUMBERS: u32 = 1 << 20;

#[derive(Clone)]
pub(super) struct Scope<T> {
    by_symbol: Vec<Option<T>>,
    by_number: Vec<Option<T>>,
    sparse: HashMap<u32, Option<T>>,
    /// Each name that was used before its definition, with that first use.
    pub(super) forward: Vec<(Name, Span)>,
    /// The least number that the next nameless definition may have.
    pub(super) next_number: u32,
}

impl<T> Default for Scope<T> {
    fn default() -> Self {
        let (by_symbol, by_number, sparse, forward) = Default::default();
        Self { by_symbol, by_number, sparse, forward, next_number: 0 }
    }
}

impl<T: Copy> Scope<T> {
    #[inline]
    pub(super) fn get(&self, name: Name) -> Option<T> {
        *match name {
            Name::Text(symbol) => self.by_symbol.get(symbol.index()),
            Name::Number(number @ ..DENSE_NUMBERS) => self.by_number.get(number as usize),
            Name::Number(number) => self.sparse.get(&number),
        }?
    }

    #[inline(always)]
    pub(super) fn set(&mut self, name: Name, value: Option<T>) {
        let (table, index) = match name {
            Name::Text(symbol) => (&mut self.by_symbol, symbol.index()),
            Name::Number(number @ ..DENSE_NUMBERS) => (&mut self.by_number, number as usize),
            Name::Number(number) => return self.set_sparse(number, value),
        };
        match table.get_mut(index) {
            Some(entry) => *entry = value,
            None => Self::grow(table, index, value),
        }
    }

    #[cold]
    fn set_sparse(&mut self, number: u32, value: Option<T>) {
        self.sparse.insert(number, value);
    }

    #[cold]
    fn grow(table: &mut Vec<Option<T>>, index: usize, value: Option<T>) {
        table.resize((index + 1).next_multiple_of(256), None);
        table[index] = value;
    }

    /// The name of a definition, which is the next number if the text gives none. Numbers may be
    /// skipped, but must rise.
    #[inline]
    pub(super) fn defining(&mut self, name: Option<Name>, span: Span) -> Result<Name> {
        let number = match name {
            Some(Name::Text(symbol)) if symbol != Symbol::EMPTY => return Ok(Name::Text(symbol)),
            Some(Name::Number(number)) => number,
            _ => self.next_number,
        };
        if number < self.next_number || number == u32::MAX {
            let message = format!("this must be numbered {} or higher", self.next_number);
            let hint = "nameless arguments, blocks and results each take the next number";
            return Err(Box::new(error(span, "numbering", message).hint(hint)));
        }
        self.next_number = number + 1;
        Ok(Name::Number(number))
    }
}

impl Parser<'_> {
    /// Takes the current name, number or label.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Result<Name> {
        match self.token.kind {
            Kind::LocalNumber | Kind::GlobalNumber | Kind::LabelNumber => {
                self.slot_number().map(Name::Number)
            }
            _ => self.name_symbol().map(Name::Text),
        }
    }

    pub(super) fn undefined(&self, span: Span) -> ParseError {
        ParseError::new(span, "undefined", format!("{} is never defined", self.quote(span)))
    }

    pub(super) fn redefined(&self, span: Span, first: Span) -> Box<ParseError> {
        let error = error(span, "redefined", format!("{} is defined twice", self.quote(span)));
        Box::new(error.related(first, "first defined here"))
    }
}
