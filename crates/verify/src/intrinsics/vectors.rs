//! Rules of the intrinsics on whole vectors and on matrices.

use irlens_ir::{ApInt, AttrKind, TypeId, VScaleRange, VectorType};

use super::call::Call;
use crate::error::Check;

const ELEMENT: &str = "intrinsic-element-type";

fn vector(call: &Call, ty: TypeId) -> Check<VectorType> {
    let name = call.name;
    let vector = call.types().vector(ty);
    vector
        .ok_or_else(|| fault!(call, "intrinsic-lanes", "`{name}` works on vectors, not on {}", ty))
}

fn same_element(call: &Call, a: TypeId, b: TypeId) -> Check {
    let name = call.name;
    ensure!(
        call,
        call.types().scalar(a) == call.types().scalar(b),
        ELEMENT,
        "`{name}` needs {} and {} to have one element type",
        a,
        b
    );
    Ok(())
}

/// `llvm.vector.reduce.OPERATION`
pub(super) fn reduction(call: &Call, operation: &str) -> Check {
    let index = call.site.args.len() - 1;
    let lane = call.types().scalar(call.arg_type(index));
    match operation {
        // LLVM 22 lets these two take any vector.
        "fmaximum" | "fminimum" => Ok(()),
        "fadd" | "fmul" | "fmax" | "fmin" => {
            call.require(index, call.types().is_float(lane), ELEMENT, "be a vector of floats")
        }
        _ => call.require(index, call.types().is_int(lane), ELEMENT, "be a vector of integers"),
    }
}

pub(super) fn partial_reduction(call: &Call) -> Check {
    let (sums, input) = (vector(call, call.arg_type(0))?, vector(call, call.arg_type(1))?);
    let holds = input.len.is_multiple_of(sums.len);
    call.require(1, holds, "intrinsic-lanes", "have a multiple of the accumulator's lanes")
}

pub(super) fn step_vector(call: &Call) -> Check {
    let bits = call.types().int_bits(call.types().scalar(call.result_type()));
    call.demand(bits >= Some(8), ELEMENT, "return integers of at least 8 bits")
}

pub(super) fn lane_mask(call: &Call) -> Check {
    call.demand(
        call.types().scalar(call.result_type()) == TypeId::I1,
        ELEMENT,
        "return a vector of `i1`",
    )
}

pub(super) fn matching(call: &Call) -> Check {
    let needles = vector(call, call.arg_type(1))?;
    call.require(1, !needles.scalable, "intrinsic-lanes", "have a fixed length")?;
    let holds = call.types().is_int(call.types().scalar(call.arg_type(0)));
    call.require(0, holds, ELEMENT, "be a vector of integers")?;
    same_element(call, call.arg_type(0), call.arg_type(1))
}

/// An insertion or extraction of a `part` of the first argument, at the last.
pub(super) fn subvector(call: &Call, part_type: TypeId) -> Check {
    let (whole_type, index) = (call.arg_type(0), call.site.args.len() - 1);
    same_element(call, whole_type, part_type)?;
    let (whole, part) = (vector(call, whole_type)?, vector(call, part_type)?);
    let (start, len) = (call.unsigned(index), u64::from(part.len));
    ensure!(call, start.is_multiple_of(len), "subvector-index",
        "the index of {} must be a multiple of its length, {len}, and is {start}", part_type;
        at(call.arg_place(index)));
    // How a fixed and a scalable vector compare is known only at run time.
    let fits = whole.scalable != part.scalable || start.saturating_add(len) <= whole.len.into();
    ensure!(call, fits, "subvector-overrun",
        "{} at index {start} runs past the end of {}", part_type, whole_type; at(call.arg_place(index)));
    Ok(())
}

/// The third argument must lie within the lanes that the result is sure to have.
pub(super) fn splice(call: &Call) -> Check {
    let vector = vector(call, call.result_type())?;
    let attrs = call.context[call.prototype().attrs].function;
    let range = call.context.attributes.int(attrs, AttrKind::VScaleRange);
    let is_predicated = call.name.contains(".vp.");
    // LLVM scales a fixed vector too for the predicated form.
    let scale = range
        .filter(|_| vector.scalable || is_predicated)
        .map_or(1, |it| VScaleRange::unpack(it).min);
    let lanes = i128::from(vector.len) * i128::from(scale);
    let (offset, low, high) = if is_predicated {
        (call.signed(2).into(), -lanes, lanes - 1)
    } else {
        (call.unsigned(2).into(), 0, lanes - i128::from(call.name.ends_with("left")))
    };
    ensure!(call, (low..=high).contains(&offset), "splice-offset",
        "the offset of a splice of {} must be from {low} to {high}", call.result_type();
        at(call.arg_place(2)), hint("the caller's `vscale_range` says how long a scalable vector is at least"));
    Ok(())
}

/// `llvm.matrix.OPERATION`
pub(super) fn matrix(call: &Call, operation: &str) -> Check {
    let result = call.result_type();
    match operation {
        "multiply" => {
            has_shape(call, call.arg_type(0), 2, 3)?;
            has_shape(call, call.arg_type(1), 3, 4)?;
            same_element(call, result, call.arg_type(0))?;
            same_element(call, result, call.arg_type(1))?;
            has_shape(call, result, 2, 4)
        }
        "transpose" => has_shape(call, result, 1, 2),
        "column.major.load" => has_shape(call, result, 3, 4).and_then(|()| stride(call, 1)),
        _ => has_shape(call, call.arg_type(0), 4, 5).and_then(|()| stride(call, 2)),
    }
}

/// `ty` must hold a matrix of numbers whose shape is in the arguments `rows` and `columns`.
fn has_shape(call: &Call, ty: TypeId, rows: usize, columns: usize) -> Check {
    let VectorType { element, len, .. } = vector(call, ty)?;
    ensure!(
        call,
        call.types().is_int(element) || call.types().is_float(element),
        ELEMENT,
        "a matrix holds integers or floats, not {}",
        element
    );
    let (rows, columns) = (call.unsigned(rows), call.unsigned(columns));
    ensure!(
        call,
        rows.checked_mul(columns) == Some(len.into()),
        "matrix-shape",
        "{} does not have the lanes of a {rows} by {columns} matrix",
        ty
    );
    Ok(())
}

/// The number of rows comes two arguments after the stride.
fn stride(call: &Call, index: usize) -> Check {
    let fits =
        |stride: &ApInt| stride.width() <= 64 && stride.to_u64() >= Some(call.unsigned(index + 2));
    let holds = call.int(call.arg(index)).is_none_or(fits);
    call.require(
        index,
        holds,
        "matrix-stride",
        "have at most 64 bits, and be at least the number of rows",
    )
}
