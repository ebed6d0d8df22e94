use landbridge::{Cell, Grid, Terrain};

use super::*;
use crate::{Overlay, Row};

fn noise(side: usize, seed: u64) -> Grid<'static> {
    let mut random = fastrand::Rng::with_seed(seed);
    Grid::new(side, side, (0..side * side).map(|_| random.f64()).collect::<Vec<f64>>()).unwrap()
}

fn surface_report(side: usize) -> String {
    let grid = noise(side, 1);
    let surface = noise(side, 2);
    let terrain = Terrain::builder(&grid).costs_from_values().build(&Default::default()).unwrap();
    let mut scene = Scene::new(&grid, Some(&terrain));
    scene.overlay = Overlay::Surface { name: "cost", layer: &surface };
    report(&scene).unwrap()
}

#[test]
fn noise_is_coarsened_to_the_budget_and_the_page_says_so() {
    let (small, large) = (surface_report(2), surface_report(100));
    assert!((BUDGET / 2..BUDGET + 500).contains(&(large.len() - small.len())), "{}", large.len() - small.len());
    assert_eq!([&small, &large].map(|page| page.contains("given as the range")), [false, true]);
    assert!(!large.contains("past a page"));
}

#[test]
fn a_map_past_the_limit_is_scaled_down_and_the_page_says_so() {
    assert!(surface_report(129).contains("Each square stands for 2 by 2 cells"));
}

#[test]
fn text_stays_text() {
    let hostile = "</script><img src=x>\"";
    let grid = Grid::from_rows(&[[1, 0]]).unwrap();
    let place = (0, 0).into();
    let mut scene = Scene::new(&grid, None);
    (scene.title, scene.command) = (hostile.into(), hostile.into());
    scene.overlay = Overlay::Surface { name: hostile, layer: &grid };
    scene.places.push((hostile.into(), &place));
    scene.figures.push((hostile.into(), hostile.into()));
    scene.table = Some(Table::new(hostile, &[hostile], [Row::new(vec![hostile.into(); 2], [])].into_iter()));
    let page = report(&scene).unwrap();
    assert_eq!((page.matches("</script>").count(), page.matches("<img").count()), (3, 0));
}

#[test]
fn a_long_table_is_cut_short() {
    let grid = Grid::from_rows(&[[1, 0]]).unwrap();
    let mut scene = Scene::new(&grid, None);
    let row = |_| Row::new(vec!["link".into()], [Cell::new(4, 1), Cell::new(2, 3)]);
    scene.table = Some(Table::new("Links", &["link"], (0..1001).map(row)));
    let page = report(&scene).unwrap();
    assert_eq!(page.matches(r#""bounds":[2,1,4,3]"#).count(), 1000);
    assert!(page.contains("The first 1,000 of 1,001."));
}
