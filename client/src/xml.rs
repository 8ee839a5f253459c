//! Reads XML as people and other programs save it.

use anyhow::{Context, ensure};
use roxmltree::{Document, Node};

/// The parser recurses for each level. The files that players have are three deep.
const MAX_DEPTH: usize = 32;

pub(crate) struct Xml<'a> {
    document: Document<'a>,
    blank_lines: usize,
}

impl<'a> Xml<'a> {
    pub(crate) fn parse(text: &'a str) -> anyhow::Result<Self> {
        ensure!(depth(text) <= MAX_DEPTH, "it is nested more than {MAX_DEPTH} deep");
        // XML allows nothing before its declaration, but pasted text often has a blank line there.
        let blank_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
        let document = Document::parse(text.trim_start()).context("it is not XML")?;
        Ok(Self { document, blank_lines })
    }

    /// All elements of this name, at any depth.
    pub(crate) fn elements(&self, name: &str) -> impl Iterator<Item = Node<'_, 'a>> {
        self.document.descendants().filter(move |node| is_called(node, name))
    }

    /// This reads the text from its start, so it is for reporting a mistake.
    pub(crate) fn line_of(&self, node: Node) -> usize {
        self.blank_lines + self.document.text_pos_at(node.range().start).row as usize
    }
}

pub(crate) fn is_called(node: &Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

/// Returns how deeply the XML's elements are nested.
fn depth(mut text: &str) -> usize {
    const NOT_ELEMENTS: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let mut level = 0_usize;
    let mut deepest = 0;
    while let Some((_, tag)) = text.split_once('<') {
        if let Some((inside, end)) = NOT_ELEMENTS.iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end)))
        {
            text = inside.split_once(end).map_or("", |(_, rest)| rest);
            continue;
        }
        let (inside, rest) = tag.split_at(tag_length(tag));
        text = rest;
        if inside.starts_with('/') {
            level = level.saturating_sub(1);
        } else if !inside.ends_with('/') {
            level += 1;
        }
        deepest = deepest.max(level);
    }
    deepest
}

/// The number of bytes before the first `>` that is not in the quotes of an attribute.
fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    for (offset, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return offset,
            (None, b'"' | b'\'') => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    tag.len()
}
