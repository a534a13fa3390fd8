//! The generated tables, and what reads them.

mod intrinsics;
mod layouts;
mod triples;
