//! Moves exactly as `solve` prints them. Nearly all bulk input is that, and needs no tokens.

use winnow::ascii::{dec_uint, line_ending};
use winnow::combinator::{preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::one_of;

use super::written::{DiscLabel, PegLabel, Written};
use crate::Notation;

/// The letters of `A -> C`, and the text after its line.
#[inline(always)]
pub(super) fn arrow(text: &[u8]) -> Option<(u8, u8, &[u8])> {
    match *text {
        [from @ b'A'..=b'Z', b' ', b'-', b'>', b' ', to @ b'A'..=b'Z', ref rest @ ..] => {
            Some((from, to, rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?))
        }
        _ => None,
    }
}

/// `[1, 0, 2],` with any spaces before its parts, and the text after it.
#[inline(always)]
pub(super) fn triple(mut text: &[u8]) -> Option<(Written, &[u8])> {
    let disc = DiscLabel::Number(number_after(b'[', &mut text)?);
    let from = Some(PegLabel::Number(number_after(b',', &mut text)?));
    let to = PegLabel::Number(number_after(b',', &mut text)?);
    Some((Written { disc, from, to }, text.strip_prefix(b"],")?))
}

/// As [`triple`], on a line of its own.
pub(super) fn triple_line(text: &[u8]) -> Option<(Written, &[u8])> {
    let (written, rest) = triple(text)?;
    Some((written, rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?))
}

#[inline(always)]
fn number_after(mark: u8, text: &mut &[u8]) -> Option<u64> {
    let skip_spaces = |text: &mut &[u8]| {
        while let [b' ', rest @ ..] = *text {
            *text = rest;
        }
    };
    skip_spaces(text);
    *text = text.strip_prefix(&[mark])?;
    skip_spaces(text);
    let mut number = None;
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        let tens = number.unwrap_or(0u64).checked_mul(10)?;
        (number, *text) = (Some(tens.checked_add((digit - b'0').into())?), rest);
    }
    number
}

/// Takes a line in the sentence or the JSON notation.
pub(super) fn line(text: &mut &[u8], notation: Notation) -> Option<Written> {
    let number = || dec_uint::<_, u64, EmptyError>;
    let numbered = |lead: &'static str| preceded(lead, number()).map(PegLabel::Number);
    let lettered = |lead: &'static str| preceded(lead, one_of(b'A'..=b'H')).map(PegLabel::Letter);
    let sentence = (preceded("Move disk ", number()), numbered(" from Peg "), numbered(" to Peg "));
    let json =
        (preceded("{\"disc\":", number()), lettered(",\"from\":\""), lettered("\",\"to\":\""));
    let (rest, (disc, from, to)) = match notation {
        Notation::Sentence => terminated(sentence, line_ending).parse_peek(*text).ok()?,
        Notation::Json => terminated(json, ("\"}", line_ending)).parse_peek(*text).ok()?,
        _ => return None,
    };
    *text = rest;
    Some(Written { disc: DiscLabel::Number(disc), from: Some(from), to })
}
