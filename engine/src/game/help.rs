//! What `/help` says.

/// A subject that `/help` explains apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum HelpTopic {
    House,
    Allegiance,
    Squelch,
    Death,
    Staff,
}

impl HelpTopic {
    pub(super) fn named(word: &str) -> Option<Self> {
        Some(match word.trim_start_matches(['/', '@']) {
            "house" | "hslist" => Self::House,
            "allegiance" | "motd" => Self::Allegiance,
            "squelch" | "unsquelch" | "filter" | "unfilter" => Self::Squelch,
            "death" | "consent" | "permit" | "corpse" | "die" => Self::Death,
            "staff" => Self::Staff,
            _ => return None,
        })
    }

    pub(super) fn text(self) -> &'static str {
        match self {
            Self::House => HOUSE,
            Self::Allegiance => ALLEGIANCE,
            Self::Squelch => SQUELCH,
            Self::Death => DEATH,
            Self::Staff => STAFF,
        }
    }
}

pub(super) const HELP: &str = "\
/t NAME, TEXT tells. /r replies, and /rt tells the same player again. /ts tells what is selected. /e emotes, as do *wave*, *dance* and the others that /emotes lists.
Channels: /f fellowship, /a allegiance, /p patron, /v vassals, /c covassals, /m monarch, /cg general, /ct trade, /clfg, /crp, /soc. /join and /leave one.
Recalls: /ls lifestone, /mp marketplace, /hr house, /hom mansion, /ah allegiance hometown, /pkarena, /pklarena.
Also /loc, /age, /birth, /afk [off], /friends [add|remove NAME], /title [NAME], /fillcomps [clear], /day, /lockui, /spellfilter, /saveoptions and /pklite.
There is more in /help house, /help allegiance, /help squelch, /help death and /help staff.
In the window, /log [NAME] starts and stops a log of the chat.
Any other command goes to the server. ACE lists its own for @acehelp.";

const HOUSE: &str = "\
To buy a house or pay its rent, use its sign. /house available apartment|cottage|villa|mansion lists those for sale, as does /hslist.
/house recall (/hr) takes you home, and /house mansion_recall (/hom, /hoa) to your monarch's.
/house open and /house close let anyone in, or only guests. /house hooks on|off shows or hides empty hooks.
/house guest add|remove NAME, /house guest remove_all|list|add_allegiance|remove_allegiance.
/house storage add|remove NAME, /house storage add_all|remove_all|list|add_allegiance|remove_allegiance.
/house boot NAME and /house boot_all send visitors away. /house abandon gives the house up.";

const ALLEGIANCE: &str = "\
/allegiance hometown (/ah) recalls. /allegiance info NAME describes a member. /allegiance broadcast TEXT (/ab) tells all of them.
/allegiance motd [set TEXT|clear], or /motd. /allegiance name [set TEXT|clear].
/allegiance officer [list|clear], /allegiance officer add LEVEL NAME, /allegiance officer remove NAME. The levels are 1, 2 and 3.
/allegiance title [list|clear], /allegiance title set LEVEL TEXT.
/allegiance boot [-account] NAME. /allegiance ban [list], /allegiance ban add|remove NAME.
/allegiance lock [check|on|off|toggle], /allegiance lock bypass [NAME|clear].
/allegiance chat on|off, /allegiance chat gag|ungag NAME, /allegiance chat kick NAME[, REASON].
/allegiance house [guest|storage open|close].";

const SQUELCH: &str = "\
/squelch NAME stops you hearing a player, and /unsquelch NAME undoes that. /squelch alone lists them.
Put -account before the name for all of that player's characters, or a kind such as -tell for that kind alone. -reply stands for whoever last sent you a tell.
/filter -KIND holds back a kind of chat from everyone, and /unfilter -KIND undoes that. /messagetypes lists the kinds.";

const DEATH: &str = "\
/corpse says where you last died outdoors. /die kills you.
/permit add|remove NAME lets a player loot your corpse. That player must first type /consent on.
/consent on|off says whether you take such permits. /consent who lists them, /consent remove NAME gives one back, and /consent clear all.";

const STAFF: &str = "\
These work only for a server's staff. /index lists your channels, and /clist CHANNEL who is listening.
/on CHANNEL and /off CHANNEL join and leave one. /advocate_teleport PLACE goes to map coordinates or to what /loc prints.";
