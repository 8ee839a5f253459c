//! The names and ids that take the place of real ones, and the text that has been passed as safe.

use crate::capture::Message;
use crate::dat::records::ItemType;
use crate::net::messages::{ClientMessage, ObjectDescriptionFlag, ServerMessage, WeenieDescription};
use crate::space::Guid;
use crate::wire::Node;
use rustc_hash::{FxHashMap, FxHashSet};

const ACCOUNT: &str = "account";
/// For a name that may be a character's or a monster's.
const SOMEONE: &str = "Someone";
/// For text that cannot simply be absent.
const REMOVED: &str = "(removed)";
/// In bytes. No account or character has a longer name.
const LONGEST_NAME: usize = 64;
/// The first id that is given out. A server's own begin at 0x50000001, so none of these is likely to be anyone's.
const FIRST_ID: u32 = 0x5F00_0001;
/// What a server puts before the name of the dead.
const CORPSE_PREFIXES: [&str; 2] = ["Corpse of ", "Treasure of "];
/// A dwelling and its sign are named after the owner, as in "Ash's Cottage".
const DWELLINGS: [&str; 5] = ["Cottage", "Villa", "Mansion", "Apartment", "House"];

/// Which text stays in a scrubbed capture, beside the names of things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeptText {
    None,
    /// What is said aloud, what NPCs say, and the server's own lines. A name is replaced in these only if the capture
    /// shows elsewhere that it is a character's.
    Public,
}

pub(super) struct Pseudonyms {
    pub(super) kept: KeptText,
    /// The number of each character, by its name in lower case.
    characters: FxHashMap<String, usize>,
    accounts: FxHashSet<String>,
    /// The names of creatures that are no characters.
    monsters: FxHashSet<String>,
    ids: FxHashMap<Guid, Guid>,
    /// What the rules have put into the present message, or left there.
    approved: FxHashSet<String>,
}

/// Administrators have a plus before their names.
fn key_of(name: &str) -> String {
    name.trim().trim_start_matches('+').to_ascii_lowercase()
}

impl Pseudonyms {
    pub(super) fn new(kept: KeptText) -> Self {
        Self {
            kept,
            characters: FxHashMap::default(),
            accounts: FxHashSet::default(),
            monsters: FxHashSet::default(),
            ids: FxHashMap::default(),
            approved: FxHashSet::default(),
        }
    }

    /// How many characters' names it knows.
    pub(super) fn count(&self) -> usize {
        self.characters.len()
    }

    /// The size of its largest table.
    pub(super) fn most_known(&self) -> usize {
        self.characters.len().max(self.accounts.len()).max(self.monsters.len()).max(self.ids.len())
    }

    pub(super) fn learn_account(&mut self, account: &str) {
        self.accounts.insert(key_of(account));
    }

    /// Notes the names in a message. It is spoilt in doing so.
    pub(super) fn learn(&mut self, message: &mut Message) {
        if let Message::Server(ServerMessage::ObjectCreate(object) | ServerMessage::UpdateObject(object)) = message {
            let weenie = &object.weenie_description;
            let is_creature = weenie.r#type.contains(ItemType::CREATURE) && !is_character(object.object_id, weenie);
            if is_creature && owner_in(&weenie.name, Some(weenie)).is_none() {
                self.monsters.insert(weenie.name.clone());
            }
        }
        self.apply(message);
    }

    /// Replaces all that is private in a message. `None` if it must be left out.
    pub(super) fn apply(&mut self, message: &mut Message) -> Option<()> {
        self.approved.clear();
        match message {
            Message::Server(ServerMessage::GameEvent { event, .. }) => self.scrub_event(event)?,
            Message::Server(message) => self.scrub_server_message(message)?,
            Message::Client(ClientMessage::GameAction { action, .. }) => self.scrub_action(action)?,
            Message::Client(message) => self.scrub_client_message(message),
        }
        self.is_approved(&message.whole().describe()).then_some(())
    }

    /// Whether all the text in a value has passed through a rule, and it has no raw bytes.
    fn is_approved(&self, node: &Node) -> bool {
        match node {
            Node::Text(text) => text.is_empty() || self.approved.contains(text),
            Node::Bytes(bytes) => bytes.is_empty(),
            // A `kind` is the name of a union's variant.
            Node::Struct(fields) => fields.iter().all(|(name, field)| *name == "kind" || self.is_approved(field)),
            Node::List(items) => items.iter().all(|item| self.is_approved(item)),
            Node::Map(entries) => entries.iter().all(|(key, value)| self.is_approved(key) && self.is_approved(value)),
            Node::Absent | Node::Bool(_) | Node::Unsigned(_) | Node::Signed(_) | Node::Single(_) | Node::Double(_) => {
                true
            }
            Node::Reference(_) | Node::Id(_) | Node::Named(..) => true,
        }
    }

    fn put(&mut self, text: &mut String, new: String) {
        self.approved.insert(new.clone());
        *text = new;
    }

    pub(super) fn id(&mut self, real: Guid) -> Guid {
        let next = Guid(FIRST_ID + self.ids.len() as u32);
        *self.ids.entry(real).or_insert(next)
    }

    fn of_character(&mut self, name: &str) -> String {
        let next = self.characters.len() + 1;
        format!("Player {}", self.characters.entry(key_of(name)).or_insert(next))
    }

    /// A monster keeps its name only if the capture describes one that has it.
    fn of_creature(&self, name: &str) -> String {
        match self.characters.get(&key_of(name)) {
            Some(number) => format!("Player {number}"),
            None if self.monsters.contains(name) => self.without_names(name, false),
            None => SOMEONE.into(),
        }
    }

    /// The text with a pseudonym for each run of whole words that is a known name.
    fn without_names(&self, text: &str, has_accounts: bool) -> String {
        let lower = text.to_ascii_lowercase();
        let is_letter = |letter: Option<char>| letter.is_some_and(char::is_alphanumeric);
        let is_edge = |at: usize| {
            text.is_char_boundary(at)
                && !(is_letter(text[..at].chars().next_back()) && is_letter(text[at..].chars().next()))
        };
        let pseudonym = |name: &str| match self.characters.get(name) {
            Some(number) => Some(format!("Player {number}")),
            None => (has_accounts && self.accounts.contains(name)).then(|| ACCOUNT.into()),
        };
        let mut clean = String::new();
        let mut start = 0;
        while let Some(letter) = text[start..].chars().next() {
            let ends = (start + 1..=text.len().min(start + LONGEST_NAME)).rev().take_while(|_| is_edge(start));
            match ends.filter(|end| is_edge(*end)).find_map(|end| Some((end, pseudonym(&lower[start..end])?))) {
                Some((end, pseudonym)) => {
                    clean += &pseudonym;
                    start = end;
                }
                None => {
                    clean.push(letter);
                    start += letter.len_utf8();
                }
            }
        }
        clean
    }

    pub(super) fn account(&mut self, text: &mut String) {
        self.learn_account(text);
        self.put(text, ACCOUNT.into());
    }

    /// For a field that is a character's name, or empty.
    pub(super) fn character(&mut self, name: &mut String) {
        let pseudonym = if key_of(name).is_empty() { String::new() } else { self.of_character(name) };
        self.put(name, pseudonym);
    }

    /// For a field that is the name of a character or of a monster.
    pub(super) fn creature(&mut self, name: &mut String) {
        self.put(name, self.of_creature(name));
    }

    /// For the name of whoever has spoken aloud.
    pub(super) fn speaker(&mut self, id: Guid, name: &mut String) {
        if id.is_player() { self.character(name) } else { self.thing(None, name) }
    }

    /// For the name of an object that is no character, which may be named after one.
    pub(super) fn thing(&mut self, weenie: Option<&WeenieDescription>, name: &mut String) {
        let dead = CORPSE_PREFIXES.iter().find_map(|prefix| Some((prefix, name.strip_prefix(prefix)?)));
        let is_corpse = weenie.is_some_and(|weenie| weenie.behavior.contains(ObjectDescriptionFlag::CORPSE));
        let new = match (dead, owner_in(name, weenie)) {
            (Some((prefix, dead)), _) => format!("{prefix}{}", self.of_creature(dead)),
            _ if is_corpse => "Corpse".into(),
            (_, Some((owner, rest))) => format!("{}'s {}", self.of_character(owner), self.without_names(rest, false)),
            _ => self.without_names(name, false),
        };
        self.put(name, new);
    }

    /// For the names in an object's description.
    pub(super) fn object(&mut self, id: Guid, weenie: &mut WeenieDescription) {
        let mut name = std::mem::take(&mut weenie.name);
        let mut plural = weenie.plural_name.take();
        for text in plural.iter_mut().chain([&mut name]) {
            if is_character(id, weenie) { self.character(text) } else { self.thing(Some(weenie), text) }
        }
        weenie.name = name;
        weenie.plural_name = plural;
    }

    /// For text that the game's makers or a server's have written, and that never has a character's name put into it.
    pub(super) fn fixed(&mut self, text: &mut String) {
        self.put(text, self.without_names(text, false));
    }

    /// For text that anyone nearby could read, and that may name anybody. `None` if that is not to be kept.
    pub(super) fn public(&mut self, text: &mut String) -> Option<()> {
        (self.kept == KeptText::Public).then(|| self.put(text, self.without_names(text, true)))
    }

    /// As [`Self::public`], in a message that matters without its text.
    pub(super) fn public_or_removed(&mut self, text: &mut String) {
        if self.public(text).is_none() {
            self.removed(text);
        }
    }

    pub(super) fn removed(&mut self, text: &mut String) {
        if !text.is_empty() {
            self.put(text, REMOVED.into());
        }
    }
}

fn is_character(id: Guid, weenie: &WeenieDescription) -> bool {
    id.is_player() || weenie.behavior.contains(ObjectDescriptionFlag::PLAYER)
}

/// The owner after whom a pet or a dwelling is named, and the rest of its name. With no description to tell by, any
/// name of that form is taken for one.
fn owner_in<'a>(name: &'a str, weenie: Option<&WeenieDescription>) -> Option<(&'a str, &'a str)> {
    let (owner, rest) = name.rsplit_once("'s ").or_else(|| name.rsplit_once("’s "))?;
    let is_owned = |weenie: &WeenieDescription| {
        weenie.r#type.contains(ItemType::CREATURE) || weenie.pet_owner_id.or(weenie.owner_id).is_some()
    };
    (weenie.is_none_or(is_owned) || DWELLINGS.iter().any(|dwelling| rest.ends_with(dwelling))).then_some((owner, rest))
}
