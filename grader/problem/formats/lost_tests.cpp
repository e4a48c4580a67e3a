#include "problem/formats/lost_tests.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>

#include "base/archive_reader.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/formats/program_roles.hpp"
#include "problem/formats/unread_files.hpp"

namespace grader::problem {
namespace {

/// Returns "2.in" for "2.in.gz".
fs::path without_compression(fs::path file) {
    return has_ending(file, " .gz .bz2 .xz .zst .lz4 .lzma .z ") ? file.replace_extension() : file;
}

/// Returns "secret/2" for "secret/2.in.gz".
fs::path without_endings(const fs::path& file) {
    return file.parent_path() / split(file.filename().native(), '.').front();
}

/// Returns the pattern of a file's name, such as "test#" for "secret/Test12.dat".
std::string numbering_of(const fs::path& file) {
    std::string pattern;
    for (const fs::path name = without_endings(file).filename(); const char c : name.native()) {
        if (!is_digit(c) || !pattern.ends_with('#')) pattern += is_digit(c) ? '#' : ascii_lower(c);
    }
    return pattern;
}

/// Holds hashes of the tests' inputs. They distinguish an archive with further tests from a mere copy of the
/// problem, such as the zip that it was unpacked from.
class KnownInputs {
public:
    KnownInputs(const fs::path& folder, const std::vector<TestFiles>& tests) {
        for (const TestFiles& test : tests) {
            if (test.input.empty()) continue;
            const std::string bytes = read_file(folder / test.input);
            largest_ = std::max<Bytes>(largest_, bytes.size());
            hashes_.insert(hash_of(bytes));
        }
    }

    /// Returns the name of the archive's first input that is not known, or "" if there is none.
    std::string first_other_in(const fs::path& archive) const {
        ArchiveReader reader(archive, ArchiveReader::Formats::common);
        while (const auto entry = reader.next()) {
            const fs::path name = without_compression(replace_all(decode_text(entry->name), "\\", "/"));
            const bool is_input =
                is_named_as_input(name) ||
                (numbering_of(name) == "#" && (!name.has_extension() || has_ending(name, " .dat ")));
            if (!is_input || entry->is_folder || entry->link || is_junk_file(name.filename().native()))
                continue;
            // Converting to CRLF at most doubles a file's size. A file of more than twice the largest input
            // is therefore new, and need not be read.
            if (entry->size > 2 * largest_ || !hashes_.contains(hash_of(reader.content()))) return name;
        }
        return "";
    }

private:
    static std::size_t hash_of(const std::string& bytes) {
        return std::hash<std::string>()(with_unix_line_ends(decode_unicode(bytes)));
    }

    std::set<std::size_t> hashes_;
    Bytes largest_ = 0;
};

void check_archives(const fs::path& folder, const std::vector<std::string>& archives,
                    const std::vector<TestFiles>& tests, Diagnostics& diagnostics) {
    if (archives.empty()) return;
    const KnownInputs known(folder, tests);
    constexpr const char* hint = "unpack it, or move it out of the problem";
    for (const std::string& archive : archives) {
        try {
            if (const std::string input = known.first_other_in(folder / archive); !input.empty())
                diagnostics.error(folder / archive, 0,
                                  "holds the test " + in_quotes(input) + ", which would not be judged", hint);
        } catch (const InputError&) {
            diagnostics.error(folder / archive, 0, "may hold tests, and cannot be read", hint);
        }
    }
}

}  // namespace

void report_lost_tests(const fs::path& folder, const std::set<std::string>& unread,
                       const std::vector<TestFiles>& tests, Diagnostics& diagnostics) {
    if (unread.empty()) return;
    std::set<std::string> numberings = {"#", "test#"};
    std::set<fs::path> test_folders;
    std::set<fs::path> known;
    for (const TestFiles& test : tests) {
        if (std::string numbering = numbering_of(test.name); contains(numbering, "#"))
            numberings.insert(std::move(numbering));
        test_folders.insert(fs::path(test.input).parent_path());
        known.insert({test.name, test.input, test.answer, fs::path(test.input).replace_extension()});
    }
    std::vector<std::string> archives;
    std::map<fs::path, std::vector<std::string>> by_stem;
    for (const std::string& file : unread) {
        if (has_ending(without_compression(file), " .zip .kpp .tar .tgz .tbz2 .txz .7z .rar ")) {
            archives.push_back(file);
        } else if (!known.contains(fs::path(file).replace_extension()) &&
                   !is_note_or_program(folder / without_compression(file))) {
            by_stem[without_endings(file)].push_back(file);
        }
    }
    for (const auto& [stem, files] : by_stem) {
        // A lone numbered file in a folder without tests is not reported, because it is more likely a
        // student's file or a tool's.
        const bool is_numbered = numberings.contains(numbering_of(stem)) &&
                                 (files.size() > 1 || test_folders.contains(stem.parent_path()));
        for (const std::string& file : files) {
            const fs::path inner = without_compression(file);
            if (!is_numbered && !is_named_as_input(inner)) continue;
            diagnostics.error(
                folder / file, 0, "looks like part of a test, and would not be judged",
                std::string(inner == file ? "call a test's files NAME.in and NAME.ans" : "unpack it") +
                    ", or move it out of the problem");
        }
    }
    check_archives(folder, archives, tests, diagnostics);
}

}  // namespace grader::problem
