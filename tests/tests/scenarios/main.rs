//! The whole engine at play in the sandbox.

mod collision;
mod damage;
mod endurance;
mod equipment;
mod login;
mod loopback;
mod messages;
mod probes;
mod recording;
mod strictness;
mod walking;
