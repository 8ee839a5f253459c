//! The swarm's figures in Prometheus's text format.

use super::summary::Summary;
use super::tally::Tally;
use super::times::Times;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tiny_http::{Header, Response, Server};

/// The upper bounds of the histograms' buckets, in milliseconds. Every shard has the same, so that they can be summed.
const BUCKETS: [u64; 22] = [
    1, 2, 5, 10, 20, 35, 50, 75, 100, 150, 250, 500, 750, 1000, 1500, 2000, 3000, 5000, 10_000, 20_000, 30_000, 60_000,
];

pub(super) struct Metrics(Arc<Mutex<Tally>>);

impl Metrics {
    /// Serves on a thread of its own until the process ends.
    pub(super) fn serve(address: &str) -> anyhow::Result<Self> {
        let server = Server::http(address).map_err(anyhow::Error::from_boxed)?;
        let latest = Arc::<Mutex<Tally>>::default();
        tracing::info!("metrics are at http://{}/metrics", server.server_addr());
        let shared = latest.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let tally = shared.lock().unwrap_or_else(PoisonError::into_inner).clone();
                let mut response = match request.url().split('?').next() {
                    Some("/metrics") => Response::from_string(Exposition(&tally).to_string()),
                    _ => Response::from_string("see /metrics\n").with_status_code(404),
                };
                if let Ok(header) = Header::from_bytes("Content-Type", "text/plain; version=0.0.4") {
                    response.add_header(header);
                }
                let _ = request.respond(response);
            }
        });
        Ok(Self(latest))
    }

    pub(super) fn publish(&self, tally: &Tally) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone_from(tally);
    }
}

struct Exposition<'a>(&'a Tally);

impl fmt::Display for Exposition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(tally) = self;
        let summary = Summary::of(tally);
        let plain = [
            ("bots", "gauge", "Bots in this process's share of the swarm.", tally.bots as f64),
            ("bots_in_world", "gauge", "Bots that are playing or in a portal now.", tally.in_world as f64),
            ("bots_failed_total", "counter", "Bots that have failed for good.", tally.failed as f64),
            ("disconnects_total", "counter", "Connections lost from the world.", tally.disconnects as f64),
            ("walked_meters_total", "counter", "Distance covered by all bots.", summary.metres_walked),
            ("threads", "gauge", "Threads that share the bots.", tally.threads as f64),
            ("ticks_total", "counter", "Ticks that have been due on all threads.", tally.ticks as f64),
            ("ticks_late_total", "counter", "Ticks that were late.", tally.late_ticks as f64),
            ("ticks_late_ratio", "gauge", "Share of all ticks that were late.", tally.share_of_ticks_late()),
            ("round_trip_p50_seconds", "gauge", "Median of all round trips.", summary.rtt_ms_p50 / 1000.0),
            ("round_trip_p99_seconds", "gauge", "99th percentile of all round trips.", summary.rtt_ms_p99 / 1000.0),
        ];
        for (name, kind, help, value) in plain {
            write_heading(f, name, kind, help)?;
            writeln!(f, "botctl_{name} {value}")?;
        }
        write_heading(f, "round_trip_seconds", "histogram", "Round trips of the protocol's echoes.")?;
        write_histogram(f, "round_trip_seconds", None, &tally.round_trips)?;

        let answers =
            || tally.answers.iter().map(|(request, tally)| (format!("request=\"{}\"", request.name()), tally));
        write_heading(
            f,
            "answer_seconds",
            "histogram",
            "The server's answer times, with timeouts and without refusals.",
        )?;
        for (label, tally) in answers() {
            write_histogram(f, "answer_seconds", Some(&label), &tally.times)?;
        }
        write_heading(f, "requests_refused_total", "counter", "Requests that the server has refused.")?;
        for (label, tally) in answers() {
            writeln!(f, "botctl_requests_refused_total{{{label}}} {}", tally.refused)?;
        }
        write_heading(f, "requests_timed_out_total", "counter", "Requests that the server has not answered in time.")?;
        for (label, tally) in answers() {
            writeln!(f, "botctl_requests_timed_out_total{{{label}}} {}", tally.timed_out)?;
        }
        Ok(())
    }
}

fn write_heading(f: &mut fmt::Formatter<'_>, name: &str, kind: &str, help: &str) -> fmt::Result {
    writeln!(f, "# HELP botctl_{name} {help}\n# TYPE botctl_{name} {kind}")
}

fn write_histogram(f: &mut fmt::Formatter<'_>, name: &str, label: Option<&str>, times: &Times) -> fmt::Result {
    let before_bound = label.map(|label| format!("{label},")).unwrap_or_default();
    for bound in BUCKETS.map(Duration::from_millis) {
        let count = times.count_up_to(bound);
        writeln!(f, "botctl_{name}_bucket{{{before_bound}le=\"{}\"}} {count}", bound.as_secs_f64())?;
    }
    writeln!(f, "botctl_{name}_bucket{{{before_bound}le=\"+Inf\"}} {}", times.count())?;
    let labels = label.map(|label| format!("{{{label}}}")).unwrap_or_default();
    writeln!(f, "botctl_{name}_sum{labels} {}", times.sum().as_secs_f64())?;
    writeln!(f, "botctl_{name}_count{labels} {}", times.count())
}
