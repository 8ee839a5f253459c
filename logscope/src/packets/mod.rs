//! A capture's packets and messages as records, which `packets` prints.

mod json;
mod message;
mod reading;
mod text;

pub(crate) use message::Message;
pub(crate) use reading::{Depth, Extent, Step, read};
pub(crate) use text::{
    HEADER_KEYS, Numbers, OUTER_OPCODE, PACKET_TAG, is_message, name_and_number, packet_text, value_text,
};

use crate::output::Output;
use acdream_engine::capture::{Capture, CaptureError, ConnectionNumber, Names};
use acdream_engine::dat::records::SpellTable;
use acdream_engine::physics::CollisionBlocks;
use std::io::Write;

/// The names of numbers, with those of spells if there are dats.
pub(crate) fn names(blocks: Option<&CollisionBlocks>) -> Names {
    let spells = blocks.and_then(|blocks| blocks.assets().read(SpellTable::ID));
    spells.as_ref().map(Names::with_spells).unwrap_or_default()
}

/// Prints the messages of the chosen connections, or with none chosen, of all.
pub(crate) fn print(
    capture: Capture,
    depth: Depth,
    chosen: &[ConnectionNumber],
    names: &Names,
    out: &mut Output,
) -> anyhow::Result<()> {
    let mut unseen = chosen.to_vec();
    let mut is_chosen = |connection: Option<ConnectionNumber>| {
        unseen.retain(|number| Some(*number) != connection);
        chosen.is_empty() || connection.is_some_and(|connection| chosen.contains(&connection))
    };
    let mut text = Vec::new();
    let extent = read(capture, depth, |step| {
        Ok(match step {
            Step::Pause(_) => out.flush(),
            Step::Packet(_, packet) if !is_chosen(packet.connection) => Ok(()),
            Step::Packet(at, packet) if out.is_json => out.json(&json::of_packet(at, packet)),
            Step::Packet(at, packet) => out.line(&packet_text(at, packet)),
            Step::Message(message) if !is_chosen(Some(message.decoded.connection)) => Ok(()),
            Step::Message(message) if out.is_json => out.json(&json::of_message(message, names)),
            Step::Message(message) => {
                message.write_text(&mut text, &message.named_fields(names), Numbers::Hidden);
                out.lines("", &text)
            }
        }?)
    })?;
    extent.warn_of_losses(None);
    match unseen.first() {
        Some(number) => Err(CaptureError::NoSuchConnection(*number).into()),
        None => Ok(()),
    }
}
