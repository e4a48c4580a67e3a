// This file defines the format of the messages between coordinators and workers: a line of JSON (the head),
// followed by any bytes.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <string>

namespace grader::jobs::nats {

namespace json = boost::json;

struct Envelope {
    json::object head{};
    std::string bytes{};

    /// Parses a message. A malformed message gives an empty envelope.
    static Envelope open(std::string_view message);
    std::string sealed() const;

    /// These functions read a field of the head. A missing field, or a field of another type, gives an empty
    /// value, zero or false.
    std::string text(std::string_view name) const;
    std::uint64_t number(std::string_view name) const;
    bool flag(std::string_view name) const;
    Envelope part(std::string_view name) const;
};

}  // namespace grader::jobs::nats
