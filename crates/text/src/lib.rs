//! Reads textual LLVM IR, and turns edits of it back into small changes to that text.
//!
//! ```
//! let module = irlens_text::read("@limit = constant i8 255").unwrap();
//! assert_eq!(module.to_bytes(), b"\n@limit = constant i8 -1\n");
//! ```

#![warn(missing_docs)]

mod error;
mod lex;
mod parse;
pub mod patch;
pub mod repair;
mod source;
mod upgrade;

use irlens_ir::Module;

pub use self::error::ParseError;
pub use self::source::{BodySource, GlobalSource, SourceMap, Span};

/// The longest text that is read, in bytes.
pub const MAX_TEXT_LEN: usize = 1_000_000_000;
/// How deeply types, constants and nodes may be written within each other.
pub const MAX_NESTING: u32 = 200;
/// How many errors are reported before reading stops.
pub const MAX_ERRORS: usize = 100;

/// What `opt` knows of a module beside its text.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The file's name, for `; ModuleID` and as the default `source_filename`.
    pub name: String,
    /// A triple to use in place of the module's own, as `-mtriple` gives.
    pub triple: Option<String>,
    /// Whether a phi that has attachments loses its fast-math flags, as it does in LLVM 22's parser.
    /// That is sound but loses text, so it is only for standing in for `opt`.
    pub drops_phi_flags: bool,
}

/// What a text came to.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// The module. If there are errors it holds what could be read: a function whose body has an
    /// error is a declaration.
    pub module: Module,
    /// Where its parts are in the text.
    pub source: SourceMap,
    /// The errors, in the order in which they were met.
    pub errors: Vec<ParseError>,
}

/// Reads `text` as LLVM 22 does, up to its verifier. After an error it goes on at the next
/// instruction or definition.
pub fn parse(text: &[u8], options: &Options) -> Parsed {
    let at_start = |rule, message| ParseError::new(Span::default(), rule, message);
    let refusal = match text {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
            at_start("bitcode", "this is LLVM bitcode: turn it into text with `llvm-dis`")
        }
        _ if text.len() > MAX_TEXT_LEN => at_start("limit", "the text is longer than 1 GB"),
        _ => return parse::Parser::new(text).module(options),
    };
    Parsed { errors: vec![refusal], ..Parsed::default() }
}

/// Reads a module that is expected to have no errors.
///
/// # Errors
/// The first error in `text`.
pub fn read(text: &str) -> Result<Module, ParseError> {
    let Parsed { module, errors, .. } = parse(text.as_bytes(), &Options::default());
    errors.into_iter().next().map_or(Ok(module), Err)
}
