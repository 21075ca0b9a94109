//! An image as the bytes of kitty's protocol, of sixel, or of iTerm2's.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use crossterm::{cursor::MoveTo, queue};
use ratatui::layout::Rect;

use super::sixel;
use crate::tui::capabilities::Protocol;

/// Deletes every picture that is on kitty's screen, and frees its memory.
pub const KITTY_CLEAR: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

/// The most bytes that kitty takes in one sequence.
const KITTY_CHUNK: usize = 4096;

/// xterm cuts off a sixel picture beyond this many pixels each way, unless it is set otherwise.
const WIDEST_SIXEL: usize = 1000;

/// An image that has been blended with the background, and is ready to be sent.
#[derive(PartialEq)]
pub struct FlatImage {
    pub area: Rect,
    /// The width and height of a cell.
    pub cell: [usize; 2],
    /// Row by row: red, green, blue, and an alpha that is 0 or 255.
    pub pixels: Vec<[u8; 4]>,
}

impl FlatImage {
    pub fn send(&self, protocol: Protocol, out: &mut impl Write) -> io::Result<()> {
        let Rect { x, y, width, height } = self.area;
        match protocol {
            Protocol::Kitty => {
                // The same id replaces the picture before. The cursor stays, and no reply comes.
                let mut keys = format!("a=T,f=100,i={},p=1,c={width},r={height},C=1,", self.id());
                let data = STANDARD.encode(self.png()?);
                let mut chunks = data.as_bytes().chunks(KITTY_CHUNK).peekable();
                queue!(out, MoveTo(x, y))?;
                while let Some(chunk) = chunks.next() {
                    let more = u8::from(chunks.peek().is_some());
                    write!(out, "\x1b_G{}q=2,m={more};", std::mem::take(&mut keys))?;
                    out.write_all(chunk)?;
                    out.write_all(b"\x1b\\")?;
                }
                Ok(())
            }
            Protocol::Iterm2 => {
                let png = self.png()?;
                let size = format!("size={};width={width};height={height}", png.len());
                let data = STANDARD.encode(png);
                queue!(out, MoveTo(x, y))?;
                write!(out, "\x1b]1337;File=inline=1;{size};preserveAspectRatio=0:{data}\x07")
            }
            Protocol::Sixel(colours) => self.send_sixel(colours, out),
        }
    }

    /// kitty keeps a picture until it is deleted. The others lose it with its cells.
    pub fn delete_from_kitty(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", self.id())
    }

    /// No two pictures on a screen have the same corner, and no id may be 0.
    fn id(&self) -> u32 {
        (u32::from(self.area.y) << 16 | u32::from(self.area.x)).saturating_add(1)
    }

    fn width(&self) -> usize {
        usize::from(self.area.width) * self.cell[0]
    }

    /// Sends the image in tiles of whole cells, each within [`WIDEST_SIXEL`].
    fn send_sixel(&self, colours: u16, out: &mut impl Write) -> io::Result<()> {
        let ([columns, rows], width) = (self.cell.map(|side| WIDEST_SIXEL / side), self.width());
        let strips = self.pixels.chunks(rows * self.cell[1] * width);
        for (y, strip) in (self.area.top()..self.area.bottom()).step_by(rows).zip(strips) {
            for x in (self.area.left()..self.area.right()).step_by(columns) {
                let left = usize::from(x - self.area.x) * self.cell[0];
                let right = width.min(left + columns * self.cell[0]);
                let tile: Vec<_> = strip.chunks(width).map(|row| &row[left..right]).collect();
                queue!(out, MoveTo(x, y))?;
                sixel::write(out, &tile.concat(), right - left, colours)?;
            }
        }
        Ok(())
    }

    fn png(&self) -> io::Result<Vec<u8>> {
        let (mut bytes, height) = (Vec::new(), self.pixels.len() / self.width());
        let mut encoder = png::Encoder::new(&mut bytes, self.width() as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
