// This program runs all the benchmarks, or the named ones, and prints each figure beside its target.
#include <fmt/core.h>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <cstdlib>

#include "base/files.hpp"
#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "results.hpp"

namespace bench {
namespace {

using Benchmarks = std::vector<std::pair<std::string, std::function<std::vector<Row>(const fs::path&)>>>;

struct Request {
    std::vector<std::string> names;
    std::vector<std::string> packages;
    fs::path json = fs::path(GRADER_BIN_DIR).parent_path() / "bench.json";
};

Benchmarks all_benchmarks(const Request& request) {
    Benchmarks all = {
        {"tests", cost_per_test},
        {"comparing", comparing_speed},
        {"compiling", compile_speed},
        {"dialogue", dialogue_speed},
        {"verifying", [&](const fs::path& folder) { return verifying_speed(folder, request.packages); }},
        {"growth", growth},
        {"steadiness", steadiness},
        {"stopping", stopping_accuracy},
        {"solvers", solver_speed},
        {"workshop", workshop_speed},
        {"class", class_speed},
        {"similarity", similarity_speed},
        {"contest", contest_speed},
        {"site", site_speed},
        {"fleet", worker_pool_speed}};
    for (const char* kind : {"python", "java", "pytest", "junit", "gtest", "catch2"})
        all.emplace_back(kind, [kind](const fs::path& folder) { return loop_speed(folder, kind); });
    return all;
}

Request read_request(const std::vector<std::string>& words) {
    Request request;
    std::vector<std::string> names;
    for (const auto& [name, run] : all_benchmarks(request)) names.push_back(name);
    for (auto word = words.begin(); word != words.end(); ++word) {
        const bool has_value = word + 1 != words.end();
        if (*word == "--json" && has_value) {
            request.json = fs::absolute(*++word);
        } else if (*word == "--package" && has_value) {
            request.packages.push_back(*++word);
        } else if (word->starts_with('-')) {
            throw std::runtime_error("usage: ./run bench [--json FILE] [--package FOLDER]... [NAME]...\n" +
                                     grader::join(names, " "));
        } else if (std::ranges::count(names, *word) == 0) {
            throw std::runtime_error("no benchmark " + *word + "; " + grader::suggestion(*word, names));
        } else {
            request.names.push_back(*word);
        }
    }
    if (request.names.empty()) request.names = names;
    return request;
}

int run_benchmarks(const Request& request) {
    const boost::json::object machine = describe_machine();
    fmt::print("{}\n", serialize(machine));
    boost::json::object stolen_percent;
    boost::json::array rows;
    bool has_missed = false;
    for (const auto& [name, run] : all_benchmarks(request)) {
        if (std::ranges::count(request.names, name) == 0) continue;
        const grader::TemporaryFolder folder;
        ::setenv("GRADER_CACHE_DIR", (folder.path() / "cache").c_str(), 1);
        const Ticks before = Ticks::now();
        const std::vector<Row> measured = run(folder.path());
        const Ticks spent = Ticks::now() - before;
        const double stolen = 100 * spent.stolen / std::max(spent.busy + spent.stolen, 1.0);
        fmt::print("{}: a hypervisor took {:.0f}% of the time\n", name, stolen);
        stolen_percent[name] = stolen;
        for (const Row& row : measured) {
            print_row(row);
            rows.push_back(json_of(name, row));
            has_missed = has_missed || row.misses();
        }
        // The file is written after each benchmark, so that an interrupted run keeps its results so far.
        const boost::json::object document{
            {"schema", 1}, {"machine", machine}, {"stolen_percent", stolen_percent}, {"rows", rows}};
        grader::write_file_atomically(request.json, serialize(document) + "\n");
    }
    fmt::print("The same as JSON: {}\n", request.json.string());
    return has_missed ? 1 : 0;
}

}  // namespace
}  // namespace bench

int main(int count, char** words) {
    try {
        return bench::run_benchmarks(bench::read_request({words + 1, words + count}));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 2;
    }
}
