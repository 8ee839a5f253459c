//! The retail keys. They go by position on the keyboard, so they lie together on any layout.

use crate::chase::Boom;
use acdream_engine::game::Command;
use acdream_engine::motion::Controls;
use std::collections::HashSet;
use winit::keyboard::KeyCode::{self, *};

const FORWARD: [KeyCode; 2] = [KeyW, ArrowUp];
const BACK: [KeyCode; 2] = [KeyX, ArrowDown];
const LEFT: [KeyCode; 2] = [KeyA, ArrowLeft];
const RIGHT: [KeyCode; 2] = [KeyD, ArrowRight];
const ORBIT_DEGREES_A_SECOND: f32 = 100.0;
const ZOOM_STEPS_A_SECOND: f32 = 7.0;

#[derive(Default)]
pub(crate) struct Keys {
    held: HashSet<KeyCode>,
    is_autorunning: bool,
}

impl Keys {
    /// Gives what the press asks for, other than movement.
    pub(crate) fn press(&mut self, key: KeyCode, boom: &mut Boom) -> Option<Command> {
        self.held.insert(key);
        match key {
            KeyQ => self.is_autorunning = !self.is_autorunning,
            KeyS => {
                self.is_autorunning = false;
                self.held.retain(|key| !FORWARD.contains(key) && !BACK.contains(key));
            }
            _ if FORWARD.contains(&key) || BACK.contains(&key) => self.is_autorunning = false,
            Space => return Some(Command::ChargeJump),
            Escape if self.any(&[ShiftLeft, ShiftRight]) => return Some(Command::LogOut),
            Numpad0 => *boom = Boom::USUAL,
            NumpadDecimal => *boom = Boom::FIRST_PERSON,
            Numpad5 => *boom = Boom::FROM_ABOVE,
            _ => {}
        }
        None
    }

    pub(crate) fn release(&mut self, key: KeyCode) -> Option<Command> {
        (self.held.remove(&key) && key == Space).then_some(Command::ReleaseJump)
    }

    /// For when the window loses the keyboard, and so will hear of no release.
    pub(crate) fn release_all(&mut self) -> Option<Command> {
        let jump = self.release(Space);
        self.held.clear();
        jump
    }

    pub(crate) fn any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.held.contains(key))
    }

    pub(crate) fn axis(&self, positive: &[KeyCode], negative: &[KeyCode]) -> i8 {
        i8::from(self.any(positive)) - i8::from(self.any(negative))
    }

    pub(crate) fn controls(&self) -> Controls {
        let (turn, is_sidling) = (self.axis(&RIGHT, &LEFT), self.any(&[AltLeft, AltRight]));
        Controls {
            forward: if self.is_autorunning { 1 } else { self.axis(&FORWARD, &BACK) },
            sidestep: (self.axis(&[KeyC], &[KeyZ]) + turn * i8::from(is_sidling)).signum(),
            turn: turn * i8::from(!is_sidling),
            walk: self.any(&[ShiftLeft]),
        }
    }

    pub(crate) fn move_camera(&self, boom: &mut Boom, seconds: f32) {
        let angle =
            |positive, negative| f32::from(self.axis(&[positive], &[negative])) * ORBIT_DEGREES_A_SECOND * seconds;
        boom.orbit(angle(Numpad4, Numpad6), angle(Numpad8, Numpad2));
        if let steps @ (-1 | 1) = self.axis(&[NumpadSubtract], &[NumpadAdd]) {
            boom.zoom(f32::from(steps) * ZOOM_STEPS_A_SECOND * seconds);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(presses: &[KeyCode]) -> Keys {
        let (mut keys, mut boom) = (Keys::default(), Boom::USUAL);
        presses.iter().for_each(|key| _ = keys.press(*key, &mut boom));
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
        assert_eq!(keys.release_all(), Some(Command::ReleaseJump));
        assert_eq!(keys.controls(), Controls { forward: 1, ..Controls::default() });
    }
}
