//! How much is kept of one kind of finding.

/// How many examples are kept. The rest are counted.
pub(super) const MOST_EXAMPLES: usize = 1000;

/// The first thousand of many.
pub type Sample<T> = acdream_engine::capture::analysis::Sample<T, MOST_EXAMPLES>;
