//! Draws a laid-out graph and its overlay as SVG elements.
//!
//! The page mounts the elements and the CLI writes them to a file, so both show the same drawing.
//! Elements carry classes, never colours: `graph.css` styles them from `palette.css`.

#![warn(missing_docs)]

mod badge;
mod block;
mod edge;
mod element;
mod file;
mod frame;
pub mod metrics;
mod overview;
mod path;
mod pen;
mod scene;

pub use element::{Element, Target, Value};
pub use file::svg_file;
pub use scene::{Detail, Layer, Scene};
