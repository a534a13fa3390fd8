//! A graph in Graphviz's language.

use foldhash::HashMap;
use irlens_protocol::{EdgeKind, Graph, Mark, Overlay, Place};

/// `graph` for Graphviz to lay out, with the badges of `overlay` beside what they mark.
pub fn dot(graph: &Graph, overlay: &Overlay) -> String {
    let marks: HashMap<Place, &Mark> =
        overlay.marks.iter().map(|mark| (mark.place, mark)).collect();
    let marked = |text: &str, place| match marks.get(&place).and_then(|mark| mark.words()) {
        Some(words) => escape(&format!("{text}  [{words}]")),
        None => escape(text),
    };
    let mut dot = format!("digraph \"{}\" {{\n", escape(&graph.function));
    dot += "  node [shape=box, fontname=monospace];\n  edge [fontname=monospace];\n";
    for (node, block) in graph.nodes.iter().zip(0..) {
        dot += &format!("  b{block} [label=\"{}\\l", marked(&node.name, Place::Block { block }));
        for (line, index) in node.lines.iter().zip(0..) {
            dot += &format!("  {}\\l", marked(&line.text, Place::Instruction { block, index }));
        }
        dot += if node.pad.is_some() { "\", style=dashed];\n" } else { "\"];\n" };
    }
    for edge in &graph.edges {
        let place = Place::Edge { block: edge.from, successor: edge.successor };
        let label = marked(edge.label.as_deref().unwrap_or(""), place);
        let dashes = if edge.kind == EdgeKind::Unwind { ", style=dashed" } else { "" };
        let weight = if edge.back { ", penwidth=2" } else { "" };
        dot += &format!(
            "  b{} -> b{} [label=\"{}\"{dashes}{weight}];\n",
            edge.from,
            edge.to,
            label.trim_start()
        );
    }
    dot + "}\n"
}

/// Graphviz reads backslash escapes and HTML entities in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
