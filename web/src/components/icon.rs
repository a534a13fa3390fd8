//! Line icons on a grid of 16 by 16.

use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Logo,
    Open,
    Undo,
    Redo,
    Theme,
    Close,
    Chevron,
    ZoomIn,
    ZoomOut,
    Fit,
    Recent,
    Share,
    Search,
    Pane,
    Keyboard,
}

impl Icon {
    /// A button that shows only this icon.
    pub fn button(self, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
        html! { <button type="button" class="icon-button" title={label} aria-label={label} {onclick}>{ Html::from(self) }</button> }
    }

    fn path(self) -> &'static str {
        match self {
            Icon::Logo => {
                "M7 1.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11M11 11l3.5 3.5M7 4v2.5L4.8 9M7 6.5L9.2 9"
            }
            Icon::Open => {
                "M2 4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z"
            }
            Icon::Undo => "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
            Icon::Redo => "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
            Icon::Theme => "M13.5 9.5a5.8 5.8 0 1 1-7-7a5 5 0 0 0 7 7",
            Icon::Close => "M4 4l8 8M12 4l-8 8",
            Icon::Chevron => "M4.5 6.5L8 10l3.5-3.5",
            Icon::ZoomIn => "M8 3.5v9M3.5 8h9",
            Icon::ZoomOut => "M3.5 8h9",
            Icon::Pane => "M2 3h12v10H2zM6 3v10",
            Icon::Search => "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2",
            Icon::Keyboard => "M1.5 4h13v8h-13zM4.5 6.7h.01M8 6.7h.01M11.5 6.7h.01M5.5 9.5h5",
            Icon::Recent => "M8 2a6 6 0 1 0 0 12a6 6 0 0 0 0-12M8 4.8V8l2.2 1.6",
            Icon::Share => "M8 10V2.5M5.2 5L8 2.2L10.8 5M3 9v3.5a1 1 0 0 0 1 1h8a1 1 0 0 0 1-1V9",
            Icon::Fit => "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
        }
    }
}

impl From<Icon> for Html {
    fn from(icon: Icon) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={icon.path()} /></svg> }
    }
}
