// This file reads Blackboard's download of an assignment. Blackboard adds a text file to each attempt, called
// a receipt here, which states whose attempt it is and what its files were called.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "course/downloads/layout_detection.hpp"
#include "course/downloads/platform_name.hpp"

namespace grader::course {

/// Reads "Homework 1_jdoe_attempt_2026-10-05-23-59-00_sum.py", or that attempt's receipt, which ends in
/// "-00.txt" and has no `file`. The claim's id is "Homework 1_jdoe", since only the receipt tells where the
/// title ends.
std::optional<PlatformName> read_blackboard_name(std::string_view name);

class BlackboardReceipts {
public:
    /// Throws InputError about `path` if a student's login cannot be separated from the assignment's title,
    /// or if several assignments are mixed.
    BlackboardReceipts(const TopEntries& tops, const fs::path& path);

    /// `name` is a file's name in the download, and `read` is the result of parsing it. Adds the login, the
    /// student's name and the file's original name to `read`.
    void complete(const std::string& name, PlatformName& read) const;
    /// Returns whether the attempt has files. If it has none, the student typed a text, which is in the
    /// receipt.
    bool has_files(const PlatformName& read) const {
        return with_files_.contains({read.claim.id, read.serial});
    }

private:
    void read_receipt(const std::string& owner, const ListedFile& receipt);
    std::string title_in(const std::string& owner, const fs::path& path) const;

    /// The keys of these two members are the title and the login, joined as in the files' names.
    std::map<std::string, Claim> claims_;
    std::set<std::pair<std::string, std::uint64_t>> with_files_;
    std::set<std::string> titles_;
    std::map<std::string, std::string> original_names_;
};

}  // namespace grader::course
