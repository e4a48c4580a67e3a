#include "base/url.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "base/text.hpp"

namespace grader {

namespace urls = boost::urls;

/// Callers split a request's URL themselves and decode each part here, because Boost.URL's parser refuses the
/// "[", "|" and "{" that browsers leave unescaped.
std::optional<std::string> percent_decoded(std::string_view text, bool plus_is_space) {
    const auto encoded = urls::make_pct_string_view(text);
    if (!encoded) return std::nullopt;
    urls::encoding_opts options;
    options.space_as_plus = plus_is_space;
    return encoded->decode(options);
}

std::string percent_encoded(std::string_view bytes) {
    return bytes.empty() ? std::string() : urls::encode(bytes, urls::unreserved_chars);
}

std::optional<Url> parse_url(std::string_view typed, const std::string& default_scheme) {
    const std::string text = (contains(typed, "://") ? "" : default_scheme + "://") + std::string(typed);
    const auto url = urls::parse_absolute_uri(text);
    if (!url || url->host_address().empty() || url->has_query() ||
        (url->has_port() && url->port_number() == 0))
        return std::nullopt;
    std::string path(url->encoded_path());
    path.erase(path.find_last_not_of('/') + 1);
    return Url{ascii_lower(std::string(url->scheme())),
               url->user(),
               url->has_password() ? std::optional(url->password()) : std::nullopt,
               url->host_address(),
               url->has_port() ? std::optional(url->port_number()) : std::nullopt,
               path};
}

}  // namespace grader
