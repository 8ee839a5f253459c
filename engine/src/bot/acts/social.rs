//! Speaking, listening and leaving.

use crate::bot::handle::Result;
use crate::bot::happening::Awaited;
use crate::bot::life::Standing;
use crate::bot::{Bot, Failure, Happening, pool::next_tick};
use crate::game::{Command, LONGEST_LINE};
use std::time::Duration;

impl Bot {
    pub(in crate::bot) async fn command_and_wait(&self, command: Command) {
        self.command(command);
        next_tick().await;
    }

    pub(in crate::bot) async fn speak(&self, text: &str, how: impl FnOnce(String) -> Command) -> Result<()> {
        if text.chars().count() > LONGEST_LINE {
            return Err(Failure::Impossible(format!("a line may have {LONGEST_LINE} characters")));
        }
        self.command_and_wait(how(text.into())).await;
        Ok(())
    }

    pub(in crate::bot) async fn answer(&self, is_yes: bool) -> Result<()> {
        let (query, _) = self.life_mut().question.take().ok_or(Failure::Impossible("nothing has been asked".into()))?;
        self.command_and_wait(Command::Answer(query, is_yes)).await;
        Ok(())
    }

    pub(in crate::bot) async fn wait_for(
        &self,
        event: Awaited,
        limit: Duration,
        containing: Option<&str>,
    ) -> Result<Happening> {
        let (until, wanted) = (self.now() + limit, containing.map(str::to_lowercase));
        let fits = |it: &Happening| {
            it.is(event) && wanted.as_ref().is_none_or(|text| it.to_string().to_lowercase().contains(text))
        };
        loop {
            let index = self.life().inbox.iter().position(fits);
            if let Some(found) = index.and_then(|index| self.life_mut().inbox.remove(index)) {
                return Ok(found);
            }
            self.check_alive()?;
            if self.now() >= until {
                return Err(Failure::TimedOut { seconds: limit.as_secs_f64(), what: "the event" });
            }
            next_tick().await;
        }
    }

    pub(in crate::bot) async fn log_out(&self) -> bool {
        self.life_mut().retire();
        while !matches!(self.life().standing, Standing::Over(_)) {
            next_tick().await;
        }
        true
    }
}
