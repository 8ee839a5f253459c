//! What the scenarios and conformance runs share.

pub mod captures;
pub mod corpus;
pub mod likeness;
pub mod mutation;
pub mod recapture;
pub mod simulation;
pub mod timing;
