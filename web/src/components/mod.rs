//! The pieces of the screen. They draw what they are given and report clicks.

mod capped;
pub mod document;
pub mod examples_menu;
pub mod function_picker;
pub mod graph;
pub mod help;
pub mod icon;
mod menu;
pub mod problems;
mod progress;
mod prose;
pub mod recent_menu;
pub mod repairs;
pub mod share_menu;
pub mod steps;
pub mod versions;

use irlens_protocol::Tone;
use yew::prelude::*;

/// Makes Enter act on an element that is no button, and on none around it.
fn on_enter(act: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            event.stop_propagation();
            act.emit(());
        }
    })
}

pub fn tone_symbol(tone: Tone) -> Html {
    html! { <span class={classes!("symbol", "ink", tone.name())} aria-hidden="true">{ tone.symbol() }</span> }
}
