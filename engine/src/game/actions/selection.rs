//! The selection, and closing what an object has opened.

use crate::game::request::{Plan, Step};
use crate::game::{Command, Event, Game, GameState, InteractionKind, Interest, Refusal, SelectionStep};
use crate::net::messages::{CharacterOption, CombatMode, GameAction, GameEvent, UiEffects};
use crate::space::Guid;
use crate::world::{ItemLocation, WorldObject};

/// A vendor or a chest is closed on walking this many metres beyond the distance that it is used from.
const LEEWAY: f32 = 6.0;

/// A server still describes an item that has been sold, given away or left in a chest that is closed now.
fn has_gone(state: GameState<'_>, object: Guid) -> bool {
    let is_packed = matches!(state.objects.inventory().location(object), Some(ItemLocation::In(_)));
    let is_in_trade = state.interactions.trade.as_ref().is_some_and(|trade| trade.theirs.items.contains(&object));
    let is_in_sight = state.owns(object) || state.is_in_open_container(object) || is_in_trade;
    state.weenie(object).is_none() || is_packed && !is_in_sight
}

impl Game {
    /// Selects an object, or gives it as the target to an item that waits for one.
    pub(in crate::game) fn choose(&mut self, object: Option<Guid>) -> Plan {
        if object.is_some_and(|object| self.state().weenie(object).is_none()) {
            return Err(Refusal::Gone);
        }
        let aiming = self.interactions.aiming;
        self.dismiss(InteractionKind::Aim);
        if let (Some(item), Some(target)) = (aiming, object) {
            return Ok(Step::Instead(Command::UseOn { item, target }));
        }
        self.select(object);
        Ok(Step::Done)
    }

    /// ACE reports the health of whatever was last asked about, until it is asked about nothing.
    pub(super) fn select(&mut self, object: Option<Guid>) {
        let before = std::mem::replace(&mut self.interactions.selected, object);
        if before == object {
            return;
        }
        self.interactions.selected_before = before.or(self.interactions.selected_before);
        self.events.push_back(Event::Selected(object));
        let is_creature = |guid: &Guid| self.world.object(*guid).is_some_and(WorldObject::is_creature);
        let creature = object.filter(is_creature);
        if creature.or(before.filter(is_creature)).is_some() {
            self.act(GameAction::QueryHealth { object_id: creature.unwrap_or_default() });
        }
        let state = self.state();
        let item = object.filter(|item| state.owns(*item)).and_then(|item| state.object(item));
        if let Some(item) =
            item.filter(|item| item.weenie.effects.is_some_and(|effects| effects.contains(UiEffects::MAGICAL)))
        {
            self.act(GameAction::QueryItemMana { object_id: item.guid });
        }
    }

    /// Whether the player is in a combat stance, and has asked for targets to be chosen for it.
    fn chooses_targets(&self) -> bool {
        !self.is_spectating()
            && self.sheet.options().has(CharacterOption::AutoTarget)
            && self.state().combat_mode() != CombatMode::NonCombat
    }

    /// After a kill, the next target is whoever attacked last, or else the nearest monster.
    pub(in crate::game) fn target_next_monster(&mut self) {
        let state = self.state();
        let nearest = || state.next_selection(Interest::Monster, SelectionStep::Nearest);
        if self.chooses_targets()
            && let Some(next) = state.living_attacker().or_else(nearest)
        {
            self.select(Some(next));
        }
    }

    /// A player who is attacked with nothing selected gets the attacker as its target.
    pub(in crate::game) fn target_attacker(&mut self, event: &GameEvent) {
        let is_blow =
            matches!(event, GameEvent::DefenderNotification(_) | GameEvent::EvasionDefenderNotification { .. });
        if is_blow && self.interactions.selected.is_none() && self.chooses_targets() {
            self.select(self.state().living_attacker());
        }
    }

    /// Objects are kept for a while after a teleport, and a spell must not be aimed at one of them.
    pub(in crate::game) fn deselect_what_stays_behind(&mut self) {
        let state = self.state();
        if state.interactions.selected.is_some_and(|object| object != state.player && !state.owns(object)) {
            self.select(None);
        }
    }

    /// Has an item wait to be told what to be used on.
    pub(super) fn begin_aiming(&mut self, item: Guid) {
        self.interactions.aiming = Some(item);
        self.events.push_back(Event::Opened { kind: InteractionKind::Aim, object: item });
    }

    /// Has an ust wait for the items to salvage.
    pub(super) fn begin_salvaging(&mut self, ust: Guid) {
        self.interactions.salvaging_with = Some(ust);
        self.events.push_back(Event::Opened { kind: InteractionKind::Salvage, object: ust });
    }

    pub(in crate::game) fn dismiss(&mut self, kind: InteractionKind) {
        let Some(object) = self.interactions.close(kind) else { return };
        self.events.push_back(Event::Closed { kind, object });
        if kind == InteractionKind::Container {
            self.cancel_commands(|command| *command == Command::TakeAll);
            self.act(GameAction::NoLongerViewingContents { object_id: object });
        }
    }

    /// Lets go of whatever has gone, or been left behind. A barber's dialog stays, as retail's did: the server names no
    /// barber, and takes the choices from anywhere.
    pub(in crate::game) fn close_what_is_out_of_reach(&mut self) {
        for kind in [InteractionKind::Container, InteractionKind::Vendor, InteractionKind::HouseSign] {
            let Some(guid) = self.interactions.open_object(kind) else { continue };
            let state = self.state();
            let is_near = state.object(guid).is_some_and(|object| {
                let reach = LEEWAY + object.weenie.use_radius.unwrap_or(0.0);
                state.distance_to(object).is_some_and(|distance| distance <= reach)
            });
            if !is_near {
                self.dismiss(kind);
            }
        }
        if self.interactions.aiming.is_some_and(|item| self.world.object(item).is_none()) {
            self.dismiss(InteractionKind::Aim);
        }
        if self.interactions.selected.is_some_and(|object| has_gone(self.state(), object)) {
            self.interactions.selected = None;
            self.events.push_back(Event::Selected(None));
        }
    }
}
