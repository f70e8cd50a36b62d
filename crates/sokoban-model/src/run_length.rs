//! Run-length text, as used for both boards and moves: `3a2(bc)` is `aaabcbc`.

use crate::limits::MAX_NESTING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Unbalanced,
    /// A count of zero, or one with nothing after it.
    BadCount,
    TooDeep,
    TooLong,
}

/// Expands `text`, refusing before it allocates more than `limit` bytes.
pub(crate) fn expand(text: impl IntoIterator<Item = u8>, limit: usize) -> Result<Vec<u8>, Fault> {
    let mut out = Vec::new();
    // For each open group: where it starts in `out`, and its count.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    let mut count: Option<usize> = None;
    for byte in text {
        if byte.is_ascii_digit() {
            let digit = usize::from(byte - b'0');
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            continue;
        }
        match (byte, count.take()) {
            (_, Some(0)) | (b')', Some(_)) => return Err(Fault::BadCount),
            (b'(', _) if groups.len() == MAX_NESTING => return Err(Fault::TooDeep),
            (b'(', times) => groups.push((out.len(), times.unwrap_or(1))),
            (b')', None) => {
                let (start, times) = groups.pop().ok_or(Fault::Unbalanced)?;
                repeat_tail(&mut out, start, times, limit)?;
            }
            (_, times) => {
                let start = out.len();
                out.push(byte);
                repeat_tail(&mut out, start, times.unwrap_or(1), limit)?;
            }
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(Fault::BadCount),
        (None, false) => Err(Fault::Unbalanced),
        (None, true) => Ok(out),
    }
}

/// Makes `out[start..]` occur `times` times in all.
fn repeat_tail(out: &mut Vec<u8>, start: usize, times: usize, limit: usize) -> Result<(), Fault> {
    let end = (out.len() - start).saturating_mul(times).saturating_add(start);
    if end > limit {
        return Err(Fault::TooLong);
    }
    while out.len() < end {
        let more = (out.len() - start).min(end - out.len());
        out.extend_from_within(start..start + more);
    }
    Ok(())
}
