//! Loads LLVM IR and answers questions about it as plain data. It does no I/O.
//!
//! A [`Workbench`] holds a text and what was read from it. A [`Subject`] is one of its functions, with the
//! names and places by which answers refer to its parts. Each [`lens`] turns a subject into an overlay and
//! a document, and a [`Server`] offers all of this through [`irlens_protocol`]'s requests.

#![warn(missing_docs)]

pub mod lens;

mod action;
mod demangle;
mod diagnostics;
mod diff;
mod export;
mod graph;
mod guesses;
mod locate;
mod reduction;
mod repairs;
mod server;
mod subject;
mod survey;
mod wording;
mod workbench;

pub use action::outcome;
pub use diff::diff;
pub use export::{ExportError, export};
pub use graph::{dot, folded_graph, graph};
pub use guesses::Basis;
pub use irlens_protocol::count;
pub use irlens_text::Options;
pub use server::Server;
pub use subject::{Subject, is_called};
pub use workbench::Workbench;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
