//! Sentences whose names select their places.

use irlens_protocol::{Command, Inline, Place, Text};
use yew::prelude::*;

use super::on_enter;

pub fn prose(text: &Text, on_command: &Callback<Command>) -> Html {
    let run = |run: &Inline| match run {
        Inline::Words(words) => html! { words },
        Inline::Code(code) => html! { <code>{ code }</code> },
        Inline::Link(code, place) => link(code, *place, on_command),
    };
    text.0.iter().map(run).collect()
}

/// A `button` cannot break across lines as a long name must, so this is a `code` that acts as one.
fn link(code: &str, place: Place, on_command: &Callback<Command>) -> Html {
    let onclick = on_command.reform(move |event: MouseEvent| {
        event.stop_propagation();
        Command::Select(place)
    });
    let onkeydown = on_enter(on_command.reform(move |()| Command::Select(place)));
    html! { <code class="link" role="link" tabindex="0" {onclick} {onkeydown}>{ code }</code> }
}
