//! One datagram: a header, optional headers in the order of their flags, and fragments of messages.

use super::login::LoginBody;
use crate::wire::{self, Blob, Bytes, Codec, Reader, Wire, Writer, flags, open_enum};

pub(super) const HEADER_SIZE: usize = 20;
pub(super) const FRAGMENT_HEADER_SIZE: usize = 16;
/// The most that follows the header in a packet that we or ACE send.
pub(super) const LARGEST_BODY: usize = 464;
pub(crate) const LARGEST_PIECE: usize = LARGEST_BODY - FRAGMENT_HEADER_SIZE;
const CHECKSUM_OFFSET: usize = 8;
const SIZE_OFFSET: usize = 16;
/// Stands in the checksum's place while the header is hashed.
const CHECKSUM_FILLER: u32 = 0xBADD_70DD;

flags! {
    PacketFlags: u32 {
        RETRANSMISSION = 0x1,
        ENCRYPTED_CHECKSUM = 0x2,
        FRAGMENTS = 0x4,
        SERVER_SWITCH = 0x100,
        LOGON_SERVER_ADDRESS = 0x200,
        REFERRAL = 0x800,
        REQUEST_RETRANSMIT = 0x1000,
        REJECT_RETRANSMIT = 0x2000,
        ACK = 0x4000,
        DISCONNECT = 0x8000,
        LOGIN_REQUEST = 0x10000,
        WORLD_LOGIN_REQUEST = 0x20000,
        CONNECT_REQUEST = 0x40000,
        CONNECT_RESPONSE = 0x80000,
        NET_ERROR = 0x100000,
        NET_ERROR_DISCONNECT = 0x200000,
        COMMAND = 0x400000,
        GDLE_ERROR = 0x800000,
        TIME_SYNC = 0x1000000,
        ECHO_REQUEST = 0x2000000,
        ECHO_RESPONSE = 0x4000000,
        FLOW = 0x8000000,
    }
}

open_enum! {
    /// The part of the receiver that a message is for. ACE ignores a client's.
    Queue: u16 {
        Event = 1,
        Control = 2,
        Weenie = 3,
        Login = 4,
        Database = 5,
        Interface = 9,
        Objects = 10,
    }
}

/// The server's half of the handshake.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ConnectRequest {
    pub time: f64,
    pub cookie: u64,
    pub client_id: u32,
    pub server_seed: u32,
    pub client_seed: u32,
    pub padding: u32,
}

/// A piece of a message.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Fragment {
    /// The message's number. Messages are numbered across all queues.
    pub sequence: u32,
    pub id: u32,
    pub count: u16,
    #[wire(before(size: u16 = data.0.len() + FRAGMENT_HEADER_SIZE))]
    pub index: u16,
    pub queue: Queue,
    #[wire(with = Bytes(usize::from(size).wrapping_sub(FRAGMENT_HEADER_SIZE)))]
    pub data: Blob,
}

/// One datagram, decoded.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Packet {
    pub sequence: u32,
    /// Writing sets those flags that announce a field.
    pub flags: PacketFlags,
    /// The sender's number for this connection.
    #[wire(before(checksum: u32 = CHECKSUM_FILLER))]
    pub id: u16,
    pub time: u16,
    #[wire(before(size: u16 = 0))]
    pub iteration: u16,
    #[wire(flag(flags, PacketFlags::SERVER_SWITCH))]
    pub server_switch: Option<u64>,
    /// The socket address of another server to log in to. Only retail's servers sent it.
    #[wire(flag(flags, PacketFlags::LOGON_SERVER_ADDRESS))]
    pub logon_server_address: Option<[u8; 16]>,
    /// A cookie, a socket address and an id for another world server. Only retail's servers sent it.
    #[wire(flag(flags, PacketFlags::REFERRAL))]
    pub referral: Option<[u8; 32]>,
    #[wire(flag(flags, PacketFlags::REQUEST_RETRANSMIT))]
    pub request_retransmit: Option<Vec<u32>>,
    #[wire(flag(flags, PacketFlags::REJECT_RETRANSMIT))]
    pub reject_retransmit: Option<Vec<u32>>,
    /// Everything up to this number has arrived.
    #[wire(flag(flags, PacketFlags::ACK))]
    pub ack: Option<u32>,
    /// See [`super::LoginRequest`].
    #[wire(flag(flags, PacketFlags::LOGIN_REQUEST))]
    pub login_request: Option<LoginBody>,
    #[wire(flag(flags, PacketFlags::WORLD_LOGIN_REQUEST))]
    pub world_login_request: Option<u64>,
    #[wire(flag(flags, PacketFlags::CONNECT_REQUEST))]
    pub connect_request: Option<ConnectRequest>,
    /// The cookie of the connect request that this answers.
    #[wire(flag(flags, PacketFlags::CONNECT_RESPONSE))]
    pub connect_response: Option<u64>,
    /// The ids of an error's string and of its string table.
    #[wire(flag(flags, PacketFlags::NET_ERROR))]
    pub net_error: Option<[u32; 2]>,
    /// The same, for an error that ends the connection.
    #[wire(flag(flags, PacketFlags::NET_ERROR_DISCONNECT))]
    pub net_error_disconnect: Option<[u32; 2]>,
    #[wire(flag(flags, PacketFlags::COMMAND))]
    pub command: Option<u64>,
    /// How the GDLE of 2019 refuses a login. The retail client does not know it, and waits in vain.
    #[wire(flag(flags, PacketFlags::GDLE_ERROR))]
    pub gdle_error: Option<u32>,
    #[wire(flag(flags, PacketFlags::TIME_SYNC))]
    pub time_sync: Option<f64>,
    /// The client's clock.
    #[wire(flag(flags, PacketFlags::ECHO_REQUEST))]
    pub echo_request: Option<f32>,
    /// The client's clock, and how far the server's is ahead of it.
    #[wire(flag(flags, PacketFlags::ECHO_RESPONSE))]
    pub echo_response: Option<[f32; 2]>,
    #[wire(flag(flags, PacketFlags::FLOW))]
    pub flow: Option<[u8; 6]>,
    #[wire(flag(flags, PacketFlags::FRAGMENTS), with = ToTheEnd)]
    pub fragments: Option<Vec<Fragment>>,
}

/// What the first bytes of a datagram say, whether or not the rest is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PacketStart {
    pub sequence: u32,
    pub flags: PacketFlags,
    /// How many bytes should follow the header.
    pub size: usize,
    /// Whether fewer do.
    pub is_cut: bool,
}

impl PacketStart {
    /// How long the datagram was when it was sent.
    pub fn whole_size(&self) -> usize {
        HEADER_SIZE + self.size
    }
}

/// A packet with nothing but the header's number and flags.
impl From<PacketStart> for Packet {
    fn from(PacketStart { sequence, flags, .. }: PacketStart) -> Self {
        Self { sequence, flags, ..Self::default() }
    }
}

struct ToTheEnd;

impl Codec<Vec<Fragment>> for ToTheEnd {
    fn decode(&self, reader: &mut Reader<'_, impl wire::Observer>) -> wire::Result<Vec<Fragment>> {
        std::iter::from_fn(|| (!reader.rest().is_empty()).then(|| reader.read())).collect()
    }
    fn encode(&self, fragments: &Vec<Fragment>, writer: &mut Writer) {
        for fragment in fragments {
            writer.write(fragment);
        }
    }
}

/// What a packet's checksum says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seal {
    /// The checksum is right, and needs no key.
    Plain,
    /// The checksum is wrong.
    Broken,
    /// The checksum is encrypted, and is right if this is one of the sender's keys.
    Keyed(u32),
}

/// The game's checksum: the length in the high half, plus the sum of the words.
pub fn hash32(bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    let rest = rest.iter().zip([24, 16, 8]).map(|(byte, shift)| u32::from(*byte) << shift);
    words.iter().copied().map(u32::from_le_bytes).chain(rest).fold((bytes.len() as u32) << 16, u32::wrapping_add)
}

impl Packet {
    /// Decodes a datagram, and checks its checksum as far as that can be done with no keys.
    pub fn parse(datagram: &[u8]) -> wire::Result<(Self, Seal)> {
        // Bytes beyond the size that the header gives are not part of the packet.
        let mut header = Reader::new(datagram);
        header.take(CHECKSUM_OFFSET)?;
        let checksum: u32 = header.read()?;
        let [_id, _time, size, _iteration]: [u16; 4] = header.read()?;
        let datagram = &datagram[..HEADER_SIZE + header.take(size.into())?.len()];

        let packet = Self::from_bytes(datagram)?;
        let is_bad = |fragment: &&Fragment| fragment.data.0.len() > LARGEST_PIECE || fragment.index >= fragment.count;
        if let Some(bad) = packet.pieces().iter().find(is_bad) {
            return Err(header.invalid(format!(
                "fragment {} of {} has {} bytes",
                bad.index,
                bad.count,
                bad.data.0.len()
            )));
        }
        let (of_header, of_body) = packet.hashes(datagram);
        let of_header = of_header.wrapping_sub(checksum).wrapping_add(CHECKSUM_FILLER);
        let seal = match checksum.wrapping_sub(of_header) ^ of_body {
            key if packet.flags.contains(PacketFlags::ENCRYPTED_CHECKSUM) => Seal::Keyed(key),
            0 => Seal::Plain,
            _ => Seal::Broken,
        };
        Ok((packet, seal))
    }

    /// Reads only the header, and checks nothing.
    pub fn peek(datagram: &[u8]) -> Option<PacketStart> {
        let (header, body) = datagram.split_at_checked(HEADER_SIZE)?;
        let mut reader = Reader::new(header);
        let size = u16::from_le_bytes(*header[SIZE_OFFSET..].first_chunk()?).into();
        Some(PacketStart { sequence: reader.read().ok()?, flags: reader.read().ok()?, size, is_cut: body.len() < size })
    }

    /// The datagram, with its size and checksum filled in.
    pub fn seal(&mut self, key: Option<u32>) -> wire::Result<Vec<u8>> {
        self.flags.set(PacketFlags::ENCRYPTED_CHECKSUM, key.is_some());
        let mut writer = Writer::with_capacity(HEADER_SIZE + LARGEST_BODY);
        writer.write(&*self);
        let mut datagram = writer.finish()?;
        let size = (datagram.len() - HEADER_SIZE) as u16;
        datagram[SIZE_OFFSET..][..2].copy_from_slice(&size.to_le_bytes());
        let (of_header, of_body) = self.hashes(&datagram);
        let checksum = of_header.wrapping_add(of_body ^ key.unwrap_or(0));
        datagram[CHECKSUM_OFFSET..][..4].copy_from_slice(&checksum.to_le_bytes());
        Ok(datagram)
    }

    /// The packet's fragments, if it has any.
    pub fn pieces(&self) -> &[Fragment] {
        self.fragments.as_deref().unwrap_or_default()
    }

    /// Whether it uses up its sequence number. Those with a key do. Of the others only ACE's rejection does, as GDLE's
    /// has the number 0, and the rest have that too or repeat the sender's latest.
    pub(crate) fn is_numbered(&self) -> bool {
        self.flags.contains(PacketFlags::ENCRYPTED_CHECKSUM) || self.reject_retransmit.is_some() && self.sequence != 0
    }

    /// The optional headers are hashed as one, and each fragment's header and data apart.
    fn hashes(&self, datagram: &[u8]) -> (u32, u32) {
        let (header, mut body) = datagram.split_at(HEADER_SIZE);
        let mut sum = 0_u32;
        for length in self.pieces().iter().rev().flat_map(|piece| [piece.data.0.len(), FRAGMENT_HEADER_SIZE]) {
            let (rest, last) = body.split_at(body.len() - length);
            body = rest;
            sum = sum.wrapping_add(hash32(last));
        }
        (hash32(header), sum.wrapping_add(hash32(body)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(512))]
        #[test]
        fn a_changed_byte_never_passes(data in prop::collection::vec(any::<u8>(), 0..60), at: usize, flip in 1..=255u8) {
            let fragments = Some(vec![Fragment { count: 1, data: Blob(data), ..Fragment::default() }]);
            let mut datagram = Packet { ack: Some(7), fragments, ..Packet::default() }.seal(Some(99)).unwrap();
            prop_assert_eq!(Packet::parse(&datagram).unwrap().1, Seal::Keyed(99));
            let at = at % datagram.len();
            datagram[at] ^= flip;
            prop_assert!(!matches!(Packet::parse(&datagram), Ok((_, Seal::Keyed(99) | Seal::Plain))));
        }
    }
}
