// This file makes a solution's mutants, each of which is the solution with one small fault put in.
#pragma once

#include "authoring/mutate/mutate.hpp"

namespace grader::authoring {

/// Returns the mutations in the order in which they are tried. The kinds take turns, and each kind is spread
/// over the source, so that a short run is a fair sample. Throws InputError for a language that cannot be
/// mutated.
std::vector<Mutation> mutations_in_turn(const runner::Submission& solution,
                                        const runner::Languages& languages);

struct Mutant {
    runner::Submission source;
    /// This describes the mutant in case it passes every test.
    Survivor survivor;
};

Mutant mutant_of(runner::Submission solution, const Mutation& mutation, judge::Observer& observer);

/// Puts the survivors in the order of their files and lines.
void sort_survivors(MutationReport& report);

}  // namespace grader::authoring
