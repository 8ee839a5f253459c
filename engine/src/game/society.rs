//! Fellowships, allegiances, friends, squelches and questions.

use super::{AllegianceStep, FellowshipStep, Game, Query};
use crate::net::messages::{ChatMessageType, GameAction};

/// As names are compared: in any letter case, and with or without the `+` that marks an administrator.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.trim().trim_start_matches('+').to_lowercase();
    plain(one) == plain(other)
}

impl Game {
    pub(super) fn answer(&mut self, query: &Query, accepted: bool) {
        self.interactions.questions.retain(|it| it != query);
        self.act(GameAction::ConfirmationResponse { r#type: query.kind, context: query.context, accepted });
    }

    pub(super) fn manage_fellowship(&mut self, step: FellowshipStep) {
        self.act(match step {
            FellowshipStep::Found { name, shares_experience } => {
                GameAction::FellowshipCreate { name, share_xp: shares_experience }
            }
            FellowshipStep::Recruit(object_id) => GameAction::FellowshipRecruit { object_id },
            FellowshipStep::Dismiss(object_id) => GameAction::FellowshipDismiss { object_id },
            FellowshipStep::Promote(object_id) => GameAction::FellowshipAssignNewLeader { object_id },
            FellowshipStep::SetOpen(open) => GameAction::FellowshipChangeOpenness { open },
            FellowshipStep::Watch(on) => GameAction::FellowshipUpdateRequest { on },
            FellowshipStep::Quit => GameAction::FellowshipQuit { disband: false },
            FellowshipStep::Disband => GameAction::FellowshipQuit { disband: true },
        });
    }

    pub(super) fn manage_allegiance(&mut self, step: AllegianceStep) {
        self.act(match step {
            AllegianceStep::Swear(object_id) => GameAction::SwearAllegiance { object_id },
            AllegianceStep::Break(object_id) => GameAction::BreakAllegiance { object_id },
            AllegianceStep::Refresh => GameAction::AllegianceUpdateRequest { on: true },
        });
    }

    pub(super) fn set_friend(&mut self, name: &str, is_on: bool) {
        match self.interactions.friends.iter().find(|it| is_same_name(&it.name, name)) {
            _ if is_on => self.act(GameAction::AddFriend { character_name: name.trim().into() }),
            Some(friend) => self.act(GameAction::RemoveFriend { object_id: friend.friend_id }),
            None => self.notify(format!("{name} is not among your friends.")),
        }
    }

    /// With no id, ACE goes by the name.
    pub(super) fn set_squelch(&mut self, name: &str, add: bool) {
        let known = self.world.objects().iter().find(|it| it.is_player() && is_same_name(it.name(), name));
        let (object_id, character_name) = (known.map(|it| it.guid).unwrap_or_default(), name.trim().into());
        self.act(GameAction::ModifyCharacterSquelch {
            add,
            object_id,
            character_name,
            r#type: ChatMessageType::AllChannels,
        });
    }
}
