//! Converts byte offsets into lines, columns and UTF-16 offsets.

use std::sync::OnceLock;

use irlens_protocol::{Location, Span};

/// So many bytes are tested at once for being ASCII, as nearly all are.
const STRETCH: usize = 4096;

/// Tables over one text, each made when it is first needed.
#[derive(Default)]
pub(crate) struct Locator {
    line_breaks: OnceLock<Vec<u32>>,
    /// The offsets of the bytes that add no UTF-16 code unit.
    weightless: OnceLock<Vec<u32>>,
}

impl Locator {
    pub(crate) fn location(&self, text: &[u8], span: irlens_text::Span) -> Location {
        let breaks = self
            .line_breaks
            .get_or_init(|| memchr::memchr_iter(b'\n', text).map(|at| at as u32).collect());
        let line = breaks.partition_point(|&at| at < span.start);
        let line_start = line.checked_sub(1).map_or(0, |previous| breaks[previous] + 1);
        Location {
            line: line as u32 + 1,
            column: span.start - line_start + 1,
            bytes: span.range(),
            utf16: self.utf16(text, span),
        }
    }

    pub(crate) fn utf16(&self, text: &[u8], span: irlens_text::Span) -> Span {
        let weightless = self.weightless.get_or_init(|| {
            // A character is one unit, or two if its first byte announces four.
            let is_weightless = |&at: &usize| text[at] & 0xc0 == 0x80 && text[at - 1] < 0xf0;
            let stretches = text.chunks(STRETCH).zip((0..).step_by(STRETCH));
            let wide = stretches.filter(|(stretch, _)| !stretch.is_ascii());
            let offsets = wide.flat_map(|(stretch, start)| start.max(1)..start + stretch.len());
            offsets.filter(is_weightless).map(|at| at as u32).collect()
        });
        let convert = |offset: u32| offset - weightless.partition_point(|&at| at < offset) as u32;
        Span { start: convert(span.start), end: convert(span.end) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_agree_with_the_standard_library() {
        let text = "; é ∀ 🦀\nret\n";
        let locator = Locator::default();
        for (offset, _) in text.char_indices() {
            let location =
                locator.location(text.as_bytes(), irlens_text::Span::new(offset..offset));
            let before = &text[..offset];
            assert_eq!(location.utf16.start as usize, before.encode_utf16().count());
            assert_eq!(location.line as usize, before.split('\n').count());
            assert_eq!(location.column as usize, before.rsplit('\n').next().unwrap().len() + 1);
        }
    }
}
