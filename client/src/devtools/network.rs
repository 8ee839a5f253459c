//! The connection's figures.

use crate::ui::widgets;
use acdream_engine::driver::Snapshot;
use acdream_engine::net::Traffic;
use egui::Ui;
use std::time::Duration;

/// Rates are averages over at least this long.
const PERIOD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Network {
    /// The totals at the start and at the end of the last whole period, with their times on the game's clock.
    samples: [(Duration, Traffic); 2],
}

impl Network {
    pub(super) fn measure(&mut self, snapshot: &Snapshot) {
        let Some(traffic) = snapshot.traffic else { return };
        let now = snapshot.state().now;
        let [_, latest] = self.samples;
        // A new connection has a new clock, and new totals.
        if now < latest.0 || traffic.bytes_sent < latest.1.bytes_sent {
            self.samples = Default::default();
        } else if now - latest.0 >= PERIOD {
            self.samples = [latest, (now, traffic)];
        }
    }

    fn per_second(&self, total: fn(&Traffic) -> u64) -> f64 {
        let [(start, before), (end, after)] = &self.samples;
        total(after).saturating_sub(total(before)) as f64 / (*end - *start).max(PERIOD).as_secs_f64()
    }

    fn flow(&self, datagrams: fn(&Traffic) -> u64, bytes: fn(&Traffic) -> u64) -> String {
        format!("{:.1} packets/s, {:.0} B/s", self.per_second(datagrams), self.per_second(bytes))
    }

    pub(super) fn show(&self, ui: &mut Ui, snapshot: &Snapshot) {
        let mut rows = Vec::new();
        if let Some(traffic) = snapshot.traffic {
            let total = |datagrams: u64, bytes: u64| format!("{datagrams} packets, {:.1} kB", bytes as f64 / 1000.0);
            let round_trip = snapshot.round_trip.map(|time| format!("{} ms", time.as_millis()));
            rows.extend([
                ("Round trip", round_trip.unwrap_or("not measured yet".into())),
                ("Receiving", self.flow(|sum| sum.datagrams_received, |sum| sum.bytes_received)),
                ("Sending", self.flow(|sum| sum.datagrams_sent, |sum| sum.bytes_sent)),
                ("Received in all", total(traffic.datagrams_received, traffic.bytes_received)),
                ("Sent in all", total(traffic.datagrams_sent, traffic.bytes_sent)),
                ("Packets asked for again", traffic.requested.to_string()),
                ("Packets sent again", traffic.resent.to_string()),
            ]);
        }
        if let Some(progress) = snapshot.replay {
            rows.push(("Messages played", progress.messages.to_string()));
            rows.push(("Messages of other clients", progress.messages_of_others.to_string()));
        }
        rows.push(("Unknown messages", snapshot.skipped.unknown.to_string()));
        rows.push(("Malformed messages", snapshot.skipped.malformed.to_string()));
        rows.push(("Objects known", snapshot.state().objects.len().to_string()));
        for (name, value) in rows {
            widgets::labelled_value(ui, name, value);
        }
    }
}
