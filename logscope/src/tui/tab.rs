//! The views.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Findings,
    Records,
    Tags,
    Story,
    Plot,
    Tree,
    Packets,
    Fields,
    Logins,
}

impl Tab {
    pub(super) const OF_LOG: [Self; 6] =
        [Self::Findings, Self::Records, Self::Tags, Self::Story, Self::Plot, Self::Tree];
    pub(super) const OF_CAPTURE: [Self; 7] =
        [Self::Findings, Self::Records, Self::Tags, Self::Story, Self::Packets, Self::Fields, Self::Logins];
    pub(super) const ALL: [Self; 9] = [
        Self::Findings,
        Self::Records,
        Self::Tags,
        Self::Story,
        Self::Plot,
        Self::Tree,
        Self::Packets,
        Self::Fields,
        Self::Logins,
    ];

    /// Whether it shows entries, and not a list made from the report.
    pub(super) fn is_of_entries(self) -> bool {
        matches!(self, Self::Records | Self::Story | Self::Plot | Self::Packets)
    }
}
