//! Kinds of speech, channels, chat rooms and squelches.

use super::prelude::*;

open_enum! {
    ChatMessageType: u32 {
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

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Tell {
    pub message: String,
    pub sender_name: String,
    pub sender_id: Guid,
    pub target_id: Guid,
    pub r#type: ChatMessageType,
    pub secret_flags: u32,
}

open_enum! {
    Channel: u32 {
        Abuse = 0x1,
        Admin = 0x2,
        Audit = 0x4,
        Advocate1 = 0x8,
        Advocate2 = 0x10,
        Advocate3 = 0x20,
        Sentinel = 0x200,
        Help = 0x400,
        Fellowship = 0x800,
        Vassals = 0x1000,
        Patron = 0x2000,
        Monarch = 0x4000,
        CoVassals = 0x1000000,
        AllegianceBroadcast = 0x2000000,
        FellowshipBroadcast = 0x4000000,
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RoomId(pub u32);

open_enum! {
    RoomType: u32 {
        Allegiance = 1,
        General = 2,
        Trade = 3,
        LookingForGroup = 4,
        Roleplay = 5,
        Society = 6,
        CelestialHand = 7,
        EldrytchWeb = 8,
        RadiantBlood = 9,
        Olthoi = 10,
    }
}

/// The rooms that a character may speak in, or 0.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Rooms {
    pub allegiance: RoomId,
    pub general: RoomId,
    pub trade: RoomId,
    pub lfg: RoomId,
    pub roleplay: RoomId,
    pub olthoi: RoomId,
    pub society: RoomId,
    pub celestial_hand: RoomId,
    pub eldrytch_web: RoomId,
    pub radiant_blood: RoomId,
}

/// A message of the chat rooms, which were a service of their own. ACE overstates both sizes by 8, and ignores ours.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct RoomMessage {
    pub message_size: u32,
    #[wire(before(tag: u32 = body.tag()))]
    pub blob_dispatch_type: u32,
    pub target_type: u32,
    pub target_id: u32,
    pub transport_type: u32,
    pub transport_id: u32,
    pub cookie: u32,
    pub payload_size: u32,
    #[wire(with = Tagged(tag))]
    pub body: RoomBody,
}

#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum RoomBody {
    Heard {
        room_id: RoomId,
        #[wire(with = Wide)]
        display_name: String,
        speech: RoomSpeech,
    } = 1,
    Say {
        context_id: u32,
        response_id: u32,
        method_id: u32,
        room_id: RoomId,
        speech: RoomSpeech,
    } = 3,
    Receipt {
        context_id: u32,
        response_id: u32,
        method_id: u32,
        h_result: u32,
    } = 5,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct RoomSpeech {
    #[wire(with = Wide)]
    pub text: String,
    pub extra_data_size: u32,
    pub speaker_id: Guid,
    pub h_result: u32,
    pub chat_type: RoomType,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Squelches {
    #[wire(with = Bucketed(Plain))]
    pub account_hash: Table<String, u32>,
    #[wire(with = Bucketed(Plain))]
    pub character_hash: Table<Guid, Squelch>,
    pub global_info: Squelch,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Squelch {
    /// A bit for each [`ChatMessageType`].
    pub filters: Vec<u32>,
    pub name: String,
    pub account: bool,
}
