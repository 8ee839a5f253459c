//! What can be selected and attacked, and what the usual keys and clicks would do to it.

use super::GameState;
use crate::game::{Command, Interest, Refusal, SelectionStep, SpellTarget};
use crate::net::messages::{CombatMode, PropertyInstanceId, PropertyInt, RadarColor, SpellId};
use crate::space::Guid;
use crate::world::{Kind, WorldObject};

/// In metres. Keys select nothing further away.
pub const RADAR_RANGE: f32 = 75.0;
/// ACE's, for an object that names none.
const USUAL_USE_RADIUS: f32 = 0.6;
/// A radius beyond this is taken to be damaged.
const LARGEST_USE_RADIUS: f32 = 100.0;
/// ACE takes this much off the radius for a player in magic mode.
const MAGIC_MODE_ALLOWANCE: f32 = 0.2;

impl<'a> GameState<'a> {
    /// The selected object.
    pub fn selected(self) -> Option<&'a WorldObject> {
        self.object(self.interactions.selected?)
    }

    /// The selection, if it is another player.
    pub fn selected_player(self) -> Option<&'a WorldObject> {
        self.selected().filter(|object| object.is_player() && object.guid != self.player)
    }

    /// ACE ignores an offer to anyone but a player, and lets a player open a trade with itself.
    pub(in crate::game) fn check_other_player(self, other: Guid) -> Result<(), Refusal> {
        if other.is_player() && other != self.player { Ok(()) } else { Err(Refusal::NotAnotherPlayer) }
    }

    /// The selection, if it can be given things.
    pub fn selected_person(self) -> Option<&'a WorldObject> {
        self.selected().filter(|object| self.is_person(object))
    }

    pub(in crate::game) fn is_person(self, object: &WorldObject) -> bool {
        object.is_player() && object.guid != self.player || Kind::of(&object.weenie) == Kind::Npc
    }

    /// Whoever attacked the player last, if it is near and can be attacked in return.
    pub(in crate::game) fn living_attacker(self) -> Option<Guid> {
        let attacker = self.next_selection(Interest::LastAttacker, SelectionStep::Nearest)?;
        self.can_attack(self.object(attacker)?).then_some(attacker)
    }

    /// As the server last said.
    pub fn combat_mode(self) -> CombatMode {
        let number = self.sheet.properties().int(PropertyInt::CombatMode);
        number.map_or(CombatMode::NonCombat, |number| number.cast_unsigned().into())
    }

    /// Whether an object is of a kind to be attacked. Whether another player may be is for the server to say.
    pub fn can_attack(self, object: &WorldObject) -> bool {
        object.guid != self.player
            && matches!(Kind::of(&object.weenie), Kind::Monster | Kind::Player)
            && !object.is_dead()
    }

    /// Whether blows are falling, or the first is waiting for the power bar.
    pub fn is_attacking(self) -> bool {
        self.attack_target.is_some() || self.wind_up.is_some()
    }

    /// Says why an attack would be refused, with what the player now wields.
    pub fn check_attack(self, target: Guid) -> Result<(), Refusal> {
        if !self.can_attack(self.object(target).ok_or(Refusal::Gone)?) {
            return Err(Refusal::CannotAttack);
        }
        self.check_hand()?;
        if self.fighting_mode() == CombatMode::Magic {
            return Err(Refusal::CasterCannotStrike);
        }
        if self.lacks_ammunition() { Err(Refusal::NoAmmunition) } else { Ok(()) }
    }

    /// How near the player must be to use an object, in metres by [`crate::space::Position::cylinder_distance`].
    pub fn use_radius(self, object: &WorldObject) -> f32 {
        let own = object.weenie.use_radius.filter(|radius| radius.abs() < LARGEST_USE_RADIUS);
        let radius = own.unwrap_or(USUAL_USE_RADIUS);
        if self.combat_mode() == CombatMode::Magic { (radius - MAGIC_MODE_ALLOWANCE).max(0.0) } else { radius }
    }

    /// By how many metres the player is too far away to use an object. `None` for one that does not stand in the world.
    pub(in crate::game) fn beyond_use_radius(self, object: Guid) -> Option<f32> {
        let (player, object) = self.me().zip(self.object(object))?;
        let distance =
            player.position()?.cylinder_distance(player.dimensions(), &object.position()?, object.dimensions());
        Some(distance - self.use_radius(object))
    }

    /// The command that goes from peace to the mode that suits what is wielded, or back.
    pub fn toggle_combat_mode(self) -> Command {
        let is_at_peace = self.combat_mode() == CombatMode::NonCombat;
        Command::SetCombatMode(if is_at_peace { self.fighting_mode() } else { CombatMode::NonCombat })
    }

    /// The command that casts a spell on the selection, if it is one to be cast on another.
    pub fn cast_on_selection(self, spell: SpellId) -> Command {
        Command::Cast { spell, target: self.interactions.selected.filter(|_| self.is_aimed(spell)) }
    }

    /// The command that casts a wand's own spell, on the selection if it is one to be cast on another.
    pub fn cast_from(self, wand: &WorldObject) -> Command {
        match self.interactions.selected {
            Some(target) if wand.weenie.caster_spell().is_some_and(|spell| self.is_aimed(spell)) => {
                Command::UseOn { item: wand.guid, target }
            }
            _ => Command::Use(wand.guid),
        }
    }

    /// Whether a spell is cast on something that its caster chooses.
    pub fn is_aimed(self, spell: SpellId) -> bool {
        self.tables.spell(spell).is_some_and(|spell| SpellTarget::of(spell) == SpellTarget::Chosen)
    }

    /// What the key for "use" does: it picks an item up, puts one's own gear on or away, and uses anything else.
    pub fn use_command(self, object: Guid) -> Command {
        let is_item = self.weenie(object).is_some_and(|weenie| Kind::of(weenie) == Kind::Item);
        if self.owns(object) || is_item { Command::Activate(object) } else { Command::Use(object) }
    }

    /// What a double click does.
    pub(in crate::game) fn usual_command(self, guid: Guid) -> Result<Command, Refusal> {
        let weenie = &self.object(guid).ok_or(Refusal::Gone)?.weenie;
        Ok(match Kind::of(weenie) {
            Kind::Monster if self.combat_mode() != CombatMode::Magic => {
                Command::Attack(guid, self.interactions.combat_bar.blow)
            }
            Kind::Item if !self.owns(guid) || self.is_worn(guid) => Command::stow(guid),
            Kind::Item if weenie.equip_slots().is_some() => Command::wield(guid),
            _ => Command::Use(guid),
        })
    }

    /// `None` for what the radar does not show.
    pub fn blip(self, object: &WorldObject) -> Option<RadarColor> {
        let color = object.weenie.blip().filter(|_| object.position().is_some() && object.guid != self.player)?;
        Some(if self.interactions.is_fellow(object.guid) { RadarColor::BrightGreen } else { color })
    }

    pub(in crate::game) fn next_selection(self, interest: Interest, step: SelectionStep) -> Option<Guid> {
        let mut candidates: Vec<(f32, Guid)> = Vec::new();
        for object in self.objects.iter().filter(|object| self.is_of_interest(object, interest)) {
            let distance = self.distance_to(object).filter(|distance| *distance <= RADAR_RANGE);
            candidates.extend(distance.map(|distance| (distance, object.guid)));
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let current = candidates.iter().position(|(_, guid)| Some(*guid) == self.interactions.selected);
        let index = match (step, current) {
            (SelectionStep::Nearest, _) | (_, None) => 0,
            (SelectionStep::Nearer, Some(index)) => (index + candidates.len() - 1) % candidates.len(),
            (SelectionStep::Farther, Some(index)) => (index + 1) % candidates.len(),
        };
        candidates.get(index).map(|(_, guid)| *guid)
    }

    fn is_of_interest(self, object: &WorldObject, interest: Interest) -> bool {
        if object.guid == self.player || object.weenie.is_hidden() || self.objects.is_left_behind(object) {
            return false;
        }
        let kind = Kind::of(&object.weenie);
        match interest {
            Interest::Monster => kind == Kind::Monster && !object.is_dead(),
            Interest::Item => matches!(kind, Kind::Item | Kind::Corpse | Kind::Container),
            Interest::UnopenedCorpse => kind == Kind::Corpse && !self.interactions.has_opened(object.guid),
            Interest::Player => kind == Kind::Player,
            Interest::Anything => object.weenie.blip().is_some(),
            Interest::Fellow => self.interactions.is_fellow(object.guid),
            Interest::LastAttacker => {
                self.sheet.properties().instance(PropertyInstanceId::CurrentAttacker) == Some(object.guid)
            }
            Interest::LastSelected => self.interactions.selected_before == Some(object.guid),
        }
    }
}
