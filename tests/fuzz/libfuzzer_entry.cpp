// libFuzzer passes over flags that start with two hyphens, so --target=NAME is ours.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "fuzz/targets.hpp"

namespace {

grader::fuzz::Target chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    for (const std::string_view word : std::span(*words, static_cast<std::size_t>(*count))) {
        for (const auto& [name, target] : grader::fuzz::targets) {
            if (word == "--target=" + name) chosen = target;
        }
    }
    if (chosen != nullptr) return 0;
    std::fputs("give --target=NAME, where NAME is a folder in testdata/fuzz\n", stderr);
    std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
