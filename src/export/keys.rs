//! Removes the sentences about the terminal's keys from a lesson's text, as those keys do nothing
//! in a browser or on paper.

const NAMED_KEYS: [&str; 6] = ["Space", "Enter", "Tab", "Esc", "Home", "End"];

/// Leaves out each sentence that tells the reader to press a key.
pub fn without_keys(markdown: &str) -> String {
    let (mut kept, mut start) = (String::new(), 0);
    let ends = markdown.match_indices(['.', '!', '?']).map(|(at, _)| at + 1);
    let ends = ends.filter(|&end| markdown[end..].starts_with(char::is_whitespace));
    for end in ends.chain([markdown.len()]) {
        let sentence = &markdown[start..end];
        // The space before a sentence may be what ends a paragraph.
        let space = &sentence[..sentence.len() - sentence.trim_start().len()];
        if !names_a_key(sentence) {
            kept += sentence;
        } else if space.matches('\n').count() > 1 {
            kept += space;
        }
        start = end;
    }
    kept.trim_start_matches(' ').to_owned()
}

/// Whether the sentence says "press v" or "press the arrows", unlike "press a ball flat".
fn names_a_key(sentence: &str) -> bool {
    let words: Vec<_> = sentence
        .split_whitespace()
        .map(|it| it.trim_matches(['*', '`', '.', ',', ':', ';']))
        .collect();
    let is_key =
        |word: &str| word.chars().count() == 1 && word != "a" || NAMED_KEYS.contains(&word);
    let mut presses = (0..words.len()).filter(|&at| words[at].eq_ignore_ascii_case("press"));
    presses.any(|at| match words[at + 1..] {
        ["an" | "the", "arrow" | "arrows", ..] => true,
        [word, ..] => is_key(word),
        [] => false,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_sentences_about_keys_go() {
        let text = "Press **v** now. It is 0.5 high. To watch, press Space.\n\nPress a ball flat. Press > and <.";
        assert_eq!(super::without_keys(text), "It is 0.5 high.\n\nPress a ball flat.");
    }
}
