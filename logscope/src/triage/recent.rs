//! Remembers what a few texts came to. A mover that pushes against something prints the same record at every step.

/// A step meets at most a few things.
const KEPT: usize = 4;
/// A longer text is not kept.
const LONGEST: usize = 2 << 10;

#[derive(Clone)]
pub(super) struct Recent<T> {
    /// The one that was used last is first.
    texts: Vec<(Vec<u8>, T)>,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { texts: Vec::new() }
    }
}

impl<T> Recent<T> {
    /// The first text for which `is_wanted` holds, and what it came to.
    #[inline]
    pub(super) fn find(&mut self, is_wanted: impl Fn(&[u8]) -> bool) -> Option<&(Vec<u8>, T)> {
        let index = self.texts.iter().position(|(text, _)| is_wanted(text))?;
        if index > 0 {
            self.texts.swap(0, index);
        }
        self.texts.first()
    }

    /// Keeps a text. `make` is given the value that this one replaces, so that it can reuse its memory.
    pub(super) fn keep(&mut self, text: &[u8], make: impl FnOnce(Option<T>) -> T) {
        if text.len() > LONGEST {
            return;
        }
        let is_full = self.texts.len() == KEPT;
        let (kept, value) = self.texts.pop_if(|_| is_full).unzip();
        let mut kept = kept.unwrap_or_default();
        text.clone_into(&mut kept);
        self.texts.insert(0, (kept, make(value)));
    }
}
