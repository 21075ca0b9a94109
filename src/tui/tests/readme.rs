//! The README's animation is the real screen. `GEOSTEP_REDRAW=1 cargo test readme` records it again.

use std::{collections::BTreeMap, fmt::Write};

use ratatui::{
    buffer::Cell,
    style::{Color, Modifier},
};

use super::*;
use crate::tui::theme::rgb_of;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screen.svg");
/// A cell's size in the units of the SVG.
const WIDTH: usize = 9;
const HEIGHT: usize = 18;
/// The seconds that one frame lasts.
const FRAME: f64 = 0.08;
/// The screen is cut into strips of so many cells, and each is written once for each way that it looks.
const STRIP: usize = 16;

/// A colour of the 256-colour palette.
fn css(colour: Color) -> String {
    match colour {
        Color::Indexed(index @ 16..) => {
            let [r, g, b] = rgb_of(index);
            format!("#{r:02x}{g:02x}{b:02x}")
        }
        _ => "#ddd".into(),
    }
}

/// The cells of one row from column `left` on. Braille and borders are drawn as shapes, because a
/// browser's fonts may lack them or leave gaps.
fn strip(cells: &[Cell], left: usize, row: usize) -> String {
    let (mut shapes, mut letters) =
        (BTreeMap::<_, String>::new(), BTreeMap::<_, [String; 2]>::new());
    for (column, cell) in (left..).zip(cells) {
        let (x, y, glyph) = (column * WIDTH, row * HEIGHT, cell.symbol().chars().next().unwrap());
        let arms = ["─├╭╰", "─┤╮╯", "│├┤╭╮", "│├┤╰╯"].map(|with_arm| with_arm.contains(glyph));
        if let Some(dots) = u32::from(glyph).checked_sub(0x2800).filter(|&dots| dots < 256) {
            let places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
            let path = shapes.entry((css(cell.fg), "dots")).or_default();
            for (_, (across, down)) in (0..).zip(places).filter(|(bit, _)| dots >> bit & 1 == 1) {
                write!(path, "M{} {}h0", 2 * column + across, 4 * row + down).unwrap();
            }
        } else if arms.contains(&true) {
            let path = shapes.entry((css(cell.fg), "rule")).or_default();
            for (arm, _) in ["h5", "h-4", "v9", "v-9"].into_iter().zip(arms).filter(|it| it.1) {
                write!(path, "M{} {}{arm}", x + 4, y + 9).unwrap();
            }
        } else if glyph != ' ' {
            let weight =
                if cell.modifier.contains(Modifier::BOLD) { " class=\"bold\"" } else { "" };
            let [places, text] = letters.entry((css(cell.fg), weight)).or_default();
            write!(places, "{x} ").unwrap();
            text.push_str(&html_escape::encode_text(cell.symbol()));
        }
    }
    let path =
        |((colour, class), d)| format!("<path class=\"{class}\" stroke=\"{colour}\" d=\"{d}\"/>");
    let text = |((colour, weight), [places, text]): (_, [String; 2])| {
        let (x, y) = (places.trim_end(), row * HEIGHT + 14);
        format!("<text x=\"{x}\" y=\"{y}\" fill=\"{colour}\"{weight}>{text}</text>")
    };
    shapes.into_iter().map(path).chain(letters.into_iter().map(text)).collect()
}

/// Where nothing can move, as in an editor's preview, it shows the last frame.
fn svg(frames: &[Buffer]) -> String {
    let (columns, rows) = (usize::from(frames[0].area.width), usize::from(frames[0].area.height));
    let mut showings = BTreeMap::<String, Vec<bool>>::new();
    for (nth, frame) in frames.iter().enumerate() {
        for (index, cells) in frame.content.chunks(STRIP).enumerate() {
            let drawn = strip(cells, index * STRIP % columns, index * STRIP / columns);
            showings.entry(drawn).or_insert_with(|| vec![false; frames.len()])[nth] = true;
        }
    }
    let mut layers = BTreeMap::<Vec<bool>, String>::new();
    showings.into_iter().for_each(|(drawn, when)| layers.entry(when).or_default().push_str(&drawn));
    let layer = |(when, drawn): (Vec<bool>, String)| {
        let changes = || (0..when.len()).filter(|&nth| nth == 0 || when[nth] != when[nth - 1]);
        let word = |nth: usize| if when[nth] { "inline" } else { "none" };
        let values = changes().map(word).collect::<Vec<_>>().join(";");
        let times = changes().map(|nth| format!("{:.4}", nth as f64 / when.len() as f64));
        format!(
            "<g display=\"{}\"><animate attributeName=\"display\" values=\"{values}\" keyTimes=\"{}\" \
             calcMode=\"discrete\" dur=\"{:.2}s\" repeatCount=\"indefinite\"/>{drawn}</g>\n",
            word(when.len() - 1),
            times.collect::<Vec<_>>().join(";"),
            when.len() as f64 * FRAME
        )
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {} {}\" font-family=\"monospace\" font-size=\"15\">\n\
         <style>path{{stroke-linecap:round}}.dots{{stroke-width:.67;transform:translate(2.25px,2.25px) scale(4.5)}}.bold{{font-weight:700}}</style>\n\
         <rect x=\"-8\" y=\"-8\" width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#121212\"/>\n{}</svg>\n",
        columns * WIDTH + 16,
        rows * HEIGHT + 16,
        layers.into_iter().map(layer).collect::<String>()
    )
}

#[test]
fn the_animation_is_up_to_date() {
    let mut app = stepping("edge").sized(7 * STRIP as u16, 30).clocked();
    app.theme.colours = Colours::Many;
    let mut frames = Vec::new();
    for (keys, seconds) in
        [("", 1.2), ("w", 1.4), ("Right", 1.2), ("Right", 0.8), ("Space", 3.0), ("Right", 2.4)]
    {
        app.press(keys);
        for _ in 0..(seconds / FRAME).round() as usize {
            frames.push(app.buffer());
            app.wait(FRAME);
        }
    }
    let picture = svg(&frames);
    if std::env::var_os("GEOSTEP_REDRAW").is_some() {
        fs::write(PATH, &picture).unwrap();
    }
    let saved = fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(saved == picture, "run GEOSTEP_REDRAW=1 cargo test readme");
}
