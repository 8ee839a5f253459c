//! The whole engine at play in the sandbox.

mod login;
mod loopback;
mod walking;
