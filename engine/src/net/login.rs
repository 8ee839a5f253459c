//! The first packet's body, and keeping its password out of everything else.

use crate::wire::{
    self, Blob, Codec, Describe, ForeignCharacter, Node, Reader, Rest, Wire, Writer, from_windows_1252, to_windows_1252,
};
use std::fmt;

const MASK: &str = "********";
/// The longest name that ACE takes.
const LONGEST_ACCOUNT: usize = 50;
/// With this, the request still fits in one packet.
const LONGEST_PASSWORD: usize = 255;

/// A password, which shows as stars wherever it is printed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Password(String);

impl From<String> for Password {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl Password {
    /// What a recording holds in the place of any password.
    pub(crate) fn blank() -> Self {
        Self(MASK.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

impl Describe for Password {
    fn describe(&self) -> Node {
        Node::Text(MASK.into())
    }
}

/// A `u32` count of bytes, of which the first is the length. ACE expects a second only past 256.
impl Wire for Password {
    fn read(reader: &mut Reader<'_>) -> wire::Result<Self> {
        let Blob(bytes) = reader.read()?;
        Ok(Self(from_windows_1252(bytes.get(1 + usize::from(bytes.len() > 256)..).unwrap_or_default())))
    }
    fn write(&self, writer: &mut Writer) {
        let mut bytes = writer.windows_1252(&self.0);
        bytes.insert(0, writer.narrow(bytes.len()));
        writer.write(&Blob(bytes));
    }
}

/// The rest of a packet, which holds a password.
#[derive(Clone, Default, PartialEq)]
pub struct LoginBody(Blob);

impl fmt::Debug for LoginBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

impl Describe for LoginBody {
    fn describe(&self) -> Node {
        self.open().map_or_else(|_| Node::Text(MASK.into()), |request| request.describe())
    }
}

impl Wire for LoginBody {
    fn read(reader: &mut Reader<'_>) -> wire::Result<Self> {
        Rest.decode(reader).map(Self)
    }
    fn write(&self, writer: &mut Writer) {
        Rest.encode(&self.0, writer);
    }
}

impl LoginBody {
    /// Decodes the request, password and all.
    pub fn open(&self) -> wire::Result<LoginRequest> {
        Reader::new(&self.0.0).read()
    }
}

/// Why an account name or a password cannot be sent.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CredentialsError {
    #[error("an account name has 1 to {LONGEST_ACCOUNT} characters")]
    Account,
    #[error("a password has 1 to {LONGEST_PASSWORD} characters")]
    Password,
    #[error("in the {0}, {1}")]
    Foreign(&'static str, ForeignCharacter),
    #[error("the {0} has a line end or another control character in it")]
    Control(&'static str),
}

/// An account name and a password that fit in a login request.
#[derive(Debug, Clone)]
pub struct Credentials {
    account: String,
    password: Password,
}

impl Credentials {
    /// Trims the name, and checks that both can be sent as they are.
    pub fn new(account: &str, password: Password) -> Result<Self, CredentialsError> {
        let account = account.trim();
        if !(1..=LONGEST_ACCOUNT).contains(&account.chars().count()) {
            return Err(CredentialsError::Account);
        }
        if !(1..=LONGEST_PASSWORD).contains(&password.0.chars().count()) {
            return Err(CredentialsError::Password);
        }
        for (what, text) in [("account name", account), ("password", &password.0)] {
            to_windows_1252(text).map_err(|foreign| CredentialsError::Foreign(what, foreign))?;
            if text.contains(char::is_control) {
                return Err(CredentialsError::Control(what));
            }
        }
        Ok(Self { account: account.into(), password })
    }

    pub fn account(&self) -> &str {
        &self.account
    }
}

/// The body of a client's first packet.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct LoginRequest {
    pub client_version: String,
    /// The number of bytes that follow.
    pub length: u32,
    pub method: u32,
    pub flags: u32,
    pub timestamp: u32,
    pub account: String,
    /// For administrators only.
    pub log_in_as: String,
    #[wire(when = *method == Self::BY_PASSWORD)]
    pub password: Option<Password>,
}

impl LoginRequest {
    /// The version of the last retail client.
    pub const VERSION: &str = "1802";
    const BY_ACCOUNT: u32 = 1;
    const BY_PASSWORD: u32 = 2;

    pub fn new(credentials: &Credentials, timestamp: u32) -> Self {
        Self {
            client_version: Self::VERSION.into(),
            method: Self::BY_PASSWORD,
            timestamp,
            account: credentials.account.clone(),
            password: Some(credentials.password.clone()),
            ..Self::default()
        }
    }

    /// What launchers send to see whether a server is up. ACE knows the name, answers, and makes no account.
    pub(crate) fn status_check() -> Self {
        Self {
            client_version: Self::VERSION.into(),
            method: Self::BY_ACCOUNT,
            account: "acservertracker:jj9h26hcsggc".into(),
            ..Self::default()
        }
    }

    /// The body for a packet, with its length filled in.
    pub fn hide(mut self) -> wire::Result<LoginBody> {
        self.length = (self.to_bytes()?.len() - self.client_version.to_bytes()?.len() - 4) as u32;
        Ok(LoginBody(Blob(self.to_bytes()?)))
    }
}
