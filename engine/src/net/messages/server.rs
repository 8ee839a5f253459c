//! What a server sends.

use super::prelude::*;
use crate::net::Queue;
use std::any::TypeId;

/// Any message from a server.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ServerMessage {
    GameEvent {
        object: Guid,
        order: u32,
        event: GameEvent,
    } = 0xF7B0,
    // Logging in and out
    ServerName {
        connections: i32,
        max_connections: i32,
        world_name: String,
    } = 0xF7E1,
    CharacterList(Box<CharacterList>) = 0xF658,
    CharacterCreateResponse(Creation) = 0xF643,
    CharacterDelete = 0xF655,
    CharacterEnterWorldServerReady = 0xF7DF,
    CharacterLogOff = 0xF653,
    CharacterError {
        reason: CharacterError,
    } = 0xF659,
    AccountBoot(Reason) = 0xF7DC,
    AccountBanned {
        seconds_left: u32,
        reason: Reason,
    } = 0xF7C1,
    // Dats
    DddInterrogation {
        servers_region: u32,
        name_rule_language: u32,
        product_id: u32,
        supported_languages: Vec<u32>,
    } = 0xF7E5,
    DddBeginDdd {
        data_expected: u32,
        revisions: Vec<Revision>,
    } = 0xF7E7,
    DddDataMessage(PatchFile) = 0xF7E2,
    DddErrorMessage {
        resource_type: u32,
        resource_id: DataId,
        error: u32,
    } = 0xF7E4,
    DddEndDdd = 0xF7EA,
    // Speech
    ServerMessage {
        text: String,
        r#type: ChatMessageType,
    } = 0xF7E0,
    HearSpeech {
        message: String,
        sender_name: String,
        sender_id: Guid,
        r#type: ChatMessageType,
    } = 0x02BB,
    HearRangedSpeech {
        message: String,
        sender_name: String,
        sender_id: Guid,
        range: f32,
        r#type: ChatMessageType,
    } = 0x02BC,
    EmoteText {
        sender_id: Guid,
        sender_name: String,
        text: String,
    } = 0x01E0,
    SoulEmote {
        sender_id: Guid,
        sender_name: String,
        text: String,
    } = 0x01E2,
    PlayerKilled {
        message: String,
        killed_id: Guid,
        killer_id: Guid,
    } = 0x019E,
    TurbineChat(Box<RoomMessage>) = 0xF7DE,
    // Objects
    PlayerCreate {
        character_id: Guid,
    } = 0xF746,
    ObjectCreate(Box<ObjectDescription>) = 0xF745,
    UpdateObject(Box<ObjectDescription>) = 0xF7DB,
    ObjectDelete {
        object_id: Guid,
        instance: PaddedSequence,
    } = 0xF747,
    InventoryRemoveObject {
        object_id: Guid,
    } = 0x0024,
    ObjDescEvent(ObjDescUpdate) = 0xF625,
    ParentEvent(Parenting) = 0xF749,
    PickupEvent {
        object_id: Guid,
        instance: SequenceNumber,
        position: SequenceNumber,
    } = 0xF74A,
    SetState {
        object_id: Guid,
        new_state: PhysicsState,
        instance: SequenceNumber,
        state: SequenceNumber,
    } = 0xF74B,
    SetStackSize {
        sequence: u8,
        object_id: Guid,
        amount: i32,
        new_value: i32,
    } = 0x0197,
    // Movement
    UpdatePosition {
        object_id: Guid,
        position: PositionUpdate,
    } = 0xF748,
    MovementEvent(MovementEvent) = 0xF74C,
    /// GDLE sends this where a player has died, as it takes the player away. ACE does not.
    PositionAndMovement(Box<PositionAndMovement>) = 0xF619,
    VectorUpdate {
        object_id: Guid,
        velocity: Vec3,
        omega: Vec3,
        instance: SequenceNumber,
        vector: SequenceNumber,
    } = 0xF74E,
    PlayerTeleport {
        teleport: PaddedSequence,
    } = 0xF751,
    AutonomousPosition {
        object_id: Guid,
        frame: Frame,
        stamps: MoverSequences,
        contact: bool,
    } = 0xF753,
    // Effects
    Sound {
        object_id: Guid,
        sound_type: SoundType,
        volume: f32,
    } = 0xF750,
    /// Retail's servers sent this. ACE does not.
    PlayScript {
        object_id: Guid,
        script_id: crate::dat::Id<crate::dat::records::PhysicsScript>,
    } = 0xF754,
    PlayEffect {
        object_id: Guid,
        script_type: PlayScript,
        speed: f32,
    } = 0xF755,
    AdminEnvirons {
        change: EnvironChangeType,
    } = 0xEA60,
    // The player's qualities
    PrivateUpdateAttribute {
        sequence: u8,
        key: PropertyAttribute,
        value: AttributeLevel,
    } = 0x02E3,
    PrivateUpdateVital {
        sequence: u8,
        key: PropertyAttribute2nd,
        value: VitalLevel,
    } = 0x02E7,
    PrivateUpdateAttribute2ndLevel {
        sequence: u8,
        key: PropertyAttribute2nd,
        value: u32,
    } = 0x02E9,
    PrivateUpdateSkill {
        sequence: u8,
        key: Skill,
        value: SkillLevel,
    } = 0x02DD,
    /// GDLE has this. ACE does not.
    PrivateUpdateSkillAdvancementClass {
        sequence: u8,
        key: Skill,
        value: SkillAdvancementClass,
    } = 0x02E1,
    PrivateUpdatePropertyInt {
        sequence: u8,
        key: PropertyInt,
        value: i32,
    } = 0x02CD,
    PrivateUpdatePropertyInt64 {
        sequence: u8,
        key: PropertyInt64,
        value: i64,
    } = 0x02CF,
    PrivateUpdatePropertyBool {
        sequence: u8,
        key: PropertyBool,
        value: bool,
    } = 0x02D1,
    PrivateUpdatePropertyFloat {
        sequence: u8,
        key: PropertyFloat,
        value: f64,
    } = 0x02D3,
    PrivateUpdatePropertyString(OwnStringUpdate) = 0x02D5,
    PrivateUpdatePropertyDataId {
        sequence: u8,
        key: PropertyDataId,
        value: DataId,
    } = 0x02D7,
    PrivateUpdatePropertyInstanceId {
        sequence: u8,
        key: PropertyInstanceId,
        value: Guid,
    } = 0x02D9,
    PrivateUpdatePosition {
        sequence: u8,
        key: PositionType,
        value: Position,
    } = 0x02DB,
    // Any object's qualities
    PublicUpdateVital {
        sequence: u8,
        object_id: Guid,
        key: PropertyAttribute2nd,
        value: VitalLevel,
    } = 0x02E8,
    PublicUpdatePropertyInt {
        sequence: u8,
        object_id: Guid,
        key: PropertyInt,
        value: i32,
    } = 0x02CE,
    PublicUpdatePropertyInt64 {
        sequence: u8,
        object_id: Guid,
        key: PropertyInt64,
        value: i64,
    } = 0x02D0,
    PublicUpdatePropertyBool {
        sequence: u8,
        object_id: Guid,
        key: PropertyBool,
        value: bool,
    } = 0x02D2,
    PublicUpdatePropertyFloat {
        sequence: u8,
        object_id: Guid,
        key: PropertyFloat,
        value: f64,
    } = 0x02D4,
    PublicUpdatePropertyString(StringUpdate) = 0x02D6,
    PublicUpdatePropertyDataId {
        sequence: u8,
        object_id: Guid,
        key: PropertyDataId,
        value: DataId,
    } = 0x02D8,
    PublicUpdateInstanceId {
        sequence: u8,
        object_id: Guid,
        key: PropertyInstanceId,
        value: Guid,
    } = 0x02DA,
    PublicUpdatePosition {
        sequence: u8,
        object_id: Guid,
        key: PositionType,
        value: Position,
    } = 0x02DC,
    // Removals of a property, which GDLE sends and ACE does not
    PrivateRemovePropertyInt {
        sequence: u8,
        key: PropertyInt,
    } = 0x01D1,
    PublicRemovePropertyInt {
        sequence: u8,
        object_id: Guid,
        key: PropertyInt,
    } = 0x01D2,
    PrivateRemovePropertyInt64 {
        sequence: u8,
        key: PropertyInt64,
    } = 0x02B8,
    PublicRemovePropertyInt64 {
        sequence: u8,
        object_id: Guid,
        key: PropertyInt64,
    } = 0x02B9,
    PrivateRemovePropertyBool {
        sequence: u8,
        key: PropertyBool,
    } = 0x01D3,
    PublicRemovePropertyBool {
        sequence: u8,
        object_id: Guid,
        key: PropertyBool,
    } = 0x01D4,
    PrivateRemovePropertyFloat {
        sequence: u8,
        key: PropertyFloat,
    } = 0x01D5,
    PublicRemovePropertyFloat {
        sequence: u8,
        object_id: Guid,
        key: PropertyFloat,
    } = 0x01D6,
    PrivateRemovePropertyString {
        sequence: u8,
        key: PropertyString,
    } = 0x01D7,
    PublicRemovePropertyString {
        sequence: u8,
        object_id: Guid,
        key: PropertyString,
    } = 0x01D8,
    PrivateRemovePropertyDataId {
        sequence: u8,
        key: PropertyDataId,
    } = 0x01D9,
    PublicRemovePropertyDataId {
        sequence: u8,
        object_id: Guid,
        key: PropertyDataId,
    } = 0x01DA,
    PrivateRemovePropertyInstanceId {
        sequence: u8,
        key: PropertyInstanceId,
    } = 0x01DB,
    PublicRemovePropertyInstanceId {
        sequence: u8,
        object_id: Guid,
        key: PropertyInstanceId,
    } = 0x01DC,
    PrivateRemovePosition {
        sequence: u8,
        key: PositionType,
    } = 0x01DD,
    PublicRemovePosition {
        sequence: u8,
        object_id: Guid,
        key: PositionType,
    } = 0x01DE,
}

/// The opcode, the object and the stamp that come before an event.
const EVENT_HEADER_SIZE: usize = 12;

impl ServerMessage {
    /// Decodes a message as retail does. The sender chooses what to wrap as an event, so a bare event is taken as one
    /// for `player`, and any other message is taken out of its wrapper. Bytes after the last field are ignored.
    pub fn receive(payload: &[u8], player: Guid) -> Result<Self> {
        Self::receive_observed(payload, player, ())
    }

    /// As [`Self::receive`], with the bytes of each field. An event's fields are under `event`.
    // Being inline, it is compiled only by the programs that call it.
    #[inline]
    pub fn receive_with_spans(payload: &[u8], player: Guid) -> (Result<Self>, Span) {
        Span::record(payload, |observer| Self::receive_observed(payload, player, observer))
    }

    fn receive_observed(payload: &[u8], player: Guid, observer: impl Observer) -> Result<Self> {
        let is_unknown_to = |error: &WireError, union: TypeId| matches!(error.fault(), Fault::UnknownTag { type_id, .. } if *type_id == union);
        match Reader::observed(payload, observer).read() {
            Err(error) if is_unknown_to(&error, TypeId::of::<Self>()) => {
                match Reader::observed(payload, observer).read_word("event") {
                    Err(second) if is_unknown_to(&second, TypeId::of::<GameEvent>()) => Err(error),
                    event => event.map(|event| Self::GameEvent { object: player, order: 0, event }),
                }
            }
            Err(error) if is_unknown_to(&error, TypeId::of::<GameEvent>()) => {
                match Reader::observed(payload.get(EVENT_HEADER_SIZE..).unwrap_or_default(), observer).read() {
                    Err(second) if is_unknown_to(&second, TypeId::of::<Self>()) => Err(error),
                    message => message,
                }
            }
            message => message,
        }
    }

    /// Decodes an update of a text in GDLE's form, which has no padding before the text and has the object first.
    /// `None` for any other message, and for one that has the padding.
    pub(crate) fn gdle_string_update(payload: &[u8]) -> Option<Self> {
        let mut reader = Reader::new(payload);
        let is_public = match reader.read().ok()? {
            0x02D5_u32 => false,
            0x02D6 => true,
            _ => return None,
        };
        let sequence = reader.read().ok()?;
        let object_id = is_public.then(|| reader.read()).transpose().ok()?;
        let key = reader.read().ok()?;
        let length: u16 = reader.read().ok()?;
        if length == 0 && reader.rest().len() > 1 {
            return None;
        }
        let value = from_windows_1252(reader.take(length.into()).ok()?);
        Some(match object_id {
            Some(object_id) => Self::PublicUpdatePropertyString(StringUpdate { sequence, key, object_id, value }),
            None => Self::PrivateUpdatePropertyString(OwnStringUpdate { sequence, key, value }),
        })
    }

    /// The player that it shows to be the receiver's own. Servers address each event to that.
    pub(crate) fn own_player(&self) -> Option<Guid> {
        match *self {
            Self::PlayerCreate { character_id } => Some(character_id),
            Self::GameEvent { object, .. } if object.is_player() => Some(object),
            _ => None,
        }
    }

    /// The queue that it travels in.
    pub fn queue(&self) -> Queue {
        match self.tag() {
            0xF7DE => Queue::Login,
            0xF7E2..=0xF7EA => Queue::Database,
            0xF619 | 0xF625 | 0xF745..=0xF755 | 0xF7DB => Queue::Objects,
            _ => Queue::Interface,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_events_fields_have_their_bytes_whether_or_not_it_is_wrapped() {
        let wrapped = [0xF7B0_u32, 1, 2, 0x01C7, 0].map(u32::to_le_bytes).concat();
        for payload in [&wrapped[..], &wrapped[EVENT_HEADER_SIZE..]] {
            let (message, span) = ServerMessage::receive_with_spans(payload, Guid(1));
            assert!(message.is_ok());
            let event = span.field("event").unwrap();
            assert_eq!(payload[event.field("kind").unwrap().bytes.clone()], 0x01C7_u32.to_le_bytes());
            assert_eq!(event.bytes.end, payload.len());
        }
    }
}
