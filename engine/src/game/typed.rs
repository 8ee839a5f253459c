//! The commands that are typed in the chat box.

use super::{Audience, Command, Game, Gesture, RecallDestination};
use crate::net::messages::GameAction;
use crate::space::MapCoordinates;

const HELP: &str = "\
/t NAME, TEXT tells. /r replies, and /rt tells the same player again. /e emotes, as do *wave*, *bow* and their like.
Channels: /f fellowship, /a allegiance, /p patron, /v vassals, /c covassals, /m monarch, /cg general, /ct trade, /clfg, /crp, /soc.
Recalls: /ls lifestone, /mp marketplace, /hr house, /hom mansion, /ah allegiance hometown.
Also /loc, /age, /birth, /afk [off], /friends add|remove NAME, /squelch NAME, /unsquelch NAME, /permit add|remove NAME, /motd [TEXT], /pklite and /die.
Any other command goes to the server. ACE lists its own for @acehelp.";

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}

impl Game {
    pub(super) fn say(&mut self, line: &str) {
        let line = line.trim();
        let starred = line.strip_prefix('*').and_then(|it| it.strip_suffix('*')).unwrap_or_default();
        match (line.strip_prefix(['/', '@']), Gesture::ALL.iter().find(|it| it.1.eq_ignore_ascii_case(starred))) {
            _ if !self.check_line(line) => {}
            (Some(command), _) => self.obey(command),
            (_, Some((gesture, ..))) => self.gesture(*gesture),
            _ => self.speak(Audience::Local, line),
        }
    }

    fn obey(&mut self, line: &str) {
        let (verb, rest) = first_word(line);
        if let Some((audience, _)) = Audience::SPOKEN_TO.iter().find(|(_, words)| words.contains(&verb.as_str())) {
            return self.speak(*audience, rest);
        }
        let ((choice, name), text) = (first_word(rest), rest.to_owned());
        let action = match (verb.as_str(), choice.as_str()) {
            ("help" | "?", "") => return HELP.lines().for_each(|line| self.notify(line.into())),
            ("loc", _) => return self.tell_location(),
            ("t" | "tell" | "w" | "whisper", _) => return self.tell_as_typed(rest),
            ("r" | "reply", _) => return self.tell_again(self.interactions.last_teller.clone(), rest),
            ("rt" | "retell", _) => return self.tell_again(self.interactions.last_told.clone(), rest),
            ("ls" | "lifestone", _) => return self.carry_out(Command::Recall(RecallDestination::Lifestone)),
            ("mp" | "marketplace", _) => return self.carry_out(Command::Recall(RecallDestination::Marketplace)),
            ("hr", _) | ("house", "recall") => return self.carry_out(Command::Recall(RecallDestination::House)),
            ("hom", _) | ("house", "mansion_recall") => {
                return self.carry_out(Command::Recall(RecallDestination::Mansion));
            }
            ("ah", _) | ("allegiance", "hometown") => {
                return self.carry_out(Command::Recall(RecallDestination::Hometown));
            }
            ("friends", "add" | "remove") if !name.is_empty() => return self.set_friend(name, choice == "add"),
            ("squelch" | "unsquelch", _) if !rest.is_empty() => return self.set_squelch(rest, verb == "squelch"),
            ("e" | "em" | "emote" | "me", _) if !rest.is_empty() => GameAction::Emote { message: text },
            ("permit", "add") if !name.is_empty() => GameAction::AddPlayerPermission { character_name: name.into() },
            ("permit", "remove") if !name.is_empty() => {
                GameAction::RemovePlayerPermission { character_name: name.into() }
            }
            ("friends" | "permit", _) => {
                return self.notify(format!("Usage: /{verb} add NAME, or /{verb} remove NAME"));
            }
            ("squelch" | "unsquelch", _) => return self.notify(format!("Usage: /{verb} NAME")),
            ("afk", "msg") => GameAction::SetAfkMessage { message: name.into() },
            ("afk", _) => GameAction::SetAfkMode { afk: choice != "off" },
            ("age", _) => GameAction::QueryAge { object_id: Default::default() },
            ("birth", _) => GameAction::QueryBirth { object_id: Default::default() },
            ("motd", "") => GameAction::QueryMotd,
            ("motd", _) => GameAction::SetMotd { message: text },
            ("pklite", _) => GameAction::EnterPkLite,
            ("die", "now") => GameAction::Suicide,
            ("die", _) => {
                return self.notify("You would lose vitae, and perhaps items. If you mean it, type /die now.".into());
            }
            // The server has commands of its own, which it knows by the `@`.
            _ => GameAction::Talk { message: format!("@{line}") },
        };
        self.act(action);
    }

    /// A name may have spaces, so a comma ends it.
    fn tell_as_typed(&mut self, line: &str) {
        match line.split_once(',').or_else(|| line.split_once(' ')) {
            Some((name, text)) => self.tell(name.trim().into(), text.trim()),
            None => self.notify("Usage: /tell NAME, TEXT".into()),
        }
    }

    fn tell_again(&mut self, name: Option<String>, text: &str) {
        match name {
            Some(name) => self.tell(name, text),
            None => self.notify("There has been no tell to follow up.".into()),
        }
    }

    fn tell_location(&mut self) {
        let Some(position) = self.world.player().and_then(|player| player.position()) else { return };
        self.notify(format!("Your location is: {position}"));
        if !position.cell.is_indoors() {
            self.notify(format!("On the map, that is {}.", MapCoordinates::of(&position)));
        }
    }
}
