//! Choosing among a reply's lists.

use crate::lists::List;
use crate::prose::Cue;
use crate::{Fault, Grammar};

/// Fewer words than this between two answers give no reason to drop the first. That holds in any
/// language, so a hedge need not be understood to be refused.
const WORDS_OF_A_REASON: usize = 12;
const DIFFERS: &str = "differs from the moves above, and nothing shows which is the answer";

/// The list that stands when `later` follows `best`. In a text that `is_whole`, all must agree.
pub(crate) fn choose<G: Grammar>(
    best: Option<List<G>>,
    later: Option<List<G>>,
    is_whole: bool,
) -> Option<List<G>> {
    let Some(later) = later else { return best };
    let (gap, cue) = (&later.before, later.before.cue);
    let Some(mut best) = best else { return (cue != Cue::Example || is_whole).then_some(later) };
    let is_same = best.fault.is_none() && later.fault.is_none() && best.moves == later.moves;
    let is_apart = gap.words >= WORDS_OF_A_REASON;
    let (is_marked, is_note) = (best.before.cue.is_mark(), matches!(cue, Cue::Note | Cue::Example));
    let is_sketch = best.fault.is_some() && gap.has_blank && best.before.cue != Cue::Boxed;
    let replaces = match () {
        _ if is_same => cue.is_mark() && best.before.cue != Cue::Boxed,
        _ if is_whole || is_note || gap.goes_on || is_marked && cue < Cue::Answer => false,
        _ if cue.is_mark() => cue > best.before.cue || is_apart || is_sketch,
        _ if is_sketch => is_apart || gap.is_headed || later.number.is_some(),
        _ => is_apart && gap.has_blank && later.number.is_some(),
    };
    if replaces {
        return Some(later);
    }
    // What walks through a marked answer need not give all of it.
    let is_walk =
        is_apart || gap.words > 0 && (later.is_item || later.fault.is_some() || cue == Cue::Part);
    let is_aside = is_note || is_marked && cue < Cue::Answer && is_walk && !gap.goes_on;
    if !is_same && (is_whole || !is_aside) {
        let differs = Fault { reason: later.opening.reason + DIFFERS, ..later.opening };
        best.fault.get_or_insert(later.fault.unwrap_or(differs));
    }
    best.doubt = best.doubt.or(later.doubt);
    Some(best)
}
