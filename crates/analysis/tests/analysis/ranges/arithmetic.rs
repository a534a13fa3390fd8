//! Every operation on every pair of narrow ranges.

use irlens_analysis::ranges::{Operation, Range};
use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{ApInt, BinaryOp, Flags, IntPredicate, Op};

use super::interpreter::{Number, evaluate};

const WIDTHS: [u32; 3] = [1, 2, 3];

/// Each range of this width with its members.
fn all_ranges(width: u32) -> Vec<(Range, Vec<Number>)> {
    let size = 1 << width;
    let arcs = (0..size).flat_map(|first| (1..size).map(move |len| (first, len)));
    let listed = arcs.chain([(0, size)]).map(|(first, len)| {
        let range = Range::new(ApInt::from_u64(width, first), ApInt::from_u64(width, first + len));
        (range, (first..first + len).map(|it| Number { bits: it % size, width }).collect())
    });
    listed.chain([(Range::empty(width), Vec::new())]).collect()
}

fn holds(range: &Range, number: Number) -> bool {
    range.contains(&ApInt::from_u64(number.width, number.bits))
}

fn for_all_pairs(mut check: impl FnMut([&Range; 2], [&[Number]; 2])) {
    for ranges in WIDTHS.map(all_ranges) {
        for (a, xs) in &ranges {
            ranges.iter().for_each(|(b, ys)| check([a, b], [xs, ys]));
        }
    }
}

fn pairs([xs, ys]: [&[Number]; 2]) -> impl Iterator<Item = [Number; 2]> {
    xs.iter().flat_map(move |&x| ys.iter().map(move |&y| [x, y]))
}

#[test]
fn binary_operations_cover_every_result() {
    let mut operations = Vec::new();
    for &op in BinaryOp::ALL.iter().filter(|op| !op.is_float()) {
        let all = [Flags::empty(), Flags::NUW, Flags::NSW, Flags::NUW | Flags::NSW];
        let allowed = all.into_iter().filter(|&it| Op::Binary(op).allowed_flags().contains(it));
        operations.extend(
            allowed.map(|flags| (op.name().to_owned(), flags, Operation::Binary(op, flags))),
        );
    }
    for (prefix, sign) in [("u", Unsigned), ("s", Signed)] {
        let named = [
            ("min", Operation::Min(sign)),
            ("max", Operation::Max(sign)),
            ("add.sat", Operation::SaturatingAdd(sign)),
            ("sub.sat", Operation::SaturatingSub(sign)),
        ];
        operations.extend(named.map(|(name, it)| ([prefix, name].concat(), Flags::empty(), it)));
    }
    for_all_pairs(|[a, b], members| {
        for (name, flags, operation) in &operations {
            let range = operation.apply(&[a.clone(), b.clone()]);
            let mut results = pairs(members).filter_map(|it| evaluate(name, *flags, it, a.width()));
            assert!(results.all(|it| holds(&range, it)), "{name} {flags:?} {a}, {b} gives {range}");
        }
    });
}

#[test]
fn unary_operations_cover_every_result() {
    for (width, flag) in (1..=5).flat_map(|width| [(width, false), (width, true)]) {
        let (none, nuw) = (Flags::empty(), if flag { Flags::NUW } else { Flags::empty() });
        let mut operations = vec![
            ("abs", none, Operation::Abs(flag)),
            ("ctlz", none, Operation::LeadingZeros(flag)),
            ("cttz", none, Operation::TrailingZeros(flag)),
            ("ctpop", none, Operation::CountOnes),
            ("zext", none, Operation::Extend(width + 2, Unsigned)),
            ("sext", none, Operation::Extend(width + 2, Signed)),
        ];
        operations.extend((1..width).map(|to| ("trunc", nuw, Operation::Truncate(to, flag))));
        let second = Number { bits: flag.into(), width: 1 };
        for (a, members) in all_ranges(width) {
            for &(name, flags, operation) in &operations {
                let range = operation.apply(std::slice::from_ref(&a));
                let mut results = members
                    .iter()
                    .filter_map(|&it| evaluate(name, flags, [it, second], range.width()));
                assert!(results.all(|it| holds(&range, it)), "{operation:?} {a} gives {range}");
            }
        }
    }
}

#[test]
fn sets_and_compares_agree_with_their_members() {
    for_all_pairs(|[a, b], members @ [xs, ys]| {
        assert!(xs.iter().chain(ys).all(|&it| holds(&a.union(b), it)), "{a} ∪ {b}");
        assert!(xs.iter().all(|&it| holds(&a.intersection(b), it) || !holds(b, it)), "{a} ∩ {b}");
        assert_eq!(a.includes(b), ys.iter().all(|&it| holds(a, it)), "{a} ⊇ {b}");
        for &predicate in IntPredicate::ALL.iter() {
            let sign = predicate.signedness().unwrap_or(Unsigned);
            let is_true = |[x, y]: [Number; 2]| predicate.admits(x.read(sign).cmp(&y.read(sign)));
            assert_eq!(
                a.is_always(predicate, b),
                pairs(members).all(is_true),
                "{a} {predicate:?} {b}"
            );
            let allowed = Range::allowed_by(predicate, b);
            assert!(
                pairs(members).all(|it| !is_true(it) || holds(&allowed, it[0])),
                "{predicate:?} {b}"
            );
        }
    });
}
