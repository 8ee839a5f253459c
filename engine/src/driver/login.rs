//! Whom a bot logs in as.

use crate::game::CharacterChoice;
use crate::net::{Credentials, CredentialsError, Emulator, Password};

/// An account, its password, and which of its characters to play.
#[derive(Debug, Clone)]
pub struct Login {
    pub(super) credentials: Credentials,
    password: Password,
    pub(super) character: CharacterChoice,
}

impl Login {
    /// With no character named, it plays the first, or makes one that is named after the account.
    pub fn new(account: &str, password: Password, character: Option<String>) -> Result<Self, CredentialsError> {
        let credentials = Credentials::new(account, password.clone())?;
        let character = match character {
            Some(name) => CharacterChoice::Named(name),
            None => CharacterChoice::FirstOrNew(name_after(credentials.account())),
        };
        Ok(Self { credentials, password, character })
    }

    /// The same account, with another way of choosing the character.
    pub fn choosing(self, character: CharacterChoice) -> Self {
        Self { character, ..self }
    }

    /// The same, for a server of this kind. It is for ACE until this is called.
    pub fn on(self, emulator: Emulator) -> Result<Self, CredentialsError> {
        Ok(Self { credentials: self.credentials.on(emulator)?, ..self })
    }

    /// The kind of server that it is for.
    pub fn emulator(&self) -> Emulator {
        self.credentials.emulator()
    }

    /// Another account with the same password.
    pub fn beside(&self, account: &str, character: Option<String>) -> Result<Self, CredentialsError> {
        Self::new(account, self.password.clone(), character)?.on(self.emulator())
    }

    /// The account's name.
    pub fn account(&self) -> &str {
        self.credentials.account()
    }
}

/// A character's name has only letters, so the digits 0 to 9 become a to j.
fn name_after(account: &str) -> String {
    let as_letter = |sign: char| match sign.to_digit(10) {
        Some(digit) => char::from(b'a' + digit as u8),
        None => sign.to_ascii_lowercase(),
    };
    let mut name: String = account.chars().map(as_letter).filter(char::is_ascii_alphabetic).collect();
    if let Some(initial) = name.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    name
}
