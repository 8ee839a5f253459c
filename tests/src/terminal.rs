//! Runs a program in a terminal of its own, which can be closed under it.

use nix::fcntl::OFlag;
use nix::pty::{PtyMaster, grantpt, posix_openpt, ptsname_r, unlockpt};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Child, Command};
use std::time::Duration;

/// A program that still runs after this long never would have ended.
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// An interface hides the cursor when it has drawn a screen.
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
const LEAVE_FULL_SCREEN: &[u8] = b"\x1b[?1049l";

/// A program that shows a full screen. The terminal does not control it, so closing that sends no SIGHUP.
pub struct InTerminal {
    terminal: PtyMaster,
    program: Child,
}

impl InTerminal {
    /// Returns once the first screen has been drawn.
    pub fn start(mut command: Command) -> Self {
        let terminal = posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
        grantpt(&terminal).unwrap();
        unlockpt(&terminal).unwrap();
        let path = ptsname_r(&terminal).unwrap();
        let open = || {
            std::fs::File::options().read(true).write(true).custom_flags(OFlag::O_NOCTTY.bits()).open(&path).unwrap()
        };
        let size = Command::new("stty").args(["rows", "30", "cols", "100"]).stdin(open()).status();
        assert!(size.unwrap().success());
        let program = command.stdin(open()).stdout(open()).stderr(open()).spawn().unwrap();
        drop(command);
        let mut running = Self { terminal, program };
        running.read_until(HIDE_CURSOR);
        running
    }

    /// Closes the terminal, and gives the program's exit code.
    pub fn close(self) -> Option<i32> {
        drop(self.terminal);
        exit_code(self.program)
    }

    /// Sends SIGTERM, checks that the terminal is put back, and gives the program's exit code.
    pub fn terminate(mut self) -> Option<i32> {
        kill(id_of(&self.program), Signal::SIGTERM).unwrap();
        self.read_until(LEAVE_FULL_SCREEN);
        exit_code(self.program)
    }

    /// Presses `q`, checks that the terminal is put back, and gives the program's exit code.
    pub fn quit(self) -> Option<i32> {
        self.end_by_typing("q")
    }

    /// As [`Self::quit`], for other keys that lead to the program's end.
    pub fn end_by_typing(mut self, keys: &str) -> Option<i32> {
        self.terminal.write_all(keys.as_bytes()).unwrap();
        self.read_until(LEAVE_FULL_SCREEN);
        exit_code(self.program)
    }

    /// Reads what the program draws, until it has drawn this.
    pub fn read_until(&mut self, wanted: &[u8]) {
        let mut shown = Vec::new();
        within_limit(id_of(&self.program), || {
            while !shown.ends_with(wanted) {
                let mut byte = [0];
                let outcome = self.terminal.read_exact(&mut byte);
                assert!(outcome.is_ok(), "it ended after {}", String::from_utf8_lossy(&shown));
                shown.extend(byte);
            }
        });
    }
}

fn id_of(program: &Child) -> Pid {
    Pid::from_raw(program.id().cast_signed())
}

/// `None` if it had to be killed, or has aborted.
fn exit_code(mut program: Child) -> Option<i32> {
    within_limit(id_of(&program), || program.wait().unwrap().code())
}

/// Kills the program if waiting for it takes too long, which ends the wait.
fn within_limit<T>(program: Pid, wait: impl FnOnce() -> T) -> T {
    let (_waiting, ended) = std::sync::mpsc::channel::<()>();
    std::thread::spawn(move || {
        if ended.recv_timeout(TIME_LIMIT) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
            let _ = kill(program, Signal::SIGKILL);
        }
    });
    wait()
}
