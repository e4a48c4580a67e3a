#include "server/http/request_parser.hpp"

#include <algorithm>
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/version.hpp>
#include <limits>

#include "base/text.hpp"
#include "server/http/target.hpp"

namespace grader::server::http {

namespace beast = boost::beast;

class RequestParser::Parser final : public beast::http::basic_parser<true> {
public:
    explicit Parser(Bytes head_size) : head_size_(head_size) {
        // Beast's own limits are lifted: it counts a head by the piece, and fixes a body's limit too early.
        header_limit(std::numeric_limits<std::uint32_t>::max());
        body_limit(std::numeric_limits<std::uint64_t>::max());
    }

    void take(std::string& input) {
        if (is_header_done())
            take_body(input);
        else
            take_head(input);
    }

    void limit_body(const BodyLimit& limit) {
        body_limit_ = limit;
        make_room(content_length().value_or(0));
    }

    Request request;
    ResponseOptions options;

private:
    using Text = beast::string_view;
    using Error = beast::error_code;

    std::size_t parse(std::string_view bytes) {
        Error error;
        const std::size_t used = put(boost::asio::const_buffer(bytes.data(), bytes.size()), error);
        if (error && error != beast::http::error::need_more)
            throw HttpError{400, "This is not an HTTP/1.1 request: " + error.message() + "."};
        return used;
    }

    void take_head(std::string& input) {
        const std::size_t room = head_size_ - head_used_;
        const std::size_t used = parse(std::string_view(input).substr(0, room));
        if (!is_header_done() && input.size() >= room) {
            throw HttpError{431, "The request's address and headers are larger than " +
                                     format_size(head_size_) + ". Clearing this site's cookies may help."};
        }
        head_used_ += used;
        input.erase(0, used);
        if (is_header_done()) check_head();
    }

    void take_body(std::string& input) {
        std::string_view rest = input;
        for (std::size_t used = 1; used > 0 && !rest.empty() && !is_done();) {
            used = parse(rest);
            rest.remove_prefix(used);
        }
        input.erase(0, input.size() - rest.size());
        if (!is_done() && input.size() > head_size_)
            throw HttpError{400, "A chunk's heading or the trailer is too long."};
    }

    void check_head() {
        options.keeps_alive = keep_alive();
        const auto count = [&](std::string_view name) {
            return std::ranges::count(request.headers, name, &Fields::value_type::first);
        };
        if (count("host") > 1 || (count("host") == 0 && !options.is_http_1_0))
            throw HttpError{400, "A request needs one Host header."};
        // A proxy might disagree about where any other body ends.
        if (count("transfer-encoding") > 0 &&
            (options.is_http_1_0 || ascii_lower(request.header("transfer-encoding")) != "chunked"))
            throw HttpError{400, "The only Transfer-Encoding understood is HTTP/1.1's \"chunked\"."};
        if (count("expect") > 0 && ascii_lower(request.header("expect")) != "100-continue")
            throw HttpError{417, "The only Expect understood is \"100-continue\"."};
    }

    void make_room(Bytes more) {
        if (more > body_limit_.size - request.body.size()) {
            const std::string limit = "The limit is " + format_size(body_limit_.size) + ".";
            throw HttpError{413, "What you sent is too large. " +
                                     (body_limit_.advice.empty() ? limit : body_limit_.advice)};
        }
        // Pages that were only announced are never touched.
        if (request.body.empty()) request.body.reserve(std::min(more, 16 * MiB));
    }

    void on_request_impl(beast::http::verb verb, Text method, Text target, int version, Error&) override {
        options.is_head = verb == beast::http::verb::head;
        options.is_http_1_0 = version == 10;
        request.method = options.is_head ? "GET" : std::string(method);
        if (!set_target(request, target))
            throw HttpError{400, "The address must start with \"/\", and write a percent sign as \"%25\"."};
    }

    void on_field_impl(beast::http::field, Text name, Text value, Error&) override {
        // A trailer must not pass for a header.
        if (!is_header_done()) request.headers.emplace_back(ascii_lower(name), value);
    }

#if BOOST_BEAST_VERSION >= 359
    void on_trailer_field_impl(beast::http::field, Text, Text, Error&) override {}
#endif

    std::size_t on_body_impl(Text bytes, Error&) override {
        request.body.append(bytes.data(), bytes.size());
        return bytes.size();
    }

    void on_chunk_header_impl(std::uint64_t size, Text, Error&) override { make_room(size); }
    std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, Error& error) override {
        return on_body_impl(bytes, error);
    }
    void on_response_impl(int, Text, int, Error&) override {}
    void on_header_impl(Error&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Error&) override {}
    void on_finish_impl(Error&) override {}

    Bytes head_size_;
    Bytes head_used_ = 0;
    BodyLimit body_limit_;
};

RequestParser::RequestParser(Bytes head_size) : parser_(std::make_unique<Parser>(head_size)) {}

RequestParser::~RequestParser() = default;

void RequestParser::take(std::string& input) {
    parser_->take(input);
}

void RequestParser::limit_body(const BodyLimit& limit) {
    parser_->limit_body(limit);
}

bool RequestParser::has_head() const {
    return parser_->is_header_done();
}

bool RequestParser::is_done() const {
    return parser_->is_done();
}

bool RequestParser::expects_continue() const {
    return !parser_->options.is_http_1_0 && !parser_->request.header("expect").empty();
}

ResponseOptions RequestParser::options() const {
    return parser_->options;
}

Request& RequestParser::request() {
    return parser_->request;
}

}  // namespace grader::server::http
