//! What a module says of its target: the triple and the data layout.

mod layout;
mod normalize;
mod parse;
mod size;
mod triple;

pub use self::layout::DataLayout;
pub use self::normalize::normalize_triple;
pub use self::parse::{LayoutError, LayoutFault};
pub use self::triple::Triple;
