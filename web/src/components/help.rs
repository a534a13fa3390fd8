//! The list of keys.

use yew::prelude::*;

use super::icon::Icon;

type Keys = &'static [(&'static str, &'static str)];

const KEYS: [(&str, Keys); 3] = [
    (
        "Outside a text field",
        &[
            ("1 … 5", "Choose a lens"),
            ("P", "Pick a function"),
            ("T, G, I", "Go to the text, graph or inspector"),
            ("W", "Hide or show the text"),
            ("/", "Find in the graph"),
            ("E, N, C, A, U", "Fold, as the Fold menu says"),
            ("Ctrl Z, Ctrl Y", "Undo or redo a step"),
        ],
    ),
    (
        "In the graph",
        &[
            ("Arrows", "Move the selection"),
            ("PgUp, PgDn", "Select the block before or after"),
            ("Shift arrows", "Pan; or drag, or scroll"),
            ("+, −, 0", "Zoom or fit; or Ctrl and scroll"),
            ("Esc", "Select nothing"),
        ],
    ),
    (
        "In the text",
        &[
            ("F12", "Go to the definition; or Ctrl and click"),
            ("Shift F12", "Go to the next use"),
            ("Ctrl I", "Type, range and uniformity; or hover"),
            ("Ctrl F", "Find and replace"),
            ("Esc, Tab", "Leave the text"),
        ],
    ),
];

#[component]
pub fn Help() -> Html {
    html! {
        <div class="menu help">
            <button type="button" class="icon-button" popovertarget="help" aria-label="Keys" title="Keys" aria-keyshortcuts="?">
                { Html::from(Icon::Keyboard) }
            </button>
            <div id="help" class="panel document" popover="auto">
                for (place, keys) in KEYS {
                    <h2>{ place }</h2>
                    <dl>for &(key, effect) in keys { <dt><kbd>{ key }</kbd></dt><dd>{ effect }</dd> }</dl>
                }
                <p class="note">{ "On a Mac, Ctrl is ⌘." }</p>
            </div>
        </div>
    }
}
