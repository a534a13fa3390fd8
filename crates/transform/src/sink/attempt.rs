//! One attempt to sink into one join: the lockstep walk, and the verdict on each row.

use irlens_ir::{BlockId, Context, Function, InstId, Op};
use smallvec::SmallVec;

use super::legality::Walk;
use super::{Body, Refusal, cost};
use crate::split::{self, Legality, Split};

/// What sinking makes of a block as it stands.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The block to sink into.
    pub join: BlockId,
    /// The predecessors that end in an unconditional `br`, in LLVM's order.
    pub arms: Vec<BlockId>,
    /// The first predecessor that ends otherwise. With one, sunk code needs a new block.
    pub bypass: Option<BlockId>,
    /// The rows that the walk met, from the branches upwards.
    pub rows: Vec<Row>,
    /// How many of the rows sink. They are the first ones.
    pub sunk: usize,
    /// Why there are no more rows.
    pub end: End,
    /// The `unreachable` or deoptimization close after the join that waives the rules of cost.
    pub dead_end: Option<InstId>,
}

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// There are fewer than two arms, so it never began.
    TooFewArms,
    /// This arm has no more instructions.
    Exhausted(BlockId),
    /// The last row is illegal.
    Illegal,
}

/// One instruction from each arm.
#[derive(Clone, Debug)]
pub struct Row {
    /// The candidates, in the order of the arms.
    pub insts: SmallVec<[InstId; 4]>,
    /// Why it stays; `None` if it sinks.
    pub refusal: Option<Refusal>,
    /// The operands that are not one value throughout. Empty where the operations differ.
    pub differing: SmallVec<[Differing; 2]>,
}

/// An operand that differs between the candidates of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Differing {
    /// Which operand.
    pub index: usize,
    /// The legal row above whose candidates are its values.
    pub made_by: Option<usize>,
    /// Whether it needs a phi, which it does unless that row sinks too.
    pub needs_phi: bool,
}

/// Whose rules an attempt follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// Those that always give a right result.
    Sound,
    /// LLVM 22's, faults included.
    Llvm22,
}

/// Whether `block` has two or more different predecessors.
pub fn is_join(func: &Function, block: BlockId) -> bool {
    let mut predecessors = func.predecessors(block);
    predecessors.next().is_some_and(|first| predecessors.any(|other| other != first))
}

/// The block that `block` is an arm of, if it ends in an unconditional `br`.
pub fn target_of(func: &Function, block: BlockId) -> Option<BlockId> {
    let branch = func.terminator(block);
    if func[branch].op == Op::Br { func.operand(branch, 0).as_block() } else { None }
}

impl Attempt {
    /// Decides what sinks into `join`, and changes nothing. LLVM first removes the join's duplicate
    /// phis, and so should the caller.
    pub fn new(context: &Context, func: &Function, join: BlockId) -> Self {
        let mut arms = Vec::new();
        let mut bypass = None;
        for predecessor in func.predecessors(join) {
            match target_of(func, predecessor) {
                Some(_) => arms.push(predecessor),
                None => bypass = bypass.or(Some(predecessor)),
            }
        }
        Self::decide(Body { context, func }, join, arms, bypass, Rules::Sound)
    }

    /// The same attempt under `rules`, with the arm in `column` taken first.
    pub(super) fn varied(&self, body: Body, column: usize, rules: Rules) -> Self {
        let mut arms = self.arms.clone();
        arms[..=column].rotate_right(1);
        Self::decide(body, self.join, arms, self.bypass, rules)
    }

    fn decide(
        body: Body,
        join: BlockId,
        arms: Vec<BlockId>,
        bypass: Option<BlockId>,
        rules: Rules,
    ) -> Self {
        let (rows, end) = match arms.len() {
            ..2 => (Vec::new(), End::TooFewArms),
            _ => Walk::new(body, join, &arms, rules).run(),
        };
        let mut attempt = Self { join, arms, bypass, rows, sunk: 0, end, dead_end: None };
        if attempt.legal() > 0 {
            cost::weigh(body, &mut attempt);
        }
        if attempt.needs_block() && rules == Rules::Sound {
            attempt.check_split(body);
        }
        if body.is_optnone() {
            attempt.refuse_all(Refusal::OptNone);
        }
        attempt
    }

    /// How many rows are legal. They are the first ones.
    pub fn legal(&self) -> usize {
        self.rows.len() - usize::from(self.end == End::Illegal)
    }

    /// Whether something sinks, and into a new block between the arms and the join.
    pub fn needs_block(&self) -> bool {
        self.sunk > 0 && self.bypass.is_some()
    }

    /// The lowest row that stays.
    pub fn stop(&self) -> Option<&Row> {
        self.rows.get(self.sunk)
    }

    fn check_split(&mut self, body: Body) {
        let split = Split::Predecessors { block: self.join, moved: self.arms.clone() };
        let verdict = Legality::new(body.context, body.func).check(&split);
        if let Err(split::Refusal::HeartLeavesHeader { heart }) = verdict {
            self.refuse_all(Refusal::ConvergenceHeart { heart });
        }
    }

    /// Refuses every row that was going to sink.
    pub(super) fn refuse_all(&mut self, refusal: Refusal) {
        self.rows[..self.sunk].iter_mut().for_each(|row| row.refusal = Some(refusal));
        self.sunk = 0;
    }
}

impl Row {
    /// The operands that need a phi.
    pub fn phis(&self) -> impl Iterator<Item = &Differing> {
        self.differing.iter().filter(|operand| operand.needs_phi)
    }

    /// Notes which operands need a phi if the rows below `kept` sink.
    pub(super) fn count_phis(&mut self, kept: usize) {
        for operand in &mut self.differing {
            operand.needs_phi = operand.made_by.is_none_or(|row| row >= kept);
        }
    }
}
