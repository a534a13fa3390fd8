//! The gallery: the list of examples, and the story of the one that is open.

use yew::prelude::*;

use super::menu::menu;
use super::prose::prose;
use crate::examples::{EXAMPLES, Example};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_pick: Callback<&'static Example>,
}

#[component]
pub fn ExamplesMenu(Props { on_pick }: &Props) -> Html {
    let panel = html! {
        <div class="items">for example in &EXAMPLES {
            <button type="button" class="item" popovertarget="examples" onclick={on_pick.reform(move |_| example)}>
                <span>{ example.title }<small>{ example.summary }</small></span>
                <span class="tag">{ example.lens.name() }</span>
            </button>
        }</div>
    };
    menu("examples", html! { "Examples" }, panel)
}

pub fn story(example: &'static Example, on_pick: &Callback<&'static Example>) -> Html {
    let next = EXAMPLES.iter().skip_while(|it| it.title != example.title).nth(1);
    html! {
        <details class="story" open=true>
            <summary>{ "Example: " }{ example.title }</summary>
            <p>{ prose(&example.story.into(), &Callback::noop()) }</p>
            if let Some(next) = next {
                <button type="button" onclick={on_pick.reform(move |_| next)}>{ "Next: " }{ next.title }</button>
            }
        </details>
    }
}
