#include "support/http_client.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/url.hpp"

namespace grader::testing {
namespace {

/// Returns a function that tells how much of `timeout` is left.
auto countdown(Duration timeout) {
    return [end = std::chrono::steady_clock::now() + timeout] {
        return std::chrono::ceil<Duration>(end - std::chrono::steady_clock::now());
    };
}

}  // namespace

HttpConnection::HttpConnection(std::uint16_t port, const ClientOptions& options)
    : socket_(port, options), patience_(options.patience) {}

bool HttpConnection::receive(Duration timeout) {
    const std::optional<std::string> bytes = socket_.receive(timeout);
    if (!bytes) return false;
    input_ += *bytes;
    is_closed_ = bytes->empty();
    return !is_closed_;
}

const HttpAnswer& HttpConnection::read_head(bool expects_body) {
    while (!contains(input_, "\r\n\r\n")) {
        if (!receive(patience_))
            throw std::runtime_error(is_closed_ ? "the server closed without an answer" : "no answer came");
    }
    const std::string head = input_.substr(0, input_.find("\r\n\r\n"));
    input_.erase(0, head.size() + 4);
    if (!head.starts_with("HTTP/1.1 ")) throw std::runtime_error("this is no answer: " + head);
    answer_ = {std::stoi(head.substr(9, 3))};
    const std::vector<std::string_view> lines = split_lines(head);
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::size_t colon = line.find(':');
        answer_.headers.emplace_back(ascii_lower(line.substr(0, colon)), trim(line.substr(colon + 1)));
    }
    is_complete_ = !expects_body || answer_.status < 200 || answer_.status == 204 || answer_.status == 304;
    is_chunked_ = answer_.header("transfer-encoding") == "chunked";
    const std::string length = answer_.header("content-length");
    missing_ = length.empty() ? std::nullopt : std::optional(std::stoul(length));
    return answer_;
}

void HttpConnection::take_body() {
    if (is_complete_) return;
    if (is_chunked_) {
        take_chunks();
        return;
    }
    const std::size_t size = std::min(input_.size(), missing_.value_or(input_.size()));
    answer_.body.append(input_, 0, size);
    input_.erase(0, size);
    if (missing_) *missing_ -= size;
    is_complete_ = missing_ ? *missing_ == 0 : is_closed_;
}

void HttpConnection::take_chunks() {
    while (!is_complete_ && contains(input_, "\r\n")) {
        const std::size_t start = input_.find("\r\n") + 2;
        const std::size_t size = std::stoul(input_.substr(0, start), nullptr, 16);
        if (input_.size() < start + size + 2) return;
        if (input_.compare(start + size, 2, "\r\n") != 0) throw std::runtime_error("a chunk does not end");
        answer_.body.append(input_, start, size);
        input_.erase(0, start + size + 2);
        is_complete_ = size == 0;
    }
}

HttpAnswer HttpConnection::read_answer() {
    read_head();
    for (take_body(); !is_complete_; take_body()) {
        if (is_closed_) throw std::runtime_error("the answer was cut short");
        if (!receive(patience_) && !is_closed_) throw std::runtime_error("the answer does not end");
    }
    return std::exchange(answer_, {});
}

std::string HttpConnection::read_more(Duration timeout) {
    const auto left = countdown(timeout);
    const std::size_t before = answer_.body.size();
    take_body();
    for (bool may_grow = true; may_grow && !is_complete_ && answer_.body.size() == before; take_body())
        may_grow = receive(left());
    return answer_.body.substr(before);
}

bool HttpConnection::wait_for(std::string_view text, Duration timeout) {
    const auto left = countdown(timeout);
    for (bool may_grow = true; may_grow && !contains(answer_.body, text);)
        may_grow = !read_more(left()).empty() && left() > Duration(0);
    return contains(answer_.body, text);
}

bool HttpConnection::wait_for_close(Duration timeout) {
    const auto left = countdown(timeout);
    while (receive(left()) && left() > Duration(0)) input_.clear();
    return is_closed_;
}

FormBody url_encoded(const server::http::Fields& fields) {
    std::vector<std::string> pairs;
    for (const auto& [name, value] : fields)
        pairs.push_back(percent_encoded(name) + "=" + percent_encoded(value));
    return {"application/x-www-form-urlencoded", replace_all(join(pairs, "&"), "%20", "+")};
}

FormBody multipart(const server::http::Fields& fields, const std::vector<server::http::Upload>& uploads) {
    constexpr std::string_view boundary = "----FormBoundary7MA4YWxkTrZu0gW";
    const auto escaped = [](std::string_view name) {
        return replace_all(replace_all(replace_all(name, "\"", "%22"), "\r", "%0D"), "\n", "%0A");
    };
    const std::string start = fmt::format("--{}\r\nContent-Disposition: form-data; name=", boundary);
    std::string bytes;
    for (const auto& [name, value] : fields)
        bytes += fmt::format("{}\"{}\"\r\n\r\n{}\r\n", start, escaped(name), value);
    for (const auto& [field, file_name, content] : uploads) {
        bytes +=
            fmt::format("{}\"{}\"; filename=\"{}\"\r\nContent-Type: application/octet-stream\r\n\r\n{}\r\n",
                        start, escaped(field), escaped(file_name), content);
    }
    return {fmt::format("multipart/form-data; boundary={}", boundary),
            fmt::format("{}--{}--\r\n", bytes, boundary)};
}

HttpClient::HttpClient(std::uint16_t port, ClientOptions options)
    : port_(port), options_(std::move(options)) {}

std::string HttpClient::origin() const {
    return fmt::format("{}://127.0.0.1:{}", options_.certificate.empty() ? "http" : "https", port_);
}

std::string HttpClient::head_of(std::string_view method, std::string_view target,
                                server::http::Fields headers, std::size_t body_size) const {
    const auto add = [&](const std::string& name, const std::string& value) {
        const auto is_same = [&](const auto& header) {
            return ascii_lower(header.first) == ascii_lower(name);
        };
        if (std::ranges::none_of(headers, is_same)) headers.emplace_back(name, value);
    };
    for (const auto& [name, value] : default_headers) add(name, value);
    add("Host", fmt::format("127.0.0.1:{}", port_));
    std::string jar;
    for (const auto& [name, value] : cookies)
        jar += fmt::format("{}{}={}", jar.empty() ? "" : "; ", name, value);
    if (!jar.empty()) add("Cookie", jar);
    if (body_size > 0 || method == "POST") add("Content-Length", std::to_string(body_size));

    std::string head = fmt::format("{} {} HTTP/1.1\r\n", method, target);
    for (const auto& [name, value] : headers) head += fmt::format("{}: {}\r\n", name, value);
    return head + "\r\n";
}

void HttpClient::keep_cookies(const HttpAnswer& answer) {
    for (const auto& [header, cookie] : answer.headers) {
        if (header != "set-cookie") continue;
        const std::string pair = cookie.substr(0, cookie.find(';'));
        const std::string name = pair.substr(0, pair.find('='));
        if (contains(ascii_lower(cookie), "max-age=0"))
            cookies.erase(name);
        else
            cookies[name] = pair.substr(pair.find('=') + 1);
    }
}

HttpAnswer HttpClient::request(std::string_view method, std::string_view target,
                               const server::http::Fields& headers, std::string_view body) {
    // The connection is moved out of the client, so that it is not reused if this request fails.
    std::optional<HttpConnection> connection = std::exchange(connection_, std::nullopt);
    if (!connection || connection->wait_for_close(Duration(0))) {
        connection.emplace(port_, options_);
        ++connections_made_;
    }
    connection->send(head_of(method, target, headers, body.size()).append(body));
    HttpAnswer answer = method == "HEAD" ? connection->read_head(false) : connection->read_answer();
    if (answer.status == 100) answer = connection->read_answer();
    keep_cookies(answer);
    if (answer.header("connection") != "close") connection_ = std::move(connection);
    return answer;
}

HttpAnswer HttpClient::get(std::string_view target, const server::http::Fields& headers) {
    return request("GET", target, headers);
}

HttpAnswer HttpClient::post(std::string_view target, const FormBody& form, server::http::Fields headers) {
    headers.emplace_back("Content-Type", form.content_type);
    return request("POST", target, headers, form.bytes);
}

HttpConnection HttpClient::open_stream(std::string_view target, const server::http::Fields& headers) {
    HttpConnection connection(port_, options_);
    connection.send(head_of("GET", target, headers, 0));
    keep_cookies(connection.read_head());
    return connection;
}

}  // namespace grader::testing
