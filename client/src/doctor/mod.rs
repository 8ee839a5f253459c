//! `acdream doctor`: tries each thing that play needs, and reports in words that are safe to paste in public.

mod data;
mod devices;
mod report;
mod retail;
mod server;

use crate::launcher::dat_folder;
use crate::settings::{Settings, SettingsStore};
use acdream_engine::driver::{self, ServerAddress};
use acdream_engine::files::print_line;
use acdream_engine::{cli, land::Assets, physics::CollisionBlocks, sandbox, text::counted};
use report::{Finding, Report};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder with the dats [default: ACDREAM_DAT_DIR, the launcher's, or the sandbox's own]
    #[arg(long, value_name = "DIR")]
    dats: Option<PathBuf>,
    /// See whether this server answers
    #[arg(long, value_name = "HOST:PORT")]
    server: Option<ServerAddress>,
    /// What the server runs
    #[arg(long, value_name = "ace|gdle", default_value_t)]
    emulator: acdream_engine::net::Emulator,
    /// Also log in as far as the list of characters, which shows whether the server takes these dats
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
}

/// Opens the dats in `folder`, or else the sandbox's, and checks their versions.
fn open_dats(folder: Option<&Path>) -> anyhow::Result<(Arc<Assets>, Finding)> {
    let assets = Assets::new(sandbox::dats_or(folder)?)?;
    let finding = data::versions(assets.dats(), folder.is_some())?;
    Ok((assets, finding))
}

fn open_settings() -> anyhow::Result<(Settings, Finding)> {
    let settings = SettingsStore::read_discreetly(&SettingsStore::default_path())?;
    let finding = Finding::Passed(counted(settings.servers.len(), "saved server"));
    Ok((settings, finding))
}

/// Runs every check even if nobody reads the report, so that the exit code is always the verdict.
pub(crate) fn run(options: Options) -> anyhow::Result<()> {
    let mut report = Report::default();
    print_line(format_args!("acdream {}", cli::build()));
    let settings = report.add_and_keep("settings", open_settings());

    let folder = cli::dat_folder(options.dats).or(settings.unwrap_or_default().dat_folder()).or_else(dat_folder::find);
    let assets = report.add_and_keep("dats", open_dats(folder.as_deref()));
    let blocks = assets.map(CollisionBlocks::new);
    if let Some(blocks) = &blocks {
        report.add("records", data::records(blocks.assets().dats()));
    }
    let gpu = report.add_and_keep("graphics", devices::graphics());
    if let Some(blocks) = &blocks {
        // The tour goes first, since a missing record is reported only where it is first met.
        if folder.is_some() {
            retail::tour(&mut report, blocks, gpu.as_ref());
        }
        report.add("land", data::land(blocks, gpu.as_ref()));
        if folder.is_some() {
            retail::figures(&mut report, blocks);
            report.add("doorways", Ok(data::doorways(blocks)));
        }
        report.add("sound", Ok(devices::sound(blocks.assets())));
    }
    let server = match options.server {
        Some(server) => Some(server),
        None => driver::live_server()?,
    };
    match server {
        Some(server) => {
            let address = report.add_and_keep("server", server::answers(&server));
            let account = options.account.or_else(driver::test_account);
            if let (Some(address), Some(blocks), Some(account)) = (address, blocks, account) {
                report.add("login", server::logs_in(address, options.emulator, blocks, &account));
            }
        }
        None => report.add("server", Ok(Finding::Warning("not tried; name one with --server".into()))),
    }
    anyhow::ensure!(report.failures == 0, "{} failed", counted(report.failures, "check"));
    Ok(())
}
