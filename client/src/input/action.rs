//! All that a key can do, with its name in the settings and its retail keys.

use crate::settings::Panel;
use acdream_engine::game::{Gesture, Interest, Posture, SelectionStep};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Hold(Hold),
    Stop,
    Autorun,
    Pose(Posture),
    Gesture(Gesture),
    Select(Interest, SelectionStep),
    Use,
    Examine,
    PickUp,
    Split,
    Combat(CombatAction),
    /// Casts a spell of the bar in magic mode, and otherwise uses a shortcut.
    Slot(u32),
    Shortcut(u32),
    MakeShortcut,
    Chat,
    Toggle(Panel),
    Camera(CameraMode),
    Screenshot,
    Close,
    LogOut,
}

/// An action that lasts while its key is down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hold {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    StepLeft,
    StepRight,
    /// Makes a turn a sidestep.
    TurnKeysSidestep,
    Walk,
    Jump,
    OrbitLeft,
    OrbitRight,
    OrbitUp,
    OrbitDown,
    ZoomIn,
    ZoomOut,
}

/// A combat key. In magic mode `Less` and `More` pick a bar, `Low` and `High` pick a spell, and `Middle` casts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CombatAction {
    Toggle,
    Less,
    More,
    Low,
    Middle,
    High,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CameraMode {
    Behind,
    FirstPerson,
    Down,
    Map,
}

/// An action's name in the settings, the action, and its default keys.
type Row = (&'static str, Action, &'static [&'static str]);

const MOVING: &[Row] = &[
    ("forward", Action::Hold(Hold::Forward), &["W", "Up"]),
    ("back", Action::Hold(Hold::Back), &["X", "Down"]),
    ("stop", Action::Stop, &["S"]),
    ("turn_left", Action::Hold(Hold::TurnLeft), &["A", "Left"]),
    ("turn_right", Action::Hold(Hold::TurnRight), &["D", "Right"]),
    ("sidestep_left", Action::Hold(Hold::StepLeft), &["Z"]),
    ("sidestep_right", Action::Hold(Hold::StepRight), &["C"]),
    ("sidestep_with_turn_keys", Action::Hold(Hold::TurnKeysSidestep), &["AltLeft", "AltRight"]),
    ("autorun", Action::Autorun, &["Q"]),
    ("walk", Action::Hold(Hold::Walk), &["ShiftLeft"]),
    ("jump", Action::Hold(Hold::Jump), &["Space"]),
];

const EMOTES: &[Row] = &[
    ("stand", Action::Pose(Posture::Stand), &["Y"]),
    ("sit", Action::Pose(Posture::Sit), &["G"]),
    ("crouch", Action::Pose(Posture::Crouch), &["H"]),
    ("lie_down", Action::Pose(Posture::Lie), &["B"]),
    ("cry", Action::Gesture(Gesture::Cry), &["U"]),
    ("laugh", Action::Gesture(Gesture::Laugh), &["I"]),
    ("wave", Action::Gesture(Gesture::Wave), &["J"]),
    ("cheer", Action::Gesture(Gesture::Cheer), &["O"]),
    ("point", Action::Gesture(Gesture::Point), &["K"]),
    ("bow", Action::Gesture(Gesture::Bow), &[]),
];

const SELECTING: &[Row] = &[
    ("nearest_monster", Action::Select(Interest::Monster, SelectionStep::Nearest), &["'"]),
    ("previous_monster", Action::Select(Interest::Monster, SelectionStep::Nearer), &["L"]),
    ("next_monster", Action::Select(Interest::Monster, SelectionStep::Farther), &[";"]),
    ("nearest_item", Action::Select(Interest::Item, SelectionStep::Nearest), &["\\"]),
    ("previous_item", Action::Select(Interest::Item, SelectionStep::Nearer), &["["]),
    ("next_item", Action::Select(Interest::Item, SelectionStep::Farther), &["]"]),
    ("nearest_player", Action::Select(Interest::Player, SelectionStep::Nearest), &["/"]),
    ("previous_player", Action::Select(Interest::Player, SelectionStep::Nearer), &[","]),
    ("next_player", Action::Select(Interest::Player, SelectionStep::Farther), &["."]),
    ("nearest_on_radar", Action::Select(Interest::Anything, SelectionStep::Nearest), &["Backspace"]),
    ("previous_on_radar", Action::Select(Interest::Anything, SelectionStep::Nearer), &["-"]),
    ("next_on_radar", Action::Select(Interest::Anything, SelectionStep::Farther), &["="]),
    ("previous_fellow", Action::Select(Interest::Fellow, SelectionStep::Nearer), &["N"]),
    ("next_fellow", Action::Select(Interest::Fellow, SelectionStep::Farther), &["M"]),
    ("last_attacker", Action::Select(Interest::LastAttacker, SelectionStep::Nearest), &["Home"]),
    ("last_selection", Action::Select(Interest::LastSelected, SelectionStep::Nearest), &["P"]),
];

const ACTING: &[Row] = &[
    ("use", Action::Use, &["R"]),
    ("examine", Action::Examine, &["E"]),
    ("pick_up", Action::PickUp, &["F"]),
    ("split_stack", Action::Split, &["T"]),
    ("combat_mode", Action::Combat(CombatAction::Toggle), &["`"]),
    ("less_power_or_previous_bar", Action::Combat(CombatAction::Less), &["Insert"]),
    ("more_power_or_next_bar", Action::Combat(CombatAction::More), &["PageUp"]),
    ("strike_low_or_previous_spell", Action::Combat(CombatAction::Low), &["Delete"]),
    ("strike_middle_or_cast", Action::Combat(CombatAction::Middle), &["End"]),
    ("strike_high_or_next_spell", Action::Combat(CombatAction::High), &["PageDown"]),
];

const SLOTS: &[Row] = &[
    ("spell_or_shortcut_1", Action::Slot(0), &["1"]),
    ("spell_or_shortcut_2", Action::Slot(1), &["2"]),
    ("spell_or_shortcut_3", Action::Slot(2), &["3"]),
    ("spell_or_shortcut_4", Action::Slot(3), &["4"]),
    ("spell_or_shortcut_5", Action::Slot(4), &["5"]),
    ("spell_or_shortcut_6", Action::Slot(5), &["6"]),
    ("spell_or_shortcut_7", Action::Slot(6), &["7"]),
    ("spell_or_shortcut_8", Action::Slot(7), &["8"]),
    ("spell_or_shortcut_9", Action::Slot(8), &["9"]),
    ("shortcut_1", Action::Shortcut(0), &["Ctrl+1"]),
    ("shortcut_2", Action::Shortcut(1), &["Ctrl+2"]),
    ("shortcut_3", Action::Shortcut(2), &["Ctrl+3"]),
    ("shortcut_4", Action::Shortcut(3), &["Ctrl+4"]),
    ("shortcut_5", Action::Shortcut(4), &["Ctrl+5"]),
    ("shortcut_6", Action::Shortcut(5), &["Ctrl+6"]),
    ("shortcut_7", Action::Shortcut(6), &["Ctrl+7"]),
    ("shortcut_8", Action::Shortcut(7), &["Ctrl+8"]),
    ("shortcut_9", Action::Shortcut(8), &["Ctrl+9"]),
    ("make_shortcut", Action::MakeShortcut, &["0"]),
];

const PANELS: &[Row] = &[
    ("chat", Action::Chat, &["Enter", "Tab"]),
    ("help", Action::Toggle(Panel::Help), &["F1"]),
    ("friends", Action::Toggle(Panel::Friends), &["F2"]),
    ("allegiance", Action::Toggle(Panel::Allegiance), &["F3"]),
    ("fellowship", Action::Toggle(Panel::Fellowship), &["F4"]),
    ("spells", Action::Toggle(Panel::Spells), &["F5"]),
    ("components", Action::Toggle(Panel::Components), &["F6"]),
    ("attributes", Action::Toggle(Panel::Attributes), &["F8"]),
    ("skills", Action::Toggle(Panel::Skills), &["F9"]),
    ("map", Action::Toggle(Panel::Map), &["F10"]),
    ("options", Action::Toggle(Panel::Options), &["F11"]),
    ("inventory", Action::Toggle(Panel::Inventory), &["F12"]),
    ("close", Action::Close, &["Escape"]),
    ("log_out", Action::LogOut, &["Shift+Escape"]),
];

const CAMERA: &[Row] = &[
    ("orbit_left", Action::Hold(Hold::OrbitLeft), &["Numpad4"]),
    ("orbit_right", Action::Hold(Hold::OrbitRight), &["Numpad6"]),
    ("orbit_up", Action::Hold(Hold::OrbitUp), &["Numpad8"]),
    ("orbit_down", Action::Hold(Hold::OrbitDown), &["Numpad2"]),
    ("closer", Action::Hold(Hold::ZoomIn), &["NumpadSubtract"]),
    ("farther", Action::Hold(Hold::ZoomOut), &["NumpadAdd"]),
    ("usual_view", Action::Camera(CameraMode::Behind), &["Numpad0"]),
    ("first_person", Action::Camera(CameraMode::FirstPerson), &["NumpadDecimal"]),
    ("look_down", Action::Camera(CameraMode::Down), &["Numpad5"]),
    ("map_view", Action::Camera(CameraMode::Map), &["NumpadEnter"]),
    ("screenshot", Action::Screenshot, &["NumpadMultiply"]),
];

pub(crate) const SECTIONS: [(&str, &[Row]); 7] = [
    ("Moving", MOVING),
    ("Acting", ACTING),
    ("Selecting", SELECTING),
    ("Panels", PANELS),
    ("Shortcuts", SLOTS),
    ("Camera", CAMERA),
    ("Manners", EMOTES),
];

/// A row of the table, which the settings know by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ActionId {
    section: usize,
    row: usize,
}

impl ActionId {
    pub(crate) fn in_section(section: usize) -> impl Iterator<Item = Self> {
        let (_, rows) = SECTIONS[section];
        (0..rows.len()).map(move |row| Self { section, row })
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..SECTIONS.len()).flat_map(Self::in_section)
    }

    fn row(self) -> &'static Row {
        let (_, rows) = SECTIONS[self.section];
        &rows[self.row]
    }

    fn name(self) -> &'static str {
        self.row().0
    }

    pub(super) fn action(self) -> Action {
        self.row().1
    }

    pub(super) fn default_keys(self) -> &'static [&'static str] {
        self.row().2
    }

    pub(crate) fn label(self) -> String {
        let (initial, rest) = self.name().split_at(1);
        initial.to_uppercase() + &rest.replace('_', " ")
    }
}

impl TryFrom<String> for ActionId {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|id| id.name() == name).ok_or_else(|| format!("there is no action called `{name}`"))
    }
}

impl From<ActionId> for String {
    fn from(id: ActionId) -> Self {
        id.name().into()
    }
}
