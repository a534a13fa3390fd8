//! Ranges as people read them: as intervals, in words, on badges and on a number line.

use irlens_analysis::ranges::Range;
use irlens_ir::{ApInt, Signedness};
use irlens_protocol::NumberLine;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// A number with more bits is written from the nearest power of two, if that is close.
const SHORT_BITS: u64 = 16;
const CLOSE: u32 = 100;

/// Labels that are nearer than this part of the axis would overlap.
const TICK_ROOM: f32 = 0.2;

/// The range exactly: as LLVM prints it, or else with unsigned bounds.
pub fn interval(range: &Range, sign: Signedness) -> String {
    match bounds(range, sign) {
        Some([lower, upper]) if sign == Signedness::Unsigned => format!("[{lower},{upper})"),
        _ => range.to_string(),
    }
}

/// One number. An `i1` is a truth value.
pub fn number(value: &ApInt, sign: Signedness) -> String {
    if value.width() == 1 { (!value.is_zero()).to_string() } else { value.to_big(sign).to_string() }
}

/// A few characters.
pub fn badge(range: &Range, sign: Signedness) -> String {
    let brief =
        |it: &ApInt| if it.width() == 1 { number(it, sign) } else { short(&it.to_big(sign)) };
    match (range.as_single(), range.complement().as_single(), bounds(range, sign)) {
        (Some(only), ..) => format!("= {}", brief(only)),
        (_, Some(missing), _) => format!("≠ {}", brief(missing)),
        (.., Some([lower, upper])) => format!("[{},{})", short(&lower), short(&upper)),
        _ => (if range.is_full() { "any" } else { "none" }).to_owned(),
    }
}

/// The members, such as "-128 to 9, or 30 to 127".
pub fn members(range: &Range, sign: Signedness) -> String {
    let pieces = range.pieces(sign).map(|(first, last)| {
        [first, last].iter().dedup().map(|it| short(&it.to_big(sign))).join(" to ")
    });
    if range.is_empty() { "none".to_owned() } else { { pieces }.join(", or ") }
}

/// An axis for all of `ranges`. It gives equal room to each stretch between their bounds, since ten
/// numbers out of four billion would not show on a linear one.
pub struct Axis {
    sign: Signedness,
    /// The least number, the start and end of each piece, and the end of the type. Ends are excluded.
    marks: Vec<BigInt>,
}

impl Axis {
    pub fn new<'a>(width: u32, sign: Signedness, ranges: impl Iterator<Item = &'a Range>) -> Self {
        let mut axis = Self { sign, marks: Vec::new() };
        let all = ranges.flat_map(|it| axis.pieces(it)).chain(axis.pieces(&Range::full(width)));
        axis.marks = all.flatten().sorted().dedup().collect();
        axis
    }

    /// `range` is one of those that the axis was made for.
    pub fn line(&self, range: &Range) -> NumberLine {
        let intervals =
            self.pieces(range).map(|[start, end]| (self.place(&start), self.place(&end)));
        NumberLine { intervals: intervals.collect(), ticks: Vec::new() }
    }

    /// As [`Self::line`], with labels on the limits of the type and on the members that fit.
    pub fn labelled_line(&self, range: &Range) -> NumberLine {
        let ends = |[start, end]: [BigInt; 2]| {
            [(self.place(&start), short(&start)), (self.place(&end), short(&(end - 1)))]
        };
        let whole = self.pieces(&Range::full(range.width()));
        let mut ticks: Vec<(f32, String)> = Vec::new();
        for (at, label) in self.pieces(range).chain(whole).flat_map(ends) {
            if ticks.iter().all(|it| (it.0 - at).abs() >= TICK_ROOM && it.1 != label) {
                ticks.push((at, label));
            }
        }
        ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        NumberLine { ticks, ..self.line(range) }
    }

    fn pieces(&self, range: &Range) -> impl Iterator<Item = [BigInt; 2]> + use<> {
        let sign = self.sign;
        range.pieces(sign).map(move |(first, last)| [first.to_big(sign), last.to_big(sign) + 1])
    }

    fn place(&self, mark: &BigInt) -> f32 {
        self.marks.partition_point(|it| it < mark) as f32 / (self.marks.len() - 1) as f32
    }
}

/// The first member, and one more than the last.
fn bounds(range: &Range, sign: Signedness) -> Option<[BigInt; 2]> {
    let [lower, upper] = range.bounds()?;
    Some([lower.to_big(sign), upper.offset(-1).to_big(sign) + 1])
}

fn short(number: &BigInt) -> String {
    let near = [number.bits().saturating_sub(1), number.bits()].into_iter().find_map(|exponent| {
        let rest = (number - (number.signum() << exponent)).to_i32()?;
        (exponent > SHORT_BITS && rest.unsigned_abs() < CLOSE).then_some((exponent, rest))
    });
    let Some((exponent, rest)) = near else { return number.to_string() };
    let raise = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let raised: String = exponent.to_string().chars().filter_map(raise).collect();
    let sign = if number.is_negative() { "-" } else { "" };
    if rest == 0 { format!("{sign}2{raised}") } else { format!("{sign}2{raised}{rest:+}") }
}

#[cfg(test)]
mod tests {
    use irlens_ir::Signedness::{Signed, Unsigned};

    use super::*;

    fn range(width: u32, lower: i64, upper: i64) -> Range {
        Range::new(ApInt::from_i64(width, lower), ApInt::from_i64(width, upper))
    }

    #[test]
    fn a_range_reads_either_way() {
        let natural = range(32, 0, i32::MIN.into());
        assert_eq!(interval(&natural, Signed), "[0,-2147483648)");
        assert_eq!(badge(&natural, Signed), "[0,2³¹)");
        assert_eq!(members(&natural, Signed), "0 to 2³¹-1");
        assert_eq!(interval(&range(8, -56, 0), Unsigned), "[200,256)");
        assert_eq!(members(&range(8, 30, 10), Signed), "-128 to 9, or 30 to 127");
        assert_eq!(badge(&range(64, 1, 0), Unsigned), "≠ 0");
    }

    #[test]
    fn a_narrow_range_of_a_wide_type_shows_on_its_axis() {
        let digits = range(64, 0, 10);
        let line = Axis::new(64, Signed, [&digits].into_iter()).labelled_line(&digits);
        assert_eq!(line.intervals, [(1.0 / 3.0, 2.0 / 3.0)]);
        assert_eq!(line.ticks.iter().map(|it| &it.1).join(" "), "-2⁶³ 0 9 2⁶³-1");
    }
}
