//! What only a server's staff may do. ACE ignores anyone else in silence.

use super::pinged::{Check, checked};
use crate::game::request::{Heard, Lane, Plan, Request, Verdict};
use crate::game::{GameState, StaffAction};
use crate::net::messages::{GameAction, GameEvent, WeenieError};

pub(in crate::game) fn staff(state: GameState<'_>, action: StaffAction) -> Plan {
    let action = match action {
        StaffAction::JoinChannel(channel) => GameAction::AddChannel { channel },
        StaffAction::LeaveChannel(channel) => GameAction::RemoveChannel { channel },
        StaffAction::ListChannel(channel) => GameAction::ListChannels { channel },
        StaffAction::IndexChannels => GameAction::IndexChannels,
        StaffAction::Teleport(destination) => {
            let arrivals = state.interactions.arrivals;
            let action = GameAction::AdvocateTeleport { target_name: String::new(), destination };
            return Request::until(action, Lane::Parallel, move |state| state.interactions.arrivals > arrivals).send();
        }
    };
    let mut is_answered = false;
    let watch = move |heard: Heard<'_>, _: GameState<'_>| {
        use WeenieError::{YouHaveEnteredTheChannel, YouHaveLeftTheChannel};
        match heard.event()? {
            GameEvent::ChannelList { .. }
            | GameEvent::ChannelIndex { .. }
            | GameEvent::WeenieErrorWithString { r#type: YouHaveEnteredTheChannel | YouHaveLeftTheChannel, .. } => {
                is_answered = true
            }
            GameEvent::PingResponse if is_answered => return Some(Verdict::Done),
            GameEvent::PingResponse => return Some(Verdict::refused(WeenieError::YouCantUseThatChannel)),
            _ => {}
        }
        None
    };
    Request { watch: Box::new(watch), ..checked(action, Check::Nothing, |_| true) }.send()
}
