//! The text that a picture carries.

/// What a picture is of, and whose it is. Every format holds it as text: a PNG in `iTXt` chunks,
/// a GIF in a comment, an SVG in its title and description, and a page above the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Credit {
    /// The name of the level or puzzle.
    pub title: Option<String>,
    /// The collection that it is from.
    pub collection: Option<String>,
    /// Who made it.
    pub author: Option<String>,
}

impl Credit {
    /// The fields that say something, each with its key as in a SOK file.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&'static str, String)> {
        [("Title", &self.title), ("Collection", &self.collection), ("Author", &self.author)]
            .into_iter()
            .filter_map(|(key, text)| Some((key, line(text)?)))
    }

    /// The title, or nothing.
    pub(crate) fn heading(&self) -> String {
        line(&self.title).unwrap_or_default()
    }

    /// `From Samples, by A. Author`, or as much of that as is known.
    pub(crate) fn byline(&self) -> Option<String> {
        match (line(&self.collection), line(&self.author)) {
            (Some(collection), Some(author)) => Some(format!("From {collection}, by {author}")),
            (Some(collection), None) => Some(format!("From {collection}")),
            (None, author) => author.map(|author| format!("By {author}")),
        }
    }
}

/// `text` as one line, without what XML cannot hold or a terminal that prints it would obey.
pub fn line(text: &Option<String>) -> Option<String> {
    let safe = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    };
    let text = text.as_deref()?.trim();
    (!text.is_empty()).then(|| text.chars().map(safe).collect())
}
