//! Flags whose values the protocol lists.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Parses the `name` of one of `choices`.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| choices.iter().copied().find(|&choice| name(choice) == given);
    PossibleValuesParser::new(choices.iter().map(|&choice| name(choice)))
        .map(move |given| find(given).expect("clap checked the name"))
}
