//! Questions about the surroundings: what a thing is, whether it can be seen, and how far the way to it is.

use crate::driver::{Bot, Failure, next_tick};
use crate::game::{Refusal, TICK};
use crate::nav::{Goal, Path, PathFinder};
use crate::script::{Result, summary};
use crate::space::Guid;
use serde_json::{Value, json};
use std::time::Duration;

const LANDING_TIMEOUT: Duration = Duration::from_secs(10);

impl Bot {
    /// An appraisal in words, with the object's own numbers beside it.
    pub(in crate::script) async fn examine_fully(&self, object: Guid) -> Result<Value> {
        let mut fields = json!(self.examine(object).await?);
        let record = self.read(|state| Some(json!(state.objects.record(object)?))).ok_or(Refusal::Gone)?;
        for key in ["id", "name", "wcid", "full_name", "spell_ids", "properties"] {
            fields[key] = record[key].clone();
        }
        Ok(fields)
    }

    /// The way that a walk to a goal would take. The bot does not move.
    pub async fn find_path(&self, goal: Goal) -> Result<Path> {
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
