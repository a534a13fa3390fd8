//! Picks one of a module's functions, by part of its name or by what the lenses find in it.

use std::cmp::Reverse;

use irlens_protocol::{FunctionEntry, Lens, ModuleView, count};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::capped::capped;
use super::icon::Icon;
use crate::session::Event;
use crate::session::catalogue::{Catalogue, Progress};
use crate::shared::Shared;

/// Blocks, and then a count for each lens.
const COLUMNS: usize = 1 + Lens::ALL.len();

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub module: Shared<ModuleView>,
    pub catalogue: Shared<Catalogue>,
    pub current: Option<String>,
    /// The current function's name in its source.
    pub demangled: Option<String>,
    /// Whether the text has yet to be read.
    pub is_unread: bool,
    pub events: Callback<Event>,
}

#[component]
pub fn FunctionPicker(props: &Props) -> Html {
    let (query, sorted_by) = (use_state(String::new), use_state(|| None));
    let setter = query.setter();
    let oninput = move |event: InputEvent| {
        setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    let onfocus = props.events.reform(|event: FocusEvent| {
        // Typing then replaces the last search.
        event.target_unchecked_into::<HtmlInputElement>().select();
        Event::OpenedPicker
    });
    let placeholder = format!("Search {}", count(props.module.functions.len(), "function"));
    let label = props.demangled.as_ref().or(props.current.as_ref());
    html! {
        <div class="menu functions">
            <button type="button" popovertarget="functions" aria-keyshortcuts="P" title={props.current.clone()}>
                <code>{ label.map_or(if props.is_unread { "…" } else { "no function" }, String::as_str) }</code>{ Icon::Chevron }
            </button>
            <div id="functions" class="panel" popover="auto">
                <input type="search" autofocus=true aria-label="Search functions" spellcheck="false" {placeholder} {oninput} {onfocus} />
                // Until the picker is opened, typing in the editor pays nothing for this list.
                if props.catalogue.progress != Progress::Unwanted {
                    { heads(props, &sorted_by) }
                    { list(props, &query, *sorted_by) }
                }
            </div>
        </div>
    }
}

fn heads(props: &Props, sorted_by: &UseStateHandle<Option<usize>>) -> Html {
    let lenses = Lens::ALL.map(|lens| (lens.name(), lens.finding()));
    let head = |(column, (name, meaning)): (usize, (&str, &str))| {
        let (is_sorted, setter) = (**sorted_by == Some(column), sorted_by.setter());
        let onclick = move |_| setter.set((!is_sorted).then_some(column));
        html! {
            <button type="button" class="count" aria-pressed={is_sorted.to_string()} title={format!("Sort by {meaning}")} {onclick}>
                { name }{ is_sorted.then_some("↓") }
            </button>
        }
    };
    let counted = 100 * props.catalogue.counts.len() / props.module.functions.len().max(1);
    let is_counting = props.catalogue.progress != Progress::Finished;
    html! {
        <div class="heads">
            <span role="status">if is_counting { { "Counting… " }{ counted }{ "%" } }</span>
            { for [("blocks", "blocks")].into_iter().chain(lenses).enumerate().map(head) }
        </div>
    }
}

/// The functions whose names, mangled or not, hold every word of `query` in any case.
fn list(props: &Props, query: &str, sorted_by: Option<usize>) -> Html {
    let (functions, query) = (&props.module.functions, query.to_ascii_lowercase());
    let is_match = |&index: &usize| {
        let function = &functions[index];
        let source = props.catalogue.demangled.get(&function.name);
        let (brief, full) = source.map_or(("", ""), |name| (&name.brief, &name.full));
        let names = [&function.name, brief, full].join(" ").to_ascii_lowercase();
        query.split_whitespace().all(|word| names.contains(word))
    };
    let mut matches: Vec<_> = (0..functions.len()).filter(is_match).collect();
    // A word of the query is often in the template arguments of many functions, and in the name of few.
    let last_word = query.split_whitespace().last().unwrap_or_default();
    matches.sort_by_cached_key(|&index| {
        !title(props, &functions[index]).to_ascii_lowercase().contains(last_word)
    });
    if let Some(column) = sorted_by {
        matches.sort_by_cached_key(|&index| Reverse(counts(props, &functions[index])[column]));
    }
    let (length, props) = (matches.len(), props.clone());
    let item = move |index: usize| entry(&props, &props.module.functions[matches[index]]);
    html! {
        <div class="items">
            { capped(length, item) }
            if length == 0 { <p class="empty">{ "No function matches." }</p> }
        </div>
    }
}

fn title<'a>(props: &'a Props, function: &'a FunctionEntry) -> &'a str {
    props.catalogue.demangled.get(&function.name).map_or(&function.name, |name| &name.brief)
}

fn counts(props: &Props, function: &FunctionEntry) -> [Option<u32>; COLUMNS] {
    let found = props.catalogue.counts.get(&function.name);
    std::array::from_fn(|column| match column.checked_sub(1) {
        None => Some(function.blocks),
        Some(lens) => found.map(|found| found[lens]),
    })
}

fn entry(props: &Props, function: &FunctionEntry) -> Html {
    let name = function.name.clone();
    let is_current = props.current.as_ref() == Some(&name);
    let onclick = props.events.reform(move |_| Event::PickedFunction(name.clone()));
    let meanings = ["blocks"].into_iter().chain(Lens::ALL.map(Lens::finding));
    let cell = |(count, meaning): (Option<u32>, &str)| match count {
        Some(count @ 1..) => {
            html! { <span class="count">{ count }<span class="spoken">{ " " }{ meaning }</span></span> }
        }
        _ => html! { <span class="count" aria-hidden="true">{ count.map(|_| "·") }</span> },
    };
    let full = props.catalogue.demangled.get(&function.name).map(|name| name.full.as_str());
    let tooltip = full.map(|full| [full, "\n\n", &function.name].concat());
    html! {
        <button type="button" class="item" popovertarget="functions" aria-current={is_current.to_string()} title={tooltip} {onclick}>
            <span><code>{ title(props, function) }</code>if let Some(full) = full { <small>{ full }</small> }</span>
            if function.valid {
                { for counts(props, function).into_iter().zip(meanings).map(cell) }
            } else {
                <span class="tag ink bad">{ "has errors" }</span>
            }
        </button>
    }
}
