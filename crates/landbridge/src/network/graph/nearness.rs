//! How much a pair of nodes counts in an index, by how far apart they are.

#[derive(Debug, Clone, Copy)]
pub(super) enum Nearness {
    /// One over one more than the fewest links, as in IIC.
    ByLinks,
    /// A chance that falls by this rate with each unit of cost, as in PC.
    ByChance { rate: f64 },
}

impl Nearness {
    /// A link that costs `dispersal` is crossed with the chance `probability`.
    pub fn by_chance(dispersal: f64, probability: f64) -> Self {
        // An infinite rate would make no number of a free link.
        Self::ByChance { rate: (-probability.ln() / dispersal).min(f64::MAX) }
    }

    #[inline(always)]
    pub fn at(self, apart: f64) -> f64 {
        match self {
            Self::ByLinks => 1.0 / (1.0 + apart),
            Self::ByChance { rate } => (-rate * apart).exp(),
        }
    }

    /// How far apart a pair may be, and still count for more than `least`.
    pub fn reach(self, least: f64) -> f64 {
        match self {
            Self::ByLinks => 1.0 / least - 1.0,
            Self::ByChance { rate } => -least.ln() / rate,
        }
    }

    /// The share of its nearness that a pair loses when it is `detour` further apart, by how far apart it was.
    #[inline(always)]
    pub fn share_lost(self, detour: f64) -> impl Fn(f64) -> f64 {
        let of_any_pair = if let Self::ByChance { rate } = self { Some(-(-rate * detour).exp_m1()) } else { None };
        move |apart| of_any_pair.unwrap_or_else(|| detour / (1.0 + apart + detour))
    }
}
