//! Searches a capture.

use super::matches::Matches;
use crate::filter::{Filter, Sieve};
use crate::packets::{self, HEADER_KEYS, Numbers, PACKET_TAG, Step};
use crate::triage::Entry;
use acdream_engine::capture::Names;
use acdream_engine::capture::analysis::UndecodedTally;
use std::io::Write;

/// Whether some message may have a field of this name. A property that has no name goes by its number.
fn is_message_key(key: &str) -> bool {
    HEADER_KEYS.contains(&key) || key.starts_with(|first: char| first.is_ascii_digit()) || Names::is_word(key)
}

/// Turns those messages of a capture that may match into records.
pub(super) struct Messages<'a> {
    names: &'a Names,
    /// `None` if any message may be wanted as context.
    sieve: Option<Sieve<'a>>,
    pub undecoded: UndecodedTally,
    searched: Vec<u8>,
    shown: Vec<u8>,
}

impl<'a> Messages<'a> {
    pub(super) fn new(filter: &'a Filter, names: &'a Names, matches: &mut Matches<'_>) -> Self {
        matches.unseen.excuse(is_message_key);
        let sieve = (!matches.options.has_context()).then(|| Sieve::new(filter, names));
        Self { names, sieve, undecoded: UndecodedTally::default(), searched: Vec::new(), shown: Vec::new() }
    }

    pub(super) fn take(&mut self, step: Step<'_>, matches: &mut Matches<'_>) -> anyhow::Result<()> {
        let message = match &step {
            Step::Message(message) => message,
            Step::Pause(_) => return Ok(matches.out.flush()?),
            Step::Packet(at, packet) => {
                let text = packets::packet_text(*at, packet);
                return matches.take(&Entry {
                    line: at.frame,
                    tag: PACKET_TAG.as_bytes(),
                    text: text.as_bytes(),
                    is_cut: false,
                });
            }
        };
        self.undecoded.take(message.at.frame, &message.decoded);
        // The first is looked at in any case, as it shows what values `dir` can have.
        let is_first = self.searched.is_empty();
        if !is_first && self.sieve.as_mut().is_some_and(|sieve| !sieve.may_match(message)) {
            matches.unseen.look_at_tag(message.decoded.name.as_bytes());
            return Ok(());
        }
        let fields = message.named_fields(self.names);
        message.write_text(&mut self.searched, &fields, Numbers::Shown);
        matches.take_shown_as(&message.entry(&self.searched), || {
            message.write_text(&mut self.shown, &fields, Numbers::Hidden);
            &self.shown
        })
    }
}
