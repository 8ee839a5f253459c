//! A key with its modifiers, and how it is written. Keys go by position, so they lie together on any layout.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr, sync::LazyLock};
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

/// A key of the keyboard, or a side button of the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Keyboard(KeyCode),
    Mouse(MouseButton),
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self::Keyboard(code)
    }
}

impl Key {
    /// `None` for a button that points, looks around or has no name.
    pub(crate) fn of_mouse(button: MouseButton) -> Option<Self> {
        MOUSE_BUTTONS.iter().any(|(named, _)| *named == button).then_some(Self::Mouse(button))
    }
}

const MOUSE_BUTTONS: [(MouseButton, &str); 2] = [(MouseButton::Back, "Mouse4"), (MouseButton::Forward, "Mouse5")];

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Modifiers: u8 {
        const CTRL = 1;
        const ALT = 2;
        const SHIFT = 4;
    }
}

const MODIFIERS: [(Modifiers, &str, &[KeyCode]); 3] = [
    (Modifiers::CTRL, "Ctrl", &[ControlLeft, ControlRight, SuperLeft, SuperRight]),
    (Modifiers::ALT, "Alt", &[AltLeft, AltRight]),
    (Modifiers::SHIFT, "Shift", &[ShiftLeft, ShiftRight]),
];

impl Modifiers {
    pub(crate) fn of(key: Key) -> Self {
        let Key::Keyboard(key) = key else { return Self::empty() };
        MODIFIERS.iter().filter(|(.., keys)| keys.contains(&key)).map(|(modifier, ..)| *modifier).collect()
    }
}

macro_rules! with_codes {
    ($($code:ident $name:literal,)*) => { &[$(($code, $name)),*] };
}

const NAMED_KEYS: &[(KeyCode, &str)] = acdream_engine::named_keys!(with_codes);

/// The first name of a key is the one that is shown.
static NAMES: LazyLock<Vec<(Key, &str)>> = LazyLock::new(|| {
    let keys = NAMED_KEYS.iter().map(|(code, name)| (Key::Keyboard(*code), *name));
    keys.chain(MOUSE_BUTTONS.map(|(button, name)| (Key::Mouse(button), name))).collect()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Chord {
    pub modifiers: Modifiers,
    pub key: Key,
}

impl Chord {
    /// Returns the key's name. A key that has none cannot be bound, since it could not be saved.
    pub(crate) fn name(self) -> Option<&'static str> {
        NAMES.iter().find(|(key, _)| *key == self.key).map(|(_, name)| *name)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (modifier, name, _) in MODIFIERS {
            if self.modifiers.contains(modifier) {
                write!(f, "{name}+")?;
            }
        }
        f.write_str(self.name().unwrap_or_default())
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let mut words = text.rsplit('+').map(|word| word.replace(' ', ""));
            let name = words.next()?;
            let (key, _) = NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(&name))?;
            let mut modifiers = Modifiers::empty();
            for word in words {
                let (modifier, ..) = MODIFIERS.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(&word))?;
                modifiers |= *modifier;
            }
            Some(Self { modifiers, key: *key })
        };
        read().ok_or_else(|| format!("`{text}` is no key; write such as W, F5, PageUp, Numpad4, Mouse4 or Ctrl+1"))
    }
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        chord.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use acdream_engine::script::plugin::is_hotkey;

    #[test]
    fn every_chord_is_read_back_as_it_is_written_in_any_letter_case() {
        for (key, bits) in NAMES.iter().flat_map(|(key, _)| (0..8).map(|bits| (*key, bits))) {
            let chord = Chord { key, modifiers: Modifiers::from_bits_truncate(bits) };
            assert_eq!(chord.to_string().to_uppercase().parse(), Ok(chord));
            assert!(is_hotkey(&chord.to_string()), "{chord}");
        }
        assert!(NAMES.iter().all(|(_, name)| is_hotkey(name)));
        assert_eq!("shift + page up".parse::<Chord>().unwrap().to_string(), "Shift+PageUp");
        assert!(
            ["", "+", "Ctrl+", "Hyper+W", "WW", "F25", "é"]
                .iter()
                .all(|text| text.parse::<Chord>().is_err() && !is_hotkey(text))
        );
    }
}
