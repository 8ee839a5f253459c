//! Building and walking the trees that commands answer with.

use acdream_engine::dat::DataId;
use acdream_engine::wire::{ChildKey, Node, children};

/// A [`Node::Struct`] of values that can describe themselves. Absent ones are kept, so that rows have like columns.
macro_rules! row {
    ($($name:ident: $value:expr),* $(,)?) => {
        acdream_engine::wire::Node::Struct(vec![
            $((stringify!($name).trim_start_matches("r#"), acdream_engine::wire::Describe::describe(&$value))),*
        ])
    };
}
pub(crate) use row;

/// Anything that prints, as text.
pub(crate) fn text(value: impl ToString) -> Node {
    Node::Text(value.to_string())
}

pub(crate) fn list(items: impl IntoIterator<Item = Node>) -> Node {
    Node::List(items.into_iter().collect())
}

/// To a tenth of a millimetre, for what we work out ourselves.
pub(crate) fn rounded<const N: usize>(numbers: impl Into<[f32; N]>) -> [f32; N] {
    numbers.into().map(|number| (number * 1e4).round() / 1e4 + 0.0)
}

/// Such as `spells[12].name`.
pub(crate) fn path_text(path: &[ChildKey<'_>]) -> String {
    let piece = |step: &ChildKey<'_>| match step {
        ChildKey::Field(name) => format!(".{name}"),
        ChildKey::Index(_) => step.label(),
        ChildKey::Key(_) => format!("[{}]", step.label()),
    };
    path.iter().map(piece).collect::<String>().trim_start_matches('.').into()
}

/// Visits every value that has no children, and every key, with the path to it.
pub(crate) fn each_leaf<'a>(node: &'a Node, visit: &mut impl FnMut(&[ChildKey<'a>], &'a Node)) {
    fn descend<'a>(node: &'a Node, path: &mut Vec<ChildKey<'a>>, visit: &mut impl FnMut(&[ChildKey<'a>], &'a Node)) {
        if !matches!(node, Node::Struct(_) | Node::List(_) | Node::Map(_)) {
            return visit(path, node);
        }
        for (step, child) in children(node) {
            path.push(step);
            if let ChildKey::Key(key) = step {
                visit(path, key);
            }
            descend(child, path, visit);
            path.pop();
        }
    }
    descend(node, &mut Vec::new(), visit);
}

/// The record that a value names, if any.
pub(crate) fn reference(node: &Node) -> Option<DataId> {
    if let Node::Reference(id @ 1..) = node { Some(DataId(*id)) } else { None }
}
