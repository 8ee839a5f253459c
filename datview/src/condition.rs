//! The jq expression of `dump --where`.
//!
//! Decoding a record and making its JSON is nearly all of the work. So as much of an expression as reads only `id`,
//! `dat`, `type` and `size` is run first, on what the directory says.

use crate::budget;
use crate::source::{File, Source};
use acdream_engine::dat::{DatKind, EntryFlags, RecordKind};
use acdream_engine::wire::printable;
use anyhow::{Context, anyhow, ensure};
use jaq_core::load::lex::StrPart;
use jaq_core::load::parse::{BinaryOp, Term};
use jaq_core::load::{Arena, Loader};
use jaq_core::path::Part;
use jaq_core::{Compiler, Ctx, ValT, Vars, data::JustLut};
use jaq_json::Val;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// The parser recurses, so an expression's length is bounded.
const LONGEST_EXPRESSION: usize = 4096;
const FILES_AT_A_TIME: usize = 1 << 14;
/// jaq's own `range`, here `_range`, allocates nothing, so the budget would never stop it.
const COUNTED_RANGE: &str = "def range($from; $to; $by): _range($from; $to; $by) | [.][];";

type Filter = jaq_core::Filter<JustLut<Val>>;

/// Which of the directory's keys an expression reads. `dat` and `type` are always at hand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct KeysRead {
    id: bool,
    size: bool,
}

impl KeysRead {
    /// `None` if a term, run on a record's line, may read any other part of that.
    fn of(term: &Term<&str>) -> Option<Self> {
        match term {
            Term::Num(_) | Term::Var(_) => Some(Self::default()),
            Term::Call("true" | "false" | "null", arguments) if arguments.is_empty() => Some(Self::default()),
            Term::Str(_, parts) => Self::of_all(
                parts.iter().filter_map(|part| if let StrPart::Term(term) = part { Some(term) } else { None }),
            ),
            Term::Arr(items) => Self::of_all(items.as_deref()),
            Term::Neg(inner) | Term::TryCatch(inner, None) => Self::of(inner),
            // What comes after a pipe sees only what came before it.
            Term::BinOp(left, BinaryOp::Pipe(None), _) => Self::of(left),
            Term::BinOp(
                left,
                BinaryOp::Comma | BinaryOp::Alt | BinaryOp::Or | BinaryOp::And | BinaryOp::Math(_) | BinaryOp::Cmp(_),
                right,
            ) => Self::of_all([&**left, &**right]),
            Term::Path(base, path) => {
                let steps = path.0.iter().flat_map(|(part, _)| match part {
                    Part::Index(index) => [Some(index), None],
                    Part::Range(from, to) => [from.as_ref(), to.as_ref()],
                });
                let start = match (&**base, path.0.first()) {
                    (Term::Id, Some((Part::Index(Term::Str(None, key)), _))) => Self::of_key(key)?,
                    (base, _) => Self::of(base)?,
                };
                Some(start.with(Self::of_all(steps.flatten())?))
            }
            _ => None,
        }
    }

    fn of_key(key: &[StrPart<&str, Term<&str>>]) -> Option<Self> {
        match key {
            [StrPart::Str("id")] => Some(Self { id: true, size: false }),
            [StrPart::Str("size")] => Some(Self { id: false, size: true }),
            [StrPart::Str("dat" | "type")] => Some(Self::default()),
            _ => None,
        }
    }

    fn of_all<'a, 's: 'a>(terms: impl IntoIterator<Item = &'a Term<&'s str>>) -> Option<Self> {
        terms.into_iter().try_fold(Self::default(), |keys, term| Some(keys.with(Self::of(term)?)))
    }

    fn with(self, other: Self) -> Self {
        Self { id: self.id || other.id, size: self.size || other.size }
    }
}

fn parse(code: &str) -> Option<Term<&str>> {
    jaq_core::load::parse(code, |parser| parser.term())
}

/// The longest start of an expression that must hold for the whole to, and that reads only the directory's keys.
fn directory_part(code: &str) -> Option<(&str, KeysRead)> {
    let whole = parse(code)?;
    if let Some(keys) = KeysRead::of(&whole) {
        return Some((code, keys));
    }
    // The parser keeps no places, so the text before each `and` is tried against the terms on the left of the tree.
    fn left_of<'a, 's>(term: &'a Term<&'s str>) -> Option<&'a Term<&'s str>> {
        if let Term::BinOp(left, BinaryOp::And, _) = term { Some(left) } else { None }
    }
    let mut lefts = std::iter::successors(left_of(&whole), |term| left_of(term));
    let (wanted, keys) = lefts.find_map(|term| Some((format!("{term:?}"), KeysRead::of(term)?)))?;
    let mut starts = code.match_indices("and").map(|(at, _)| &code[..at]);
    Some((starts.find(|start| parse(start).is_some_and(|term| format!("{term:?}") == wanted))?, keys))
}

fn compile(code: &str) -> anyhow::Result<Filter> {
    let arena = Arena::default();
    let range = jaq_core::load::parse(COUNTED_RANGE, |parser| parser.defs()).expect("valid jq");
    let loader = Loader::new(range.into_iter().chain(jaq_core::defs()).chain(jaq_std::defs()).chain(jaq_json::defs()));
    let modules = loader.load(&arena, jaq_core::load::File { code, path: () }).ok();
    let modules = modules.with_context(|| format!("--where is not valid jq: {code}"))?;
    let core = jaq_core::funs().map(|(name, binds, run)| (if name == "range" { "_range" } else { name }, binds, run));
    let compiler = Compiler::default().with_funs(core.chain(jaq_std::funs()).chain(jaq_json::funs()));
    compiler.compile(modules).map_err(|errors| {
        let names: Vec<&str> = errors.iter().flat_map(|(_, undefined)| undefined).map(|(name, _)| *name).collect();
        anyhow!("--where uses {}, which jq does not define", names.join(", "))
    })
}

/// Whether any result is true. Failing that, it gives the first error that there was.
fn evaluate(filter: &Filter, value: Val) -> Result<bool, String> {
    let mut first_error = None;
    for result in filter.id.run((Ctx::<JustLut<Val>>::new(&filter.lut, Vars::new([])), value)) {
        match result {
            Ok(value) if value.as_bool() => return Ok(true),
            Err(failure) if first_error.is_none() => {
                first_error = Some(failure.get_err().map_or_else(|_| "it halted".into(), |error| error.to_string()));
            }
            _ => {}
        }
    }
    first_error.map_or(Ok(false), Err)
}

pub(crate) struct Condition {
    /// `None` if the directory's part is the whole expression.
    whole: Option<Filter>,
    on_directory: Option<(Filter, KeysRead)>,
    /// Records differ in shape, so an expression may well fail on some. Those do not match.
    first_failure: OnceLock<String>,
    has_worked: AtomicBool,
}

impl Condition {
    pub(crate) fn compile(code: &str) -> anyhow::Result<Self> {
        ensure!(code.len() <= LONGEST_EXPRESSION, "--where takes at most {LONGEST_EXPRESSION} characters");
        let whole = compile(code)?;
        let (whole, on_directory) = match directory_part(code) {
            Some((part, keys)) if part == code => (None, Some((whole, keys))),
            Some((part, keys)) => (Some(whole), Some((compile(part)?, keys))),
            None => (Some(whole), None),
        };
        Ok(Self { whole, on_directory, first_failure: OnceLock::new(), has_worked: AtomicBool::new(false) })
    }

    /// The files that the directory's part does not rule out.
    pub(crate) fn candidates(&self, source: &Source, files: Vec<File>) -> Vec<File> {
        let Some((filter, keys)) = &self.on_directory else { return files };
        let sift = |batch: &[File]| {
            // Unless the id is read, files of one type and size all give the same answer.
            let mut known = FxHashMap::<(DatKind, Option<RecordKind>, usize), bool>::default();
            let mut passes = |file: &File| {
                let size = if keys.size { plain_size(source, file) } else { 0 };
                let run = || {
                    let line = directory_line(file, *keys, size);
                    let outcome = budget::within(file.id(), 0, || evaluate(filter, line));
                    // A record that passes only a part of the expression has not been tried yet.
                    self.whole.is_some() && outcome == Ok(true) || self.note(file, outcome)
                };
                if keys.id { run() } else { *known.entry((file.dat, file.kind(), size)).or_insert_with(run) }
            };
            batch.iter().filter(|file| passes(file)).copied().collect::<Vec<_>>()
        };
        files.par_chunks(FILES_AT_A_TIME).flat_map_iter(sift).collect()
    }

    /// Whether it holds for one of the candidates, whose line this is.
    pub(crate) fn holds(&self, file: &File, json: &str) -> bool {
        let Some(filter) = &self.whole else { return true };
        let outcome = jaq_json::read::parse_single(json.as_bytes())
            .map_err(|error| error.to_string())
            .and_then(|value| budget::within(file.id(), json.len(), || evaluate(filter, value)));
        self.note(file, outcome)
    }

    fn note(&self, file: &File, outcome: Result<bool, String>) -> bool {
        match &outcome {
            // Every core would otherwise keep writing to the same place.
            Ok(_) if self.has_worked.load(Ordering::Relaxed) => {}
            Ok(_) => self.has_worked.store(true, Ordering::Relaxed),
            Err(why) => {
                self.first_failure.get_or_init(|| format!("{}: {why:.200}", file.id()));
            }
        }
        outcome == Ok(true)
    }

    /// Reports the records on which it failed, which is an error if they were all.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        if let Some(failure) = self.first_failure.get() {
            ensure!(self.has_worked.into_inner(), "--where failed on every record, such as {failure}");
            tracing::warn!("records on which --where failed were left out, such as {}", printable(failure));
        }
        Ok(())
    }
}

/// The size that a record's line gives, which is after inflating.
fn plain_size(source: &Source, file: &File) -> usize {
    let is_compressed = file.entry.flags.contains(EntryFlags::COMPRESSED);
    let inflated = is_compressed.then(|| source.payload(file).ok()).flatten();
    inflated.map_or(file.entry.size as usize, |payload| payload.len())
}

fn directory_line(file: &File, keys: KeysRead, size: usize) -> Val {
    let mut fields = jaq_json::Map::with_capacity_and_hasher(4, Default::default());
    fields.insert(Val::utf8_str("dat"), Val::utf8_str(file.dat.name()));
    fields.insert(Val::utf8_str("type"), Val::utf8_str(file.kind_name()));
    if keys.id {
        fields.insert(Val::utf8_str("id"), file.id().to_string().into());
    }
    if keys.size {
        fields.insert(Val::utf8_str("size"), size.into());
    }
    Val::obj(fields)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_see_the_value_is_run_on_the_directory() {
        for (code, part) in [
            (r#".type == "Palette""#, Some(r#".type == "Palette""#)),
            (r#".id[2:4] == "04" or (.size | . > 9)"#, Some(r#".id[2:4] == "04" or (.size | . > 9)"#)),
            (
                r#".type == "LandBlock" and .size > 1 and .value.has_objects"#,
                Some(r#".type == "LandBlock" and .size > 1 "#),
            ),
            (r#".type == "Setup" and .value.height > 1 or .size > 1"#, None),
            (r#".type == "Setup" and .value.flags | not"#, None),
            (".size as $size | .value.width > $size", None),
            (".id[.value.width:]", None),
            (r#""\(.value)" == .id"#, None),
            ("select(.size > 1) | .value.flags", None),
            ("length > 4", None),
            (".", None),
        ] {
            assert_eq!(directory_part(code).map(|(part, _)| part), part, "{code}");
        }
    }
}
