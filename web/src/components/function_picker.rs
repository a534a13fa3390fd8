//! Picks one of a module's functions, by typing part of its name.

use irlens_protocol::{FunctionEntry, ModuleView};
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::capped::capped;
use super::count;
use super::menu::menu;
use crate::shared::Shared;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub module: Shared<ModuleView>,
    pub current: Option<String>,
    pub on_pick: Callback<String>,
}

#[component]
pub fn FunctionPicker(Props { module, current, on_pick }: &Props) -> Html {
    let query = use_state(String::new);
    let list = use_node_ref();
    let matches =
        use_memo((module.clone(), (*query).clone()), |(module, query)| matching(module, query));

    let oninput = {
        let query = query.clone();
        move |event: InputEvent| {
            query.set(event.target_unchecked_into::<HtmlInputElement>().value())
        }
    };
    let onkeydown = {
        let list = list.clone();
        move |event: KeyboardEvent| {
            let first = list.cast::<HtmlElement>().and_then(|list| list.first_element_child());
            if let Some(first) = first.filter(|_| event.key() == "Enter") {
                // Closing the panel focuses its button, which this key would otherwise press.
                event.prevent_default();
                wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(first).click();
            }
        }
    };
    let item = {
        let (module, matches, current, on_pick) =
            (module.clone(), matches.clone(), current.clone(), on_pick.clone());
        move |index: usize| {
            let function = &module.functions[matches[index]];
            entry(function, current.as_ref() == Some(&function.name), &on_pick)
        }
    };
    let placeholder = format!("Search {}", count(module.functions.len(), "function"));
    let panel = html! {
        <>
            <input type="search" autofocus=true aria-label="Search functions" {placeholder} {oninput} {onkeydown} />
            <div class="items" ref={list}>{ capped(matches.len(), item) }</div>
            if matches.is_empty() { <p class="empty">{ "No function matches." }</p> }
        </>
    };
    menu("functions", html! { <code>{ current.as_deref().unwrap_or("no function") }</code> }, panel)
}

/// The positions of the functions whose names hold every word of `query`, in any case.
fn matching(module: &ModuleView, query: &str) -> Vec<usize> {
    let query = query.to_ascii_lowercase();
    let is_match = |&index: &usize| {
        let name = module.functions[index].name.to_ascii_lowercase();
        query.split_whitespace().all(|word| name.contains(word))
    };
    (0..module.functions.len()).filter(is_match).collect()
}

fn entry(function: &FunctionEntry, is_current: bool, on_pick: &Callback<String>) -> Html {
    let name = function.name.clone();
    let onclick = on_pick.reform(move |_| name.clone());
    let title = function.name.clone();
    html! {
        <button type="button" class="item" popovertarget="functions" aria-current={is_current.to_string()} {title} {onclick}>
            <code>{ &function.name }</code>
            if !function.valid { <span class="tag ink bad">{ "errors" }</span> }
            if function.pads > 0 { <span class="tag">{ count(function.pads as usize, "pad") }</span> }
            <span class="tag">{ count(function.blocks as usize, "block") }</span>
        </button>
    }
}
