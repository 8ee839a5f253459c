//! Turns the server's messages into lines of chat, with words of our own where it sends only numbers.

use super::{Audience, ChatLine, GameState};
use crate::net::messages::{
    AttackConditions, ChatMessageType, DamageLocation, DamageReport, GameEvent, RoomBody, Salvage, ServerMessage, Tell,
};
use crate::space::Guid;
use crate::text::counted;
use crate::wire::camel_case_words;
use std::slice;

const REMARKS: [(AttackConditions, &str); 4] = [
    (AttackConditions::SNEAK_ATTACK, " A sneak attack!"),
    (AttackConditions::RECKLESSNESS, " Recklessness!"),
    (AttackConditions::OVERPOWER, " Overpowering!"),
    (AttackConditions::CRITICAL_PROTECTION_AUGMENTATION, " An augmentation turns a critical hit aside."),
];

fn describe_damage(harm: &DamageReport) -> String {
    let kinds: Vec<String> = harm.r#type.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    format!("{} of {} damage", counted(harm.damage, "point"), kinds.join(" and "))
}

fn describe_body_part(part: DamageLocation) -> String {
    let words = |name| camel_case_words(name).collect::<Vec<_>>().join(" ").to_lowercase();
    part.name().map(|name| format!(" to the {}", words(name))).unwrap_or_default()
}

fn remarks(is_critical: bool, conditions: AttackConditions) -> String {
    let others = REMARKS.into_iter().filter(|(condition, _)| conditions.contains(*condition)).map(|(_, remark)| remark);
    is_critical.then_some(" A critical hit!").into_iter().chain(others).collect()
}

fn describe_salvage(salvage: &Salvage) -> String {
    let material = salvage.material.words().unwrap_or_else(|| "salvage".into());
    format!("{} of {material} (workmanship {:.2})", counted(salvage.units, "unit"), salvage.workmanship)
}

impl ChatLine {
    fn spoken(kind: ChatMessageType, id: Guid, name: &str, text: &str) -> Self {
        Self { speaker: Some((id, name.into())), ..Self::plain(kind, text.into()) }
    }

    /// The lines that a message makes for this player, from the state before it.
    pub(super) fn all_of(message: &ServerMessage, state: GameState<'_>) -> Vec<Self> {
        let expired = match message {
            // The player's own death and its own kills are told by other messages.
            ServerMessage::PlayerKilled { killed_id, killer_id, .. }
                if [*killed_id, *killer_id].contains(&state.player) =>
            {
                return Vec::new();
            }
            // The server has no words for a spell that has run out. It does for one that is dispelled.
            ServerMessage::GameEvent { event: GameEvent::MagicRemoveEnchantment { spell_id }, .. } => {
                slice::from_ref(spell_id)
            }
            ServerMessage::GameEvent { event: GameEvent::MagicRemoveMultipleEnchantments { spells }, .. } => spells,
            _ => {
                return Self::of(message)
                    .and_then(|line| line.filtered(state.sheet.options(), |word| state.tables.is_taboo(word)))
                    .into_iter()
                    .collect();
            }
        };
        let ended =
            state.sheet.enchantments().map(|active| active.enchantment).filter(|active| expired.contains(&active.id));
        // What an item gives goes when the item is taken off, which is no news.
        let names = ended.filter(|active| active.duration >= 0.0).map(|active| state.tables.spell_name(active.id.id));
        names.map(|name| Self::plain(ChatMessageType::Magic, format!("{name} has expired."))).collect()
    }

    fn of(message: &ServerMessage) -> Option<Self> {
        Some(match message {
            ServerMessage::GameEvent { event, .. } => Self::of_event(event)?,
            ServerMessage::HearSpeech { message, sender_name, sender_id, r#type }
            | ServerMessage::HearRangedSpeech { message, sender_name, sender_id, r#type, .. } => {
                Self::spoken(*r#type, *sender_id, sender_name, message)
            }
            ServerMessage::EmoteText { sender_id, sender_name, text }
            | ServerMessage::SoulEmote { sender_id, sender_name, text } => {
                Self::spoken(ChatMessageType::Emote, *sender_id, sender_name, text)
            }
            ServerMessage::ServerMessage { text, r#type } => Self::plain(*r#type, text.clone()),
            ServerMessage::PlayerKilled { message, .. } => Self::plain(ChatMessageType::Combat, message.clone()),
            ServerMessage::TurbineChat(room) => {
                let RoomBody::Heard { display_name, speech, .. } = &room.body else { return None };
                let line = Self::spoken(ChatMessageType::Channel, speech.speaker_id, display_name, &speech.text);
                Self { channel: Some(Audience::of_room(speech.chat_type)), ..line }
            }
            _ => return None,
        })
    }

    fn of_event(event: &GameEvent) -> Option<Self> {
        let ours = |text| Self { is_report_of_blow: true, ..Self::plain(ChatMessageType::CombatSelf, text) };
        let theirs = |text| Self { is_report_of_blow: true, ..Self::plain(ChatMessageType::CombatEnemy, text) };
        Some(match event {
            GameEvent::Tell(Tell { message, sender_name, sender_id, r#type, .. }) => {
                Self::spoken(*r#type, *sender_id, sender_name, message)
            }
            GameEvent::PopupString { message } | GameEvent::CommunicationTransientString { message } => {
                Self::notice(message.clone())
            }
            GameEvent::VictimNotification { message } | GameEvent::KillerNotification { message } => {
                Self::plain(ChatMessageType::Combat, message.clone())
            }
            // A channel names nobody to the speaker itself.
            GameEvent::ChannelBroadcast { channel, sender_name, message } => Self {
                channel: Some(Audience::of_channel(*channel)),
                speaker: (!sender_name.is_empty()).then(|| (Guid(0), sender_name.clone())),
                ..Self::plain(ChatMessageType::Channel, message.clone())
            },
            GameEvent::AttackerNotification(blow) => {
                let remarks = remarks(blow.critical, blow.attack_conditions);
                ours(format!("You hit {} for {}.{remarks}", blow.defender_name, describe_damage(&blow.harm)))
            }
            GameEvent::DefenderNotification(blow) => {
                let wound = describe_damage(&blow.harm) + &describe_body_part(blow.location);
                let remarks = remarks(blow.critical, blow.attack_conditions);
                theirs(format!("{} hits you for {wound}.{remarks}", blow.attacker_name))
            }
            GameEvent::EvasionAttackerNotification { defender_name } => ours(format!("{defender_name} evades you.")),
            GameEvent::EvasionDefenderNotification { attacker_name } => theirs(format!("You evade {attacker_name}.")),
            GameEvent::SalvageOperationsResult { results, .. } => {
                let gains: Vec<String> = results.iter().map(describe_salvage).collect();
                let gains = if gains.is_empty() { "no salvage".into() } else { gains.join(" and ") };
                Self::plain(ChatMessageType::Salvaging, format!("You obtain {gains}."))
            }
            GameEvent::QueryAgeResponse { age, .. } => Self::notice(format!("You have played for {age}.")),
            GameEvent::WeenieError { r#type } if r#type.is_news() => Self::notice(r#type.sentence("")?),
            GameEvent::WeenieErrorWithString { r#type, text } if r#type.is_news() => {
                Self::notice(r#type.sentence(text)?)
            }
            _ => return None,
        })
    }
}

#[test]
fn a_blow_is_told_with_its_body_part_and_its_conditions() {
    use crate::net::messages::{DamageType, DefenderNotification};
    let blow = DefenderNotification {
        attacker_name: "Rat".into(),
        harm: DamageReport { r#type: DamageType::FIRE, damage: 7, ..DamageReport::default() },
        location: DamageLocation::UpperArm,
        critical: true,
        attack_conditions: AttackConditions::SNEAK_ATTACK | AttackConditions::RECKLESSNESS,
    };
    assert_eq!(
        ChatLine::of_event(&GameEvent::DefenderNotification(blow)).unwrap().text,
        "Rat hits you for 7 points of fire damage to the upper arm. A critical hit! A sneak attack! Recklessness!"
    );
}
