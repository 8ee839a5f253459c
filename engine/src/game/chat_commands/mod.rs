//! Reads a line from the chat box as the command that it stands for.

mod allegiance;
mod house;
mod lists;
mod words;

use super::{Audience, Command, GameState, Gesture, Information, LONGEST_LINE, RecallDestination, Refusal};
use super::{HelpTopic, ManagementStep, StaffAction};
use crate::net::messages::CharacterOption;
use crate::space::Location;
use words::split_first_word;

pub(super) fn parse(state: GameState<'_>, line: &str) -> Result<Command, Refusal> {
    let line = line.trim();
    if line.chars().count() > LONGEST_LINE {
        return Err(Refusal::LineTooLong);
    }
    if let Some(command) = line.strip_prefix(['/', '@']) {
        return parse_command(state, command);
    }
    let starred = line.strip_prefix('*').and_then(|rest| rest.strip_suffix('*'));
    Ok(match starred.and_then(|text| Gesture::typed(text, state.tables)) {
        Some(gesture) => Command::Gesture(gesture),
        None => Command::Speak(Audience::Local, line.into()),
    })
}

/// Whether a word after a slash is a command that the client itself knows.
pub fn is_built_in_command(state: GameState<'_>, word: &str) -> bool {
    // Some are commands only with words after them, and others only with none.
    [word.into(), format!("{word} x")]
        .iter()
        .any(|line| !matches!(parse_command(state, line), Ok(Command::ServerCommand(_))))
}

fn parse_command(state: GameState<'_>, line: &str) -> Result<Command, Refusal> {
    let (verb, rest) = split_first_word(line);
    if let Some((audience, _)) = Audience::SPOKEN_TO.iter().find(|(_, words)| words.contains(&verb.as_str())) {
        return Ok(Command::Speak(*audience, rest.into()));
    }
    let (choice, name) = split_first_word(rest);
    let tell = |to: Option<&str>, text: &str| {
        let to = to.ok_or(Refusal::NobodyToTell)?;
        Ok(Command::Tell { to: to.trim().into(), text: text.trim().into() })
    };
    let toggle = |option| Command::SetOption(option, !state.sheet.options().has(option));
    Ok(match (verb.as_str(), choice.as_str()) {
        ("help" | "?", "") => Command::Show(Information::Help),
        ("emotes", _) => Command::Show(Information::Emotes),
        ("loc", _) => Command::Show(Information::Location),
        ("age", _) => Command::Show(Information::Age),
        ("birth", _) => Command::Show(Information::Birth),
        ("help" | "?", topic) => match HelpTopic::named(topic) {
            Some(topic) => Command::Show(Information::HelpOn(topic)),
            None => Command::ServerCommand(line.into()),
        },
        ("corpse" | "cor", _) => Command::Show(Information::Corpse),
        ("title", _) => lists::title(state, rest)?,
        ("motd", _) => allegiance::motd(rest),
        ("allegiance" | "all", _) => allegiance::parse(rest)?,
        ("ab", _) => Command::ManageAllegiance(ManagementStep::Broadcast(rest.into())),
        ("house" | "hou", _) => house::parse(rest)?,
        ("hslist", _) => house::available(rest)?,
        ("ts", _) => {
            Command::TellObject { to: state.interactions.selected.ok_or(Refusal::NothingChosen)?, text: rest.into() }
        }
        ("t" | "tell" | "w" | "whisper", _) => {
            // A name may have spaces, so a comma ends it.
            let parts = rest.split_once(',').or_else(|| rest.split_once(' '));
            let (to, text) = parts.ok_or(Refusal::Usage("/tell NAME, TEXT"))?;
            return tell(Some(to), text);
        }
        ("r" | "reply", _) => return tell(state.interactions.last_teller.as_deref(), rest),
        ("rt" | "retell", _) => return tell(state.interactions.last_told.as_deref(), rest),
        ("e" | "em" | "emote" | "me", _) if !rest.is_empty() => Command::Emote(rest.into()),
        ("ls" | "lif" | "lifestone", _) => Command::Recall(RecallDestination::Lifestone),
        ("mp" | "mar" | "marketplace", _) => Command::Recall(RecallDestination::Marketplace),
        ("hr" | "hor", _) => Command::Recall(RecallDestination::House),
        ("hom" | "hoa", _) => Command::Recall(RecallDestination::Mansion),
        ("ah" | "alh", _) => Command::Recall(RecallDestination::Hometown),
        ("pkarena" | "pka", _) => Command::Recall(RecallDestination::PkArena),
        ("pklarena" | "pla", _) => Command::Recall(RecallDestination::PklArena),
        ("friends", "" | "online") => Command::Show(Information::Friends),
        ("friends", "remove") if name.eq_ignore_ascii_case("-all") => Command::RemoveAllFriends,
        ("friends", "add" | "remove") if !name.is_empty() => {
            Command::SetFriend { name: name.into(), is_on: choice == "add" }
        }
        ("friends", _) => return Err(Refusal::Usage("/friends add NAME, or /friends remove NAME")),
        ("permit", "add" | "remove") if !name.is_empty() => {
            Command::SetCorpsePermit { name: name.into(), is_on: choice == "add" }
        }
        ("permit", _) => return Err(Refusal::Usage("/permit add NAME, or /permit remove NAME")),
        ("consent", _) => lists::consent(rest)?,
        ("squelch" | "unsquelch", _) => lists::squelch(state, rest, verb == "squelch")?,
        ("filter" | "unfilter", _) => lists::filter(rest, verb == "filter")?,
        ("messagetypes" | "msgtypes", _) => Command::Show(Information::MessageTypes),
        ("join" | "leave", room) => lists::listen(room, verb == "join")?,
        ("day", _) => toggle(CharacterOption::AlwaysDaylightOutdoors),
        ("lockui", _) => toggle(CharacterOption::LockUI),
        ("spellfilter", _) => lists::spell_filter(rest)?,
        ("saveoptions", _) => Command::SaveOptions,
        ("index", _) => Command::Staff(StaffAction::IndexChannels),
        ("clist", _) => lists::staff_channel(rest, StaffAction::ListChannel)?,
        ("on", _) => lists::staff_channel(rest, StaffAction::JoinChannel)?,
        ("off", _) => lists::staff_channel(rest, StaffAction::LeaveChannel)?,
        ("advocate_teleport", _) => {
            let place: Location = rest.parse().map_err(|_| Refusal::Usage("/advocate_teleport 42.1N, 33.6E"))?;
            Command::Staff(StaffAction::Teleport(place.position()))
        }
        ("afk", "msg") => Command::SetAfkMessage(name.into()),
        ("afk", _) => Command::SetAfk(choice != "off"),
        ("pklite" | "pkl", _) => Command::EnterPkLite,
        ("fillcomps", "") => Command::FillComponents,
        ("fillcomps", "clear") => Command::ClearComponentLevels,
        ("fillcomps", _) => return Err(Refusal::Usage("/fillcomps, or /fillcomps clear")),
        ("die", "now") => Command::Die,
        ("die", _) => return Err(Refusal::DeathNotConfirmed),
        _ => Command::ServerCommand(line.into()),
    })
}
