//! What every solver owes its caller, whatever the question. Each question's own tests are in its folder.

mod events;
mod jobs;
mod memory;
mod progress;
mod travel;
mod verdicts;
