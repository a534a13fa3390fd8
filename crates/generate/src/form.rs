//! Forms: lines of IR in which `{a|b}` is a choice and `$kind` is a hole for an operand.

/// Makes each choice of `form` by the next number from `pick`. Choices may nest.
pub(crate) fn choose(form: &str, mut pick: impl FnMut() -> u32) -> String {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for c in form.chars() {
        if c == '{' {
            starts.push(text.len());
        }
        text.push(c);
        // Braces without a choice are LLVM's own.
        if c == '}'
            && let Some(start) = starts.pop().filter(|&start| text[start..].contains('|'))
        {
            let group = text.split_off(start);
            let options: Vec<_> = group[1..group.len() - 1].split('|').collect();
            text += options[pick() as usize % options.len()];
        }
    }
    text
}

/// Fills each hole of `form` with the `operand` of its kind.
pub(crate) fn fill(form: &str, mut operand: impl FnMut(&str) -> String) -> String {
    let mut pieces = form.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        text += &operand(&piece[..piece.len() - rest.len()]);
        text += rest;
    }
    text
}
