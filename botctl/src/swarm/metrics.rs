//! The swarm's figures in Prometheus's text format.

use super::SwarmStats;
use std::sync::{Arc, Mutex};
use tiny_http::{Header, Response, Server};

pub(super) struct Metrics(Arc<Mutex<SwarmStats>>);

impl Metrics {
    /// Serves on a thread of its own until the process ends.
    pub(super) fn serve(address: &str) -> anyhow::Result<Self> {
        let server = Server::http(address).map_err(anyhow::Error::from_boxed)?;
        let latest = Arc::<Mutex<SwarmStats>>::default();
        tracing::info!("metrics are at http://{}/metrics", server.server_addr());
        let shared = latest.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let stats = shared.lock().map(|stats| *stats).unwrap_or_default();
                let mut response = match request.url().split('?').next() {
                    Some("/metrics") => Response::from_string(exposition(&stats)),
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

    pub(super) fn publish(&self, stats: SwarmStats) {
        if let Ok(mut latest) = self.0.lock() {
            *latest = stats;
        }
    }
}

fn exposition(stats: &SwarmStats) -> String {
    let metrics = [
        ("bots", "gauge", "Bots in this process's share of the swarm.", stats.bots as f64),
        ("bots_in_world", "gauge", "Bots that are playing now.", stats.in_world as f64),
        ("bots_failed_total", "counter", "Bots that have failed for good.", stats.failed as f64),
        ("disconnects_total", "counter", "Connections lost from the world.", stats.disconnects as f64),
        ("walked_meters_total", "counter", "Distance covered by all bots.", stats.metres_walked),
        ("ticks_late_ratio", "gauge", "Share of all ticks that were late.", stats.ticks_late_percent / 100.0),
        ("round_trip_p50_seconds", "gauge", "Median of all round trips.", stats.rtt_ms_p50 / 1000.0),
        ("round_trip_p99_seconds", "gauge", "99th percentile of all round trips.", stats.rtt_ms_p99 / 1000.0),
    ];
    let entry = |(name, kind, help, value)| {
        format!("# HELP botctl_{name} {help}\n# TYPE botctl_{name} {kind}\nbotctl_{name} {value}\n")
    };
    metrics.map(entry).concat()
}
