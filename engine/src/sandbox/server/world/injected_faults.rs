//! Commands that make things go wrong, for trying out how a client or a bot copes.

use super::{AdminCommand, ServerWorld};
use crate::net::messages::{ConfirmationType, GameEvent};
use crate::space::Guid;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub(super) struct InjectedFaults: u8 {
        /// The next teleport never ends.
        const LIMBO = 1;
        /// The next container to be opened vanishes.
        const VANISH = 2;
        /// Doors will not open.
        const LOCK = 4;
        /// Whoever comes into sight is described with no word of what holds what.
        const FUMBLE = 8;
    }
}

impl InjectedFaults {
    /// Says whether a fault is set, and clears it, so that it happens only once.
    pub(super) fn take(&mut self, fault: Self) -> bool {
        let is_due = self.contains(fault);
        self.remove(fault);
        is_due
    }
}

impl ServerWorld {
    /// Says whether there is such a command.
    pub(super) fn inject_fault(&mut self, player: Guid, verb: &str, text: &str) -> bool {
        let Some(session) = self.sessions.get(&player) else { return false };
        match (verb, InjectedFaults::from_name(&verb.to_uppercase())) {
            ("drop", _) => self.admin_commands.push(AdminCommand::Forget(session.address)),
            ("house", _) => self.set_house_open(text == "open"),
            ("ask", _) => self.ask(player, ConfirmationType::YesNo, player, text.into()),
            ("plugins", _) if text.is_empty() => {
                self.send_event(player, GameEvent::AdminQueryPluginList { context_id: 1 })
            }
            ("plugins", _) => {
                self.send_event(player, GameEvent::AdminQueryPlugin { context_id: 1, plugin_name: text.into() })
            }
            (_, Some(fault)) => self.injected_faults.toggle(fault),
            _ => return false,
        }
        true
    }
}
