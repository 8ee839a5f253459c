//! The program as its users run it.

mod bots;
mod checks;
mod contract;
mod patching;
mod plugins;
mod profiles;
mod replay;
mod requests;
#[cfg(unix)]
mod safety;
mod serve;
mod swarms;
#[cfg(target_os = "linux")]
mod terminal;
mod truth;
mod vtank;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

fn botctl(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_botctl"));
    command
        .args(arguments)
        .env_remove("ACDREAM_DAT_DIR")
        .env_remove("ACDREAM_LIVE")
        .env("ACDREAM_TEST_PASS", "hunter2");
    command
}

/// With the address that it listens on.
fn serve() -> (Running, String) {
    serve_with(&[])
}

fn serve_with(options: &[&str]) -> (Running, String) {
    let mut server = Running(botctl(&["serve", "--port", "0"]).args(options).stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, line.strip_prefix("listening on ").unwrap().into())
}
