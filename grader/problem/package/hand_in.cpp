#include "problem/package/hand_in.hpp"

#include <algorithm>
#include <set>

#include "base/archive.hpp"
#include "base/archive_reader.hpp"
#include "base/named_files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "runner/language/notebook.hpp"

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

constexpr Bytes room_for_named_files = 32 * MiB;

/// Returns whether the file is a document, which is not searched for file names. A README that mentions
/// ".env" does not make the program read that file, and a package.json would bring in nearly every other Node
/// package.
bool is_document(const fs::path& name) {
    return ascii_lower(name.stem().native()) == "readme" ||
           contains(" .json .md .rst .txt .html .pdf .log ",
                    " " + ascii_lower(name.extension().native()) + " ");
}

/// Adds the hidden files, Node packages and empty folders that the submission's files mention.
class NamedFileAdder {
public:
    explicit NamedFileAdder(Files& files, Bytes room = room_for_named_files) : files_(files), room_(room) {
        for (const File& file : files) taken_.insert(file.name);
    }

    /// Returns whether a named file was left out for lack of room.
    bool has_overflowed() const { return has_overflowed_; }

    /// Adds the files that the sources mention, and then the files that the added files mention. `offer_all`
    /// must call offer() for every file and folder of the submission.
    template <class OfferAll>
    void add(OfferAll offer_all) {
        for (std::size_t read = 0, round = 0; read < files_.size() && round < longest_chain_of_names;
             ++round) {
            for (; read < files_.size(); ++read) {
                const File& file = files_[read];
                if (!is_document(file.name)) named_.add_names_in(file.name, file.content);
            }
            offer_all();
        }
        for (const std::string& folder : folders_) {
            const auto inner = taken_.lower_bound(folder);
            if ((inner == taken_.end() || !inner->starts_with(folder)) && files_.size() < max_files)
                files_.push_back({folder + folder_placeholder, false, ""});
        }
    }

    /// Takes the file or folder at `parts` if the sources mention it. Returns false if nothing beneath that
    /// path is wanted.
    template <class Read>
    bool offer(const std::vector<std::string>& parts, bool is_folder, Bytes size, Read read) {
        const auto hidden = std::ranges::find_if(parts, is_given_only_if_named);
        const std::vector<std::string> visible(parts.begin(), hidden);
        if ((is_folder || hidden != parts.end()) && !visible.empty() && named_.has(visible.back()) &&
            named_.covers(visible))
            folders_.insert(join(visible, "/") + "/");
        if (!named_.covers(parts)) return false;
        const std::string name = join(parts, "/");
        if (is_folder || hidden == parts.end() || !taken_.insert(name).second) return true;
        if (size > room_ || files_.size() >= max_files) {
            has_overflowed_ = true;
        } else {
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
    Bytes room_;
    bool has_overflowed_ = false;
};

void add_named_files_of_folder(Files& files, const fs::path& folder, const PathTest& is_secret) {
    NamedFileAdder adder(files);
    const auto offer = [&](const fs::path& path, const std::vector<std::string>& parts, bool is_folder) {
        if (is_secret && is_secret(path)) return false;
        if (!parts.empty() && is_generated_folder(path) && parts.back() != "node_modules") return false;
        return adder.offer(parts, is_folder, is_folder ? 0 : fs::file_size(path),
                           [&] { return read_file(path); });
    };
    try {
        adder.add([&] { walk_submission(folder, {}, offer); });
    } catch (const std::system_error& error) {
        throw InputError(folder, "cannot be read: " + error.code().message());
    }
}

/// Returns an entry's name as read_archive() spells it.
std::string normal_entry_name(const ArchiveReader::Entry& entry) {
    std::string name = replace_all(decode_file_names({entry.name}).front(), "\\", "/");
    while (name.starts_with("./")) name.erase(0, 2);
    return name;
}

/// Returns the leading folders that read_archive() stripped from every entry's name. `file` must be one of
/// the files that read_archive() returned.
Words wrapper_in_zip(const fs::path& path, const File& file) {
    std::set<std::string> wrappers;
    ArchiveReader zip(path, ArchiveReader::Formats::zip);
    while (const auto entry = zip.next()) {
        const std::string name = runner::script_name_of(normal_entry_name(*entry));
        if (("/" + name).ends_with("/" + file.name) && !name.starts_with("__MACOSX/"))
            wrappers.insert(name.substr(0, name.size() - file.name.size()));
    }
    return split(wrappers.empty() ? "" : *wrappers.begin(), '/');
}

/// Strips from each entry's name the leading folders that it shares with `wrapper`. So "hw/.env" stays in the
/// submission even if all visible files are in "hw/src".
void offer_entries(ArchiveReader zip, const Words& wrapper, NamedFileAdder& adder) {
    while (const auto entry = zip.next()) {
        std::string name = normal_entry_name(*entry);
        const bool is_folder = entry->is_folder || name.ends_with('/');
        if (name.ends_with('/')) name.pop_back();
        if (entry->link || !is_safe_relative_path(name)) continue;
        Words parts = split(name, '/');
        parts.erase(parts.begin(), std::ranges::mismatch(parts, wrapper).in1);
        adder.offer(parts, is_folder, entry->size, [&] { return zip.content(); });
    }
}

}  // namespace

runner::Submission read_with_named_files(const fs::path& path, const PathTest& is_secret) {
    runner::Submission submission = read_submission(path, is_secret);
    if (fs::is_directory(path)) {
        add_named_files_of_folder(submission.files, fs::canonical(path), is_secret);
    } else if (is_archive_name(path)) {
        const Words wrapper = wrapper_in_zip(path, submission.files.front());
        NamedFileAdder adder(submission.files);
        adder.add([&] { offer_entries({path, ArchiveReader::Formats::zip}, wrapper, adder); });
    }
    return submission;
}

bool add_named_files_of_upload(Files& files, const File& zip, Bytes room) {
    NamedFileAdder adder(files, room);
    adder.add([&] { offer_entries({zip.name, std::string_view(zip.content)}, {}, adder); });
    return !adder.has_overflowed();
}

runner::Submission read_hand_in(const fs::path& path, const Package& package, const fs::path& package_path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) return read_submission(path);
    if (!is_within(normal_path(path), normal_path(package_path))) refuse_link_to_secrets(path, real, package);
    // A package's own example solution may have symlinks to files outside its folder, which other submissions
    // may not.
    for (const Example& example : package.examples) {
        if (fs::equivalent(path, example.source.paths.front(), error))
            return ProgramSource{
                .name = path, .paths = {path}, .constants = package.constants, .files = example.source.files}
                .read();
    }
    if (!fs::is_directory(real)) return read_with_named_files(path);
    std::set<fs::path> secrets = {fs::canonical(package_path)};
    for (const TestCase& test : package.problem.tests) {
        for (const DataFile* file : {&test.input, &test.answer})
            secrets.insert(fs::canonical(file->path(), error));
    }
    const auto is_secret = [&](const fs::path& inner) {
        // Only a secret file inside the submission's folder is left out quietly. A symlink to a secret
        // outside is refused, like any symlink that leaves the folder.
        const fs::path target = fs::canonical(inner, error);
        return !error && secrets.contains(target) && is_within(target, real);
    };
    return read_with_named_files(path, is_secret);
}

}  // namespace grader::problem
