//! The whole engine at play in the sandbox.

mod collision;
mod damage;
mod login;
mod loopback;
mod probes;
mod walking;
