//! The retail client's flags, which ThwargLauncher passes. They are taken out before clap sees the rest, as they clash
//! with its ways and as it would repeat a stray password in its errors.

use crate::startup::{GameSource, LaunchRequest, ServerLogin};
use acdream_engine::driver::ServerAddress;
use acdream_engine::net::{Emulator, Password};
use anyhow::{Context, bail};
use std::{collections::HashMap, ffi::OsString, path::PathBuf};

const FLAGS: [&str; 6] = ["-a", "-v", "-h", "-p", "-rodat", "-glsticketdirect"];

/// The login that another launcher names on the command line.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ThwargLogin {
    pub server: ServerAddress,
    pub emulator: Emulator,
    pub account: String,
    pub password: Option<Password>,
}

impl ThwargLogin {
    pub(crate) fn into_request(self, dats: Option<PathBuf>) -> anyhow::Result<LaunchRequest> {
        let login = ServerLogin::resolve(&self.server, self.emulator, self.account, self.password)?;
        Ok(LaunchRequest { dats, source: GameSource::Server(login) })
    }
}

/// Splits the arguments into a launcher's login and all the others. `-h` alone is left, so that it still asks for help.
pub(crate) fn take(arguments: Vec<OsString>) -> anyhow::Result<(Option<ThwargLogin>, Vec<OsString>)> {
    let flag_of = |word: &OsString| FLAGS.into_iter().find(|flag| word.eq_ignore_ascii_case(flag));
    if !arguments.iter().filter_map(flag_of).any(|flag| flag != "-h") {
        return Ok((None, arguments));
    }
    let mut words = arguments.into_iter().peekable();
    let mut others = Vec::new();
    let mut values = HashMap::new();
    while let Some(word) = words.next() {
        let Some(flag) = flag_of(&word) else {
            others.push(word);
            continue;
        };
        // The launcher quotes nothing, so a value with spaces comes as several words.
        let is_more = |word: &OsString| flag_of(word).is_none() && !word.as_encoded_bytes().starts_with(b"--");
        let first = words.next().with_context(|| format!("{flag} needs a value"))?;
        let rest = std::iter::from_fn(|| words.next_if(is_more));
        let value: Vec<OsString> = [first].into_iter().chain(rest).collect();
        values.insert(flag, value.join(" ".as_ref()).to_string_lossy().into_owned());
    }
    let (Some(account), Some(host)) = (values.remove("-a"), values.remove("-h")) else {
        bail!("a launcher's flags are -a ACCOUNT -v PASSWORD -h HOST:PORT");
    };
    let password = values.remove("-v").or(values.remove("-glsticketdirect"));
    // Without a flag of its own, the password may follow the account, as in `-a ACCOUNT:PASSWORD`. That is for GDLE.
    let (emulator, account, password) = match (password, account.split_once(':')) {
        (None, Some((account, password))) => (Emulator::Gdle, account.to_owned(), Some(password.to_owned())),
        (password, _) => (Emulator::Ace, account, password),
    };
    let server = match values.get("-p") {
        Some(port) => ServerAddress::new(&host, Some(port))?,
        None => host.parse()?,
    };
    Ok((Some(ThwargLogin { server, emulator, account, password: password.map(Password::from) }), others))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> anyhow::Result<(Option<ThwargLogin>, Vec<OsString>)> {
        take(["acdream"].into_iter().chain(line.split(' ')).map(OsString::from).collect())
    }

    #[test]
    fn each_of_the_launchers_forms_names_the_same_login() {
        let password = Some(String::from("-two: words").into());
        let expected = ThwargLogin {
            server: "example.org:9050".parse().unwrap(),
            emulator: Emulator::Ace,
            account: "ash".into(),
            password,
        };
        for (emulator, line) in [
            (Emulator::Ace, "-a ash -v -two: words -h example.org:9050 -rodat off --devtools"),
            (Emulator::Gdle, "--devtools -h example.org -p 9050 -a ash:-two: words -rodat on"),
            (Emulator::Ace, "-A ash -h example.org:9050 -glsticketdirect -two: words --devtools"),
        ] {
            assert_eq!(
                read(line).unwrap(),
                (Some(ThwargLogin { emulator, ..expected.clone() }), vec!["acdream".into(), "--devtools".into()])
            );
        }
    }

    #[test]
    fn help_is_left_alone_and_no_complaint_has_the_password() {
        assert_eq!(read("-h").unwrap(), (None, vec!["acdream".into(), "-h".into()]));
        for line in ["-v hunter2", "-a ash -v hunter2", "-a ash:hunter2 -h", "-a ash -v hunter2 -h host:0"] {
            assert!(!format!("{:#}", read(line).unwrap_err()).contains("hunter2"));
        }
    }
}
