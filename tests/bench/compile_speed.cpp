// The whole `grader judge` command on a new bits/stdc++.h solution and one test, against plain g++.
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

std::vector<Row> compile_speed(const std::filesystem::path& folder) {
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

    const double first = interleaved_medians(1, {judge_new_source}).front();
    const std::vector<double> seconds = interleaved_medians(7, {judge_new_source, compile_plainly});
    return {
        {"compiling a bits/stdc++.h solution / plain g++", seconds[0] / seconds[1], "x", Row::Goal::at_most,
         0.4,
         fmt::format("grader {:.2f} s, g++ {:.2f} s; the first time, which precompiles the header, {:.2f} s",
                     seconds[0], seconds[1], first)}};
}

}  // namespace bench
