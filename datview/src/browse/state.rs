//! What the browser shows, and what keys do to that.

use super::outline::Outline;
use crate::arguments::Selection;
use crate::commands::search;
use crate::export::pictures;
use crate::source::{File, Source};
use acdream_engine::land::Assets;
use acdream_engine::wire::Node;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pane {
    Types,
    Ids,
    Record,
}

/// The files of one type, or those that a search found.
pub(super) struct Group {
    pub name: &'static str,
    pub files: Vec<File>,
    wanted: Option<String>,
}

pub(super) struct Opened {
    pub file: File,
    pub outline: Outline,
    pub picture: Option<image::RgbaImage>,
}

pub(super) struct Browser<'a> {
    source: &'a Source,
    assets: Arc<Assets>,
    pub groups: Vec<Group>,
    pub focus: Pane,
    /// For each pane, the selected row.
    pub cursors: [usize; 3],
    /// For each pane, the first row that is shown.
    pub scrolls: [usize; 3],
    /// How many rows a page key moves by.
    pub page: usize,
    opened: Option<Opened>,
    /// Where each followed id was followed from.
    history: Vec<(Opened, usize)>,
    /// The search being typed.
    pub typing: Option<String>,
    pub notice: Option<String>,
    pub is_done: bool,
}

impl<'a> Browser<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let mut by_type = BTreeMap::<_, Vec<File>>::new();
        for file in source.files(&Selection::default()) {
            by_type.entry((file.kind(), file.kind_name())).or_default().push(file);
        }
        Self {
            source,
            assets: source.assets(),
            groups: by_type.into_iter().map(|((_, name), files)| Group { name, files, wanted: None }).collect(),
            focus: Pane::Types,
            cursors: [0; 3],
            scrolls: [0; 3],
            page: 10,
            opened: None,
            history: Vec::new(),
            typing: None,
            notice: None,
            is_done: false,
        }
    }

    pub(super) fn files(&self) -> &[File] {
        self.groups.get(self.cursors[Pane::Types as usize]).map_or(&[], |group| &group.files)
    }

    /// The selected record, which is decoded when it is first needed.
    pub(super) fn opened(&mut self) -> Option<&mut Opened> {
        let file = *self.files().get(self.cursors[Pane::Ids as usize])?;
        if self.opened.as_ref().is_none_or(|opened| opened.file != file) {
            let record = self.source.decode(&file);
            let tree = match &record {
                Ok(record) => crate::names::described_for_people(self.source, record),
                Err(error) => Node::Struct(vec![("error", Node::Text(error.to_string()))]),
            };
            let mut outline = Outline::new(tree);
            let wanted = self.groups[self.cursors[Pane::Types as usize]].wanted.as_deref();
            self.cursors[Pane::Record as usize] = wanted.and_then(|wanted| outline.reveal(wanted)).unwrap_or(0);
            let picture = record.ok().and_then(|record| pictures::of(&self.assets, &record).ok()?);
            self.opened = Some(Opened { file, outline, picture });
        }
        self.opened.as_mut()
    }

    pub(super) fn go_to(&mut self, file: File) {
        let mut by_type = self
            .groups
            .iter()
            .enumerate()
            .filter(|(_, group)| group.wanted.is_none() && group.name == file.kind_name());
        let place =
            by_type.find_map(|(number, group)| Some((number, group.files.iter().position(|other| *other == file)?)));
        if let Some((group, index)) = place {
            self.cursors = [group, index, 0];
            self.focus = Pane::Record;
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        self.notice = None;
        self.is_done |= key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
        if let Some(mut typed) = self.typing.take() {
            match key.code {
                KeyCode::Enter => return self.search(typed.trim()),
                KeyCode::Esc => return,
                KeyCode::Backspace => {
                    typed.pop();
                }
                KeyCode::Char(letter) => typed.push(letter),
                _ => {}
            }
            self.typing = Some(typed);
            return;
        }
        let page = self.page.cast_signed();
        match key.code {
            KeyCode::Char('q') => self.is_done = true,
            KeyCode::Char('/') => self.typing = Some(String::new()),
            KeyCode::Up | KeyCode::Char('k') => self.move_cursor(-1),
            KeyCode::Down | KeyCode::Char('j') => self.move_cursor(1),
            KeyCode::PageUp => self.move_cursor(-page),
            KeyCode::PageDown => self.move_cursor(page),
            KeyCode::Home | KeyCode::Char('g') => self.move_cursor(isize::MIN),
            KeyCode::End | KeyCode::Char('G') => self.move_cursor(isize::MAX),
            KeyCode::Tab => self.focus = [Pane::Ids, Pane::Record, Pane::Types][self.focus as usize],
            KeyCode::Left | KeyCode::Char('h') => self.go_out(),
            KeyCode::Enter | KeyCode::Right | KeyCode::Char('l' | ' ') => self.go_in(),
            KeyCode::Backspace | KeyCode::Esc | KeyCode::Char('b') => self.go_back(),
            _ => {}
        }
    }

    fn move_cursor(&mut self, rows: isize) {
        let count = match self.focus {
            Pane::Types => self.groups.len(),
            Pane::Ids => self.files().len(),
            Pane::Record => self.opened().map_or(0, |opened| opened.outline.rows.len()),
        };
        let cursor = &mut self.cursors[self.focus as usize];
        *cursor = cursor.saturating_add_signed(rows).min(count.saturating_sub(1));
        if self.focus == Pane::Types {
            self.cursors[Pane::Ids as usize] = 0;
        }
    }

    fn go_in(&mut self) {
        if self.focus != Pane::Record {
            self.focus = if self.focus == Pane::Types { Pane::Ids } else { Pane::Record };
            return;
        }
        let row = self.cursors[Pane::Record as usize];
        let source = self.source;
        let Some(opened) = self.opened() else { return };
        match opened.outline.rows.get(row).and_then(|row| row.leads_to).map(|id| source.follow(&opened.file, id)) {
            None => opened.outline.toggle(row),
            Some(Ok(file)) => self.leave_for(file),
            Some(Err(error)) => self.notice = Some(error.to_string()),
        }
    }

    fn leave_for(&mut self, file: File) {
        if let Some(opened) = self.opened.take() {
            self.history.push((opened, self.cursors[Pane::Record as usize]));
        }
        self.go_to(file);
    }

    fn go_out(&mut self) {
        let row = self.cursors[Pane::Record as usize];
        let focus = self.focus;
        match self.opened().filter(|_| focus == Pane::Record).map(|opened| &mut opened.outline) {
            Some(outline) if outline.rows.get(row).is_some_and(|row| row.is_open == Some(true)) => outline.toggle(row),
            Some(outline) => match outline.parent_of(row) {
                Some(parent) => self.cursors[Pane::Record as usize] = parent,
                None => self.focus = Pane::Ids,
            },
            None => self.focus = Pane::Types,
        }
    }

    fn go_back(&mut self) {
        let Some((opened, row)) = self.history.pop() else { return self.go_out() };
        self.go_to(opened.file);
        self.opened = Some(opened);
        self.cursors[Pane::Record as usize] = row;
    }

    /// Goes to an id, or else lists the records that hold the text.
    fn search(&mut self, wanted: &str) {
        if let Some(file) = wanted.parse().ok().and_then(|target| self.source.find_target(&target).ok()) {
            return self.leave_for(file);
        }
        let mut files: Vec<File> =
            search::matches(self.source, wanted, drop).into_iter().map(|found| found.file).collect();
        files.dedup();
        if files.is_empty() {
            self.notice = Some(format!("no record has that id or holds {wanted:?}"));
            return;
        }
        self.groups.retain(|group| group.wanted.is_none());
        self.groups.insert(0, Group { name: "(found)", files, wanted: Some(wanted.into()) });
        self.cursors = [0; 3];
        self.focus = Pane::Ids;
        self.opened = None;
    }
}
