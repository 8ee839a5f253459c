//! All that a key can do, with its name in the settings and its retail keys.

use crate::panel::Panel;
use acdream_engine::dat::records::AttackHeight;
use acdream_engine::game::{
    Audience, CombatKey, Command, Gesture, Interest, KeyCommand, Posture, SHORTCUTS, SelectionStep,
};
use acdream_engine::net::messages::CharacterOption;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Hold(Hold),
    Stop,
    Autorun,
    Pose(Posture),
    Gesture(Gesture),
    Select(Interest, SelectionStep),
    /// What the game works out from the selection and the combat bar.
    Key(KeyCommand),
    Chat,
    /// Puts the beginning of a line in the chat box.
    BeginLine(Opening),
    Toggle(Panel),
    Camera(CameraMode),
    Screenshot,
    Close,
    LogOut,
}

impl Action {
    pub(crate) const fn combat(key: CombatKey) -> Self {
        Self::Key(KeyCommand::Combat(key))
    }

    /// The command that it sends, if it is for the game and not for the interface.
    pub(crate) fn command(self) -> Option<Command> {
        Some(match self {
            Self::Pose(posture) => Command::Pose(posture),
            Self::Gesture(gesture) => Command::Gesture(gesture),
            Self::Select(interest, step) => Command::SelectNext(interest, step),
            Self::Key(key) => Command::Key(key),
            Self::LogOut => Command::LeaveWorld,
            _ => return None,
        })
    }
}

/// How a line of chat begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    Command,
    Reply,
    To(Audience),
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
    ("yourself", Action::Key(KeyCommand::SelectSelf), &["V"]),
    ("nearest_unopened_corpse", Action::Select(Interest::UnopenedCorpse, SelectionStep::Nearest), &["Ctrl+\\"]),
    ("next_unopened_corpse", Action::Select(Interest::UnopenedCorpse, SelectionStep::Farther), &["Ctrl+]"]),
];

const ACTING: &[Row] = &[
    ("use", Action::Key(KeyCommand::Use), &["R"]),
    ("examine", Action::Key(KeyCommand::Examine), &["E"]),
    ("pick_up", Action::Key(KeyCommand::PickUp), &["F"]),
    ("split_stack", Action::Key(KeyCommand::Split), &["T"]),
    ("put_in_main_pack", Action::Key(KeyCommand::PutInMainPack), &[]),
    ("drop", Action::Key(KeyCommand::Drop), &[]),
    ("give", Action::Key(KeyCommand::Give), &[]),
    ("open_nearest_unopened_corpse", Action::Key(KeyCommand::OpenCorpse(SelectionStep::Nearest)), &["Ctrl+F"]),
    ("open_next_unopened_corpse", Action::Key(KeyCommand::OpenCorpse(SelectionStep::Farther)), &[]),
    ("take_all", Action::Key(KeyCommand::TakeAll), &["Ctrl+G"]),
    ("make_shortcut", Action::Key(KeyCommand::MakeShortcut), &["0", "Ctrl+0"]),
];

const FIGHTING: &[Row] = &[
    ("combat_mode", Action::combat(CombatKey::Toggle), &["`"]),
    ("less_power_or_previous_bar", Action::combat(CombatKey::Less), &["Insert", "Alt+PageUp"]),
    ("more_power_or_next_bar", Action::combat(CombatKey::More), &["PageUp"]),
    ("strike_low_or_previous_spell", Action::combat(CombatKey::Strike(AttackHeight::Low)), &["Delete"]),
    ("strike_middle_or_cast", Action::combat(CombatKey::Strike(AttackHeight::Medium)), &["End"]),
    ("strike_high_or_next_spell", Action::combat(CombatKey::Strike(AttackHeight::High)), &["PageDown"]),
    ("least_power_or_first_bar", Action::combat(CombatKey::Least), &["Ctrl+Insert", "Ctrl+Alt+PageUp"]),
    ("most_power_or_last_bar", Action::combat(CombatKey::Most), &["Ctrl+PageUp"]),
    ("first_spell", Action::combat(CombatKey::FirstSpell), &["Ctrl+Delete"]),
    ("last_spell", Action::combat(CombatKey::LastSpell), &["Ctrl+PageDown"]),
    ("cast_from_wand", Action::Key(KeyCommand::CastFromWand), &["Ctrl+End"]),
];

const CHATTING: &[Row] = &[
    ("chat", Action::Chat, &["Enter", "Tab"]),
    ("type_a_command", Action::BeginLine(Opening::Command), &[]),
    ("reply", Action::BeginLine(Opening::Reply), &["Ctrl+R"]),
    ("tell_the_selection", Action::Key(KeyCommand::Tell), &["Ctrl+T"]),
    ("speak_to_patron", Action::BeginLine(Opening::To(Audience::Patron)), &[]),
    ("speak_to_monarch", Action::BeginLine(Opening::To(Audience::Monarch)), &[]),
    ("chat_window_1", Action::Toggle(Panel::ChatWindow1), &["Alt+1"]),
    ("chat_window_2", Action::Toggle(Panel::ChatWindow2), &["Alt+2"]),
    ("chat_window_3", Action::Toggle(Panel::ChatWindow3), &["Alt+3"]),
    ("chat_window_4", Action::Toggle(Panel::ChatWindow4), &["Alt+4"]),
];

const PANELS: &[Row] = &[
    ("help", Action::Toggle(Panel::Help), &["F1"]),
    ("friends", Action::Toggle(Panel::Friends), &["F2"]),
    ("allegiance", Action::Toggle(Panel::Allegiance), &["F3"]),
    ("fellowship", Action::Toggle(Panel::Fellowship), &["F4"]),
    ("spells", Action::Toggle(Panel::Spells), &["F5"]),
    ("components", Action::Toggle(Panel::Components), &["F6"]),
    ("enchantments", Action::Toggle(Panel::Enchantments), &["Ctrl+F5"]),
    ("attributes", Action::Toggle(Panel::Attributes), &["F8"]),
    ("skills", Action::Toggle(Panel::Skills), &["F9"]),
    ("map", Action::Toggle(Panel::Map), &["F10"]),
    ("options", Action::Toggle(Panel::Options), &["F11"]),
    ("inventory", Action::Toggle(Panel::Inventory), &["F12"]),
    ("contracts", Action::Toggle(Panel::Contracts), &[]),
    ("house", Action::Toggle(Panel::House), &[]),
    ("titles", Action::Toggle(Panel::Titles), &[]),
    ("plugins", Action::Toggle(Panel::Plugins), &[]),
    ("macro", Action::Toggle(Panel::Macro), &[]),
    ("close", Action::Close, &["Escape"]),
    ("log_out", Action::LogOut, &["Shift+Escape"]),
];

/// Each has a second key, as a Mac and most laptops have no keypad.
const CAMERA: &[Row] = &[
    ("orbit_left", Action::Hold(Hold::OrbitLeft), &["Numpad4", "Alt+J"]),
    ("orbit_right", Action::Hold(Hold::OrbitRight), &["Numpad6", "Alt+L"]),
    ("orbit_up", Action::Hold(Hold::OrbitUp), &["Numpad8", "Alt+I"]),
    ("orbit_down", Action::Hold(Hold::OrbitDown), &["Numpad2", "Alt+K"]),
    ("closer", Action::Hold(Hold::ZoomIn), &["NumpadSubtract", "Alt+="]),
    ("farther", Action::Hold(Hold::ZoomOut), &["NumpadAdd", "Alt+-"]),
    ("usual_view", Action::Camera(CameraMode::Behind), &["Numpad0", "Alt+U"]),
    ("first_person", Action::Camera(CameraMode::FirstPerson), &["NumpadDecimal", "Alt+O"]),
    ("look_down", Action::Camera(CameraMode::Down), &["Numpad5", "Alt+H"]),
    ("map_view", Action::Camera(CameraMode::Map), &["NumpadEnter", "Alt+M"]),
    ("screenshot", Action::Screenshot, &["NumpadMultiply", "Alt+P"]),
];

/// Retail has keys for this many places in a spell bar.
const SPELL_KEYS: u32 = 12;

/// A [`Row`] that may have been worked out.
struct Entry {
    name: String,
    action: Action,
    default_keys: Vec<String>,
}

fn entry(name: String, action: Action, default_key: Option<String>) -> Entry {
    Entry { name, action, default_keys: default_key.into_iter().collect() }
}

fn entries(rows: &[Row]) -> Vec<Entry> {
    let entry = |&(name, action, keys): &Row| Entry {
        name: name.into(),
        action,
        default_keys: keys.iter().map(ToString::to_string).collect(),
    };
    rows.iter().map(entry).collect()
}

fn shortcuts() -> Vec<Entry> {
    let slots = (1..=SPELL_KEYS).map(|number| {
        let key = (number <= 9).then(|| number.to_string());
        entry(format!("spell_or_shortcut_{number}"), Action::Key(KeyCommand::Slot(number - 1)), key)
    });
    let used = (1..=SHORTCUTS).map(|number| {
        let key = match number {
            ..=9 => Some(format!("Ctrl+{number}")),
            // Alt with 1 to 4 opens the chat windows.
            10..=13 => None,
            _ => Some(format!("Alt+{}", number - 9)),
        };
        entry(format!("shortcut_{number}"), Action::Key(KeyCommand::Shortcut(number - 1)), key)
    });
    let selected = (1..=9).map(|number| {
        entry(format!("select_shortcut_{number}"), Action::Key(KeyCommand::SelectShortcut(number - 1)), None)
    });
    slots.chain(used).chain(selected).collect()
}

fn emotes() -> Vec<Entry> {
    let is_unlisted = |gesture: Gesture| EMOTES.iter().all(|(_, action, _)| *action != Action::Gesture(gesture));
    let others = Gesture::all().filter(|(gesture, _)| is_unlisted(*gesture));
    let others = others
        .map(|(gesture, name)| entry(format!("emote_{}", name.replace(' ', "_")), Action::Gesture(gesture), None));
    entries(EMOTES).into_iter().chain(others).collect()
}

fn options() -> Vec<Entry> {
    let toggle =
        |(option, name, _)| entry(format!("toggle_{name}"), Action::Key(KeyCommand::ToggleOption(option)), None);
    CharacterOption::ALL.map(toggle).into()
}

static SECTIONS: LazyLock<Vec<(&str, Vec<Entry>)>> = LazyLock::new(|| {
    vec![
        ("Moving", entries(MOVING)),
        ("Acting", entries(ACTING)),
        ("Fighting", entries(FIGHTING)),
        ("Selecting", entries(SELECTING)),
        ("Chat", entries(CHATTING)),
        ("Panels", entries(PANELS)),
        ("Shortcuts", shortcuts()),
        ("Camera", entries(CAMERA)),
        ("Emotes", emotes()),
        ("Character options", options()),
    ]
});

/// A row of the table, which the settings know by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ActionId {
    section: usize,
    row: usize,
}

impl ActionId {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let rows = |section: usize| (0..SECTIONS[section].1.len()).map(move |row| Self { section, row });
        (0..SECTIONS.len()).flat_map(rows)
    }

    /// The title of the section that it is listed under.
    pub(crate) fn section(self) -> &'static str {
        SECTIONS[self.section].0
    }

    fn entry(self) -> &'static Entry {
        &SECTIONS[self.section].1[self.row]
    }

    fn name(self) -> &'static str {
        &self.entry().name
    }

    pub(super) fn action(self) -> Action {
        self.entry().action
    }

    pub(super) fn default_keys(self) -> &'static [String] {
        &self.entry().default_keys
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

#[test]
fn no_two_actions_share_a_name() {
    for id in ActionId::all() {
        assert_eq!(ActionId::try_from(String::from(id)), Ok(id));
    }
}
