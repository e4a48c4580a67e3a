// The form of every message: a line of JSON, and then any bytes.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <string>

namespace grader::jobs::nats {

namespace json = boost::json;

struct Envelope {
    json::object head{};
    std::string bytes{};

    /// What cannot be read gives an empty one.
    static Envelope open(std::string_view message);
    std::string sealed() const;

    /// Each gives nothing, or zero, where the head has no such field.
    std::string text(std::string_view name) const;
    std::uint64_t number(std::string_view name) const;
    bool flag(std::string_view name) const;
    Envelope part(std::string_view name) const;
};

}  // namespace grader::jobs::nats
