//! The pieces of the screen. They draw what they are given and report clicks.

pub mod canvas;
mod capped;
pub mod document;
mod drawing;
pub mod examples_menu;
pub mod function_picker;
pub mod icon;
mod menu;
pub mod problems;
mod prose;
pub mod steps;

use irlens_protocol::Tone;
use yew::prelude::*;

/// "1 block", "2 blocks".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn tone_symbol(tone: Tone) -> Html {
    html! { <span class={classes!("symbol", "ink", tone.name())} aria-hidden="true">{ tone.symbol() }</span> }
}
