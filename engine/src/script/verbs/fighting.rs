//! Attacks and spells.

use super::rearming::Casting;
use crate::dat::records::SpellType;
use crate::driver::{Bot, Failure};
use crate::game::{Blow, Command, GameState, Refusal};
use crate::net::messages::{CombatMode, SpellId, WeenieError};
use crate::script::as_long_as;
use crate::script::{ObjectSummary, Result, SpellName};
use crate::space::{Guid, Position};
use crate::world::{Kind, WorldObject};
use std::convert::Infallible;
use std::pin::pin;
use std::time::Duration;

/// Metres between the two bodies.
pub(in crate::script) const MELEE_REACH: f32 = 0.6;
const MISSILE_REACH: f32 = 20.0;
/// A caster comes within this share of a spell's range, as the target may move.
pub(in crate::script) const SHARE_OF_RANGE: f32 = 0.8;
/// A corpse appears this near to where its owner stood, once the dying is over.
const CORPSE_REACH: f32 = 4.0;
const DYING_TIMEOUT: Duration = Duration::from_secs(6);
const BETWEEN_ATTACKS: Duration = Duration::from_millis(200);
/// A target that runs off is followed this many times in a row.
const MOST_CHASES: u32 = 3;

/// An attack that is given up must not go on by itself.
pub(in crate::script) struct StopOnDrop<'a> {
    pub bot: &'a Bot,
    pub target: Guid,
}

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        if self.bot.read(|state| state.attack_target) == Some(self.target) {
            self.bot.submit(Command::StopAttacking);
        }
    }
}

fn corpses(state: GameState<'_>) -> impl Iterator<Item = &WorldObject> {
    state.objects.iter().filter(|object| Kind::of(&object.weenie) == Kind::Corpse)
}

pub(in crate::script) fn is_out_of_reach(failure: &Failure) -> bool {
    matches!(failure.server_error(), Some(WeenieError::MissileOutOfRange | WeenieError::YouChargedTooFar))
}

impl Bot {
    /// Fights until the target is dead. Gives its corpse, if it leaves one.
    pub(in crate::script) async fn attack(
        &self,
        target: Guid,
        blow: Blow,
        limit: Duration,
    ) -> Result<Option<ObjectSummary>> {
        if self.hands().displaced.is_none() {
            self.read(|state| state.check_attack(target))?;
        }
        let earlier: Vec<Guid> = self.read(|state| corpses(state).map(|corpse| corpse.guid).collect());
        let too_long = Failure::TimedOut { seconds: limit.as_secs_f64(), what: "the target to die" };
        let fell_at = self.within(limit, self.fight(target, blow)).await.ok_or(too_long)??;

        let its_corpse = |state: GameState<'_>| {
            let new = corpses(state).filter(|corpse| !earlier.contains(&corpse.guid));
            let distances = new.filter_map(|corpse| Some((corpse.position()?.offset_to(&fell_at).length(), corpse)));
            let (distance, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
            (distance < CORPSE_REACH).then(|| ObjectSummary::of(state, nearest))
        };
        match self.wait_until(DYING_TIMEOUT, "a corpse", its_corpse).await {
            Err(Failure::TimedOut { .. }) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Gives the place where the target fell. Only its own death counts, whatever else the bot kills meanwhile.
    async fn fight(&self, target: Guid, blow: Blow) -> Result<Position> {
        let _stop = StopOnDrop { bot: self, target };
        let mut last_seen = Position::default();
        let is_alive = || {
            last_seen = self.read(|state| state.object(target)?.position()).unwrap_or(last_seen);
            !self.has_just_died(target)
        };
        as_long_as(is_alive, pin!(self.keep_attacking(target, blow))).await.transpose()?;
        Ok(last_seen)
    }

    async fn keep_attacking(&self, target: Guid, blow: Blow) -> Result<Infallible> {
        let mut chases = 0;
        loop {
            match self.between_spells(self.strike(target, blow, chases)).await {
                Some(Ok(())) | None => chases = 0,
                Some(Err(failure)) if is_out_of_reach(&failure) && chases < MOST_CHASES => chases += 1,
                Some(Err(failure)) => return Err(failure),
            }
            self.sleep(BETWEEN_ATTACKS).await?;
        }
    }

    /// Comes within reach, and gives one run of blows.
    async fn strike(&self, target: Guid, blow: Blow, chases: u32) -> Result<()> {
        self.take_weapon_back().await?;
        let is_shooting =
            self.read(|state| state.check_attack(target).map(|()| state.fighting_mode() == CombatMode::Missile))?;
        // A shot that fell short is tried again from nearer.
        let reach = if is_shooting { MISSILE_REACH / (1 << chases) as f32 } else { MELEE_REACH };
        self.approach(target, reach).await?;
        self.run(Command::Attack(target, blow)).await
    }

    /// There is at least one. Some spells share their names.
    fn known_spells(&self, name: &SpellName) -> Result<Vec<SpellId>> {
        let found: Vec<SpellId> = self.read(|state| {
            let is_meant = |id: &SpellId| match name {
                SpellName::Number(number) => id.0 == u32::from(*number),
                SpellName::Name(name) => {
                    state.tables.spell(*id).is_some_and(|spell| spell.name.eq_ignore_ascii_case(name.trim()))
                }
            };
            state.sheet.spells().iter().copied().filter(is_meant).collect()
        });
        if found.is_empty() {
            return Err(Failure::NotFound { wanted: name.to_string(), place: "in the spell book" });
        }
        Ok(found)
    }

    pub(in crate::script) fn known_spell(&self, name: &SpellName) -> Result<SpellId> {
        Ok(self.known_spells(name)?[0])
    }

    pub(in crate::script) fn only_known_spell(&self, name: &SpellName) -> Result<SpellId> {
        match (self.known_spells(name)?.as_slice(), name) {
            (several @ [_, _, ..], SpellName::Name(name)) => {
                let matches = several.iter().map(|spell| spell.0.to_string()).collect();
                Err(Failure::Ambiguous { wanted: name.clone(), matches })
            }
            (found, _) => Ok(found[0]),
        }
    }

    pub(in crate::script) async fn cast(&self, name: &SpellName, target: Option<Guid>) -> Result<()> {
        let spell = self.known_spell(name)?;
        let aimed_at = self.read(|state| state.spell_target(spell, target))?;
        self.cast_by(Command::Cast { spell, target }, spell, aimed_at).await
    }

    /// Gives a command that casts a spell, without walking. With no wand named, the game chooses one.
    pub(in crate::script) async fn cast_in_place(&self, command: Command, wand: Option<Guid>) -> Result<()> {
        let _casting = self.begin_casting().await?;
        if let Some(wand) = wand {
            self.run(Command::wield(wand)).await?;
        }
        self.run(command).await
    }

    async fn begin_casting(&self) -> Result<Casting<'_>> {
        let casting = Casting::begin(self);
        if self.read(|state| state.is_attacking()) {
            self.run(Command::StopAttacking).await?;
        }
        Ok(casting)
    }

    /// Comes within a spell's range, gives the command that casts it, and waits for any teleport.
    pub(super) async fn cast_by(&self, command: Command, spell: SpellId, aimed_at: Option<Guid>) -> Result<()> {
        let facts = self
            .read(|state| state.tables.spell(spell).map(|spell| (spell.base_range_constant, spell.meta_spell_type)));
        let (range, spell_type) = facts.ok_or(Refusal::UnknownSpell)?;
        let stands_apart = |target: &Guid| {
            self.read(|state| {
                *target != state.player && state.object(*target).is_some_and(|object| object.position().is_some())
            })
        };
        let _casting = self.begin_casting().await?;
        if let Some(target) = aimed_at.filter(stands_apart) {
            self.approach(target, (range * SHARE_OF_RANGE).clamp(MELEE_REACH, MISSILE_REACH)).await?;
        }
        let arrivals = self.read(|state| state.interactions.arrivals);
        self.run(command).await?;
        if spell_type == SpellType::PortalRecall { self.come_out_of_portal(arrivals).await } else { Ok(()) }
    }
}
