//! A large mesh, shaded smoothly from the tones of its relief.
//!
//! A relief costs some time for each dot. So a picture in a hurry takes few and is stretched, and the
//! last few pictures are kept, because a ball often moves while its level stands still.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use glam::{Vec3, Vec4};
use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{Paints, Rgb, brush::Brush};
use crate::figure::{
    Camera, Role, Solid,
    solid::{Relief, Tone},
};

/// The most dots for a picture in a hurry, and for one that has time.
const DRAFT_DOTS: f64 = 20_000.0;
const SHARP_DOTS: f64 = 200_000.0;

/// Neighbouring shades that differ by less than this are of one curved surface, and are blended.
const GENTLE_STEP: f32 = 0.22;

const MOST_KEPT: usize = 4;

struct Kept {
    solid: Weak<Solid>,
    camera: Camera,
    colours: Colours,
    is_draft: bool,
    pixels: Pixmap,
}

#[derive(Clone, Copy, PartialEq)]
struct Colours {
    front: Rgb,
    back: Rgb,
    on_light: bool,
    /// Less than 1 for a mesh that is only a backdrop.
    strength: f32,
}

thread_local! {
    /// The latest first.
    static KEPT: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

/// Returns whether it is only a draft.
pub fn paint(brush: &mut Brush<'_>, solid: &Rc<Solid>, role: Role) -> bool {
    let (camera, hurried) = (brush.camera, brush.paints.hurried);
    let colours = Colours::new(brush.paints, role);
    KEPT.with_borrow_mut(|kept| {
        let found = kept.iter().position(|kept| {
            kept.solid.as_ptr() == Rc::as_ptr(solid)
                && (kept.camera, kept.colours) == (camera, colours)
        });
        let painted = |is_draft: bool| {
            let mut pixels = Pixmap::new(brush.pixels.width(), brush.pixels.height())?;
            let (most, is_interrupted): (f64, fn() -> bool) = match is_draft {
                true => (DRAFT_DOTS, || false),
                false => (SHARP_DOTS, brush.paints.is_interrupted),
            };
            shade(&mut pixels, solid, camera, colours, most, is_interrupted)?;
            Some(Kept { solid: Rc::downgrade(solid), camera, colours, is_draft, pixels })
        };
        let picture = match found.map(|index| kept.remove(index)) {
            Some(picture) if hurried || !picture.is_draft => Some(picture),
            draft => painted(hurried).or(draft).or_else(|| painted(true)),
        };
        let Some(picture) = picture else { return false };
        let (pixels, is_draft) = (picture.pixels.as_ref(), picture.is_draft);
        brush.pixels.draw_pixmap(
            0,
            0,
            pixels,
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
        kept.insert(0, picture);
        kept.truncate(MOST_KEPT);
        is_draft
    })
}

impl Colours {
    fn new(paints: Paints<'_>, role: Role) -> Self {
        Self {
            front: (paints.colour)(Role::Front),
            back: (paints.colour)(Role::Back),
            on_light: paints.is_on_light(),
            strength: if role == Role::Faint { 0.6 } else { 1.0 },
        }
    }

    /// The colour multiplied by its opacity, and then the opacity.
    fn of(&self, tone: Tone, shade: f32, has_grid: bool) -> Vec4 {
        let lit = 1.0 - shade;
        let surface = if self.on_light { 0.58 - 0.5 * lit } else { 0.16 + 0.52 * lit * lit };
        let opacity = match tone {
            Tone { line: true, .. } => 0.95,
            Tone { grid: true, .. } if has_grid => surface + 0.1,
            _ => surface,
        };
        let colour = if tone.front { self.front } else { self.back };
        Vec3::from(colour.map(f32::from)).extend(1.0) * opacity * self.strength
    }
}

/// `None` if it was interrupted, or there is nothing to paint on.
fn shade(
    pixels: &mut Pixmap,
    solid: &Solid,
    camera: Camera,
    colours: Colours,
    most: f64,
    is_interrupted: fn() -> bool,
) -> Option<()> {
    let shrink = (most / camera.size.element_product()).sqrt().min(1.0);
    let size = (camera.size * shrink).ceil();
    let relief =
        solid.relief(&Camera { size, scale: camera.scale * shrink, ..camera }, is_interrupted)?;
    let (width, height) = (relief.width, relief.tones.len() / relief.width);
    if height == 0 || is_interrupted() {
        return None;
    }
    let dots = relief.tones.iter().zip(smoothed(&relief, (width / 150).max(1)));
    let dots =
        dots.map(|(tone, shade)| tone.map_or(Vec4::ZERO, |t| colours.of(t, shade, relief.fills)));
    let mut dots: Vec<_> = dots.collect();
    // Stretching softens the steps of an outline. Where there is little of it, this does.
    if shrink > 0.6 {
        dots = dots.chunks(width).flat_map(|row| softened(row, 1)).collect();
        dots = softened(&dots, width);
    }

    // For each column and row of pixels: the two dots that it lies between, and how far along.
    let between = |pixel: u32, axis: usize, dots: usize| {
        let at =
            (f64::from(pixel) + 0.5 - camera.size[axis] / 2.0) * shrink + size[axis] / 2.0 - 0.5;
        let first = (at as usize).min(dots - 1);
        (first, (first + 1).min(dots - 1), at.max(0.0).fract() as f32)
    };
    let columns: Vec<_> = (0..pixels.width()).map(|x| between(x, 0, width)).collect();
    for (y, row) in (0..).zip(pixels.pixels_mut().chunks_mut(columns.len())) {
        let (above, below, down) = between(y, 1, height);
        let mixed = (0..width).map(|x| dots[above * width + x].lerp(dots[below * width + x], down));
        let mixed: Vec<_> = mixed.collect();
        for (pixel, &(left, right, across)) in row.iter_mut().zip(&columns) {
            let colour = mixed[left].lerp(mixed[right], across);
            if colour.w > 0.004 {
                Brush::blend(pixel, (colour.truncate() / colour.w).to_array(), colour.w);
            }
        }
    }
    Some(())
}

/// Each dot's shade, averaged with those within `reach` that no line or sharp step parts it from.
fn smoothed(relief: &Relief, reach: usize) -> Vec<f32> {
    let mut shades: Vec<_> = relief.tones.iter().map(|t| t.map_or(0.0, |t| t.shade)).collect();
    let is_plain: Vec<_> = relief.tones.iter().map(|t| t.is_some_and(|t| !t.line)).collect();
    let (width, height) = (relief.width, shades.len() / relief.width);
    for is_across in [true, false] {
        let average = |i: usize| {
            let (stride, at, end) =
                if is_across { (1, i % width, width) } else { (width, i / width, height) };
            let joins = |&j: &usize| is_plain[j] && (shades[j] - shades[i]).abs() < GENTLE_STEP;
            let before = (1..=reach.min(at)).map(|n| i - n * stride).take_while(joins);
            let after = (1..=reach.min(end - 1 - at)).map(|n| i + n * stride).take_while(joins);
            let (sum, count) = before
                .chain(after)
                .fold((shades[i], 1.0), |(sum, count), j| (sum + shades[j], count + 1.0));
            sum / count
        };
        shades =
            (0..shades.len()).map(|i| if is_plain[i] { average(i) } else { shades[i] }).collect();
    }
    shades
}

/// Mixes each dot with a little of the two that are `stride` before it and after it.
fn softened(dots: &[Vec4], stride: usize) -> Vec<Vec4> {
    let mix = |(i, &dot): (usize, &Vec4)| {
        let beside = |j: usize| dots.get(j).copied().unwrap_or(dot);
        0.6 * dot + 0.2 * (beside(i.wrapping_sub(stride)) + beside(i + stride))
    };
    dots.iter().enumerate().map(mix).collect()
}
