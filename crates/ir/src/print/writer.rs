//! The output buffer, with the spelling of names, strings and operands.

use wide::u8x16;

use super::{LocalNumbers, Numbering};
use crate::bytes::{within, word_bytes};
use crate::{Context, Function, GlobalId, Padded, Symbol, Value};

pub(super) struct Writer<'a> {
    pub(super) out: Vec<u8>,
    pub(super) context: &'a Context,
    pub(super) numbering: &'a Numbering,
    pub(super) body: Option<(&'a Function, &'a LocalNumbers)>,
}

const CHUNK: usize = 32;

/// How many bytes at the start of `chunk` a name may hold without quotes.
#[inline(always)]
fn bare_len(chunk: &[u8; CHUNK]) -> usize {
    let bare = |half: &[u8; 16]| {
        let bytes = u8x16::from_array(*half);
        (word_bytes(bytes) | within(bytes, b'-', b'.')).to_bitmask()
    };
    let halves = chunk.as_chunks().0;
    (bare(&halves[0]) | bare(&halves[1]) << 16).trailing_ones() as usize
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

    /// The first `len` of `bytes`.
    #[inline(always)]
    fn first_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let end = self.out.len() + len;
        self.out.extend_from_slice(bytes);
        self.out.truncate(end);
    }

    #[inline(always)]
    pub(super) fn padded(&mut self, text: &Padded) {
        self.first_of(&text.bytes, text.len.into());
    }

    /// A word and the space after it.
    #[inline]
    pub(super) fn word(&mut self, word: &str) {
        self.str(word);
        self.str(" ");
    }

    #[inline(always)]
    pub(super) fn number(&mut self, number: impl itoa::Integer + TryInto<u32>) {
        match number.try_into() {
            Ok(small @ ..100_000_000) => self.small_number(small),
            _ => self.any_number(number),
        }
    }

    #[inline(never)]
    fn any_number(&mut self, number: impl itoa::Integer) {
        self.str(itoa::Buffer::new().format(number));
    }

    /// A third of what is printed is such numbers. All eight digits are found at once, by halving.
    fn small_number(&mut self, number: u32) {
        let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
        let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
        let pairs = hundreds | (fours - 100 * hundreds) << 16;
        let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
        let digits = tens | (pairs - 10 * tens) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
        self.first_of(&text.to_le_bytes(), 8 - zeros);
    }

    /// `before`, a number, then `after`.
    #[inline(always)]
    pub(super) fn number_in(
        &mut self,
        before: &str,
        number: impl itoa::Integer + TryInto<u32>,
        after: &str,
    ) {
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
    pub(super) fn name(&mut self, name: Symbol) {
        let (window, len) = self.context.symbols.with_rest(name);
        let is_bare_chunk = |chunk| bare_len(chunk) >= len.min(CHUNK);
        match window.first_chunk::<CHUNK>() {
            Some(chunk @ [..b'0' | b':'.., ..])
                if (1..=CHUNK).contains(&len) && is_bare_chunk(chunk) =>
            {
                self.first_of(chunk, len)
            }
            _ => self.any_name(&window[..len]),
        }
    }

    #[inline(never)]
    fn any_name(&mut self, name: &[u8]) {
        let is_all = |chunk| bare_len(chunk) == CHUNK;
        let bare = match name.last_chunk() {
            Some(last) => is_all(last) && name.as_chunks().0.iter().all(is_all),
            None => {
                !name.is_empty()
                    && bare_len(&std::array::from_fn(|at| name.get(at).copied().unwrap_or(0)))
                        == name.len()
            }
        };
        if bare && !name[0].is_ascii_digit() {
            self.out.extend_from_slice(name);
        } else {
            self.quoted(name);
        }
    }

    /// `!name`, which takes escapes but no quotes.
    pub(super) fn metadata_name(&mut self, name: &[u8]) {
        self.str("!");
        for (index, &byte) in name.iter().enumerate() {
            let bare = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_' | b'$');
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
            Some(name) => self.name(name),
            None => self.slot(self.numbering.globals[global]),
        }
    }

    /// The name or number of an argument, block or instruction.
    #[inline]
    pub(super) fn local_name(&mut self, value: Value) {
        match self.function().name(value) {
            Some(name) => self.name(name),
            None => self.slot(self.body.and_then(|(_, numbers)| numbers.get(value))),
        }
    }

    #[inline]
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

    #[inline(always)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_spelt_right() {
        let (context, numbering) = Default::default();
        let around_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for number in (0..10_000).chain((0..10_000).map(|n| n * 10_001)).chain(around_powers) {
            let mut writer = Writer::new(&context, &numbering, Vec::new());
            writer.number(number);
            assert_eq!(writer.out, number.to_string().as_bytes());
        }
    }
}
