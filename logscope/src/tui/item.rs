//! A row of a view that is a list.

/// Where Enter goes.
#[derive(Clone)]
pub(super) enum Target {
    Line(u64),
    Frame(u64),
    Tag(String),
    Nothing,
}

#[derive(Clone)]
pub(super) struct Item {
    pub text: String,
    /// For the detail pane.
    pub details: Vec<String>,
    pub is_fault: bool,
    pub target: Target,
}

impl Item {
    pub(super) fn plain(text: String, target: Target) -> Self {
        Self { details: vec![text.clone()], text, is_fault: false, target }
    }
}
