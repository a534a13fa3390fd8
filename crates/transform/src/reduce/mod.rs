//! Shrinks a module for as long as a predicate holds.
//!
//! Each pass knows one kind of edit, and the *sites* at which it applies. The search makes it at
//! all sites at once, and halves each run of them that the predicate refuses. Passes take turns
//! until none has an edit left.
//!
//! Invariant: a [`Candidate`] is printed and read again before it is judged. So it has the use
//! lists that `opt` would give it, and breaks no verifier rule that the input does not.

mod passes;
mod property;
mod search;

use irlens_ir::Module;
use irlens_text::{Options, Parsed};

pub use self::passes::isolate;
pub use self::property::Property;
use self::search::Search;

/// A text, and the module that was read from it.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The text.
    pub text: Vec<u8>,
    /// The module.
    pub module: Module,
    /// The verifier's rules that it breaks.
    pub broken: Vec<&'static str>,
}

/// How to reduce.
#[derive(Clone, Copy, Debug)]
pub struct Reducer {
    /// How many candidates are judged at once. The result does not depend on it.
    pub width: usize,
    /// Whether blocks may be cut off from the entry. That can save a branch, but most passes of
    /// LLVM then ignore them.
    pub strands_blocks: bool,
}

/// The smallest module found that `keeps` accepts; `None` if it does not accept `module`.
pub fn reduce(module: &Module, mut keeps: impl FnMut(&Candidate) -> bool) -> Option<Candidate> {
    let reducer = Reducer { width: 1, strands_blocks: false };
    reducer.run(module, |batch| batch.iter().map(&mut keeps).collect(), |_| {})
}

impl Reducer {
    /// As [`reduce`]. `judge` gives a verdict for each of up to [`Self::width`] candidates, and
    /// `improved` sees the input and then each new best result.
    pub fn run(
        self,
        module: &Module,
        mut judge: impl FnMut(&[Candidate]) -> Vec<bool>,
        mut improved: impl FnMut(&Candidate),
    ) -> Option<Candidate> {
        let input = Candidate::read(printed(module))?;
        if judge(std::slice::from_ref(&input)) != [true] {
            return None;
        }
        improved(&input);
        let mut search = Search::new(input, self.width, &mut judge);
        search.settle(passes::IN_ORDER, &mut improved);
        if !self.strands_blocks {
            return Some(search.best);
        }
        // Stranded blocks are hard to read, so they have to save an instruction.
        let (whole, passes) = (search.best.clone(), [passes::STRANDING, passes::IN_ORDER].concat());
        let is_smaller = |candidate: &Candidate| candidate.instructions() < whole.instructions();
        search.settle(&passes, &mut |best| {
            if is_smaller(best) {
                improved(best)
            }
        });
        Some(if is_smaller(&search.best) { search.best } else { whole })
    }
}

impl Candidate {
    /// How many instructions it has.
    pub fn instructions(&self) -> usize {
        self.module.functions.values().map(|func| func.all_insts().count()).sum()
    }

    fn read(text: Vec<u8>) -> Option<Self> {
        let Parsed { module, errors, .. } = irlens_text::parse(&text, &Options::default());
        errors.is_empty().then(|| {
            let errors = irlens_verify::verify_module(&module);
            Self { text, module, broken: errors.iter().map(|error| error.rule).collect() }
        })
    }
}

/// Without a header, the printer's text starts with a blank line.
fn printed(module: &Module) -> Vec<u8> {
    let mut text = module.to_bytes();
    text.drain(..text.len() - text.trim_ascii_start().len());
    text
}
