//! Words for the numbers by which a server refuses, or tells of something.

use crate::net::messages::WeenieError;

/// `{}` stands for the text that comes with the number.
const REFUSALS: &[(u32, &str)] = &[
    (0x00F, "The spell went wrong."),
    (0x01D, "You are too busy."),
    (0x01E, "{} is too busy to take a gift."),
    (0x029, "That cannot be picked up."),
    (0x02A, "You cannot carry that much."),
    (0x02B, "{} cannot carry any more."),
    (0x036, "That was cut short."),
    (0x037, "It has gone."),
    (0x038, "There is no such thing."),
    (0x039, "You cannot get there."),
    (0x03A, "The dead cannot do that."),
    (0x051, "You cannot affect {}, as you are not a player killer."),
    (0x052, "You cannot affect {}, who is not a player killer."),
    (0x053, "You cannot affect {}, who is another kind of player killer."),
    (0x3EE, "The container is closed."),
    (0x3EF, "{} is not taking gifts."),
    (0x3F0, "It does not go there."),
    (0x3F2, "There is no room there."),
    (0x3F3, "Something that you wear is in the way."),
    (0x3FC, "You cannot cast that spell."),
    (0x3FE, "You do not know that spell."),
    (0x3FF, "The spell does not suit that target."),
    (0x400, "You lack some of the spell's components."),
    (0x401, "You have too little mana."),
    (0x402, "Your spell fizzled."),
    (0x407, "That spell cannot be cast outdoors."),
    (0x408, "That spell cannot be cast indoors."),
    (0x40B, "You have sworn allegiance already."),
    (0x410, "You cannot swear to someone of that level."),
    (0x414, "You are not in an allegiance."),
    (0x417, "They are ignoring requests to join a fellowship."),
    (0x41D, "Only the fellowship's leader can do that."),
    (0x41E, "Your fellowship is full."),
    (0x420, "Your level is too low."),
    (0x426, "That is attuned to you."),
    (0x427, "Those stacks are not alike."),
    (0x42C, "You have no target."),
    (0x437, "You do not meet the recipe's requirements."),
    (0x43A, "You must be at peace to trade."),
    (0x43B, "You are not trained in that craft."),
    (0x44C, "They are ignoring requests to trade."),
    (0x44E, "You are too far away to trade."),
    (0x44F, "One of you is trading already."),
    (0x453, "That is being traded."),
    (0x455, "Both of you must be at peace to trade."),
    (0x45C, "Player killers cannot use that portal."),
    (0x45D, "Only player killers can use that portal."),
    (0x468, "Your skill is too low."),
    (0x46A, "{} does not want that."),
    (0x474, "You must finish a quest to use that portal."),
    (0x48E, "Your offer of allegiance was ignored."),
    (0x48F, "A question is waiting for its answer."),
    (0x498, "You moved too far."),
    (0x4A7, "You have been teleported too recently."),
    (0x4AA, "Players cannot use that portal."),
    (0x4AB, "You are not powerful enough for that portal."),
    (0x4AC, "You are too powerful for that portal."),
    (0x4AF, "It is unlocked already."),
    (0x4B0, "That has no lock."),
    (0x4B2, "The key does not fit."),
    (0x4B4, "You are not trained in lockpicking."),
    (0x4BE, "That is not yours."),
    (0x4C3, "You cannot salvage what is being traded."),
    (0x4CC, "You have fought a player too recently."),
    (0x4CE, "{} cannot take that just now."),
    (0x4DB, "They declined to join your fellowship."),
    (0x4EB, "You cannot do that in the air."),
    (0x4FC, "You are not trained in healing."),
    (0x4FE, "That cannot be healed."),
    (0x4FF, "{} is at full health."),
    (0x506, "You cannot do that while trading."),
    (0x519, "That fellowship is locked."),
    (0x528, "The fellowship is locked."),
    (0x52A, "That is no tool for salvaging."),
    (0x52B, "That player is not available."),
    (0x535, "You lack the authority in your allegiance."),
    (0x54C, "Your allegiance has no hometown."),
    (0x54D, "The {} is in use."),
    (0x550, "The target is out of range."),
    (0x55D, "You must leave the training academy first."),
    (0x584, "You cannot carry any more of those."),
    (0x591, "You cannot use that portal with a vitae penalty."),
];

/// Plain news comes by the same road. Some is not worth a line.
const NEWS: &[(u32, Option<&str>)] = &[
    (0x000, None),
    (0x03C, None),
    (0x04A, Some("You have killed yourself.")),
    (0x451, Some("The trade is closed.")),
    (0x4F1, Some("You are a player killer again.")),
    (0x4F2, Some("For a while you are not a player killer.")),
    (0x502, Some("The lifestone's magic protects you.")),
    (0x504, Some("You are no longer a player killer.")),
    (0x508, Some("You are now a player killer lite.")),
    (0x50B, Some("{} is now an open fellowship.")),
    (0x50C, Some("{} is now a closed fellowship.")),
    (0x50D, Some("{} now leads the fellowship.")),
    (0x50E, Some("You have passed the lead to {}.")),
    (0x51B, None),
    (0x51C, None),
    (0x51D, None),
    (0x529, Some("The trade is complete.")),
];

impl WeenieError {
    pub(super) fn is_news(self) -> bool {
        NEWS.iter().any(|(number, _)| *number == u32::from(self))
    }

    /// `subject` is the text that came with it, if any did. `None` if there is nothing to tell.
    pub fn sentence(self, subject: &str) -> Option<String> {
        let (number, subject) = (u32::from(self), if subject.is_empty() { "That one" } else { subject });
        let known = REFUSALS
            .iter()
            .map(|(number, words)| (*number, Some(*words)))
            .chain(NEWS.iter().copied())
            .find(|it| it.0 == number);
        known.map_or(Some(format!("The server refused, with error {number:#06X}.")), |(_, words)| {
            Some(words?.replace("{}", subject))
        })
    }
}
