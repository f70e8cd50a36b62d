//! Moves exactly as `solve` writes them, which is nearly all bulk input. They need no tokens.

use crate::Peg;

/// The disc, if it is named, and the pegs that it leaves and lands on.
pub(super) type Step = (Option<u16>, Peg, Peg);

/// The text that is left, and how many lines have ended before it.
pub(super) struct Plain<'a> {
    pub text: &'a [u8],
    pub lines: u64,
    pub first_peg: u16,
    pub pegs: usize,
}

#[inline]
pub(super) fn arrow(plain: &mut Plain) -> Option<Step> {
    let step = (None, plain.letter()?, plain.word(" -> ")?.letter()?);
    plain.line_end().map(|()| step)
}

#[inline]
pub(super) fn sentence(plain: &mut Plain) -> Option<Step> {
    let disc = plain.word("Move disk ")?.number()?;
    let step = (Some(disc), plain.word(" from Peg ")?.peg()?, plain.word(" to Peg ")?.peg()?);
    plain.line_end().map(|()| step)
}

#[inline]
pub(super) fn json(plain: &mut Plain) -> Option<Step> {
    let disc = plain.word(r#"{"disc":"#)?.number()?;
    let from = plain.word(r#","from":""#)?.letter()?;
    let step = (Some(disc), from, plain.word(r#"","to":""#)?.letter()?);
    plain.word(r#""}"#)?.line_end().map(|()| step)
}

/// From one comma of the list to the next.
#[inline]
pub(super) fn triple(plain: &mut Plain) -> Option<Step> {
    let disc = plain.spaces().word("[")?.number()?;
    let step = (Some(disc), plain.word(",")?.spaces().peg()?, plain.word(",")?.spaces().peg()?);
    plain.word("],").map(|_| step)
}

impl Plain<'_> {
    #[inline(always)]
    fn word(&mut self, word: &str) -> Option<&mut Self> {
        self.text = self.text.strip_prefix(word.as_bytes())?;
        Some(self)
    }

    fn spaces(&mut self) -> &mut Self {
        while self.word(" ").is_some() {}
        self
    }

    fn line_end(&mut self) -> Option<()> {
        (self.word("\n").is_some() || self.word("\r\n").is_some()).then(|| self.lines += 1)
    }

    /// One or two digits.
    fn number(&mut self) -> Option<u16> {
        let (tens, units, rest) = match *self.text {
            [tens @ b'0'..=b'9', units @ b'0'..=b'9', ref rest @ ..] => (tens, units, rest),
            [units @ b'0'..=b'9', ref rest @ ..] => (b'0', units, rest),
            _ => return None,
        };
        self.text = rest;
        Some(u16::from((tens - b'0') * 10 + (units - b'0')))
    }

    fn peg(&mut self) -> Option<Peg> {
        let index = self.number()?.checked_sub(self.first_peg)?;
        (usize::from(index) < self.pegs).then_some(Peg(index as u8))
    }

    fn letter(&mut self) -> Option<Peg> {
        let index = self.text.split_off_first()?.wrapping_sub(b'A');
        (usize::from(index) < self.pegs).then_some(Peg(index))
    }
}
