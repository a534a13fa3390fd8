//! Links and exports. Each is shown before it goes anywhere.

use irlens_link::MAX_SIZE;
use irlens_protocol::share::{Export, Focus, Format, Order, Scope, Work};
use irlens_protocol::{Reply, Request, Tone, count};
use yew::prelude::*;

use super::icon::Icon;
use super::menu::watched_menu;
use super::prose::prose;
use super::tone_symbol;
use crate::browser::{self, Snapshot, listener};
use crate::session::{Core, Event};

/// A browser is slow to lay out more.
const PREVIEW_BYTES: usize = 30_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The title and text of each step, up to the current one.
    pub steps: Vec<(String, Snapshot)>,
    pub focus: Focus,
}

pub enum Message {
    Toggled(bool),
    Picked(Format, Scope),
    Heard(Event),
    Copied(bool),
}

pub struct ShareMenu {
    is_open: bool,
    format: Format,
    scope: Scope,
    /// A worker of its own, so that a long reduction holds nothing up and ends with the menu.
    core: Option<Core>,
    result: Option<Result<Export, String>>,
    copied: Option<bool>,
}

impl Component for ShareMenu {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        let (format, scope) = (Format::Link, Scope::All);
        ShareMenu { is_open: false, format, scope, core: None, result: None, copied: None }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.restart(context);
        self.is_open
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Toggled(is_open) => {
                (self.is_open, self.scope) = (is_open, Scope::All);
                self.restart(context);
            }
            Message::Picked(format, scope) => {
                (self.format, self.scope) = (format, scope);
                self.restart(context);
            }
            Message::Heard(Event::Ready) => self.ask(context.props()),
            Message::Heard(event) => {
                self.result = Some(match event {
                    Event::Replied(Reply::Exported(export)) => Ok(export),
                    Event::Replied(Reply::Unavailable(reason)) => Err(reason),
                    Event::Crashed { in_download: true } => {
                        Err("a part of irlens could not be downloaded".to_owned())
                    }
                    _ => Err("the analysis crashed".to_owned()),
                });
            }
            Message::Copied(copied) => self.copied = Some(copied),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let choice = |label: &str, format, scope| {
            let pressed = ((format, scope) == (self.format, self.scope)).to_string();
            let onclick = context.link().callback(move |_| Message::Picked(format, scope));
            html! { <button type="button" aria-pressed={pressed} {onclick}>{ label }</button> }
        };
        let formats = Format::ALL.map(|format| choice(words(format).0, format, self.scope));
        let scopes = Scope::ALL.map(|scope| choice(scope_name(scope), self.format, scope));
        let panel = html! {
            if self.is_open {
                <div class="choices" role="group" aria-label="Format">{ for formats }</div>
                <p class="purpose">{ words(self.format).1 }</p>
                <div class="choices scopes" role="group" aria-label="How much">{ for scopes }</div>
                <div class="export" aria-busy={self.result.is_none().to_string()}>{
                    match &self.result {
                        None => html! { <p class="empty" role="status">{ "Working… Close this menu to stop." }</p> },
                        Some(Err(reason)) => warning(html! { { format!("It cannot be made: {reason}.") } }),
                        Some(Ok(export)) => self.preview(context, export),
                    }
                }</div>
            }
        };
        let label = html! { <>{ Icon::Share }<span class="wide">{ "Share" }</span></> };
        watched_menu("share", label, panel, context.link().callback(Message::Toggled))
    }
}

impl ShareMenu {
    fn restart(&mut self, context: &Context<Self>) {
        let is_idle = self.result.take().is_some();
        self.copied = None;
        if self.is_open && is_idle && self.core.is_some() {
            return self.ask(context.props());
        }
        let events = context.link().callback(Message::Heard);
        self.core = self.is_open.then(|| Core::start(&events));
    }

    fn ask(&self, props: &Props) {
        let steps = self.steps(props).iter().map(|(title, text)| (title.clone(), text.text()));
        let work = Box::new(Work { steps: steps.collect(), focus: props.focus.clone() });
        let order = Order { format: self.format, scope: self.scope, base: browser::page_address() };
        self.core.iter().for_each(|core| {
            core.send(&Request::Export { work: work.clone(), order: order.clone() })
        });
    }

    /// The newest steps that the export can use and a link can hold.
    fn steps<'a>(&self, props: &'a Props) -> &'a [(String, Snapshot)] {
        let uses_steps =
            self.scope == Scope::All && matches!(self.format, Format::Link | Format::Report);
        let mut size = 0;
        let fitting = props.steps.iter().rev().take_while(|(_, text)| {
            size += text.length() as usize;
            uses_steps && size <= MAX_SIZE
        });
        &props.steps[props.steps.len().saturating_sub(fitting.count().max(1))..]
    }

    fn preview(&self, context: &Context<Self>, export: &Export) -> Html {
        let Export { content, file_name, too_long_for, notes } = export;
        let shown = &content[..content.floor_char_boundary(PREVIEW_BYTES)];
        let shown = format!("{shown}{}", if shown.len() < content.len() { "…" } else { "" });
        let copy = {
            let (content, done) = (content.clone(), context.link().callback(Message::Copied));
            move |_| browser::copy_text(&content, &listener(done.clone()))
        };
        let save = {
            let (name, content) = (file_name.clone(), content.clone());
            Callback::from(move |_| browser::download(&name, &content))
        };
        let narrow = |scope, label: &str| {
            let format = self.format;
            let onclick = context.link().callback(move |_| Message::Picked(format, scope));
            html! { <button type="button" class="link" {onclick}>{ label }</button> }
        };
        let offer = |place: &String| {
            warning(html! {
                <>
                    { format!("This is too long for {place}. You can ") }
                    if self.scope == Scope::All { { narrow(Scope::Function, "keep only this function") }{ ", " } }
                    if self.scope != Scope::Reduced { { narrow(Scope::Reduced, "reduce it") }{ " or " } }
                    <button type="button" class="link" onclick={&save}>{ "save a file" }</button>{ "." }
                </>
            })
        };
        let earlier = self.steps(context.props()).len().saturating_sub(1);
        let is_address = matches!(self.format, Format::Link | Format::Godbolt);
        html! {
            <>
                <pre class={classes!(is_address.then_some("address"))} tabindex="0" role="region" aria-label="Preview">{ shown }</pre>
                { for too_long_for.iter().map(offer) }
                for note in notes { <p class="purpose">{ prose(note, &Callback::noop()) }</p> }
                if self.format == Format::Link && content.starts_with("http://127.0.0.1") {
                    <p class="purpose">{ "The address is this machine's. Others can paste the link as the text of any irlens." }</p>
                }
                if earlier > 0 {
                    <p class="purpose">{ format!("It also holds {}, with all that you have since deleted.", count(earlier, "earlier text")) }</p>
                }
                <div class="buttons">
                    <button type="button" class="primary" onclick={copy}>{ "Copy" }</button>
                    if self.format == Format::Godbolt {
                        <a href={content.clone()} target="_blank" rel="noreferrer">{ "Open on godbolt.org" }</a>
                    } else {
                        <button type="button" onclick={&save}>{ "Save " }{ file_name }</button>
                    }
                    <span class="tag" role="status">{
                        match self.copied {
                            None => count(content.len(), "character"),
                            Some(true) => "Copied".to_owned(),
                            Some(false) => "The browser would not copy it; select it, or save it".to_owned(),
                        }
                    }</span>
                </div>
            </>
        }
    }
}

fn warning(words: Html) -> Html {
    html! { <p class="caution" role="status">{ tone_symbol(Tone::Warning) }<span>{ words }</span></p> }
}

/// A format's name, and what it is for.
fn words(format: Format) -> (&'static str, &'static str) {
    match format {
        Format::Link => {
            ("Link", "Reopens this view. The work is in the link itself, so no server sees it.")
        }
        Format::Report => (
            "Bug report",
            "Markdown for an issue: the IR, the command, and the verdict with its reasons.",
        ),
        Format::Lit => (
            "lit test",
            "A test of this function for LLVM's suite, with this lens's answer as its checks.",
        ),
        Format::Opt => ("opt command", "Asks LLVM what this lens answers. Save the .ll beside it."),
        Format::Godbolt => (
            "Compiler Explorer",
            "Runs the latest opt on this IR. Opening it sends the IR to godbolt.org.",
        ),
        Format::Svg => ("SVG", "The graph with this lens drawn over it."),
        Format::Ll => (".ll", "The IR, with any repairs written in."),
    }
}

fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::All => "Everything",
        Scope::Function => "Only this function",
        Scope::Reduced => "Reduced to this verdict",
    }
}
