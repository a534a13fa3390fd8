//! The irlens playground. It draws what the core in its worker answers, and decides nothing about IR.

mod app;
mod browser;
mod camera;
mod components;
mod examples;
mod gesture;
mod session;
mod shared;
mod walk;

fn main() {
    let document = web_sys::window().and_then(|window| window.document());
    let root = document
        .and_then(|document| document.get_element_by_id("app"))
        .expect("index.html has #app");
    yew::Renderer::<app::App>::with_root(root).render();
}
