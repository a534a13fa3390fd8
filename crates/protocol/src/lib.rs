//! The requests and replies between irlens and its front ends, as plain serde data.
//!
//! A front end draws a [`Graph`], an [`Overlay`] over it and a [`Document`] beside it, and sends back the
//! [`Command`]s that it finds in the document. It therefore needs no code for any one lens. The modules
//! named after lenses hold what is particular to each: its `--json` report, options and actions.

#![warn(missing_docs)]

mod diagnostic;
mod document;
mod graph;
mod lens;
mod message;
mod overlay;
mod place;
mod prose;
mod repair;

pub mod cycles;
pub mod pads;
pub mod ranges;
pub mod share;
pub mod sink;
pub mod split;

pub use diagnostic::{Diagnostic, Location, Related, Severity};
pub use document::{
    Button, Cell, Change, DiffLine, Document, NumberLine, Part, Reason, Row, Table,
};
pub use graph::{Cut, Edge, EdgeKind, Folds, Frame, Graph, Line, Node, Point, Rect, Shape};
pub use lens::{Action, Command, FunctionReport, Lens, Options, Report, View};
pub use message::{
    Findings, FunctionEntry, LensView, ModuleView, Outcome, Reply, Request, SourceName, Step,
    TextEdit,
};
pub use overlay::{Mark, Overlay, Region, Tone};
pub use place::{Place, Span};
pub use prose::{Inline, Phrase, Text, count};
pub use repair::{Guess, Lines, Repair, Version, Versions};
