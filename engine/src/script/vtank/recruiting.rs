//! Answering those who ask to join the fellowship, and keeping a waiting list for it.

use super::Macro;
use super::queries::MOST_FELLOWS;
use super::work::Work;
use crate::driver::{Failure, Subscription};
use crate::game::{Command, CommandError, Event, EventKind, FellowshipStep, GameState};
use crate::space::Guid;
use std::cell::{OnceCell, RefCell};

const LONGEST_WAITING_LIST: usize = 50;
/// In metres. One who waits is recruited on coming this near.
const RECRUITING_RANGE: f32 = 20.0;

#[derive(Default)]
pub(super) struct RecruitingMemory {
    tells: OnceCell<Subscription>,
    /// In the order in which they asked.
    waiting: RefCell<Vec<Guid>>,
}

impl Macro {
    /// It is asked while the macro is stopped too, so that no old tell is answered when that is started.
    pub(super) fn recruiting_work(&self) -> Option<Work> {
        let memory = &self.memory().recruiting;
        let tells = memory.tells.get_or_init(|| self.bot().subscribe(vec![EventKind::Tell]));
        self.bot().read(|state| {
            let fellowship = state.interactions.fellowship.as_ref().filter(|fellowship| {
                self.is_running() && self.settings().auto_fellow_management && fellowship.leader_id == state.player
            });
            let Some(fellowship) = fellowship else {
                while tells.take().is_some() {}
                memory.waiting.borrow_mut().clear();
                return None;
            };
            let is_full = fellowship.members.len() >= MOST_FELLOWS;
            while let Some(event) = tells.take() {
                if let Event::Chat(line) = event
                    && let Some((asker, to)) = line.speaker.filter(|(id, _)| id.is_player() && *id != state.player)
                    && let Some(text) = self.answer(state, asker, &line.text, is_full)
                {
                    let doing = format!("Answering {to}");
                    let tell = async move |this: Self| this.bot().run(Command::Tell { to, text }).await;
                    return Some(self.work(doing, "they asked about the fellowship", tell));
                }
            }
            if is_full { None } else { self.work_for_next_recruit(state) }
        })
    }

    /// `None` for a tell that needs no answer in words.
    fn answer(&self, state: GameState<'_>, asker: Guid, request: &str, is_full: bool) -> Option<String> {
        let mut waiting = self.memory().recruiting.waiting.borrow_mut();
        let place = waiting.iter().position(|other| *other == asker);
        match request.trim().to_lowercase().as_str() {
            "xp" if state.interactions.is_fellow(asker) => Some("You are in the fellowship already.".into()),
            "xp" if place.is_none() && waiting.len() >= LONGEST_WAITING_LIST => {
                Some("The waiting list is full.".into())
            }
            "xp" => {
                let number = place.unwrap_or(waiting.len()) + 1;
                waiting.extend(place.is_none().then_some(asker));
                match (is_full, is_near(state, asker)) {
                    (true, _) => Some(format!("The fellowship is full. You are number {number} in line.")),
                    (false, false) => Some("Come nearer, and I will recruit you.".into()),
                    (false, true) => None,
                }
            }
            "line" | "list" | "status" => Some(match place {
                Some(place) => format!("You are number {} of {} in line.", place + 1, waiting.len()),
                None => format!("The line has {} in it. Tell me \"xp\" to join.", waiting.len()),
            }),
            "remove" => {
                waiting.remove(place?);
                Some("You have left the line.".into())
            }
            _ => None,
        }
    }

    fn work_for_next_recruit(&self, state: GameState<'_>) -> Option<Work> {
        let mut waiting = self.memory().recruiting.waiting.borrow_mut();
        waiting.retain(|asker| !state.interactions.is_fellow(*asker));
        let place = waiting.iter().position(|asker| is_near(state, *asker))?;
        let recruit = waiting.remove(place);
        let to = state.name(recruit);
        let invite =
            async move |this: Self| match this.bot().run(Command::Fellowship(FellowshipStep::Recruit(recruit))).await {
                // Often the asker has left on the option that ignores invitations.
                Err(Failure::Command(CommandError::Server(refusal))) => {
                    this.bot().run(Command::Tell { to, text: format!("I could not recruit you: {refusal}") }).await
                }
                result => result,
            };
        // The answer may take half a minute, and the invitation stands if the wait is broken off.
        Some(self.work(format!("Recruiting {}", state.name(recruit)), "they asked to join", invite).interruptible())
    }
}

fn is_near(state: GameState<'_>, player: Guid) -> bool {
    state.object(player).and_then(|player| state.distance_to(player)).is_some_and(|metres| metres <= RECRUITING_RANGE)
}
