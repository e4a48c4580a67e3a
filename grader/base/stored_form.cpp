#include "base/stored_form.hpp"

#include <boost/json/parse.hpp>

#include "base/json.hpp"

namespace grader {

json::value parse_stored(std::string_view text) {
    json::parse_options options;
    options.allow_invalid_utf8 = true;
    return json::parse(text, {}, options);
}

}  // namespace grader
