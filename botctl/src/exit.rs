//! The exit code that each kind of failure has.

use acdream_engine::cli::INTERRUPTED;
use acdream_engine::driver::Failure;
use acdream_engine::game::Ending;
use acdream_engine::script::ScriptError;
use acdream_engine::text::counted;

pub(crate) const HELP: &str = "\
Exit codes of the commands that run bots:
  0    done
  1    a script, a route, a walk, a gate or a line piped to the shell failed
  2    bad usage: a wrong option, or a file that cannot be read or written
  3    the server refused the login, or turned the bot out
  4    the connection was lost or never made, or the server did not confirm the logout
  130  stopped by Ctrl+C, SIGTERM or a hang-up";

pub(crate) const FAILED: u8 = 1;
pub(crate) const BAD_USAGE: u8 = 2;
const REFUSED: u8 = 3;
const CONNECTION_LOST: u8 = 4;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("stopped, and logged out")]
    Interrupted,
    #[error("stopped, but {0}")]
    InterruptedAndLost(Failure),
    #[error("the gate failed")]
    GateFailed,
    #[error("{} failed", counted(*.0, "line"))]
    LinesFailed(usize),
    /// The results of a swarm's shards show a failure, which has this exit code.
    #[error("{text}")]
    Shards { code: u8, text: String },
}

pub(crate) fn code(error: &anyhow::Error) -> u8 {
    use Ending::*;
    let failure = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Stop::Interrupted | Stop::InterruptedAndLost(_)), _) => return INTERRUPTED,
        (Some(Stop::Shards { code, .. }), _) => return *code,
        (Some(Stop::GateFailed | Stop::LinesFailed(_)), _)
        | (_, Some(ScriptError::Failed(_) | ScriptError::ChecksFailed { .. })) => return FAILED,
        (_, Some(ScriptError::Bot(failure))) => Some(failure),
        _ => error.chain().find_map(|cause| cause.downcast_ref()),
    };
    match failure {
        None => BAD_USAGE,
        Some(Failure::Over(NoAnswer | NeverAnswered | WentSilent | Stalled | LostInPortal)) => CONNECTION_LOST,
        Some(Failure::Over(Overflowed | Network(_) | LoggedOut | LogOutUnconfirmed)) => CONNECTION_LOST,
        Some(Failure::Over(_)) => REFUSED,
        Some(_) => FAILED,
    }
}
