//! The macro's loop, which gives the listener and the scheduler their turns in each tick.

use super::Macro;
use super::listener::Listener;
use super::scheduler::Scheduler;
use crate::driver::next_tick;
use std::rc::Rc;

impl Macro {
    /// Plays after each tick, until the bot is out of the game for good.
    pub fn run(self) -> impl Future<Output = ()> {
        self.bot().set_running_macro(Rc::<super::Shared>::downgrade(&self.0));
        // The listener claims the macro's commands, one of which may come before the first tick.
        let listener = Listener::new(self.clone());
        self.play(listener)
    }

    async fn play(self, mut listener: Listener) {
        let mut scheduler = Scheduler::new(self.clone());
        while self.bot().ending().is_none() {
            self.take_requests();
            listener.tick(self.is_running());
            scheduler.tick();
            self.go_on_recording();
            self.publish_snapshot();
            next_tick().await;
        }
    }
}
