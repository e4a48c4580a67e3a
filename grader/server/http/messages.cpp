#include "server/http/messages.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "server/http/target.hpp"

namespace grader::server::http {

Request make_request(std::string_view method, std::string_view target, Fields headers, bool is_http_1_0) {
    Request request{.method = std::string(method == "HEAD" ? "GET" : method),
                    .target = {},
                    .headers = std::move(headers)};
    if (!set_target(request, target))
        throw HttpError{400, "The address must start with \"/\", and write a percent sign as \"%25\"."};
    const auto count = [&](std::string_view name) {
        return std::ranges::count(request.headers, name, &Fields::value_type::first);
    };
    if (count("host") > 1 || (count("host") == 0 && !is_http_1_0))
        throw HttpError{400, "A request needs one Host header."};
    // With any other encoding, a proxy and this server might disagree about where the body ends.
    if (count("transfer-encoding") > 0 &&
        (is_http_1_0 || ascii_lower(request.header("transfer-encoding")) != "chunked"))
        throw HttpError{400, "The only Transfer-Encoding understood is HTTP/1.1's \"chunked\"."};
    if (count("expect") > 0 && ascii_lower(request.header("expect")) != "100-continue")
        throw HttpError{417, "The only Expect understood is \"100-continue\"."};
    return request;
}

bool is_sendable(const Response& response) {
    // Beast stores the length of a header in 16 bits.
    constexpr std::size_t max_header_size = 63 * KiB;
    const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    const auto fits_name = [](unsigned char c) { return c > ' ' && c < 0x7f && c != ':'; };
    return response.status >= 200 && response.status <= 599 &&
           std::ranges::all_of(response.headers, [&](const auto& header) {
               return !header.first.empty() && std::ranges::all_of(header.first, fits_name) &&
                      std::ranges::none_of(header.second, is_control) &&
                      header.first.size() + header.second.size() <= max_header_size;
           });
}

Response plain_response(int status, std::string_view message) {
    return {status,
            {{"Content-Type", "text/plain; charset=utf-8"},
             {"X-Content-Type-Options", "nosniff"},
             {"Cache-Control", "no-store"}},
            {chunk_of(std::string(message) + "\n")}};
}

Response fault_response() {
    return plain_response(500, "The server could not answer. Please try again.");
}

}  // namespace grader::server::http
