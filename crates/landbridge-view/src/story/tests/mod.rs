mod lessons;
mod merging;
