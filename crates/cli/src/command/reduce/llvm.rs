//! The properties that ask a real LLVM.

use irlens_compare::{Class, Finding, Live, Scope, compare};

use super::Predicate;

#[derive(Clone, Copy)]
pub enum Trouble {
    /// Its answer is not irlens's, be that for a known fault or not.
    Differs,
    Crashes,
}

impl Trouble {
    /// Keeps the cause of the gravest such finding about `input`, so that the result shows that
    /// one, and each test needs only one check.
    pub fn predicate(self, llvm: Live, input: &[u8], scope: Scope) -> Predicate {
        let found = compare(&llvm, input, &scope).into_iter().filter(|it| self.is_shown_by(it));
        let Some(gravest) = found.rev().max_by_key(|finding| finding.outcome.class()) else {
            return Box::new(|_| Ok(false));
        };
        let (checks, may_fence) = (vec![gravest.check], gravest.fenced.is_some());
        let (scope, cause) = (Scope { checks, may_fence, ..scope }, gravest.cause());
        Box::new(move |candidate| {
            Ok(compare(&llvm, &candidate.text, &scope).iter().any(|it| it.cause() == cause))
        })
    }

    fn is_shown_by(self, finding: &Finding) -> bool {
        match self {
            Self::Differs => matches!(finding.outcome.class(), Class::Known | Class::Different),
            Self::Crashes => finding.aborts_llvm(),
        }
    }
}
