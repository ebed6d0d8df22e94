//! What every solver owes its caller, whatever the question. Each question's own tests are in its folder.

mod edits;
mod events;
mod jobs;
mod memory;
mod progress;
mod proofs;
mod shortcuts;
mod travel;
mod verdicts;
