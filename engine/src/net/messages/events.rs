//! What a server tells one player, inside [`ServerMessage::GameEvent`].

use super::prelude::*;

/// What a server tells one player.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum GameEvent {
    // The character
    PlayerDescription(Box<PlayerDescription>) = 0x0013,
    CharacterTitle {
        version: u32,
        display_title: TitleId,
        titles: Vec<TitleId>,
    } = 0x0029,
    UpdateTitle {
        title_id: TitleId,
        is_displayed: bool,
    } = 0x002B,
    QueryAgeResponse {
        target_name: String,
        age: String,
    } = 0x01C3,
    StartBarber(Box<BarberAppearance>) = 0x0075,
    SendClientContractTrackerTable(ContractList) = 0x0314,
    SendClientContractTracker {
        contract: ContractProgress,
        is_deleted: bool,
        is_displayed: bool,
    } = 0x0315,
    // Notices and questions
    PopupString {
        message: String,
    } = 0x0004,
    CommunicationTransientString {
        message: String,
    } = 0x02EB,
    WeenieError {
        r#type: WeenieError,
    } = 0x028A,
    WeenieErrorWithString {
        r#type: WeenieError,
        text: String,
    } = 0x028B,
    UseDone {
        failure_type: WeenieError,
    } = 0x01C7,
    CharacterConfirmationRequest {
        confirmation_type: ConfirmationType,
        context_id: u32,
        text: String,
    } = 0x0274,
    CharacterConfirmationDone {
        confirmation_type: ConfirmationType,
        context_id: u32,
    } = 0x0276,
    PingResponse = 0x01EA,
    MiscPortalStormBrewing {
        extent: f32,
    } = 0x02C9,
    MiscPortalStormImminent {
        extent: f32,
    } = 0x02CA,
    MiscPortalStorm = 0x02CB,
    MiscPortalStormSubsided = 0x02CC,
    // An administrator's questions about a player's plugins, which ACE only names
    AdminQueryPluginList {
        context_id: u32,
    } = 0x02AE,
    AdminQueryPlugin {
        context_id: u32,
        plugin_name: String,
    } = 0x02B1,
    AdminQueryPluginResponse(Box<PluginReport>) = 0x02B3,
    // Speech
    Tell(Tell) = 0x02BD,
    /// [`ServerMessage::SoulEmote`] as an event. ACE only names it.
    Emote {
        sender_id: Guid,
        sender_name: String,
        text: String,
    } = 0x01E2,
    ChannelBroadcast {
        channel: Channel,
        sender_name: String,
        message: String,
    } = 0x0147,
    ChannelList {
        listeners: Vec<String>,
    } = 0x0148,
    ChannelIndex {
        channels: Vec<String>,
    } = 0x0149,
    SetTurbineChatChannels(Rooms) = 0x0295,
    SetSquelchDb(Box<Squelches>) = 0x01F4,
    // Things
    InventoryPutObjInContainer {
        object_id: Guid,
        container_id: Guid,
        slot_index: u32,
        container_type: ContainerType,
    } = 0x0022,
    WieldObject {
        object_id: Guid,
        slot: EquipMask,
    } = 0x0023,
    InventoryPutObjectIn3D {
        object_id: Guid,
    } = 0x019A,
    InventoryServerSaveFailed {
        object_id: Guid,
        reason: WeenieError,
    } = 0x00A0,
    ViewContents {
        container_id: Guid,
        items: Vec<ContentProfile>,
    } = 0x0196,
    CloseGroundContainer {
        object_id: Guid,
    } = 0x0052,
    IdentifyObjectResponse(Box<Appraisal>) = 0x00C9,
    /// Retail's servers sent this. ACE only names it.
    ItemAppraiseDone {
        unknown: u32,
    } = 0x01CB,
    QueryItemManaResponse {
        object_id: Guid,
        mana: f32,
        success: bool,
    } = 0x0264,
    GetInscriptionResponse(Box<Inscription>) = 0x00C3,
    SalvageOperationsResult {
        skill: Skill,
        refused: Vec<Guid>,
        results: Vec<Salvage>,
        bonus_percent: i32,
    } = 0x02B4,
    BookDataResponse(Box<Book>) = 0x00B4,
    BookPageDataResponse {
        object_id: Guid,
        page: i32,
        page_data: Box<Page>,
    } = 0x00B8,
    BookModifyPageResponse {
        book_id: Guid,
        page_number: i32,
        success: bool,
    } = 0x00B5,
    BookAddPageResponse {
        book_id: Guid,
        page_number: i32,
        success: bool,
    } = 0x00B6,
    BookDeletePageResponse {
        book_id: Guid,
        page_number: i32,
        success: bool,
    } = 0x00B7,
    // Buying and trading
    VendorInfoEvent(Box<VendorInfo>) = 0x0062,
    RegisterTrade {
        initiator_id: Guid,
        partner_id: Guid,
        stamp: u64,
    } = 0x01FD,
    /// ACE only names this.
    OpenTrade {
        object_id: Guid,
    } = 0x01FE,
    CloseTrade {
        reason: EndTradeReason,
    } = 0x01FF,
    AddToTrade {
        object_id: Guid,
        side: TradeSide,
        slot_index: u32,
    } = 0x0200,
    /// ACE only names this.
    RemoveFromTrade {
        object_id: Guid,
        side: TradeSide,
    } = 0x0201,
    AcceptTrade {
        object_id: Guid,
    } = 0x0202,
    DeclineTrade {
        object_id: Guid,
    } = 0x0203,
    ResetTrade {
        object_id: Guid,
    } = 0x0205,
    TradeFailure {
        object_id: Guid,
        reason: WeenieError,
    } = 0x0207,
    ClearTradeAcceptance = 0x0208,
    // Fighting
    CombatCommenceAttack = 0x01B8,
    AttackDone {
        reason: WeenieError,
    } = 0x01A7,
    AttackerNotification(AttackerNotification) = 0x01B1,
    DefenderNotification(DefenderNotification) = 0x01B2,
    EvasionAttackerNotification {
        defender_name: String,
    } = 0x01B3,
    EvasionDefenderNotification {
        attacker_name: String,
    } = 0x01B4,
    VictimNotification {
        message: String,
    } = 0x01AC,
    KillerNotification {
        message: String,
    } = 0x01AD,
    UpdateHealth {
        object_id: Guid,
        health: f32,
    } = 0x01C0,
    // Magic
    MagicUpdateSpell {
        spell_id: LayeredSpell,
    } = 0x02C1,
    MagicRemoveSpell {
        spell_id: LayeredSpell,
    } = 0x01A8,
    MagicUpdateEnchantment(Enchantment) = 0x02C2,
    MagicUpdateMultipleEnchantments {
        enchantments: Vec<Enchantment>,
    } = 0x02C4,
    MagicRemoveEnchantment {
        spell_id: LayeredSpell,
    } = 0x02C3,
    MagicRemoveMultipleEnchantments {
        spells: Vec<LayeredSpell>,
    } = 0x02C5,
    MagicDispelEnchantment {
        spell_id: LayeredSpell,
    } = 0x02C7,
    MagicDispelMultipleEnchantments {
        spells: Vec<LayeredSpell>,
    } = 0x02C8,
    MagicPurgeEnchantments = 0x02C6,
    MagicPurgeBadEnchantments = 0x0312,
    // Friends, fellowship and allegiance
    FriendsListUpdate {
        friends: Vec<Friend>,
        r#type: FriendsUpdateTypeFlag,
    } = 0x0021,
    FellowshipFullUpdate(Box<Fellowship>) = 0x02BE,
    FellowshipUpdateFellow {
        object_id: Guid,
        fellow: Box<Fellow>,
        update_type: FellowUpdateType,
    } = 0x02C0,
    FellowshipFellowUpdateDone = 0x01C9,
    /// ACE only names this.
    FellowshipFellowStatsDone = 0x01CA,
    FellowshipQuit {
        object_id: Guid,
    } = 0x00A3,
    FellowshipDismiss {
        object_id: Guid,
    } = 0x00A4,
    FellowshipDisband = 0x02BF,
    AllegianceUpdate {
        rank: u32,
        profile: Box<Allegiance>,
    } = 0x0020,
    AllegianceAllegianceUpdateDone {
        failure_type: WeenieError,
    } = 0x01C8,
    /// ACE only names this.
    AllegianceUpdateAborted {
        failure_type: WeenieError,
    } = 0x0003,
    AllegianceInfoResponse {
        target_id: Guid,
        profile: Box<Allegiance>,
    } = 0x027C,
    AllegianceLoginNotification {
        character_id: Guid,
        is_logged_in: bool,
    } = 0x027A,
    // Housing
    HouseProfile {
        object_id: Guid,
        profile: Box<HouseProfile>,
    } = 0x021D,
    HouseData(Box<House>) = 0x0225,
    HouseStatus {
        notice_type: WeenieError,
    } = 0x0226,
    HouseTransaction {
        notice_type: WeenieError,
    } = 0x0259,
    UpdateRentTime {
        rent_time: u32,
    } = 0x0227,
    UpdateRentPayment {
        rent: Vec<Payment>,
    } = 0x0228,
    HouseUpdateRestrictions {
        sequence: u8,
        object_id: Guid,
        restrictions: Restrictions,
    } = 0x0248,
    UpdateHar(Box<GuestList>) = 0x0257,
    AvailableHouses {
        r#type: HouseType,
        cells: Vec<CellId>,
        total: i32,
    } = 0x0271,
    // Chess
    JoinGameResponse {
        board_id: Guid,
        side: ChessColor,
    } = 0x0281,
    StartGame {
        board_id: Guid,
        side: ChessColor,
    } = 0x0282,
    MoveResponse {
        board_id: Guid,
        result: ChessMoveResult,
    } = 0x0283,
    OpponentTurn {
        board_id: Guid,
        side: ChessColor,
        chess_move: ChessMove,
    } = 0x0284,
    OpponentStalemate {
        board_id: Guid,
        side: ChessColor,
        on: bool,
    } = 0x0285,
    GameOver {
        board_id: Guid,
        winner: ChessColor,
    } = 0x028C,
}

/// What an administrator is told of a player's plugin. The retail client uses none of it, so what each string means is
/// not known.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PluginReport {
    pub first: String,
    pub second: String,
    pub third: String,
    pub fourth: String,
    pub fifth: String,
}
