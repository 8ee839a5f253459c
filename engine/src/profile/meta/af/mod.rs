//! metaf's form of metas and routes, which is meant for a text editor.
//!
//! A file has states, each with pairs of `IF:` and `DO:`, and then the routes that they load, each behind a tag. What
//! lies within `All`, `Any` or `DoAll` is indented beneath it. A text is in braces, and `~~` begins a comment.

mod line;
mod read;
mod routes;
mod write;

pub(in crate::profile) use read::{AfFile, read};
pub(in crate::profile) use routes::route_to_af;
