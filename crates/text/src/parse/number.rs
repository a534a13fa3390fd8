//! Reads integer and floating-point literals.

use irlens_ir::{ApInt, FloatKind};
use num_bigint::BigInt;
use num_traits::One;
use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::cursor::error;
use super::{Parser, Result};
use crate::lex::Kind;

/// Converting decimal digits takes quadratic time, so a longer literal is refused.
const MAX_DIGITS: usize = 100_000;

impl Parser<'_> {
    /// Whether the current token is an integer: `-7`, `u0x1F` or `s0x1F`.
    #[inline]
    pub(super) fn at_integer(&self) -> bool {
        self.at(Kind::Int) || matches!(self.word(), [b'u' | b's', b'0', b'x', _, ..])
    }

    /// An integer, wrapped to `width` bits.
    #[inline]
    pub(super) fn integer(&mut self, width: u32) -> Result<ApInt> {
        if !self.at(Kind::Int) || self.token.number == u64::MAX {
            return Ok(ApInt::from_big(width, &self.big_integer()?));
        }
        let magnitude = self.token.number as i64;
        let value = if self.token_text()[0] == b'-' { -magnitude } else { magnitude };
        self.bump();
        Ok(ApInt::from_i64(width, value))
    }

    pub(super) fn big_integer(&mut self) -> Result<BigInt> {
        let text = self.token_text();
        let value = match text {
            _ if !self.at_integer() => None,
            _ if text.len() > MAX_DIGITS => {
                let message = format!("an integer can have at most {MAX_DIGITS} digits");
                return Err(error(self.token.span, "limit", message));
            }
            [b'u', _, _, digits @ ..] => BigInt::parse_bytes(digits, 16),
            // The highest bit that is set counts as the sign.
            [b's', _, _, digits @ ..] => {
                BigInt::parse_bytes(digits, 16).map(|value| match value.bits() {
                    0 => value,
                    bits => value - (BigInt::one() << bits),
                })
            }
            _ => BigInt::parse_bytes(text, 10),
        };
        value.ok_or_else(|| self.expected("an integer")).inspect(|_| _ = self.bump())
    }

    /// The bits of a floating-point literal, which `kind` must be able to hold exactly.
    pub(super) fn float(&mut self, kind: FloatKind) -> Result<ApInt> {
        let text = str::from_utf8(self.token_text()).unwrap_or_default();
        let span = self.bump();
        let malformed = || error(span, "syntax", "this is not a floating-point number");
        let (written, bits) = float_literal(text).ok_or_else(malformed)?;
        let bits = match (written, kind) {
            _ if written == kind => Some(bits),
            (FloatKind::Double, FloatKind::Float) => narrow::<Single>(bits),
            (FloatKind::Double, FloatKind::Half) => narrow::<Half>(bits),
            (FloatKind::Double, FloatKind::BFloat) => narrow::<BFloat>(bits),
            _ => None,
        };
        let message = || format!("`{}` cannot hold this number exactly", kind.name());
        let bits = bits.ok_or_else(|| error(span, "constant", message()))?;
        Ok(ApInt::from_big(kind.bits(), &bits.into()))
    }
}

/// The format that a literal is written in, and its bits.
fn float_literal(text: &str) -> Option<(FloatKind, u128)> {
    let Some(hex) = text.strip_prefix("0x") else {
        return Some((FloatKind::Double, text.parse::<f64>().ok()?.to_bits().into()));
    };
    let word = |digits: &str| match digits {
        "" => Some(0),
        _ => u64::from_str_radix(digits, 16).ok().map(u128::from),
    };
    let (kind, digits) = match hex.split_at_checked(1)? {
        ("H", digits) => (FloatKind::Half, digits),
        ("R", digits) => (FloatKind::BFloat, digits),
        ("K", digits) => (FloatKind::X86Fp80, digits),
        ("L", digits) => (FloatKind::Fp128, digits),
        ("M", digits) => (FloatKind::PpcFp128, digits),
        _ => (FloatKind::Double, hex),
    };
    let bits = match kind {
        _ if digits.is_empty() => return None,
        FloatKind::X86Fp80 => {
            let (high, low) = digits.split_at(digits.len().min(4));
            word(high)? << 64 | word(low)?
        }
        // The low word is written first.
        FloatKind::Fp128 | FloatKind::PpcFp128 => {
            let (low, high) = digits.split_at_checked(16).unwrap_or(("", digits));
            word(high)? << 64 | word(low)?
        }
        _ => word(digits)?,
    };
    Some((kind, bits))
}

/// The bits of a `double` in a narrower format, if nothing is lost.
fn narrow<F: Float>(bits: u128) -> Option<u128>
where
    Double: FloatConvert<F>,
{
    let double = Double::from_bits(bits);
    if double.is_nan() {
        // Conversion would make a signalling NaN quiet.
        let dropped = Double::PRECISION - F::PRECISION;
        let payload = bits & ((1 << (Double::PRECISION - 1)) - 1);
        let head = if double.is_negative() { -F::INFINITY } else { F::INFINITY };
        return (payload.trailing_zeros() as usize >= dropped)
            .then(|| head.to_bits() | payload >> dropped);
    }
    let mut loses_bits = false;
    let narrowed: F = double.convert(&mut loses_bits).value;
    (!loses_bits).then(|| narrowed.to_bits())
}
