//! The whole engine at play in the sandbox.

mod damage;
mod login;
mod loopback;
mod walking;
