#include "problem/compare/fast_forward.hpp"

#include <algorithm>

#include "problem/compare/chunk_reader.hpp"
#include "problem/compare/kernels.hpp"

namespace grader::problem {
namespace {

class SqueezedText {
public:
    SqueezedText(const Blob& text, Bytes start, const Kernels& kernels, bool lowers_case,
                 std::size_t piece_size)
        : pieces_(text, start, piece_size), kernels_(kernels), lowers_case_(lowers_case) {}

    /// Holds the current piece's tokens that have not been taken yet, each followed by exactly one space.
    std::string_view rest;

    /// Squeezes the next piece if `rest` is empty. Returns false if no token is left.
    bool fill() {
        while (rest.empty()) {
            const bool has_more = pieces_.advance();
            const std::string_view piece = pieces_.current();
            buffer_.resize(std::max(buffer_.size(), piece.size() + 1 + squeezed_slack));
            rest = {buffer_.data(), kernels_.squeeze(piece, lowers_case_, buffer_.data())};
            if (!has_more) return false;
        }
        return true;
    }

    std::string_view next_token() const { return rest.substr(0, rest.find(' ')); }

    /// Returns the offset in the original text at which the tokens taken so far end.
    Bytes place() const {
        const std::string_view piece = pieces_.current();
        const auto* end = piece.begin();
        for (auto taken = std::count(buffer_.data(), rest.begin(), ' '); taken > 0; --taken)
            end = std::find_if(std::find_if_not(end, piece.end(), is_space), piece.end(), is_space);
        return pieces_.start() + static_cast<Bytes>(end - piece.begin());
    }

private:
    ChunkReader pieces_;
    const Kernels& kernels_;
    bool lowers_case_;
    std::string buffer_;
};

}  // namespace

Places fast_forward(const Blob& answer, const Blob& output, Places start, const CompareOptions& options,
                    const CompareTuning& tuning) {
    const Kernels* by_vectors = tuning.uses_vectors ? vector_kernels() : nullptr;
    const Kernels& kernels = by_vectors != nullptr ? *by_vectors : portable_kernels();
    SqueezedText expected(answer, start.answer, kernels, !options.case_sensitive, tuning.piece_size);
    SqueezedText found(output, start.output, kernels, !options.case_sensitive, tuning.piece_size);
    while (true) {
        const bool expects_more = expected.fill();
        if (!found.fill() || !expects_more) break;
        kernels.skip_same_tokens(expected.rest, found.rest);
        if (options.tolerance.is_set())
            kernels.skip_close_numbers(expected.rest, found.rest, options.tolerance);
        if (expected.rest.empty() || found.rest.empty()) continue;
        const std::string_view expected_token = expected.next_token();
        const std::string_view found_token = found.next_token();
        if (!options.match(expected_token, found_token)) break;
        expected.rest.remove_prefix(expected_token.size() + 1);
        found.rest.remove_prefix(found_token.size() + 1);
    }
    return {expected.place(), found.place()};
}

}  // namespace grader::problem
