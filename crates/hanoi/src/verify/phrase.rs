//! The grammar of the parts of a move: pegs, discs, routes, tuples and fields.

use winnow::combinator::{
    alt, delimited, eof, not, opt, peek, preceded, repeat, separated_pair, terminated,
};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of};

use super::word::Size as Rank;
use super::word::Word::{self, *};
use super::written::{DiscLabel, PegLabel, Written};
use crate::naming::PegName;

pub(super) type Input<'a> = &'a [Word];
pub(super) type Parsed<T> = winnow::Result<T, EmptyError>;

/// The most discs that are read in a picture of one peg.
const STACK_DISCS: usize = 64;

pub(super) fn mark<'a>(marks: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    one_of(move |word| matches!(word, Mark(mark) if marks.contains(mark))).void()
}

pub(super) fn is<'a>(wanted: Word) -> impl Parser<Input<'a>, (), EmptyError> {
    one_of(move |word| word == wanted).void()
}

fn some<'a>(most: usize, wanted: fn(Word) -> bool) -> impl Parser<Input<'a>, (), EmptyError> {
    repeat(0..=most, one_of(wanted))
}

pub(super) fn number(input: &mut Input) -> Parsed<u64> {
    any.verify_map(|word| if let Number(number) = word { Some(number) } else { None })
        .parse_next(input)
}

fn ordinal(input: &mut Input) -> Parsed<u64> {
    let place = any.verify_map(|word| if let Ordinal(place) = word { Some(place) } else { None });
    terminated(place.verify(|place| (1..=26).contains(place)), opt(is(Filler))).parse_next(input)
}

pub(super) fn letter(input: &mut Input) -> Parsed<PegLabel> {
    let letter = |word| {
        if let Letter(letter) = word {
            Some(PegLabel::Letter(letter.to_ascii_uppercase()))
        } else {
            None
        }
    };
    any.verify_map(letter).parse_next(input)
}

fn name(input: &mut Input) -> Parsed<PegLabel> {
    any.verify_map(|word| if let Name(name) = word { Some(PegLabel::Name(name)) } else { None })
        .parse_next(input)
}

fn peg_word(input: &mut Input) -> Parsed<()> {
    one_of([Peg, Tower]).void().parse_next(input)
}

/// `A`, `Peg 1`, `T3`, `source A`, `A (source)`, `the middle rod`, `the third peg`
pub(super) fn peg(input: &mut Input) -> Parsed<PegLabel> {
    let own = || alt((letter, number.map(PegLabel::Number)));
    let short = preceded(
        one_of(|word| matches!(word, Letter(b'P' | b'p' | b'T' | b't'))),
        number.map(PegLabel::Number),
    );
    let aside = |label| {
        delimited((mark("("), opt(is(The)), opt(peg_word)), label, (opt(peg_word), mark(")")))
    };
    let named = (
        name,
        opt(alt((
            preceded(opt(peg_word), letter),
            preceded(peg_word, own()),
            preceded(opt(peg_word), delimited((mark("("), opt(peg_word)), own(), mark(")"))),
        ))),
    );
    let plain = alt((
        terminated(alt((short, own())), opt(aside(name))),
        terminated(
            named.map(|(name, own)| own.unwrap_or(name)),
            opt(terminated(peg_word, not(own()))),
        ),
        terminated(ordinal.map(|place| PegLabel::Letter(b'@' + place as u8)), peg_word),
    ));
    preceded((opt(is(The)), opt(peg_word)), plain).parse_next(input)
}

fn size(input: &mut Input) -> Parsed<Rank> {
    let size = || any.verify_map(|word| if let Size(size) = word { Some(size) } else { None });
    let ranked =
        separated_pair(ordinal, opt(mark("-")), size()).verify_map(|(place, size)| match size {
            Rank::Small(_) => Some(Rank::Small(place)),
            Rank::Large(_) => Some(Rank::Large(place)),
            _ => None,
        });
    let middle =
        terminated(is(Name(PegName::Middle)), peek(one_of([Disc, Number(1)]))).value(Rank::Medium);
    alt((ranked, size(), middle, terminated(ordinal, peek(is(Disc))).map(Rank::Small)))
        .parse_next(input)
}

/// `disk 1`, `D1`, `the small disk`, `the big one`, `the largest disk (3)`, `the top disk`
pub(super) fn disc(input: &mut Input) -> Parsed<DiscLabel> {
    let aside = || delimited((mark("("), opt(is(Disc))), number, mark(")"));
    let numbered = || alt((terminated(number, not((mark("-"), number, is(Several)))), aside()));
    let sized = (
        size,
        opt(alt((preceded(is(Disc), opt(numbered())), preceded(opt(is(Number(1))), opt(aside()))))),
    );
    let remark = (mark("("), opt(is(The)), size, opt(is(Disc)), mark(")"));
    let label = alt((
        delimited(is(Disc), numbered(), opt(remark)).map(DiscLabel::Number),
        preceded(one_of([Letter(b'D'), Letter(b'd')]), terminated(number, not(mark(".)"))))
            .map(DiscLabel::Number),
        sized.map(|(size, number)| {
            number.flatten().map_or(DiscLabel::Size(size), DiscLabel::Number)
        }),
        (opt(is(Number(1))), is(Disc), not((letter, one_of([From, Mark(':')]))))
            .value(DiscLabel::Any),
    ));
    preceded((opt(is(The)), opt(is(Top))), label).parse_next(input)
}

/// A disc that is named after its route: `A -> B (disk 1)`, `A to B with the small disk`.
pub(super) fn disc_after(input: &mut Input) -> Parsed<DiscLabel> {
    let label = || {
        preceded(
            opt(one_of([Using, Verb])),
            alt((preceded((is(Disc), mark(":=")), number.map(DiscLabel::Number)), disc)),
        )
    };
    alt((
        delimited(mark("(["), label(), (opt(is(Filler)), mark(")]"))),
        delimited(
            opt(mark(",:-|")),
            label(),
            (opt(is(Filler)), peek(alt((mark(".}|;"), eof.void())))),
        ),
        terminated(delimited(mark("("), number, mark(")")), peek(alt((mark(",;"), eof.void()))))
            .map(DiscLabel::NumberOrStep),
        terminated(label(), peek(mark(","))),
        terminated(number, eof).map(DiscLabel::NumberOrStep),
    ))
    .parse_next(input)
}

/// A line that names a disc or a peg, but no move: `Disk 2`, `3. the large disk to`, `Peg 2`.
pub(super) fn fragment(input: &mut Input) -> Parsed<DiscLabel> {
    let lead = (some(4, |word| matches!(word, Mark('•' | '-' | '+') | Filler)), opt(label));
    let rest = some(8, |word| {
        matches!(word, Mark(_) | Number(_) | Name(_) | To | From | On | Peg | The | Filler)
    });
    let lone_peg = (is(Peg), number, opt(mark(".,;"))).value(DiscLabel::Any);
    delimited(lead, alt((terminated(disc, rest), lone_peg)), eof).parse_next(input)
}

/// How a route is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Arrow,
    Words,
}

/// `A -> B`, `from A to B`, `from A and put it on B`, `to B from A`
pub(super) fn route(input: &mut Input) -> Parsed<(PegLabel, PegLabel, Link)> {
    let link = || {
        alt((
            (some(8, |word| matches!(word, Mark('-' | '='))), mark("→"), opt(mark("→")))
                .value(Link::Arrow),
            (some(2, |word| word == Filler), is(To)).value(Link::Words),
        ))
    };
    let put = (
        opt(mark(",")),
        some(4, |word| matches!(word, And | Verb | Filler)),
        one_of([To, On]),
        opt((is(Top), is(Filler))),
    );
    let from = || (is(From), opt((opt(is(The)), is(Top), is(Filler))));
    alt((
        (preceded(from(), peg), alt((link(), put.value(Link::Words))), peg)
            .map(|(from, link, to)| (from, to, link)),
        (preceded(opt(is(On)), peg), link(), peg).map(|(from, link, to)| (from, to, link)),
        (preceded(is(To), peg), preceded(from(), peg), not(is(To)))
            .map(|(to, from, ())| (from, to, Link::Words)),
    ))
    .parse_next(input)
}

/// `to B` or `-> B`, where the disc is named and its peg is not.
pub(super) fn destination(input: &mut Input) -> Parsed<PegLabel> {
    delimited(one_of([To, On, Mark('→')]), peg, not(one_of([To, Mark('→')]))).parse_next(input)
}

/// The values of a move, with `gap` between them: two pegs, and perhaps a disc first.
fn values<'a>(
    gap: &'static str,
    numbered: fn(u64) -> DiscLabel,
) -> impl Parser<Input<'a>, Written, EmptyError> {
    let pegs = move || separated_pair(peg, opt(mark(gap)), peg);
    let with_disc = separated_pair(alt((disc, number.map(numbered))), opt(mark(gap)), pegs());
    alt((with_disc, pegs().map(|pegs| (DiscLabel::Any, pegs)))).map(|(disc, (from, to))| Written {
        disc,
        from: Some(from),
        to,
    })
}

/// `[1, 0, 2]`, `(A, C)`, `("A", "C", 1)`
pub(super) fn tuple(input: &mut Input) -> Parsed<Written> {
    let disc_last =
        (letter, mark(","), letter, mark(","), number).map(|(from, (), to, (), disc)| Written {
            disc: DiscLabel::Number(disc),
            from: Some(from),
            to,
        });
    delimited(
        mark("[("),
        alt((disc_last, values(",", DiscLabel::Number))),
        (opt(mark(",")), mark("])")),
    )
    .parse_next(input)
}

/// A move with neither words nor brackets: `AC`, `A-C`, `A C`, `1,A,C`, `1 3`, and LaTeX's
/// arrow with the disc over it.
pub(super) fn bare(input: &mut Input) -> Parsed<Written> {
    let two = |(from, to)| Written { disc: DiscLabel::Any, from: Some(from), to };
    let pair = any.verify_map(|word| {
        if let Pair(from, to) = word {
            Some((PegLabel::Letter(from), PegLabel::Letter(to)))
        } else {
            None
        }
    });
    let ends = |marks| peek(alt((mark(marks), eof.void())));
    let lettered = separated_pair(alt((letter, name)), opt(mark("-,|/")), alt((letter, name)));
    let over_arrow = (
        peg,
        mark("→"),
        delimited(mark("{"), alt((disc, number.map(DiscLabel::NumberOrStep))), mark("}")),
        peg,
    );
    alt((
        over_arrow.map(|(from, (), disc, to)| Written { disc, from: Some(from), to }),
        pair.map(two),
        terminated(separated_pair(letter, mark(":"), letter), ends(",;")).map(two),
        terminated(lettered, not(one_of([To, Mark('→')]))).map(two),
        terminated(values("-", DiscLabel::NumberOrStep), ends(",;]")),
        terminated(values(",|", DiscLabel::NumberOrStep), (opt(mark("|")), ends(";"))),
    ))
    .parse_next(input)
}

/// `[3, 2]` or `[]`, and how many discs that is.
fn stack(input: &mut Input) -> Parsed<usize> {
    delimited(mark("[("), repeat(0..=STACK_DISCS, terminated(number, opt(mark(",")))), mark("])"))
        .parse_next(input)
}

/// A picture of all the pegs, `[3] [2, 1] []`, or of one, `A: [3, 2]`.
pub(super) fn state<'a>(pegs: usize, discs: usize) -> impl Parser<Input<'a>, (), EmptyError> {
    let stacks = repeat(pegs, terminated(stack, opt(mark(",|"))))
        .fold(|| (0, usize::MAX), |(total, least), size| (total + size, size.min(least)))
        // A list of moves has two or three numbers in every bracket.
        .verify(move |&(total, least)| least < 2 && total <= discs + 1);
    let numbers = repeat::<_, _, (), _, _>(1..=STACK_DISCS, (number, opt(mark(","))));
    let contents = alt((
        stack.void(),
        terminated(numbers, not(one_of([To, Mark('→')]))),
        is(Describes),
        eof.void(),
    ));
    let owner = alt((letter, terminated(name, opt(peg_word)), preceded(peek(peg_word), peg)));
    alt((stacks.void(), (owner, alt(((mark(":=|"), contents).void(), stack.void()))).void()))
}

/// One field of a move that is written as an object.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    Disc(DiscLabel),
    From(PegLabel),
    To(PegLabel),
}

/// `"from": "A"`, `target_peg=2`, `disk: 1`
pub(super) fn field(input: &mut Input) -> Parsed<Field> {
    let pegged = |keys: [Word; 2]| {
        delimited(
            (one_of(keys), opt(peg_word), mark(":=")),
            peg,
            not(alt((mark("→"), number.void(), (is(To), peg).void(), (mark(","), number).void()))),
        )
    };
    let label = alt((terminated(number, not(mark("→"))).map(DiscLabel::Number), disc));
    alt((
        preceded((is(Disc), opt(is(Unknown)), mark(":=")), label).map(Field::Disc),
        pegged([From, Name(PegName::Source)]).map(Field::From),
        pegged([To, Name(PegName::Destination)]).map(Field::To),
    ))
    .parse_next(input)
}

/// `1.`, `2)`, `[3]`, `Step 4`, `Move 5:`, and its number.
pub(super) fn label(input: &mut Input) -> Parsed<u64> {
    alt((
        delimited(is(Step), number, (opt((mark("/"), number)), opt(mark(".):-→")))),
        delimited(is(Verb), number, mark(".):")),
        terminated(number, alt((mark(".)"), (mark("→"), peek((letter, mark("→")))).void()))),
        delimited(mark("(["), number, (mark(")]"), not(mark("[,]")))),
    ))
    .parse_next(input)
}
