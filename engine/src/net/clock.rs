//! The server's clock, and the time that a packet takes to get there and back.

use super::{Packet, PacketFlags};
use std::time::Duration;

#[derive(Default)]
pub(super) struct Clock {
    /// How far the server's clock was ahead of ours when its latest reading arrived, and that reading.
    lead: Option<(f64, f64)>,
    /// When the latest echo was asked for. The packet's own figure is too coarse for this after some days.
    asked_at: Option<Duration>,
    round_trip: Option<Duration>,
}

impl Clock {
    pub(super) fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    pub(super) fn server_time(&self, now: Duration) -> Option<f64> {
        let (lead, _) = self.lead?;
        Some(now.as_secs_f64() + lead + self.round_trip.unwrap_or_default().as_secs_f64() / 2.0)
    }

    pub(super) fn echo_request(&mut self, now: Duration) -> f32 {
        self.asked_at.insert(now).as_secs_f32()
    }

    /// Takes the time and the echo from a packet. One that was resent or overtaken is no guide to the time.
    pub(super) fn handle_packet(&mut self, packet: &Packet, now: Duration) {
        if packet.flags.contains(PacketFlags::RETRANSMISSION) {
            return;
        }
        let sync = packet.time_sync.filter(|time| self.lead.is_none_or(|(_, latest)| *time > latest));
        if let Some(time) = packet.connect_request.map(|request| request.time).or(sync).filter(|time| time.is_finite())
        {
            self.lead = Some((time - now.as_secs_f64(), time));
        }
        let is_answered =
            |asked: &mut Duration| packet.echo_response.is_some_and(|[sent, _]| sent == asked.as_secs_f32());
        if let Some(asked) = self.asked_at.take_if(is_answered) {
            self.round_trip = Some(now.saturating_sub(asked));
        }
    }
}
