//! The list of examples.

use yew::prelude::*;

use super::menu::menu;
use crate::examples::{EXAMPLES, Example};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_pick: Callback<&'static Example>,
}

#[component]
pub fn ExamplesMenu(Props { on_pick }: &Props) -> Html {
    let panel = html! {
        for example in &EXAMPLES {
            <button type="button" class="item" popovertarget="examples" onclick={on_pick.reform(move |_| example)}>
                <span>{ example.title }<small>{ example.summary }</small></span>
                <span class="tag">{ example.lens.name() }</span>
            </button>
        }
    };
    menu("examples", html! { "Examples" }, panel)
}
