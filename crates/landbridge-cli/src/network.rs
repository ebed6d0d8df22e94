//! The flags of `network`.

use std::path::PathBuf;

use clap::Args;
use landbridge_study::Where;
use landbridge_study::questions::{self, Question};

use crate::flags::Common;
use crate::plan::Plan;

const RANKING: &str = "Ranking";

#[derive(Args)]
pub struct Network {
    /// Take these places as the nodes, not the patches; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Vec<Where>,
    /// Link every pair that a path joins, not only neighbours
    #[arg(long)]
    all_pairs: bool,
    /// Leave out the links that cost more than this
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    max_cost: Option<f64>,
    /// In the grid of corridors, keep the cells that add no more than this to a link; the picture then shows them
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    slack: Option<f64>,
    /// Write the nodes and their figures, as .gpkg, .geojson or .csv
    #[arg(long, value_name = "OUTFILE")]
    nodes: Option<PathBuf>,
    /// Write the least cost between every two nodes, as .csv or .npy
    #[arg(long, value_name = "OUTFILE")]
    matrix: Option<PathBuf>,

    /// What a node weighs: its cells (the default), its area in square metres, or the sum of a field of its features
    #[arg(long, value_name = "cells|area|field:NAME", help_heading = RANKING)]
    weight: Option<String>,
    /// Find IIC and the components by the links that cost at most this
    #[arg(long, value_name = "COST", allow_hyphen_values = true, help_heading = RANKING)]
    threshold: Option<f64>,
    /// Find PC and ECA, where a link of this cost is crossed with the chance --probability
    #[arg(long, value_name = "COST", allow_hyphen_values = true, help_heading = RANKING)]
    dispersal: Option<f64>,
    /// That chance; 0.5 by default
    #[arg(long, value_name = "P", allow_hyphen_values = true, help_heading = RANKING)]
    probability: Option<f64>,
    /// Leave out what IIC and PC lose with each node
    #[arg(long, help_heading = RANKING)]
    no_importance: bool,
    /// Leave out the current-flow centrality of nodes and links
    #[arg(long, help_heading = RANKING)]
    no_centrality: bool,

    #[command(flatten)]
    common: Common,
}

impl From<Network> for Plan {
    fn from(flags: Network) -> Self {
        let question = questions::Network {
            at: flags.at,
            all_pairs: flags.all_pairs,
            max_cost: flags.max_cost,
            weight: flags.weight.map(Into::into),
            threshold: flags.threshold,
            dispersal: flags.dispersal,
            probability: flags.probability,
            slack: flags.slack,
            matrix: flags.matrix.is_some(),
            no_centrality: flags.no_centrality,
            no_importance: flags.no_importance,
        };
        let files = [("nodes", flags.nodes), ("matrix", flags.matrix)];
        let extra_outputs = files.into_iter().filter_map(|(name, path)| Some((name, path?))).collect();
        Self { extra_outputs, ..Self::new(flags.common, Question::Network(question)) }
    }
}
