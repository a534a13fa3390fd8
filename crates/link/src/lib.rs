//! Links that carry a piece of work in a URL's fragment, which no server sees.
//!
//! A link holds texts, never actions or verdicts, so it shows its sender's texts in every later release.
//! Each version of the format is a module with types of its own; `docs/links.md` specifies them.
//!
//! ```
//! use irlens_link::{Link, Step};
//!
//! let step = Step { title: "f.ll".to_owned(), text: b"define void @f() { ret void }".to_vec() };
//! let link = Link::new(vec![step], Default::default());
//! let url = link.to_url("https://example.org/irlens/")?;
//! assert_eq!(Link::from_url(&url)?, link);
//! # Ok::<(), irlens_link::Error>(())
//! ```

#![warn(missing_docs)]

mod v1;

use irlens_protocol::share::{Focus, Work};

/// This release of irlens.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The extension of a file that holds a link.
pub const FILE_EXTENSION: &str = "irlens";
/// The most that the texts of all steps may come to, in bytes. A short link can unpack to a great deal.
pub const MAX_SIZE: usize = 64_000_000;
/// The most steps in a link.
pub const MAX_STEPS: usize = 1000;

/// A piece of work.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The release of irlens that made it.
    pub release: String,
    /// From the text as it was opened to the current one.
    pub steps: Vec<Step>,
    /// What is being looked at in the current text.
    pub focus: Focus,
}

/// The text after one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Such as a file's name, or "split %lpad".
    pub title: String,
    /// Any bytes, valid IR or not.
    pub text: Vec<u8>,
}

/// Why a link cannot be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// There is no fragment of the right shape.
    #[error("this is not an irlens link, which has `#v1.` after the address")]
    NotALink,
    /// The format's version is not known.
    #[error(
        "the link has format {0}, which is newer than irlens {RELEASE}; open it in a later release"
    )]
    Newer(u32),
    /// The data ends early.
    #[error("the link is cut off; copy all of it, or ask its sender for a file")]
    CutOff,
    /// The data is not what was written.
    #[error("the link is damaged; copy it again, or ask its sender for a file")]
    Damaged,
    /// It is beyond [`MAX_SIZE`] or [`MAX_STEPS`].
    #[error("a link may hold {} MB of text in {MAX_STEPS} steps, and this is more", MAX_SIZE / 1_000_000)]
    TooLarge,
}

impl Link {
    /// A link made by this release.
    pub fn new(steps: Vec<Step>, focus: Focus) -> Link {
        Link { release: RELEASE.to_owned(), steps, focus }
    }

    /// Reads a URL, or its fragment from the `#`. Line breaks in it, and punctuation after it, are ignored.
    pub fn from_url(url: &str) -> Result<Link, Error> {
        let (_, fragment) = url.split_once("#v").ok_or(Error::NotALink)?;
        let (version, data) = fragment.split_once('.').unwrap_or((fragment, ""));
        match version.parse() {
            Ok(1) => v1::read(data),
            Ok(version @ 2..) => Err(Error::Newer(version)),
            _ => Err(Error::NotALink),
        }
    }

    /// The URL that opens this in the playground at `base`.
    pub fn to_url(&self, base: &str) -> Result<String, Error> {
        let address = base.split_once('#').map_or(base, |(address, _)| address);
        Ok(format!("{address}#v1.{}", v1::write(self)?))
    }

    /// The current text.
    pub fn text(&self) -> &[u8] {
        self.steps.last().map_or(&[], |step| &step.text)
    }

    /// What to tell a reader if another release made the link.
    pub fn release_notice(&self) -> Option<String> {
        (self.release != RELEASE).then(|| {
            format!(
                "This link was made with irlens {:.20}. Its texts are the sender's, but irlens {RELEASE} \
                 works out the verdicts afresh, and they may differ.",
                self.release
            )
        })
    }
}

impl From<Work> for Link {
    fn from(work: Work) -> Link {
        let step = |(title, text): (String, String)| Step { title, text: text.into_bytes() };
        Link::new(work.steps.into_iter().map(step).collect(), work.focus)
    }
}
