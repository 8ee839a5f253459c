//! What a server sends.

use super::prelude::*;
use crate::net::Queue;

open_enum! {
    ChatType: u32 {
        Broadcast = 0,
        AllChannels = 1,
        Speech = 2,
        Tell = 3,
        OutgoingTell = 4,
        System = 5,
        Combat = 6,
        Magic = 7,
        Channel = 8,
        OutgoingChannel = 9,
        Social = 10,
        OutgoingSocial = 11,
        Emote = 12,
        Advancement = 13,
        Abuse = 14,
        Help = 15,
        Appraisal = 16,
        Spellcasting = 17,
        Allegiance = 18,
        Fellowship = 19,
        WorldBroadcast = 20,
        CombatEnemy = 21,
        CombatSelf = 22,
        Recall = 23,
        Craft = 24,
        Salvaging = 25,
        AdminTell = 31,
    }
}

#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ServerMessage {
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
    HearSpeech {
        message: String,
        sender_name: String,
        sender_id: Guid,
        r#type: ChatType,
    } = 0x02BB,
    HearRangedSpeech {
        message: String,
        sender_name: String,
        sender_id: Guid,
        range: f32,
        r#type: ChatType,
    } = 0x02BC,
    PrivateUpdatePropertyInt {
        sequence: u8,
        key: IntProperty,
        value: i32,
    } = 0x02CD,
    PrivateUpdateSkill {
        sequence: u8,
        key: Skill,
        value: SkillLevel,
    } = 0x02DD,
    PrivateUpdateAttribute {
        sequence: u8,
        key: Attribute,
        value: AttributeLevel,
    } = 0x02E3,
    ObjDescEvent {
        object_id: Guid,
        #[wire(with = AsAceWrites)]
        object_description: ObjDesc,
        instance: Stamp,
        visual: Stamp,
    } = 0xF625,
    CharacterLogOff = 0xF653,
    CharacterList(CharacterList) = 0xF658,
    CharacterError {
        reason: CharacterError,
    } = 0xF659,
    ObjectCreate(Box<ObjectDescription>) = 0xF745,
    PlayerCreate {
        character_id: Guid,
    } = 0xF746,
    ObjectDelete {
        object_id: Guid,
        #[wire(pad)]
        instance: Stamp,
    } = 0xF747,
    UpdatePosition {
        object_id: Guid,
        position: PositionUpdate,
    } = 0xF748,
    ParentEvent {
        parent_id: Guid,
        child_id: Guid,
        location: ParentLocation,
        placement: Placement,
        /// The parent's.
        instance: Stamp,
        child_position: Stamp,
    } = 0xF749,
    PickupEvent {
        object_id: Guid,
        instance: Stamp,
        position: Stamp,
    } = 0xF74A,
    SetState {
        object_id: Guid,
        new_state: PhysicsState,
        instance: Stamp,
        state: Stamp,
    } = 0xF74B,
    MovementEvent {
        object_id: Guid,
        instance: Stamp,
        movement: Stamp,
        server_control: Stamp,
        #[wire(with = Byte, pad)]
        autonomous: bool,
        data: Movement,
    } = 0xF74C,
    VectorUpdate {
        object_id: Guid,
        velocity: Vec3,
        omega: Vec3,
        instance: Stamp,
        vector: Stamp,
    } = 0xF74E,
    PlayerTeleport {
        #[wire(pad)]
        teleport: Stamp,
    } = 0xF751,
    GameEvent {
        object: Guid,
        order: u32,
        event: GameEvent,
    } = 0xF7B0,
    AccountBanned {
        seconds_left: u32,
        #[wire(with = IfAny)]
        text: Option<String>,
    } = 0xF7C1,
    UpdateObject(Box<ObjectDescription>) = 0xF7DB,
    AccountBoot {
        #[wire(with = IfAny)]
        reason_text: Option<String>,
    } = 0xF7DC,
    CharacterEnterWorldServerReady = 0xF7DF,
    ServerMessage {
        text: String,
        r#type: ChatType,
    } = 0xF7E0,
    ServerName {
        connections: i32,
        max_connections: i32,
        world_name: String,
    } = 0xF7E1,
    DddInterrogation {
        servers_region: u32,
        name_rule_language: u32,
        product_id: u32,
        supported_languages: Vec<u32>,
    } = 0xF7E5,
    DddEndDdd = 0xF7EA,
}

impl ServerMessage {
    pub fn queue(&self) -> Queue {
        match self.tag() {
            0xF7E2..=0xF7EA => Queue::Database,
            0xF625 | 0xF745..=0xF755 | 0xF7DB => Queue::Objects,
            _ => Queue::Interface,
        }
    }
}
