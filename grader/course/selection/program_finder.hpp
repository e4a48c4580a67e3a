// The programs among a student's files, and which of several is the one that is meant.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/versions.hpp"

namespace grader::course {

class ProgramFinder {
public:
    ProgramFinder(const FileKinds& kinds, Platform platform) : kinds_(kinds), platform_(platform) {}

    /// Null unless it is a source that could be read.
    const runner::Recipe* language(const HandedFile& file) const;
    bool may_start(const HandedFile& file) const;

    /// The file that each program starts in. Where no source has a main function, one of each language stands
    /// for its program.
    HandedFiles among(const HandedFiles& files) const;

    /// `start`, the sources of `pool` that it names directly or through one another, and the data that they
    /// name.
    HandedFiles used_by(const HandedFile& start, const HandedFiles& pool) const;

    /// Without starter code, duplicates, earlier uploads and what the student put aside.
    HandedFiles narrowed(HandedFiles starts, const Task& task) const;

    /// Those whose names suggest most that they are meant. That proves nothing.
    HandedFiles likeliest(HandedFiles starts, const Task& task) const;

    /// Whether `other` could be the solution as well as `chosen`. One that reads no input could not, beside
    /// one that does.
    static bool could_be_meant(const HandedFile& other, const HandedFile& chosen);

    /// Whether a file that cannot be read may well have come in place of `start`.
    bool may_replace(const HandedFile& faulty, const HandedFile& start, const Task& task) const;

private:
    bool is_later_upload(const HandedFile& file, const HandedFile& other, const Task& task) const;
    HandedFiles starts_in_one_language(const HandedFiles& sources) const;

    const FileKinds& kinds_;
    Platform platform_;
};

}  // namespace grader::course
