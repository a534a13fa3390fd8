//! The module's errors and warnings, each a link to its place.

use irlens_protocol::{Diagnostic, Location, ModuleView, Severity, Text, Tone};
use yew::prelude::*;

use super::capped::capped;
use super::prose::prose;
use super::tone_symbol;
use crate::shared::Shared;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub module: Shared<ModuleView>,
    /// Takes an offset in the text.
    pub on_go: Callback<u32>,
    /// Takes a rule of the verifier.
    pub on_reduce: Callback<String>,
}

#[component]
pub fn Problems(Props { module, on_go, on_reduce }: &Props) -> Html {
    let (length, module, on_go) = (module.diagnostics.len(), module.clone(), on_go.clone());
    let on_reduce = on_reduce.clone();
    html! {
        if length > 0 {
            <div class="problems">{ capped(length, move |index| problem(&module.diagnostics[index], &on_go, &on_reduce)) }</div>
        }
    }
}

fn problem(diagnostic: &Diagnostic, on_go: &Callback<u32>, on_reduce: &Callback<String>) -> Html {
    let rule = diagnostic.rule.clone();
    let tone = match diagnostic.severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
    };
    let words = |message: &str| prose(&Text::from(message), &Callback::noop());
    let link = |location: &Location| {
        let offset = location.utf16.start;
        html! {
            <button type="button" class="link" onclick={on_go.reform(move |_| offset)}>
                { format!("{}:{}", location.line, location.column) }
            </button>
        }
    };
    html! {
        <div class="problem">
            { tone_symbol(tone) }
            <div>
                <p>
                    { for diagnostic.location.as_ref().map(link) }
                    { words(&diagnostic.message) }
                    <code class="rule">{ &diagnostic.rule }</code>
                </p>
                for related in &diagnostic.related {
                    <p class="note">{ link(&related.location) }{ words(&related.message) }</p>
                }
                if let Some(hint) = &diagnostic.hint { <p class="note">{ "Hint: " }{ words(hint) }</p> }
                if diagnostic.verifier && tone == Tone::Bad {
                    <button type="button" class="link" onclick={on_reduce.reform(move |_| rule.clone())}>
                        { "Reduce to this" }
                    </button>
                }
            </div>
        </div>
    }
}
