//! How a command is declared, and how it reads the words that it was given.

use crate::driver::Failure;
use crate::game::Command;
use crate::profile::ObjectClass;
use crate::script::Result;
use crate::script::invalid;
use crate::script::vtank::Macro;
use crate::script::vtank::orders::Order;
use crate::script::vtank::queries::{find_possession, is_called, landscape};
use crate::space::{Guid, parse_hex};
use crate::world::WorldObject;
use std::str::FromStr;
use std::time::Duration;

/// A command that is not done at once gives what is left to do.
pub(super) type Begun = Result<Option<Order>>;

pub(in crate::script::vtank) struct PluginCommand {
    /// Such as `/ub use[lip] NAME`. Letters in brackets may follow the last word. A first parameter that is called
    /// `CODE`, `LINE`, `SETTING`, `OPTION` or `CHARACTER-OPTION` is checked when a meta or a route is loaded.
    pub usage: &'static str,
    pub about: &'static str,
    pub(super) run: fn(Typed<'_>) -> Begun,
}

pub(super) const fn command(usage: &'static str, about: &'static str, run: fn(Typed<'_>) -> Begun) -> PluginCommand {
    PluginCommand { usage, about, run }
}

/// One that only works round the retail client. `about` says why it is not needed.
pub(super) const fn needless(usage: &'static str, about: &'static str) -> PluginCommand {
    PluginCommand { usage, about, run: |_| Ok(None) }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A number of milliseconds may come before a line that is to be carried out.
pub(in crate::script::vtank) fn split_delay(text: &str) -> (Duration, &str) {
    let (word, rest) = first_word(text);
    word.parse::<u32>().map_or((Duration::ZERO, text), |delay| (Duration::from_millis(delay.into()), rest))
}

impl PluginCommand {
    pub(super) fn words(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split(' ').take_while(|word| word.starts_with(|first: char| first == '/' || first.is_lowercase()))
    }

    /// Its first parameter in lower case, not counting a delay.
    pub(in crate::script::vtank) fn checked_parameter(&self) -> Option<String> {
        let mut parameters = self.usage.split(' ').skip(self.words().count());
        parameters.find(|parameter| !parameter.contains("MILLISECONDS")).map(str::to_lowercase)
    }

    /// The flags and the rest of a line that is this command.
    pub(super) fn fit<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        self.words().try_fold(("", line), |(_, rest), wanted| {
            let (stem, allowed) = wanted.split_once('[').unwrap_or((wanted, ""));
            let (word, rest) = first_word(rest);
            let (start, flags) = word.split_at_checked(stem.len())?;
            let are_flags = flags.chars().all(|flag| flag != ']' && allowed.contains(flag));
            (start.eq_ignore_ascii_case(stem) && are_flags).then_some((flags, rest))
        })
    }
}

/// Where a command looks for what it names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    /// The inventory first, then the open container, and then the landscape.
    All,
    Inventory,
    Worn,
    Container,
    Landscape,
    /// Players and NPCs.
    Creatures,
}

/// A command as it was given.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub player: &'a Macro,
    pub command: &'static PluginCommand,
    /// The letters after its last word.
    pub flags: &'a str,
    pub rest: &'a str,
}

impl<'a> Typed<'a> {
    pub(super) fn misuse(self) -> Failure {
        invalid(format!("it is written {}", self.command.usage))
    }

    pub(super) fn has(self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    /// All its parameters, of which there must be some.
    pub(super) fn text(self) -> Result<&'a str> {
        if self.rest.is_empty() { Err(self.misuse()) } else { Ok(self.rest) }
    }

    pub(super) fn word(self, index: usize) -> Option<&'a str> {
        self.rest.split_whitespace().nth(index)
    }

    pub(super) fn parse<T: FromStr>(self, index: usize) -> Result<T> {
        self.word(index).and_then(|word| word.to_lowercase().parse().ok()).ok_or_else(|| self.misuse())
    }

    pub(super) fn number(self, index: usize) -> Result<f64> {
        Some(self.parse::<f64>(index)?).filter(|number| number.is_finite()).ok_or_else(|| self.misuse())
    }

    pub(super) fn switch(self, index: usize) -> Result<bool> {
        match self.word(index).map(str::to_lowercase).as_deref() {
            Some("true" | "on" | "1") => Ok(true),
            Some("false" | "off" | "0") => Ok(false),
            _ => Err(self.misuse()),
        }
    }

    /// The number that may come first, and the rest.
    pub(super) fn counted(text: &str) -> (Option<u32>, &str) {
        let (word, rest) = first_word(text);
        word.parse().ok().filter(|_| !rest.is_empty()).map_or((None, text), |count| (Some(count), rest))
    }

    pub(super) fn tell(self, text: impl Into<String>) -> Begun {
        self.player.tell(text);
        Ok(None)
    }

    /// Gives one of the game's commands, beside any other work.
    pub(super) fn send(self, command: Command) -> Begun {
        Ok(Some(Order::command(self.command.words().collect::<Vec<_>>().join(" "), command)))
    }

    pub(super) fn selected(self) -> Result<Guid> {
        self.player.bot().read(|state| state.interactions.selected).ok_or_else(|| invalid("nothing is selected"))
    }

    /// Finds an object by its name, or by part of that with the flag `p`. The flags `i` and `l` narrow a search of all
    /// to the inventory or the landscape.
    pub(super) fn find(self, name: &str, among: Among) -> Result<Guid> {
        let among = match among {
            Among::All if self.has('i') => Among::Inventory,
            Among::All if self.has('l') => Among::Landscape,
            among => among,
        };
        self.player.find_named(name, among, self.has('p'), None)
    }
}

impl Macro {
    /// The nearest that fits. An id, `selected`, `closestnpc`, `closestvendor` and `closestportal` are names too.
    pub(super) fn find_named(&self, name: &str, among: Among, is_part: bool, except: Option<Guid>) -> Result<Guid> {
        let wanted = name.trim().to_lowercase();
        let decimal = wanted.parse::<i64>().ok().map(|id| id as u32);
        let id = decimal.or_else(|| wanted.starts_with("0x").then(|| parse_hex(&wanted))?).map(Guid);
        let found = self.bot().read(|state| {
            let fits = |object: &&WorldObject| match (wanted.as_str(), ObjectClass::of(&object.weenie)) {
                _ if object.guid == state.player || Some(object.guid) == except => false,
                ("selected", _) => state.interactions.selected == Some(object.guid),
                ("closestnpc", class) => class == ObjectClass::Npc,
                ("closestvendor", class) => class == ObjectClass::Vendor,
                ("closestportal", class) => class == ObjectClass::Portal,
                _ if is_part => object.full_name().to_lowercase().contains(&wanted),
                _ => Some(object.guid) == id || is_called(object, &wanted) || is_called(object, &format!("+{wanted}")),
            };
            let looks = |place| among == Among::All || among == place;
            let owned = || {
                let is_among =
                    |item: &WorldObject| looks(Among::Inventory) || among == Among::Worn && state.is_worn(item.guid);
                find_possession(state, |item| is_among(item) && fits(&item))
            };
            let contained =
                || state.contents(state.interactions.container.filter(|_| looks(Among::Container))?).find(fits);
            let around = landscape(state)
                .filter(|object| looks(Among::Landscape) || among == Among::Creatures && object.is_creature());
            let metres = |object: &&WorldObject| state.distance_to(object).unwrap_or(f32::MAX);
            let nearest = || around.filter(fits).min_by(|one, other| metres(one).total_cmp(&metres(other)));
            owned().or_else(contained).or_else(nearest).map(|object| object.guid)
        });
        let place = match among {
            Among::Inventory => "in the inventory",
            Among::Worn => "among what is worn",
            Among::Container => "in an open container",
            _ => "in sight",
        };
        found.ok_or_else(|| Failure::NotFound { wanted: format!("\"{}\"", name.trim()), place })
    }
}
