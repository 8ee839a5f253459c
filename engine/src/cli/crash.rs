//! Leaves a report when a program panics. It has neither the arguments nor the environment, which may hold a password.

use crate::files::{FileKind, Output};
use std::{backtrace::Backtrace, panic::PanicHookInfo, path::PathBuf, time::SystemTime};

/// The version and the system, for the top of a report.
pub fn build() -> String {
    format!("{} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH)
}

/// Replaces the home folder by `~`, which keeps the user's own name out of paths.
pub fn anonymous(text: &str) -> String {
    let home = dirs::home_dir().filter(|home| home.parent().is_some());
    home.map_or_else(|| text.into(), |home| text.replace(&*home.to_string_lossy(), "~"))
}

/// Makes a panic write a report, and say where it is.
pub(super) fn install_hook(program: String) {
    // Only the first panic is reported, since other threads often fail because of it.
    let once = std::sync::Once::new();
    std::panic::set_hook(Box::new(move |panic| {
        once.call_once(|| {
            let advice = match write(&program, panic) {
                Ok(path) => format!("Please send us the report in {}", path.display()),
                Err(error) => format!("No report could be written: {error}"),
            };
            let cause = crate::wire::printable(&panic.to_string().replace('\n', " "));
            super::exit::report_failure(&format!("{program} has crashed: it {cause}\n{advice}"));
        });
    }));
}

fn write(program: &str, panic: &PanicHookInfo<'_>) -> anyhow::Result<PathBuf> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir).unwrap_or_else(std::env::temp_dir).join("acdream");
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let path = folder.join(format!("crash-{program}-{seconds}.txt"));
    let thread = std::thread::current();
    let thread = thread.name().unwrap_or("with no name");
    let stack = Backtrace::force_capture();
    let report = anonymous(&format!("{program} {}\nThread {thread} {panic}\n\n{stack}", build()));
    std::fs::create_dir_all(folder)?;
    Output::new(&path, FileKind::Text).private().write(report.as_bytes())?;
    Ok(path)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    /// The hook is for a whole process, so this runs itself again.
    #[test]
    fn a_panic_leaves_a_report_and_says_where() {
        if let Ok(secret) = std::env::var("CRASH_SECRET") {
            super::install_hook("datview".into());
            panic!("out of {} cheese in {}", secret.len(), std::env::var("HOME").unwrap());
        }
        let home = tempfile::tempdir().unwrap();
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.args(["a_panic_leaves_a_report", "--skip", "hunter2"]).env("CRASH_SECRET", "hunter2");
        let said =
            String::from_utf8(again.env("HOME", home.path()).env_remove("XDG_STATE_HOME").output().unwrap().stderr);
        let path = said.unwrap().split_once("the report in ").unwrap().1.lines().next().unwrap().to_owned();
        assert!(std::path::Path::new(&path).starts_with(home.path().join(".local/state/acdream")));
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&path).unwrap()) & 0o777, 0o600);
        let report = std::fs::read_to_string(path).unwrap();
        assert!(
            report.contains("out of 7 cheese in ~\n") && report.contains("crash::tests::a_panic_leaves"),
            "{report}"
        );
        assert!(!report.contains("hunter2"));
    }
}
