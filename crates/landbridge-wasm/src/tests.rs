use landbridge::Cell;
use landbridge_study::{Method, Options};
use serde_json::json;

use crate::board::{Board, Goal, WATER};
use crate::outcome::{lesson, solve};
use crate::puzzle::{Grade, Puzzle};
use crate::random::randomise;
use crate::reading::{Reading, read};
use crate::{address, spelling};

const GOALS: [Goal; 5] = [Goal::Join, Goal::Places, Goal::Route, Goal::Split, Goal::Separate];
const EFFORT: u32 = 10;

fn pasted(text: &str, options: serde_json::Value) -> Result<Reading, String> {
    let options: Options = serde_json::from_value(options).unwrap();
    read("pasted", text.into(), options).map_err(|error| spelling::for_reading(&error.message()))
}

/// With its ends in corners: A and B in opposite ones.
fn board(goal: Goal, text: &str) -> Board {
    let Reading { rows, cols, values, costs, .. } = pasted(text, json!({})).unwrap();
    let ends = [[0, 0], [rows - 1, cols - 1], [rows - 1, 0]];
    Board { goal, diagonals: false, max_jumps: None, rows, cols, ends, values, costs }
}

fn random_board(goal: Goal, rows: usize, cols: usize, seed: u64) -> Board {
    let (values, costs) = (vec![WATER; rows * cols], vec![1.0; rows * cols]);
    let diagonals = seed.is_multiple_of(3);
    randomise(Board { goal, diagonals, max_jumps: None, rows, cols, ends: [[0, 0]; 3], values, costs }, seed)
}

fn markable_cells(board: &Board) -> Vec<Cell> {
    let all = (0..board.values.len()).map(|index| Cell::new(index / board.cols, index % board.cols));
    all.filter(|&cell| board.is_markable(cell)).collect()
}

#[test]
fn each_goal_asks_its_own_question() {
    let costs = GOALS.map(|goal| solve(&board(goal, "[[1,1,1],[1,0,1],[1,1,1]]"), 0).unwrap().cost);
    assert_eq!(costs, [0.0, 0.0, 0.0, 2.0, 2.0].map(Some));
    let costs = GOALS.map(|goal| solve(&board(goal, "[[1,0,0],[0,0,1]]"), 0).unwrap().cost);
    assert_eq!(costs, [2.0, 2.0, 2.0, 0.0, 0.0].map(Some));
}

#[test]
fn a_route_gives_its_jumps_and_a_cut_refuses_portals() {
    let grid = "[[1,2,-1],[-1,-1,-1],[2,0,1]]";
    let route = solve(&board(Goal::Route, grid), 0).unwrap();
    assert_eq!((route.cost, route.jumps), (Some(1.0), vec![[[0, 1], [2, 0]]]));
    assert_eq!(solve(&Board { max_jumps: Some(0), ..board(Goal::Route, grid) }, 0).unwrap().cost, None);
    assert!(solve(&board(Goal::Split, grid), 0).unwrap_err().to_string().contains("no portals"));
}

#[test]
fn portals_that_share_a_corner_are_a_jump_apart_unless_moves_are_diagonal() {
    for diagonals in [false, true] {
        let route = solve(&Board { diagonals, ..board(Goal::Route, "[[2,0],[0,2]]") }, 0).unwrap();
        assert_eq!((route.moves.len(), route.jumps.len()), if diagonals { (1, 0) } else { (0, 1) });
    }
}

#[test]
fn each_goal_has_two_lessons() {
    for goal in GOALS {
        let board = random_board(goal, 8, 11, 1);
        let [plain, fast] = [Method::Plain, Method::Fast].map(|method| lesson(&board, method, 0).unwrap());
        assert!(plain.contains("id=\"pseudocode\"") && plain != fast, "{goal:?}");
    }
}

#[test]
fn a_statement_gives_its_ends_and_portals() {
    let reading = pasted("grid = [[1,0,-1],[0,7,0]], start = [0,0], target = [1,2]", json!({})).unwrap();
    assert_eq!((reading.values, reading.start, reading.target), (vec![1, 0, -1, 0, 7, 0], Some([0, 0]), Some([1, 2])));
    assert!(reading.notes[0].contains("read as portals"));
}

#[test]
fn a_legend_gives_costs_and_portals() {
    let legend = json!({"read": {"maze": true, "legend": "~=5,a=portal,b=portal"}});
    let reading = pasted("S~ab\n#baE", legend).unwrap();
    assert_eq!((&reading.values[..2], reading.costs[1], reading.values[4]), (&[0, 0][..], 5.0, -1));
    let [a, b, other_b, other_a] = [2, 3, 5, 6].map(|index| reading.values[index]);
    assert!(a == other_a && b == other_b && a != b && a.min(b) >= 2);
}

#[test]
fn refusals_name_the_fields_of_the_page_and_its_limits() {
    assert!(pasted("[[41,11]]", json!({})).unwrap_err().contains("“land”"));
    assert_eq!(pasted("[[41,11]]", json!({"land": "41"})).unwrap().values, [1, 0]);
    assert!(pasted(&"10\n".repeat(601), json!({})).unwrap_err().contains("at most 600 by 600"));
    assert!(pasted(&"1".repeat(8_000_001), json!({})).unwrap_err().contains("over 8 MB"));
}

#[test]
fn an_address_gives_back_its_board_and_no_damaged_one_gives_another() {
    let board = random_board(Goal::Route, 9, 14, 1);
    let code = address::encode(&board).unwrap();
    assert_eq!(address::decode(&code).unwrap(), board);
    for at in 0..code.len() {
        for damaged in [code[..at].to_owned(), format!("{}A{}", &code[..at], &code[at + 1..])] {
            assert!(address::decode(&damaged).ok().is_none_or(|decoded| decoded == board), "{damaged}");
        }
    }
}

#[test]
fn an_address_from_an_impossible_board_is_refused() {
    let good = board(Goal::Join, "[[1,0]]");
    let faulty = [
        Board { rows: 2, ..good.clone() },
        Board { ends: [[0, 0], [0, 2], [0, 0]], ..good.clone() },
        Board { values: vec![1, -2], ..good.clone() },
        Board { costs: vec![1.0, -1.0], ..good.clone() },
    ];
    for board in faulty {
        assert!(address::decode(&address::encode(&board).unwrap()).is_err(), "{board:?}");
    }
}

#[test]
fn random_boards_of_any_size_are_valid_and_have_something_to_do() {
    for (goal, seed) in GOALS.into_iter().flat_map(|goal| (0..5).map(move |seed| (goal, seed))) {
        for (rows, cols) in [(1, 1), (1, 7), (256, 2), (14, 20)] {
            let board = random_board(goal, rows, cols, seed);
            assert_eq!(Board::parse(&json!(board).to_string()).unwrap(), board);
        }
        assert!(solve(&random_board(goal, 14, 20, seed), 0).unwrap().cost > Some(0.0), "{goal:?} {seed}");
    }
}

#[test]
fn of_all_sets_of_marks_the_cheapest_that_work_are_graded_optimal() {
    let grids = [
        (Goal::Join, "[[1,0,0,1],[0,0,-1,0],[0,1,0,0]]"),
        (Goal::Places, "[[1,0,0,1],[0,0,-1,0],[0,1,0,1]]"),
        (Goal::Route, "[[0,0,2,0],[0,-1,-1,0],[1,0,2,0]]"),
        (Goal::Split, "[[1,1,1],[1,1,1],[0,1,1]]"),
        (Goal::Separate, "[[1,1,1,0],[1,1,1,1],[0,1,1,1]]"),
    ];
    for (goal, grid) in grids {
        let mut board = board(goal, grid);
        board.costs[1] = 2.5;
        let (choices, best) = (markable_cells(&board), solve(&board, EFFORT).unwrap().cost.unwrap());
        let puzzle = Puzzle::new(board, EFFORT).unwrap();
        let verdicts = Vec::from_iter((0..1 << choices.len()).map(|set: u32| {
            let marks = (0..choices.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| choices[bit]);
            puzzle.judge(&Vec::from_iter(marks)).unwrap()
        }));
        for grade in [Grade::Unfinished, Grade::Works, Grade::Optimal] {
            assert!(verdicts.iter().any(|verdict| verdict.grade == grade), "{goal:?} {grade:?}");
        }
        for verdict in verdicts.iter().filter(|verdict| verdict.grade != Grade::Unfinished) {
            assert!(verdict.cost >= best, "{goal:?} {verdict:?}");
            assert_eq!(verdict.grade == Grade::Optimal, verdict.cost == best, "{goal:?} {verdict:?}");
        }
    }
}

#[test]
fn hints_lead_from_any_marks_to_a_best_answer() {
    for (goal, seed) in GOALS.into_iter().flat_map(|goal| (0..12).map(move |seed| (goal, seed))) {
        let board = random_board(goal, 8, 11, seed);
        let mut marks = fastrand::Rng::with_seed(seed).choose_multiple(markable_cells(&board), seed as usize);
        let mut puzzle = Puzzle::new(board, seed as u32 % 2 * EFFORT).unwrap();
        for _ in 0..60 {
            let Some([row, col]) = puzzle.hint(&marks).unwrap().cell else { continue };
            match marks.iter().position(|&mark| mark == Cell::new(row, col)) {
                Some(position) => drop(marks.remove(position)),
                None => marks.push(Cell::new(row, col)),
            }
        }
        assert!(matches!(puzzle.judge(&marks).unwrap().grade, Grade::Optimal | Grade::Unbeaten), "{goal:?} {seed}");
    }
}

#[test]
fn hints_keep_to_the_best_answer_that_the_user_began() {
    for (begun, rest) in [([0, 1], [0, 2]), ([1, 0], [1, 1])] {
        let mut puzzle = Puzzle::new(board(Goal::Join, "[[1,0,0],[0,0,1]]"), EFFORT).unwrap();
        let marks = crate::board::cells(vec![begun]);
        assert_eq!(puzzle.hint(&marks).unwrap().cell, None);
        assert!(puzzle.hint(&marks).unwrap().text.contains("costs 2"));
        assert!([Some(rest), Some([1, 1])].contains(&puzzle.hint(&marks).unwrap().cell));
    }
}

#[test]
fn an_unproven_join_is_not_called_optimal() {
    let boards = (0..20).map(|seed| random_board(Goal::Join, 30, 30, seed));
    let (board, best) = boards
        .map(|board| (solve(&board, 0).unwrap(), board))
        .find_map(|(best, board)| (!best.optimal).then_some((board, best)))
        .unwrap();
    let verdict = Puzzle::new(board, 0).unwrap().judge(&crate::board::cells(best.cells)).unwrap();
    assert_eq!(verdict.grade, Grade::Unbeaten);
}
