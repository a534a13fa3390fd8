//! Writes a drawing as an SVG file.

use html_escape::encode_text_to_string;
use irlens_protocol::{Graph, Overlay};

use crate::pen::{Pen, push_classes};
use crate::{Layer, Scene, Target};

/// A little more than a block's header, an instruction or an edge takes, so that the text is seldom moved.
const BYTES_A_PART: usize = 240;

/// A self-contained SVG document of the whole graph, in the light theme.
pub fn svg_file(graph: &Graph, overlay: &Overlay) -> String {
    let (scene, style) = (Scene::new(graph, overlay), light_style());
    let rows: usize = graph.nodes.iter().map(|node| node.lines.len() + 1).sum();
    let size = style.len() + (rows + graph.edges.len()) * BYTES_A_PART;
    let mut pen = FilePen { out: String::with_capacity(size), depth: 0, is_in_tag: false };
    let (width, height) = (graph.width as i32, graph.height as i32);
    pen.open("svg", &["cfg"]).attribute("xmlns", "http://www.w3.org/2000/svg");
    pen.number("width", width).number("height", height);
    pen.attribute("viewBox", &format!("0 0 {width} {height}")).title(&graph.function);
    pen.open("style", &[]).say(&style).close("style");
    pen.rect(&["ground"], scene.area, 0.0);
    scene.paint(&mut pen);
    pen.close("svg");
    pen.out + "\n"
}

/// The style sheet with its colours written in, since few SVG viewers besides browsers know variables.
fn light_style() -> String {
    let colours = include_str!("palette.css").lines().filter_map(|line| {
        let (name, colours) = line.trim().split_once(": light-dark(")?;
        Some((name, colours.split_once(',')?.0))
    });
    let colours: Vec<_> = colours.collect();
    let mut pieces = include_str!("graph.css").split("var(");
    let mut style = pieces.next().unwrap_or_default().to_owned();
    for (variable, rest) in pieces.filter_map(|piece| piece.split_once(')')) {
        let colour = colours.iter().find(|&&(name, _)| name == variable);
        style.extend([colour.expect("the palette has every colour of the graph").1, rest]);
    }
    style
}

/// Writes markup, with a line for each child of the root.
struct FilePen {
    out: String,
    /// How many elements are open.
    depth: usize,
    /// Whether the last start tag still lacks its `>`.
    is_in_tag: bool,
}

impl FilePen {
    #[inline(always)]
    fn start_content(&mut self) {
        if std::mem::take(&mut self.is_in_tag) {
            self.out.push('>');
        }
    }
}

// Inlined, the names are constants, and are copied without a call.
impl Pen for FilePen {
    fn layer(&mut self, _: Layer) {}

    #[inline(always)]
    fn open(&mut self, tag: &'static str, classes: &[&'static str]) -> &mut Self {
        self.start_content();
        self.out.push('<');
        self.out.push_str(tag);
        if let [first, others @ ..] = classes {
            self.out.push_str(" class=\"");
            push_classes(&mut self.out, first, others);
            self.out.push('"');
        }
        (self.depth, self.is_in_tag) = (self.depth + 1, true);
        self
    }

    #[inline(always)]
    fn number(&mut self, name: &'static str, value: i32) -> &mut Self {
        self.attribute(name, itoa::Buffer::new().format(value))
    }

    #[inline(always)]
    fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.out.push(' ');
        self.out.push_str(name);
        self.out.push_str("=\"");
        self.out.push_str(value);
        self.out.push('"');
        self
    }

    fn target(&mut self, _: Target) -> &mut Self {
        self
    }

    fn say(&mut self, text: &str) -> &mut Self {
        self.start_content();
        encode_text_to_string(text, &mut self.out);
        self
    }

    #[inline(always)]
    fn close(&mut self, tag: &'static str) {
        if std::mem::take(&mut self.is_in_tag) {
            self.out.push_str("/>");
        } else {
            self.out.push_str("</");
            self.out.push_str(tag);
            self.out.push('>');
        }
        self.depth -= 1;
        if self.depth == 1 {
            self.out.push('\n');
        }
    }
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
