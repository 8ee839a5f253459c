//! `botctl merge`: adds up the results of a swarm's shards, and says what is amiss among them.

use super::result_file::{ShardResult, ShardState, SwarmDescription};
use super::summary::Summary;
use super::tally::Tally;
use crate::exit::{self, Stop};
use crate::output::{self, print};
use acdream_engine::cli::expand_home;
use acdream_engine::wire::printable;
use anyhow::{Context, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The text names no more problems than this. The JSON has them all.
const MOST_PRINTED: usize = 50;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The files that the shards' --result saved, or a folder of them
    #[arg(value_name = "FILE.json", required = true)]
    files: Vec<PathBuf>,

    /// Print the figures as `swarm --json` does, with `shards`, `shards_merged` and `problems`
    #[arg(long)]
    json: bool,
}

/// The gravest come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum ProblemKind {
    /// It is of another swarm, and is left out.
    Mismatched,
    /// There is a later file of the same shard, so this one is left out.
    Repeated,
    Missing,
    Unfinished,
    /// It did not run at the same time as most of the others.
    Apart,
    Failed,
}

#[derive(Serialize)]
struct Problem {
    kind: ProblemKind,
    shard: u32,
    text: String,
    #[serde(skip)]
    exit_code: u8,
}

impl Problem {
    fn new(kind: ProblemKind, shard: u32, detail: &str) -> Self {
        let is_wrong_file = matches!(kind, ProblemKind::Mismatched | ProblemKind::Repeated);
        let exit_code = if is_wrong_file { exit::BAD_USAGE } else { exit::FAILED };
        Self { kind, shard, text: format!("shard {shard} {detail}"), exit_code }
    }
}

#[derive(Serialize)]
struct Merged {
    #[serde(flatten)]
    summary: Summary,
    shards: u32,
    shards_merged: usize,
    problems: Vec<Problem>,
}

struct ShardFile {
    path: PathBuf,
    result: ShardResult,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let mut files = Vec::new();
    for named in &options.files {
        for path in paths_in(expand_home(named.clone()))? {
            files.push(ShardFile { result: ShardResult::open(&path)?, path });
        }
    }
    let merged = merge(files).context("there is no result to merge")?;
    if options.json {
        output::print_json(&merged)
    } else {
        merged.print()
    }
    let Some(gravest) = merged.problems.first() else { return Ok(()) };
    Err(Stop::Shards { code: gravest.exit_code, text: printable(&gravest.text) }.into())
}

/// The JSON files of a folder, or else the path itself.
fn paths_in(path: PathBuf) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let list = || path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read {}", path.display()))?;
    paths.retain(|path| is_result_name(path));
    ensure!(!paths.is_empty(), "there is no .json file in {}", path.display());
    paths.sort();
    Ok(paths)
}

/// A hidden file is a draft that a killed shard has left, or the system's own.
fn is_result_name(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// `None` if there are no files.
fn merge(mut files: Vec<ShardFile>) -> Option<Merged> {
    files.sort_by_key(|file| file.result.started_at);
    let swarm = most_common_swarm(&files)?.clone();
    let mut problems = Vec::new();
    let mut by_shard = BTreeMap::new();
    for file in files {
        let shard = file.result.shard;
        if let Some(difference) = difference(&file.result.swarm, &swarm) {
            let detail = format!("in {} is of another swarm, and is left out: {difference}", file.path.display());
            problems.push(Problem::new(ProblemKind::Mismatched, shard, &detail));
        } else if let Some(earlier) = by_shard.insert(shard, file) {
            let kept = by_shard[&shard].path.display();
            let detail = format!("is repeated: {kept} counts, and {} is left out", earlier.path.display());
            problems.push(Problem::new(ProblemKind::Repeated, shard, &detail));
        }
    }
    let missing = (0..swarm.shards_with_bots()).filter(|shard| !by_shard.contains_key(shard));
    problems.extend(missing.map(|shard| Problem::new(ProblemKind::Missing, shard, "is missing")));

    let results: Vec<ShardResult> = by_shard.into_values().map(|file| file.result).collect();
    problems.extend(results.iter().flat_map(|result| [unfinished(result), failed(result)]).flatten());
    // Shards that each have a sandbox of their own need not run together.
    if swarm.server.is_some() {
        problems.extend(apart(&results));
    }
    problems.sort_by_key(|problem| (problem.kind, problem.shard));
    let summary = Summary::of(&sum(&results, &swarm));
    Some(Merged { summary, shards: swarm.shards_with_bots(), shards_merged: results.len(), problems })
}

/// Of several that are as common, it is the one that comes last.
fn most_common_swarm(files: &[ShardFile]) -> Option<&SwarmDescription> {
    let swarms = || files.iter().map(|file| &file.result.swarm);
    swarms().max_by_key(|swarm| swarms().filter(|other| other == swarm).count())
}

/// The first way in which a swarm is not the one that is expected.
fn difference(swarm: &SwarmDescription, expected: &SwarmDescription) -> Option<String> {
    let facts = |swarm: &SwarmDescription| {
        [
            ("number of bots", swarm.bots.to_string()),
            ("number of shards", swarm.shards.to_string()),
            ("server", swarm.server.clone().unwrap_or("a sandbox".into())),
            ("account", swarm.account.clone()),
            ("activity", swarm.activity.clone()),
            ("duration", swarm.duration.map_or("open".into(), |seconds| format!("{seconds} s"))),
        ]
    };
    let ((name, found), (_, wanted)) =
        facts(swarm).into_iter().zip(facts(expected)).find(|(found, wanted)| found != wanted)?;
    Some(format!("its {name} is {found}, not {wanted}"))
}

fn unfinished(result: &ShardResult) -> Option<Problem> {
    let seconds = result.tally.seconds;
    let detail = match result.state {
        ShardState::Finished => return None,
        ShardState::Interrupted => format!("is unfinished: it was stopped after {seconds:.0} s"),
        ShardState::Unfinished => {
            format!("is unfinished: it was killed or is still running, and its first {seconds:.0} s count")
        }
    };
    Some(Problem::new(ProblemKind::Unfinished, result.shard, &detail))
}

fn failed(result: &ShardResult) -> Option<Problem> {
    let failure = result.failure.as_ref()?;
    let problem = Problem::new(ProblemKind::Failed, result.shard, &format!("failed: {}", failure.text));
    Some(Problem { exit_code: failure.exit_code.get(), ..problem })
}

/// The shards that were not running when the most were. A scheduler that is short of room runs them one after another,
/// and then the server never meets the whole swarm.
fn apart(results: &[ShardResult]) -> Vec<Problem> {
    let was_running = |result: &ShardResult, time: u64| (result.started_at..=result.saved_at).contains(&time);
    let running_at = |time: &u64| results.iter().filter(|result| was_running(result, *time)).count();
    let busiest = results.iter().map(|result| result.started_at).max_by_key(running_at).unwrap_or_default();
    let absent = results.iter().filter(|result| !was_running(result, busiest));
    absent
        .map(|result| Problem::new(ProblemKind::Apart, result.shard, "did not run at the same time as the others"))
        .collect()
}

fn sum(results: &[ShardResult], swarm: &SwarmDescription) -> Tally {
    let mut tally = Tally::default();
    for result in results {
        // Only a logout shows that a bot was in the world at the end.
        let in_world = if result.state == ShardState::Unfinished { 0 } else { result.tally.in_world };
        tally.add(&Tally { in_world, ..result.tally.clone() });
    }
    Tally { bots: swarm.bots.into(), ..tally }
}

impl Merged {
    fn print(&self) {
        print(format_args!("{:<12} {} of {}", "shards", self.shards_merged, self.shards));
        self.summary.print();
        if !self.problems.is_empty() {
            print("");
        }
        for problem in self.problems.iter().take(MOST_PRINTED) {
            print(printable(&problem.text));
        }
        if self.problems.len() > MOST_PRINTED {
            print(format_args!("and {} more, which --json lists", self.problems.len() - MOST_PRINTED));
        }
    }
}

#[test]
fn a_shard_that_ran_at_another_time_is_named_and_one_that_was_killed_early_is_not() {
    let swarm = SwarmDescription {
        bots: 8,
        shards: 4,
        server: Some("a.test:9000".into()),
        account: "load".into(),
        activity: "wandering".into(),
        duration: None,
    };
    let spans = [(100, 200), (102, 110), (105, 205), (201, 301)];
    let result = |(shard, (started_at, saved_at))| {
        let mut result = ShardResult::new(swarm.clone(), shard);
        result.started_at = started_at;
        result.saved_at = saved_at;
        result
    };
    let results: Vec<_> = (0..).zip(spans).map(result).collect();
    assert_eq!(apart(&results).iter().map(|problem| problem.shard).collect::<Vec<_>>(), [3]);
}
