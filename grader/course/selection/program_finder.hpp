// This file finds the programs among a student's files, and narrows them down to the program that is meant.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/versions.hpp"

namespace grader::course {

class ProgramFinder {
public:
    ProgramFinder(const FileKinds& kinds, Platform platform) : kinds_(kinds), platform_(platform) {}

    /// Returns null unless the file is a source that could be read.
    const runner::Recipe* language(const HandedFile& file) const;
    bool may_start(const HandedFile& file) const;

    /// Returns the entry file of each program. If no source has a main function, one source of each language
    /// stands for its program.
    HandedFiles among(const HandedFiles& files) const;

    /// Returns `start`, the sources of `pool` that it mentions directly or through other sources, and the
    /// data files that these sources mention.
    HandedFiles used_by(const HandedFile& start, const HandedFiles& pool) const;

    /// Drops starter code, duplicates, earlier uploads, and files that the student put aside.
    HandedFiles narrowed(HandedFiles starts, const Task& task) const;

    /// Returns the programs whose names suggest most strongly that they are meant. A name proves nothing, so
    /// the caller must still set Choice::doubt.
    HandedFiles likeliest(HandedFiles starts, const Task& task) const;

    /// Returns whether `other` is as plausible a solution as `chosen`. It is not if `chosen` reads input and
    /// `other` does not.
    static bool could_be_meant(const HandedFile& other, const HandedFile& chosen);

    /// Returns whether an unreadable file may have been handed in to replace `start`.
    bool may_replace(const HandedFile& faulty, const HandedFile& start, const Task& task) const;

private:
    bool is_later_upload(const HandedFile& file, const HandedFile& other, const Task& task) const;
    HandedFiles starts_in_one_language(const HandedFiles& sources) const;

    const FileKinds& kinds_;
    Platform platform_;
};

}  // namespace grader::course
