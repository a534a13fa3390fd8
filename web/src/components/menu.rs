//! A button that opens a panel. The browser closes the panel on Escape or a click elsewhere.

use yew::prelude::*;

use super::icon::Icon;

/// The panel is named `id`; a button inside it closes it by having that as its `popovertarget`.
pub fn menu(id: &'static str, label: Html, panel: Html) -> Html {
    html! {
        <div class={classes!("menu", id)}>
            <button type="button" popovertarget={id}>{ label }{ Icon::Chevron }</button>
            <div {id} class="panel" popover="auto">{ panel }</div>
        </div>
    }
}
