//! What was done to the text before it was read, each repair with links to its lines.

use irlens_protocol::{Lines, ModuleView, Repair, Text, Tone, count};
use yew::prelude::*;

use super::prose::prose;
use super::tone_symbol;
use crate::shared::Shared;

/// How many runs of lines a repair links to.
const RUNS: usize = 12;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub module: Shared<ModuleView>,
    /// Takes an offset in the text.
    pub on_go: Callback<u32>,
}

#[component]
pub fn Repairs(Props { module, on_go }: &Props) -> Html {
    let repairs = &module.repairs;
    let guesses = repairs.iter().filter(|repair| repair.guessed).count();
    html! {
        if !repairs.is_empty() {
            <details class="problems repairs" open=true>
                <summary>
                    { "Read with " }{ count(repairs.len(), "repair") }
                    if guesses > 0 { { format!(", {guesses} guessed") } }
                    <span class="tag">{ "Your text is unchanged until an action edits it." }</span>
                </summary>
                for repair in repairs { { item(repair, on_go) } }
            </details>
        }
    }
}

fn item(repair: &Repair, on_go: &Callback<u32>) -> Html {
    let link = |lines: &Lines| {
        let offset = lines.utf16.start;
        html! { <button type="button" class="link" onclick={on_go.reform(move |_| offset)}>{ lines.to_string() }</button> }
    };
    let unlisted = repair.lines.len().saturating_sub(RUNS);
    html! {
        <div class="problem">
            { tone_symbol(if repair.guessed { Tone::Warning } else { Tone::Info }) }
            <p>
                { for repair.lines.iter().take(RUNS).map(link) }
                if unlisted > 0 { { format!("and {unlisted} more: ") } }
                { prose(&Text::from(&*repair.message), &Callback::noop()) }
                if repair.guessed { { " (a guess)" } }
            </p>
        </div>
    }
}
