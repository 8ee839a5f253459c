//! The swarm's figures in Prometheus's text format.

use super::Tally;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use tiny_http::{Header, Response, Server};

pub(super) struct Metrics(Arc<Mutex<Tally>>);

impl Metrics {
    /// On a thread of its own, until the process ends.
    pub(super) fn serve(address: SocketAddr) -> anyhow::Result<Self> {
        let server = Server::http(address).map_err(anyhow::Error::from_boxed)?;
        let latest = Arc::<Mutex<Tally>>::default();
        tracing::info!("metrics are at http://{}/metrics", server.server_addr());
        let shared = latest.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let tally = shared.lock().map(|tally| *tally).unwrap_or_default();
                let mut response = match request.url().split('?').next() {
                    Some("/metrics") => Response::from_string(exposition(&tally)),
                    _ => Response::from_string("see /metrics\n").with_status_code(404),
                };
                for it in Header::from_bytes("Content-Type", "text/plain; version=0.0.4") {
                    response.add_header(it);
                }
                let _ = request.respond(response);
            }
        });
        Ok(Self(latest))
    }

    pub(super) fn publish(&self, tally: Tally) {
        for mut latest in self.0.lock() {
            *latest = tally;
        }
    }
}

fn exposition(tally: &Tally) -> String {
    let metrics = [
        ("bots", "gauge", "Bots in this process's share of the swarm.", tally.bots as f64),
        ("bots_in_world", "gauge", "Bots that are playing now.", tally.in_world as f64),
        ("bots_failed_total", "counter", "Bots that have failed for good.", tally.failed as f64),
        ("disconnects_total", "counter", "Connections lost from the world.", tally.disconnects as f64),
        ("walked_meters_total", "counter", "Distance covered by all bots.", tally.metres_walked),
        ("ticks_late_ratio", "gauge", "Share of all ticks that were late.", tally.ticks_late_percent / 100.0),
        ("round_trip_p50_seconds", "gauge", "Median of all round trips.", tally.rtt_ms_p50 / 1000.0),
        ("round_trip_p99_seconds", "gauge", "99th percentile of all round trips.", tally.rtt_ms_p99 / 1000.0),
    ];
    let entry = |(name, kind, help, value)| {
        format!("# HELP botctl_{name} {help}\n# TYPE botctl_{name} {kind}\nbotctl_{name} {value}\n")
    };
    metrics.map(entry).concat()
}
