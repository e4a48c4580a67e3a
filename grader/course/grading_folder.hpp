// This file manages the folder that `grade` writes. Each file appears whole or not at all, and none of the
// user's files is lost.
//
// .grader/written has the format's version, and then the digest and name of each file that grader wrote.
// .grader/judged/ has a record of each judgement. These records let a later run resume, and keep a grade from
// changing by chance.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "base/base.hpp"
#include "base/digest.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "problem/judgement.hpp"

namespace grader::course {

/// The methods may be called from many threads.
class GradingFolder {
public:
    /// Makes the folder if it is missing. Throws InputError if the folder cannot be written, is in use, or
    /// was written by a later version.
    explicit GradingFolder(fs::path path);

    /// Writes a file. An existing file that grader did not write is first moved to replaced/.
    void write(const std::string& name, std::string_view content);

    std::optional<problem::Judgement> recall(const Digest& key);
    void remember(const Digest& key, const problem::Judgement& judgement);

    /// Removes the files and records that earlier `grade` commands wrote and this command did not use.
    void finish(Diagnostics& warnings);

private:
    void read_journal();
    bool was_written(const std::string& name, std::string_view content);
    void put_aside(const std::string& name);
    fs::path record_path(const Digest& key);

    fs::path path_;
    Fd lock_;
    Fd journal_;
    std::mutex mutex_;
    std::map<std::string, std::set<std::string>> earlier_digests_;
    std::map<std::string, std::string> digests_;
    std::set<std::string> used_records_;
    std::vector<std::string> replaced_;
};

}  // namespace grader::course
