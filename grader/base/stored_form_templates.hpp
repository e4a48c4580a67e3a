// This header teaches Boost.JSON the stored form of grader's types. It is slow to compile, so only the files
// that list stored keys include it.
//
// A struct is registered with STORED_KEYS, and an enumeration with STORED_NAMES. The JSON names are string
// literals, so that renaming a member or an enumerator changes nothing that is stored.
#pragma once

#include <array>
#include <boost/json.hpp>
#include <chrono>
#include <concepts>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "base/json.hpp"
#include "base/rational.hpp"
#include "base/stored_form.hpp"

namespace grader {

template <class Struct, class Member>
struct Key {
    const char* name;
    Member Struct::* member;
};
template <class Struct, class Member>
Key(const char*, Member Struct::*) -> Key<Struct, Member>;

/// A specialisation is a tuple with one Key for each member.
template <class Struct>
inline constexpr std::nullptr_t stored_keys = nullptr;
/// A specialisation is an array of pairs, each with an enumerator and its name.
template <class Enum>
inline constexpr std::nullptr_t stored_names = nullptr;

template <class Struct>
concept HasStoredKeys = !std::is_null_pointer_v<decltype(stored_keys<Struct>)>;
template <class Enum>
concept HasStoredNames = !std::is_null_pointer_v<decltype(stored_names<Enum>)>;

/// Returns whether the struct can be initialised with one more value than it has keys, which means that a
/// member has no key.
template <class Struct, class... Members>
constexpr bool lacks_a_key(const std::tuple<Key<Struct, Members>...>& /*keys*/) {
    return requires { Struct{std::declval<Members>()..., {}}; };
}

template <class Value>
json::value stored_form(const Value& value) {
    return json::value_from(value);
}

template <class Value>
Value from_stored_form(const json::value& form) {
    // SQLite has no booleans, and returns them as numbers.
    if constexpr (std::is_same_v<Value, bool>) {
        if (form.is_int64()) return form.get_int64() != 0;
    }
    return json::value_to<Value>(form);
}

}  // namespace grader

// Boost.JSON finds these conversions by argument-dependent lookup, in the namespace of its tag types.
namespace boost::json {

template <grader::HasStoredKeys Struct>
void tag_invoke(value_from_tag /*tag*/, value& form, const Struct& stored) {
    static_assert(!grader::lacks_a_key(grader::stored_keys<Struct>));
    object& fields = form.emplace_object();
    std::apply([&](auto... keys) { (fields.emplace(keys.name, value_from(stored.*keys.member)), ...); },
               grader::stored_keys<Struct>);
}

template <grader::HasStoredKeys Struct>
Struct tag_invoke(value_to_tag<Struct> /*tag*/, const value& form) {
    Struct stored{};
    const auto read = [&]<class Member>(grader::Key<Struct, Member> key) {
        if (const value* field = form.as_object().if_contains(key.name))
            stored.*key.member = grader::from_stored_form<Member>(*field);
    };
    std::apply([&](auto... keys) { (read(keys), ...); }, grader::stored_keys<Struct>);
    return stored;
}

template <grader::HasStoredNames Enum>
void tag_invoke(value_from_tag /*tag*/, value& form, const Enum& stored) {
    for (const auto& [enumerator, name] : grader::stored_names<Enum>) {
        if (enumerator == stored) form = name;
    }
    if (!form.is_string()) throw std::logic_error("an enumerator has no stored name");
}

template <grader::HasStoredNames Enum>
Enum tag_invoke(value_to_tag<Enum> /*tag*/, const value& form) {
    for (const auto& [enumerator, name] : grader::stored_names<Enum>) {
        if (form.as_string() == name) return enumerator;
    }
    throw std::runtime_error("unknown stored value " + serialize(form));
}

template <class Count, class Period>
void tag_invoke(value_from_tag /*tag*/, value& form, const std::chrono::duration<Count, Period>& time) {
    form = time.count();
}

template <class Count, class Period>
auto tag_invoke(value_to_tag<std::chrono::duration<Count, Period>> /*tag*/, const value& form) {
    return std::chrono::duration<Count, Period>(form.as_int64());
}

template <class Unit>
void tag_invoke(value_from_tag /*tag*/, value& form, const std::chrono::sys_time<Unit>& time) {
    form = time.time_since_epoch().count();
}

template <class Unit>
auto tag_invoke(value_to_tag<std::chrono::sys_time<Unit>> /*tag*/, const value& form) {
    return std::chrono::sys_time<Unit>(Unit(form.as_int64()));
}

template <std::same_as<grader::Rational> Number>
void tag_invoke(value_from_tag /*tag*/, value& form, const Number& number) {
    form = number.exact_text();
}

inline grader::Rational tag_invoke(value_to_tag<grader::Rational> /*tag*/, const value& form) {
    return grader::Rational::from_exact_text(std::string(form.as_string()));
}

}  // namespace boost::json

/// In the arguments of these two macros, `T` is the type that is described.
#define STORED_KEYS(Struct, ...)                     \
    template <>                                      \
    inline constexpr auto stored_keys<Struct> = [] { \
        using T = Struct;                            \
        return std::tuple(__VA_ARGS__);              \
    }();
#define STORED_NAMES(Enum, ...)                                         \
    template <>                                                         \
    inline constexpr auto stored_names<Enum> = [] {                     \
        using T = Enum;                                                 \
        return std::to_array<std::pair<T, const char*>>({__VA_ARGS__}); \
    }();

/// This macro lets other files call stored_form() and from_stored_form() on a type.
#define GRADER_STORED(Value)                        \
    template json::value stored_form(const Value&); \
    template Value from_stored_form(const json::value&);
