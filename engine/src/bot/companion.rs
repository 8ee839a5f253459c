//! A session whose player is also a script's bot, so that a window can show a script at work.

use super::{BotPool, Happening, Login, Runner, Script, Settings};
use crate::capture::Recorder;
use crate::game::{CharacterChoice, ChatLine, Command, Ending, Event, Game, TICK};
use crate::link::{Session, Snapshot, Sockets};
use crate::physics::Blocks;
use std::task::{Context, Poll, Waker};
use std::{io, net::SocketAddr, path::PathBuf, pin::pin, sync::Arc, sync::mpsc, time::Duration};

impl Session {
    /// What the script prints, and how it ends, come as lines of chat. The player plays on after it.
    pub fn scripted(
        blocks: Arc<Blocks>,
        login: Login,
        server: SocketAddr,
        recorder: Option<Recorder>,
        script: PathBuf,
    ) -> io::Result<Self> {
        let first =
            Snapshot::of(&Game::new(blocks.clone(), login.credentials.clone(), CharacterChoice::Ask, Duration::ZERO));
        let sockets = Sockets::new(server)?;
        Self::spawn(first, move |mailbox| {
            let (print, printed) = mpsc::channel();
            let ending = print.clone();
            let pool = BotPool::new(blocks, Settings { retries: 0, ..Settings::default() }, move |_, happening| {
                if let Happening::Printed { text } | Happening::Note { text } = happening {
                    let _ = print.send(text.clone());
                }
            });
            let (bot, mut runner) = (pool.hire(login), Runner::new(pool.clone(), Box::new(sockets)));
            (runner.recorder, bot.life_mut().mirror) = (recorder, Some(Vec::new()));
            let (mut work, mut is_running) = (pin!(async { Script::open(&script)?.run(&pool, &bot).await }), true);
            while bot.ending().is_none() {
                mailbox.deliver(|command| match command {
                    Some(Command::LogOut) => bot.life_mut().retire(),
                    Some(command) => bot.command(command),
                    None => bot.life_mut().game.end(Ending::LoggedOut),
                });
                if is_running && let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    is_running = false;
                    let _ = ending.send(result.map_or_else(
                        |error| format!("The script failed: {error}"),
                        |()| "The script has ended.".into(),
                    ));
                }
                runner.tick();
                let mut life = bot.life_mut();
                mailbox.publish(&mut life.game, None, TICK);
                printed.try_iter().for_each(|text| mailbox.post(Event::Chat(ChatLine::notice(text))));
                life.mirror.iter_mut().flat_map(|events| events.drain(..)).for_each(|event| mailbox.post(event));
            }
            pool.bots.borrow().iter().for_each(|helper| helper.life_mut().game.end(Ending::LoggedOut));
            runner.tick();
        })
    }
}
