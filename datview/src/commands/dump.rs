//! `dump`: JSON Lines, filtered by a jq expression.

use crate::arguments::Selection;
use crate::budget;
use crate::output::{Output, safe_json};
use crate::source::{File, Source};
use anyhow::{Context, anyhow};
use jaq_core::load::{Arena, Loader};
use jaq_core::{Compiler, Ctx, Filter, ValT, Vars, data::JustLut};
use jaq_json::Val;
use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// The parser recurses, so an expression's length is bounded.
const LONGEST_EXPRESSION: usize = 4096;

struct Condition {
    filter: Filter<JustLut<Val>>,
    /// Records differ in shape, so an expression may well fail on some. Those do not match.
    first_failure: OnceLock<String>,
    has_worked: AtomicBool,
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
        Ok(Self { filter, first_failure: OnceLock::new(), has_worked: AtomicBool::new(false) })
    }

    fn holds(&self, file: &File, json: &str) -> bool {
        let outcome = jaq_json::read::parse_single(json.as_bytes())
            .map_err(|error| error.to_string())
            .and_then(|value| budget::within(file.id(), json.len(), || self.evaluate(value)));
        match outcome {
            Ok(is_match) => {
                self.has_worked.store(true, Ordering::Relaxed);
                is_match
            }
            Err(why) => {
                self.first_failure.get_or_init(|| format!("{}: {why:.200}", file.id()));
                false
            }
        }
    }

    /// Whether any result is true. Failing that, it gives the first error that there was.
    fn evaluate(&self, value: Val) -> Result<bool, String> {
        let mut first_error = None;
        for result in self.filter.id.run((Ctx::<JustLut<Val>>::new(&self.filter.lut, Vars::new([])), value)) {
            match result {
                Ok(value) if value.as_bool() => return Ok(true),
                Err(failure) if first_error.is_none() => {
                    first_error =
                        Some(failure.get_err().map_or_else(|_| "it halted".into(), |error| error.to_string()));
                }
                _ => {}
            }
        }
        first_error.map_or(Ok(false), Err)
    }
}

pub(super) fn run(
    source: &Source,
    selection: &Selection,
    condition: Option<&str>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let condition = condition.map(Condition::compile).transpose()?;
    let pool = condition
        .as_ref()
        .map(|_| rayon::ThreadPoolBuilder::new().stack_size(budget::STACK_BYTES).build())
        .transpose()?;
    let line = |file: &File| {
        let json = safe_json(serde_json::to_string(&source.line(file)?)?);
        Ok(condition.as_ref().is_none_or(|condition| condition.holds(file, &json)).then_some(json))
    };
    source.scan_on(pool.as_ref(), &source.files(selection), line, |json| {
        if let Some(json) = json {
            writeln!(out, "{json}")?;
        }
        Ok(())
    })?;
    if let Some(condition) = condition
        && let Some(failure) = condition.first_failure.get()
    {
        anyhow::ensure!(condition.has_worked.into_inner(), "--where failed on every record, such as {failure}");
        tracing::warn!(
            "records on which --where failed were left out, such as {}",
            acdream_engine::wire::printable(failure)
        );
    }
    Ok(())
}
