//! Positions and motions, as each side reports them.

use super::prelude::*;
use glam::Quat;

/// A count of one kind of change to an object, which tells late news from fresh. It wraps.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SequenceNumber(pub u16);

impl SequenceNumber {
    pub(crate) fn is_after(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0).cast_signed() > 0
    }

    /// Moves on by one, and gives the new value.
    pub fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        *self
    }

    /// Takes `other` if it is later, and says whether it was.
    pub fn catch_up(&mut self, other: Self) -> bool {
        let is_fresh = other.is_after(*self);
        if is_fresh {
            *self = other;
        }
        is_fresh
    }
}

/// A stamp at the end of a message.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct PaddedSequence(#[wire(pad)] pub SequenceNumber);

/// All nine of an object's stamps. A player's `instance` is its number of logins.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ObjectSequences {
    pub position: SequenceNumber,
    pub movement: SequenceNumber,
    pub state: SequenceNumber,
    pub vector: SequenceNumber,
    pub teleport: SequenceNumber,
    pub server_control: SequenceNumber,
    pub force_position: SequenceNumber,
    pub visual: SequenceNumber,
    #[wire(pad)]
    pub instance: SequenceNumber,
}

/// The stamps that a client had seen when it moved.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct MoverSequences {
    pub instance: SequenceNumber,
    pub server_control: SequenceNumber,
    pub teleport: SequenceNumber,
    pub force_position: SequenceNumber,
}

impl From<ObjectSequences> for MoverSequences {
    fn from(ObjectSequences { instance, server_control, teleport, force_position, .. }: ObjectSequences) -> Self {
        Self { instance, server_control, teleport, force_position }
    }
}

flags! {
    /// How a player's feet are placed.
    ContactFlags: u8 {
        IN_CONTACT = 0x1,
        CHARGING_JUMP = 0x2,
    }
}

/// Where a client says that its player is.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct PositionReport {
    pub position: Position,
    pub stamps: MoverSequences,
    #[wire(pad)]
    pub contact: ContactFlags,
}

impl PositionReport {
    /// ACE ignores a leap of more than one landblock, and one between the interiors of two.
    pub(crate) fn is_in_reach_of(&self, from: CellId) -> bool {
        let to = self.position.cell;
        from.landblock().distance(to.landblock()) <= if from.is_indoors() && to.is_indoors() { 0 } else { 1 }
    }
}

/// A point with no facing.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Origin {
    pub cell: CellId,
    pub location: Vec3,
}

flags! {
    /// Which parts of a [`PositionUpdate`] are present.
    PositionFlags: u32 {
        NONE = 0x0 as "None",
        HAS_VELOCITY = 0x1 as "HasVelocity",
        HAS_PLACEMENT_ID = 0x2 as "HasPlacementID",
        IS_GROUNDED = 0x4 as "IsGrounded",
        ORIENTATION_HAS_NO_W = 0x8 as "OrientationHasNoW",
        ORIENTATION_HAS_NO_X = 0x10 as "OrientationHasNoX",
        ORIENTATION_HAS_NO_Y = 0x20 as "OrientationHasNoY",
        ORIENTATION_HAS_NO_Z = 0x40 as "OrientationHasNoZ",
    }
}

/// Where the server says that an object is. Parts of the rotation that are 0 are left out.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct PositionUpdate {
    pub flags: PositionFlags,
    pub origin: Origin,
    #[wire(when = !flags.contains(PositionFlags::ORIENTATION_HAS_NO_W))]
    pub w_quat: Option<f32>,
    #[wire(when = !flags.contains(PositionFlags::ORIENTATION_HAS_NO_X))]
    pub x_quat: Option<f32>,
    #[wire(when = !flags.contains(PositionFlags::ORIENTATION_HAS_NO_Y))]
    pub y_quat: Option<f32>,
    #[wire(when = !flags.contains(PositionFlags::ORIENTATION_HAS_NO_Z))]
    pub z_quat: Option<f32>,
    #[wire(flag(flags, PositionFlags::HAS_VELOCITY))]
    pub velocity: Option<Vec3>,
    #[wire(flag(flags, PositionFlags::HAS_PLACEMENT_ID))]
    pub placement_id: Option<Placement>,
    pub instance: SequenceNumber,
    pub position: SequenceNumber,
    pub teleport: SequenceNumber,
    pub force_position: SequenceNumber,
}

impl PositionUpdate {
    /// Tells of a position, with the stamps of its object.
    pub fn new(at: &Position, is_grounded: bool, stamps: &ObjectSequences) -> Self {
        let mut flags = if is_grounded { PositionFlags::IS_GROUNDED } else { PositionFlags::empty() };
        let mut part = |value: f32, absence| {
            flags.set(absence, value == 0.0);
            (value != 0.0).then_some(value)
        };
        let turn = at.frame.orientation;
        let w_quat = part(turn.w, PositionFlags::ORIENTATION_HAS_NO_W);
        let x_quat = part(turn.x, PositionFlags::ORIENTATION_HAS_NO_X);
        let y_quat = part(turn.y, PositionFlags::ORIENTATION_HAS_NO_Y);
        let z_quat = part(turn.z, PositionFlags::ORIENTATION_HAS_NO_Z);
        let ObjectSequences { instance, position, teleport, force_position, .. } = *stamps;
        let origin = Origin { cell: at.cell, location: at.frame.origin };
        Self {
            flags,
            origin,
            w_quat,
            x_quat,
            y_quat,
            z_quat,
            velocity: None,
            placement_id: None,
            instance,
            position,
            teleport,
            force_position,
        }
    }

    pub(crate) fn to_position(self) -> Position {
        let orientation =
            Quat::from_array([self.x_quat, self.y_quat, self.z_quat, self.w_quat].map(Option::unwrap_or_default));
        Position { cell: self.origin.cell, frame: Frame { origin: self.origin.location, orientation }.sanitised() }
    }
}

open_enum! {
    /// Whether a player holds the key that turns walking into running.
    HoldKey: u32 {
        Invalid = 0,
        None = 1,
        Run = 2,
    }
}

/// A one-shot motion, such as a wave or a swing.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct MotionAction {
    pub command_id: MotionIndex,
    /// The top bit says that the client began it.
    pub packed_sequence: u16,
    pub speed: f32,
}

/// The keys that a player holds. Running is `WalkForward` with [`HoldKey::Run`].
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct RawMotionState {
    #[wire(before(flags: u32 = commands.len() << 11), flag(flags, 0x1))]
    pub current_hold_key: Option<HoldKey>,
    #[wire(flag(flags, 0x2))]
    pub current_style: Option<MotionCommand>,
    #[wire(flag(flags, 0x4))]
    pub forward_command: Option<MotionCommand>,
    #[wire(flag(flags, 0x8))]
    pub forward_hold_key: Option<HoldKey>,
    #[wire(flag(flags, 0x10))]
    pub forward_speed: Option<f32>,
    #[wire(flag(flags, 0x20))]
    pub sidestep_command: Option<MotionCommand>,
    #[wire(flag(flags, 0x40))]
    pub sidestep_hold_key: Option<HoldKey>,
    #[wire(flag(flags, 0x80))]
    pub sidestep_speed: Option<f32>,
    #[wire(flag(flags, 0x100))]
    pub turn_command: Option<MotionCommand>,
    #[wire(flag(flags, 0x200))]
    pub turn_hold_key: Option<HoldKey>,
    #[wire(flag(flags, 0x400))]
    pub turn_speed: Option<f32>,
    #[wire(with = Exactly(flags >> 11, Plain))]
    pub commands: Vec<MotionAction>,
}

/// What a body is doing. Backwards and leftwards are negative speeds, and a speed that is left out is 1.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct MotionState {
    #[wire(before(flags: u32 = commands.len() << 7), flag(flags, 0x1))]
    pub current_style: Option<MotionIndex>,
    #[wire(flag(flags, 0x2))]
    pub forward_command: Option<MotionIndex>,
    #[wire(flag(flags, 0x8))]
    pub sidestep_command: Option<MotionIndex>,
    #[wire(flag(flags, 0x20))]
    pub turn_command: Option<MotionIndex>,
    #[wire(flag(flags, 0x4))]
    pub forward_speed: Option<f32>,
    #[wire(flag(flags, 0x10))]
    pub sidestep_speed: Option<f32>,
    #[wire(flag(flags, 0x40))]
    pub turn_speed: Option<f32>,
    #[wire(with = Exactly(flags >> 7, Plain), pad)]
    pub commands: Vec<MotionAction>,
}

flags! {
    /// How a body may get to where it is sent.
    MovementParams: u32 {
        CAN_WALK = 0x1 as "CanWalk",
        CAN_RUN = 0x2 as "CanRun",
        CAN_SIDE_STEP = 0x4 as "CanSideStep",
        CAN_WALK_BACKWARDS = 0x8 as "CanWalkBackwards",
        CAN_CHARGE = 0x10 as "CanCharge",
        FAIL_WALK = 0x20 as "FailWalk",
        USE_FINAL_HEADING = 0x40 as "UseFinalHeading",
        STICKY = 0x80 as "Sticky",
        MOVE_AWAY = 0x100 as "MoveAway",
        MOVE_TOWARDS = 0x200 as "MoveTowards",
        USE_SPHERES = 0x400 as "UseSpheres",
        SET_HOLD_KEY = 0x800 as "SetHoldKey",
        AUTONOMOUS = 0x1000 as "Autonomous",
        MODIFY_RAW_STATE = 0x2000 as "ModifyRawState",
        MODIFY_INTERPRETED_STATE = 0x4000 as "ModifyInterpretedState",
        CANCEL_MOVE_TO = 0x8000 as "CancelMoveTo",
        STOP_COMPLETELY = 0x10000 as "StopCompletely",
        DISABLE_JUMP_DURING_LINK = 0x20000 as "DisableJumpDuringLink",
    }
}

/// How near a body is to go, and how fast.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct MoveToParameters {
    pub flags: MovementParams,
    pub distance_to_object: f32,
    pub min_distance: f32,
    pub fail_distance: f32,
    pub animation_speed: f32,
    pub walk_run_threshold: f32,
    pub desired_heading: f32,
}

/// Which way a body is to face, and how fast it turns.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct TurnToParameters {
    pub flags: MovementParams,
    pub animation_speed: f32,
    pub desired_heading: f32,
}

/// What a body is told to do.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u8)]
#[non_exhaustive]
pub enum MovementOrder {
    State(MotionState) = 0,
    MoveToObject { target: Guid, origin: Origin, move_to_params: MoveToParameters, my_run_rate: f32 } = 6,
    MoveToPosition { origin: Origin, move_to_params: MoveToParameters, my_run_rate: f32 } = 7,
    TurnToObject { target_id: Guid, desired_heading: f32, turn_to_params: TurnToParameters } = 8,
    TurnToHeading { turn_to_params: TurnToParameters } = 9,
}

flags! {
    /// What a body does beside its [`MovementOrder`].
    MotionFlags: u8 {
        NONE = 0x0 as "None",
        STICK_TO_OBJECT = 0x1 as "StickToObject",
        STANDING_LONG_JUMP = 0x2 as "StandingLongJump",
    }
}

/// An order to a body, and the stance that it is carried out in.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct Movement {
    #[wire(before(tag: u8 = order.tag()))]
    pub option_flags: MotionFlags,
    /// 0 leaves it as it is.
    pub stance: MotionIndex,
    #[wire(with = Tagged(tag))]
    pub order: MovementOrder,
    #[wire(flag(option_flags, MotionFlags::STICK_TO_OBJECT))]
    pub sticky_object: Option<Guid>,
}

impl From<MotionState> for Movement {
    fn from(state: MotionState) -> Self {
        let stance = state.current_style.unwrap_or_default();
        Self { option_flags: MotionFlags::empty(), stance, order: MovementOrder::State(state), sticky_object: None }
    }
}

/// The news that an object has begun a movement.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct MovementEvent {
    pub object_id: Guid,
    pub instance: SequenceNumber,
    pub movement: SequenceNumber,
    pub server_control: SequenceNumber,
    /// Whether the object's own client began it.
    #[wire(with = Byte, pad)]
    pub autonomous: bool,
    pub data: Movement,
}

/// A [`PositionUpdate`] and a [`MovementEvent`] in one.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct PositionAndMovement {
    pub object_id: Guid,
    pub position: PositionUpdate,
    pub movement: SequenceNumber,
    pub server_control: SequenceNumber,
    #[wire(with = Byte, pad)]
    pub autonomous: bool,
    pub data: Movement,
}

impl PositionAndMovement {
    pub(crate) fn movement_event(&self) -> MovementEvent {
        let Self { object_id, position, movement, server_control, autonomous, data } = self.clone();
        MovementEvent { object_id, instance: position.instance, movement, server_control, autonomous, data }
    }
}

/// A position, if the rest of a jump is long enough for one and the stamps.
struct IfRetailForm;

impl Codec<Option<Position>> for IfRetailForm {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Option<Position>> {
        const POSITION_AND_STAMPS: usize = 40;
        (reader.rest().len() >= POSITION_AND_STAMPS).then(|| reader.read()).transpose()
    }
    fn encode(&self, position: &Option<Position>, writer: &mut Writer) {
        IfAny.encode(position, writer);
    }
}

/// A jump, as its player reports it.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Jump {
    pub extent: f32,
    /// In the jumper's own frame.
    pub velocity: Vec3,
    /// Retail sends it, and GDLE drops a jump that lacks it. ACE takes either form, and recordings have both.
    #[wire(with = IfRetailForm)]
    pub position: Option<Position>,
    pub stamps: MoverSequences,
    /// ACE drops a jump that has neither the position nor these.
    #[wire(when = position.is_none())]
    pub unused1: Option<u32>,
    #[wire(when = position.is_none())]
    pub unused2: Option<u32>,
}
