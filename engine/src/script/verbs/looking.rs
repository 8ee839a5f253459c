//! Questions about the surroundings: what a thing is, whether it can be seen, and how far the way to it is.

use crate::driver::{Bot, Failure, next_tick};
use crate::game::{Command, Examination, GameState, Refusal, SpellSource, TICK};
use crate::nav::{Goal, Path, PathFinder};
use crate::net::messages::Appraisal;
use crate::script::target::Scope;
use crate::script::{ObjectSummary, Result, Target, summary};
use crate::space::{Guid, Location};
use crate::world::{Kind, WorldObject};
use serde_json::{Value, json};
use std::time::Duration;

const LANDING_TIMEOUT: Duration = Duration::from_secs(10);

fn examination(state: GameState<'_>, appraisal: &Appraisal) -> Value {
    let examination = Examination::of(appraisal, state);
    let pairs = examination.facts.iter().map(|fact| [fact.name.clone(), fact.value.to_string()]);
    let lines = examination.facts.iter().map(|fact| {
        json!({ "topic": fact.topic, "name": fact.name, "value": fact.value.to_string(), "remark": fact.remark, "mark": fact.mark })
    });
    let names = examination.spells.iter().map(|spell| match spell.source {
        SpellSource::CastOnIt => format!("{} (cast on it)", spell.name),
        _ => spell.name.clone(),
    });
    json!({
        "facts": pairs.collect::<Vec<_>>(),
        "lines": lines.collect::<Vec<_>>(),
        "spells": names.collect::<Vec<_>>(),
        "spell_details": examination.spells,
        "summary": examination.summary(),
        "notes": examination.notes,
        "inscription": examination.inscription,
        "scribe": examination.scribe,
    })
}

/// An appraisal in words, with the thing's own numbers beside it. A ware has only the appraisal that came last.
fn describe_appraised(state: GameState<'_>, id: Guid) -> Option<Value> {
    let (appraisal, record) = match state.object(id) {
        Some(object) => (object.appraisal()?, json!(ObjectSummary::of(state, object))),
        None => {
            let appraisal = state.interactions.appraisal.as_ref().filter(|latest| latest.object_id == id)?;
            (appraisal, summary::ware(id, state.weenie(id)?, Some(appraisal)))
        }
    };
    let mut fields = examination(state, appraisal);
    for key in ["id", "name", "wcid", "full_name", "spell_ids", "properties"] {
        fields[key] = record[key].clone();
    }
    Some(fields)
}

impl Bot {
    pub(in crate::script) fn nearby(&self, kind: Option<Kind>, within: f32, needs_sight: bool) -> Vec<ObjectSummary> {
        self.read(|state| {
            let is_wanted = |object: &&WorldObject| {
                // A monster that is falling can be neither attacked nor looted.
                kind.is_none_or(|kind| Kind::of(&object.weenie) == kind && !(kind == Kind::Monster && object.is_dead()))
                    && state.distance_to(object).is_some_and(|distance| distance <= within)
                    && (!needs_sight || self.can_see(object.guid))
            };
            ObjectSummary::of_all(state, Scope::Surroundings.objects(state).into_iter().filter(is_wanted))
        })
    }

    /// What is carried, or in the open container, counts as seen.
    pub(in crate::script) fn can_see(&self, object: Guid) -> bool {
        match self.goal_beside(object, 0.0) {
            Ok(goal) => self.is_in_sight(&goal),
            Err(_) => self.read(|state| state.owns(object) || state.is_in_open_container(object)),
        }
    }

    pub(in crate::script) fn can_see_place(&self, place: Location) -> bool {
        let position = self.game().world().physics().resolve(place);
        position.is_some_and(|position| self.is_in_sight(&Goal::near(position, 0.0)))
    }

    fn is_in_sight(&self, goal: &Goal) -> bool {
        self.position().is_some_and(|here| goal.is_in_sight(self.game().world().physics(), &here))
    }

    /// What no object fits may be one of the open vendor's wares.
    pub(in crate::script) async fn examine(&self, target: &Target) -> Result<Value> {
        let id = self.find(Scope::All, target).or_else(|failure| self.open_ware(target)?.ok_or(failure))?;
        // A plugin asks in the background, and must not open the player's panel.
        let is_for_plugin = self.acting_rule().is_some();
        self.run(if is_for_plugin { Command::Appraise(id) } else { Command::Examine(id) }).await?;
        Ok(self.read(|state| describe_appraised(state, id)).ok_or(Refusal::Gone)?)
    }

    /// The way that a walk to a goal would take. The bot does not move.
    async fn find_path(&self, goal: Goal) -> Result<Path> {
        let run_step = self.game().run_speed() * TICK.as_secs_f32();
        let deadline = self.now() + LANDING_TIMEOUT;
        let mut finder = loop {
            if let Some(finder) = PathFinder::new(self.game().world(), goal, run_step)? {
                break Box::new(finder);
            }
            if self.now() >= deadline {
                return Err(Failure::TimedOut { seconds: LANDING_TIMEOUT.as_secs_f64(), what: "the ground" });
            }
            next_tick().await;
        };
        loop {
            if let Some(path) = self.with_planning_budget(|_, budget| finder.advance(budget))? {
                return Ok(path);
            }
            self.sleep(Duration::ZERO).await?;
        }
    }

    pub(in crate::script) async fn path_to(&self, goal: Goal) -> Result<Value> {
        self.find_path(goal).await.map(|path| summary::path(&path))
    }
}
