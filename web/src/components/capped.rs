//! Long lists, drawn a page at a time so that no answer can stall the page.

use yew::prelude::*;

const PAGE: usize = 150;

/// The first of `length` items, and a button for more.
pub fn capped(length: usize, item: impl Fn(usize) -> Html + 'static) -> Html {
    html! { <Capped {length} item={Callback::from(item)} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    length: usize,
    item: Callback<usize, Html>,
}

#[component]
fn Capped(Props { length, item }: &Props) -> Html {
    let limit = use_state(|| PAGE);
    let shown = (*limit).min(*length);
    html! {
        <>
            for index in 0..shown { { item.emit(index) } }
            if shown < *length {
                <button type="button" class="more" onclick={move |_| limit.set(shown + PAGE)}>
                    { format!("Show more ({} left)", length - shown) }
                </button>
            }
        </>
    }
}
