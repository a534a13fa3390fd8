//! A shortcut for the commonest tokens, which looks at a fixed window and so needs no loop.
//!
//! Invariant: where it gives a token, the full scan gives the same one.

use super::{Kind, PUNCTUATION, Token, name_bytes, run_len, word_bytes};
use crate::Span;

const WINDOW: usize = 40;

/// The token that starts at `at`, if it is short and plain.
#[inline(always)]
pub(super) fn token(text: &[u8], at: usize) -> Option<Token> {
    let window: &[u8; WINDOW] = text.get(at..at + WINDOW)?.first_chunk()?;
    let chunk = |from: usize| window[from..].first_chunk().copied();
    let (kind, len, number) = match *window {
        [b'a'..=b'z' | b'A'..=b'Z', ..] => {
            let len = 1 + run_len(chunk(1)?, word_bytes);
            match window[len] {
                b':' => (Kind::Label, len + 1, 0),
                next if ends_token(next) => (Kind::Word, len, 0),
                _ => return None,
            }
        }
        [sigil @ (b'!' | b'%'), b'0'..=b'9', ..] => {
            let (len, number) = digits(*window[1..].first_chunk()?)?;
            (if sigil == b'!' { Kind::MetadataNumber } else { Kind::LocalNumber }, 1 + len, number)
        }
        [b'0'..=b'9', ..] => {
            let (len, number) = digits(*window.first_chunk()?)?;
            ends_token(window[len]).then_some((Kind::Int, len, number))?
        }
        [sigil @ (b'!' | b'%'), b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.', ..] => {
            let mut len = 2 + run_len(chunk(2)?, name_bytes);
            if len == 18 {
                len += run_len(chunk(len)?, name_bytes);
            }
            let kind = if sigil == b'!' { Kind::Metadata } else { Kind::Local };
            ends_token(window[len]).then_some((kind, len, 0))?
        }
        [first, ..] => (PUNCTUATION[usize::from(first)]?, 1, 0),
    };
    Some(Token { kind, span: Span::new(at..at + len), number })
}

#[inline(always)]
fn ends_token(next: u8) -> bool {
    matches!(next, b' ' | b',' | b'(' | b')' | b'\n')
}

/// The length and value of the one to seven digits that `bytes` starts with, without a branch for
/// each: neighbouring digits are summed in pairs, then fours, then eights.
#[inline(always)]
fn digits(bytes: [u8; 8]) -> Option<(usize, u64)> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let values = u64::from_le_bytes(bytes) ^ (ONES * u64::from(b'0'));
    let above_nine = (values.wrapping_add(ONES * 6) | values) & (ONES * 0xf0);
    let len = std::num::NonZeroU64::new(above_nine)?.trailing_zeros() / 8;
    let aligned = values.wrapping_shl(64 - 8 * len);
    let pairs = aligned.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some((len as usize, fours.wrapping_mul(10_000 << 32 | 1) >> 32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_full_scan() {
        let heads = ["", "a", "Z_9", "0", "9081726", "12345678", "x.y-z$", ".a", "\"q\"", "="];
        let mut shortcuts = 0;
        for sigil in ["", " ", "%", " %", "!", " !", "@", "  ", "\n!", "\n  %", "\n   "] {
            for (head, padding) in heads.iter().flat_map(|head| (0..36).map(move |n| (head, n))) {
                for next in b" ,()\n:.x-\\]\"7\xff" {
                    let mut text = format!("{sigil}{head}{}", "k".repeat(padding)).into_bytes();
                    text.push(*next);
                    text.resize(100, b' ');
                    let mut full = Token { kind: Kind::End, span: Span::default(), number: 0 };
                    full.scan(&text);
                    assert_eq!(crate::lex::token_at(&text, 0), full, "{}", text.escape_ascii());
                    shortcuts += usize::from(token(&text, full.span.range().start).is_some());
                }
            }
        }
        assert!(shortcuts > 1000);
    }
}
