//! The pixel pictures of one frame, each over a rectangle of its cells.

use ratatui::layout::{Position, Rect};
use tiny_skia::{BlendMode, Paint, Pixmap, PixmapPaint, Transform};

/// A picture in pixels. Any text in its cells is shown over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub area: Rect,
    /// The same number of pixels for each cell. Transparent where the background shows.
    pub pixels: Pixmap,
    /// Whether it was painted coarsely to save time, and should be painted again when there is more.
    pub is_draft: bool,
}

impl Image {
    /// The width and height of a cell, in pixels.
    pub fn cell(&self) -> [u32; 2] {
        let Rect { width, height, .. } = self.area;
        [self.pixels.width() / u32::from(width), self.pixels.height() / u32::from(height)]
    }

    /// The indices of a cell's pixels.
    pub fn indices(&self, cell: Position) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [width, height]) = (self.corner(cell), self.cell());
        let stride = self.pixels.width();
        (top..top + height)
            .flat_map(move |y| (left..left + width).map(move |x| (y * stride + x) as usize))
    }

    /// The top left pixel of a cell.
    pub fn corner(&self, cell: Position) -> [u32; 2] {
        let [width, height] = self.cell();
        [u32::from(cell.x - self.area.x) * width, u32::from(cell.y - self.area.y) * height]
    }

    fn erase(&mut self, area: Rect) {
        let area = area.intersection(self.area);
        if area.is_empty() {
            return;
        }
        let [left, top] = self.corner(area.as_position()).map(|n| n as f32);
        let [right, bottom] =
            self.corner(Position::new(area.right(), area.bottom())).map(|n| n as f32);
        let paint = Paint { blend_mode: BlendMode::Clear, anti_alias: false, ..Paint::default() };
        if let Some(pixels) = tiny_skia::Rect::from_ltrb(left, top, right, bottom) {
            self.pixels.fill_rect(pixels, &paint, Transform::identity(), None);
        }
    }
}

/// Adds an image to a frame. If it lies within an earlier one, it is painted onto that instead.
pub fn add(images: &mut Vec<Image>, image: Image) {
    let Some(under) = images.iter_mut().rfind(|under| contains(under.area, image.area)) else {
        return images.push(image);
    };
    let [x, y] = under.corner(image.area.as_position()).map(|n| n as i32);
    let pixels = image.pixels.as_ref();
    under.pixels.draw_pixmap(x, y, pixels, &PixmapPaint::default(), Transform::identity(), None);
    under.is_draft |= image.is_draft;
}

/// Erases the images within an area, so that something else can be drawn over it.
pub fn cover(images: &mut Vec<Image>, area: Rect) {
    images.retain(|image| !contains(area, image.area));
    images.iter_mut().for_each(|image| image.erase(area));
}

fn contains(outer: Rect, inner: Rect) -> bool {
    outer.intersection(inner) == inner
}
