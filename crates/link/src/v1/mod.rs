//! The first format: a line of JSON, then the bytes that its patches insert, all packed.
//!
//! Links of this format exist, so what is read here may never change. A later release may add keys,
//! which earlier ones ignore.

mod focus;
mod packing;
mod patch;

use serde::{Deserialize, Serialize};

use self::focus::Keys;
use self::patch::Edit;
use crate::{Error, Link, MAX_SIZE, MAX_STEPS, Step};

#[derive(Serialize, Deserialize)]
struct Header {
    irlens: String,
    steps: Vec<Patch>,
    #[serde(default)]
    focus: Keys,
}

/// Turns the text of the step before into this step's. The first starts from an empty text.
#[derive(Serialize, Deserialize)]
struct Patch {
    title: String,
    edits: Vec<Edit>,
}

pub fn write(link: &Link) -> Result<String, Error> {
    let size: usize = link.steps.iter().map(|step| step.text.len()).sum();
    if size > MAX_SIZE || link.steps.len() > MAX_STEPS {
        return Err(Error::TooLarge);
    }
    let (mut inserted, mut before) = (Vec::new(), &[][..]);
    let mut steps = Vec::new();
    for Step { title, text } in &link.steps {
        steps.push(Patch { title: title.clone(), edits: patch::make(before, text, &mut inserted) });
        before = text;
    }
    let header = Header { irlens: link.release.clone(), steps, focus: Keys::from(&link.focus) };
    let mut payload = serde_json::to_vec(&header).expect("a header is plain data");
    payload.push(b'\n');
    payload.append(&mut inserted);
    packing::pack(&payload)
}

pub fn read(data: &str) -> Result<Link, Error> {
    let payload = packing::unpack(data)?;
    let end = payload.iter().position(|&byte| byte == b'\n').ok_or(Error::Damaged)?;
    let header: Header = serde_json::from_slice(&payload[..end]).map_err(|_| Error::Damaged)?;
    let (mut inserted, mut size) = (&payload[end + 1..], 0);
    let mut steps: Vec<Step> = Vec::new();
    for Patch { title, edits } in header.steps {
        let before = steps.last().map_or(&[][..], |step| &step.text);
        let text = patch::apply(before, &edits, &mut inserted).ok_or(Error::Damaged)?;
        size += text.len();
        if size > MAX_SIZE || steps.len() == MAX_STEPS {
            return Err(Error::TooLarge);
        }
        steps.push(Step { title, text });
    }
    if steps.is_empty() {
        return Err(Error::Damaged);
    }
    Ok(Link { release: header.irlens, steps, focus: header.focus.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_payload(steps: &str, rest: &str, inserted: &[u8]) -> Result<Link, Error> {
        let header = format!("{{\"irlens\":\"9.0.0\",\"steps\":[{steps}]{rest}}}\n");
        read(&packing::pack(&[header.as_bytes(), inserted].concat())?)
    }

    #[test]
    fn what_a_later_release_adds_is_ignored() {
        let step = r#"{"title":"a","edits":[[0,0,2]],"mood":1}"#;
        let rest =
            r#","focus":{"function":"@f","lens":"alias","select":["region",[1]],"zoom":2},"by":[]"#;
        let link = read_payload(step, rest, b"a\nmore").unwrap();
        assert_eq!(link.text(), b"a\n");
        assert_eq!(link.focus.function.as_deref(), Some("@f"));
        assert_eq!(link.focus.view, Default::default());
        assert!(link.release_notice().unwrap().contains("made with irlens 9.0.0"));
    }

    #[test]
    fn patches_that_do_not_fit_are_damage() {
        for edits in ["[1,0,0]", "[0,1,0]", "[0,0,3]", "[0,0,-1]", "[18446744073709551615,1,0]"] {
            let step = format!(r#"{{"title":"a","edits":[{edits}]}}"#);
            assert_eq!(read_payload(&step, "", b"a\n"), Err(Error::Damaged), "{edits}");
        }
        assert_eq!(read_payload("", "", b""), Err(Error::Damaged));
    }

    #[test]
    fn steps_cannot_multiply_a_text_beyond_the_limit() {
        for (length, repeats) in [(MAX_SIZE / 500, 500), (1, MAX_STEPS)] {
            let first = format!(r#"{{"title":"a","edits":[[0,0,{length}]]}}"#);
            let steps = first + &r#",{"title":"again","edits":[]}"#.repeat(repeats);
            assert_eq!(read_payload(&steps, "", &vec![b';'; length]), Err(Error::TooLarge));
        }
    }
}
