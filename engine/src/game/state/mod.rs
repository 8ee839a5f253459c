//! All that the server has told the player, and every question that can be asked of it.

mod attackers;
mod caution;
mod chess;
mod combat_bar;
mod components;
mod contracts;
mod housing;
mod interactions;
mod lobby;
mod possessions;
mod social;
mod targets;
mod trade;

pub use caution::Caution;
pub use chess::{ChessGame, ChessPiece, ChessPosition, ChessStage};
pub use combat_bar::CombatBar;
pub use components::ComponentStock;
pub use contracts::{ContractStatus, Titles, TrackedContract};
pub use housing::{AvailableHouses, Bill, Housing};
pub use interactions::Interactions;
pub use lobby::Lobby;
pub(super) use possessions::hangs_at_side;
pub use social::is_same_name;
pub use targets::RADAR_RANGE;
pub use trade::{Offer, Trade};

use super::{Game, GameTables, Phase, Sheet};
use crate::net::messages::WeenieDescription;
use crate::space::{Guid, Position};
use crate::world::{Objects, WorldObject};
use std::sync::Arc;
use std::time::Duration;

/// A view of the game's state. Actions, panels and scripts all read this one, from [`Game::state`] or from a
/// [`StateSnapshot`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct GameState<'a> {
    /// On the game's clock.
    pub now: Duration,
    pub phase: Phase,
    /// The player's id, or 0 until there is one.
    pub player: Guid,
    /// What the player is attacking.
    pub attack_target: Option<Guid>,
    /// While a first blow waits for the power bar, how much of that wait is over, from 0 to 1.
    pub wind_up: Option<f32>,
    pub tables: &'a Arc<GameTables>,
    pub lobby: &'a Lobby,
    pub objects: &'a Objects,
    pub sheet: &'a Sheet,
    pub interactions: &'a Interactions,
}

/// The state at one moment, which another thread can read while the game goes on. It shares its objects with the
/// game, which copies one only when it changes.
#[derive(Clone)]
pub struct StateSnapshot {
    now: Duration,
    phase: Phase,
    attack_target: Option<Guid>,
    wind_up: Option<f32>,
    tables: Arc<GameTables>,
    lobby: Lobby,
    objects: Objects,
    sheet: Sheet,
    interactions: Interactions,
}

impl Game {
    /// The state as it is now. This copies nothing.
    pub fn state(&self) -> GameState<'_> {
        GameState {
            now: self.now,
            phase: self.phase,
            player: self.world.objects().player_id(),
            attack_target: self.commands.attack_target(),
            wind_up: self.commands.wind_up(self.now),
            tables: &self.tables,
            lobby: &self.lobby,
            objects: self.world.objects(),
            sheet: &self.sheet,
            interactions: &self.interactions,
        }
    }
}

impl StateSnapshot {
    /// The state as it was when the snapshot was taken.
    pub fn state(&self) -> GameState<'_> {
        GameState {
            now: self.now,
            phase: self.phase,
            player: self.objects.player_id(),
            attack_target: self.attack_target,
            wind_up: self.wind_up,
            tables: &self.tables,
            lobby: &self.lobby,
            objects: &self.objects,
            sheet: &self.sheet,
            interactions: &self.interactions,
        }
    }
}

impl<'a> GameState<'a> {
    /// Keeps the state as it is now.
    pub fn snapshot(self) -> StateSnapshot {
        StateSnapshot {
            now: self.now,
            phase: self.phase,
            attack_target: self.attack_target,
            wind_up: self.wind_up,
            tables: self.tables.clone(),
            lobby: self.lobby.clone(),
            objects: self.objects.clone(),
            sheet: self.sheet.clone(),
            interactions: self.interactions.clone(),
        }
    }

    /// An object that the server has described, wherever it is.
    pub fn object(self, guid: Guid) -> Option<&'a WorldObject> {
        self.objects.get(guid)
    }

    /// The player's own object.
    pub fn me(self) -> Option<&'a WorldObject> {
        self.objects.player()
    }

    /// Where the player is.
    pub fn position(self) -> Option<Position> {
        self.me()?.position()
    }

    /// In metres. `None` for an object that is carried.
    pub fn distance_to(self, object: &WorldObject) -> Option<f32> {
        Some(self.position()?.offset_to(&object.position()?).length())
    }

    /// The description of an object, or of one of the open vendor's wares.
    pub fn weenie(self, guid: Guid) -> Option<&'a WeenieDescription> {
        if let Some(object) = self.object(guid) {
            return Some(&object.weenie);
        }
        let wares = &self.interactions.shop.as_ref()?.items;
        wares.iter().find(|ware| ware.object_id == guid).map(|ware| &ware.weenie_description)
    }

    /// The name of an object or a ware, with its material.
    pub fn name(self, guid: Guid) -> String {
        match self.object(guid) {
            Some(object) => object.full_name(),
            None => self.weenie(guid).map_or_else(|| "Someone".into(), WeenieDescription::full_name),
        }
    }
}
