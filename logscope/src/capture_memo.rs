//! What a capture shows, in words: for `report`, and for the interface's lists.

use crate::output::Output;
use crate::packets::{self, Depth, Extent, Step};
use crate::undecoded;
use acdream_engine::capture::analysis::{
    Analysis, Answers, Arrival, ArrivalKind, Connection, Report, Spread, Stall, StallKind, Traffic,
};
use acdream_engine::capture::{Capture, Direction};
use acdream_engine::text::counted;

/// How many lines of one section the memo has. The rest are in the JSON.
const MOST_SHOWN: usize = 20;

/// One thing that a capture shows.
pub(crate) struct Remark {
    /// Where to look.
    pub frame: u64,
    pub text: String,
    pub details: Vec<String>,
}

impl Remark {
    fn at(frame: u64, text: String) -> Self {
        Self { frame, text, details: Vec::new() }
    }
}

/// The remarks of one kind.
pub(crate) struct Section {
    pub title: &'static str,
    /// The title as one word.
    pub label: &'static str,
    pub is_fault: bool,
    pub remarks: Vec<Remark>,
    /// How many there are, with those that are not kept.
    pub count: u64,
}

pub(crate) fn analyse(capture: Capture) -> anyhow::Result<(Report, Extent)> {
    let mut analysis = Analysis::default();
    let extent = packets::read(capture, Depth::Packets, |step| {
        match step {
            Step::Packet(at, packet) => analysis.take_packet(at, packet),
            Step::Message(message) => analysis.take_message(message.at, &message.decoded),
            Step::Pause(_) => {}
        }
        Ok(())
    })?;
    Ok((analysis.report(), extent))
}

pub(crate) fn print(report: &Report, extent: &Extent, out: &mut Output) -> anyhow::Result<()> {
    #[derive(serde::Serialize)]
    struct Whole<'a> {
        frames: u64,
        seconds: f64,
        not_whole: Option<String>,
        #[serde(flatten)]
        report: &'a Report,
    }
    let not_whole = (!extent.losses.is_empty()).then(|| extent.losses.to_string());
    if out.is_json {
        return Ok(out.json(&Whole { frames: extent.last.frame, seconds: extent.last.time, not_whole, report })?);
    }
    let messages = counted(report.messages.values().sum::<u64>(), "message");
    out.line(&format!("{messages} in {}, over {:.1} s.", counted(extent.last.frame, "frame"), extent.last.time))?;
    if let Some(losses) = not_whole {
        out.line(&format!("The capture is not whole: {losses}."))?;
    }
    let [connections, rest @ ..] = sections(report);
    for section in [connections, arrivals(report)].iter().chain(&rest) {
        if section.count == 0 {
            out.line(&format!("{}: none.", section.title))?;
            continue;
        }
        out.line(&format!("{}:", section.title))?;
        for remark in section.remarks.iter().take(MOST_SHOWN) {
            out.line(&format!("  frame {}: {}", remark.frame, remark.text))?;
            for detail in &remark.details {
                out.line(&format!("    {detail}"))?;
            }
        }
        if section.count > MOST_SHOWN as u64 {
            out.line(&format!("  and {} more", section.count - MOST_SHOWN as u64))?;
        }
    }
    Ok(())
}

fn section(title: &'static str, label: &'static str, remarks: impl Iterator<Item = Remark>) -> Section {
    let remarks: Vec<Remark> = remarks.collect();
    Section { title, label, is_fault: true, count: remarks.len() as u64, remarks }
}

/// The connections, and then each kind of trouble.
pub(crate) fn sections(report: &Report) -> [Section; 6] {
    let times = |count: u64| if count > 1 { format!(" ({count} times)") } else { String::new() };
    let refusals = report.refusals.iter().map(|refused| {
        let after = refused.after.map(|request| format!(", after {request}")).unwrap_or_default();
        Remark::at(
            refused.first.frame,
            format!("{}: {}{after}{}", refused.message, refused.reason, times(refused.count)),
        )
    });
    let ignored = report.ignored_by_ace.iter().map(|ignored| {
        let message = ignored.message.map(|name| format!("{name}: ")).unwrap_or_default();
        Remark::at(ignored.first.frame, format!("{message}{}{}", ignored.violation.explanation(), times(ignored.count)))
    });
    let undecoded = report.undecoded.iter();
    let undecoded = undecoded.map(|group| Remark::at(group.frame, undecoded::describe(group) + &times(group.count)));
    let mut stalls: Vec<&Stall> = report.stalls.first.iter().collect();
    stalls.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
    let connections = section("Connections", "conn", report.connections.first.iter().map(of_connection));
    [
        Section { is_fault: false, count: report.connections.count, ..connections },
        Section { count: report.stalls.count, ..section("Stalls", "stall", stalls.into_iter().map(of_stall)) },
        section("Refusals", "refusal", refusals),
        section("Slow answers", "slow", report.answers.iter().flat_map(of_answers)),
        section("ACE would ignore", "ignored", ignored),
        section("Not decoded", "undecoded", undecoded),
    ]
}

pub(crate) fn arrivals(report: &Report) -> Section {
    let all = section("Logins and teleports", "arrival", report.arrivals.first.iter().map(of_arrival));
    Section { is_fault: false, count: report.arrivals.count, ..all }
}

fn of_connection(connection: &Connection) -> Remark {
    let Connection { number, client, server, first, last, .. } = connection;
    let start = if connection.has_handshake { "" } else { ", begun before the capture" };
    let end = match connection.closed_by {
        Some(Direction::ToServer) => ", closed by the client",
        Some(Direction::ToClient) => ", closed by the server",
        None => "",
    };
    let mut details = vec![of_traffic("client", &connection.c2s), of_traffic("server", &connection.s2c)];
    details.extend(connection.round_trips.map(|Spread { count, least_ms, median_ms, most_ms, .. }| {
        format!("{}: median {median_ms} ms, from {least_ms} to {most_ms}", counted(count, "round trip"))
    }));
    let text = format!("connection {number}, {client} to {server}, for {:.1} s{start}{end}", last.time - first.time);
    Remark { frame: first.frame, text, details }
}

fn of_traffic(sender: &str, traffic: &Traffic) -> String {
    let percent = traffic.lost as f64 * 100.0 / (traffic.numbered + traffic.missing).max(traffic.lost).max(1) as f64;
    let counts = [
        (traffic.lost, format!("lost ({percent:.1}%)")),
        (traffic.resent, "resent".into()),
        (traffic.given_up, "given up".into()),
        (traffic.duplicated, "duplicated".into()),
        (traffic.out_of_order, "out of order".into()),
        (traffic.missing, "not in the capture".into()),
        (traffic.damaged, "damaged".into()),
    ];
    let troubles = counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
    let troubles = Some(troubles.collect::<Vec<_>>().join(", ")).filter(|troubles| !troubles.is_empty());
    let [messages, packets] = [counted(traffic.messages, "message"), counted(traffic.packets, "packet")];
    format!("the {sender} sent {messages} in {packets}: {}", troubles.as_deref().unwrap_or("none lost"))
}

fn of_stall(stall: &Stall) -> Remark {
    let what = match stall.kind {
        StallKind::ServerSilent => "the server was silent",
        StallKind::ClientSilent => "the client was silent",
        StallKind::BothSilent => "both sides were silent",
        StallKind::ServerPacketLate => "a lost packet of the server's held up the rest",
        StallKind::ClientPacketLate => "a lost packet of the client's held up the rest",
    };
    let end = if stall.has_ended { "" } else { ", to the end" };
    Remark::at(stall.from.frame, format!("on connection {}, {what} for {:.1} s{end}", stall.connection, stall.seconds))
}

fn of_answers(answers: &Answers) -> impl Iterator<Item = Remark> {
    let Answers { request, slow, slow_after, unanswered, .. } = *answers;
    let slowest = answers.waits.filter(|_| slow > 0).map(|Spread { count, median_ms, most_ms, most_frame, .. }| {
        let most = f64::from(most_ms) / 1000.0;
        let others = format!("{slow} of {count} took over {slow_after} s, and the median is {median_ms} ms");
        Remark::at(most_frame, format!("{request} was answered after {most:.1} s; {others}"))
    });
    let never = |frame| Remark::at(frame, format!("{request} had no answer, {}", counted(unanswered, "time")));
    slowest.into_iter().chain(answers.first_unanswered_frame.map(never))
}

fn of_arrival(arrival: &Arrival) -> Remark {
    let who = match (&arrival.name, arrival.player) {
        (Some(name), _) => name.clone(),
        (None, Some(player)) => player.to_string(),
        (None, None) => "the player".into(),
    };
    let (deed, preposition) = match arrival.kind {
        ArrivalKind::AlreadyThere => ("is in the world already", "at"),
        ArrivalKind::Login => ("logs in", "at"),
        ArrivalKind::Teleport => ("teleports", "to"),
        ArrivalKind::Logout => ("logs out", "at"),
    };
    let place = arrival.position.map(|position| format!(" {preposition} {position}")).unwrap_or_default();
    Remark::at(arrival.at.frame, format!("{:.1} s, conn {}: {who} {deed}{place}", arrival.at.time, arrival.connection))
}
