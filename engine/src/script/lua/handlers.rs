//! The functions that `bot:on` has hear events. Each runs beside the script, one event at a time.

use super::requests::{Halt, Reply, Strand};
use super::values::{to_json, to_lua};
use super::vm::LuaVm;
use crate::driver::{Bot, Subscription, next_tick};
use crate::game::EventKind;
use crate::script::OneOrMany;
use mlua::{Function, MultiValue, Value};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::task::Poll;

const MOST_HANDLERS: usize = 1024;
/// A flood is spread over several ticks, so that it does not use up a script's turn.
const MOST_EVENTS_A_TICK: usize = 64;

pub(super) struct Handler {
    function: Function,
    events: Subscription,
    is_removed: Cell<bool>,
}

/// A script's handlers, in the order that they were added.
#[derive(Default)]
pub(super) struct Handlers {
    /// Those that [`LuaVm::run_handlers`] has yet to take up.
    new: RefCell<Vec<Rc<Handler>>>,
    running: Cell<usize>,
}

impl LuaVm {
    /// Gives the function that removes the handler.
    pub(super) fn add_handler(&self, bot: &Bot, details: mlua::Table) -> mlua::Result<Reply> {
        let kinds = to_json(&details.get("kinds")?)
            .and_then(|kinds| serde_json::from_value(kinds).map_err(|error| error.to_string()));
        let kinds: OneOrMany<EventKind> = match kinds {
            Ok(kinds) => kinds,
            Err(mistake) => return Ok(Reply::Mistake(mistake)),
        };
        let mut new = self.handlers.new.borrow_mut();
        new.retain(|handler| !handler.is_removed.get());
        if new.len() + self.handlers.running.get() >= MOST_HANDLERS {
            return Ok(Reply::Mistake(format!("a script may have {MOST_HANDLERS} handlers")));
        }
        let function = details.get("handler")?;
        let handler = Rc::new(Handler { function, events: bot.subscribe(kinds.0), is_removed: Cell::new(false) });
        let added: Weak<Handler> = Rc::downgrade(&handler);
        new.push(handler);
        let remove = self.lua.create_function(move |_, ()| {
            if let Some(handler) = added.upgrade() {
                handler.is_removed.set(true);
            }
            Ok(())
        })?;
        Ok(Reply::Done(Value::Function(remove)))
    }

    /// Runs every handler that the script has or will add. It ends only if one of them fails.
    pub(super) async fn run_handlers(&self) -> Halt {
        let mut strands: Vec<Strand<'_>> = Vec::new();
        std::future::poll_fn(|context| {
            for handler in self.handlers.new.take() {
                strands.push(Box::pin(self.run_handler(handler)));
            }
            self.handlers.running.set(strands.len());
            let mut index = 0;
            while let Some(strand) = strands.get_mut(index) {
                match strand.as_mut().poll(context) {
                    Poll::Ready(Err(halt)) => return Poll::Ready(halt),
                    Poll::Ready(Ok(())) => drop(strands.remove(index)),
                    Poll::Pending => index += 1,
                }
            }
            Poll::Pending
        })
        .await
    }

    async fn run_handler(&self, handler: Rc<Handler>) -> Result<(), Halt> {
        let next_event = || if handler.is_removed.get() { None } else { handler.events.take() };
        while !handler.is_removed.get() {
            for event in std::iter::from_fn(next_event).take(MOST_EVENTS_A_TICK) {
                let arguments = MultiValue::from_iter([to_lua(&self.lua, &event)?]);
                self.drive(handler.function.clone(), arguments).await?;
            }
            next_tick().await;
        }
        Ok(())
    }
}
