//! Reads a `[resolve]` that is exactly as clients print it. Most of a log is these, and the general parser, which allows
//! for any blanks, order and damage, takes twice as long over one.

use super::numbers::{eight_hex_digits, fixed_point, hex};
use super::{ContactPlane, HitSummary, PartId, Resolve};
use crate::space::{CellId, Guid};
use glam::Vec3;

/// What is left of a line. Each reader gives `None` if the line has anything else next.
struct Line<'a>(&'a [u8]);

impl Line<'_> {
    #[inline(always)]
    fn take(&mut self, words: &str) -> bool {
        self.0.strip_prefix(words.as_bytes()).map(|rest| self.0 = rest).is_some()
    }

    #[inline(always)]
    fn expect(&mut self, words: &str) -> Option<()> {
        self.take(words).then_some(())
    }

    #[inline(always)]
    fn long_id(&mut self) -> Option<u64> {
        let (id, rest) = hex(self.0)?;
        self.0 = rest;
        Some(id)
    }

    /// The key ends in `0x`.
    #[inline(always)]
    fn id(&mut self, key: &str) -> Option<u32> {
        self.expect(key)?;
        let (digits, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        eight_hex_digits(*digits)
    }

    #[inline(always)]
    fn measure<const DECIMALS: usize>(&mut self, end: u8) -> Option<f32> {
        let (measure, rest) = fixed_point::<DECIMALS>(self.0, end)?;
        self.0 = rest;
        Some(measure)
    }

    /// The key ends in the vector's opening bracket.
    #[inline(always)]
    fn vector<const DECIMALS: usize>(&mut self, key: &str) -> Option<Vec3> {
        self.expect(key)?;
        let x = self.measure::<DECIMALS>(b',')?;
        let y = self.measure::<DECIMALS>(b',')?;
        Some(Vec3::new(x, y, self.measure::<DECIMALS>(b')')?))
    }

    #[inline(always)]
    fn truth(&mut self, key: &str) -> Option<bool> {
        self.expect(key)?;
        if self.take("True") { Some(true) } else { self.take("False").then_some(false) }
    }

    #[inline(always)]
    fn digit(&mut self) -> Option<usize> {
        let [digit @ b'0'..=b'9', rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(usize::from(digit - b'0'))
    }

    #[inline(always)]
    fn contact_plane(&mut self) -> Option<ContactPlane> {
        if self.take(" cp=valid") {
            Some(ContactPlane::Valid)
        } else if self.take(" cp=lastKnown") {
            Some(ContactPlane::LastKnown)
        } else {
            self.take(" cp=none").then_some(ContactPlane::None)
        }
    }

    #[inline(always)]
    fn hit(&mut self) -> Option<HitSummary> {
        let normal = self.vector::<2>(" hit=yes n=(")?;
        let id = if self.take(" obj=") { self.long_id()? } else { 0 };
        let object = (id != 0).then_some(PartId(id));
        let environment = self.take(" env");
        let objects = if self.take(" nObj=") { self.digit()? } else { object.iter().len() };
        Some(HitSummary { normal, object, environment, objects })
    }

    /// Whether no more is left than a tick and a bot.
    #[inline(always)]
    fn is_at_end(&mut self) -> bool {
        for key in [" tick=", " bot="] {
            if self.take(key) {
                while self.digit().is_some() {}
            }
        }
        self.0.is_empty()
    }
}

impl Resolve {
    /// What [`super::Record::parse`] gives, if the line is whole and has the usual form. `None` says nothing of it.
    #[inline]
    pub fn parse_usual(text: &[u8]) -> Option<Self> {
        let mut line = Line(text);
        let mover = Guid(line.id("[resolve] ent=0x")?);
        let start = line.vector::<3>(" in=(")?;
        let from = (CellId(line.id(" cell=0x")?), start);
        let target = line.vector::<3>(" tgt=(")?;
        let end = line.vector::<3>(" out=(")?;
        let step = Self {
            mover,
            from,
            target,
            to: (CellId(line.id(" cell=0x")?), end),
            ok: line.truth(" ok=")?,
            was_grounded: line.truth(" groundedIn=")?,
            contact_plane: line.contact_plane()?,
            hit: if line.take(" hit=no") { None } else { Some(line.hit()?) },
            is_on_walkable: line.truth(" walkable=")?,
        };
        line.is_at_end().then_some(step)
    }
}
