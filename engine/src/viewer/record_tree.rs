//! A record as rows that fold.

use crate::dat::DataId;
use crate::wire::{ChildKey, Node, children, inline, plain};

const SUMMARY_WIDTH: usize = 70;

/// One field, item or entry.
pub struct Row {
    /// The child taken at each level, from the root.
    pub path: Vec<usize>,
    pub label: String,
    pub summary: String,
    /// Its value, if that has no children.
    pub leaf: Option<Node>,
    /// `None` for a value with nothing in it.
    pub is_open: Option<bool>,
    pub leads_to: Option<DataId>,
}

/// Only what is unfolded has rows, so a record of any size opens at once.
pub struct RecordTree {
    tree: Node,
    pub rows: Vec<Row>,
}

impl RecordTree {
    pub fn new(tree: Node) -> Self {
        Self { rows: rows_under(&tree, &[]), tree }
    }

    /// Folds or unfolds a row.
    pub fn toggle(&mut self, index: usize) {
        let Some(Row { path, is_open: Some(is_open), .. }) = self.rows.get_mut(index) else { return };
        *is_open = !*is_open;
        let opened = if *is_open { rows_under(&self.tree, path) } else { Vec::new() };
        let depth = path.len();
        let inside = self.rows[index + 1..].iter().take_while(|row| row.path.len() > depth).count();
        self.rows.splice(index + 1..index + 1 + inside, opened);
    }

    /// The row that holds another.
    pub fn parent_of(&self, index: usize) -> Option<usize> {
        let depth = self.rows.get(index)?.path.len();
        self.rows[..index].iter().rposition(|row| row.path.len() < depth)
    }

    /// Unfolds the way to the first text that holds, or id that is, `wanted`, and gives its row.
    pub fn reveal(&mut self, wanted: &str) -> Option<usize> {
        let path = path_to(&self.tree, &wanted.to_lowercase())?;
        let mut found = None;
        for depth in 1..=path.len() {
            let index = self.rows.iter().position(|row| row.path == path[..depth])?;
            if self.rows[index].is_open == Some(false) {
                self.toggle(index);
            }
            found = Some(index);
        }
        found
    }
}

fn path_to(node: &Node, wanted: &str) -> Option<Vec<usize>> {
    if let Node::Text(text) = node {
        return text.to_lowercase().contains(wanted).then(Vec::new);
    }
    if matches!(node, Node::Reference(_)) {
        return plain(node).eq_ignore_ascii_case(wanted).then(Vec::new);
    }
    children(node)
        .into_iter()
        .enumerate()
        .find_map(|(index, (_, child))| Some([vec![index], path_to(child, wanted)?].concat()))
}

fn rows_under(tree: &Node, path: &[usize]) -> Vec<Row> {
    let parent = path.iter().fold(tree, |node, index| children(node)[*index].1);
    let row = |(index, (step, node)): (usize, (ChildKey<'_>, &Node))| {
        let inside = children(node);
        let name = inside
            .iter()
            .find(|(step, _)| matches!(step, ChildKey::Field("name" | "kind")))
            .and_then(|(_, name)| inline(name, SUMMARY_WIDTH));
        Row {
            path: [path, &[index]].concat(),
            label: step.label(),
            summary: inline(node, SUMMARY_WIDTH).or(name).unwrap_or_else(|| format!("({})", inside.len())),
            leaf: inside.is_empty().then(|| node.clone()),
            is_open: (!inside.is_empty()).then_some(false),
            leads_to: if let Node::Reference(id @ 1..) = node { Some(DataId(*id)) } else { None },
        }
    };
    children(parent).into_iter().enumerate().map(row).collect()
}
