//! Circuitscape's advanced scenario: one run, from any sources to grounds that may have resistances of their own.

use std::path::PathBuf;

use landbridge::Grounds;

use super::circuitscape::Prepared;
use super::{Inputs, Paths, Settings, Staged};
use crate::questions::current::{Figures, Outcome};
use crate::{Error, Result};

/// What is removed from a node that has both a source and a ground.
#[derive(Clone, Copy, Default)]
struct Removal {
    source: bool,
    ground: bool,
}

const REMOVALS: [(&str, Removal); 4] = [
    ("keepall", Removal { source: false, ground: false }),
    ("rmvsrc", Removal { source: true, ground: false }),
    ("rmvgnd", Removal { source: false, ground: true }),
    ("rmvall", Removal { source: true, ground: true }),
];

pub(super) struct Advanced {
    sources: PathBuf,
    grounds: PathBuf,
    grounds_are_resistances: bool,
    has_unit_currents: bool,
    has_direct_grounds: bool,
    removal: Removal,
}

impl Advanced {
    pub fn read(settings: &mut Settings, paths: &mut Paths) -> Result<Self> {
        Ok(Self {
            sources: paths.input(settings, "source_file")?,
            grounds: paths.input(settings, "ground_file")?,
            grounds_are_resistances: settings.switch("ground_file_is_resistances", true)?,
            has_unit_currents: settings.switch("use_unit_currents", false)?,
            has_direct_grounds: settings.switch("use_direct_grounds", false)?,
            removal: settings.choice("remove_src_or_gnd", &REMOVALS)?.unwrap_or_default(),
        })
    }

    pub fn run(&self, prepared: &Prepared, mut inputs: Inputs) -> Result<Staged> {
        let (mut amperes, mut resistances) = (inputs.values(&self.sources)?, inputs.values(&self.grounds)?);
        amperes.iter_mut().for_each(|value| *value = self.amperes(*value));
        resistances.iter_mut().for_each(|value| *value = self.resistance(*value));
        self.check(prepared, &amperes, &resistances, "")?;
        self.settle_conflicts(prepared, &mut amperes, &mut resistances);
        self.check(prepared, &amperes, &resistances, " once those on one node are removed (remove_src_or_gnd)")?;

        let maps = prepared.maps;
        let (current, voltage) = (maps.map(maps.has_sum, "curmap"), maps.map(maps.has_voltages, "voltmap"));
        let control = &inputs.control.holding(2 * size_of_val(&*amperes) as u64);
        let mut staging = prepared.stage(current.iter().chain(&voltage).cloned().collect(), control)?;
        let run = prepared.circuit.drain(&amperes, Grounds::Resistances(&resistances), control)?;
        drop((amperes, resistances));
        prepared.write_current(&mut staging, current, &run.current)?;
        prepared.write_voltage(&mut staging, voltage, &run.voltage)?;
        let figures = Figures::new(Outcome::Ground { amperes: run.amperes }, Vec::new(), run.residual);
        staging.finish(figures, Some(run.current), inputs.notes)
    }

    /// What a value of the source file puts into its cell.
    fn amperes(&self, value: f64) -> f64 {
        match value {
            _ if value.is_nan() || value == 0.0 => 0.0,
            _ if self.has_unit_currents => 1.0,
            _ => value,
        }
    }

    /// The resistance to the ground that a value of the ground file gives, which is infinite where there is none.
    fn resistance(&self, value: f64) -> f64 {
        let resistance = if self.grounds_are_resistances { value } else { 1.0 / value };
        match resistance {
            _ if !resistance.is_finite() => f64::INFINITY,
            _ if self.has_direct_grounds => 0.0,
            _ => resistance,
        }
    }

    fn check(&self, prepared: &Prepared, amperes: &[f64], resistances: &[f64], when: &str) -> Result<()> {
        let shape = prepared.study.map.shape();
        let is_node = |at: &usize| !prepared.study.terrain().barriers().contains(shape.cell(*at));
        if let Some(at) = (0..shape.size()).filter(|&at| resistances[at] < 0.0).find(is_node) {
            Err(Error::file(&self.grounds, format!("the ground at {} is negative", shape.cell(at))))
        } else if !(0..shape.size()).any(|at| amperes[at] != 0.0 && is_node(&at)) {
            Err(Error::file(&self.sources, format!("the source_file has no source on the habitat{when}")))
        } else if !(0..shape.size()).any(|at| resistances[at].is_finite() && is_node(&at)) {
            Err(Error::file(&self.grounds, format!("the ground_file has no ground on the habitat{when}")))
        } else {
            Ok(())
        }
    }

    /// Settles each node that has both a source and a ground: each polygon, and then each other cell.
    fn settle_conflicts(&self, prepared: &Prepared, amperes: &mut [f64], resistances: &mut [f64]) {
        let mut settle = |node: &[usize]| {
            let fed: f64 = node.iter().map(|&at| amperes[at]).sum();
            if fed == 0.0 || !node.iter().any(|&at| resistances[at].is_finite()) {
                return;
            }
            // As in Circuitscape, a direct ground gives way to a positive source that it would swallow.
            let is_swallowed = !self.removal.source && fed > 0.0 && node.iter().any(|&at| resistances[at] == 0.0);
            for &at in node {
                if self.removal.source {
                    amperes[at] = 0.0;
                }
                if self.removal.ground || is_swallowed {
                    resistances[at] = f64::INFINITY;
                }
            }
        };
        let (shape, barriers) = (prepared.study.map.shape(), prepared.study.terrain().barriers());
        for polygon in prepared.polygons {
            let cells = polygon.cells().filter(|&cell| !barriers.contains(cell));
            settle(&Vec::from_iter(cells.map(|cell| shape.index(cell))));
        }
        (0..shape.size()).for_each(|at| settle(&[at]));
    }
}
