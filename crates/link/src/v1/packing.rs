//! Bytes as the characters of a URL: the tail of a zlib stream, in base64url.
//!
//! The stream starts with a dictionary of common IR, which both sides know and the link leaves out. Short
//! texts then compress as well as long ones do. The stream's own checksum tells damage from an early end.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::CompressionLevel;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::{Error, MAX_SIZE};

/// Part of the format: no link opens if a byte of it changes.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");
/// The texts, and room for the header.
const MAX_PAYLOAD: usize = MAX_SIZE + 1_000_000;

pub fn pack(payload: &[u8]) -> Result<String, Error> {
    if payload.len() > MAX_PAYLOAD {
        return Err(Error::TooLarge);
    }
    let mut compressor = Box::<CompressorOxide>::default();
    compressor.set_format_and_level(DataFormat::Zlib, CompressionLevel::DefaultLevel as u8);
    compress_to_output(&mut compressor, DICTIONARY, TDEFLFlush::Sync, |_| true);
    let mut tail = Vec::new();
    compress_to_output(&mut compressor, payload, TDEFLFlush::Finish, |bytes| {
        tail.extend_from_slice(bytes);
        true
    });
    let mut data = URL_SAFE_NO_PAD.encode(tail);
    // Markdown and chats take a final `_` or `-` for punctuation, and leave it out of the link.
    if data.ends_with(['_', '-']) {
        data.push_str("AA");
    }
    Ok(data)
}

pub fn unpack(data: &str) -> Result<Vec<u8>, Error> {
    let is_digit = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    // Mail wraps a long link, and a browser escapes the breaks.
    let data =
        ["%20", "%0A", "%0D"].iter().fold(data.to_owned(), |data, gap| data.replace(gap, ""));
    let mut digits: String =
        data.chars().filter(|c| !c.is_whitespace()).take_while(is_digit).collect();
    // A link can be cut anywhere, and base64 only between groups of four.
    let whole_bytes = digits.len() * 3 / 4;
    digits.push_str(&"AAA"[..digits.len().wrapping_neg() % 4]);
    let tail = URL_SAFE_NO_PAD.decode(digits).map_err(|_| Error::Damaged)?;

    let length = DICTIONARY.len() as u16;
    let (zlib_header, stored_block) = ([0x78, 0x01], [0]);
    let head = [&zlib_header[..], &stored_block, &length.to_le_bytes(), &(!length).to_le_bytes()];
    let stream = [&head.concat(), DICTIONARY, &tail[..whole_bytes]].concat();
    match decompress_to_vec_zlib_with_limit(&stream, DICTIONARY.len() + MAX_PAYLOAD) {
        Ok(mut all) => Ok(all.split_off(DICTIONARY.len())),
        Err(error) => Err(match error.status {
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => Error::CutOff,
            TINFLStatus::HasMoreOutput => Error::TooLarge,
            _ => Error::Damaged,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_link_cannot_unpack_to_a_gigabyte() {
        let mut compressor = Box::<CompressorOxide>::default();
        compressor.set_format_and_level(DataFormat::Raw, CompressionLevel::DefaultLevel as u8);
        let mut megabyte = Vec::new();
        compress_to_output(&mut compressor, &vec![0; 1_000_000], TDEFLFlush::Sync, |bytes| {
            megabyte.extend_from_slice(bytes);
            true
        });
        assert_eq!(unpack(&URL_SAFE_NO_PAD.encode(megabyte.repeat(1000))), Err(Error::TooLarge));
    }
}
