//! The indices IIC and PC (Pascual-Hortal and Saura 2006; Saura and Pascual-Hortal 2007), and each node's share in them.
//!
//! Each pair is counted once, in the [tree](super::tree) of its heavier node. The tree of a light node then holds only
//! pairs of little weight, and stops sooner where they can no longer matter.

use super::LinkGraph;
use super::adjacency::Adjacency;
use super::nearness::Nearness;
use super::tree::Tree;
use crate::grid::bytes_for;
use crate::network::workers::Jobs;
use crate::{Control, Error, Result, Setting, message};

/// The share of the index that pairs may add up to, and be left out: once beyond the trees, and twice for each node lost.
const NEGLIGIBLE: f64 = 1e-10;
/// The sources are dealt into so many hands, whose sums are added in order, so that threads cannot change them.
const HANDS: usize = 64;
/// About what a node of a tree takes for each of its links, with the losses.
const SECONDS_A_LINK: f64 = 6e-8;

/// Which indices [`importance`] finds.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ImportanceOptions {
    /// For IIC and the components: the links that cost at most this count.
    pub threshold: Option<f64>,
    /// For PC: a link that costs this is crossed with the chance [`probability`](Self::probability).
    pub dispersal: Option<f64>,
    /// Between 0 and 1. It is 0.5 by default.
    pub probability: f64,
    /// Whether to find what each node's loss would cost, which takes most of the time. It is on by default.
    pub losses: bool,
}

impl Default for ImportanceOptions {
    fn default() -> Self {
        Self { threshold: None, dispersal: None, probability: 0.5, losses: true }
    }
}

impl ImportanceOptions {
    /// Sets [`threshold`](Self::threshold).
    pub fn with_threshold(self, threshold: Option<f64>) -> Self {
        Self { threshold, ..self }
    }

    /// Sets [`dispersal`](Self::dispersal).
    pub fn with_dispersal(self, dispersal: Option<f64>) -> Self {
        Self { dispersal, ..self }
    }

    /// Sets [`probability`](Self::probability).
    pub fn with_probability(self, probability: f64) -> Self {
        Self { probability, ..self }
    }

    /// Sets [`losses`](Self::losses).
    pub fn with_losses(self, losses: bool) -> Self {
        Self { losses, ..self }
    }

    /// Refuses a number that is out of its range. [`importance`] does so too.
    pub fn check(&self, control: &Control) -> Result<()> {
        let (name, range, value) = match *self {
            Self { threshold: Some(most), .. } if most.is_nan() || most < 0.0 => ("threshold", "0 or more", most),
            Self { dispersal: Some(cost), .. } if !(cost > 0.0 && cost.is_finite()) => ("dispersal", "above 0", cost),
            Self { probability: it, .. } if !(it > 0.0 && it < 1.0) => ("probability", "between 0 and 1", it),
            _ => return Ok(()),
        };
        Err(control.refusal(message!(Setting::new(name), " must be a number {range}, not {value}")))
    }
}

/// The answer of [`importance`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Importance {
    /// The number of connected components, by the links within the threshold, or by all.
    pub components: usize,
    /// With a threshold, the integral index of connectivity: Conefor's IICnum.
    pub iic: Option<Index>,
    /// With a dispersal cost, the probability of connectivity: Conefor's PCnum. Its root is the equivalent connected area.
    pub pc: Option<Index>,
}

/// The sum, over ordered pairs and each node with itself, of the two weights times how near the two nodes are.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Index {
    /// That sum.
    pub value: f64,
    /// What it loses with each node, if that was asked for.
    pub losses: Option<Vec<Loss>>,
}

/// The percentage of an index that is lost with a node and its links, in the parts of Saura and Rubio (2010).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// The node's pair with itself.
    pub intra: f64,
    /// Its pairs with others.
    pub flux: f64,
    /// What other pairs lose, whose best path went through it.
    pub connector: f64,
}

impl Loss {
    /// Conefor's dIIC or dPC.
    pub fn total(self) -> f64 {
        self.intra + self.flux + self.connector
    }
}

/// How well connected a network is, and how much of that depends on each node.
///
/// Pairs that are too far apart to matter are left out. Together they are under 10<sup>-9</sup> of an index, so no
/// percentage is off by more than 10<sup>-7</sup>. Time is that of a few searches from each node, and space is linear.
///
/// ```
/// use landbridge::{Control, ImportanceOptions, LinkGraph, importance};
///
/// let graph = LinkGraph::new(vec![1.0, 2.0, 1.0], [(0, 1, 1.0), (1, 2, 2.0)])?;
/// let options = ImportanceOptions::default().with_dispersal(Some(1.0));
/// let pc = importance(&graph, &options, &Control::default())?.pc.unwrap();
/// assert!((pc.value - 9.25).abs() < 1e-9);
/// assert!((pc.losses.unwrap()[1].connector - 25.0 / 9.25).abs() < 1e-9);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("Conefor", "IIC", "PC", "dPC", "ECA", "probability of connectivity"))]
pub fn importance(graph: &LinkGraph, options: &ImportanceOptions, control: &Control) -> Result<Importance> {
    options.check(control)?;
    let count = graph.weights.len();
    let control = &control.holding(Adjacency::bytes(count, graph.links.len()) + bytes_for::<[f64; 2 * HANDS]>(count));
    let index = |links: Adjacency, nearness| {
        control.reserve(Tree::bytes(count))?;
        Pairs::new(&graph.weights, &links, nearness, options.losses).index(control)
    };
    let iic = options.threshold.map(|most| {
        let short = graph.links.iter().filter(|link| link.2 <= most);
        index(Adjacency::new(count, short.map(|&(from, to, _)| (from, to, 1.0))), Nearness::ByLinks)
    });
    let iic = iic.transpose()?;
    let pc = options.dispersal.map(|dispersal| {
        let links = Adjacency::new(count, graph.links.iter().copied()).without_needless_links();
        index(links, Nearness::by_chance(dispersal, options.probability))
    });
    let components = graph.components(options.threshold.unwrap_or(f64::INFINITY)).1;
    Ok(Importance { components, iic, pc: pc.transpose()? })
}

struct Pairs<'a> {
    weights: &'a [f64],
    links: &'a Adjacency,
    nearness: Nearness,
    with_losses: bool,
    /// The nodes, heaviest first, and each node's place among them.
    sources: Vec<u32>,
    ranks: Vec<u32>,
    /// For each rank, the weight of all that come after it.
    lighter: Vec<f64>,
    /// The pairs of each node with itself.
    intra: f64,
}

/// For each node, the value of its pairs with others, and what other pairs lose without it.
type Sums = Vec<[f64; 2]>;

impl<'a> Pairs<'a> {
    fn new(weights: &'a [f64], links: &'a Adjacency, nearness: Nearness, with_losses: bool) -> Self {
        let mut sources = Vec::from_iter(0..weights.len() as u32);
        sources.sort_by(|&a, &b| weights[b as usize].total_cmp(&weights[a as usize]));
        let (mut ranks, mut lighter, mut sum) = (vec![0; weights.len()], vec![0.0; weights.len()], 0.0);
        for (rank, &node) in sources.iter().enumerate().rev() {
            (ranks[node as usize], lighter[rank]) = (rank as u32, sum);
            sum += weights[node as usize];
        }
        let intra = weights.iter().fold(0.0, |sum, weight| sum + weight * weight);
        Self { weights, links, nearness, with_losses, sources, ranks, lighter, intra }
    }

    fn index(&self, control: &Control) -> Result<Index> {
        let count = self.weights.len();
        self.warn_if_long(control);
        let jobs = Jobs { stage: "weighing the nodes", count: HANDS.min(count), bytes_a_thread: Tree::bytes(count) };
        let play = |tree: &mut Tree, hand: usize| {
            let mut sums = vec![[0.0; 2]; count];
            for rank in (hand..count).step_by(HANDS) {
                self.add_pairs_of(rank, tree, &mut sums);
                if control.cancelled() {
                    return Err(Error::Cancelled);
                }
            }
            Ok(sums)
        };
        let hands = jobs.run(control, || Tree::new(self.links, self.nearness), play)?;
        let sum_of = |node: usize| [0, 1].map(|part| hands.iter().map(|sums| sums[node][part]).sum::<f64>());
        let sums = Sums::from_iter((0..count).map(sum_of));

        // Each pair is in the sums of both of its nodes.
        let value = self.intra + sums.iter().map(|[flux, _]| flux).sum::<f64>() / 2.0;
        let percent = |part: f64| if value > 0.0 { 100.0 * (part / value) } else { 0.0 };
        let loss = |(weight, [flux, connector]): (&f64, [f64; 2])| Loss {
            intra: percent(weight * weight),
            flux: percent(flux),
            connector: percent(connector),
        };
        Ok(Index { value, losses: self.with_losses.then(|| self.weights.iter().zip(sums).map(loss).collect()) })
    }

    /// What each source may leave out.
    fn negligible(&self) -> f64 {
        NEGLIGIBLE * self.intra / self.weights.len() as f64
    }

    /// Grows the tree of a source's pairs with lighter nodes, in both orders. Tells whether they matter.
    fn grow(&self, rank: usize, tree: &mut Tree) -> bool {
        let source = self.sources[rank];
        let twice = 2.0 * self.weights[source as usize];
        let matters = twice * self.lighter[rank] > self.negligible();
        if matters {
            let reach = self.nearness.reach(self.negligible() / (twice * self.lighter[rank]));
            let is_lighter = |node: u32| self.ranks[node as usize] as usize > rank;
            tree.grow(source, reach, |node| if is_lighter(node) { twice * self.weights[node as usize] } else { 0.0 });
        }
        matters
    }

    fn add_pairs_of(&self, rank: usize, tree: &mut Tree, sums: &mut Sums) {
        if !self.grow(rank, tree) {
            return;
        }
        sums[self.sources[rank] as usize][0] += tree.branches()[0].value_below;
        tree.branches()[1..].iter().for_each(|branch| sums[branch.node as usize][0] += branch.value);
        if self.with_losses {
            tree.note_links();
            for position in 1..tree.branches().len() {
                let branch = tree.branches()[position];
                if branch.value_below > self.negligible() {
                    sums[branch.node as usize][1] += tree.lost_without(position as u32);
                }
            }
        }
    }

    /// Judges the time by the trees of a few sources.
    fn warn_if_long(&self, control: &Control) {
        /// Fewer nodes never take long, whatever their links.
        const FEWEST_SAMPLED: usize = if cfg!(test) { 32 } else { 4096 };
        const SAMPLES: usize = 32;
        let count = self.weights.len();
        if count < FEWEST_SAMPLED || !self.with_losses {
            return;
        }
        let mut tree = Tree::new(self.links, self.nearness);
        let size = |sample| if self.grow(sample * count / SAMPLES, &mut tree) { tree.branches().len() } else { 0 };
        let mean_size = (0..SAMPLES).map(size).sum::<usize>() as f64 / SAMPLES as f64;
        let seconds = mean_size * 2.0 * self.links.link_count() as f64 * SECONDS_A_LINK;
        let remedy = message!(Setting::new("no_importance"), " leaves it out");
        crate::network::warn_if_long(seconds, &format!("the importance of {count} nodes"), remedy, control);
    }
}
