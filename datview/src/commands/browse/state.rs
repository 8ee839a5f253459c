//! What the browser shows, and what keys do to that.

use crate::commands::{export, search, users};
use crate::format::Format;
use crate::selection::Selection;
use crate::source::{File, Source};
use acdream_engine::viewer::{Previewer, RecordTree, described_for_people};
use acdream_engine::wire::Node;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use image::RgbaImage;
use std::collections::BTreeMap;

/// Degrees by which a key turns a model.
const TURN_STEP: f32 = 45.0;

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
    pub outline: RecordTree,
    preview: Option<Preview>,
}

/// A record's picture or why there is none, with the size and the turn that it was asked for at.
struct Preview {
    size: [u32; 2],
    turn: f32,
    picture: Result<RgbaImage, String>,
}

/// What a line that is being typed is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Prompt {
    Search,
    Export,
}

pub(super) struct Browser<'a> {
    source: &'a Source,
    pub previewer: Previewer,
    /// Degrees from the usual view of a model.
    turn: f32,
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
    pub typing: Option<(Prompt, String)>,
    pub is_helping: bool,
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
            previewer: Previewer::new(source.assets()),
            turn: 0.0,
            groups: by_type.into_iter().map(|((_, name), files)| Group { name, files, wanted: None }).collect(),
            focus: Pane::Types,
            cursors: [0; 3],
            scrolls: [0; 3],
            page: 10,
            opened: None,
            history: Vec::new(),
            typing: None,
            is_helping: false,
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
                Ok(record) => described_for_people(&self.source.dats, record),
                Err(error) => Node::Struct(vec![("error", Node::Text(error.to_string()))]),
            };
            let mut outline = RecordTree::new(tree);
            let wanted = self.groups[self.cursors[Pane::Types as usize]].wanted.as_deref();
            self.cursors[Pane::Record as usize] = wanted.and_then(|wanted| outline.reveal(wanted)).unwrap_or(0);
            self.opened = Some(Opened { file, outline, preview: None });
        }
        self.opened.as_mut()
    }

    /// The selected record's picture within a size, or why it has none.
    pub(super) fn preview(&mut self, size: [u32; 2]) -> Option<&Result<RgbaImage, String>> {
        let opened = self.opened.as_mut()?;
        if opened.preview.as_ref().is_none_or(|preview| preview.size != size || preview.turn != self.turn) {
            let picture = self.previewer.picture(opened.file.key()?, size, self.turn);
            opened.preview =
                Some(Preview { size, turn: self.turn, picture: picture.map_err(|error| format!("{error:#}")) });
        }
        opened.preview.as_ref().map(|preview| &preview.picture)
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
        if std::mem::take(&mut self.is_helping) {
            return;
        }
        if let Some((prompt, mut typed)) = self.typing.take() {
            match key.code {
                KeyCode::Enter if prompt == Prompt::Search => return self.search(typed.trim()),
                KeyCode::Enter => return self.export(typed.trim()),
                KeyCode::Char('u') if key.modifiers.contains(KeyModifiers::CONTROL) => typed.clear(),
                KeyCode::Esc => return,
                KeyCode::Backspace => {
                    typed.pop();
                }
                KeyCode::Char(letter) => typed.push(letter),
                _ => {}
            }
            self.typing = Some((prompt, typed));
            return;
        }
        let page = self.page.cast_signed();
        match key.code {
            KeyCode::Char('q') => self.is_done = true,
            KeyCode::Char('/') => self.typing = Some((Prompt::Search, String::new())),
            KeyCode::Char('?') => self.is_helping = true,
            KeyCode::Char('e') => self.ask_for_file_name(),
            KeyCode::Char('u') => self.list_users(),
            KeyCode::Char('[') => self.turn -= TURN_STEP,
            KeyCode::Char(']') => self.turn += TURN_STEP,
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

    fn leave(&mut self) {
        if let Some(opened) = self.opened.take() {
            self.history.push((opened, self.cursors[Pane::Record as usize]));
        }
    }

    fn leave_for(&mut self, file: File) {
        self.leave();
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
        self.show_group(Group { name: "(found)", files, wanted: Some(wanted.into()) });
    }

    /// Lists the records that name the selected one. Each opens at the field that does.
    fn list_users(&mut self) {
        let Some(id) = self.opened().map(|opened| opened.file.id()) else { return };
        let uses = users::direct_users(self.source, id, &indicatif::ProgressBar::hidden());
        if uses.is_empty() {
            self.notice = Some(format!("nothing uses {id}"));
            return;
        }
        let files = uses.into_iter().map(|found| found.user).collect();
        self.leave();
        self.show_group(Group { name: "(used by)", files, wanted: Some(id.to_string()) });
    }

    fn ask_for_file_name(&mut self) {
        let Some(file) = self.opened().map(|opened| opened.file) else { return };
        self.typing = Some((Prompt::Export, format!("{:08X}.{}", file.id().0, Format::usual_for(&file).extension())));
    }

    fn export(&mut self, name: &str) {
        let Some(file) = self.opened().map(|opened| opened.file) else { return };
        let path = acdream_engine::cli::expand_home(name.into());
        let save = |format| export::save(self.source, &file, &path, format, &export::Options::default());
        self.notice = Some(match Format::of_path(&path).and_then(save) {
            Ok(()) => format!("saved {}", path.display()),
            Err(error) => format!("{error:#}"),
        });
    }

    /// Shows what was found, in place of anything that was found before.
    fn show_group(&mut self, found: Group) {
        self.groups.retain(|group| group.wanted.is_none());
        self.groups.insert(0, found);
        self.cursors = [0; 3];
        self.focus = Pane::Ids;
        self.opened = None;
    }
}
