//! The whole engine at play in the sandbox.

mod collision;
mod damage;
mod endurance;
mod equipment;
mod gates;
mod login;
mod loopback;
mod messages;
mod probes;
mod recording;
mod routes;
mod scripts;
mod strictness;
mod unattended;
mod wayfinding;
