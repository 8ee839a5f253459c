//! A character's titles, contracts and permits, its squelches, and the barber.

use super::ServerWorld;
use crate::game::{Draft, is_same_name};
use crate::net::messages::*;
use crate::sandbox::server::character_file::StandingRecord;
use crate::space::Guid;
use std::collections::{BTreeMap, BTreeSet};

/// What a character has gathered. Only its titles and contracts are kept between runs.
#[derive(Default)]
pub(super) struct Standing {
    pub titles: Vec<TitleId>,
    pub shown_title: TitleId,
    pub contracts: BTreeMap<ContractId, ContractProgress>,
    /// The experience that it has passed up to its patron.
    pub passed_up: u32,
    /// Those whose corpses it may loot.
    permits: BTreeSet<Guid>,
    /// The squelches that are of an account, or of some kinds of chat only.
    squelches: BTreeMap<Guid, (SquelchMask, bool)>,
    filters: SquelchMask,
    appearance: Option<BarberAppearance>,
    is_at_barber: bool,
}

impl ServerWorld {
    pub(super) fn standing(&mut self, player: Guid) -> &mut Standing {
        self.standings.entry(player).or_default()
    }

    pub(super) fn standing_record(&self, player: Guid) -> Option<StandingRecord> {
        let standing = self.standings.get(&player)?;
        Some(StandingRecord {
            titles: standing.titles.clone(),
            shown_title: standing.shown_title,
            contracts: standing.contracts.values().copied().collect(),
            house: self.house_record(player),
        })
    }

    pub(super) fn restore_standing(&mut self, player: Guid, record: &StandingRecord) {
        let standing = self.standing(player);
        standing.titles.clone_from(&record.titles);
        standing.shown_title = record.shown_title;
        standing.contracts = record.contracts.iter().map(|contract| (contract.contract_id, *contract)).collect();
        self.restore_house(player, record.house);
    }

    pub(super) fn character_named(&self, name: &str) -> Option<Guid> {
        self.characters.iter().find(|(_, character)| is_same_name(&character.name, name)).map(|(guid, _)| *guid)
    }

    pub(super) fn character_name(&self, character: Guid) -> String {
        self.characters.get(&character).map(|character| character.name.clone()).unwrap_or_default()
    }

    pub(super) fn send_titles_and_contracts(&mut self, player: Guid) {
        let standing = self.standing(player);
        let titles = GameEvent::CharacterTitle {
            version: 1,
            display_title: standing.shown_title,
            titles: standing.titles.clone(),
        };
        let list = ContractList { contracts: standing.contracts.clone().into_iter().collect() };
        self.send_event(player, titles);
        if !list.contracts.is_empty() {
            self.send_event(player, GameEvent::SendClientContractTrackerTable(list));
        }
    }

    pub(super) fn add_title(&mut self, player: Guid, title_id: TitleId) {
        let titles = &mut self.standing(player).titles;
        if !titles.contains(&title_id) {
            titles.push(title_id);
            self.send_event(player, GameEvent::UpdateTitle { title_id, is_displayed: false });
            self.send_transient(player, "You have been granted a new title.".into());
        }
    }

    pub(super) fn add_contract(&mut self, player: Guid, contract_id: ContractId) {
        let new = ContractProgress { version: 1, contract_id, stage: ContractStage::InProgress, ..Default::default() };
        let contract = *self.standing(player).contracts.entry(contract_id).or_insert(new);
        self.send_event(
            player,
            GameEvent::SendClientContractTracker { contract, is_deleted: false, is_displayed: false },
        );
    }

    fn draft_of(&self, player: Guid) -> Option<Draft> {
        let created = self.characters.get(&player)?.creation.as_ref();
        created
            .and_then(|choices| Draft::received(self.tables.clone(), choices))
            .or_else(|| Draft::new(self.tables.clone()))
    }

    pub(super) fn start_barber(&mut self, player: Guid) {
        let Some(draft) = self.draft_of(player) else { return };
        let plain = BarberAppearance { setup: draft.gender().1.setup_id, ..BarberAppearance::default() };
        let standing = self.standing(player);
        standing.is_at_barber = true;
        let appearance = *standing.appearance.get_or_insert_with(|| draft.barber_appearance(&plain));
        self.send_event(player, GameEvent::StartBarber(Box::new(appearance)));
    }

    /// As on ACE, choices that the dats do not offer end the visit in silence.
    fn finish_barber(&mut self, player: Guid, appearance: BarberAppearance) -> Option<()> {
        let mut draft = self.draft_of(player)?;
        draft.take_features(&appearance);
        let standing = self.standing(player);
        if !std::mem::take(&mut standing.is_at_barber) || draft.barber_appearance(&appearance) != appearance {
            return None;
        }
        standing.appearance = Some(appearance);
        if let Some(creation) = &mut self.characters.get_mut(&player)?.creation {
            *creation = draft.finish().ok()?;
        }
        self.actors.get_mut(&player)?.description.object_description = draft.look().changes;
        self.update_looks(player);
        Some(())
    }

    pub(super) fn list_squelches(&mut self, player: Guid) {
        let whole = self.characters[&player].squelched.iter().map(|other| (*other, (SquelchMask::ALL_CHANNELS, false)));
        let mut squelches: BTreeMap<_, _> = whole.collect();
        squelches.extend(&self.standing(player).squelches);
        let describe = |(other, (mask, account))| {
            (other, Squelch { filters: vec![mask; 4], name: self.character_name(other), account })
        };
        let character_hash = squelches.into_iter().map(describe).collect();
        let filters = Some(self.standing(player).filters).filter(|filters| !filters.is_empty());
        let global_info = Squelch { filters: filters.into_iter().collect(), ..Squelch::default() };
        self.send_event(
            player,
            GameEvent::SetSquelchDb(Box::new(Squelches { character_hash, global_info, ..Default::default() })),
        );
    }

    /// Only a squelch of everything holds chat back here. The others are only listed.
    fn squelch(&mut self, player: Guid, name: &str, kinds: SquelchMask, is_account: bool, add: bool) {
        let Some(other) = self.character_named(name).filter(|other| *other != player) else {
            return self.send_system_chat(player, "There is no such character.".into());
        };
        let Some(character) = self.characters.get_mut(&player) else { return };
        let squelches = &mut self.standings.entry(player).or_default().squelches;
        let was_whole = character.squelched.remove(&other);
        let partial = squelches.remove(&other).map(|(mask, _)| mask).unwrap_or_default();
        let mut mask = if was_whole { SquelchMask::ALL_CHANNELS } else { partial };
        mask.set(kinds, add);
        if mask == SquelchMask::ALL_CHANNELS {
            character.squelched.insert(other);
        }
        if !mask.is_empty() {
            squelches.insert(other, (mask, is_account));
        }
        self.list_squelches(player);
    }

    fn permit(&mut self, player: Guid, name: &str, is_on: bool) -> String {
        let Some(other) = self.character_named(name).filter(|other| self.sessions.contains_key(other)) else {
            return format!("{name} is not online.");
        };
        if !is_on {
            self.standing(other).permits.remove(&player);
            format!("{name} may no longer loot your corpse.")
        } else if self.has_option(other, CharacterOption::AcceptCorpseLootingPermissions) {
            self.standing(other).permits.insert(player);
            format!("{name} may loot your corpse.")
        } else {
            format!("{name} is not accepting permits to loot corpses.")
        }
    }

    fn list_permits(&mut self, player: Guid) -> String {
        let permits = self.standing(player).permits.clone();
        let heading = if permits.is_empty() { "You may loot nobody's corpse." } else { "You may loot the corpses of:" };
        permits.into_iter().fold(heading.into(), |list, other| list + "\n" + &self.character_name(other))
    }

    /// Gives back an action that is about something else.
    pub(super) fn handle_standing_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        use GameAction::*;
        match action {
            TitleSet { title_id } if self.standing(player).titles.contains(&title_id) => {
                self.standing(player).shown_title = title_id;
                self.send_event(player, GameEvent::UpdateTitle { title_id, is_displayed: true });
            }
            AbandonContract { contract_id } => {
                let contract = self.standing(player).contracts.remove(&contract_id)?;
                self.send_event(
                    player,
                    GameEvent::SendClientContractTracker { contract, is_deleted: true, is_displayed: false },
                );
            }
            FinishBarber(appearance) => self.finish_barber(player, *appearance)?,
            ModifyCharacterSquelch { add, character_name, r#type, .. } => {
                self.squelch(player, &character_name, r#type.squelch_mask(), false, add);
            }
            ModifyAccountSquelch { add, character_name } => {
                self.squelch(player, &character_name, SquelchMask::ALL_CHANNELS, true, add)
            }
            ModifyGlobalSquelch { add, r#type } => {
                self.standing(player).filters.set(r#type.squelch_mask(), add);
                self.list_squelches(player);
            }
            AddPlayerPermission { ref character_name } | RemovePlayerPermission { ref character_name } => {
                let text = self.permit(player, character_name, matches!(action, AddPlayerPermission { .. }));
                self.send_system_chat(player, text);
            }
            DisplayPlayerConsentList => {
                let text = self.list_permits(player);
                self.send_system_chat(player, text);
            }
            RemoveFromPlayerConsentList { character_name } => {
                let other = self.character_named(&character_name)?;
                self.standing(player).permits.remove(&other);
            }
            ClearPlayerConsentList => self.standing(player).permits.clear(),
            RemoveAllFriends => self.characters.get_mut(&player)?.friends.clear(),
            TeleToPkArena => self.send_error(player, WeenieError::OnlyPKsMayUseCommand),
            TeleToPklArena => self.send_error(player, WeenieError::OnlyPKLiteMayUseCommand),
            TalkDirect { message, target_id } => {
                let text = format!("You tell {}, \"{message}\"", self.actors.get(&target_id)?.name());
                self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::OutgoingTell });
                self.send_tell(player, target_id, message);
            }
            QueryItemMana { object_id } => {
                let weenie = self.item(player, object_id)?.weenie;
                let capacity = weenie.number(PropertyInt::ItemMaxMana);
                let mana = weenie.number(PropertyInt::ItemCurMana) as f32 / capacity.max(1) as f32;
                self.send_event(player, GameEvent::QueryItemManaResponse { object_id, mana, success: capacity > 0 });
            }
            BookData { object_id } => {
                self.use_item(player, &self.item(player, object_id).filter(|item| item.weenie.is(WeenieType::Book))?)
            }
            other => return Some(other),
        }
        None
    }
}
