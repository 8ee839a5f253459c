//! The keys that are down, and the movement that they ask for.

use super::{Action, Chord, Hold, Modifiers};
use acdream_engine::motion::Controls;
use glam::Vec2;
use std::collections::HashMap;
use winit::keyboard::KeyCode;

#[derive(Default)]
pub(crate) struct Keys {
    /// Each key is kept with the action that it began, so that its release ends that action even after a rebinding.
    down: HashMap<KeyCode, Option<Action>>,
    is_autorunning: bool,
}

impl Keys {
    /// Returns `key` with the modifiers that are held now.
    pub(crate) fn chord(&self, key: KeyCode) -> Chord {
        let others = self.down.keys().copied().filter(|other| *other != key);
        Chord { modifiers: others.map(Modifiers::of).collect(), key }
    }

    pub(crate) fn press(&mut self, key: KeyCode, action: Option<Action>) {
        let moves_forward_or_back =
            |action: &Option<Action>| matches!(action, Some(Action::Hold(Hold::Forward | Hold::Back)));
        match action {
            Some(Action::Autorun) => self.is_autorunning = !self.is_autorunning,
            Some(Action::Stop) => {
                self.is_autorunning = false;
                self.down.retain(|_, action| !moves_forward_or_back(action));
            }
            _ if moves_forward_or_back(&action) => self.is_autorunning = false,
            _ => {}
        }
        self.down.insert(key, action);
    }

    pub(crate) fn end_autorun(&mut self) {
        self.is_autorunning = false;
    }

    pub(crate) fn release(&mut self, key: KeyCode) {
        self.down.remove(&key);
    }

    /// Releases every key, for when the window loses focus and will hear of no release. An autorun goes on.
    pub(crate) fn release_all(&mut self) {
        self.down.clear();
    }

    pub(crate) fn is_down(&self, key: KeyCode) -> bool {
        self.down.contains_key(&key)
    }

    /// Whether the key is down and began an action.
    pub(crate) fn is_acting(&self, key: KeyCode) -> bool {
        self.down.get(&key).is_some_and(Option::is_some)
    }

    pub(crate) fn holds(&self, hold: Hold) -> bool {
        self.down.values().any(|action| *action == Some(Action::Hold(hold)))
    }

    fn axis(&self, positive: Hold, negative: Hold) -> i8 {
        i8::from(self.holds(positive)) - i8::from(self.holds(negative))
    }

    pub(crate) fn controls(&self) -> Controls {
        let mut turn = self.axis(Hold::TurnRight, Hold::TurnLeft);
        let mut sidestep = self.axis(Hold::StepRight, Hold::StepLeft);
        if self.holds(Hold::TurnKeysSidestep) {
            sidestep = (sidestep + turn).signum();
            turn = 0;
        }
        Controls {
            forward: if self.is_autorunning { 1 } else { self.axis(Hold::Forward, Hold::Back) },
            sidestep,
            turn,
            walk: self.holds(Hold::Walk),
        }
    }

    pub(crate) fn orbit(&self) -> Vec2 {
        let swing = self.axis(Hold::OrbitLeft, Hold::OrbitRight);
        let tilt = self.axis(Hold::OrbitUp, Hold::OrbitDown);
        Vec2::new(swing.into(), tilt.into())
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.axis(Hold::ZoomIn, Hold::ZoomOut).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Bindings;
    use KeyCode::*;

    fn after(presses: &[KeyCode]) -> Keys {
        let mut keys = Keys::default();
        for key in presses {
            keys.press(*key, Bindings::default().action(keys.chord(*key)));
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
