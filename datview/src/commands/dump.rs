//! `dump`: JSON Lines, filtered by a jq expression.

use crate::arguments::Selection;
use crate::output::Output;
use crate::source::{File, Source};
use anyhow::{Context, anyhow};
use jaq_core::load::{Arena, Loader};
use jaq_core::{Compiler, Ctx, Filter, ValT, Vars, data::JustLut};
use jaq_json::Val;
use std::io::Write;
use std::sync::OnceLock;

/// The parser recurses, so an expression's length is bounded.
const LONGEST_EXPRESSION: usize = 4096;

struct Condition {
    filter: Filter<JustLut<Val>>,
    /// Records differ in shape, so an expression may well fail on some. Those do not match.
    first_failure: OnceLock<String>,
}

impl Condition {
    fn compile(code: &str) -> anyhow::Result<Self> {
        anyhow::ensure!(code.len() <= LONGEST_EXPRESSION, "--where takes at most {LONGEST_EXPRESSION} characters");
        let arena = Arena::default();
        let loader = Loader::new(jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs()));
        let modules = loader.load(&arena, jaq_core::load::File { code, path: () }).ok();
        let modules = modules.with_context(|| format!("--where is not valid jq: {code}"))?;
        let compiler = Compiler::default().with_funs(jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs()));
        let filter = compiler.compile(modules).map_err(|errors| {
            let names: Vec<&str> = errors.iter().flat_map(|(_, undefined)| undefined).map(|(name, _)| *name).collect();
            anyhow!("--where uses {}, which jq does not define", names.join(", "))
        })?;
        Ok(Self { filter, first_failure: OnceLock::new() })
    }

    fn holds(&self, file: &File, json: &[u8]) -> bool {
        let Ok(value) = jaq_json::read::parse_single(json) else { return false };
        let mut results = self.filter.id.run((Ctx::<JustLut<Val>>::new(&self.filter.lut, Vars::new([])), value));
        results.any(|result| match result {
            Ok(value) => value.as_bool(),
            Err(failure) => {
                let why = failure.get_err().map_or_else(|_| "it halted".into(), |error| error.to_string());
                self.first_failure.get_or_init(|| format!("{}: {why:.200}", file.id()));
                false
            }
        })
    }
}

pub(super) fn run(
    source: &Source,
    selection: &Selection,
    condition: Option<&str>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let condition = condition.map(Condition::compile).transpose()?;
    let line = |file: &File| {
        let json = serde_json::to_vec(&source.line(file)?)?;
        Ok(condition.as_ref().is_none_or(|condition| condition.holds(file, &json)).then_some(json))
    };
    source.scan(&source.files(selection), line, |json| {
        if let Some(json) = json {
            out.write_all(&json)?;
            writeln!(out)?;
        }
        Ok(())
    })?;
    if let Some(failure) = condition.and_then(|condition| condition.first_failure.into_inner()) {
        tracing::warn!(
            "records on which --where failed were left out, such as {}",
            acdream_engine::wire::printable(&failure)
        );
    }
    Ok(())
}
