//! The keys that are down, and the movement that they ask for.

use super::{Action, Chord, Hold, Key, Modifiers};
use acdream_engine::game::{CombatKey, KeyCommand};
use acdream_engine::motion::Controls;
use glam::Vec2;

#[derive(Default)]
pub(crate) struct Keys {
    /// Each key is kept with the action that it began, so that its release ends that action even after a rebinding.
    /// The newest is last.
    down: Vec<(Key, Option<Action>)>,
    is_autorunning: bool,
    /// Whether the player walks unless the walk key is held.
    pub walks_by_default: bool,
}

impl Keys {
    /// Returns `key` with the modifiers that are held now.
    pub(crate) fn chord(&self, key: Key) -> Chord {
        let others = self.down.iter().map(|(down, _)| *down).filter(|other| *other != key);
        Chord { modifiers: others.map(Modifiers::of).collect(), key }
    }

    pub(crate) fn press(&mut self, key: Key, action: Option<Action>) {
        let moves_forward_or_back =
            |action: &Option<Action>| matches!(action, Some(Action::Hold(Hold::Forward | Hold::Back)));
        match action {
            Some(Action::Autorun) => self.is_autorunning = !self.is_autorunning,
            Some(Action::Stop) => {
                self.is_autorunning = false;
                self.down.retain(|(_, action)| !moves_forward_or_back(action));
            }
            _ if moves_forward_or_back(&action) => self.is_autorunning = false,
            _ => {}
        }
        self.release(key);
        self.down.push((key, action));
    }

    pub(crate) fn end_autorun(&mut self) {
        self.is_autorunning = false;
    }

    pub(crate) fn release(&mut self, key: Key) {
        self.down.retain(|(down, _)| *down != key);
    }

    /// Releases every key, for when the window loses focus and will hear of no release. An autorun goes on.
    pub(crate) fn release_all(&mut self) {
        self.down.clear();
    }

    pub(crate) fn is_down(&self, key: impl Into<Key>) -> bool {
        let key = key.into();
        self.down.iter().any(|(down, _)| *down == key)
    }

    /// Whether the key is down and began an action.
    pub(crate) fn is_acting(&self, key: Key) -> bool {
        self.down.iter().any(|(down, action)| *down == key && action.is_some())
    }

    /// Whether a key is down that strikes a blow.
    pub(crate) fn is_striking(&self) -> bool {
        self.down
            .iter()
            .any(|(_, action)| matches!(action, Some(Action::Key(KeyCommand::Combat(CombatKey::Strike(_))))))
    }

    pub(crate) fn holds(&self, hold: Hold) -> bool {
        self.down.iter().any(|(_, action)| *action == Some(Action::Hold(hold)))
    }

    /// Of the keys that are down for either direction, the newest wins.
    fn axis(&self, positive: &[Hold], negative: &[Hold]) -> i8 {
        let direction = |(_, action): &(Key, Option<Action>)| match action {
            Some(Action::Hold(hold)) if positive.contains(hold) => Some(1),
            Some(Action::Hold(hold)) if negative.contains(hold) => Some(-1),
            _ => None,
        };
        self.down.iter().rev().find_map(direction).unwrap_or(0)
    }

    pub(crate) fn controls(&self) -> Controls {
        let (sidestep, turn) = if self.holds(Hold::TurnKeysSidestep) {
            (self.axis(&[Hold::StepRight, Hold::TurnRight], &[Hold::StepLeft, Hold::TurnLeft]), 0)
        } else {
            (self.axis(&[Hold::StepRight], &[Hold::StepLeft]), self.axis(&[Hold::TurnRight], &[Hold::TurnLeft]))
        };
        Controls {
            forward: if self.is_autorunning { 1 } else { self.axis(&[Hold::Forward], &[Hold::Back]) },
            sidestep,
            turn,
            walk: self.holds(Hold::Walk) != self.walks_by_default && !self.is_autorunning,
        }
    }

    pub(crate) fn orbit(&self) -> Vec2 {
        let swing = self.axis(&[Hold::OrbitLeft], &[Hold::OrbitRight]);
        let tilt = self.axis(&[Hold::OrbitUp], &[Hold::OrbitDown]);
        Vec2::new(swing.into(), tilt.into())
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.axis(&[Hold::ZoomIn], &[Hold::ZoomOut]).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Bindings;
    use winit::keyboard::KeyCode::{self, *};

    fn after(presses: &[KeyCode]) -> Keys {
        let mut keys = Keys::default();
        for key in presses.iter().copied().map(Key::from) {
            keys.press(key, Bindings::default().action(keys.chord(key)));
        }
        keys
    }

    #[test]
    fn x_goes_back_and_s_stops() {
        assert_eq!(after(&[KeyX]).controls().forward, -1);
        assert!(after(&[KeyW, KeyS]).controls().is_idle());
        assert!(after(&[KeyQ, KeyS]).controls().is_idle());
    }

    #[test]
    fn of_opposite_keys_the_newest_wins_and_the_older_returns() {
        let mut keys = after(&[KeyA, KeyD, KeyX, KeyW, KeyC, KeyZ]);
        assert_eq!(keys.controls(), Controls { forward: 1, sidestep: -1, turn: 1, walk: false });
        for key in [KeyD, KeyW, KeyZ] {
            keys.release(key.into());
        }
        assert_eq!(keys.controls(), Controls { forward: -1, sidestep: 1, turn: -1, walk: false });
        assert_eq!(after(&[KeyC, AltLeft, ArrowLeft]).controls().sidestep, -1);
    }

    #[test]
    fn an_autorun_runs_whatever_the_walk_key_says() {
        assert_eq!(after(&[KeyQ, ShiftLeft]).controls(), Controls { forward: 1, ..Controls::default() });
    }

    #[test]
    fn the_walk_key_runs_for_one_who_walks_by_default() {
        let walks = |presses| Keys { walks_by_default: true, ..after(presses) }.controls().walk;
        assert!(walks(&[KeyW]) && !walks(&[KeyW, ShiftLeft]));
    }

    #[test]
    fn alt_makes_a_turn_a_sidestep() {
        assert_eq!(after(&[AltLeft, ArrowLeft]).controls(), Controls { sidestep: -1, ..Controls::default() });
    }

    #[test]
    fn losing_the_keyboard_releases_keys_but_keeps_an_autorun() {
        let mut keys = after(&[KeyQ, KeyD, Space]);
        keys.release_all();
        assert!(!keys.holds(Hold::Jump));
        assert_eq!(keys.controls(), Controls { forward: 1, ..Controls::default() });
    }
}
