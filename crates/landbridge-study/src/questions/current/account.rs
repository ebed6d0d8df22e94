//! A current map for a client: its account and its headline figures.

use landbridge::CurrentMode;
use landbridge_view::words::counted;

use super::outcome::shown;
use super::{Figures, Found, Outcome};
use crate::report::{Account, Terms, count, no_path_for_client, sentence};

const READING: &str = "The map is taken as an electric circuit, with each cell's cost as its resistance. Current stands \
                       for the movement of animals that wander, and yellow shows where most of it passes.";
const CERTAINTY: &str =
    "The circuit is solved to five digits or more, so the map is as good as the costs that were given.";

impl Found {
    pub(super) fn account_in(&self, terms: &Terms) -> Account {
        let (figures, places) = (&self.figures, counted(self.figures.places.len(), "place"));
        let ends = figures.places.as_slice().try_into().ok();
        let flow = match (&figures.outcome, ends) {
            (Outcome::Pair { corridor_cells, .. }, Some(ends)) => {
                let within = if corridor_cells.is_some() { "within the least-cost corridor " } else { "" };
                format!("{within}from {}", Terms::ends(ends, "to"))
            }
            (Outcome::Places { mode: CurrentMode::Pairs, .. }, _) => format!("between each two of {places}"),
            (Outcome::Places { .. }, _) => format!("between each of {places} and all the others"),
            (Outcome::Windows { options, .. }, _) => {
                format!("in all directions, within {}", counted(options.radius, "cell"))
            }
            _ => "from the sources to the ground".into(),
        };
        let account =
            Account::new("Current flow", format!("Where does movement flow {flow}, and where does it crowd?"));
        if let (Outcome::Pair { resistance: None, .. }, Some(ends)) = (&figures.outcome, ends) {
            return account.failed(no_path_for_client(ends, terms, None));
        } else if let Some(why) = figures.window_note(terms.study.map.shape(), ["the radius", "block"]) {
            return account.failed(sentence(why));
        }
        let worst = self.crowded_cells(terms.study).ok().and_then(|cells| cells.first().copied());
        let worst = worst.map(|(cell, _)| format!(" It crowds most in row {}, column {}.", cell.row, cell.col));
        let account = account.found(format!("{READING}{}", worst.unwrap_or_default()), CERTAINTY);
        match figures.pairs().filter(|(_, ohms)| ohms.is_infinite()).count() {
            0 => account,
            apart => account.failed(format!(
                "No current flows in {}, which barriers or missing data keep apart.",
                counted(apart, "pair")
            )),
        }
    }
}

impl Figures {
    pub(super) fn headline(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let mut figures = match &self.outcome {
            Outcome::Pair { resistance: None, .. } => return vec![("result", "not joined".into())],
            Outcome::Pair { resistance: Some(ohms), corridor_cells } => {
                let corridor = corridor_cells.map(|cells| ("corridor", terms.area(cells as f64)));
                [("effective resistance", format!("{} ohms", shown(*ohms)))].into_iter().chain(corridor).collect()
            }
            Outcome::Places { mode: CurrentMode::Pairs, .. } => {
                let joined = self.pairs().filter(|(_, ohms)| ohms.is_finite()).count();
                let pairs = format!("{} of {}", count(joined), count(self.pairs().count()));
                vec![("places", count(self.places.len())), ("pairs joined", pairs)]
            }
            Outcome::Places { .. } => vec![("places", count(self.places.len()))],
            Outcome::Ground { amperes } => vec![("current to the ground", format!("{} A", shown(*amperes)))],
            Outcome::Windows { count: windows, options } => vec![
                ("windows", count(*windows)),
                ("radius", counted(options.radius, "cell")),
                ("block", counted(options.block | 1, "cell")),
            ],
        };
        figures.extend(self.max.map(|max| ("greatest current", format!("{} A", shown(max)))));
        figures
    }
}
