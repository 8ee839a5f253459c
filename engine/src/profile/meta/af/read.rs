//! Reads an `.af` file.

use super::line::{Line, lines};
use super::routes::{self, read_route, transformed};
use crate::files::read_text;
use crate::nav::Route;
use crate::profile::lines::DEEPEST_NESTING;
use crate::profile::meta::forms::{Kind, Layout, Operation};
use crate::profile::meta::{Action, Condition, Meta, Rule};
use crate::profile::table::Value;
use crate::profile::{LARGEST_FILE, ProfileError};
use crate::wire::printable;
use rustc_hash::{FxHashMap, FxHashSet};
use std::iter::Peekable;
use std::path::{Component, Path};
use std::sync::Arc;

pub(super) const STATE: &str = "STATE:";
pub(super) const IF: &str = "IF:";
pub(super) const DO: &str = "DO:";
/// A short line can embed a long route or view, so what is embedded has a limit of its own, in bytes.
const MOST_EMBEDDED: usize = 64 << 20;

type Lines<'a> = Peekable<std::vec::IntoIter<Line<'a>>>;

/// What an `.af` holds, which is a route if it has no state.
pub(in crate::profile) enum AfFile {
    Meta(Meta),
    Route(Route),
}

/// A view's XML may be in a file of its own, under `folder`.
pub(in crate::profile) fn read(text: &str, folder: Option<&Path>) -> Result<AfFile, ProfileError> {
    if text.trim().is_empty() {
        return Err(ProfileError::at(1, "it is empty"));
    }
    let mut state_lines: Vec<Line<'_>> = lines(text).collect();
    let first_route = state_lines.iter().position(|line| line.starts_with(routes::HEADING));
    let route_lines = state_lines.split_off(first_route.unwrap_or(state_lines.len()));
    let routes = read_routes(route_lines.into_iter().peekable())?;
    if state_lines.is_empty() {
        match routes.as_slice() {
            [] => {}
            [only] => return Ok(AfFile::Route(Route::clone(&only.route))),
            [_, second, ..] => return Err(ProfileError::at(second.line, "a file with no state holds only one route")),
        }
    }
    let mut reader = Reader {
        lines: state_lines.into_iter().peekable(),
        routes: routes.iter().map(|tagged| (tagged.tag, tagged)).collect(),
        used_tags: FxHashSet::default(),
        embedded: 0,
        folder,
    };
    let rules = reader.states()?;
    crate::profile::meta::check_patterns(&rules)?;
    let unused = routes.iter().filter(|tagged| !reader.used_tags.contains(tagged.tag));
    let unused_routes = unused.map(|tagged| (tagged.tag.into(), tagged.route.clone())).collect();
    Ok(AfFile::Meta(Meta { rules, other_tables: Vec::new(), unused_routes }))
}

struct TaggedRoute<'a> {
    tag: &'a str,
    line: usize,
    route: Arc<Route>,
    /// Of its `.nav` file.
    bytes: usize,
}

fn read_routes(mut lines: Lines<'_>) -> Result<Vec<TaggedRoute<'_>>, ProfileError> {
    let mut routes = Vec::new();
    let mut tags = FxHashSet::default();
    while let Some(mut heading) = lines.next() {
        if !heading.take_heading(routes::HEADING) {
            return Err(heading.error("every state must come before the first route"));
        }
        let nodes = std::iter::from_fn(|| lines.next_if(|line| !is_heading(line)));
        let (tag, route) = read_route(&mut heading, nodes)?;
        if !tags.insert(tag) {
            return Err(heading.error(format!("there is already a route {}", printable(tag))));
        }
        routes.push(TaggedRoute { tag, line: heading.number, bytes: route.to_text().len(), route: Arc::new(route) });
    }
    Ok(routes)
}

fn is_heading(line: &Line<'_>) -> bool {
    [STATE, IF, DO, routes::HEADING].iter().any(|heading| line.starts_with(heading))
}

struct Reader<'a> {
    lines: Lines<'a>,
    routes: FxHashMap<&'a str, &'a TaggedRoute<'a>>,
    used_tags: FxHashSet<&'a str>,
    /// Bytes of routes and views so far.
    embedded: usize,
    folder: Option<&'a Path>,
}

type ReadPart<'a, T> = fn(&mut Reader<'a>, Line<'a>, usize) -> Result<T, ProfileError>;

impl<'a> Reader<'a> {
    fn states(&mut self) -> Result<Vec<Rule>, ProfileError> {
        let mut rules = Vec::new();
        let mut names = FxHashSet::default();
        while let Some(mut line) = self.lines.next() {
            if !line.take_heading(STATE) {
                return Err(line.unexpected(if names.is_empty() { "STATE: or NAV:" } else { "STATE:, IF: or NAV:" }));
            }
            let state = line.text()?;
            line.end()?;
            if !names.insert(state.clone()) {
                return Err(line.error(format!("there is already a state \"{}\"", printable(&state))));
            }
            while let Some(line) = self.lines.next_if(|line| line.starts_with(IF)) {
                self.count_embedded(state.len(), &line)?;
                rules.push(self.rule(&state, line)?);
            }
        }
        Ok(rules)
    }

    fn rule(&mut self, state: &str, mut line: Line<'a>) -> Result<Rule, ProfileError> {
        line.take_heading(IF);
        let condition = self.condition(line.clone(), 0)?;
        let mut line = self.lines.next().ok_or_else(|| line.error("this IF: has no DO:"))?;
        if !line.take_heading(DO) {
            return Err(line.unexpected(DO));
        }
        Ok(Rule { state: state.into(), condition, action: self.action(line, 0)? })
    }

    /// What is indented beneath a line.
    fn within<T>(&mut self, parent: &Line<'a>, depth: usize, read: ReadPart<'a, T>) -> Result<Vec<T>, ProfileError> {
        parent.end()?;
        let mut parts = Vec::new();
        let mut indent = None;
        let is_within = |line: &Line<'_>| !is_heading(line) && (depth == 0 || line.indent > parent.indent);
        while let Some(line) = self.lines.next_if(is_within) {
            if *indent.get_or_insert(line.indent) != line.indent {
                return Err(line.error("it is not indented as far as the others in its list, or is indented further"));
            }
            parts.push(read(self, line, depth + 1)?);
        }
        Ok(parts)
    }

    fn condition(&mut self, mut line: Line<'a>, depth: usize) -> Result<Condition, ProfileError> {
        let mut negations = 0;
        while line.take_keyword("Not") {
            negations += 1;
        }
        let own_depth = depth + negations;
        if own_depth >= DEEPEST_NESTING {
            return Err(ProfileError::too_deep(line.number));
        }
        let mut condition = if line.take_keyword("All") {
            Condition::All(self.within(&line, own_depth, Self::condition)?)
        } else if line.take_keyword("Any") {
            Condition::Any(self.within(&line, own_depth, Self::condition)?)
        } else {
            self.plain(line, "a condition, such as Always, All or Expr")?
        };
        for _ in 0..negations {
            condition = Condition::Not(Box::new(condition));
        }
        Ok(condition)
    }

    fn action(&mut self, mut line: Line<'a>, depth: usize) -> Result<Action, ProfileError> {
        if depth >= DEEPEST_NESTING {
            Err(ProfileError::too_deep(line.number))
        } else if line.take_keyword("DoAll") {
            Ok(Action::All(self.within(&line, depth, Self::action)?))
        } else if line.take_keyword("EmbedNav") {
            self.embedded_route(line)
        } else {
            self.plain(line, "an action, such as SetState, DoAll or DoExpr")
        }
    }

    fn plain<T: Operation>(&mut self, mut line: Line<'a>, expected: &str) -> Result<T, ProfileError> {
        let form = line.word(expected, |word| T::FORMS.iter().find(|form| form.keyword.eq_ignore_ascii_case(word)))?;
        let turn = usize::from(form.layout == Layout::Rotated);
        let mut kinds: Vec<Kind> = form.arguments.iter().map(|(_, kind)| *kind).collect();
        kinds.rotate_left(turn);
        let mut arguments = Vec::new();
        for kind in kinds {
            arguments.push(match kind {
                Kind::Whole => Value::Int(line.word("a whole number", |word| word.parse().ok())?),
                Kind::Id => Value::Int(line.id()?.cast_signed()),
                Kind::Real => Value::Double(line.real("a number")?),
                Kind::Text => Value::Text(line.text()?),
                Kind::Xml => Value::Text(self.xml(&mut line)?),
            });
        }
        line.end()?;
        arguments.rotate_right(turn);
        T::from_arguments(form, &arguments).ok_or_else(|| line.unexpected(expected))
    }

    fn embedded_route(&mut self, mut line: Line<'a>) -> Result<Action, ProfileError> {
        let tagged = line.word("the tag of one of the file's routes", |tag| self.routes.get(tag).copied())?;
        self.used_tags.insert(tagged.tag);
        self.count_embedded(tagged.bytes, &line)?;
        // metaf changes the letter case of the name that VirindiTank gives a route with no file.
        let name = Some(line.text()?).filter(|name| name != "[none]").unwrap_or_else(|| "[None]".into());
        if line.is_over() {
            return Ok(Action::LoadRoute { name, route: tagged.route.clone() });
        }
        let route = transformed(&tagged.route, &line.text()?).map_err(|cause| line.error(cause))?;
        line.end()?;
        Ok(Action::LoadRoute { name, route: Arc::new(route) })
    }

    /// A colon begins the name of a file that has the XML.
    fn xml(&mut self, line: &mut Line<'a>) -> Result<String, ProfileError> {
        let text = line.text()?;
        let Some(name) = text.strip_prefix(':').map(|name| name.trim().replace('\\', "/")) else { return Ok(text) };
        let refuse = |cause: &dyn std::fmt::Display| line.error(format!("cannot read {}: {cause}", printable(&name)));
        let is_beneath =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = self.folder.filter(|_| is_beneath).map(|folder| folder.join(&name)).filter(|path| path.is_file());
        let path = path.ok_or_else(|| refuse(&"there is no such file in the meta's own folder"))?;
        let xml = read_text(&path, LARGEST_FILE).map_err(|error| refuse(&error))?;
        self.count_embedded(xml.len(), line)?;
        Ok(xml.trim_end().replace('\n', " ").replace("{{", "{").replace("}}", "}"))
    }

    fn count_embedded(&mut self, bytes: usize, line: &Line<'_>) -> Result<(), ProfileError> {
        self.embedded += bytes;
        if self.embedded > MOST_EMBEDDED {
            return Err(line.error(format!("as a .met it would be larger than {MOST_EMBEDDED} bytes")));
        }
        Ok(())
    }
}
