//! Runs a script from its start to its end.

use super::meter::Limits;
use super::requests::Halt;
use super::source::{Script, ScriptError};
use super::vm::LuaVm;
use crate::driver::{Bot, BotPool, Session};
use crate::game::{Event, RunningPlugin};
use crate::script::Checks;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

impl Script {
    /// Runs a script as a window's player, who plays on after it. What it prints, and how it ends, come as chat.
    /// Its result is sent too, for a caller that waits for it.
    pub fn start_in(session: &Session, path: PathBuf) -> Receiver<Result<(), ScriptError>> {
        let (sender, ending) = mpsc::channel();
        session.spawn(|pool, bot| {
            Box::pin(async move {
                let result = async { Self::open(&path)?.run(&pool, &bot).await }.await;
                bot.publish(match &result {
                    Ok(()) => Event::Note("The script has ended.".into()),
                    Err(error) => Event::ScriptError(format!("The script failed: {error}")),
                });
                let _ = sender.send(result);
            })
        });
        ending
    }

    /// `bot` is the script's global of that name.
    pub async fn run(&self, pool: &BotPool, bot: &Bot) -> Result<(), ScriptError> {
        self.run_with_checks(pool, bot, &Checks::default()).await
    }

    /// As [`Self::run`], and leaves the script's checks in `checks`, however it ends.
    pub async fn run_with_checks(&self, pool: &BotPool, bot: &Bot, checks: &Checks) -> Result<(), ScriptError> {
        bot.in_world().await?;
        let failed = |error| ScriptError::Failed(self.explain(&error));
        let name = Path::new(&*self.name).file_name().unwrap_or_default().to_string_lossy().into();
        let _declaration = bot.declare(RunningPlugin { name, ..RunningPlugin::default() });
        let vm = LuaVm::new(pool, bot, self, checks, Limits::SCRIPT).map_err(failed)?;
        let main = self.compile(&vm.lua).map_err(failed)?;
        let words: mlua::Variadic<String> = self.arguments.iter().cloned().collect();
        let arguments = vm.lua.pack_multi(words).map_err(failed)?;
        match vm.drive_with_handlers(main, arguments).await {
            Ok(()) => ScriptError::unless_passed(&checks.borrow()),
            Err(Halt::Lua(error)) => Err(failed(error)),
            Err(Halt::Bot(failure)) => Err(failure.into()),
        }
    }
}
