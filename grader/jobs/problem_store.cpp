#include "jobs/problem_store.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/json/serialize.hpp>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/stored_form.hpp"

namespace grader::jobs {

ProblemStore::ProblemStore(const fs::path& folder, Source source)
    : folder_(fs::absolute(folder)), source_(std::move(source)) {}

std::optional<fs::path> ProblemStore::path_of(const std::string& digest) const {
    if (!Digest::from_hex(digest) || !fs::is_regular_file(folder_ / digest)) return std::nullopt;
    return folder_ / digest;
}

std::optional<Blob> ProblemStore::sound_file(const std::string& digest) const {
    const std::optional<fs::path> path = path_of(digest);
    if (!path) return std::nullopt;
    Blob content = Blob::read(*path);
    return content.digest().hex() == digest ? std::optional(std::move(content)) : std::nullopt;
}

std::string ProblemStore::put_file(std::string_view content) {
    std::string digest = Digest::of(content).hex();
    if (!sound_file(digest)) write_file_atomically(folder_ / digest, content, 0400);
    return digest;
}

std::string ProblemStore::put(StoredProblem stored) {
    for (problem::TestCase& test : stored.problem.tests) {
        for (problem::DataFile* data : {&test.input, &test.answer}) {
            if (data->exists()) *data = problem::DataFile(put_file(data->read().view()));
        }
        if (!test.files.empty()) test.files = put_file(pack(read_tree(test.files)));
    }
    return put_file(boost::json::serialize(stored_form(stored)));
}

void ProblemStore::sync() const {
    // One syncfs() is faster than an fsync() for each of thousands of files.
    checked(::syncfs(open_or_throw(AT_FDCWD, folder_, O_RDONLY | O_DIRECTORY).get()),
            "cannot write " + folder_.native());
}

void ProblemStore::keep_in_memory(const std::string& id, StoredProblem stored) {
    opened_.get(id, [&] { return std::move(stored); });
}

Blob ProblemStore::file(const std::string& digest) {
    if (std::optional<Blob> content = sound_file(digest)) return *content;
    if (source_) put_file(source_(digest));
    if (std::optional<Blob> content = sound_file(digest)) return *content;
    throw InputError(folder_ / digest, "is missing or damaged",
                     "restore a backup, or the problem's package as it was");
}

StoredProblem ProblemStore::open(const std::string& digest) {
    const boost::json::value form = parse_stored(file(digest).view());
    auto stored = from_stored_form<StoredProblem>(form);
    if (stored.version > StoredProblem().version)
        throw InputError(folder_ / digest, "was written by a newer grader", "use that one");
    // Version 1 of the stored format has flags in place of the task type's name.
    if (problem::Problem& problem = stored.problem; stored.version == 1)
        problem.task_type = problem::task_type_for(problem.interactor.has_value(), problem.max_passes > 1,
                                                   form.at("problem").at("takes_answers").as_bool());
    for (problem::TestCase& test : stored.problem.tests) {
        for (problem::DataFile* data : {&test.input, &test.answer}) {
            if (!data->exists()) continue;
            file(data->path());
            *data = problem::DataFile(folder_ / data->path());
        }
        if (test.files.empty()) continue;
        const fs::path unpacked = folder_ / "unpacked" / test.files;
        fs::create_directories(unpacked);
        for (const File& one : unpack(file(test.files).view()))
            write_file_atomically(unpacked / one.name, one.content, one.executable ? 0500 : 0400);
        test.files = unpacked;
    }
    return stored;
}

const StoredProblem& ProblemStore::get(const std::string& digest) {
    return opened_.get(digest, [&] { return open(digest); });
}

}  // namespace grader::jobs
