// This file encodes values in a compact binary form, for the cache and for messages between processes.
//
// A struct can be encoded if it lists its members:
// `static auto fields(auto& self) { return std::tie(...); }`.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "base/units.hpp"

namespace grader::wire {

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Duration>;

template <class T>
concept Record = requires(T value) { T::fields(value); };

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

/// A number type such as Rational is encoded as its exact text. Such a value can be hashed, but not decoded.
template <class T>
concept Textual = requires(T value) { value.exact_text(); };

struct Malformed : std::runtime_error {
    Malformed() : std::runtime_error("malformed binary record") {}
};

template <class T>
void put(std::string& out, const T& value) {
    if constexpr (Plain<T>) {
        out.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Record<T>) {
        std::apply([&](const auto&... field) { (put(out, field), ...); }, T::fields(value));

    } else if constexpr (Textual<T>) {
        put(out, value.exact_text());
    } else if constexpr (Optional<T>) {
        put(out, value.has_value());
        if (value) put(out, *value);
    } else {
        put(out, std::uint64_t{value.size()});
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            out += value;
        } else {
            for (const auto& element : value) put(out, element);
        }
    }
}

inline std::string_view take_bytes(std::string_view& in, std::size_t count) {
    if (count > in.size()) throw Malformed();
    const std::string_view bytes = in.substr(0, count);
    in.remove_prefix(count);
    return bytes;
}

template <class T>
void take(std::string_view& in, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        value = take_bytes(in, 1)[0] != 0;
    } else if constexpr (Plain<T>) {
        std::memcpy(static_cast<void*>(&value), take_bytes(in, sizeof value).data(), sizeof value);
    } else if constexpr (Record<T>) {
        std::apply([&](auto&... field) { (take(in, field), ...); }, T::fields(value));

    } else if constexpr (Optional<T>) {
        value.reset();
        if (take_bytes(in, 1)[0] != 0) take(in, value.emplace());
    } else {
        std::uint64_t size = 0;
        take(in, size);
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            value = take_bytes(in, size);
        } else {
            for (value.clear(); size > 0; --size) take(in, value.emplace_back());
        }
    }
}

template <class T>
std::string encode(const T& value) {
    std::string out;
    put(out, value);
    return out;
}

template <class T>
T decode(std::string_view in) {
    T value{};
    take(in, value);
    if (!in.empty()) throw Malformed();
    return value;
}

}  // namespace grader::wire
