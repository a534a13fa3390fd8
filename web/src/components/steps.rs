//! The trail of steps. A click on one shows what it changed.

use std::ops::Range;

use yew::prelude::*;

use crate::session::Event;
use crate::session::history::{History, Step};

pub fn steps(history: &History, events: &Callback<Event>) -> Html {
    let Range { start: first, end } = history.trail();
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
