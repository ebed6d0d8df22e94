//! Writing answers: rasters, tables and features, and putting the files in place all at once.

mod asc;
mod csv;
mod features;
mod geotiff;
mod matrix;
mod npy;
mod outputs;
mod polar;
mod predictor;
mod sidecars;
mod strips;
pub mod temporaries;
#[cfg(test)]
mod tests;

pub use self::csv::write_csv;
pub use self::features::FeatureWriter;
pub use self::outputs::Outputs;
