//! Attacks and spells.

use crate::bot::handle::Result;
use crate::bot::sighting::Among;
use crate::bot::verb::SpellName;
use crate::bot::{Bot, Failure, Sighting, life::BotState};
use crate::dat::records::{ItemType, Spell, SpellType};
use crate::game::{Blow, Command, Outcome};
use crate::net::messages::{CombatMode, SpellId};
use crate::space::Guid;
use crate::world::{Kind, WorldObject};
use std::time::Duration;

const MELEE_REACH: f32 = 0.6;
const MISSILE_REACH: f32 = 20.0;
/// A corpse appears this near to where its owner stood, once the dying is over.
const CORPSE_REACH: f32 = 4.0;
const DYING_TAKES: f64 = 6.0;

/// An attack that is given up must not go on by itself.
struct Swinging<'a>(&'a Bot);

impl Drop for Swinging<'_> {
    fn drop(&mut self) {
        self.0.command(Command::StopAttacking);
    }
}

impl Bot {
    pub(super) async fn enter_mode(&self, mode: CombatMode) -> Result<()> {
        if self.life().game.combat_mode() == mode {
            return Ok(());
        }
        self.command(Command::SetCombatMode(mode));
        self.expect(10.0, "the combat mode", |life| (life.game.combat_mode() == mode).then_some(Ok(()))).await
    }

    /// Gives the corpse, if one is left.
    pub(in crate::bot) async fn attack(&self, foe: Guid, blow: Blow, limit: Duration) -> Result<Option<Sighting>> {
        let corpses = |life: &BotState| -> Vec<Sighting> {
            let all = life.look(Among::Surroundings).into_iter().filter(|it| Kind::of(&it.weenie) == Kind::Corpse);
            all.map(|it| life.sighting(it)).collect()
        };
        let earlier: Vec<Guid> = corpses(&self.life()).iter().map(|it| it.id).collect();
        let too_long = Failure::TimedOut { seconds: limit.as_secs_f64(), what: "the target to die" };
        let reach = self.within(limit, self.fight(foe, blow)).await.ok_or(too_long)??;
        let is_its = |it: &Sighting| !earlier.contains(&it.id) && it.distance < Some((reach + CORPSE_REACH).into());
        match self.expect(DYING_TAKES, "a corpse", |life| corpses(life).into_iter().find(is_its).map(Ok)).await {
            Err(Failure::TimedOut { .. }) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Gives the reach that it fought at.
    async fn fight(&self, foe: Guid, blow: Blow) -> Result<f32> {
        let mode = self.life().game.fighting_mode();
        let is_fair_game = |it: &WorldObject| matches!(Kind::of(&it.weenie), Kind::Monster | Kind::Player);
        let reach = match mode {
            _ if !self.life().game.world().object(foe).is_some_and(is_fair_game) => {
                return Err(Failure::Impossible("that cannot be attacked".into()));
            }
            CombatMode::Magic => return Err(Failure::Impossible("a wand cannot strike; equip a weapon".into())),
            CombatMode::Missile => MISSILE_REACH,
            _ => MELEE_REACH,
        };
        let _swinging = Swinging(self);
        loop {
            self.approach(foe, reach).await?;
            self.enter_mode(mode).await?;
            self.command(Command::Attack(foe, blow));
            let is_slain = |life: &BotState| match life.game.world().object(foe) {
                found if life.outcomes.contains(&Outcome::Killed) || found.is_some_and(WorldObject::is_dead) => {
                    Some(Ok(true))
                }
                None => Some(Err(Failure::Gone)),
                Some(_) => life.outcomes.contains(&Outcome::AttackDone).then_some(Ok(false)),
            };
            match self.expect(15.0, "a blow", is_slain).await {
                Ok(true) => return Ok(reach),
                Ok(false) | Err(Failure::TimedOut { .. }) => self.sleep(Duration::from_millis(200)).await?,
                Err(failure) => return Err(failure),
            }
        }
    }

    pub(in crate::bot) async fn forget(&self, name: &SpellName) -> Result<()> {
        let (spell, _) = self.known_spell(name)?;
        let is_gone = |life: &BotState| (!life.game.sheet().spells().contains(&spell)).then_some(());
        self.request(Command::ForgetSpell(spell), "the spell to go", is_gone).await
    }

    pub(in crate::bot) fn known_spell(&self, name: &SpellName) -> Result<(SpellId, Spell)> {
        let life = self.life();
        let mut known = life.game.sheet().spells().iter().filter_map(|id| Some((*id, life.game.tables().spell(*id)?)));
        let (found, wanted) = match name {
            SpellName::Number(number) => (known.find(|(id, _)| id.0 == u32::from(*number)), format!("spell {number}")),
            SpellName::Name(name) => {
                (known.find(|(_, it)| it.name.eq_ignore_ascii_case(name.trim())), format!("\"{name}\""))
            }
        };
        found.map(|(id, spell)| (id, spell.clone())).ok_or(Failure::NotFound { wanted, place: "in the spell book" })
    }

    pub(in crate::bot) async fn cast(&self, name: &SpellName, target: Option<Guid>) -> Result<()> {
        let (id, spell) = self.known_spell(name)?;
        if self.life().game.fighting_mode() != CombatMode::Magic {
            let wand = self
                .life()
                .look(Among::Possessions)
                .iter()
                .find(|it| it.weenie.r#type.contains(ItemType::CASTER))
                .map(|it| it.guid);
            self.equip(wand.ok_or(Failure::NotFound { wanted: "wand".into(), place: "in the inventory" })?).await?;
        }
        if let Some(target) = target.filter(|it| !self.life().owns(*it)) {
            self.approach(target, (spell.base_range_constant * 0.8).clamp(MELEE_REACH, MISSILE_REACH)).await?;
        }
        self.enter_mode(CombatMode::Magic).await?;
        let arrivals = self.life().arrivals;
        self.see_through(Command::Cast { spell: id, target }, 20.0, "the spell").await?;
        if spell.meta_spell_type == SpellType::PortalRecall { self.come_out_of_portal(arrivals).await } else { Ok(()) }
    }
}
