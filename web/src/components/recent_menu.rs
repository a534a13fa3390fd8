//! The work that this browser has kept, from any tab.

use irlens_protocol::count;
use yew::prelude::*;

use super::icon::Icon;
use super::menu::watched_menu;
use crate::browser::{Kept, Saved, Store, listener};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub on_open: Callback<Option<Saved>>,
}

#[component]
pub fn RecentMenu(Props { store, on_open }: &Props) -> Html {
    let pieces = use_state(Vec::<Kept>::new);
    let refresh = {
        let (store, pieces) = (store.clone(), pieces.setter());
        let show = Callback::from(move |listed| pieces.set(listed));
        Callback::from(move |()| store.list(&listener(show.clone())))
    };
    let item = |Kept { id, title, time, steps }: &Kept| {
        let open = {
            let (store, id, on_open) = (store.clone(), id.clone(), on_open.clone());
            move |_| store.open(&id, &listener(on_open.clone()))
        };
        let (store, id) = (store.clone(), id.clone());
        let forget = refresh.reform(move |_| store.forget(&id));
        html! {
            <div class="kept">
                <button type="button" class="item" popovertarget="recent" onclick={open}>
                    <span>{ title }<small>{ format!("{time} · {}", count(*steps, "step")) }</small></span>
                </button>
                { Icon::Close.button("Delete from this browser", forget) }
            </div>
        }
    };
    let panel = html! {
        if pieces.is_empty() {
            <p class="empty">{ "Whatever you open or edit is kept in this browser, and listed here once you move on." }</p>
        } else {
            <div class="items">{ for pieces.iter().map(item) }</div>
        }
    };
    let label = html! { <>{ Icon::Recent }<span class="wide">{ "Recent" }</span></> };
    watched_menu("recent", label, panel, refresh.reform(|_| ()))
}
