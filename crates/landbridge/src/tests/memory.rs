//! A job asks its budget for what the manual says, and allocates about that.

use super::jobs::jobs;
use crate::testing::on_one_thread;
use crate::{Control, Error};

const SIDE: usize = 200;

/// The bytes a cell that each job asks for, and how many more it may allocate.
///
/// A budget counts the arrays that grow with the grid. It leaves out the queues, which mostly grow with a search's
/// front and so weigh far more on this small map than on a large one, and the spare room of arrays that double.
const BYTES_A_CELL: [(&str, f64, f64); 18] = [
    ("patches", 2.0, 0.0),
    ("pinch", 26.0, 0.0),
    ("cut", 0.16, 0.3),
    ("loop on bytes", 12.5, 4.0),
    ("loop on floats", 19.5, 7.0),
    ("flow", 36.0, 0.0),
    ("waves", 1.45, 0.5),
    ("jump points", 5.5, 6.0),
    ("swept route", 11.0, 16.0),
    ("route by portals", 10.0, 20.0),
    ("swept distance", 12.0, 0.5),
    ("distance by portals", 13.5, 24.0),
    ("corridor", 16.0, 0.5),
    ("bridge on bytes", 6.0, 1.5),
    ("bridge on floats", 14.0, 9.0),
    ("bridge of three", 15.0, 1.0),
    ("links", 22.5, 6.0),
    ("current", 118.0, 0.0),
];

#[test]
fn the_least_budget_that_a_job_accepts_is_near_what_it_allocates() {
    let a_cell = |bytes: u64| bytes as f64 / (SIDE * SIDE) as f64;
    // Allocations are counted by thread.
    on_one_thread(|| {
        for (job, (name, expected, unasked)) in jobs(SIDE).iter().zip(BYTES_A_CELL) {
            assert_eq!(job.name, name);
            let mut budget = 0;
            let peak = loop {
                let mut outcome = Ok(());
                let allocated =
                    allocation_counter::measure(|| outcome = job.run(&Control::default().max_memory(budget)));
                match outcome {
                    Err(Error::Memory { needed, .. }) if needed > budget => budget = needed,
                    outcome => break outcome.map(|()| a_cell(allocated.bytes_max)).unwrap(),
                }
            };
            let asked = a_cell(budget);
            assert!((asked / expected - 1.0).abs() < 0.1, "{name} asks for {asked} bytes a cell");
            assert!((asked / 2.0..=asked + unasked).contains(&peak), "{name} asks for {asked}, and takes {peak}");
        }
    });
}

#[test]
fn memory_that_is_already_held_counts_against_the_budget() {
    let control = Control::default().max_memory(100).holding(30).holding(20);
    assert_eq!([50, 51].map(|bytes| control.reserve(bytes)), [Ok(()), Err(Error::Memory { needed: 101, budget: 100 })]);
    assert_eq!(Control::default().reserve(u32::MAX.into()), Ok(()));
}
