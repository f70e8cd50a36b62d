//! Changes that the keeper of a collection makes to it.

use std::collections::HashMap;

use sokoban_model::{Entry, Header, Measure, MoveList, SavedMoves, VerdictStatus, VerifyOptions};

use super::best::Best;
use super::merge::{Merger, OTHER_NAMES};
use super::solution::{Solution, is_checked_proof, is_usual_title, placed_solutions};
use crate::request::Convert;

/// A [`Convert`] request under way, and what it has done so far.
#[derive(Debug)]
pub struct Changes<'a> {
    request: &'a Convert,
    levels: usize,
    /// The solutions dropped.
    pub pruned: usize,
    /// The reverse solutions turned forward.
    pub turned: usize,
    /// The reverse lists that could not be, since they are no solutions.
    pub left_reverse: usize,
}

impl<'a> Changes<'a> {
    /// Begins with the collection's `header`.
    pub fn new(request: &'a Convert, header: &mut Header) -> Changes<'a> {
        header.title = request.title.clone().or(header.title.take());
        header.author = request.author.clone().or(header.author.take());
        Changes { request, levels: 0, pruned: 0, turned: 0, left_reverse: 0 }
    }

    /// Changes the next level.
    pub fn apply(&mut self, mut entry: Entry) -> Entry {
        self.levels += 1;
        if self.request.forward {
            self.turned += turn_forward(&mut entry);
            self.left_reverse += entry.solutions.iter().filter(|saved| saved.is_reverse()).count();
        }
        if self.request.prune {
            self.pruned += prune(&mut entry);
        }
        if self.request.renumber {
            renumber(&mut entry, self.levels);
        }
        entry
    }
}

/// Adds `moves` as a player's own solution, in their forward form. Fails, with the cause, unless
/// they solve the level.
pub fn add_own(entry: &mut Entry, moves: &MoveList, options: VerifyOptions) -> Result<(), String> {
    let level = entry.level.as_ref().map_err(ToString::to_string)?;
    let verdict = moves.verify(level, options);
    let moves = moves.solution(level).filter(|_| verdict.status == VerdictStatus::Solved);
    let saved = Solution::from(moves.ok_or(verdict.message.unwrap_or_default())?).to_saved(level);
    Merger::new(entry).add_moves(entry, saved);
    Ok(())
}

/// Turns each reverse solution into a forward one, with its notes. Returns how many it turned.
/// A reverse list that does not solve the level stays as it is.
fn turn_forward(entry: &mut Entry) -> usize {
    let Ok(level) = &entry.level else { return 0 };
    let reverse = placed_solutions(entry).filter(|&(place, _)| entry.solutions[place].is_reverse());
    let forward = Vec::from_iter(
        reverse.map(|(place, it)| (place, Solution::from(it.moves).to_saved(level))),
    );
    let turned = forward.len();
    for (place, mut saved) in forward {
        let old = &mut entry.solutions[place];
        let says_more = |title: &String| {
            !is_usual_title(&title.to_lowercase().replace("reverse", "").replace("mode", ""))
        };
        saved.title = old.title.take().filter(says_more).or(saved.title);
        saved.notes = std::mem::take(&mut old.notes);
        *old = saved;
    }
    turned
}

/// Drops each solution that is best by none of the six measures, and returns how many went.
///
/// Each player's solutions compete only with each other, and so do those of all programs. Lists that
/// are no solutions stay. What was written of a dropped solution moves to the level's notes, and
/// what was proved of it to a solution that is as good.
fn prune(entry: &mut Entry) -> usize {
    let Ok(level) = &entry.level else { return 0 };
    // By who made them and by whether they push, the rank and the place of each measure's best.
    let mut records = HashMap::<_, [Option<_>; 6]>::new();
    let (mut is_dropped, mut all) =
        (vec![false; entry.solutions.len()], [Best::default(), Best::default()]);
    for (place, solution) in placed_solutions(entry) {
        let (scores, saved) = (solution.moves.scores(), &entry.solutions[place]);
        let pushes = usize::from(scores.pushes > 0);
        let player = solution.mark.is_none().then(|| saved.author());
        for (record, measure) in
            records.entry((player, pushes)).or_default().iter_mut().zip(Measure::ALL)
        {
            let new = (scores.rank(measure), saved.is_reverse(), place);
            *record = Some(record.map_or(new, |held| new.min(held)));
        }
        is_dropped[place] = !saved.is_snapshot();
        all[pushes].add(solution);
    }
    records.values().flatten().flatten().for_each(|&(.., place)| is_dropped[place] = false);
    let mut proofs = Vec::new();
    for (place, Solution { moves, proofs: own, .. }) in
        placed_solutions(entry).filter(|it| !is_dropped[it.0])
    {
        let best = &all[usize::from(moves.pushes() > 0)];
        let is_held =
            |proof: &_| own.contains(proof) || proofs.iter().any(|(_, held, _)| held == proof);
        for proof in Vec::from_iter(best.proofs_of(&moves).filter(|it| !is_held(it))) {
            let solution = Solution { proofs: vec![proof], ..moves.clone().into() };
            proofs.push((place, proof, solution.to_saved(level).notes));
        }
    }
    let dropped = is_dropped.iter().filter(|&&it| it).count();
    for (place, _, notes) in proofs.into_iter().filter(|_| dropped > 0) {
        let held = &mut entry.solutions[place].notes;
        held.extend(Vec::from_iter(notes.into_iter().filter(|note| !held.contains(note))));
    }
    for (saved, is_dropped) in std::mem::take(&mut entry.solutions).into_iter().zip(is_dropped) {
        match is_dropped {
            true => entry.notes.extend(remarks(&saved)),
            false => entry.solutions.push(saved),
        }
    }
    dropped
}

/// What a person wrote of a solution, as notes that say which it was.
fn remarks(saved: &SavedMoves) -> impl Iterator<Item = String> {
    const RECORD_KEYS: [&str; 5] = ["solver", "optimizer", "date", "time", "author"];
    let is_remark = |note: &&String| {
        let key = note.split_once(':').map_or(String::new(), |(key, _)| key.to_lowercase());
        let is_record = RECORD_KEYS.contains(&key.split(' ').next().unwrap_or_default());
        !(note.trim().is_empty() || is_record || is_checked_proof(note))
    };
    let name = saved.title.as_deref().unwrap_or("solution");
    saved.notes.iter().filter(is_remark).map(move |note| format!("On the pruned {name}: {note}"))
}

/// Titles a level with its `number`. A title that said more than a number becomes a note.
fn renumber(entry: &mut Entry, number: usize) {
    let old = entry.title.replace(number.to_string()).filter(|old| !is_usual_title(old));
    entry.notes.extend(old.map(|old| format!("{}: {old}", OTHER_NAMES[0])));
}
