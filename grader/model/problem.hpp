#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/blob.hpp"
#include "base/rational.hpp"
#include "base/units.hpp"
#include "model/submission.hpp"

namespace grader {

/// What a checker, compiler or generator may use.
struct ToolLimits {
    Duration time = std::chrono::seconds(60);
    Bytes memory = 2 * GiB;
    Bytes output = 8 * MiB;
};

struct Limits {
    Duration time = std::chrono::seconds(2);
    Bytes memory = 2 * GiB;
    /// Unset: 8 MiB, or twice a test's answer if that is more.
    std::optional<Bytes> output{};
    std::optional<Bytes> code{};
    ToolLimits compilation{};
    ToolLimits validation{};
};

/// A test's input or answer, which is read only when it is needed.
class DataFile {
public:
    /// One that is still to be generated.
    DataFile() = default;
    /// With `decode`, the file is read as text that was saved as UTF-16 or with a byte-order mark.
    explicit DataFile(std::filesystem::path path, bool decode = false)
        : path_(std::move(path)), decode_(decode) {}
    explicit DataFile(Blob content) : content_(std::move(content)) {}

    bool exists() const { return content_ || !path_.empty(); }
    /// Empty for one that is in memory.
    const std::filesystem::path& path() const { return path_; }
    Blob read() const;

private:
    std::filesystem::path path_;
    bool decode_ = false;
    std::optional<Blob> content_;
};

struct TestCase {
    std::string name;
    /// An index into Problem::groups.
    std::size_t group = 0;
    DataFile input{};
    DataFile answer{};
    std::vector<std::string> arguments{};
    std::vector<std::string> output_validator_arguments{};
    /// By the validator's name; under the empty name, for all of them.
    std::map<std::string, std::vector<std::string>> input_validator_arguments{};
};

enum class Aggregation { pass_fail, sum, min };

struct TestGroup {
    std::string name;
    /// An index into Problem::groups; unset for the root.
    std::optional<std::size_t> parent{};
    Aggregation aggregation = Aggregation::pass_fail;
    /// Unset: unbounded.
    std::optional<Rational> max_score{};
    /// Earlier groups that must be passed whole for this one to count.
    std::vector<std::size_t> required{};
};

struct Problem {
    /// The name of its folder or archive.
    std::string name;
    Limits limits{};
    bool is_scored = false;
    bool allows_file_writing = true;
    /// In the order of judging.
    std::vector<TestCase> tests{};
    /// The root comes first, and every group before those inside it.
    std::vector<TestGroup> groups{TestGroup{}};
    /// Unset: the default output validator.
    std::optional<Submission> checker{};
};

/// Whether `name` or a folder above it matches `pattern`, in which "*" stands for any text within one part.
bool is_selected_by(const std::string& name, const std::string& pattern);

}  // namespace grader
