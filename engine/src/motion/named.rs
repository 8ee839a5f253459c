//! Each motion of a table under a name, to be played by itself.

use super::Animator;
use super::sequence::SequenceNode;
use super::table::key;
use crate::dat::Id;
use crate::dat::records::{Animation, Clip, MotionCommand, MotionIndex, MotionTable};
use crate::land::Assets;

/// A damaged frame rate may not make a motion seem longer than this many seconds.
const LONGEST: f32 = 60.0;
const USUAL_FRAME_RATE: f32 = 30.0;

/// A cycle or a link of a motion table, or one animation.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedMotion {
    /// Such as `NonCombat RunForward`, `NonCombat Wave` or `NonCombat Ready to Sitting`.
    pub name: String,
    clips: Vec<Clip>,
    /// Whether its last clip loops.
    is_cycle: bool,
}

impl NamedMotion {
    /// A whole animation, which loops.
    pub fn of_animation(anim_id: Id<Animation>) -> Self {
        let clip = Clip { anim_id, low_frame: 0, high_frame: -1, framerate: USUAL_FRAME_RATE };
        Self { name: anim_id.to_string(), clips: vec![clip], is_cycle: true }
    }

    /// The first animation that it plays.
    pub fn first_animation(&self) -> Option<Id<Animation>> {
        self.clips.first().map(|clip| clip.anim_id)
    }

    /// How long it takes to play once.
    pub fn seconds(&self, assets: &Assets) -> f32 {
        let nodes = self.clips.iter().filter_map(|clip| SequenceNode::load(assets, clip, 1.0));
        nodes.map(|node| node.seconds()).sum::<f32>().min(LONGEST)
    }

    /// An animator that is at its start.
    pub fn animator(&self, assets: &Assets) -> Animator {
        match self.clips.split_last() {
            Some((last, earlier)) if self.is_cycle => Animator::of_clips(assets, earlier, Some(last)),
            _ => Animator::of_clips(assets, &self.clips, None),
        }
    }
}

fn name_of(index: MotionIndex) -> String {
    let command = MotionCommand::NAMED.iter().find(|command| command.index() == index);
    command.map_or_else(|| index.0.to_string(), MotionCommand::to_string)
}

fn stance_and_state(key: u32) -> (MotionIndex, MotionIndex) {
    (MotionIndex((key >> 16) as u16), MotionIndex(key as u16))
}

/// Names are compared without their letter case, spaces and signs.
fn folded(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

impl MotionTable {
    /// Every cycle and link that plays anything, in order of name.
    pub fn named_motions(&self) -> Vec<NamedMotion> {
        let mut motions = Vec::new();
        for (cycle_key, cycle) in self.cycles.iter() {
            let (stance, state) = stance_and_state(*cycle_key);
            let name = format!("{} {}", name_of(stance), name_of(state));
            motions.push(NamedMotion { name, clips: cycle.anims.clone(), is_cycle: true });
        }
        for (link_key, links) in self.links.iter() {
            let (stance, from) = stance_and_state(*link_key);
            for (target, link) in links.motion_data.iter() {
                let is_action = from == self.rest(stance) && self.cycles.get(key(stance, target.index())).is_none();
                let name = match from {
                    _ if is_action => format!("{} {target}", name_of(stance)),
                    MotionIndex(0) => format!("{} to {target}", name_of(stance)),
                    _ => format!("{} {} to {target}", name_of(stance), name_of(from)),
                };
                motions.push(NamedMotion { name, clips: link.anims.clone(), is_cycle: false });
            }
        }
        motions.retain(|motion| !motion.clips.is_empty());
        motions.sort_by(|first, second| first.name.cmp(&second.name));
        motions
    }

    /// The motion of that name. If the stance is left out it is the table's usual one, or else the first that has it.
    pub fn motion_named(&self, name: &str) -> Option<NamedMotion> {
        let wanted = folded(name);
        let in_usual_stance = folded(&format!("{} {name}", self.default_style));
        let motions = self.named_motions();
        let in_any_stance = |motion: &&NamedMotion| {
            let rest = motion.name.split_once(' ').map_or("", |(_, rest)| rest);
            folded(rest.trim_start_matches("to ")) == wanted
        };
        let exact = |wanted: &str| motions.iter().find(|motion| folded(&motion.name) == wanted);
        exact(&wanted).or_else(|| exact(&in_usual_stance)).or_else(|| motions.iter().find(in_any_stance)).cloned()
    }

    /// What a body does when it is told nothing.
    pub fn resting_motion(&self) -> Option<NamedMotion> {
        let stance = self.default_style.index();
        let state = self.rest(stance);
        let name = format!("{} {}", name_of(stance), name_of(state));
        Some(NamedMotion { name, clips: self.cycle(stance, state)?.anims.clone(), is_cycle: true })
    }
}
