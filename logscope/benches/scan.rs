//! Times logscope beside `md5sum`, ripgrep and lnav, in median CPU time, on the sample logs and ACE's captures repeated.
//! Fails if a target is missed. It needs `rg`, and times lnav if that is installed. Each of those must find as many
//! lines as logscope does.

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    if acdream_tests::cost::serve_as_timer()? {
        return Ok(());
    }
    let mut targets = unix::Targets::default();
    unix::time_reports(&mut targets)?;
    unix::time_queries(&mut targets)?;
    unix::time_captures(&mut targets)?;
    anyhow::ensure!(targets.missed == 0, "{} targets were missed", targets.missed);
    Ok(())
}

#[cfg(not(unix))]
fn main() {
    println!("this benchmark needs md5sum and getrusage");
}

#[cfg(unix)]
mod unix {
    use acdream_engine::capture::Capture;
    use acdream_tests::cost::{Cost, cost_of};
    use acdream_tests::{corpus, traffic};
    use anyhow::{Context, Result, ensure};
    use std::io::Write;
    use std::net::{Ipv4Addr, SocketAddrV4};
    use std::process::Command;
    use tempfile::NamedTempFile;

    const LOGSCOPE: &str = env!("CARGO_BIN_EXE_logscope");
    const SIZE: usize = 200_000_000;
    const MOST_MEGABYTES: f64 = 100.0;
    const BUILDINGS: [&str; 5] = ["building-x", "building-y", "building-z", "building-mixed", "building-whole-ids"];
    const OTHERS: [&str; 4] = ["child-healthy", "child-failing", "other-tags-noise", "rust-client"];
    const RARE_LINE: &str = "[pes] stop owner=0x8BADF00D note=Zanzibar\n";
    /// How many times that line is in the log that is searched.
    const RARE_LINES: usize = 20;

    #[derive(Default)]
    pub(crate) struct Targets {
        pub missed: u32,
    }

    impl Targets {
        /// Prints a cost as a multiple of a yardstick's, which may be at most `most`.
        fn judge(&mut self, what: &str, cost: &Cost, (name, yardstick): (&str, &Cost), most: Option<f64>) {
            let ratio = cost.seconds / yardstick.seconds;
            let target = most.map(|most| format!(" (target {most})")).unwrap_or_default();
            println!("  {what}: {:.3} s, {ratio:.2} of {name}{target}, in {:.0} MB", cost.seconds, cost.megabytes);
            self.missed += u32::from(most.is_some_and(|most| ratio > most) || cost.megabytes > MOST_MEGABYTES);
        }
    }

    fn samples(names: &[&str]) -> String {
        names.iter().map(|name| corpus::text(&format!("../logs/{name}.log"))).collect()
    }

    fn repeated(start: &[u8], text: &[u8], size: usize) -> Result<NamedTempFile> {
        let mut file = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        file.write_all(start)?;
        for _ in 0..size / text.len() {
            file.write_all(text)?;
        }
        Ok(file)
    }

    fn md5sum(what: &str, path: &str) -> Result<Cost> {
        let cost = cost_of(&["md5sum", path])?;
        let megabytes = std::fs::metadata(path)?.len() as f64 / 1e6;
        println!("{what}, {megabytes:.0} MB: md5sum {:.3} s, {:.0} MB/s", cost.seconds, megabytes / cost.seconds);
        Ok(cost)
    }

    /// The cost of a command that must print the rare lines and no others.
    fn cost_of_search(command: &[&str]) -> Result<Cost> {
        let output = Command::new(command[0]).args(&command[1..]).output();
        let found = output.with_context(|| format!("cannot run {}", command[0]))?.stdout;
        ensure!(found == RARE_LINE.repeat(RARE_LINES).as_bytes(), "{command:?} did not find the rare lines");
        cost_of(command)
    }

    pub(crate) fn time_reports(targets: &mut Targets) -> Result<()> {
        let buildings = samples(&BUILDINGS);
        let all = buildings.clone() + &samples(&OTHERS);
        let steps: String = buildings.split_inclusive('\n').filter(|line| line.starts_with("[resolve] ")).collect();
        let wide: Vec<u8> = all.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (name, mark, text, size) in [
            ("all samples", &[][..], all.as_bytes(), SIZE),
            ("all samples", &[], all.as_bytes(), 10 * SIZE),
            ("building samples", &[], buildings.as_bytes(), SIZE),
            ("[resolve] lines only", &[], steps.as_bytes(), SIZE),
            ("all samples in UTF-16", &[0xFF, 0xFE], &wide, SIZE),
        ] {
            let file = repeated(mark, text, size)?;
            let path = &file.path().to_string_lossy();
            let md5sum = md5sum(name, path)?;
            targets.judge("report", &cost_of(&[LOGSCOPE, "report", path])?, ("md5sum", &md5sum), Some(0.35));
        }
        Ok(())
    }

    pub(crate) fn time_queries(targets: &mut Targets) -> Result<()> {
        let all = samples(&BUILDINGS) + &samples(&OTHERS);
        let stretch = all.repeat(SIZE / RARE_LINES / all.len()) + RARE_LINE;
        let file = repeated(&[], stretch.as_bytes(), RARE_LINES * stretch.len())?;
        let path = &file.path().to_string_lossy();
        let md5sum = md5sum("all samples, for queries", path)?;
        for word in ["0x8BADF00D", "Zanzibar"] {
            let ripgrep = cost_of_search(&["rg", word, path])?;
            println!("  rg {word}: {:.3} s", ripgrep.seconds);
            let ours = cost_of_search(&[LOGSCOPE, "query", path, word])?;
            targets.judge(&format!("query {word}"), &ours, ("rg", &ripgrep), Some(3.0));
            compare_with_lnav(word, path, &ours)?;
        }
        let ids: Vec<String> = (1..=30_u32).map(|index| format!("{:#010X}", index.wrapping_mul(0x9E37_79B9))).collect();
        targets.judge(
            "query of 30 ids",
            &cost_of(&[LOGSCOPE, "query", path, &ids.join(" or ")])?,
            ("md5sum", &md5sum),
            None,
        );
        let text = cost_of(&[LOGSCOPE, "query", path, "[resolve]"])?;
        targets.judge("query [resolve]", &text, ("md5sum", &md5sum), None);
        let json = cost_of(&[LOGSCOPE, "query", path, "[resolve]", "--json"])?;
        targets.judge("query [resolve] --json", &json, ("the same as text", &text), Some(3.0));
        Ok(())
    }

    fn compare_with_lnav(word: &str, path: &str, ours: &Cost) -> Result<()> {
        // lnav keeps settings and sessions, and the user's own must be left alone.
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        if Command::new("lnav").arg("-V").env("HOME", home.path()).output().is_err() {
            println!("  lnav is not timed, as it is not installed");
            return Ok(());
        }
        let variable = format!("HOME={}", home.path().display());
        let filter = format!(":filter-in {word}");
        let Cost { seconds, megabytes } =
            cost_of_search(&["env", "-u", "XDG_CONFIG_HOME", &variable, "lnav", "-n", "-c", &filter, path])?;
        println!("  lnav {filter}: {seconds:.3} s, {:.0} times ours, in {megabytes:.0} MB", seconds / ours.seconds);
        Ok(())
    }

    /// ACE's captures of real play, over and over, each time from another address so that none is a repeat.
    fn long_capture() -> Result<NamedTempFile> {
        let mut datagrams = Vec::new();
        for name in ["newbie", "fighting", "magic", "vendors", "creatures", "veteran"] {
            let frames = Capture::open(&corpus::path(&format!("play/{name}.pcap")))?;
            datagrams.push(frames.filter_map(|frame| frame.ok()?.datagram).collect::<Vec<_>>());
        }
        let mut file = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        for (round, play) in (0..).zip(datagrams.iter().cycle()) {
            let address = |port| SocketAddrV4::new(Ipv4Addr::from_bits(0x0A00_0000 + round), port);
            let packets =
                play.iter().map(|sent| traffic::ip(address(sent.from.port()), address(sent.to.port()), &sent.bytes));
            file.write_all(&traffic::raw_pcap(packets))?;
            if file.as_file().metadata()?.len() >= SIZE as u64 {
                break;
            }
        }
        Ok(file)
    }

    pub(crate) fn time_captures(targets: &mut Targets) -> Result<()> {
        let file = long_capture()?;
        let path = &file.path().to_string_lossy();
        let md5sum = md5sum("ACE's captures", path)?;
        // The target is 200 MB a second where md5sum does 500.
        for filter in ["0x8BADF00D", "Zanzibar", "[Tell]", "name~Zanzibar"] {
            targets.judge(
                &format!("query {filter}"),
                &cost_of(&[LOGSCOPE, "query", path, filter])?,
                ("md5sum", &md5sum),
                Some(2.5),
            );
        }
        targets.judge(
            "query value>99999999",
            &cost_of(&[LOGSCOPE, "query", path, "value>99999999", "-c"])?,
            ("md5sum", &md5sum),
            None,
        );
        targets.judge("report", &cost_of(&[LOGSCOPE, "report", path])?, ("md5sum", &md5sum), None);
        Ok(())
    }
}
