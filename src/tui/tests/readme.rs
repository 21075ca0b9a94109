//! The README's picture is the real screen. `GEOSTEP_REDRAW=1 cargo test readme` draws it again.

use std::fmt::Write;

use ratatui::style::{Color, Modifier};

use super::*;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screen.svg");
const WIDTH: usize = 9;
const HEIGHT: usize = 18;

/// A colour of the 256-colour palette.
fn css(colour: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match colour {
        Color::Indexed(grey @ 232..) => format!("#{0:02x}{0:02x}{0:02x}", 8 + 10 * (grey - 232)),
        Color::Indexed(index @ 16..) => {
            let [r, g, b] = [36, 6, 1].map(|unit| level((index - 16) / unit % 6));
            format!("#{r:02x}{g:02x}{b:02x}")
        }
        _ => "#ddd".into(),
    }
}

/// Braille and borders are drawn as shapes, because a browser's fonts may lack them or leave gaps.
fn svg(buffer: &Buffer) -> String {
    let columns = usize::from(buffer.area.width);
    let (width, height) = (columns * WIDTH + 16, usize::from(buffer.area.height) * HEIGHT + 16);
    let (mut shapes, mut letters) = (std::collections::BTreeMap::<_, String>::new(), String::new());
    for (index, cell) in buffer.content.iter().enumerate() {
        let (x, y) = (8 + index % columns * WIDTH, 8 + index / columns * HEIGHT);
        let glyph = cell.symbol().chars().next().unwrap();
        let arms = ["─├╭╰", "─┤╮╯", "│├┤╭╮", "│├┤╰╯"].map(|with_arm| with_arm.contains(glyph));
        if let Some(dots) = u32::from(glyph).checked_sub(0x2800).filter(|&dots| dots < 256) {
            let places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
            for (_, (across, down)) in (0..).zip(places).filter(|(bit, _)| dots >> bit & 1 == 1) {
                let (x, y) = (
                    x as f64 + 2.25 + 4.5 * f64::from(across),
                    y as f64 + 2.25 + 4.5 * f64::from(down),
                );
                write!(shapes.entry((css(cell.fg), 3)).or_default(), "M{x} {y}h0").unwrap();
            }
        } else if arms.contains(&true) {
            for (arm, _) in ["h5", "h-4", "v9", "v-9"].into_iter().zip(arms).filter(|&(_, has)| has)
            {
                write!(shapes.entry((css(cell.fg), 1)).or_default(), "M{} {}{arm}", x + 4, y + 9)
                    .unwrap();
            }
        } else if glyph != ' ' {
            let weight =
                if cell.modifier.contains(Modifier::BOLD) { " font-weight=\"700\"" } else { "" };
            let text = html_escape::encode_text(cell.symbol());
            writeln!(
                letters,
                "<text x=\"{x}\" y=\"{}\" fill=\"{}\"{weight}>{text}</text>",
                y + 14,
                css(cell.fg)
            )
            .unwrap();
        }
    }
    let path = |((colour, pen), d)| {
        format!(
            "<path stroke=\"{colour}\" stroke-width=\"{pen}\" stroke-linecap=\"round\" d=\"{d}\"/>\n"
        )
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" font-size=\"15\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#121212\"/>\n{}{letters}</svg>\n",
        shapes.into_iter().map(path).collect::<String>()
    )
}

#[test]
fn the_picture_is_up_to_date() {
    let mut app = stepping("edge").sized(112, 30);
    app.theme.colours = Colours::Many;
    app.press("w Right Right Right");
    let picture = svg(&app.buffer());
    if std::env::var_os("GEOSTEP_REDRAW").is_some() {
        fs::write(PATH, &picture).unwrap();
    }
    let saved = fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(saved == picture, "run GEOSTEP_REDRAW=1 cargo test readme");
}
