//! Words for the messages that come with none, and for what a chat command lists.

use super::{ChessStage, GameState, Information, PortalStorm, Refusal};
use crate::net::messages::*;
use crate::space::{CellId, Frame, Guid, MapCoordinates, Position};
use crate::text::counted;
use glam::Vec3;

/// A list of houses names this many places.
const MOST_PLACES: usize = 40;

impl PortalStorm {
    fn sentence(self) -> &'static str {
        match self {
            Self::Brewing => "This place is too crowded, and a portal storm is brewing.",
            Self::Imminent => "A portal storm is about to strike. Leave this place, or be carried off.",
            Self::Struck => "A portal storm has carried you off.",
            Self::Subsided => "The portal storm has passed.",
        }
    }
}

/// Where a position is, as players say it: by map coordinates, or indoors by its cell.
pub fn place_in_words(position: &Position) -> String {
    if position.cell.is_indoors() {
        format!("indoors at {}", position.cell)
    } else {
        MapCoordinates::of(position).to_string()
    }
}

/// The middle of an outdoor cell. A room is known only by its id.
pub fn middle_of_cell(cell: CellId) -> Position {
    const SIDE: f32 = 24.0;
    let index = (cell.0 & 0xFFFF).saturating_sub(1);
    let middle = Vec3::new((index / 8) as f32 + 0.5, (index % 8) as f32 + 0.5, 0.0) * SIDE;
    Position { cell, frame: Frame::at(if cell.is_indoors() { Vec3::ZERO } else { middle }) }
}

/// The line for an event, from the state after it.
pub(super) fn of_event(event: &GameEvent, state: GameState<'_>) -> Option<String> {
    let chess = state.interactions.chess.as_deref();
    Some(match event {
        GameEvent::AllegianceLoginNotification { character_id, is_logged_in } => {
            // The server names only the id, and a client knows only the members next to it.
            let name = &state.interactions.allegiance.as_ref()?.member(*character_id)?.name;
            format!("{name} has logged {}.", if *is_logged_in { "in" } else { "out" })
        }
        GameEvent::AllegianceInfoResponse { target_id, profile } => describe_member(profile, *target_id)?,
        GameEvent::AllegianceUpdateAborted { failure_type: error }
        | GameEvent::HouseTransaction { notice_type: error } => error.sentence("")?,
        GameEvent::AvailableHouses { r#type, cells, total } => {
            let kind = r#type.to_string().to_lowercase();
            let outdoors = cells.iter().filter(|cell| !cell.is_indoors()).take(MOST_PLACES);
            let places: Vec<String> = outdoors.map(|cell| place_in_words(&middle_of_cell(*cell))).collect();
            let places = if places.is_empty() { String::new() } else { format!(" Look at {}.", places.join("; ")) };
            format!("For sale: {}.{places}", counted(*total, &kind))
        }
        GameEvent::ChannelList { listeners } => format!("Listening: {}.", or_none(listeners.clone())),
        GameEvent::ChannelIndex { channels } => format!("Your channels: {}.", or_none(channels.clone())),
        GameEvent::JoinGameResponse { side: ChessColor::None, .. } => "That board has two players already.".into(),
        GameEvent::JoinGameResponse { side, .. } => {
            format!("You join the game as {}.", side.to_string().to_lowercase())
        }
        GameEvent::StartGame { .. } if chess?.is_own_turn() => "The game has begun, and it is your move.".into(),
        GameEvent::StartGame { .. } => "The game has begun, and your opponent moves first.".into(),
        GameEvent::OpponentTurn { .. } => {
            let (from, to) = chess?.last_move?;
            format!("Your opponent moves from {from} to {to}.")
        }
        GameEvent::OpponentStalemate { on: true, .. } => "Your opponent offers a draw.".into(),
        GameEvent::OpponentStalemate { on: false, .. } => "Your opponent no longer offers a draw.".into(),
        GameEvent::GameOver { .. } => chess?.stage.sentence().into(),
        _ => PortalStorm::of(event)?.sentence().into(),
    })
}

impl ChessStage {
    /// What a player is told of it.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Waiting => "You are waiting for an opponent.",
            Self::Playing => "The game is under way.",
            Self::Won => "You have won the game.",
            Self::Lost => "You have lost the game.",
            Self::Drawn => "The game is a draw.",
            Self::Abandoned => "The game has ended with no result.",
        }
    }
}

fn or_none(names: Vec<String>) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

fn describe_member(profile: &Allegiance, id: Guid) -> Option<String> {
    let name = |member: &Member| {
        let online = if member.flags.contains(AllegianceIndex::LOGGED_IN) { " (online)" } else { "" };
        format!("{}{online}", member.name)
    };
    let member = profile.member(id)?;
    let patron = or_none(profile.patron_of(id).map(name).into_iter().collect());
    let vassals = or_none(profile.vassals_of(id).map(name).collect());
    Some(format!("{} has rank {}. Patron: {patron}. Vassals: {vassals}.", name(member), member.rank))
}

/// One of the lists that the state holds. `None` for any other subject.
pub(super) fn list(subject: Information, state: GameState<'_>) -> Result<Option<String>, Refusal> {
    let interactions = state.interactions;
    Ok(Some(match subject {
        Information::Corpse => match state.sheet.properties().position(PositionType::LastOutsideDeath) {
            Some(place) => format!("You last died outdoors at {}.", MapCoordinates::of(&place)),
            None => "You have not died outdoors.".into(),
        },
        Information::Titles => {
            let mut names: Vec<String> =
                interactions.titles.earned.iter().map(|title| state.tables.title_name(*title)).collect();
            names.sort();
            format!("Your titles: {}.", or_none(names))
        }
        Information::Friends => {
            let describe = |friend: &Friend| format!("{}{}", friend.name, if friend.online { " (online)" } else { "" });
            format!("Your friends: {}.", or_none(interactions.friends.iter().map(describe).collect()))
        }
        Information::Squelches => {
            let players = interactions.squelched().map(|squelch| format!("{} ({})", squelch.name, squelch.extent()));
            let filters = interactions.squelches.global_info.kinds().into_iter().map(String::from);
            format!("Squelched: {}. Filtered: {}.", or_none(players.collect()), or_none(filters.collect()))
        }
        Information::MessageTypes => {
            format!("The kinds of chat: {}.", ChatMessageType::SQUELCHABLE.map(|(_, name)| name).join(", "))
        }
        Information::KnownGuests => {
            let list = interactions.housing.guests.as_ref().ok_or(Refusal::NoHouse)?;
            let storage = |is_allowed| if is_allowed { " (with storage)" } else { "" };
            let mut guests: Vec<String> =
                list.guests.values().map(|guest| format!("{}{}", guest.name, storage(guest.may_use_storage))).collect();
            if list.admits_allegiance() {
                guests
                    .push(format!("your allegiance{}", storage(list.flags.contains(HARBitfield::ALLEGIANCE_STORAGE))));
            }
            let status = if list.flags.contains(HARBitfield::OPEN_HOUSE) { "open to all" } else { "closed" };
            format!("Your house is {status}. Guests: {}.", or_none(guests))
        }
        _ => return Ok(None),
    }))
}
