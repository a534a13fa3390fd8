//! Integer arithmetic of one width, under conditions, in arbitrary control flow.
//!
//! In the forms, `$T` is the type, `$v` an earlier value, `$c` an earlier condition, `$k` a
//! constant, `$r` the result and `$t` a temporary.

use crate::graph::Shape;
use crate::{Random, form};

pub(crate) const PRELUDE: &str = "declare void @use(...)\n";

const VALUES: &str = "\
$r = {add|add|sub|mul|shl}{|| nuw| nsw| nuw nsw} $T $v, {$v|$k|$k}
$r = {add|sub} $T $v, $k
$r = {udiv|urem|sdiv|srem|lshr|ashr|lshr exact} $T $v, {$v|$k|$k}
$r = {and|and|or|or disjoint|xor} $T {$v|$v|$k}, {$v|$k|$k}
$t = trunc{| nuw| nsw} $T $v to i3; $r = {zext|zext nneg|sext} i3 $t to $T
$t = {zext|sext} $T $v to i72; $t.w = mul i72 $t, $k; $r = trunc{| nuw| nsw} i72 $t.w to $T
$r = {zext|sext} i1 $c to $T
$r = select i1 $c, $T {$v|$k}, $T {$v|$k}
$r = call $T @llvm.{{u|s}{min|max}|{u|s}{add|sub}.sat}.$T($T $v, $T {$v|$k})
$r = call $T @llvm.{abs|ctlz|cttz}.$T($T $v, i1 {true|false})
$r = {call $T @llvm.ctpop.$T($T $v)|freeze $T $v}
$t = call {$T, i1} @llvm.{u|s}{add|sub|mul}.with.overflow.$T($T $v, $T $k); $r = extractvalue {$T, i1} $t, 0
$r = load $T, ptr %p{|, !range !{$T 0, $T 10}|, !range !{$T -9, $T -2, $T 4, $T 7}|, !range !{$T 5, $T -5}}
$r = call {range($T 1, 20)|range($T -3, 4)|noundef} $T %p()
call void @llvm.assume(i1 $c); $r = add $T $v, $k";

const CONDITIONS: &str = "\
$r = icmp{||| samesign} {u|s}{lt|le|gt|ge} $T $v, $k
$r = icmp {u|s}{lt|le|gt|ge} $T $v, $k
$r = icmp {u|s}{lt|le|gt|ge} $T {$v|$v|$k}, $v
$r = icmp {eq|ne} $T $v, {$k|$k|$v}
$r = {and|or} i1 $c, $c
$r = {select i1 $c, i1 $c, i1 false|select i1 $c, i1 true, i1 $c|xor i1 $c, true}
$r = trunc{| nuw} $T $v to i1
$t = call {$T, i1} @llvm.{u|s}{add|sub|mul}.with.overflow.$T($T $v, $T $k); $r = extractvalue {$T, i1} $t, 1
$r = icmp {eq|ne} ptr %p, null";

/// Few kinds of operation, so that compares often follow from each other.
const NARROW_VALUES: &str = "\
$r = {add|sub}{|| nuw| nsw| nuw nsw} $T $v, {$v|$k|1}
$r = add{|| nuw| nsw} $T $v, {1|-1|2|$k}
$r = {mul|shl}{|| nuw| nsw| nuw nsw} $T $v, {$v|$k|2}
$r = {udiv|sdiv|lshr|ashr}{||| exact} $T $v, {$v|$k|2}
$t = {udiv|udiv|sdiv} $T $v, {%y|3}; $r = mul{|| nuw| nsw} $T {$t|$v}, {%y|3}
$r = {and|and|or|or disjoint|xor|urem|srem} $T $v, {$v|$k}
$t = trunc{|| nuw| nsw} $T $v to i2; $r = {zext|zext nneg|sext} i2 $t to $T
$t = {zext|zext nneg|sext} $T $v to i6; $t.w = {add|mul|lshr} i6 $t, $k; $r = trunc{| nuw| nsw} i6 $t.w to $T
$r = {select i1 $c, $T $v, $T {$v|$k}|select i1 $c, $T $k, $T $v|{zext|sext} i1 $c to $T}
$r = call $T @llvm.{{u|s}{min|max}|{u|s}{add|sub}.sat}.$T($T $v, $T {$v|$k})
$r = {call $T @llvm.{abs|ctlz|cttz}.$T($T $v, i1 {true|false})|call $T @llvm.ctpop.$T($T $v)|freeze $T $v}
$t = call {$T, i1} @llvm.{u|s}{add|sub|mul}.with.overflow.$T($T $v, $T {$v|$k}); $r = extractvalue {$T, i1} $t, 0
{call void @llvm.assume(i1 $c); ||}$r = add $T $v, $k";

const NARROW_CONDITIONS: &str = "\
$r = icmp{||| samesign} {u|s}{lt|le|gt|ge} $T $v, $v
$r = icmp u{lt|le|gt|ge} $T $v, $v
$r = icmp s{lt|le|gt|ge} $T $v, $v
$r = icmp {u|s}{lt|le|gt|ge} $T $v, {$v|$k|$k}
$r = icmp {eq|ne} $T $v, {$k|$v|$v}
$t = trunc $T $v to i2; $r = {icmp {eq|ult|slt} i2 $t, {0|1}|trunc{| nuw} $T $v to i1}
$r = {{and|or} i1 $c, $c|select i1 $c, i1 $c, i1 false|select i1 $c, i1 true, i1 $c|xor i1 $c, true}
$t = call {$T, i1} @llvm.{u|s}{add|sub|mul}.with.overflow.$T($T $v, $T {$v|$k}); $r = extractvalue {$T, i1} $t, 1";

/// How many values each block defines, and as many conditions.
const PER_BLOCK: usize = 3;

/// How many counters each loop header has.
const COUNTERS: usize = 2;

/// The forms that a function is made of.
struct Dialect {
    widths: &'static [u32],
    parameters: &'static str,
    phi_entry: &'static str,
    /// For values and for conditions.
    tables: [&'static str; 2],
    /// The chance, in percent, that an operand is the nearest value rather than an earlier one.
    nearness: usize,
}

pub(crate) fn function(number: usize, random: Random) -> String {
    let dialect = Dialect {
        widths: &[8, 8, 32, 64],
        parameters: "$T %x, $T{| range($T 2, 50)} %y, i1 %c, ptr{|| nonnull} %p",
        phi_entry: "{$v|$v|$v|$k|$k|{$v|$k|undef}}",
        tables: [VALUES, CONDITIONS],
        nearness: 30,
    };
    write(number, random, &dialect)
}

/// A module whose one function has so few bits of input that it can be run on all of them. It has
/// no `undef` and no memory.
pub fn narrow_function(seed: u64) -> String {
    let dialect = Dialect {
        widths: &[3, 4],
        parameters: "$T{| noundef} %x, $T{|| range($T 1, -2)} %y, i1 %c",
        phi_entry: "{$v|$v|$k}",
        tables: [NARROW_VALUES, NARROW_CONDITIONS],
        nearness: 20,
    };
    PRELUDE.to_owned() + &write(0, Random::new(seed), &dialect)
}

fn write(number: usize, mut random: Random, dialect: &Dialect) -> String {
    let shape = Shape::random(&mut random, 9);
    let width = dialect.widths[random.below(dialect.widths.len())];
    let mut writer = Writer { dialect, shape: &shape, random, width };
    let blocks: String = (0..shape.successors.len()).map(|block| writer.block(block)).collect();
    let parameters = writer.expand(dialect.parameters, 0, 0);
    format!("define void @f{number}({parameters}) {{\n{blocks}}}\n")
}

struct Writer<'a> {
    dialect: &'a Dialect,
    shape: &'a Shape,
    random: Random,
    width: u32,
}

impl Writer<'_> {
    /// Block `%bK` defines `%vK.0`, `%cK.0`, `%vK.1` and so on. The first is a phi if it can be.
    fn block(&mut self, block: usize) -> String {
        let shape = self.shape;
        let incoming = |from| self.expand(self.dialect.phi_entry, from, 2 * PER_BLOCK);
        let mut phi =
            shape.entries(block, incoming).map(|entries| format!("$r = phi $T {entries}"));
        let [counters, steps] = self.counters(block);
        let mut text = format!("b{block}:\n{counters}");
        for step in 0..2 * PER_BLOCK {
            let table = self.dialect.tables[step % 2];
            let form = phi.take().unwrap_or_else(|| self.random.line(table).to_owned());
            text += &format!("  {}\n", self.expand(&form, block, step).replace("; ", "\n  "));
            if step == 0 {
                text += &steps;
            }
        }
        let terminator = match shape.successors[block][..] {
            [] => "ret void".to_owned(),
            [only] => format!("br label %b{only}"),
            [yes, no] if self.random.chance(85) => format!("br i1 $c, label %b{yes}, label %b{no}"),
            _ => {
                let stride = if self.width > 4 { 1 + self.random.below(3) } else { 1 };
                shape.switch(block, "$T $v", |case| format!("$T {}", case * stride))
            }
        };
        let end = format!("  call void (...) @use($T $v, $T $v)\n  {terminator}\n");
        text + &self.expand(&end, block, 2 * PER_BLOCK)
    }

    /// The phis `%iK.N` of a loop header, and the instructions `%nK.N` that step them.
    fn counters(&mut self, block: usize) -> [String; 2] {
        let (shape, mut phis, mut steps) = (self.shape, String::new(), String::new());
        for counter in (0..COUNTERS).filter(|_| is_header(shape, block)) {
            let (phi, next) = (format!("%i{block}.{counter}"), format!("%n{block}.{counter}"));
            let entries = shape.entries(block, |from| match is_latch(shape, from, block) {
                true if self.random.chance(85) => next.clone(),
                _ => self.expand("{$v|$k|0}", from, 2 * PER_BLOCK),
            });
            phis += &format!("  {phi} = phi $T {}\n", entries.unwrap_or_default());
            steps += &format!("  {next} = add{{|| nuw| nsw}} $T {phi}, {{1|1|-1|2|$k}}\n");
        }
        [phis, steps].map(|form| self.expand(&form, block, 0))
    }

    /// A counter of a loop around `block`, or its next value.
    fn counter(&mut self, block: usize) -> Option<String> {
        let mut headers = self.shape.dominators(block).filter(|&it| is_header(self.shape, it));
        let header = headers.find(|_| self.random.chance(40))?;
        Some(format!(
            "%{}{header}.{}",
            ["i", "n"][self.random.below(2)],
            self.random.below(COUNTERS)
        ))
    }

    /// `form` as the line of `block` that comes after `step` others.
    fn expand(&mut self, form: &str, block: usize, step: usize) -> String {
        form::fill(&form::choose(form, || self.random.next()), |kind| match kind {
            "T" => format!("i{}", self.width),
            "r" => name(block, step),
            "t" => format!("%t{block}.{step}"),
            "k" => self.constant().to_string(),
            "v" if step > 0
                && let Some(counter) = self.counter(block) =>
            {
                counter
            }
            "v" => (self.earlier(block, step, 0))
                .unwrap_or_else(|| ["%x", "%y"][self.random.below(2)].to_owned()),
            _ => self.earlier(block, step, 1).unwrap_or("%c".to_owned()),
        })
    }

    /// A value (`parity` 0) or condition (1) that dominates `step` of `block`, most often a near one.
    fn earlier(&mut self, block: usize, step: usize, parity: usize) -> Option<String> {
        let steps = |home| (0..if home == block { step } else { 2 * PER_BLOCK }).rev();
        let all =
            self.shape.dominators(block).flat_map(|home| steps(home).map(move |at| (home, at)));
        let odds = [self.dialect.nearness, 70][parity];
        let mut of_kind = all.filter(|(_, at)| at % 2 == parity);
        of_kind.find(|_| self.random.chance(odds)).map(|(home, at)| name(home, at))
    }

    /// Mostly small, and otherwise near an end of the signed range.
    fn constant(&mut self) -> i64 {
        let greatest = i64::MAX >> (64 - self.width);
        let near = self.random.below(3) as i64;
        match self.random.below(10) {
            0 => greatest - near,
            1 => !greatest + near,
            2 => -1 - near,
            3 | 4 => self.random.below(200) as i64 - 100,
            _ => self.random.below(9) as i64,
        }
    }
}

fn is_latch(shape: &Shape, from: usize, header: usize) -> bool {
    shape.successors[from].contains(&header) && shape.dominators(from).any(|it| it == header)
}

fn is_header(shape: &Shape, block: usize) -> bool {
    (0..shape.successors.len()).any(|from| is_latch(shape, from, block))
}

fn name(block: usize, step: usize) -> String {
    format!("%{}{block}.{}", ["v", "c"][step % 2], step / 2)
}
