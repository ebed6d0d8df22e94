//! The idea and the pseudocode of each solver.

mod between;
mod bridge;
mod route;
mod split;

use landbridge::{Algorithm, Terrain};

use super::fact::Topic;
use super::listing::Listing;
use super::{Method, Question};

/// The listing of a run. Where a solver has more than one method, it says which it `chose`, or its topics show it.
pub(super) fn listing(
    question: Question,
    method: Method,
    chose: Option<Algorithm>,
    terrain: &Terrain,
    topics: &[Topic],
) -> Listing {
    let is_plain = method == Method::Plain;
    let jumps = route::Jumps::on(terrain);
    let across = |listing| between::across(listing, terrain.moves().brush.is_wide());
    match (question, chose) {
        (Question::Route, Some(Algorithm::Deque)) => route::deque(jumps),
        (Question::Route, Some(Algorithm::Waves)) => route::waves(),
        (Question::Route, Some(Algorithm::JumpPoints)) => route::jump_points(),
        (Question::Route, Some(Algorithm::AStar)) => route::a_star(),
        (Question::Route, _) if is_plain => route::priority_queue(jumps),
        (Question::Route, _) => route::frontiers(jumps),

        (Question::Cut, _) if is_plain => split::trials(),
        (Question::Cut, _) => split::bodies_of_water(),

        (Question::CutBetween, _) if is_plain => across(between::augmenting_paths()),
        (Question::CutBetween, Some(Algorithm::PushRelabel)) => across(between::push_relabel()),
        (Question::CutBetween, _) => between::separating_loop(),

        _ if topics.contains(&Topic::Compared) => bridge::pairs(),
        _ if topics.contains(&Topic::Met) && is_plain => bridge::three_searches(),
        _ if topics.contains(&Topic::Met) => bridge::links_or_junction(),
        _ if topics.contains(&Topic::Flooded) && is_plain => bridge::one_search(),
        _ if is_plain => bridge::spanning_tree(),
        _ if topics.contains(&Topic::Bounded) => bridge::improved_tree(),
        _ => bridge::rings(),
    }
}
