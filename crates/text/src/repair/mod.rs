//! Reads what people paste: IR inside mail, logs or diffs, with parts missing, or in older syntax.
//!
//! Each stage rewrites the text of the stage before it, and the strict parser reads the last. The
//! stages are `unwrap`, `copies` and `complete`.
//!
//! Invariant: a text that parses is not touched, and every change is a [`Note`].

mod complete;
mod copies;
mod cut;
mod draft;
mod fix;
mod line;
mod outline;
mod statement;
mod unwrap;
mod versions;
mod words;

pub use self::complete::lost_groups;
use self::copies::Copies;
use self::draft::Draft;
pub use self::draft::Origins;
pub use self::fix::{Fix, Note};
use self::unwrap::{Diff, Side};
pub use self::versions::{Form, Version, Versions};
use crate::{Options, Parsed};

/// The longest text that is repaired, in bytes. Each stage takes a pass over it and a copy.
const MAX_REPAIRED_LEN: usize = 64_000_000;

/// A text that had to be changed.
#[derive(Clone, Debug)]
pub struct Repaired {
    /// What was parsed in its place. The spans of the [`Parsed`] module point into this.
    pub text: Vec<u8>,
    /// The way back from such spans.
    pub origins: Origins,
    /// The changes, in the order of the pasted text.
    pub notes: Vec<Note>,
    /// The readings of the text, if it has several.
    pub versions: Option<Versions>,
}

/// Chooses among the readings of a text, by index. `None` leaves the default.
pub type Pick<'a> = &'a dyn Fn(&[Version]) -> Option<usize>;

/// The text of a file that starts with a byte order mark of UTF-16.
pub fn decode(file: &[u8]) -> Option<String> {
    let (text, encoding, _) = encoding_rs::UTF_8.decode(file);
    (encoding != encoding_rs::UTF_8).then(|| text.into_owned())
}

/// Parses `pasted`, after repairing it if it has syntax errors. Some may remain.
///
/// ```
/// use irlens_text::{Options, repair};
///
/// let (parsed, repaired) = repair::read(b"> %sum = add i8 %x, 1", &Options::default(), &|_| None);
/// assert!(parsed.errors.is_empty());
/// assert!(repaired.unwrap().text.starts_with(b"define void @snippet(i8 %x) {"));
/// ```
pub fn read(pasted: &[u8], options: &Options, pick: Pick) -> (Parsed, Option<Repaired>) {
    let mut strict = crate::parse(pasted, options);
    let Some(first) = strict.errors.first_mut().filter(|error| error.rule != "bitcode") else {
        return (strict, None);
    };
    if memchr::memchr(0, pasted).is_some() {
        let hint = "a text has no zero bytes, and UTF-16 needs its byte order mark";
        first.hint.get_or_insert_with(|| hint.to_owned());
        return (strict, None);
    } else if pasted.len() > MAX_REPAIRED_LEN {
        first.hint.get_or_insert_with(|| "a text longer than 64 MB is not repaired".to_owned());
        return (strict, None);
    }
    irlens_ir::deferred(|| {
        let (mut parsed, repaired) = repair(pasted, strict, options, pick);
        cut::explain(repaired.as_ref().map_or(pasted, |it| &it.text), &mut parsed.errors);
        (parsed, repaired)
    })
}

/// `parsed` is what the parser made of `pasted`. It is given back if no repair applies.
fn repair(
    pasted: &[u8],
    mut parsed: Parsed,
    options: &Options,
    pick: Pick,
) -> (Parsed, Option<Repaired>) {
    let Some((mut draft, versions, is_bare)) = extract(pasted, pick) else { return (parsed, None) };
    let parse_again = |earlier: Parsed, draft: &Draft| {
        drop(earlier);
        crate::parse(draft.text(), options)
    };
    draft.run(complete::restore_convergent);
    if draft.revision() > 0 {
        parsed = parse_again(parsed, &draft);
    }
    // Completing takes several times as long as parsing, and a whole module needs none.
    if is_bare || !parsed.errors.is_empty() {
        let before = draft.revision();
        complete::run(&mut draft, is_bare);
        if draft.revision() > before {
            parsed = parse_again(parsed, &draft);
        }
    }
    if draft.text() == pasted {
        return (parsed, None);
    }
    draft.note(lost_groups(draft.text(), &parsed.source));
    (parsed, Some(draft.finish(versions)))
}

/// One version of the IR in `pasted`, all its versions if there are several, and whether that one
/// is only blocks or instructions. `None` if the text holds no IR at all.
fn extract<'a>(pasted: &'a [u8], pick: Pick) -> Option<(Draft<'a>, Option<Versions>, bool)> {
    let mut draft = Draft::new(pasted);
    let diff = unwrap::run(&mut draft);
    let mut sides = diff.filter(Diff::has_two_sides).map(|diff| diff.versions(&draft));
    if let Some(sides) = &mut sides {
        sides.choose(pick);
    }
    let is_old = sides.as_ref().is_some_and(|sides| sides.loaded == 0);
    unwrap::finish(&mut draft, diff, if is_old { Side::Old } else { Side::New });

    let copies = Copies::of(draft.text(), diff.is_some())?;
    let mut versions = copies.versions(&draft);
    if sides.is_none() {
        versions.choose(pick);
    }
    let (changes, is_bare) = copies.select(versions.loaded);
    draft.apply(changes);
    Some((draft, sides.or((versions.list.len() > 1).then_some(versions)), is_bare))
}

/// The functions of one version of `pasted`, as they were before it and as they are in it. Both
/// sides of a diff give the diff's two texts.
pub fn neighbours(pasted: &[u8], version: usize) -> [Vec<u8>; 2] {
    let mut draft = Draft::new(pasted);
    let diff = unwrap::run(&mut draft);
    let side = |side| {
        let mut draft = draft.clone();
        unwrap::finish(&mut draft, diff, side);
        draft
    };
    if diff.is_some_and(|diff| diff.has_two_sides()) {
        return [Side::Old, Side::New].map(|which| side(which).text().to_vec());
    }
    let draft = side(Side::New);
    let copies = Copies::of(draft.text(), diff.is_some());
    copies.map(|copies| copies.neighbours(version)).unwrap_or_default()
}
