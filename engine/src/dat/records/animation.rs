//! Animations, and the motion tables that choose between them.

use super::prelude::*;

flags! {
    AnimationFlags: u32 {
        POS_FRAMES = 0x1,
    }
}

/// A pose of every part for each frame, with the hooks that fire along the way.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Animation {
    pub id: DataId,
    pub flags: AnimationFlags,
    pub num_parts: u32,
    /// How far the root moves in each frame.
    #[wire(before(frames: u32 = part_frames.len()))]
    #[wire(flag(flags, AnimationFlags::POS_FRAMES))]
    #[wire(with = Exactly(frames, Plain))]
    pub pos_frames: Option<Vec<Frame>>,
    #[wire(with = Exactly(frames, OfParts(*num_parts as usize)))]
    pub part_frames: Vec<Keyframe>,
}

/// A frame for each part, and what happens as playback leaves them.
#[derive(RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "AnimationFrame")]
pub struct Keyframe {
    pub frames: Vec<Frame>,
    pub hooks: Vec<Hook>,
}

impl Describe for Keyframe {
    fn describe(&self) -> Node {
        Node::of_fields(&[("frames", &self.frames), ("hooks", &self.hooks)])
    }
}

/// A keyframe, whose number of parts is its owner's.
#[derive(Clone, Copy)]
pub(super) struct OfParts(pub usize);

impl Codec<Keyframe> for OfParts {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Keyframe> {
        Ok(Keyframe {
            frames: reader.field("frames", |reader| Exactly(self.0, Plain).decode(reader))?,
            hooks: reader.field("hooks", Reader::read)?,
        })
    }
    fn encode(&self, keyframe: &Keyframe, writer: &mut Writer) {
        Exactly(self.0, Plain).encode(&keyframe.frames, writer);
        if writer.has_failed() {
            return writer.blame(PathSegment::Field("frames"));
        }
        writer.write(&keyframe.hooks);
        if writer.has_failed() {
            writer.blame(PathSegment::Field("hooks"));
        }
    }
}

impl MotionCommand {
    /// The low half, which is all that the server's motion messages carry.
    #[inline]
    pub fn index(self) -> MotionIndex {
        MotionIndex(u32::from(self) as u16)
    }
}

/// See [`MotionCommand::index`].
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MotionIndex(pub u16);

/// Which animations play for each stance and motion.
///
/// Cycles, modifiers and the outer level of links are keyed `(stance << 16) | (motion & 0xFFFFFF)`.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MotionTable {
    pub id: DataId,
    pub default_style: MotionCommand,
    pub style_defaults: Table<MotionCommand, MotionCommand>,
    pub cycles: Table<u32, Motion>,
    pub modifiers: Table<u32, Motion>,
    pub links: Table<u32, MotionLinks>,
}

/// The ways out of one state, by their target.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MotionLinks {
    pub motion_data: Table<MotionCommand, Motion>,
}

flags! {
    MotionRules: u8 {
        CLEARS_MODIFIERS = 0x1,
        ONLY_FROM_DEFAULT = 0x2,
    }
}

flags! {
    MotionDataFlags: u8 {
        HAS_VELOCITY = 0x1,
        HAS_OMEGA = 0x2,
    }
}

/// The clips of one cycle, modifier or link, and the movement that goes with them.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "MotionData")]
pub struct Motion {
    #[wire(before(count: u8 = anims.len()))]
    pub bitfield: MotionRules,
    #[wire(pad)]
    pub flags: MotionDataFlags,
    #[wire(with = Exactly(count, Plain))]
    pub anims: Vec<Clip>,
    #[wire(flag(flags, MotionDataFlags::HAS_VELOCITY))]
    pub velocity: Option<Vec3>,
    #[wire(flag(flags, MotionDataFlags::HAS_OMEGA))]
    pub omega: Option<Vec3>,
}

/// A range of an animation's frames.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "AnimData")]
pub struct Clip {
    pub anim_id: Id<Animation>,
    pub low_frame: i32,
    /// The last frame to play, or -1 for the animation's last.
    pub high_frame: i32,
    /// Frames a second. A negative rate plays backwards, and 0 holds a pose.
    pub framerate: f32,
}
