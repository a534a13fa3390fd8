//! LLVM IR in arenas, with its editing API and printer.
//!
//! A [`Module`] is a [`Context`] (types, constants, attributes, metadata and globals, all named by
//! small ids) and the [`Function`] bodies that share it.

#![warn(missing_docs)]

mod asm;
mod attributes;
pub mod bytes;
mod cfg;
mod constant;
mod convention;
mod defer;
mod fold;
mod function;
mod global;
mod id;
mod int;
mod intern;
pub mod intrinsics;
mod keyword;
mod metadata;
mod module;
mod op;
pub mod parallel;
mod predicate;
pub mod print;
mod strip;
pub mod target;
mod token;
mod translation;
mod types;
mod typing;

pub use self::asm::*;
pub use self::attributes::*;
pub use self::cfg::Cfg;
pub use self::constant::*;
pub use self::convention::CallingConv;
pub use self::defer::deferred;
pub use self::function::*;
pub use self::global::*;
pub use self::int::{ApInt, Signedness};
pub use self::intern::{Interner, SliceInterner, Symbol, Symbols};
pub use self::keyword::Padded;
pub use self::metadata::*;
pub use self::module::*;
pub use self::op::*;
pub use self::strip::Through;
pub use self::translation::Translation;
pub use self::types::*;
pub use self::typing::{TypeFault, Wanted};
