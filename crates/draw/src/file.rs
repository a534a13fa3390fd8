//! Writes a drawing as an SVG file.

use html_escape::encode_text_to_string;
use irlens_protocol::{Graph, Overlay};

use crate::{Element, Scene, Value};

/// A self-contained SVG document of the whole graph, in the light theme.
pub fn svg_file(graph: &Graph, overlay: &Overlay) -> String {
    let scene = Scene::new(graph, overlay);
    let svg = Element::new("svg", &["cfg"])
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("width", graph.width)
        .with("height", graph.height)
        .with("viewBox", format!("0 0 {} {}", graph.width, graph.height));
    let mut out = String::new();
    write_start(&svg, &mut out);
    out.push('>');
    write_element(&Element::title(&graph.function), &mut out);
    write_element(&Element { tag: "style", text: light_style(), ..Element::default() }, &mut out);
    write_element(&Element::rect(&["ground"], scene.area), &mut out);
    scene.paint(|_, element| {
        out.push('\n');
        write_element(&element, &mut out);
    });
    out + "\n</svg>\n"
}

/// The style sheet with its colours written in, since few SVG viewers besides browsers know variables.
fn light_style() -> String {
    let colours = include_str!("palette.css").lines().filter_map(|line| {
        let (name, colours) = line.trim().split_once(": light-dark(")?;
        Some((name, colours.split_once(',')?.0))
    });
    let style = include_str!("graph.css").to_owned();
    colours.fold(style, |style, (name, light)| style.replace(&format!("var({name})"), light))
}

fn write_start(element: &Element, out: &mut String) {
    out.push('<');
    out.push_str(element.tag);
    for (name, value) in &element.attributes {
        out.push(' ');
        out.push_str(name);
        out.push_str("=\"");
        match value {
            Value::Pixels(pixels) => out.push_str(itoa::Buffer::new().format(*pixels)),
            Value::Text(text) => out.push_str(text),
        }
        out.push('"');
    }
}

fn write_element(element: &Element, out: &mut String) {
    write_start(element, out);
    if element.text.is_empty() && element.children.is_empty() {
        return out.push_str("/>");
    }
    out.push('>');
    encode_text_to_string(&element.text, out);
    element.children.iter().for_each(|child| write_element(child, out));
    out.push_str("</");
    out.push_str(element.tag);
    out.push('>');
}

#[cfg(test)]
mod tests {
    use irlens_protocol::{Line, Node, Rect, Span};

    use super::*;

    #[test]
    fn names_stay_text() {
        let (name, span) = ("%\"<script>&\"".to_owned(), Span::default());
        let rect = Rect { x: 0.0, y: 0.0, width: 300.0, height: 50.0 };
        let node = Node {
            name: name.clone(),
            rect,
            lines: vec![Line { text: name.clone(), span }],
            ..Node::default()
        };
        let graph = Graph {
            function: name,
            width: 300.0,
            height: 50.0,
            nodes: vec![node],
            ..Graph::default()
        };
        let svg = svg_file(&graph, &Overlay::default());
        assert_eq!(
            (svg.matches("&lt;script&gt;&amp;").count(), svg.matches("<script").count()),
            (3, 0)
        );
    }

    #[test]
    fn the_palette_defines_every_colour_of_the_graph() {
        assert!(!light_style().contains("var("));
    }
}
