//! `botctl loot`: what a loot profile makes of the items in a capture.

use crate::output::{self, print};
use acdream_engine::capture::{Capture, ConnectionNumber};
use acdream_engine::cli::expand_home;
use acdream_engine::driver::Replay;
use acdream_engine::game::GameState;
use acdream_engine::profile::loot::Finding;
use acdream_engine::profile::{LootProfile, Verdict};
use acdream_engine::space::Guid;
use acdream_engine::text::counted;
use acdream_engine::wire::printable;
use acdream_engine::world::WorldObject;
use anyhow::{Context, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(value_name = "PROFILE.utl")]
    profile: PathBuf,

    /// Judge what the character holds at the end of this capture
    #[arg(long, value_name = "FILE.pcap")]
    replay: PathBuf,

    #[command(flatten)]
    dats: crate::setup::DatOptions,

    /// Follow the client of this connection, as `logscope report` numbers them, and not the first to enter the world
    #[arg(long, value_name = "N")]
    connection: Option<ConnectionNumber>,

    /// Say which requirement of which rule decided for this item, whose id is in hexadecimal
    #[arg(long, value_name = "ID")]
    explain: Option<Guid>,

    /// Print a line of JSON for each item that a rule matches
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Judgement<'a> {
    id: Guid,
    name: &'a str,
    /// This and the rule are `None` only in the explanation of an item that no rule matches.
    action: Option<&'static str>,
    rule: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Vec<Finding>>,
}

impl<'a> Judgement<'a> {
    fn new(item: &'a WorldObject, verdict: Verdict) -> Self {
        let (rule, action) = verdict.matched().unzip();
        let count = action.and_then(|action| action.count());
        Self {
            id: item.guid,
            name: item.name(),
            action: action.map(|action| action.name()),
            rule,
            count,
            findings: None,
        }
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let path = expand_home(options.profile.clone());
    let profile = LootProfile::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
    for problem in profile.unsupported().iter().map(|item| format!("not carried out: {item}")).chain(profile.mistakes())
    {
        tracing::warn!("{}", printable(&problem));
    }
    let replay = replay_to_end(options).with_context(|| format!("cannot replay {}", options.replay.display()))?;
    let state = replay.game.state();
    let mut items: Vec<&WorldObject> = state.possessions().collect();
    items.sort_by_key(|item| item.guid);
    if let Some(id) = options.explain {
        let item = state.object(id).with_context(|| format!("there is no item {id} at the end of the capture"))?;
        warn_of_gaps(&profile, state, &[item]);
        explain(&profile, state, item, options.json);
        return Ok(());
    }
    warn_of_gaps(&profile, state, &items);
    let mut matched = 0;
    for item in &items {
        let verdict = profile.verdict_as_known(state, item);
        let Some((rule, action)) = verdict.matched() else { continue };
        matched += 1;
        if options.json {
            output::print_json(&Judgement::new(item, verdict));
        } else {
            let rule_name = &profile.rules()[rule].name;
            let line =
                format!("{}  {:<36} {:<14} rule {rule}, {rule_name}", item.guid, item.full_name(), action.to_string());
            print(printable(&line));
        }
    }
    if !options.json {
        print(format_args!("rules match {matched} of {}", counted(items.len(), "item")));
    }
    Ok(())
}

fn replay_to_end(options: &Options) -> anyhow::Result<Replay> {
    let capture = Capture::open(&expand_home(options.replay.clone()))?;
    let mut replay = Replay::new(options.dats.open()?, capture, None)?.of_connection(options.connection);
    while !replay.progress().is_over {
        replay.next_tick()?;
        while replay.game.poll_event().is_some() {}
    }
    ensure!(replay.game.state().me().is_some(), "no character is in the world at its end");
    Ok(replay)
}

/// Says what the verdicts may be the worse for.
fn warn_of_gaps(profile: &LootProfile, state: GameState<'_>, items: &[&WorldObject]) {
    let unappraised = items.iter().filter(|item| profile.verdict(state, item) == Verdict::NeedsAppraisal).count();
    if unappraised > 0 {
        let items = counted(unappraised, "item");
        tracing::warn!("the capture has no appraisal of {items}, whose verdict could be another with one");
    }
    let spells = items.iter().flat_map(|item| item.spell_ids());
    let unknown: BTreeSet<_> = spells.filter(|spell| state.tables.spell(*spell).is_none()).collect();
    if !unknown.is_empty() {
        let spells = counted(unknown.len(), "spell");
        tracing::warn!("the dats lack {spells} that the items have, which no rule can match by name; see --dats");
    }
}

fn explain(profile: &LootProfile, state: GameState<'_>, item: &WorldObject, is_json: bool) {
    let verdict = profile.verdict_as_known(state, item);
    let findings = profile.explain(state, item);
    if is_json {
        return output::print_json(&Judgement { findings: Some(findings), ..Judgement::new(item, verdict) });
    }
    for finding in findings {
        let name = &profile.rules()[finding.rule].name;
        let outcome = if finding.holds { "holds" } else { "fails" };
        let found = finding.found.map(|found| format!(" (found {found})")).unwrap_or_default();
        print(printable(&format!("rule {}, {name}: {outcome}: {}{found}", finding.rule, finding.asks)));
    }
    let conclusion = match verdict.matched() {
        Some((rule, action)) => format!("{action}, by rule {rule}, {}", profile.rules()[rule].name),
        None => "no rule matches".into(),
    };
    print(printable(&format!("{} {}: {conclusion}", item.guid, item.full_name())));
}
