//! The pins of places and the names of regions on an image. None covers another.

use super::Drawing;
use super::canvas::{LETTER_HEIGHT, Position, text_width};
use crate::map::{self, tone};

/// More would hide the map.
const MAX_NAMES: usize = 70;

#[derive(Clone, Copy)]
struct Spot {
    centre: Position,
    size: Position,
}

impl Spot {
    fn is_free(self, taken: &[Self], gap: f64) -> bool {
        taken.iter().all(|other| {
            (self.centre.0 - other.centre.0).abs() > self.size.0.midpoint(other.size.0) + gap
                || (self.centre.1 - other.centre.1).abs() > self.size.1.midpoint(other.size.1) + gap
        })
    }
}

impl Drawing<'_> {
    pub(super) fn labels(&mut self) {
        let mut taken = Vec::new();
        self.pins(&mut taken);
        self.names(&mut taken);
    }

    /// The room for a label, as near a position as the image's edges allow.
    fn spot(&self, (x, y): Position, size: Position) -> Spot {
        let within = |at: f64, size: f64, side: usize| at.min(side as f64 - size / 2.0).max(size / 2.0);
        Spot { centre: (within(x, size.0, self.canvas.width), within(y, size.1, self.canvas.height())), size }
    }

    fn pins(&mut self, taken: &mut Vec<Spot>) {
        for (label, cell) in map::pins(self.map.scene) {
            let (x, y) = self.centre(cell);
            let size = (text_width(label) + 12.0, LETTER_HEIGHT as f64 + 2.0);
            // A pin stands beside a cell that it would hide.
            let side = self.projection.pixel_size().1;
            let lift = if side > size.1 + 8.0 { 0.0 } else { size.1.midpoint(side) + 8.0 };
            let heights = if y - lift > size.1 / 2.0 { [y - lift, y + lift] } else { [y + lift; 2] };
            let spots = heights.map(|y| self.spot((x, y), size));
            let free = spots.into_iter().find(|spot| spot.is_free(taken, 2.0));
            let Some(spot) = free.or((taken.len() < 2).then_some(spots[1])) else { continue };
            self.canvas.line((x, y), (x, spot.centre.1), 2.0, tone::INK);
            self.canvas.centred(spot.centre, (size.0 + 4.0, size.1 + 4.0), tone::HALO);
            self.canvas.centred(spot.centre, size, tone::INK);
            self.canvas.text(
                (spot.centre.0 - size.0 / 2.0 + 6.0, spot.centre.1 - size.1 / 2.0 + 1.0),
                label,
                tone::HALO,
            );
            taken.push(spot);
        }
    }

    fn names(&mut self, taken: &mut Vec<Spot>) {
        let Some(regions) = &self.map.regions else { return };
        let (anchors, most) = (self.map.anchors(), taken.len() + MAX_NAMES);
        let gap = if anchors.len() > MAX_NAMES { 5.0 * self.dot() } else { 0.0 };
        for anchor in anchors {
            let (name, (x, y)) = (regions.name(anchor.number), self.centre(anchor.cell));
            let size = (text_width(&name) + 4.0, LETTER_HEIGHT as f64 - 2.0);
            let room = (anchor.depth / self.map.blocks.side) as f64 * self.projection.shorter_side();
            let lift = if room > size.1 { 0.0 } else { size.1 / 2.0 + 2.0 * self.dot() };
            let spots = [y - lift, y + lift].map(|y| self.spot((x, y), size));
            let Some(spot) = spots.into_iter().find(|spot| spot.is_free(taken, gap)) else { continue };
            let (left, top) = (spot.centre.0 - size.0 / 2.0, spot.centre.1 - size.1 / 2.0);
            self.canvas.rectangle((left, top), size, tone::HALO, 0.8);
            self.canvas.text((left + 2.0, top - 1.0), &name, tone::INK);
            taken.push(spot);
            if taken.len() == most {
                break;
            }
        }
    }
}
