//! Keeps a plugin's verbs within what the player has allowed, and out of the player's way.

use super::vtank::Macro;
use super::{Result, Verb};
use crate::driver::{Bot, Failure};
use std::pin::Pin;
use std::task::Poll;

const PLAYER_STEERS: &str = "the player has taken the keys";
const NO_MACRO_COMMANDS: &str = "a plugin may not give /vt, /ub or /mt commands, as they can save over profiles";

impl Verb {
    /// Whether it does something for the character. A verb that is not named here does.
    fn acts(&self) -> bool {
        use Verb::*;
        let only_asks = matches!(
            self,
            Examine { .. }
                | Verdict { .. }
                | ItemMana { .. }
                | Report { .. }
                | House { step: None, .. }
                | Allegiance { step: None, .. }
                | Chess { step: None, .. }
                | Title { name: None }
        );
        let is_among_scripts = matches!(self, Send { .. } | Broadcast { .. } | WaitFor { .. } | Sleep { .. } | Stop);
        !(self.only_looks() || only_asks || is_among_scripts)
    }

    /// Fails if no plugin may do it, whatever the player has allowed.
    fn check_for_plugin(&self) -> Result<()> {
        let reason = match self {
            Self::DeleteCharacter { .. } => "a plugin may not delete a character",
            Self::Command { line } if Macro::takes(line) => NO_MACRO_COMMANDS,
            Self::Send { data, .. } | Self::Broadcast { data } if Macro::obeys(&data.0) => NO_MACRO_COMMANDS,
            _ => return Ok(()),
        };
        Err(Failure::NotAllowed(reason))
    }
}

impl Bot {
    /// Does a verb's work. A plugin's fails as soon as it may not act, or as the player steers against it.
    pub(super) async fn restrained<T>(
        &self,
        verb: &Verb,
        mut work: Pin<&mut impl Future<Output = Result<T>>>,
    ) -> Result<T> {
        let Some(may_act) = self.acting_rule() else { return work.await };
        verb.check_for_plugin()?;
        if !verb.acts() {
            return work.await;
        }
        let mut steers = matches!(verb, Verb::Face { .. });
        std::future::poll_fn(|context| {
            may_act().map_err(Failure::NotAllowed)?;
            if steers && self.player_steering().is_some() {
                return Poll::Ready(Err(Failure::NotAllowed(PLAYER_STEERS)));
            }
            let turn = self.steering_turn();
            let outcome = work.as_mut().poll(context);
            steers |= self.steering_turn() != turn;
            outcome
        })
        .await
    }
}
