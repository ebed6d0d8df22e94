mod graphs;
mod links;
