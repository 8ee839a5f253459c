//! The first packet's body, and keeping its password out of everything else.

use super::Emulator;
use crate::wire::{
    self, Blob, Codec, Describe, ForeignCharacter, Node, Observer, Reader, Rest, Wire, Writer, from_windows_1252,
    to_windows_1252,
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
    fn read(reader: &mut Reader<'_, impl Observer>) -> wire::Result<Self> {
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
    fn read(reader: &mut Reader<'_, impl Observer>) -> wire::Result<Self> {
        Rest.decode(reader).map(Self)
    }
    fn write(&self, writer: &mut Writer) {
        Rest.encode(&self.0, writer);
    }
}

impl LoginBody {
    /// Decodes the request, password and all.
    pub fn open(&self) -> wire::Result<LoginRequest> {
        let as_sent_to_ace = Reader::new(&self.0.0).with_strings(Emulator::Ace.string_form()).read_to_end();
        let mut request: LoginRequest = as_sent_to_ace.or_else(|_| Reader::new(&self.0.0).read())?;
        // GDLE's form has the password in the account's name. It is taken out at once, so that nothing prints it.
        if request.password.is_none()
            && let Some((account, password)) = request.account.split_once(':')
        {
            request.password = Some(Password(password.into()));
            request.account = account.into();
        }
        Ok(request)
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
    #[error("on GDLE an account name has no colon; give the password apart from it")]
    Colon,
}

/// An account name and a password that fit in a login request.
#[derive(Debug, Clone)]
pub struct Credentials {
    account: String,
    password: Password,
    emulator: Emulator,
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
        Ok(Self { account: account.into(), password, emulator: Emulator::Ace })
    }

    /// The same, for a server of this kind. They are for ACE until this is called.
    pub fn on(self, emulator: Emulator) -> Result<Self, CredentialsError> {
        if emulator == Emulator::Gdle && self.account.contains(':') {
            return Err(CredentialsError::Colon);
        }
        Ok(Self { emulator, ..self })
    }

    /// The kind of server that they are for.
    pub fn emulator(&self) -> Emulator {
        self.emulator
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
    /// With any other method it travels in `account`, behind a colon.
    #[wire(when = *method == Self::BY_PASSWORD)]
    pub password: Option<Password>,
}

impl LoginRequest {
    /// The version of the last retail client.
    pub const VERSION: &str = "1802";
    const BY_ACCOUNT: u32 = 1;
    const BY_PASSWORD: u32 = 2;

    /// The request in the form that the credentials' server takes.
    pub fn new(credentials: &Credentials, timestamp: u32) -> Self {
        let Credentials { account, password, emulator } = credentials.clone();
        let request = Self { client_version: Self::VERSION.into(), timestamp, ..Self::default() };
        match emulator {
            Emulator::Ace => Self { method: Self::BY_PASSWORD, account, password: Some(password), ..request },
            // The retail client puts its account's name in lower case, and with it the password. So that is the form
            // in which GDLE has stored the password of anyone who has played there.
            Emulator::Gdle => Self {
                method: Self::BY_ACCOUNT,
                account: account.to_ascii_lowercase(),
                password: Some(Password(password.0.to_ascii_lowercase())),
                ..request
            },
        }
    }

    /// The kind of server that takes a request of this form.
    pub fn emulator(&self) -> Emulator {
        if self.method == Self::BY_ACCOUNT { Emulator::Gdle } else { Emulator::Ace }
    }

    /// What launchers send to see whether a server is up. ACE and GDLE know the name, answer, and make no account.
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
        let mut ending: &[u8] = &[];
        if self.method != Self::BY_PASSWORD {
            if let Some(Password(password)) = self.password.take() {
                self.account = format!("{}:{password}", self.account);
            }
            // This is the length of the password that is not there. GDLE drops a request without it.
            ending = &[0; 4];
        }
        self.length = (self.encode()?.len() + ending.len() - self.client_version.to_bytes()?.len() - 4) as u32;
        Ok(LoginBody(Blob([&self.encode()?, ending].concat())))
    }

    /// The account's name is in the form that the server reads. The password keeps retail's, as ACE has stored it so.
    fn encode(&self) -> wire::Result<Vec<u8>> {
        let mut writer = Writer::with_strings(self.emulator().string_form());
        writer.write(self);
        writer.finish()
    }
}

#[test]
fn an_accent_goes_to_ace_as_utf_8_in_the_account_and_as_retail_sends_it_in_the_password() {
    let request = LoginRequest::new(&Credentials::new("José", String::from("olé").into()).unwrap(), 0);
    let body = request.clone().hide().unwrap();
    assert!(body.0.0.ends_with(b"\x04\0Jos\xC3\xA9\0\0\0\0\0\0\x04\0\0\0\x03ol\xE9"));
    for body in [body, LoginBody(Blob(request.to_bytes().unwrap()))] {
        assert_eq!(LoginRequest { length: 0, ..body.open().unwrap() }, request);
    }
}
