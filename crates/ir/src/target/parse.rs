//! Reads a `target datalayout` string, and refuses what LLVM 22 refuses.

use std::ops::Range;

use super::layout::{Alignments, DataLayout, Pointer};
use crate::Align;

/// A malformed layout string.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid data layout: {fault}")]
pub struct LayoutError {
    /// What is wrong.
    pub fault: LayoutFault,
    /// The bytes of the string between the dashes around the fault.
    pub range: Range<usize>,
}

/// What is wrong with one dash-separated part of a layout string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutFault {
    /// It is empty, or starts with an unknown letter.
    #[error("each part between dashes starts with one of `e E m n S F A G P p i f v a`")]
    UnknownPart,
    /// It does not have this form.
    #[error("expected the form `{0}`")]
    Form(&'static str),
    /// A size is not a number in range.
    #[error("a size is a number of bits from 1 to 16777215")]
    Size,
    /// An address space is not a number in range.
    #[error("an address space is a number from 0 to 16777215")]
    AddressSpace,
    /// An alignment is not a power of two bytes in range.
    #[error("an alignment is a number of bits: a power of two from 8 to 32768")]
    Alignment,
    /// The preferred alignment is too small.
    #[error("the preferred alignment is less than the ABI alignment")]
    PreferredBelowAbi,
    /// `i8` is given another alignment.
    #[error("the ABI alignment of `i8` is always 8")]
    ByteAlignment,
    /// The index size is too large.
    #[error("the index is wider than the pointer")]
    IndexTooWide,
    /// Address space 0 is listed under `ni`, or has the flag `u` or `e`.
    #[error("pointers in address space 0 are always plain integers")]
    NonIntegralZero,
    /// An address space's name cannot be used.
    #[error("the name of an address space is not empty, `A`, `G`, `P` or that of another")]
    SpaceName,
}

use LayoutFault::Form;

impl DataLayout {
    /// The layout that `text` describes.
    pub fn parse(text: &[u8]) -> Result<Self, LayoutError> {
        let mut layout = Self::default();
        let mut start = 0;
        for part in text.split(|&byte| byte == b'-').filter(|_| !text.is_empty()) {
            let range = start..start + part.len();
            start = range.end + 1;
            layout.read_part(part).map_err(|fault| LayoutError { fault, range })?;
        }
        Ok(layout)
    }

    fn read_part(&mut self, part: &[u8]) -> Result<(), LayoutFault> {
        let (&letter, rest) = part.split_first().ok_or(LayoutFault::UnknownPart)?;
        let fields: Vec<_> = rest.split(|&byte| byte == b':').collect();
        match (letter, &fields[..]) {
            // Once the alignment of stack objects, now ignored.
            (b's', _) => {}
            (b'e' | b'E', [[]]) => self.big_endian = letter == b'E',
            (b'e' | b'E', _) => return Err(Form("e` or `E")),
            (b'm', [[], [b'e' | b'l' | b'o' | b'm' | b'x' | b'w' | b'a']]) => {}
            (b'm', _) => return Err(Form("m:<e, l, o, m, x, w or a>")),
            (b'n', [b"i", spaces @ ..]) if !spaces.is_empty() => {
                spaces.iter().try_for_each(|space| check_non_integral(address_space(space)?))?;
            }
            (b'n', [[b'i', ..], ..]) => return Err(Form("ni:<address space>[:<address space>]…")),
            (b'n', widths) => widths.iter().try_for_each(|width| size(width).map(drop))?,
            (b'S', _) => drop(alignment(rest)?),
            (b'F', [[b'i' | b'n', bits @ ..]]) => drop(alignment(bits)?),
            (b'F', _) => return Err(Form("F<i or n><alignment>")),
            (b'A', _) => self.alloca_address_space = address_space(rest)?,
            (b'G', _) => self.globals_address_space = address_space(rest)?,
            (b'P', _) => self.program_address_space = address_space(rest)?,
            (b'p', [space, bits, abi, more @ ..]) if more.len() <= 2 => {
                let (space, bits) = (self.read_pointer_space(space)?, size(bits)?);
                let alignments = alignments(alignment(abi)?, more.first())?;
                let index_bits = more.get(1).map_or(Ok(bits), |index| size(index))?;
                if index_bits > bits {
                    return Err(LayoutFault::IndexTooWide);
                }
                self.pointers.insert(space, Pointer { bits, index_bits, alignments });
            }
            (b'p', _) => {
                return Err(Form("p[<address space>]:<size>:<abi>[:<preferred>[:<index>]]"));
            }
            (b'i' | b'f' | b'v', [bits, abi, more @ ..]) if more.len() <= 1 => {
                let (bits, abi) = (size(bits)?, alignment(abi)?);
                let table = match letter {
                    b'i' if bits == 8 && abi != Align::ONE => {
                        return Err(LayoutFault::ByteAlignment);
                    }
                    b'i' => &mut self.ints,
                    b'f' => &mut self.floats,
                    _ => &mut self.vectors,
                };
                table.insert(bits, alignments(abi, more.first())?);
            }
            (b'i' | b'f' | b'v', _) => return Err(Form("<i, f or v><size>:<abi>[:<preferred>]")),
            (b'a', [zero, abi, more @ ..])
                if more.len() <= 1 && (zero.is_empty() || number(zero) == Some(0)) =>
            {
                let abi = if number(abi) == Some(0) { Align::ONE } else { alignment(abi)? };
                self.structs = alignments(abi, more.first())?;
            }
            (b'a', _) => return Err(Form("a:<abi>[:<preferred>]")),
            _ => return Err(LayoutFault::UnknownPart),
        }
        Ok(())
    }

    /// Reads what follows a `p`: flags, a number and a `(name)`, each optional.
    fn read_pointer_space(&mut self, field: &[u8]) -> Result<u32, LayoutFault> {
        let (flags, rest) = field.split_at(field.iter().take_while(|c| b"eu".contains(c)).count());
        let (digits, name) = rest.split_at(memchr::memchr(b'(', rest).unwrap_or(rest.len()));
        let space = if digits.is_empty() { 0 } else { address_space(digits)? };
        match name {
            [] => {}
            [b'(', name @ .., b')']
                if !name.is_empty() && self.named_address_space(name).is_none() =>
            {
                self.space_names.insert(name.to_owned(), space);
            }
            _ => return Err(LayoutFault::SpaceName),
        }
        if !flags.is_empty() {
            check_non_integral(space)?;
        }
        Ok(space)
    }
}

fn check_non_integral(space: u32) -> Result<(), LayoutFault> {
    if space == 0 { Err(LayoutFault::NonIntegralZero) } else { Ok(()) }
}

/// A decimal number of at most 24 bits.
fn number(field: &[u8]) -> Option<u32> {
    let digits = str::from_utf8(field).ok().filter(|digits| !digits.starts_with('+'))?;
    digits.parse().ok().filter(|&number| number < 1 << 24)
}

fn address_space(field: &[u8]) -> Result<u32, LayoutFault> {
    number(field).ok_or(LayoutFault::AddressSpace)
}

fn size(field: &[u8]) -> Result<u32, LayoutFault> {
    number(field).filter(|&bits| bits > 0).ok_or(LayoutFault::Size)
}

fn alignment(field: &[u8]) -> Result<Align, LayoutFault> {
    let bits = number(field).filter(|&bits| bits < 1 << 16 && bits.is_multiple_of(8));
    bits.and_then(|bits| Align::from_bytes((bits / 8).into())).ok_or(LayoutFault::Alignment)
}

fn alignments(abi: Align, preferred: Option<&&[u8]>) -> Result<Alignments, LayoutFault> {
    let preferred = preferred.map_or(Ok(abi), |field| alignment(field))?;
    (preferred >= abi)
        .then_some(Alignments { abi, preferred })
        .ok_or(LayoutFault::PreferredBelowAbi)
}
