//! Runs functions on narrow integers as the Language Reference says, in plain machine arithmetic.

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{
    AttrKind, Attribute, BlockId, Context, Flags, Function, InstId, Op, Signedness, Value,
};

/// How many blocks one execution may pass.
const MAX_BLOCKS: usize = 40;

/// An integer of fewer than 32 bits.
#[derive(Clone, Copy)]
pub struct Number {
    pub bits: u64,
    pub width: u32,
}

impl Number {
    pub fn read(self, sign: Signedness) -> i64 {
        let is_negative = sign == Signed && self.bits >> (self.width - 1) == 1;
        self.bits as i64 - (i64::from(is_negative) << self.width)
    }

    fn wrapping(value: i64, width: u32) -> Self {
        Self { bits: value.rem_euclid(1 << width) as u64, width }
    }
}

/// The result, `width` bits wide, of the opcode or intrinsic `name`. `None` is poison, or undefined
/// behaviour for a division. The flag of `abs`, `ctlz` and `cttz` is their second operand.
pub fn evaluate(name: &str, flags: Flags, [a, b]: [Number; 2], width: u32) -> Option<Number> {
    let sign =
        if matches!(name, "ashr" | "abs") || name.starts_with('s') { Signed } else { Unsigned };
    let (x, y) = (a.read(sign), b.read(sign));
    let number = |value| Number::wrapping(value, width);
    let exact = |name, sign| match name {
        "add" | "or" => a.read(sign) + b.read(sign),
        "sub" => a.read(sign) - b.read(sign),
        "mul" => a.read(sign) * b.read(sign),
        "shl" => a.read(sign) << b.bits,
        _ => a.read(sign),
    };
    let fits = |name, sign| number(exact(name, sign)).read(sign) == exact(name, sign);
    let divides = |divisor: i64| !flags.contains(Flags::EXACT) || x % divisor == 0;
    let least = if sign == Signed { -1 << (a.width - 1) } else { 0 };
    let result = match name {
        "shl" | "lshr" | "ashr" if b.bits >= width.into() => return None,
        "udiv" | "sdiv" | "urem" | "srem" if y == 0 || (x, y) == (least, -1) => return None,
        "or" if flags.contains(Flags::DISJOINT) && x & y != 0 => return None,
        "zext" if flags.contains(Flags::NNEG) && a.read(Signed) < 0 => return None,
        "abs" | "ctlz" | "cttz" if b.bits == 1 && x == least => return None,
        _ if flags.contains(Flags::NUW) && !fits(name, Unsigned) => return None,
        _ if flags.contains(Flags::NSW) && !fits(name, Signed) => return None,
        "add" | "sub" | "mul" | "shl" | "trunc" | "zext" | "sext" => exact(name, sign),
        "udiv" | "sdiv" => divides(y).then(|| x / y)?,
        "lshr" | "ashr" => divides(1 << b.bits).then(|| x >> b.bits)?,
        "urem" | "srem" => x % y,
        "and" => x & y,
        "or" => x | y,
        "xor" => x ^ y,
        "umin" | "smin" => x.min(y),
        "umax" | "smax" => x.max(y),
        "uadd.sat" | "sadd.sat" | "usub.sat" | "ssub.sat" => {
            exact(&name[1..4], sign).clamp(least, least + (1 << width) - 1)
        }
        "abs" => x.abs(),
        "ctlz" => (a.bits.leading_zeros() - (64 - width)).into(),
        "cttz" => a.bits.trailing_zeros().min(width).into(),
        "ctpop" => a.bits.count_ones().into(),
        _ => panic!("the interpreter lacks `{name}`"),
    };
    Some(number(result))
}

/// The values of one execution so far; `None` is poison.
pub struct Machine<'a> {
    context: &'a Context,
    function: &'a Function,
    arguments: Vec<Option<Number>>,
    results: Vec<Option<Number>>,
}

struct Undefined;

impl<'a> Machine<'a> {
    /// Runs `function` with arguments cut from the bits of `input`. It calls `observe` at the end of
    /// each block, with the block to come, until the behaviour is undefined.
    pub fn run(
        context: &'a Context,
        function: &'a Function,
        mut input: u64,
        mut observe: impl FnMut(&Self, BlockId, Option<BlockId>),
    ) {
        let results = vec![None; function.inst_ids().len()];
        let mut machine = Self { context, function, arguments: Vec::new(), results };
        for arg in function.args() {
            let number = Number::wrapping(input as i64, machine.width(arg.into()));
            input >>= number.width;
            machine.arguments.push(Some(number).filter(|&it| machine.is_allowed(arg.index(), it)));
        }
        let (mut previous, mut block) = (None, function.entry());
        for _ in 0..MAX_BLOCKS {
            let Ok(next) = machine.pass(previous, block) else { return };
            observe(&machine, block, next);
            let Some(next) = next else { return };
            (previous, block) = (Some(block), next);
        }
    }

    pub fn get(&self, value: Value) -> Option<Number> {
        match value {
            Value::Arg(arg) => self.arguments[arg.index()],
            Value::Inst(inst) => self.results[inst.index()],
            _ => {
                let int = self.context[value.as_const()?].as_int()?;
                Some(Number { bits: int.to_u64()?, width: int.width() })
            }
        }
    }

    fn width(&self, value: Value) -> u32 {
        self.context.types.int_bits(self.function.type_of(self.context, value)).unwrap_or_default()
    }

    fn is_allowed(&self, parameter: usize, number: Number) -> bool {
        let attrs = self.context[self.function.prototype(self.context).attrs].param(parameter);
        let Some(Attribute::Range(lower, upper)) =
            self.context.attributes.get(attrs, AttrKind::Range)
        else {
            return true;
        };
        let [lower, upper] = [lower, upper].map(|it| self.get(it.into()).unwrap().read(Unsigned));
        let from_lower = |value| Number::wrapping(value - lower, number.width).bits;
        from_lower(number.read(Unsigned)) < from_lower(upper)
    }

    fn pass(
        &mut self,
        from: Option<BlockId>,
        block: BlockId,
    ) -> Result<Option<BlockId>, Undefined> {
        let function = self.function;
        let entry = |phi| function.incoming(phi).find(|it| Some(it.1) == from).unwrap().0;
        let phis: Vec<_> = function.phis(block).map(|phi| (phi, self.get(entry(phi)))).collect();
        phis.iter().for_each(|&(phi, number)| self.results[phi.index()] = number);
        for inst in function.insts(block).skip(phis.len()) {
            self.results[inst.index()] = self.execute(inst)?;
        }
        let operands: Vec<_> = function.operands(function.terminator(block)).collect();
        let tested = |value| self.get(value).map(|it| it.bits).ok_or(Undefined);
        Ok(match (function[function.terminator(block)].op, &operands[..]) {
            (Op::Br, &[test, yes, no]) => if tested(test)? == 1 { yes } else { no }.as_block(),
            (Op::Switch, &[test, default, ref cases @ ..]) => {
                let number = tested(test)?;
                let case = cases.chunks(2).find(|case| tested(case[0]).ok() == Some(number));
                case.map_or(default, |case| case[1]).as_block()
            }
            _ => function.successors(block).next(),
        })
    }

    fn execute(&self, inst: InstId) -> Result<Option<Number>, Undefined> {
        let (function, width) = (self.function, self.width(inst.into()));
        let (op, flags) = (function[inst].op, function[inst].flags);
        let operand = |index| self.get(function.operand(inst, index));
        let pair = |inst| {
            let second = function.operands(inst).nth(1).filter(|&it| self.width(it) > 0);
            let first = self.get(function.operand(inst, 0))?;
            Some([first, second.map_or(Some(first), |it| self.get(it))?])
        };
        let callee =
            |inst| function.intrinsic(self.context, inst).map(|it| &it.name()["llvm.".len()..]);
        Ok(match op {
            Op::Select => operand(0).and_then(|test| operand(if test.bits == 1 { 1 } else { 2 })),
            Op::Freeze => operand(0).or(Some(Number::wrapping(inst.index() as i64, width))),
            Op::ICmp(predicate) => pair(inst).and_then(|[a, b]| {
                let sign = predicate.signedness().unwrap_or(Unsigned);
                let holds = predicate.admits(a.read(sign).cmp(&b.read(sign)));
                let signs_differ = (a.read(Signed) < 0) != (b.read(Signed) < 0);
                let is_poison = flags.contains(Flags::SAMESIGN) && signs_differ;
                (!is_poison).then_some(Number { bits: holds.into(), width })
            }),
            Op::ExtractValue(path) => {
                let call = function.operand(inst, 0).as_inst().unwrap();
                let (sign, name) = callee(call).unwrap()[..4].split_at(1);
                let flag = if sign == "u" { Flags::NUW } else { Flags::NSW };
                pair(call).and_then(|it| match self.context[path] {
                    [0] => evaluate(name, Flags::empty(), it, width),
                    _ => Some(Number {
                        bits: evaluate(name, flag, it, it[0].width).is_none().into(),
                        width,
                    }),
                })
            }
            _ if callee(inst) == Some("assume") => {
                Some(operand(0).filter(|test| test.bits == 1).ok_or(Undefined)?)
            }
            _ if width == 0 => None,
            _ => {
                let name = callee(inst).unwrap_or(op.name());
                let result = pair(inst).and_then(|it| evaluate(name, flags, it, width));
                let is_division = matches!(name, "udiv" | "sdiv" | "urem" | "srem");
                if is_division && operand(1).is_none_or(|divisor| divisor.bits == 0) {
                    return Err(Undefined);
                }
                result
            }
        })
    }
}
