//! What a server sends.

use super::prelude::*;
use crate::net::Queue;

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
}

impl ServerMessage {
    /// The queue that it travels in.
    pub fn queue(&self) -> Queue {
        match self.tag() {
            0xF7DE => Queue::Login,
            0xF7E2..=0xF7EA => Queue::Database,
            0xF625 | 0xF745..=0xF755 | 0xF7DB => Queue::Objects,
            _ => Queue::Interface,
        }
    }
}
