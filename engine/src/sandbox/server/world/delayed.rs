//! What is to happen later, as ACE's action chains have it.

use super::ServerWorld;
use crate::net::messages::SequenceNumber;
use crate::sandbox::server::action_id::ActionId;
use crate::space::Guid;
use std::{collections::BTreeMap, time::Duration};

struct Action {
    /// The actor that it is for, and which life of that.
    owner: Option<(Guid, SequenceNumber)>,
    run: Box<dyn FnOnce(&mut ServerWorld) + Send>,
}

#[derive(Default)]
pub(super) struct DelayedActions {
    waiting: BTreeMap<ActionId, Action>,
    queued: u64,
}

impl ServerWorld {
    /// Does something after a delay. With an owner, it is dropped if that has left the world by then.
    pub(super) fn after(
        &mut self,
        delay: Duration,
        owner: impl Into<Option<Guid>>,
        run: impl FnOnce(&mut Self) + Send + 'static,
    ) -> ActionId {
        let owner = owner.into().map(|owner| (owner, self.instance_of(owner).unwrap_or_default()));
        self.delayed.queued += 1;
        let id = ActionId(self.now + delay, self.delayed.queued);
        self.delayed.waiting.insert(id, Action { owner, run: Box::new(run) });
        id
    }

    /// As [`Self::after`], for what puts an actor back as it was. Each has one such action, so this replaces any other.
    pub(super) fn reset_after(&mut self, delay: Duration, owner: Guid, run: impl FnOnce(&mut Self) + Send + 'static) {
        let id = self.after(delay, owner, run);
        if let Some(earlier) = self.actors.get_mut(&owner).and_then(|actor| actor.reset.replace(id)) {
            self.cancel(earlier);
        }
    }

    pub(super) fn cancel(&mut self, id: ActionId) {
        self.delayed.waiting.remove(&id);
    }

    pub(super) fn run_delayed_actions(&mut self) {
        while let Some(due) = self.delayed.waiting.first_entry().filter(|action| action.key().0 <= self.now) {
            let action = due.remove();
            if action.owner.is_none_or(|(owner, instance)| self.instance_of(owner) == Some(instance)) {
                (action.run)(self);
            }
        }
    }

    fn instance_of(&self, actor: Guid) -> Option<SequenceNumber> {
        Some(self.actors.get(&actor)?.description.physics_description.stamps.instance)
    }
}
