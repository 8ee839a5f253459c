//! Hands each of a player's actions to its handler.

use super::ServerWorld;
use crate::net::messages::{
    CombatMode, GameAction, GameAction::*, GameEvent, PluginAnswer, ServerMessage, WeenieError,
};
use crate::space::Guid;

impl ServerWorld {
    pub(super) fn dispatch(&mut self, player: Guid, action: GameAction) {
        if !self.sessions.contains_key(&player) {
            return;
        }
        match action {
            LoginComplete => self.finish_teleport(player),
            AutonomousPosition(report) => self.accept_position(player, &report),
            MoveToState { raw_motion_state, report } => self.accept_keys(player, &raw_motion_state, &report),
            Jump(jump) => self.accept_jump(player, &jump),
            TeleToLifestone => self.recall(player),
            Talk { message } => self.talk(player, message),
            Emote { message: text } => self.send_in_earshot(player, |sender_name| ServerMessage::EmoteText {
                sender_id: player,
                sender_name,
                text,
            }),
            SoulEmote { message: text } => self.send_in_earshot(player, |sender_name| ServerMessage::SoulEmote {
                sender_id: player,
                sender_name,
                text,
            }),
            Tell { message, target_name } => self.relay_tell(player, &target_name, message),
            ChatChannel { channel, message } => self.speak_on(player, channel, &message),
            Use { object_id } => self.use_object(player, object_id),
            UseWithTarget { object_id, target_id } => self.use_on(player, object_id, target_id),
            IdentifyObject { object_id } => self.appraise(player, object_id),
            SetInscription { object_id, inscription } => self.inscribe(player, object_id, inscription),
            NoLongerViewingContents { .. } => self.close_container(player),
            CreateTinkeringTool { tool_id, items } => self.salvage(player, tool_id, &items),
            BookPageData { object_id, .. }
            | BookModifyPage { object_id, .. }
            | BookAddPage { object_id }
            | BookDeletePage { object_id, .. } => {
                self.handle_book(player, object_id, action);
            }
            Buy(purchase) => self.buy(player, purchase.object_id, &purchase.items),
            Sell { object_id, items } => self.sell(player, object_id, &items),
            OpenTradeNegotiations { object_id } => self.open_trade(player, object_id),
            AddToTrade { .. } | AcceptTrade(_) | DeclineTrade | ResetTrade | CloseTradeNegotiations => {
                self.handle_trade_action(player, &action);
            }
            ChangeCombatMode { mode } => self.change_combat_mode(player, mode),
            QueryHealth { object_id } => self.send_health(player, object_id),
            TargetedMeleeAttack { object_id, power, .. } => self.attack(player, object_id, CombatMode::Melee, power),
            TargetedMissileAttack { object_id, accuracy, .. } => {
                self.attack(player, object_id, CombatMode::Missile, accuracy)
            }
            CancelAttack => self.cancel_attack(player),
            CastTargetedSpell { object_id, spell_id } => self.cast(player, spell_id.id, Some(object_id), None),
            CastUntargetedSpell { spell_id } => self.cast(player, spell_id.id, None, None),
            RemoveSpell { spell_id } => self.forget_spell(player, spell_id),
            Suicide => self.die(player, GameEvent::WeenieError { r#type: WeenieError::YouKilledYourself }),
            RaiseAttribute { .. } | RaiseVital { .. } | RaiseSkill { .. } | TrainSkill { .. } => {
                self.advance(player, &action)
            }
            ConfirmationResponse { r#type, context, accepted } => {
                self.handle_confirmation(player, r#type, context, accepted)
            }
            QueryPluginListResponse { plugin_list, .. } => {
                self.send_system_chat(player, format!("Plugins: {}", plugin_list.replace('\n', ", ")))
            }
            QueryPluginResponse(plugin) => {
                let PluginAnswer { success, plugin_name, author, .. } = *plugin;
                let answer = if success { format!("is running, by {author}") } else { "is not running".into() };
                self.send_system_chat(player, format!("{plugin_name} {answer}"))
            }
            PingRequest => self.send_event(player, GameEvent::PingResponse),
            other => {
                // Each handler gives back an action that is not its own, and the next one tries it.
                self.handle_inventory_action(player, other)
                    .and_then(|action| self.handle_preference_action(player, action))
                    .and_then(|action| self.handle_fellowship_action(player, action))
                    .and_then(|action| self.handle_house_action(player, action))
                    .and_then(|action| self.handle_management_action(player, action))
                    .and_then(|action| self.handle_chess_action(player, action))
                    .and_then(|action| self.handle_standing_action(player, action))
                    .and_then(|action| self.handle_social_action(player, action));
            }
        }
    }
}
