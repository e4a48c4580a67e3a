#include "problem/package/hand_in.hpp"

#include <algorithm>
#include <set>

#include "base/archive.hpp"
#include "base/archive_reader.hpp"
#include "base/named_files.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

void refuse_link_to_secrets(const fs::path& path, const fs::path& real, const Package& package) {
    const fs::path typed = normal_path(path);
    if (typed == real) return;
    const bool leaves_its_folder =
        fs::is_symlink(typed) && !is_within(real, fs::canonical(typed.parent_path()));
    const auto holds_it = [&](const fs::path& secret) {
        return is_within(real, fs::weakly_canonical(secret));
    };
    if (leaves_its_folder || std::ranges::any_of(package.private_paths(), holds_it)) {
        throw InputError(path, "is a link that leaves its folder, or leads into the problem",
                         "give the file itself");
    }
}

/// Adds the hidden files, packages of Node and empty folders that the submission's files name.
class NamedFileAdder {
public:
    explicit NamedFileAdder(Files& files) : files_(files) {
        for (const File& file : files) taken_.insert(file.name);
    }

    /// `offer_all` calls `offer` for all that the submission holds.
    template <class OfferAll>
    void add(OfferAll offer_all) {
        for (std::size_t read = 0, round = 0; read < files_.size() && round < longest_chain_of_names;
             ++round) {
            for (; read < files_.size(); ++read) {
                const File& file = files_[read];
                // The list of a package's own tools would bring in nearly every other package.
                if (!file.name.ends_with(".json")) named_.add_names_in(file.name, file.content);
            }
            offer_all();
        }
        for (const std::string& folder : folders_) {
            const auto inner = taken_.lower_bound(folder);
            if ((inner == taken_.end() || !inner->starts_with(folder)) && files_.size() < max_files)
                files_.push_back({folder + folder_placeholder, false, ""});
        }
    }

    /// False if nothing beneath it is wanted.
    template <class Read>
    bool offer(const std::vector<std::string>& parts, bool is_folder, Bytes size, Read read) {
        const auto hidden = std::ranges::find_if(parts, is_given_only_if_named);
        const std::vector<std::string> visible(parts.begin(), hidden);
        if ((is_folder || hidden != parts.end()) && !visible.empty() && named_.has(visible.back()) &&
            named_.covers(visible))
            folders_.insert(join(visible, "/") + "/");
        if (!named_.covers(parts)) return false;
        if (is_folder || hidden == parts.end() || size > room_ || files_.size() >= max_files) return true;
        if (const std::string name = join(parts, "/"); taken_.insert(name).second) {
            room_ -= size;
            files_.push_back({name, false, read()});
        }
        return true;
    }

private:
    static constexpr std::size_t max_files = 4'000;

    Files& files_;
    NamedFiles named_;
    std::set<std::string> taken_;
    std::set<std::string> folders_;
    Bytes room_ = 32 * MiB;
};

void add_named_files_of_folder(Files& files, const fs::path& folder, const PathTest& is_secret) {
    NamedFileAdder adder(files);
    const auto offer = [&](const fs::path& path, const std::vector<std::string>& parts, bool is_folder) {
        if (!parts.empty() && (is_secret(path) || (is_tools_folder(path) && parts.back() != "node_modules")))
            return false;
        return adder.offer(parts, is_folder, is_folder ? 0 : fs::file_size(path),
                           [&] { return read_file(path); });
    };
    try {
        adder.add([&] { walk_submission(folder, {}, offer); });
    } catch (const std::system_error& error) {
        throw InputError(folder, "cannot be read: " + error.code().message());
    }
}

/// The folder that `read_archive` dropped from the names, of which `file` is one.
std::string wrapper_in_zip(const fs::path& path, const File& file) {
    std::set<std::string> wrappers;
    ArchiveReader zip(path, ArchiveReader::Formats::zip);
    while (const auto entry = zip.next()) {
        if (("/" + entry->name).ends_with("/" + file.name) && !entry->name.starts_with("__MACOSX/"))
            wrappers.insert(entry->name.substr(0, entry->name.size() - file.name.size()));
    }
    return wrappers.empty() ? "" : *wrappers.begin();
}

void add_named_files_of_zip(Files& files, const fs::path& path) {
    const std::string wrapper = wrapper_in_zip(path, files.front());
    NamedFileAdder adder(files);
    adder.add([&] {
        ArchiveReader zip(path, ArchiveReader::Formats::zip);
        while (const auto entry = zip.next()) {
            if (entry->link || !entry->name.starts_with(wrapper)) continue;
            std::string name = entry->name.substr(wrapper.size());
            const bool is_folder = name.ends_with('/');
            if (is_folder) name.pop_back();
            if (is_safe_relative_path(name))
                adder.offer(split(name, '/'), is_folder || entry->is_folder, entry->size,
                            [&] { return zip.content(); });
        }
    });
}

}  // namespace

runner::Submission read_hand_in(const fs::path& path, const Package& package, const fs::path& package_path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) return read_submission(path);
    if (!is_within(normal_path(path), normal_path(package_path))) refuse_link_to_secrets(path, real, package);
    // A package's own example may link to files outside its folder, as nobody else's submission may.
    for (const Example& example : package.examples) {
        if (fs::equivalent(path, example.source.paths.front(), error))
            return ProgramSource{path, {path}, package.constants}.read();
    }
    if (!fs::is_directory(real)) {
        runner::Submission submission = read_submission(path);
        if (is_archive_name(path)) add_named_files_of_zip(submission.files, path);
        return submission;
    }

    std::set<fs::path> secrets = {fs::canonical(package_path)};
    for (const TestCase& test : package.problem.tests) {
        for (const DataFile* file : {&test.input, &test.answer})
            secrets.insert(fs::canonical(file->path(), error));
    }
    const auto is_secret = [&](const fs::path& inner) {
        // A link to one of them is not left out quietly, but refused like any other that leaves the folder.
        const fs::path target = fs::canonical(inner, error);
        return !error && secrets.contains(target) && is_within(target, real);
    };
    runner::Submission submission = read_submission(path, is_secret);
    if (!secrets.contains(real)) add_named_files_of_folder(submission.files, real, is_secret);
    return submission;
}

}  // namespace grader::problem
