//! One line of an examination.

use crate::net::messages::Highlights;
use std::cmp::Ordering;
use std::fmt;

/// What a fact is about. They are in the order in which they are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FactTopic {
    General,
    Vitals,
    Attributes,
    Weapon,
    Armor,
    Ratings,
    /// Imbues, slayers, sets and the like.
    Special,
    Magic,
    Use,
    /// What it takes to wield an item.
    Wielding,
    /// What it takes to use an object, or to have its magic work.
    Activation,
    Portal,
    Lock,
    Allegiance,
    History,
}

impl FactTopic {
    /// `None` for the facts that come first, under the object's name.
    pub fn heading(self) -> Option<&'static str> {
        Some(match self {
            Self::General => return None,
            Self::Vitals => "Vitals",
            Self::Attributes => "Attributes",
            Self::Weapon => "Weapon",
            Self::Armor => "Armour",
            Self::Ratings => "Ratings",
            Self::Special => "Properties",
            Self::Magic => "Magic",
            Self::Use => "Use",
            Self::Wielding => "To wield",
            Self::Activation => "To use",
            Self::Portal => "Portal",
            Self::Lock => "Lock",
            Self::Allegiance => "Allegiance",
            Self::History => "History",
        })
    }
}

/// Why a fact stands out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// A spell has made it better.
    Buffed,
    /// A spell has made it worse.
    Debuffed,
    /// It is a requirement that the player does not meet.
    Unmet,
}

impl Mark {
    /// From the bit of a figure in a profile's highlights.
    pub(super) fn of(highlights: Option<Highlights>, bit: u16) -> Option<Self> {
        let highlights = highlights.filter(|highlights| highlights.enchanted & bit != 0)?;
        Some(if highlights.raised & bit != 0 { Self::Buffed } else { Self::Debuffed })
    }
}

/// A fact's figure or words.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum FactValue {
    Number(i64),
    /// What is left, and the most that there can be.
    Share(i64, i64),
    /// A factor that is shown as the percentage which it adds, so 1.15 is "+15%".
    Bonus(f64),
    /// A factor that is shown as one.
    Factor(f32),
    Damage {
        least: f64,
        most: u32,
        /// Such as "slash or pierce". It may be empty.
        kinds: String,
    },
    Text(String),
}

impl FactValue {
    /// What it is compared by.
    fn amount(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number as f64),
            Self::Bonus(factor) => Some((factor * 1000.0).round()),
            Self::Factor(factor) => Some((f64::from(factor) * 10.0).round()),
            Self::Damage { least, most, .. } => Some(least + f64::from(most)),
            Self::Share(..) | Self::Text(_) => None,
        }
    }
}

impl fmt::Display for FactValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Share(left, most) => write!(formatter, "{left} / {most}"),
            Self::Bonus(factor) => write!(formatter, "{:+}%", ((factor - 1.0) * 1000.0).round() / 10.0),
            Self::Factor(factor) => write!(formatter, "× {factor:.1}"),
            Self::Damage { least, most, kinds } => {
                formatter.write_str(format!("{least:.0} to {most} {kinds}").trim_end())
            }
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

impl From<i32> for FactValue {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for FactValue {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<String> for FactValue {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for FactValue {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// The same figure of what is worn in an item's place.
#[derive(Debug, Clone, PartialEq)]
pub struct WornFact {
    pub value: FactValue,
    pub mark: Option<Mark>,
    /// `Greater` if the examined item is the better. `None` if only one of the two figures has a spell in it, as the
    /// server does not say what that adds.
    pub verdict: Option<Ordering>,
}

/// A name with its figure or words.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Fact {
    pub topic: FactTopic,
    pub name: String,
    pub value: FactValue,
    /// What the figure comes to, such as "flawless" for a workmanship.
    pub remark: Option<String>,
    pub mark: Option<Mark>,
    /// Set by [`Examination::compare`](super::Examination::compare).
    pub worn: Option<WornFact>,
    /// How a summary puts it, if it belongs in one.
    pub(super) brief: Option<String>,
    is_less_better: bool,
}

impl Fact {
    pub(super) fn new(topic: FactTopic, name: &str, value: FactValue) -> Self {
        Self {
            topic,
            name: name.into(),
            value,
            remark: None,
            mark: None,
            worn: None,
            brief: None,
            is_less_better: false,
        }
    }

    pub(super) fn remarked(&mut self, remark: impl Into<String>) -> &mut Self {
        self.remark = Some(remark.into());
        self
    }

    pub(super) fn marked(&mut self, mark: Option<Mark>) -> &mut Self {
        self.mark = mark;
        self
    }

    pub(super) fn less_is_better(&mut self) -> &mut Self {
        self.is_less_better = true;
        self
    }

    /// Puts it in the summary, between two texts.
    pub(super) fn summarised(&mut self, before: &str, after: &str) -> &mut Self {
        self.brief = Some(format!("{before}{}{after}", self.value));
        self
    }

    pub(super) fn compared_with(&self, theirs: Option<&Self>) -> Option<WornFact> {
        let (value, mark) = match (self.topic, theirs) {
            (FactTopic::Weapon | FactTopic::Armor | FactTopic::Ratings, Some(theirs)) => {
                (theirs.value.clone(), theirs.mark)
            }
            (FactTopic::Ratings, None) => (FactValue::Number(0), None),
            _ => return None,
        };
        let order = self.value.amount()?.total_cmp(&value.amount()?);
        let order = if self.is_less_better { order.reverse() } else { order };
        Some(WornFact { value, mark, verdict: (self.mark == mark).then_some(order) })
    }
}
