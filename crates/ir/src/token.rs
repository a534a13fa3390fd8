//! Types whose values must be traceable to one definition.

use crate::{Type, TypeId, Types};

impl Types {
    /// Whether `ty` is `token`, or a target type under the same rules: no phi or select may give it.
    pub fn is_token_like(&self, ty: TypeId) -> bool {
        match &self[ty] {
            Type::Target(target) => {
                target.name.starts_with(b"dx.") && *target.name != *b"dx.Padding"
            }
            other => *other == Type::Token,
        }
    }
}
