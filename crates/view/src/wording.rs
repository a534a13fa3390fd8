//! Small pieces of phrasing that all lenses share.

use irlens_draw::metrics::elide;
use itertools::Itertools;

/// A longer word of an instruction loses its middle when space is short.
const LONGEST_WORD: usize = 34;
/// How much of its end it keeps.
const KEPT_TAIL: usize = 10;

/// A printed instruction on one line, without its metadata attachments.
pub(crate) fn one_line(printed: &str) -> String {
    let mut kept = printed;
    if memchr::memchr2(b'!', b'\n', kept.as_bytes()).is_none() {
        return kept.trim().to_owned();
    }
    while kept.ends_with(|last: char| last.is_ascii_digit())
        && let Some((before, attachment)) = kept.rsplit_once(", !")
        && attachment.split_once(" !").is_some_and(|(_, node)| node.parse::<u32>().is_ok())
    {
        kept = before;
    }
    kept.lines().map(str::trim).join(" ")
}

/// Fits an instruction into `columns`, giving up first what says least: the attributes of a call's
/// arguments, then the middle of long names, then its end.
pub(crate) fn abbreviate(line: &str, is_call: bool, columns: usize) -> String {
    if line.len() <= columns {
        return line.to_owned();
    }
    let mut words = line.split(' ').take(columns);
    let mut kept = String::with_capacity(2 * columns);
    while let Some(word) = words.next() {
        let name = word.as_bytes().split(|&byte| byte == b'(').next().filter(|_| is_call);
        match name {
            Some(b"align") => _ = words.next(),
            Some(b"noundef" | b"nonnull" | b"noalias" | b"readonly" | b"dereferenceable") => {}
            _ if word.len() <= LONGEST_WORD => kept.extend([word, " "]),
            _ => {
                let head = word.floor_char_boundary(LONGEST_WORD - KEPT_TAIL - 1);
                let tail = word.ceil_char_boundary(word.len() - KEPT_TAIL);
                kept.extend([&word[..head], "…", &word[tail..], " "]);
            }
        }
    }
    kept.pop();
    elide(&kept, columns).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attachments_and_line_breaks_go() {
        let printed = "  invoke void @f(metadata !1)\n          to label %a unwind label %b, !dbg !7, !prof !8";
        assert_eq!(one_line(printed), "invoke void @f(metadata !1) to label %a unwind label %b");
    }

    #[test]
    fn a_long_call_loses_attributes_before_operands() {
        let call =
            "call void @f(ptr noundef nonnull align 8 dereferenceable(32) %this, i32 noundef %n)";
        assert_eq!(abbreviate(call, true, 40), "call void @f(ptr %this, i32 %n)");
        assert_eq!(abbreviate(call, true, 100), call);
    }
}
