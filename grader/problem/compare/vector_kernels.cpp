// This file implements the kernels in AVX2. Only these functions are compiled for AVX2, so the program still
// runs on any x86-64.
#include "problem/compare/kernels.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include <array>
#include <bit>

#define GRADER_AVX2 __attribute__((target("avx2,bmi,popcnt")))

// NOLINTBEGIN(portability-simd-intrinsics)
namespace grader::problem {
namespace {

constexpr std::size_t vector_size = 32;

/// Maps a mask of eight bits to the positions of its set bits, in order. Used as a shuffle, an entry moves
/// the bytes that the mask selects to the front.
constexpr auto places_of_kept = [] {
    std::array<std::array<char, 8>, 256> table{};
    for (std::size_t kept = 0; kept < table.size(); ++kept) {
        std::size_t count = 0;
        for (char place = 0; place < 8; ++place) {
            if ((kept >> place & 1) != 0) table[kept][count++] = place;
        }
    }
    return table;
}();

GRADER_AVX2 __m256i load_32(const char* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

GRADER_AVX2 __m128i load_16(const char* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

GRADER_AVX2 __m256i lies_between(__m256i bytes, char least, char most) {
    const __m256i above_least = _mm256_sub_epi8(bytes, _mm256_set1_epi8(least));
    const __m256i width = _mm256_set1_epi8(static_cast<char>(most - least));
    return _mm256_cmpeq_epi8(_mm256_min_epu8(above_least, width), above_least);
}

GRADER_AVX2 std::uint32_t bits_of(__m256i truths) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(truths));
}

/// Writes those of the lower eight bytes whose bit is set in `kept`, and returns the end of what it wrote.
GRADER_AVX2 char* write_kept(__m128i bytes, std::uint32_t kept, char* out) {
    kept &= 0xFF;
    const __m128i places = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(places_of_kept[kept].data()));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(out), _mm_shuffle_epi8(bytes, places));
    return out + _mm_popcnt_u32(kept);
}

GRADER_AVX2 char* squeeze_by_vectors(std::string_view text, bool lowers_case, char* out) {
    const __m256i blank = _mm256_set1_epi8(' ');
    const __m256i case_bit = _mm256_set1_epi8(lowers_case ? 'a' - 'A' : 0);
    std::uint32_t follows_token = 0;
    for (; text.size() >= vector_size; text.remove_prefix(vector_size)) {
        __m256i bytes = load_32(text.begin());
        bytes = _mm256_blendv_epi8(bytes, blank, lies_between(bytes, '\t', '\r'));
        bytes = _mm256_or_si256(bytes, _mm256_and_si256(lies_between(bytes, 'A', 'Z'), case_bit));
        const std::uint32_t in_token = ~bits_of(_mm256_cmpeq_epi8(bytes, blank));
        const std::uint32_t kept = in_token | in_token << 1 | follows_token;
        follows_token = in_token >> 31;
        const __m128i low = _mm256_castsi256_si128(bytes);
        const __m128i high = _mm256_extracti128_si256(bytes, 1);
        out = write_kept(low, kept, out);
        out = write_kept(_mm_srli_si128(low, 8), kept >> 8, out);
        out = write_kept(high, kept >> 16, out);
        out = write_kept(_mm_srli_si128(high, 8), kept >> 24, out);
    }
    return squeeze_bytes(text, follows_token != 0, lowers_case, out);
}

GRADER_AVX2 void skip_same_by_vectors(std::string_view& answer, std::string_view& output) {
    const std::size_t most = std::min(answer.size(), output.size());
    std::size_t same = 0;
    for (std::size_t step = vector_size; step == vector_size && same < most; same += step) {
        const std::uint32_t equal =
            bits_of(_mm256_cmpeq_epi8(load_32(&answer[same]), load_32(&output[same])));
        step = equal == ~0U ? vector_size : _tzcnt_u32(~equal);
    }
    skip_whole_tokens(answer, output, std::min(same, most));
}

struct RoughNumber {
    double value = 0;
    /// The true value is at most this far from `value`.
    double error = 0;
    /// The token's length includes the space after it. The length is 0 unless the token is digits with at
    /// most a minus sign and a point.
    std::size_t length = 0;
};

constexpr int digits_read = 16;

/// Gives the place value of the last digit that is read. The table is indexed by the number of digits before
/// the point.
constexpr std::array<double, digits_read + 1> worth_of_last = {
    1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1};

GRADER_AVX2 __attribute__((always_inline)) inline RoughNumber read_roughly(const char* token) {
    const std::size_t sign = *token == '-' ? 1 : 0;
    const char* digits = token + sign;
    const __m256i bytes = load_32(digits);
    const std::uint32_t length = _tzcnt_u32(bits_of(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(' '))));
    const std::uint32_t others = ~bits_of(lies_between(bytes, '0', '9'));
    const std::uint32_t whole = _tzcnt_u32(others);
    if (length == vector_size || whole == 0 || whole > digits_read) return {};
    const bool has_point = whole < length;
    if (has_point && (digits[whole] != '.' || _tzcnt_u32(_blsr_u32(others)) != length)) return {};

    const __m128i places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m128i is_whole = _mm_cmplt_epi8(places, _mm_set1_epi8(static_cast<char>(whole)));
    const __m128i is_digit =
        _mm_cmplt_epi8(places, _mm_set1_epi8(static_cast<char>(length - (has_point ? 1 : 0))));
    __m128i values = _mm_blendv_epi8(load_16(digits + 1), _mm256_castsi256_si128(bytes), is_whole);
    values = _mm_and_si128(_mm_sub_epi8(values, _mm_set1_epi8('0')), is_digit);
    // Neighbouring digits are joined into numbers of two, then four, then eight digits.
    values = _mm_maddubs_epi16(values, _mm_set1_epi16(1 << 8 | 10));
    values = _mm_madd_epi16(values, _mm_set1_epi32(1 << 16 | 100));
    values = _mm_madd_epi16(_mm_packus_epi32(values, values), _mm_set1_epi32(1 << 16 | 10'000));
    const std::int64_t halves = _mm_cvtsi128_si64(values);
    const std::int64_t all = (halves & 0xFFFF'FFFF) * 100'000'000 + (halves >> 32);
    const double worth = worth_of_last[whole];
    const std::int64_t direction = 1 - 2 * static_cast<std::int64_t>(sign);
    // The error, in units of the last digit read, is at most 1 for the digits left unread, plus 4 for three
    // roundings of a number below 10^16.
    return {static_cast<double>(direction * all) * worth, 5 * worth, sign + length + 1};
}

GRADER_AVX2 void skip_close_by_vectors(std::string_view& answer, std::string_view& output,
                                       const Tolerance& tolerance) {
    std::string_view left = answer;
    std::string_view right = output;
    while (!left.empty() && !right.empty()) {
        const RoughNumber expected = read_roughly(left.begin());
        const RoughNumber found = read_roughly(right.begin());
        if (expected.length == 0 || found.length == 0 ||
            !tolerance.surely_accepts(expected.value, found.value, expected.error + found.error))
            break;
        left.remove_prefix(expected.length);
        right.remove_prefix(found.length);
    }
    answer = left;
    output = right;
}

}  // namespace

const Kernels* vector_kernels() {
    static constexpr Kernels kernels{squeeze_by_vectors, skip_same_by_vectors, skip_close_by_vectors};
    const bool can_run_them =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
    return can_run_them ? &kernels : nullptr;
}

}  // namespace grader::problem
// NOLINTEND(portability-simd-intrinsics)

#else

const grader::problem::Kernels* grader::problem::vector_kernels() {
    return nullptr;
}

#endif
