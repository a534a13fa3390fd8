//! A button that opens a panel. The browser closes the panel on Escape or a click elsewhere.

use yew::prelude::*;

use super::icon::Icon;

/// The panel is named `id`; a button inside it closes it by having that as its `popovertarget`.
pub fn menu(id: &'static str, label: Html, panel: Html) -> Html {
    watched_menu(id, label, panel, Callback::noop())
}

/// A [`menu`] that tells `on_toggle` whether it is open.
pub fn watched_menu(id: &'static str, label: Html, panel: Html, on_toggle: Callback<bool>) -> Html {
    let ontoggle = on_toggle.reform(|event: Event| {
        event.target_unchecked_into::<web_sys::Element>().matches(":popover-open") == Ok(true)
    });
    html! {
        <div class={classes!("menu", id)}>
            <button type="button" popovertarget={id}>{ label }{ Icon::Chevron }</button>
            <div {id} class="panel" popover="auto" {ontoggle}>{ panel }</div>
        </div>
    }
}
