//! The whole engine at play in the sandbox.

mod captures;
mod collision;
mod commands;
mod damage;
mod damaged_world;
mod effects;
mod endurance;
mod equipment;
mod gdle;
mod login;
mod looks;
mod loopback;
mod messages;
mod motion;
mod patching;
mod pictures;
mod probes;
mod recording;
mod routes;
mod scripts;
mod sky;
mod sound;
mod strictness;
mod unattended;
mod wayfinding;
