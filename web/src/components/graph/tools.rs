//! The search field and the menu of folds.

use irlens_protocol::{Folds, Place};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::components::icon::Icon;
use crate::components::menu::menu;
use crate::session::{Event, Fold, Session};

pub fn search(session: &Session, events: &Callback<Event>) -> Html {
    let oninput = events.reform(|event: InputEvent| {
        Event::Searched(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let onkeydown = events.filter_reform(|event: KeyboardEvent| {
        (event.key() == "Enter").then(|| Event::SteppedMatch { backwards: event.shift_key() })
    });
    let tally = match (session.current_match(), session.search.matches.len()) {
        _ if session.search.query.trim().is_empty() => String::new(),
        (Some(current), count) => format!("{}/{count}", current + 1),
        (None, count) => count.to_string(),
    };
    html! {
        <label class="search" title="Find blocks and instructions. Enter goes to the next.">
            { Icon::Search }
            <input type="search" placeholder="Find" aria-label="Find in the graph" aria-keyshortcuts="/" spellcheck="false" {oninput} onkeydown={move |event| _ = onkeydown.emit(event)} />
            <output>{ tally }</output>
        </label>
    }
}

/// The style sheet hides the editor while this is checked.
pub fn widen() -> Html {
    html! {
        <label class="widen" title="Hide the text, to give the graph more room">
            <input type="checkbox" id="hide-text" aria-label="Hide the text" aria-keyshortcuts="W" />{ Icon::Pane }
        </label>
    }
}

pub fn fold_menu(session: &Session, events: &Callback<Event>) -> Html {
    let Some(graph) = &session.graph else { return Html::default() };
    let folds = &session.focus.folds;
    let item = |key: &'static str, title: &str, help: &str, fold: Option<Fold>| {
        let onclick = fold.map(|fold| events.reform(move |_| Event::Folded(fold)));
        html! {
            <button type="button" class="item" popovertarget="folds" popovertargetaction="hide" aria-keyshortcuts={key} disabled={fold.is_none()} {onclick}>
                <span>{ title }<small>{ help }</small></span><kbd>{ key }</kbd>
            </button>
        }
    };
    let has_pads = graph.nodes.iter().any(|node| node.pad.is_some());
    let block = session.focus.view.selection.and_then(Place::block);
    let name = block.and_then(|block| graph.nodes.get(block as usize)).map(|node| &node.name);
    let is_refocus = name.is_some() && name != folds.around.as_ref();
    let cycle = session.selected_cycle();
    let is_open =
        cycle.is_none_or(|header| graph.frames.iter().any(|frame| frame.header == header));
    let panel = html! {
        <>
            { item(
                "E",
                if folds.exceptions { "Show exception paths" } else { "Hide exception paths" },
                "The blocks that run only after an exception",
                (has_pads || folds.exceptions).then_some(Fold::Exceptions),
            ) }
            { item(
                "N",
                if is_refocus || folds.around.is_none() { "Focus on this block" } else { "End the focus" },
                "Keeps what is two edges above or below it",
                (is_refocus || folds.around.is_some()).then_some(Fold::AroundSelection),
            ) }
            { item(
                "C",
                if is_open { "Fold this cycle" } else { "Unfold this cycle" },
                "The innermost one around the selection",
                cycle.map(|header| Fold::Cycle { header }),
            ) }
            { item("A", "Fold all cycles", "Each becomes one box", graph.frames.first().map(|_| Fold::AllCycles)) }
            { item("U", "Unfold everything", "", (*folds != Folds::default()).then_some(Fold::Nothing)) }
        </>
    };
    menu("folds", html! { "Fold" }, panel)
}
