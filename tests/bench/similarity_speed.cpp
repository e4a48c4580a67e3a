// This file measures the search for 24 disguised copies in a made-up class of 3,000. All hand-ins are in one
// language, which makes chance matches most likely.
#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "bench.hpp"
#include "course/similarity/similarity_report.hpp"
#include "support/made_up_class.hpp"

namespace bench {

std::vector<Row> similarity_speed(const fs::path& /*folder*/) {
    using Language = grader::testing::MadeUpLanguage;
    constexpr std::size_t size = 3000;
    constexpr std::size_t copies = 24;
    std::vector<Row> rows;
    for (const auto& [language, name] : {std::pair(Language::c, "C"),
                                         {Language::cpp, "C++"},
                                         {Language::java, "Java"},
                                         {Language::python, "Python"}}) {
        const grader::testing::MadeUpClass made = grader::testing::made_up_class(size, copies, {language});
        std::vector<grader::course::SimilarityReport> reports = {{"", made.documents, {}}};
        std::vector<grader::course::SimilarPair>& pairs = reports.front().pairs;
        std::size_t page_size = 0;
        const auto compare = [&] {
            pairs = grader::course::find_similar(made.documents, {.jobs = grader::available_cores()}, {});
            page_size = grader::course::render_similarity_page("", reports).size();
        };
        const double seconds = race(3, {{name, compare}}).front().seconds;
        rows.push_back({fmt::format("similarity of {} works in {}", size, name), seconds, " s",
                        Row::Goal::at_most, 10,
                        fmt::format("{} pairs, on a page of {} KiB", pairs.size(), page_size >> 10)});

        const auto independent = std::ranges::find_if(pairs, [&](const grader::course::SimilarPair& pair) {
            return std::ranges::count(made.planted, std::pair(pair.first, pair.second)) == 0;
        });
        const double bar = independent == pairs.end() ? 0 : independent->score;
        const auto above = std::ranges::count_if(pairs, [&](const auto& pair) { return pair.score > bar; });
        rows.push_back({"copies above every independent pair", static_cast<double>(above), "",
                        Row::Goal::at_least, copies,
                        fmt::format("the last of them scores {:.2f}, and the best independent pair {:.2f}",
                                    above == 0 ? 0 : std::prev(independent)->score, bar)});
    }
    const auto comparing = [](const char* name, std::size_t works) {
        return Candidate{name, [made = grader::testing::made_up_class(works, works / 100, {Language::cpp})] {
                             grader::course::find_similar(made.documents, {}, {});
                         }};
    };
    const std::vector<Median> medians = race(5, {comparing("200", 200), comparing("2,000", 2000)});
    rows.push_back(ratio("similarity of 2,000 works / 200", medians[1], medians[0], Row::Goal::at_most, 12));
    return rows;
}

}  // namespace bench
