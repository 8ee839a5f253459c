//! Not hearing a player, a player's account, or a kind of chat.

use super::pinged::player_name;
use crate::game::request::{Lane, Plan, Request};
use crate::game::{GameState, Refusal, is_same_name};
use crate::net::messages::{ChatMessageType, GameAction, Squelch, SquelchMask};

impl ChatMessageType {
    /// The kinds that ACE can hold back, each with its name in commands.
    pub const SQUELCHABLE: [(Self, &str); 14] = [
        (Self::Speech, "speech"),
        (Self::Tell, "tell"),
        (Self::Emote, "emote"),
        (Self::Combat, "combat"),
        (Self::CombatSelf, "combat_self"),
        (Self::CombatEnemy, "combat_enemy"),
        (Self::Magic, "magic"),
        (Self::Spellcasting, "spellcasting"),
        (Self::Appraisal, "appraisal"),
        (Self::Allegiance, "allegiance"),
        (Self::Fellowship, "fellowship"),
        (Self::Recall, "recall"),
        (Self::Craft, "craft"),
        (Self::Salvaging, "salvaging"),
    ];

    /// One of [`Self::SQUELCHABLE`], by its name in any letter case.
    pub fn squelchable(name: &str) -> Result<Self, Refusal> {
        let found = Self::SQUELCHABLE.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|(kind, _)| kind).ok_or(Refusal::CannotSquelch)
    }

    pub(crate) fn squelch_mask(self) -> SquelchMask {
        match self {
            Self::AllChannels => SquelchMask::ALL_CHANNELS,
            kind => 1_u32.checked_shl(kind.into()).unwrap_or_default().into(),
        }
    }
}

impl Squelch {
    /// Whether it holds back a kind of chat.
    pub fn covers(&self, kind: ChatMessageType) -> bool {
        self.filters.first().is_some_and(|mask| mask.contains(kind.squelch_mask()))
    }

    /// The names of the kinds that it holds back.
    pub fn kinds(&self) -> Vec<&'static str> {
        ChatMessageType::SQUELCHABLE.into_iter().filter(|(kind, _)| self.covers(*kind)).map(|(_, name)| name).collect()
    }

    /// What it holds back of a player, in a few words.
    pub fn extent(&self) -> String {
        if self.account {
            "the whole account".into()
        } else if self.covers(ChatMessageType::AllChannels) {
            "everything".into()
        } else {
            self.kinds().join(", ")
        }
    }
}

/// ACE sends all the squelches again after each change, and refuses only in the chat.
fn until(action: GameAction, is_so: impl Fn(GameState<'_>) -> bool + Send + 'static) -> Plan {
    Request::until(action, Lane::Parallel, is_so).refused_in_chat().send()
}

fn squelch_of<'a>(state: GameState<'a>, name: &str) -> Option<&'a Squelch> {
    state.interactions.squelched().find(|squelch| is_same_name(&squelch.name, name))
}

pub(in crate::game) fn character(state: GameState<'_>, name: &str, kind: ChatMessageType, add: bool) -> Plan {
    let name = player_name(name)?;
    let is_for_all = kind == ChatMessageType::AllChannels;
    if !add && is_for_all && squelch_of(state, &name).is_some_and(|squelch| squelch.account) {
        return account(&name, false);
    }
    // With no id, ACE goes by the name.
    let known = state.objects.iter().find(|object| object.is_player() && is_same_name(object.name(), &name));
    let object_id = known.map(|player| player.guid).unwrap_or_default();
    let action = GameAction::ModifyCharacterSquelch { add, object_id, character_name: name.clone(), r#type: kind };
    let is_so = move |state: GameState<'_>| {
        squelch_of(state, &name).is_some_and(|squelch| is_for_all || squelch.covers(kind)) == add
    };
    until(action, is_so)
}

pub(in crate::game) fn account(name: &str, add: bool) -> Plan {
    let name = player_name(name)?;
    let action = GameAction::ModifyAccountSquelch { add, character_name: name.clone() };
    until(action, move |state| squelch_of(state, &name).is_some_and(|squelch| squelch.account) == add)
}

pub(in crate::game) fn filter(kind: ChatMessageType, add: bool) -> Plan {
    let action = GameAction::ModifyGlobalSquelch { add, r#type: kind };
    until(action, move |state| state.interactions.squelches.global_info.covers(kind) == add)
}
