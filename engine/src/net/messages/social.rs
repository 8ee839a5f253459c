//! Friends, fellowships and allegiances, and the questions that a player is asked.

use super::prelude::*;

open_enum! {
    /// What a list of friends means.
    FriendsUpdateTypeFlag: u32 {
        FullList = 0,
        FriendAdded = 1,
        FriendRemoved = 2,
        FriendStatusChanged = 4,
    }
}

/// A character on the player's list of friends.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Friend {
    pub friend_id: Guid,
    pub online: bool,
    pub appear_offline: bool,
    pub name: String,
    pub out_friends: Vec<Guid>,
    pub in_friends: Vec<Guid>,
}

/// A fellowship and its members.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Fellowship {
    #[wire(with = Bucketed(Plain))]
    pub members: Table<Guid, Fellow>,
    pub name: String,
    pub leader_id: Guid,
    pub share_xp: bool,
    pub even_xp_split: bool,
    pub open: bool,
    pub locked: bool,
    /// When each left.
    #[wire(with = Bucketed(Plain))]
    pub recently_departed: Table<Guid, i32>,
    #[wire(with = Bucketed(Plain))]
    pub locks: Table<String, FellowshipLock>,
}

/// A member of a fellowship.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Fellow {
    pub xp_cached: u32,
    pub lum_cached: u32,
    pub level: u32,
    pub max_health: u32,
    pub max_stamina: u32,
    pub max_mana: u32,
    pub current_health: u32,
    pub current_stamina: u32,
    pub current_mana: u32,
    /// Not 0 if loot is shared. ACE uses several values.
    pub share_loot: u32,
    pub name: String,
}

/// A lock that a quest has put on a fellowship.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct FellowshipLock {
    pub unknown: [u32; 3],
    pub timestamp: u32,
    pub sequence: u32,
}

open_enum! {
    /// What has changed about a fellow.
    FellowUpdateType: u32 {
        Undef = 0,
        Full = 1,
        Stats = 2,
        Vitals = 3,
    }
}

/// The part of an allegiance that one member sees: its monarch, patron and vassals.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Allegiance {
    pub total_members: u32,
    pub total_vassals: u32,
    #[wire(before(record_count: u16 = records.len() + usize::from(monarch_data.is_some())))]
    pub old_version: u16,
    #[wire(with = Bucketed(Plain))]
    pub officers: Table<Guid, AllegianceOfficerLevel>,
    pub officer_titles: Vec<String>,
    pub monarch_broadcast_time: u32,
    pub monarch_broadcasts_today: u32,
    pub spokes_broadcast_time: u32,
    pub spokes_broadcasts_today: u32,
    pub motd: String,
    pub motd_set_by: String,
    pub chat_room_id: RoomId,
    pub bindpoint: Position,
    pub allegiance_name: String,
    pub name_last_set_time: u32,
    pub is_locked: bool,
    pub approved_vassal: Guid,
    #[wire(when = record_count > 0)]
    pub monarch_data: Option<Member>,
    #[wire(with = Exactly(record_count.saturating_sub(1), Plain))]
    pub records: Vec<Vassal>,
}

open_enum! {
    /// The rank of an allegiance's officer.
    AllegianceOfficerLevel: u32 {
        Undef = 0,
        Speaker = 1,
        Seneschal = 2,
        Castellan = 3,
    }
}

/// A member of an allegiance, and its patron.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Vassal {
    pub tree_parent: Guid,
    pub allegiance_data: Member,
}

flags! {
    /// The state of an allegiance's member, and which of its fields are present.
    AllegianceIndex: u32 {
        UNDEFINED = 0x0 as "Undefined",
        LOGGED_IN = 0x1 as "LoggedIn",
        UPDATE = 0x2 as "Update",
        HAS_ALLEGIANCE_AGE = 0x4 as "HasAllegianceAge",
        HAS_PACKED_LEVEL = 0x8 as "HasPackedLevel",
        MAY_PASSUP_EXPERIENCE = 0x10 as "MayPassupExperience",
    }
}

/// A member of an allegiance.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Member {
    pub character_id: Guid,
    pub xp_cached: u32,
    pub xp_tithed: u32,
    pub flags: AllegianceIndex,
    pub gender: u8,
    pub heritage: u8,
    pub rank: u16,
    #[wire(flag(flags, AllegianceIndex::HAS_PACKED_LEVEL))]
    pub level: Option<u32>,
    pub loyalty: u16,
    pub leadership: u16,
    /// Without `HAS_ALLEGIANCE_AGE`, which ACE always sets, this and the next are one 64-bit time online.
    pub time_online: u32,
    pub allegiance_age: u32,
    pub name: String,
}

open_enum! {
    /// What to do with an allegiance's lock against new members.
    AllegianceLockAction: u32 {
        Undef = 0,
        Off = 1,
        On = 2,
        Toggle = 3,
        Check = 4,
        CheckApproved = 5,
        ClearApproved = 6,
    }
}

open_enum! {
    /// What to do with an allegiance's rights in its monarch's house.
    AllegianceHouseAction: u32 {
        Undef = 0,
        Help = 1,
        GuestOpen = 2,
        GuestClose = 3,
        StorageOpen = 4,
        StorageClose = 5,
    }
}

/// The numbers that ACE has two names for.
#[expect(non_upper_case_globals)]
impl AllegianceHouseAction {
    pub const CheckStatus: Self = Self::Help;
}

open_enum! {
    /// What a question to the player is about.
    ConfirmationType: u32 {
        Undefined = 0,
        SwearAllegiance = 1,
        AlterSkill = 2,
        AlterAttribute = 3,
        Fellowship = 4,
        CraftInteraction = 5,
        Augmentation = 6,
        YesNo = 7 as "Yes_No",
    }
}
