//! What a player in the world does, inside [`ClientMessage::GameAction`].

use super::prelude::*;

/// What a player in the world asks of the server.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum GameAction {
    // Moving
    LoginComplete = 0x00A1,
    Jump(Jump) = 0xF61B,
    MoveToState {
        raw_motion_state: RawMotionState,
        report: PositionReport,
    } = 0xF61C,
    AutonomousPosition(PositionReport) = 0xF753,
    TeleToLifestone = 0x0063,
    TeleToHouse = 0x0262,
    TeleToMansion = 0x0278,
    TeleToMarketPlace = 0x028D,
    TeleToPkArena = 0x0027,
    TeleToPklArena = 0x0026,
    RecallAllegianceHometown = 0x02AB,
    AdvocateTeleport {
        target_name: String,
        destination: Position,
    } = 0x00D6,
    // Answers to an administrator's questions about plugins, which ACE only names
    QueryPluginListResponse {
        context_id: u32,
        plugin_list: String,
    } = 0x02AF,
    QueryPluginResponse {
        context_id: u32,
        success: bool,
        plugin_name: String,
        author: String,
        email: String,
        webpage: String,
    } = 0x02B2,
    // Speaking
    Talk {
        message: String,
    } = 0x0015,
    TalkDirect {
        message: String,
        target_id: Guid,
    } = 0x0032,
    Tell {
        message: String,
        target_name: String,
    } = 0x005D,
    Emote {
        message: String,
    } = 0x01DF,
    SoulEmote {
        message: String,
    } = 0x01E1,
    ChatChannel {
        channel: Channel,
        message: String,
    } = 0x0147,
    AddChannel {
        channel: Channel,
    } = 0x0145,
    RemoveChannel {
        channel: Channel,
    } = 0x0146,
    ListChannels {
        channel: Channel,
    } = 0x0148,
    IndexChannels = 0x0149,
    SetAfkMode {
        afk: bool,
    } = 0x000F,
    SetAfkMessage {
        message: String,
    } = 0x0010,
    ModifyCharacterSquelch {
        add: bool,
        object_id: Guid,
        character_name: String,
        r#type: ChatMessageType,
    } = 0x0058,
    ModifyAccountSquelch {
        add: bool,
        character_name: String,
    } = 0x0059,
    ModifyGlobalSquelch {
        add: bool,
        r#type: ChatMessageType,
    } = 0x005B,
    // Things
    Use {
        object_id: Guid,
    } = 0x0036,
    UseWithTarget {
        object_id: Guid,
        target_id: Guid,
    } = 0x0035,
    IdentifyObject {
        object_id: Guid,
    } = 0x00C8,
    QueryItemMana {
        object_id: Guid,
    } = 0x0263,
    PutItemInContainer {
        object_id: Guid,
        container_id: Guid,
        slot_index: u32,
    } = 0x0019,
    GetAndWieldItem {
        object_id: Guid,
        slot: EquipMask,
    } = 0x001A,
    DropItem {
        object_id: Guid,
    } = 0x001B,
    GiveObjectRequest {
        target_id: Guid,
        object_id: Guid,
        amount: i32,
    } = 0x00CD,
    StackableMerge {
        object_id: Guid,
        target_id: Guid,
        amount: i32,
    } = 0x0054,
    StackableSplitToContainer {
        object_id: Guid,
        container_id: Guid,
        slot_index: u32,
        amount: i32,
    } = 0x0055,
    StackableSplitTo3D {
        object_id: Guid,
        amount: i32,
    } = 0x0056,
    StackableSplitToWield {
        object_id: Guid,
        slot: EquipMask,
        amount: i32,
    } = 0x019B,
    NoLongerViewingContents {
        object_id: Guid,
    } = 0x0195,
    SetInscription {
        object_id: Guid,
        inscription: String,
    } = 0x00BF,
    CreateTinkeringTool {
        tool_id: Guid,
        items: Vec<Guid>,
    } = 0x027D,
    BookData {
        object_id: Guid,
    } = 0x00AA,
    BookPageData {
        object_id: Guid,
        page_num: i32,
    } = 0x00AE,
    BookModifyPage {
        object_id: Guid,
        page_num: i32,
        page_text: String,
    } = 0x00AB,
    BookAddPage {
        object_id: Guid,
    } = 0x00AC,
    BookDeletePage {
        object_id: Guid,
        page_num: i32,
    } = 0x00AD,
    // Buying and trading
    Buy(Purchase) = 0x005F,
    Sell {
        object_id: Guid,
        items: Vec<ItemProfile>,
    } = 0x0060,
    OpenTradeNegotiations {
        object_id: Guid,
    } = 0x01F6,
    CloseTradeNegotiations = 0x01F7,
    AddToTrade {
        object_id: Guid,
        slot_index: u32,
    } = 0x01F8,
    AcceptTrade(Trade) = 0x01FA,
    DeclineTrade = 0x01FB,
    ResetTrade = 0x0204,
    // Fighting
    ChangeCombatMode {
        mode: CombatMode,
    } = 0x0053,
    TargetedMeleeAttack {
        object_id: Guid,
        height: AttackHeight,
        power: f32,
    } = 0x0008,
    TargetedMissileAttack {
        object_id: Guid,
        height: AttackHeight,
        accuracy: f32,
    } = 0x000A,
    CancelAttack = 0x01B7,
    QueryHealth {
        object_id: Guid,
    } = 0x01BF,
    CastUntargetedSpell {
        spell_id: LayeredSpell,
    } = 0x0048,
    CastTargetedSpell {
        object_id: Guid,
        spell_id: LayeredSpell,
    } = 0x004A,
    EnterPkLite = 0x028F,
    Suicide = 0x0279,
    // The character
    RaiseAttribute {
        r#type: PropertyAttribute,
        experience: u32,
    } = 0x0045,
    RaiseVital {
        r#type: PropertyAttribute2nd,
        experience: u32,
    } = 0x0044,
    RaiseSkill {
        skill: Skill,
        experience: u32,
    } = 0x0046,
    TrainSkill {
        skill: Skill,
        credits: u32,
    } = 0x0047,
    RemoveSpell {
        spell_id: LayeredSpell,
    } = 0x01A8,
    TitleSet {
        title_id: TitleId,
    } = 0x002C,
    QueryAge {
        object_id: Guid,
    } = 0x01C2,
    QueryBirth {
        object_id: Guid,
    } = 0x01C4,
    FinishBarber(Box<BarberAppearance>) = 0x0311,
    AbandonContract {
        contract_id: ContractId,
    } = 0x0316,
    ConfirmationResponse {
        r#type: ConfirmationType,
        context: u32,
        accepted: bool,
    } = 0x0275,
    PingRequest = 0x01E9,
    // Settings
    SetSingleCharacterOption {
        option: CharacterOption,
        value: bool,
    } = 0x0005,
    SetCharacterOptions(Box<SavedOptions>) = 0x01A1,
    AddShortCut(Shortcut) = 0x019C,
    RemoveShortCut {
        index: u32,
    } = 0x019D,
    AddSpellFavorite {
        spell_id: LayeredSpell,
        index: u32,
        spell_bar: u32,
    } = 0x01E3,
    RemoveSpellFavorite {
        spell_id: LayeredSpell,
        spell_bar: u32,
    } = 0x01E4,
    SpellbookFilter {
        filters: SpellBookFilterOptions,
    } = 0x0286,
    SetDesiredComponentLevel {
        weenie_class_id: WeenieClassId,
        amount: u32,
    } = 0x0224,
    // Friends, and who may loot the player's corpse
    AddFriend {
        character_name: String,
    } = 0x0018,
    RemoveFriend {
        object_id: Guid,
    } = 0x0017,
    RemoveAllFriends = 0x0025,
    AddPlayerPermission {
        character_name: String,
    } = 0x0219,
    RemovePlayerPermission {
        character_name: String,
    } = 0x021A,
    DisplayPlayerConsentList = 0x0217,
    RemoveFromPlayerConsentList {
        character_name: String,
    } = 0x0218,
    ClearPlayerConsentList = 0x0216,
    // Fellowship
    FellowshipCreate {
        name: String,
        share_xp: bool,
    } = 0x00A2,
    FellowshipQuit {
        disband: bool,
    } = 0x00A3,
    FellowshipDismiss {
        object_id: Guid,
    } = 0x00A4,
    FellowshipRecruit {
        object_id: Guid,
    } = 0x00A5,
    FellowshipUpdateRequest {
        on: bool,
    } = 0x00A6,
    FellowshipAssignNewLeader {
        object_id: Guid,
    } = 0x0290,
    FellowshipChangeOpenness {
        open: bool,
    } = 0x0291,
    // Allegiance
    SwearAllegiance {
        object_id: Guid,
    } = 0x001D,
    BreakAllegiance {
        object_id: Guid,
    } = 0x001E,
    BreakAllegianceBoot {
        character_name: String,
        whole_account: bool,
    } = 0x0277,
    AllegianceUpdateRequest {
        on: bool,
    } = 0x001F,
    AllegianceInfoRequest {
        target_name: String,
    } = 0x027B,
    QueryAllegianceName = 0x0030,
    SetAllegianceName {
        name: String,
    } = 0x0033,
    ClearAllegianceName = 0x0031,
    QueryMotd = 0x0255,
    SetMotd {
        message: String,
    } = 0x0254,
    ClearMotd = 0x0256,
    ListAllegianceOfficers = 0x02A6,
    SetAllegianceOfficer {
        character_name: String,
        level: AllegianceOfficerLevel,
    } = 0x003B,
    RemoveAllegianceOfficer {
        character_name: String,
    } = 0x02A5,
    ClearAllegianceOfficers = 0x02A7,
    ListAllegianceOfficerTitles = 0x003D,
    SetAllegianceOfficerTitle {
        level: AllegianceOfficerLevel,
        title: String,
    } = 0x003C,
    ClearAllegianceOfficerTitles = 0x003E,
    ListAllegianceBans = 0x02A3,
    AddAllegianceBan {
        character_name: String,
    } = 0x02A1,
    RemoveAllegianceBan {
        character_name: String,
    } = 0x02A2,
    SetAllegianceApprovedVassal {
        character_name: String,
    } = 0x0040,
    AllegianceChatGag {
        character_name: String,
        on: bool,
    } = 0x0041,
    AllegianceChatBoot {
        character_name: String,
        reason: String,
    } = 0x02A0,
    DoAllegianceLockAction {
        action: AllegianceLockAction,
    } = 0x003F,
    DoAllegianceHouseAction {
        action: AllegianceHouseAction,
    } = 0x0042,
    // Housing
    HouseQuery = 0x021E,
    QueryLord {
        object_id: Guid,
    } = 0x0258,
    ListAvailableHouses {
        r#type: HouseType,
    } = 0x0270,
    BuyHouse {
        object_id: Guid,
        items: Vec<Guid>,
    } = 0x021C,
    RentHouse {
        object_id: Guid,
        items: Vec<Guid>,
    } = 0x0221,
    AbandonHouse = 0x021F,
    SetOpenHouseStatus {
        open: bool,
    } = 0x0247,
    SetHooksVisibility {
        visible: bool,
    } = 0x0266,
    RequestFullGuestList = 0x024D,
    AddPermanentGuest {
        character_name: String,
    } = 0x0245,
    RemovePermanentGuest {
        character_name: String,
    } = 0x0246,
    RemoveAllPermanentGuests = 0x025E,
    BootSpecificHouseGuest {
        character_name: String,
    } = 0x024A,
    BootEveryone = 0x025F,
    ChangeStoragePermission {
        character_name: String,
        allowed: bool,
    } = 0x0249,
    AddAllStoragePermission = 0x025C,
    RemoveAllStoragePermission = 0x024C,
    ModifyAllegianceGuestPermission {
        allowed: bool,
    } = 0x0267,
    ModifyAllegianceStoragePermission {
        allowed: bool,
    } = 0x0268,
    // Chess
    ChessJoin {
        board_id: Guid,
        side: ChessColor,
    } = 0x0269,
    ChessQuit = 0x026A,
    ChessMove {
        from: Square,
        to: Square,
    } = 0x026B,
    ChessMovePass = 0x026D,
    ChessStalemate {
        on: bool,
    } = 0x026E,
}
