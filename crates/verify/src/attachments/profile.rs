//! `!prof`: branch weights and value profiles on instructions, and entry counts on functions.

use std::ops::RangeInclusive;

use irlens_ir::{InstId, Md, NodeId, Op};

use super::lists::are_integers;
use crate::body::Body;
use crate::error::Check;
use crate::scope::Scope;

/// The last kind of value profile. The earlier two are of a call's target and of its size.
const VTABLE_PROFILE: u64 = 2;

pub(super) fn check(body: &Body, inst: InstId, node: NodeId) -> Check {
    let (name, data) = split_name(body, node)?;
    let op = body.function[inst].op;
    match name {
        b"branch_weights" | b"unknown" => {
            let Some(counts) = weight_counts(body, inst) else {
                fail!(
                    body,
                    "attachment-place",
                    "this {} makes no choice for {} to weigh",
                    op.name(),
                    name
                );
            };
            if name == b"unknown" {
                return check_unknown(body, data);
            }
            let weights = if let Md::String(_origin) = data[0] { &data[1..] } else { data };
            let (wanted, given) = (*counts.end(), weights.len());
            ensure!(
                body,
                counts.contains(&given),
                "branch-weights",
                "the number of weights for this {} must be {wanted}, not {given}",
                op.name()
            );
            ensure!(
                body,
                are_integers(body, weights),
                "branch-weights",
                "a weight must be an integer"
            );
        }
        b"VP" => {
            ensure!(
                body,
                data.len() >= 4 && data.len() % 2 == 0,
                "value-profile",
                "a value profile holds a kind, a total, and one or more values, each with its count"
            );
            let kind = body.context.md_int(data[0]).and_then(|kind| kind.to_u64());
            ensure!(
                body,
                kind.is_some_and(|kind| kind <= VTABLE_PROFILE),
                "value-profile",
                "the kind of a value profile must be from 0 to {VTABLE_PROFILE}"
            );
            ensure!(
                body,
                kind == Some(VTABLE_PROFILE) || op.call().is_some(),
                "value-profile",
                "a profile of call targets or of sizes belongs on a call, not on this {}",
                op.name()
            );
        }
        _ => fail!(
            body,
            "profile",
            "an instruction's `!prof` is `branch_weights` or `VP`, not {}",
            name
        ),
    }
    Ok(())
}

/// How many weights `inst` takes. An `invoke` may have its count of calls instead.
fn weight_counts(body: &Body, inst: InstId) -> Option<RangeInclusive<usize>> {
    let count = match body.function[inst].op {
        Op::Invoke(_) => return Some(1..=2),
        Op::Call(_) => 1,
        Op::Select => 2,
        Op::Br | Op::Switch | Op::IndirectBr | Op::CallBr(..) => {
            body.function.successor_indices(inst).len()
        }
        _ => 0,
    };
    (count > 0).then_some(count..=count)
}

/// Checks the `!prof` of a function.
pub(crate) fn check_entry_count(scope: &Scope, node: NodeId) -> Check {
    match split_name(scope, node)? {
        (b"unknown", data) => check_unknown(scope, data),
        (name @ (b"function_entry_count" | b"synthetic_function_entry_count"), data) => {
            ensure!(
                scope,
                data[0].as_const().is_some(),
                "profile",
                "{} must be followed by a number",
                name
            );
            Ok(())
        }
        (name, _) => fail!(
            scope,
            "profile",
            "a function's `!prof` is its `function_entry_count`, not {}",
            name
        ),
    }
}

/// The kind of profile and its data, which is not empty.
fn split_name<'a>(scope: &Scope<'a>, node: NodeId) -> Check<(&'a [u8], &'a [Md])> {
    match scope.operands(node) {
        [Md::String(name), data @ ..] if !data.is_empty() => Ok((&scope.context[*name], data)),
        _ => fail!(
            scope,
            "profile",
            "a `!prof` holds the name of a kind of profile, and then its data"
        ),
    }
}

fn check_unknown(scope: &Scope, data: &[Md]) -> Check {
    ensure!(
        scope,
        matches!(*data, [Md::String(pass)] if !scope.context[pass].is_empty()),
        "profile",
        "an `unknown` profile holds one thing more: the name of the pass that could not tell"
    );
    Ok(())
}
