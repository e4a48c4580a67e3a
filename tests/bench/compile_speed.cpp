// This file times the whole `grader judge` command on a new bits/stdc++.h solution and one test, against
// plain g++.
#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr const char* sorting_source = R"(#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> numbers(n);
    for (auto& number : numbers) cin >> number;
    sort(numbers.begin(), numbers.end());
    map<long long, int> counts;
    for (auto number : numbers) ++counts[number];
    cout << counts.size() % MODULUS << "\n";
}
)";

}  // namespace

std::vector<Row> compile_speed(const fs::path& folder) {
    grader::write_file_atomically(folder / "problem/1.in", "3\n5 5 7\n");
    grader::write_file_atomically(folder / "problem/1.ans", "2\n");
    const std::string source = folder / "sort.cpp";
    int modulus = 100;
    const auto judge_new_source = [&] {
        grader::write_file_atomically(
            source, grader::replace_all(sorting_source, "MODULUS", std::to_string(++modulus)));
        spawn({built_program("grader"), "judge", folder / "problem", source});
    };
    const auto compile_plainly = [&] {
        spawn({"g++", "-O2", "-std=gnu++20", "-o", folder / "sort", source});
    };

    const double first = seconds_for(judge_new_source);
    const std::vector<Median> medians = race(7, {{"grader", judge_new_source}, {"g++", compile_plainly}});
    Row row = ratio("compiling a bits/stdc++.h solution / plain g++", medians[0], medians[1],
                    Row::Goal::at_most, 0.35);
    row.detail = fmt::format("the first time, which precompiles the header, {:.2f} s", first);
    return {row};
}

}  // namespace bench
