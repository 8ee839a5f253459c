//! Reads a line from the chat box as the command that it stands for.

use super::{Audience, Command, GameState, Gesture, Information, LONGEST_LINE, RecallDestination, Refusal};

pub(super) const HELP: &str = "\
/t NAME, TEXT tells. /r replies, and /rt tells the same player again. /e emotes, as do *wave*, *dance* and the others that /emotes lists.
Channels: /f fellowship, /a allegiance, /p patron, /v vassals, /c covassals, /m monarch, /cg general, /ct trade, /clfg, /crp, /soc.
Recalls: /ls lifestone, /mp marketplace, /hr house, /hom mansion, /ah allegiance hometown.
Also /loc, /age, /birth, /afk [off], /friends add|remove NAME, /squelch NAME, /unsquelch NAME, /permit add|remove NAME, /motd [TEXT], /pklite and /die.
Any other command goes to the server. ACE lists its own for @acehelp.";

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
    Ok(match (verb.as_str(), choice.as_str()) {
        ("help" | "?", "") => Command::Show(Information::Help),
        ("emotes", _) => Command::Show(Information::Emotes),
        ("loc", _) => Command::Show(Information::Location),
        ("age", _) => Command::Show(Information::Age),
        ("birth", _) => Command::Show(Information::Birth),
        ("motd", "") => Command::Show(Information::Motd),
        ("motd", _) => Command::SetMotd(rest.into()),
        ("t" | "tell" | "w" | "whisper", _) => {
            // A name may have spaces, so a comma ends it.
            let parts = rest.split_once(',').or_else(|| rest.split_once(' '));
            let (to, text) = parts.ok_or(Refusal::Usage("/tell NAME, TEXT"))?;
            return tell(Some(to), text);
        }
        ("r" | "reply", _) => return tell(state.interactions.last_teller.as_deref(), rest),
        ("rt" | "retell", _) => return tell(state.interactions.last_told.as_deref(), rest),
        ("e" | "em" | "emote" | "me", _) if !rest.is_empty() => Command::Emote(rest.into()),
        ("ls" | "lifestone", _) => Command::Recall(RecallDestination::Lifestone),
        ("mp" | "marketplace", _) => Command::Recall(RecallDestination::Marketplace),
        ("hr", _) | ("house", "recall") => Command::Recall(RecallDestination::House),
        ("hom", _) | ("house", "mansion_recall") => Command::Recall(RecallDestination::Mansion),
        ("ah", _) | ("allegiance", "hometown") => Command::Recall(RecallDestination::Hometown),
        ("friends", "add" | "remove") if !name.is_empty() => {
            Command::SetFriend { name: name.into(), is_on: choice == "add" }
        }
        ("friends", _) => return Err(Refusal::Usage("/friends add NAME, or /friends remove NAME")),
        ("permit", "add" | "remove") if !name.is_empty() => {
            Command::SetCorpsePermit { name: name.into(), is_on: choice == "add" }
        }
        ("permit", _) => return Err(Refusal::Usage("/permit add NAME, or /permit remove NAME")),
        ("squelch" | "unsquelch", "") => return Err(Refusal::Usage("/squelch NAME, or /unsquelch NAME")),
        ("squelch" | "unsquelch", _) => Command::SetSquelch { name: rest.into(), is_on: verb == "squelch" },
        ("afk", "msg") => Command::SetAfkMessage(name.into()),
        ("afk", _) => Command::SetAfk(choice != "off"),
        ("pklite", _) => Command::EnterPkLite,
        ("die", "now") => Command::Die,
        ("die", _) => return Err(Refusal::DeathNotConfirmed),
        _ => Command::ServerCommand(line.into()),
    })
}

/// The first word is given in lower case.
fn split_first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}
