//! The options of `query`.

use super::counts;

const MOST_CONTEXT: i64 = 1000;

/// What to print of the matches.
#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Also print this many records before and after each match
    #[arg(short = 'C', long, value_name = "N", value_parser = context_size())]
    context: Option<u16>,

    /// Also print this many records before each match
    #[arg(short = 'B', long, value_name = "N", value_parser = context_size())]
    before_context: Option<u16>,

    /// Also print this many records after each match
    #[arg(short = 'A', long, value_name = "N", value_parser = context_size())]
    after_context: Option<u16>,

    /// Print only how many records match
    #[arg(short, long, conflicts_with_all = ["context", "before_context", "after_context"])]
    count: bool,

    /// Print how many matches have each value of these fields, which may be `tag` and `file`
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', value_hint = clap::ValueHint::Other)]
    #[arg(value_parser = counts::parse_key, conflicts_with_all = ["count", "context", "before_context", "after_context"])]
    pub count_by: Vec<String>,

    /// Take one capture and the log of the same play as one, in order of time
    #[arg(long)]
    pub merge: bool,
}

fn context_size() -> impl clap::builder::TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(..=MOST_CONTEXT)
}

impl Options {
    /// For every record of a capture and a log.
    pub(crate) fn merging() -> Self {
        Self { merge: true, ..Self::default() }
    }

    pub(super) fn before(&self) -> usize {
        self.before_context.or(self.context).unwrap_or(0).into()
    }

    pub(super) fn after(&self) -> usize {
        self.after_context.or(self.context).unwrap_or(0).into()
    }

    pub(super) fn has_context(&self) -> bool {
        self.before() + self.after() > 0
    }

    pub(super) fn is_counting(&self) -> bool {
        self.count || !self.count_by.is_empty()
    }
}
