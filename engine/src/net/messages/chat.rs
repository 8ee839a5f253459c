//! Kinds of speech, channels, chat rooms and squelches.

use super::prelude::*;

open_enum! {
    /// The kind of a line of chat, which decides its colour.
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
        ChannelSend = 9,
        Social = 10,
        SocialSend = 11,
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
        X1B = 27 as "x1B",
        X1C = 28 as "x1C",
        X1D = 29 as "x1D",
        X1E = 30 as "x1E",
        AdminTell = 31,
    }
}

/// A line that is said to one player.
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
    /// A channel of the game's own, as opposed to a chat room.
    Channel: u32 {
        Undef = 0x0,
        Abuse = 0x1,
        Admin = 0x2,
        Audit = 0x4,
        Advocate1 = 0x8,
        Advocate2 = 0x10,
        Advocate3 = 0x20,
        QA1 = 0x40,
        QA2 = 0x80,
        Debug = 0x100,
        Sentinel = 0x200,
        Help = 0x400,
        AllBroadcast = 0x401,
        ValidChans = 0x73F,
        Fellow = 0x800,
        Vassals = 0x1000,
        Patron = 0x2000,
        Monarch = 0x4000,
        AlArqas = 0x8000,
        Holtburg = 0x10000,
        Lytelthorpe = 0x20000,
        Nanto = 0x40000,
        Rithwic = 0x80000,
        Samsur = 0x100000,
        Shoushi = 0x200000,
        Yanshi = 0x400000,
        Yaraq = 0x800000,
        TownChans = 0xFF8000,
        CoVassals = 0x1000000,
        AllegianceBroadcast = 0x2000000,
        FellowBroadcast = 0x4000000,
        SocietyCelHanBroadcast = 0x8000000,
        SocietyEldWebBroadcast = 0x10000000,
        SocietyRadBloBroadcast = 0x20000000,
        Olthoi = 0x40000000,
        GhostChans = 0x7F007800,
        AllChans = 0x7F007F3F,
    }
}

/// The number of a chat room.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RoomId(pub u32);

open_enum! {
    /// The kind of a chat room.
    ChatType: u32 {
        Undef = 0,
        Allegiance = 1,
        General = 2,
        Trade = 3,
        LFG = 4,
        Roleplay = 5,
        Society = 6,
        SocietyCelHan = 7,
        SocietyEldWeb = 8,
        SocietyRadBlo = 9,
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

/// What a [`RoomMessage`] carries.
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

/// A line in a chat room, and who said it.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct RoomSpeech {
    #[wire(with = Wide)]
    pub text: String,
    pub extra_data_size: u32,
    pub speaker_id: Guid,
    pub h_result: u32,
    pub chat_type: ChatType,
}

flags! {
    /// The kinds of chat that are squelched.
    SquelchMask: u32 {
        NONE = 0x0 as "None",
        SPEECH = 0x4 as "Speech",
        TELL = 0x8 as "Tell",
        COMBAT = 0x40 as "Combat",
        MAGIC = 0x80 as "Magic",
        EMOTE = 0x1000 as "Emote",
        APPRAISAL = 0x10000 as "Appraisal",
        SPELLCASTING = 0x20000 as "Spellcasting",
        ALLEGIANCE = 0x40000 as "Allegiance",
        FELLOWSHIP = 0x80000 as "Fellowship",
        COMBAT_ENEMY = 0x200000 as "CombatEnemy",
        COMBAT_SELF = 0x400000 as "CombatSelf",
        RECALL = 0x800000 as "Recall",
        CRAFT = 0x1000000 as "Craft",
        SALVAGING = 0x2000000 as "Salvaging",
        COMBINED = 0x3EF10CC as "Combined",
        ALL_CHANNELS = 0xFFFFFFFF as "AllChannels",
    }
}

/// Whom and what a player does not want to hear.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Squelches {
    #[wire(with = Bucketed(Plain))]
    pub account_hash: Table<String, u32>,
    #[wire(with = Bucketed(Plain))]
    pub character_hash: Table<Guid, Squelch>,
    pub global_info: Squelch,
}

/// One character that is not heard, or the kinds of chat that are heard from nobody.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Squelch {
    pub filters: Vec<SquelchMask>,
    pub name: String,
    pub account: bool,
}
