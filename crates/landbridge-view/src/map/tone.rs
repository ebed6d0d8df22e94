//! The colours, by number. Every picture is made of these 256 tones, in a light and a dark theme.
//!
//! Land and water differ from yellow to blue, which every common kind of colour blindness keeps. The answer has a
//! halo, so that it does not rest on hue. Five of the patches' colours are from ColorBrewer's Dark2, Okabe and Ito's
//! palette and Paul Tol's muted one. Ramps are viridis and inferno.

use serde::Serialize;

pub(crate) type Tone = u8;
pub(crate) type Rgba = [u8; 4];

pub(crate) const CLEAR: Tone = 0;
/// Water and land each have this many shades, from the least costly to the most.
pub(crate) const SHADES: u8 = 16;
pub(crate) const WATER: Tone = 16;
pub(crate) const LAND: Tone = 32;
pub(crate) const BARRIER: Tone = 1;
pub(crate) const PORTAL: Tone = 2;
pub(crate) const PLACE: Tone = 3;
pub(crate) const HALO: Tone = 4;
pub(crate) const INK: Tone = 5;
pub(crate) const PAPER: Tone = 6;
pub(crate) const REACHED: Tone = 7;
pub(crate) const FRONTIER: Tone = 8;
pub(crate) const CLEARED: Tone = 9;
pub(crate) const ANSWER: Tone = 10;
pub(crate) const FOCUS: Tone = 11;
pub(crate) const CHOSEN: Tone = 12;
pub(crate) const QUIET: Tone = 13;
pub(crate) const PATCH: Tone = 48;
pub(crate) const BODY: Tone = 56;
/// A graph's nodes have this many shades.
pub(crate) const NODE_SHADES: u8 = 8;
pub(crate) const NODE: Tone = 64;
/// A surface under a graph, which fades out over [`SHADES`].
pub(crate) const GLOW: Tone = 72;
/// What water and land are drawn as where they stand for other ground and habitat.
pub(crate) const FIELD: Tone = 96;
pub(crate) const HABITAT: Tone = 112;
/// Each ramp has this many tones.
pub(crate) const RAMP: u8 = 64;
pub(crate) const SURFACE: Tone = 128;
pub(crate) const RANK: Tone = 192;

const PATCHES: [u32; 6] = [0x1b9e77, 0xe6ab02, 0xcc79a7, 0x882255, 0x999933, 0x6f5bb5];
const BODIES: [u32; 4] = [0x3d85c6, 0x332288, 0x44c4b8, 0xb48ee0];

/// The tone of a patch, numbered from 1.
pub(crate) fn patch(number: usize) -> Tone {
    PATCH + (number.saturating_sub(1) % PATCHES.len()) as u8
}

/// The tone of a body of water. The outside, body 0, has one of its own.
pub(crate) fn body(number: usize) -> Tone {
    BODY + number.checked_sub(1).map_or(0, |inner| 1 + inner % (BODIES.len() - 1)) as u8
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Theme {
    Light,
    Dark,
}

impl Theme {
    pub fn palette(self) -> Vec<Rgba> {
        (0..=Tone::MAX).map(|tone| self.colour(tone)).collect()
    }

    pub fn colour(self, tone: Tone) -> Rgba {
        let pick = |light, dark, alpha| rgba(if self == Self::Light { light } else { dark }, alpha);
        let shade =
            |first: Tone, cheap, costly: Rgba| over(with_alpha(costly, (tone - first) * (255 / (SHADES - 1))), cheap);
        let along = |first: Tone| f64::from(tone - first) / f64::from(RAMP - 1);
        let ramp = |colour: colorous::Color, alpha| [colour.r, colour.g, colour.b, alpha];
        let node = |first: Tone| {
            let share = f64::from(tone - first) / f64::from(NODE_SHADES - 1);
            if self == Self::Light { 0.3 + 0.7 * share } else { 0.9 - 0.75 * share }
        };
        match tone {
            BARRIER => pick(0x3b3d44, 0x6b6470, 255),
            PORTAL => pick(0x8a4fc7, 0xb98bf0, 255),
            PLACE => pick(0x4b2991, 0xf0e0ff, 120),
            HALO => pick(0xffffff, 0x0a1016, 255),
            INK => pick(0x17232e, 0xf2f5f8, 255),
            PAPER => pick(0xffffff, 0x17212b, 255),
            REACHED => pick(0x0f9488, 0x3fd0c0, 85),
            FRONTIER => pick(0xffc933, 0xffd54f, 240),
            CLEARED => pick(0x56606b, 0xc5ccd4, 190),
            ANSWER => pick(0xe03c00, 0xff7a3d, 255),
            FOCUS => pick(0x17232e, 0xffffff, 255),
            CHOSEN => pick(0x00d5ff, 0x00e5ff, 120),
            QUIET => pick(0x586672, 0x9aabb9, 255),
            WATER..LAND => shade(WATER, pick(0xc9e2f2, 0x12304a, 255), pick(0x3671a8, 0x3f86bd, 255)),
            LAND..PATCH => shade(LAND, pick(0xd9c98f, 0x9c9566, 255), pick(0x7d6a30, 0x4a4422, 255)),
            PATCH..BODY => rgba(PATCHES[usize::from(tone - PATCH) % PATCHES.len()], 225),
            BODY..NODE => rgba(BODIES[usize::from(tone - BODY) % BODIES.len()], 190),
            NODE..GLOW => ramp(colorous::GREENS.eval_continuous(node(NODE)), 255),
            GLOW..FIELD if tone - GLOW < SHADES => pick(0xffe23d, 0xc9a91c, 215 - (tone - GLOW) * 14),
            FIELD..HABITAT => shade(FIELD, pick(0xf6f1de, 0x23262a, 255), pick(0x75604c, 0x9a8c7b, 255)),
            HABITAT..SURFACE => shade(HABITAT, pick(0x7fb77e, 0x3f7d4e, 255), pick(0x1f5c33, 0xa5d9a0, 255)),
            SURFACE..RANK => ramp(colorous::VIRIDIS.eval_continuous(1.0 - along(SURFACE)), 232),
            RANK.. if self == Self::Light => ramp(colorous::INFERNO.eval_continuous(0.76 - 0.62 * along(RANK)), 255),
            RANK.. => ramp(colorous::INFERNO.eval_continuous(0.36 + 0.62 * along(RANK)), 255),
            _ => [0; 4],
        }
    }
}

fn rgba(rgb: u32, alpha: u8) -> Rgba {
    (rgb << 8 | u32::from(alpha)).to_be_bytes()
}

pub(crate) fn with_alpha([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

/// One colour laid over another, which is opaque.
pub(crate) fn over(top: Rgba, under: Rgba) -> Rgba {
    let alpha = u32::from(top[3]);
    let mix = |i: usize| ((u32::from(top[i]) * alpha + u32::from(under[i]) * (255 - alpha)) / 255) as u8;
    [mix(0), mix(1), mix(2), 255]
}

/// The tones that the page's script asks for by name.
#[derive(Serialize)]
pub(crate) struct Named {
    pub water: Tone,
    pub land: Tone,
    barrier: Tone,
    portal: Tone,
    place: Tone,
    halo: Tone,
    ink: Tone,
    patch: Tone,
    reached: Tone,
    frontier: Tone,
    answer: Tone,
    chosen: Tone,
}

pub(crate) const NAMED: Named = Named {
    water: WATER,
    land: LAND,
    barrier: BARRIER,
    portal: PORTAL,
    place: PLACE,
    halo: HALO,
    ink: INK,
    patch: PATCH,
    reached: REACHED,
    frontier: FRONTIER,
    answer: ANSWER,
    chosen: CHOSEN,
};
