"""Tries the mutants of cargo-mutants in one build of the engine, where a build for each would take many hours."""
