//! The trail of steps. A click on one shows what it changed.

use yew::prelude::*;

use crate::session::Event;
use crate::session::history::{History, Origin, Step};

pub fn steps(history: &History, events: &Callback<Event>) -> Html {
    // The steps before the module was opened are a matter for Undo alone.
    let is_start =
        |&index: &usize| history.steps.get(index).is_some_and(|step| step.origin == Origin::Opened);
    let first = (0..=history.current).rfind(is_start).unwrap_or(0);
    let end =
        (history.current + 1..history.steps.len()).find(is_start).unwrap_or(history.steps.len());
    let item = |(index, step): (usize, &Step)| {
        let undone = (index > history.current).then_some("undone");
        html! {
            <li class={classes!(undone)} aria-current={(index == history.current).then_some("step")}>
                if index == first {
                    <span>{ &step.title }</span>
                } else {
                    <button type="button" title="Show the diff" onclick={events.reform(move |_| Event::AskedForDiff(index))}>
                        { &step.title }
                    </button>
                }
            </li>
        }
    };
    html! {
        <nav class="steps" aria-label="Steps">
            <ol>{ for history.steps.iter().enumerate().take(end).skip(first).map(item) }</ol>
        </nav>
    }
}
