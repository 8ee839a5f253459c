//! The lines of chat that are kept. Each has a number for life, by which the tabs and windows know it.

use crate::ui::theme;
use acdream_engine::game::{ChatLine, Topic};
use acdream_engine::net::messages::ChatMessageType;
use acdream_engine::space::{Guid, MapCoordinates};
use egui::Color32;
use jiff::civil::Time;
use std::collections::VecDeque;
use std::ops::Range;

const KEPT_LINES: usize = 10_000;
/// A line is cut after this many characters. ACE's list of its commands is the longest that it sends.
const LONGEST_SHOWN: usize = 8000;
/// Only so many of a line's coordinates can be clicked.
const MOST_PLACES: usize = 16;

/// What a click on a part of a line is about.
#[derive(Clone)]
pub(super) enum Link {
    Player(String),
    Place(MapCoordinates),
}

pub(super) struct Entry {
    pub time: Time,
    pub topic: Topic,
    pub color: Color32,
    pub text: String,
    /// In order, each with its bytes of the text.
    pub links: Vec<(Range<usize>, Link)>,
    /// The player who spoke. Its id is 0 on a channel that gives only names.
    pub player: Option<Guid>,
}

#[derive(Default)]
pub(super) struct History {
    entries: VecDeque<Entry>,
    /// The number of the oldest line that is kept.
    first: u64,
}

pub(super) fn topic_color(topic: Topic) -> Color32 {
    let [red, green, blue] = match topic {
        Topic::Local => [250, 248, 240],
        Topic::Tells => [255, 232, 110],
        Topic::Fellowship => [210, 230, 120],
        Topic::Allegiance => [255, 180, 100],
        Topic::General | Topic::Lfg | Topic::Roleplay | Topic::Society => [150, 215, 225],
        Topic::Trade => [205, 175, 240],
        Topic::Combat => [240, 180, 170],
        Topic::Magic | Topic::Spellcasting => [130, 190, 255],
        Topic::System => return theme::GOOD,
    };
    Color32::from_rgb(red, green, blue)
}

impl Entry {
    fn new(line: &ChatLine, time: Time) -> Self {
        let [before, name, rest] = line.parts().map(|part| part.chars().take(LONGEST_SHOWN).collect::<String>());
        let name_bytes = before.len()..before.len() + name.len();
        let player = line.player().map(|_| (name_bytes.clone(), Link::Player(name.clone())));
        let places = MapCoordinates::mentions(&rest).into_iter().take(MOST_PLACES);
        let places =
            places.map(|(bytes, place)| (name_bytes.end + bytes.start..name_bytes.end + bytes.end, Link::Place(place)));
        let color = match line.kind {
            ChatMessageType::Emote => Color32::from_gray(190),
            ChatMessageType::CombatEnemy | ChatMessageType::Help => theme::BAD,
            _ => topic_color(line.topic()),
        };
        Self {
            time,
            topic: line.topic(),
            color,
            links: player.into_iter().chain(places).collect(),
            player: line.player().and(line.speaker.as_ref()).map(|(id, _)| *id),
            text: before + &name + &rest,
        }
    }
}

impl History {
    pub(super) fn push(&mut self, line: &ChatLine, time: Time) {
        self.entries.push_back(Entry::new(line, time));
        if self.entries.len() > KEPT_LINES {
            self.entries.pop_front();
            self.first += 1;
        }
    }

    /// The numbers of the lines that are kept.
    pub(super) fn numbers(&self) -> Range<u64> {
        self.first..self.first + self.entries.len() as u64
    }

    /// The number must be one of [`Self::numbers`].
    pub(super) fn entry(&self, number: u64) -> &Entry {
        &self.entries[(number - self.first) as usize]
    }
}
