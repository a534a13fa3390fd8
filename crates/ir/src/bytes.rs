//! Classes of characters, sixteen bytes at a time, for the printer and the lexer.

use wide::u8x16;

/// Marks the bytes from `low` through `high`.
#[inline(always)]
pub fn within(bytes: u8x16, low: u8, high: u8) -> u8x16 {
    let offsets = bytes - u8x16::splat(low);
    offsets.min(u8x16::splat(high - low)).simd_eq(offsets)
}

/// Marks letters, digits and `_`.
#[inline(always)]
pub fn word_bytes(bytes: u8x16) -> u8x16 {
    let lower_case = bytes | u8x16::splat(0x20);
    within(lower_case, b'a', b'z') | within(bytes, b'0', b'9') | within(bytes, b'_', b'_')
}
