//! Draws a [`Document`]: the inspector, a preview or a diff.

use irlens_protocol::{
    Button, Cell, Command, DiffLine, Document, NumberLine, Part, Reason, Row, Text, Tone,
};
use web_sys::Element;
use yew::prelude::*;

use super::capped::capped;
use super::prose::prose;
use super::{on_enter, tone_symbol};
use crate::shared::Shared;

/// Deeper reasons are indented no further.
const DEEPEST_INDENT: u32 = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub on_command: Callback<Command>,
}

#[component]
pub fn DocumentView(Props { document, on_command }: &Props) -> Html {
    let root = use_node_ref();
    // An answer about something else is read from its top.
    use_effect_with((document.parts.first().cloned(), root.clone()), |(_, root)| {
        let pane =
            root.cast::<Element>().and_then(|root| root.closest(".inspector, .sheet").ok()?);
        pane.inspect(|pane| pane.set_scroll_top(0));
    });
    html! { <div class="document" ref={root}>{ each(&document.parts, on_command, part) }</div> }
}

fn each<T: Clone + 'static>(
    items: &[T],
    on_command: &Callback<Command>,
    draw: fn(&T, &Callback<Command>) -> Html,
) -> Html {
    let (items, on_command) = (items.to_vec(), on_command.clone());
    capped(items.len(), move |index| draw(&items[index], &on_command))
}

fn part(part: &Part, on_command: &Callback<Command>) -> Html {
    let words = |text: &Text| prose(text, on_command);
    match part {
        Part::Title(text) => html! { <h2>{ words(text) }</h2> },
        Part::Heading(text) => html! { <h3>{ words(text) }</h3> },
        Part::Verdict { tone, rule, sentence } => html! {
            <div class={classes!("verdict", tone.name())}>
                { tone_symbol(*tone) }
                <div>
                    <p>{ words(sentence) }</p>
                    if let Some(rule) = rule { <code class="rule">{ rule }</code> }
                </div>
            </div>
        },
        Part::Paragraph(text) => html! { <p>{ words(text) }</p> },
        Part::Note(text) => html! { <p class="note">{ words(text) }</p> },
        Part::List(items) => html! { <ul>{ each(items, on_command, list_item) }</ul> },
        Part::Facts(facts) => html! {
            <dl>for (label, value) in facts { <dt>{ label }</dt><dd>{ words(value) }</dd> }</dl>
        },
        Part::Reasons(reasons) => {
            html! { <ol class="reasons">{ each(reasons, on_command, reason) }</ol> }
        }
        Part::Table(table) => html! {
            <div class="table" tabindex="0">
                <table>
                    <thead><tr>
                        for column in &table.columns { <th>{ words(column) }</th> }
                        if table.rows.iter().any(|row| row.line.is_some()) { <td /> }
                    </tr></thead>
                    { each(&table.rows, on_command, row) }
                </table>
            </div>
        },
        Part::Diff(lines) => {
            html! { <div class="listing" tabindex="0"><pre>{ each(lines, on_command, diff_line) }</pre></div> }
        }
        Part::Code(code) => {
            html! { <div class="listing" tabindex="0"><pre><div>{ code }</div></pre></div> }
        }
        Part::NumberLine(line) => number_line(line),
        Part::Buttons(buttons) => {
            html! { <div class="buttons">{ each(buttons, on_command, button) }</div> }
        }
    }
}

fn list_item(text: &Text, on_command: &Callback<Command>) -> Html {
    html! { <li>{ prose(text, on_command) }</li> }
}

fn reason(reason: &Reason, on_command: &Callback<Command>) -> Html {
    html! {
        <li>
            for _ in 0..reason.depth.min(DEEPEST_INDENT) { <i /> }
            { tone_symbol(reason.tone) }<span>{ prose(&reason.sentence, on_command) }</span>
        </li>
    }
}

fn row(row: &Row, on_command: &Callback<Command>) -> Html {
    let class = classes!(
        row.tone.name(),
        row.selected.then_some("selected"),
        row.command.as_ref().map(|_| "clickable")
    );
    let onclick = row.command.clone().map(|command| on_command.reform(move |_| command.clone()));
    let cell = |Cell { text, tone }: &Cell| {
        html! {
            <td class={classes!("ink", tone.name())}>
                if *tone != Tone::Neutral { { tone_symbol(*tone) } }
                { prose(text, on_command) }
            </td>
        }
    };
    let press = row.command.clone().map(|command| on_command.reform(move |()| command.clone()));
    let tabindex = press.as_ref().map(|_| "0");
    html! {
        <tbody {class} {tabindex} {onclick} onkeydown={press.map(on_enter)}>
            <tr>
                { for row.cells.iter().map(cell) }
                if let Some(line) = &row.line { <td class="bar">{ number_line(line) }</td> }
            </tr>
            if let Some(detail) = &row.detail {
                <tr class="detail">
                    <td colspan={(row.cells.len() + usize::from(row.line.is_some())).to_string()}><p>{ prose(detail, on_command) }</p></td>
                </tr>
            }
        </tbody>
    }
}

fn diff_line(line: &DiffLine, _: &Callback<Command>) -> Html {
    let sign = line.change.sign();
    html! { <div data-sign={sign}>{ sign }{ " " }{ &line.text }</div> }
}

fn number_line(line: &NumberLine) -> Html {
    let percent = |position: f32| format!("{}e-1%", (position * 1000.0) as i32);
    // Labels near the ends turn inwards, so that none leaves the axis.
    let anchor = |position: f32| match position {
        ..0.15 => "start",
        0.85.. => "end",
        _ => "middle",
    };
    html! {
        <svg class="number-line" aria-hidden="true">
            <rect class="axis" width="100%" />
            for &(start, end) in &line.intervals { <rect x={percent(start)} width={percent((end - start).max(0.002))} /> }
            for &(position, ref label) in &line.ticks {
                <line x1={percent(position)} x2={percent(position)} y1="10" y2="15" />
                <text x={percent(position)} y="27" text-anchor={anchor(position)}>{ label }</text>
            }
        </svg>
    }
}

fn button(Button { label, command, primary }: &Button, on_command: &Callback<Command>) -> Html {
    let command = command.clone();
    let onclick = on_command.reform(move |_| command.clone());
    html! { <button type="button" class={classes!(primary.then_some("primary"))} {onclick}>{ label }</button> }
}
