// How stored_form() is carried out. This header is slow to compile, so only the files that list stored
// members include it.
#pragma once

#include <boost/describe.hpp>
#include <boost/json.hpp>
#include <boost/mp11/algorithm.hpp>

#include "base/json.hpp"
#include "base/rational.hpp"
#include "base/stored_form.hpp"
#include "base/wire.hpp"

namespace grader {
namespace storing {

namespace describe = boost::describe;

template <class Value>
using MembersOf = describe::describe_members<Value, describe::mod_public>;
template <class Value>
concept Described = describe::has_describe_members<Value>::value;
template <class Value>
concept Keyed = requires { typename Value::mapped_type; };
template <class Value>
concept PointInTime = requires(Value value) { value.time_since_epoch(); };
template <class Value>
concept Counted = requires(Value value) {
    typename Value::period;
    value.count();
};

/// Lets the compiler check that a type's list has every member, by counting what the struct can be made from.
struct AnyMember {
    template <class Value>
    operator Value() const;
};

template <class Value, class... Members>
constexpr bool takes_more_than(boost::mp11::mp_list<Members...> /*members*/) {
    return requires { Value{(std::declval<Members*>(), AnyMember())..., {}}; };
}

template <class Value>
json::value write_form(const Value& value) {
    if constexpr (Described<Value>) {
        static_assert(
            !takes_more_than<Value>(boost::mp11::mp_rename<MembersOf<Value>, boost::mp11::mp_list>()));
        json::object fields;
        boost::mp11::mp_for_each<MembersOf<Value>>(
            [&](auto member) { fields[member.name] = write_form(value.*member.pointer); });
        return fields;
    } else if constexpr (std::is_enum_v<Value>) {
        return describe::enum_to_string(value, "");
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return json::value(value);
    } else if constexpr (std::is_convertible_v<Value, std::string>) {
        return json::string(std::string(value));
    } else if constexpr (requires { value.path(); }) {
        return write_form(value.path());
    } else if constexpr (std::is_same_v<Value, Rational>) {
        return write_form(value.exact_text());
    } else if constexpr (PointInTime<Value>) {
        return write_form(value.time_since_epoch());
    } else if constexpr (Counted<Value>) {
        return write_form(value.count());
    } else if constexpr (wire::Optional<Value>) {
        return value ? write_form(*value) : json::value();
    } else if constexpr (Keyed<Value>) {
        json::object fields;
        for (const auto& [key, item] : value) fields[key] = write_form(item);
        return fields;
    } else {
        json::array items;
        for (const auto& item : value) items.push_back(write_form(item));
        return items;
    }
}

template <class Value>
Value read_plain_form(const json::value& form) {
    if constexpr (std::is_enum_v<Value>) {
        Value value{};
        if (describe::enum_from_string(form.as_string().c_str(), value)) return value;
        throw std::runtime_error("unknown stored value " + json::serialize(form));
    } else if constexpr (std::is_same_v<Value, bool>) {
        // SQLite gives it as a number.
        return form.is_bool() ? form.get_bool() : form.as_int64() != 0;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return form.to_number<Value>();
    } else if constexpr (std::is_same_v<Value, Rational>) {
        return Rational::from_exact_text(std::string(form.as_string()));
    } else if constexpr (PointInTime<Value>) {
        return Value(typename Value::duration(form.as_int64()));
    } else if constexpr (Counted<Value>) {
        return Value(form.as_int64());
    } else {
        return Value(std::string(form.as_string()));
    }
}

template <class Value>
Value read_form(const json::value& form) {
    Value value{};
    if constexpr (Described<Value>) {
        boost::mp11::mp_for_each<MembersOf<Value>>([&](auto member) {
            auto& place = value.*member.pointer;
            if (const json::value* field = form.as_object().if_contains(member.name))
                place = read_form<std::remove_reference_t<decltype(place)>>(*field);
        });
    } else if constexpr (wire::Optional<Value>) {
        if (!form.is_null()) value = read_form<typename Value::value_type>(form);
    } else if constexpr (Keyed<Value>) {
        for (const auto& field : form.as_object())
            value[std::string(field.key())] = read_form<typename Value::mapped_type>(field.value());
    } else if constexpr (requires { value.emplace_back(); }) {
        for (const json::value& item : form.as_array())
            value.push_back(read_form<typename Value::value_type>(item));
    } else {
        value = read_plain_form<Value>(form);
    }
    return value;
}

}  // namespace storing

template <class Value>
json::value stored_form(const Value& value) {
    return storing::write_form(value);
}

template <class Value>
Value from_stored_form(const json::value& form) {
    return storing::read_form<Value>(form);
}

}  // namespace grader

#define GRADER_STORED(Value)                        \
    template json::value stored_form(const Value&); \
    template Value from_stored_form(const json::value&);
