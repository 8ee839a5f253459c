//! Messages and packets as `packets --json` prints them.

use super::Message;
use super::text::state_name;
use acdream_engine::capture::analysis::Moment;
use acdream_engine::capture::{CapturedPacket, ConnectionNumber, Direction, Names};
use acdream_engine::space::Guid;
use acdream_engine::wire::Node;
use serde::Serialize;
use serde_json::json;
use std::net::SocketAddr;

#[derive(Serialize)]
pub(super) struct MessageJson {
    #[serde(flatten)]
    at: Moment,
    direction: Direction,
    opcode: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<String>,
    name: &'static str,
    payload: String,
    fields: Option<Node>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Node>,
    connection: ConnectionNumber,
    client: SocketAddr,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Guid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loc: Option<String>,
}

pub(super) fn of_message(message: &Message, names: &Names) -> MessageJson {
    let decoded = &message.decoded;
    let inner =
        |side| decoded.inner_opcode.filter(|_| decoded.direction == side).map(|opcode| format!("{opcode:#06X}"));
    MessageJson {
        at: message.at,
        direction: decoded.direction,
        opcode: format!("{:#06X}", decoded.opcode),
        event: inner(Direction::ToClient),
        action: inner(Direction::ToServer),
        name: decoded.name,
        payload: hex::encode(&decoded.payload),
        fields: decoded.fields().ok(),
        error: decoded.message.as_ref().err().map(ToString::to_string),
        names: names_in(&message.named_fields(names)),
        connection: decoded.connection,
        client: decoded.client,
        player: message.player,
        loc: decoded.message.as_ref().ok().and_then(|message| Some(message.place()?.to_string())),
    }
}

/// The parts of a tree that have names, with those in the place of their numbers. `None` if there are none.
///
/// A table whose keys have names is kept whole, so that a property can be looked up by its name.
fn names_in(node: &Node) -> Option<Node> {
    match node {
        Node::Named(_, name) => Some(Node::Text(name.to_string())),
        Node::Struct(fields) => {
            let named: Vec<_> = fields.iter().filter_map(|(name, field)| Some((*name, names_in(field)?))).collect();
            (!named.is_empty()).then_some(Node::Struct(named))
        }
        Node::List(items) => {
            let named: Vec<Node> = items.iter().map(|item| names_in(item).unwrap_or(Node::Absent)).collect();
            named.iter().any(|item| *item != Node::Absent).then_some(Node::List(named))
        }
        Node::Map(entries) => {
            let has_names = entries.iter().any(|(key, value)| names_in(key).or_else(|| names_in(value)).is_some());
            let entry = |(key, value): &(Node, Node)| {
                let [key, value] = [key, value].map(|part| names_in(part).unwrap_or_else(|| part.clone()));
                (key, value)
            };
            has_names.then(|| Node::Map(entries.iter().map(entry).collect()))
        }
        _ => None,
    }
}

/// It has nothing of a login's body, and of its fragments only their numbers.
pub(super) fn of_packet(at: Moment, captured: &CapturedPacket) -> serde_json::Value {
    let packet = &captured.packet;
    let pieces = packet.pieces().iter();
    let pieces = pieces.map(|piece| json!({ "sequence": piece.sequence, "index": piece.index, "count": piece.count }));
    json!({
        "frame": at.frame,
        "time": at.time,
        "direction": captured.direction,
        "connection": captured.connection,
        "client": captured.client,
        "server": captured.server,
        "packet": {
            "sequence": packet.sequence,
            "state": state_name(captured.state),
            "size": captured.size,
            "flags": packet.flags.iter_names().map(|(name, _)| name).collect::<Vec<_>>(),
            "ack": packet.ack,
            "request": packet.request_retransmit,
            "reject": packet.reject_retransmit,
            "echo": packet.echo_request.or(packet.echo_response.map(|[clock, _]| clock)),
            "error": packet.error().map(|error| error.to_string()),
            "fragments": pieces.collect::<Vec<_>>(),
        },
    })
}
