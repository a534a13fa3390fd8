//! Says what takes long and for how long, and offers to stop it. Its style keeps it unseen at first.

use gloo_timers::callback::Interval;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub task: &'static str,
    pub on_cancel: Option<Callback<MouseEvent>>,
}

#[component]
pub fn Progress(Props { task, on_cancel }: &Props) -> Html {
    let seconds = use_state(|| 0);
    let setter = seconds.setter();
    use_effect_with((), move |()| {
        let mut elapsed = 0;
        let clock = Interval::new(1000, move || {
            elapsed += 1;
            setter.set(elapsed);
        });
        || drop(clock)
    });
    html! {
        <p class="banner progress">
            <span role="status">{ task }{ "…" }</span>
            if *seconds > 0 { <span class="tag">{ *seconds }{ " s" }</span> }
            if let Some(onclick) = on_cancel { <button type="button" class="link" {onclick}>{ "Cancel" }</button> }
        </p>
    }
}
