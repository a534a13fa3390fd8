//! The string attributes whose values LLVM reads.

use irlens_ir::{AttrSetId, Attribute, TypeId};

use super::vector_variant;
use crate::error::Check;
use crate::scope::Scope;

/// Wherever they stand, these are `true`, `false` or empty.
const BOOLEAN: [&str; 11] = [
    "allow_direct_access_in_hot_patch_function",
    "less-precise-fpmad",
    "loader-replaceable",
    "marked_for_windows_hot_patching",
    "no-infs-fp-math",
    "no-inline-line-tables",
    "no-jump-tables",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "profile-sample-accurate",
    "use-sample-profile",
];

const TRUTH_VALUES: [&str; 3] = ["true", "false", ""];

const DENORMAL_MODES: [&str; 5] = ["ieee", "preserve-sign", "positive-zero", "dynamic", ""];

/// A function can have only one of each group, after `aarch64_`: they say what it does with the
/// state of the matrix extension.
const SME_EXCLUSIVE: [&[&str]; 3] = [
    &["pstate_sm_enabled", "pstate_sm_compatible"],
    &["new_za", "in_za", "out_za", "inout_za", "preserves_za", "za_state_agnostic"],
    &["new_zt0", "in_zt0", "out_zt0", "inout_zt0", "preserves_zt0", "za_state_agnostic"],
];

fn is_one_of(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| word.as_bytes() == text)
}

fn decimal(text: &[u8]) -> Option<u32> {
    str::from_utf8(text).ok().filter(|text| !text.starts_with('+'))?.parse().ok()
}

#[inline]
pub(super) fn check_boolean(scope: &Scope, attribute: Attribute) -> Check {
    if let Attribute::String(key, value) = attribute
        && is_one_of(&scope.context[key], &BOOLEAN)
    {
        ensure!(
            scope,
            is_one_of(&scope.context[value], &TRUTH_VALUES),
            "attribute-value",
            "the value of {} must be `true` or `false`, not {}",
            key,
            value
        );
    }
    Ok(())
}

pub(super) fn check_function_set(scope: &Scope, set: AttrSetId) -> Check {
    let context = scope.context;
    let strings = context[set].iter().filter_map(|&attribute| match attribute {
        Attribute::String(key, value) => Some((&context[key], &context[value])),
        _ => None,
    });
    for (key, value) in strings.clone() {
        if let Some((false, wanted)) = judge_value(key, value) {
            fail!(scope, "attribute-value", "the value of {} must be {wanted}, not {}", key, value);
        }
    }
    for group in SME_EXCLUSIVE {
        let is_member =
            |key: &&[u8]| key.strip_prefix(b"aarch64_").is_some_and(|key| is_one_of(key, group));
        let mut present = strings.clone().map(|(key, _)| key).filter(is_member);
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            fail!(
                scope,
                "attributes-incompatible",
                "a function cannot be both {} and {}",
                first,
                second
            );
        }
    }
    let has = |key| context.string_attr(set, key).is_some();
    ensure!(
        scope,
        !has("sign-return-address-key") || has("sign-return-address"),
        "attribute-needs-another",
        "`sign-return-address-key` means nothing without `sign-return-address`"
    );
    Ok(())
}

/// Whether `value` suits `key`, and what would.
fn judge_value(key: &[u8], value: &[u8]) -> Option<(bool, &'static str)> {
    let is_comma = |&byte: &u8| byte == b',';
    Some(match key {
        b"frame-pointer" => (
            is_one_of(value, &["all", "non-leaf", "non-leaf-no-reserve", "reserved", "none"]),
            "`all`, `non-leaf`, `non-leaf-no-reserve`, `reserved` or `none`",
        ),
        b"sign-return-address" => {
            (is_one_of(value, &["all", "non-leaf", "none"]), "`all`, `non-leaf` or `none`")
        }
        b"sign-return-address-key" => (is_one_of(value, &["a_key", "b_key"]), "`a_key` or `b_key`"),
        b"branch-target-enforcement" | b"branch-protection-pauth-lr" | b"guarded-control-stack" => {
            (is_one_of(value, &TRUTH_VALUES), "`true` or `false`")
        }
        b"patchable-function-prefix" | b"patchable-function-entry" | b"warn-stack-size" => {
            (decimal(value).is_some(), "a decimal number of at most 32 bits")
        }
        b"patchable-function-entry-section" | b"alloc-variant-zeroed" => {
            (!value.is_empty(), "a name")
        }
        b"denormal-fp-math" | b"denormal-fp-math-f32" => (
            value.splitn(2, is_comma).all(|mode| is_one_of(mode, &DENORMAL_MODES)),
            "one or two of `ieee`, `preserve-sign`, `positive-zero` and `dynamic`",
        ),
        b"target-features" => (
            value.is_empty() || value.split(is_comma).all(|name| matches!(name, [b'+' | b'-', ..])),
            "a list of features that each begin with `+` or `-`",
        ),
        _ => return None,
    })
}

pub(super) fn check_against_type(scope: &Scope, set: AttrSetId, ty: TypeId) -> Check {
    let context = scope.context;
    let signature = context.types.signature(ty);
    if let Some(name) = context.string_attr(set, "vector-function-abi-variant") {
        ensure!(
            scope,
            vector_variant::fits(&context.types, name, signature),
            "attribute-value",
            "{} is not the mangled name of a vector variant of {}",
            name,
            ty
        );
    }
    if let Some(format) = context.string_attr(set, "modular-format") {
        let fields: Vec<_> = format.split(|&byte| byte == b',').collect();
        let [_, _, first_argument, _, _, ..] = fields[..] else {
            fail!(
                scope,
                "attribute-value",
                "`modular-format` takes at least five fields, not {}",
                format
            );
        };
        let last = signature.params.len() + usize::from(signature.variadic);
        ensure!(
            scope,
            decimal(first_argument).is_some_and(|first| (1..=last).contains(&(first as usize))),
            "attribute-value",
            "the third field of `modular-format` must be an argument's position, from 1 to {last}, not {}",
            first_argument
        );
    }
    Ok(())
}
