//! The movement keys that metas and routes hold.

use super::Macro;
use crate::game::Command;
use crate::motion::Controls;
use crate::nav::JumpDirection;
use crate::script::{Result, invalid};

/// A key that a meta can hold down.
#[derive(Clone, Copy)]
pub(super) struct Motion(usize);

/// Each motion's name, and its key on retail's keyboard.
const MOTIONS: [(&str, char); 7] = [
    ("Forward", 'w'),
    ("Backward", 'x'),
    ("TurnLeft", 'a'),
    ("TurnRight", 'd'),
    ("StrafeLeft", 'z'),
    ("StrafeRight", 'c'),
    ("Walk", 's'),
];

/// Whether each of the motions is held.
pub(super) type Motions = [bool; MOTIONS.len()];

impl Motion {
    pub(super) fn named(name: &str) -> Result<Self> {
        let index = MOTIONS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        index.map(Self).ok_or_else(|| invalid(format!("the motions are {}", MOTIONS.map(|(name, _)| name).join(", "))))
    }
}

impl Macro {
    pub(super) fn holds_motion(&self, motion: Motion) -> bool {
        self.memory().motions.get()[motion.0]
    }

    pub(super) fn set_motion(&self, motion: Motion, is_held: bool) -> Result<()> {
        self.check_may_act()?;
        let mut held = self.memory().motions.get();
        held[motion.0] = is_held;
        self.hold_motions(held);
        Ok(())
    }

    pub(super) fn release_motions(&self) {
        self.hold_motions(Motions::default());
    }

    fn hold_motions(&self, held: Motions) {
        // The player's own keys win.
        if self.memory().motions.replace(held) != held && self.bot().player_steering().is_none() {
            let letters: String =
                MOTIONS.iter().zip(held).filter(|(_, is_held)| *is_held).map(|((_, key), _)| key).collect();
            self.bot().submit(Command::Move(keys(&letters)));
        }
    }
}

/// The keys that some letters stand for on retail's keyboard.
pub(super) fn keys(letters: &str) -> Controls {
    let axis = |more, less| i8::from(letters.contains(more)) - i8::from(letters.contains(less));
    Controls { forward: axis('w', 'x'), sidestep: axis('c', 'z'), turn: axis('d', 'a'), walk: letters.contains('s') }
}

/// The keys for one of VirindiTank's jumps.
pub(super) fn jump_keys(direction: JumpDirection, walk: bool) -> Controls {
    let (forward, sidestep) = match direction {
        JumpDirection::Forward => (1, 0),
        JumpDirection::Left => (0, -1),
        JumpDirection::Right => (0, 1),
    };
    Controls { forward, sidestep, walk, turn: 0 }
}
