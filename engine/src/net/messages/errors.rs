//! Why a server would not do what was asked.

use super::prelude::*;

open_enum! {
    /// The retail client holds the words for several hundred of these.
    WeenieError: u32 {
        None = 0,
        BadParameter = 0x2,
        TooBusy = 0x1D,
        ActionCancelled = 0x36,
        ObjectGone = 0x37,
        ChatRoomsEnabled = 0x51D,
    }
}
