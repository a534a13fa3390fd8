//! The output buffer, with the spelling of names, strings and operands.

use super::{LocalNumbers, Numbering};
use crate::{Context, Function, GlobalId, Value};

pub(super) struct Writer<'a> {
    pub(super) out: Vec<u8>,
    pub(super) context: &'a Context,
    pub(super) numbering: &'a Numbering,
    pub(super) body: Option<(&'a Function, &'a LocalNumbers)>,
}

/// Whether a name may hold `byte` without quotes. It has no branch, so that it vectorises.
#[inline(always)]
fn is_bare(byte: u8) -> bool {
    let within = |byte: u8, low: u8, high: u8| byte.wrapping_sub(low) <= high - low;
    within(byte | 0x20, b'a', b'z')
        | within(byte, b'0', b'9')
        | within(byte, b'-', b'.')
        | (byte == b'_')
}

/// Tests `N` bytes at a time; the last chunk overlaps the one before. `None` if there are fewer.
#[inline(always)]
fn is_bare_in_chunks<const N: usize>(name: &[u8]) -> Option<bool> {
    let all = |chunk: &[u8; N]| chunk.iter().fold(true, |all, &byte| all & is_bare(byte));
    Some(all(name.last_chunk()?) && name[..name.len() - 1].as_chunks().0.iter().all(all))
}

fn needs_escape(byte: u8) -> bool {
    !(b' '..=b'~').contains(&byte) | (byte == b'"') | (byte == b'\\')
}

impl<'a> Writer<'a> {
    pub(super) fn new(context: &'a Context, numbering: &'a Numbering, out: Vec<u8>) -> Self {
        Self { out, context, numbering, body: None }
    }

    #[inline]
    pub(super) fn function(&self) -> &'a Function {
        self.body.expect("locals are printed within their function").0
    }

    #[inline(always)]
    pub(super) fn str(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// A word and the space after it.
    #[inline]
    pub(super) fn word(&mut self, word: &str) {
        self.str(word);
        self.str(" ");
    }

    #[inline]
    pub(super) fn number(&mut self, number: impl itoa::Integer) {
        self.str(itoa::Buffer::new().format(number));
    }

    /// `before`, a number, then `after`.
    #[inline(always)]
    pub(super) fn number_in(&mut self, before: &str, number: impl itoa::Integer, after: &str) {
        self.str(before);
        self.number(number);
        self.str(after);
    }

    pub(super) fn display(&mut self, value: impl std::fmt::Display) {
        self.str(&value.to_string());
    }

    /// Each item, with `separator` between them.
    #[inline(always)]
    pub(super) fn joined<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.str(separator);
            }
            write(self, item);
        }
    }

    /// The words of `table` whose bits are in `bits`; returns the bits left over.
    pub(super) fn bit_words(
        &mut self,
        separator: &str,
        prefix: &str,
        table: &[(&str, u64)],
        mut bits: u64,
    ) -> u64 {
        let mut rest = table.iter();
        let present = std::iter::from_fn(|| {
            let (word, mask) =
                (bits != 0).then(|| rest.find(|&&(_, mask)| bits & mask == mask))??;
            bits &= !mask;
            Some(word)
        });
        self.joined(separator, present, |writer, word| {
            writer.str(prefix);
            writer.str(word);
        });
        bits
    }

    pub(super) fn quoted(&mut self, bytes: &[u8]) {
        self.str("\"");
        // Testing all bytes without a branch lets the compiler use vector instructions.
        if bytes.iter().fold(false, |any, &byte| any | needs_escape(byte)) {
            for &byte in bytes {
                match byte {
                    b'\\' => self.str("\\\\"),
                    _ if needs_escape(byte) => self.hex_escape(byte),
                    _ => self.out.push(byte),
                }
            }
        } else {
            self.out.extend_from_slice(bytes);
        }
        self.str("\"");
    }

    fn hex_escape(&mut self, byte: u8) {
        let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
        self.out.extend_from_slice(&[b'\\', digit(byte >> 4), digit(byte & 15)]);
    }

    /// A name after its sigil, in quotes if it needs them.
    #[inline]
    pub(super) fn name(&mut self, name: &[u8]) {
        let bare = is_bare_in_chunks::<16>(name)
            .or_else(|| is_bare_in_chunks::<8>(name))
            .unwrap_or_else(|| name.iter().all(|&byte| is_bare(byte)));
        if bare && name.first().is_some_and(|first| !first.is_ascii_digit()) {
            self.out.extend_from_slice(name);
        } else {
            self.quoted(name);
        }
    }

    /// `!name`, which takes escapes but no quotes.
    pub(super) fn metadata_name(&mut self, name: &[u8]) {
        self.str("!");
        for (index, &byte) in name.iter().enumerate() {
            let bare = is_bare(byte) || byte == b'$';
            if bare && (index > 0 || !byte.is_ascii_digit()) {
                self.out.push(byte);
            } else {
                self.hex_escape(byte);
            }
        }
    }

    /// The number of a nameless thing; one that is not in the module has none.
    #[inline]
    pub(super) fn slot(&mut self, slot: Option<u32>) {
        match slot {
            Some(slot) => self.number(slot),
            None => self.str("<badref>"),
        }
    }

    pub(super) fn global_name(&mut self, global: GlobalId) {
        self.str("@");
        match self.context[global].name {
            Some(name) => self.name(&self.context[name]),
            None => self.slot(self.numbering.globals[global]),
        }
    }

    /// The name or number of an argument, block or instruction.
    #[inline]
    pub(super) fn local_name(&mut self, value: Value) {
        match self.function().name(value) {
            Some(name) => self.name(&self.context[name]),
            None => self.slot(self.body.and_then(|(_, numbers)| numbers.get(value))),
        }
    }

    pub(super) fn value(&mut self, value: Value) {
        match value {
            Value::Arg(_) | Value::Inst(_) | Value::Block(_) => {
                self.str("%");
                self.local_name(value);
            }
            Value::Const(constant) => self.constant(constant),
            Value::Asm(asm) => self.inline_asm(asm),
            Value::Node(node) => self.node_reference(node),
            Value::MdString(string) => self.md(crate::Md::String(string)),
            Value::Wrapped(wrapped) => self.wrapped(wrapped),
        }
    }

    #[inline]
    pub(super) fn type_of(&self, value: Value) -> crate::TypeId {
        match value {
            Value::Const(constant) => self.context[constant].ty,
            _ => self.function().type_of(self.context, value),
        }
    }

    pub(super) fn typed_value(&mut self, value: Value) {
        self.ty(self.type_of(value));
        self.str(" ");
        self.value(value);
    }

    /// Operands with their types, between commas.
    pub(super) fn typed_values(&mut self, values: impl IntoIterator<Item = impl Into<Value>>) {
        self.joined(", ", values, |writer, value| writer.typed_value(value.into()));
    }
}
