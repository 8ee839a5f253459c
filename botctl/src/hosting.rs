//! `--plugin`: gives each bot of a command its own run of the plugins that are named.

use acdream_engine::cli;
use acdream_engine::driver::{Runner, ServerAddress, Transport, next_tick};
use acdream_engine::script::plugin::{Origin, Permission, PluginHost, PluginLink, Plugins, plugin_folder};
use acdream_engine::script::{ActingAllowance, ScriptError};
use anyhow::Context;
use std::{cell::OnceCell, path::Path, path::PathBuf, rc::Rc};

#[derive(clap::Args, Clone, Default)]
#[group(id = "hosting")]
pub(crate) struct Options {
    /// Run a plugin beside each bot: its folder, or the name of an installed or shipped one. It may be repeated
    #[arg(long = "plugin", value_name = "DIR")]
    pub named: Vec<PathBuf>,

    /// Give those plugins these permissions if they ask, on this server and for this run
    #[arg(long, value_name = "act,files", value_delimiter = ',', ignore_case = true, requires = "named")]
    allow_plugin: Vec<Permission>,
}

/// Finds a plugin by its folder, or by the name of an installed or shipped one.
pub(crate) fn find_plugin(name: &Path) -> anyhow::Result<Origin> {
    let installed = cli::data_folder().as_deref().map(plugin_folder);
    Origin::named(&cli::expand_home(name.into()), installed.as_deref())
}

/// Remembers the first plugin that has stopped with an error.
#[derive(Clone, Default)]
pub(crate) struct Hosting(Rc<OnceCell<String>>);

impl Hosting {
    pub(crate) fn check(&self) -> Result<(), ScriptError> {
        self.0.get().map_or(Ok(()), |name| Err(ScriptError::Failed(format!("the plugin {name} stopped with an error"))))
    }

    /// Has a runner host the plugins for each bot that is ever added to it.
    pub(crate) fn start(plugins: Plugins, runner: &mut Runner<dyn Transport>) -> Self {
        let hosting = Self::default();
        let first_failure = hosting.0.clone();
        let pool = runner.pool.clone();
        runner.companions.push(Box::pin(async move {
            let mut hosts = Vec::new();
            let mut seen = 0;
            loop {
                for bot in pool.new_bots(&mut seen) {
                    hosts.push((PluginHost::new(plugins.clone(), &pool, &bot, PluginLink::default()), bot));
                }
                hosts.retain(|(_, bot)| bot.ending().is_none());
                for (host, _) in &mut hosts {
                    host.tick();
                    if let Some((name, _)) = host.failure() {
                        first_failure.get_or_init(|| name.into());
                    }
                }
                next_tick().await;
            }
        }));
        hosting
    }
}

impl Options {
    /// Reads the plugins, so that a mistake is found before anyone logs in. A simulated run is the same every time, so
    /// it neither follows their files nor has what the player has allowed in the window.
    pub(crate) fn open(&self, server: Option<&ServerAddress>, is_simulated: bool) -> anyhow::Result<Option<Plugins>> {
        if self.named.is_empty() {
            return Ok(None);
        }
        let named = self.named.iter().map(|name| find_plugin(name)).collect::<Result<_, _>>()?;
        let data_folder = cli::data_folder();
        let open_allowance = |server: &ServerAddress| ActingAllowance::open(server.clone(), data_folder.as_deref());
        let acting = server.map_or_else(ActingAllowance::sandbox, open_allowance);
        if self.allow_plugin.contains(&Permission::Act) {
            acting.allow_for_this_run();
        }
        let mut plugins = Plugins::only(named, acting, data_folder.as_deref());
        plugins.allowed_to_all.extend(&self.allow_plugin);
        if is_simulated {
            plugins.forget_consent();
        } else {
            plugins.library.watch().context("cannot watch the plugins")?;
        }
        for (name, permission) in plugins.lacking() {
            tracing::warn!("{name} runs without the permission `{permission}`; --allow-plugin {permission} gives it");
        }
        Ok(Some(plugins))
    }
}
