#include "server/http/write_buffer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/status.hpp>
#include <ctime>

#include "base/text.hpp"

namespace grader::server::http {
namespace {

/// Not by strftime(), whose names follow the locale.
std::string date_now() {
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    ::gmtime_r(&now, &utc);
    const auto name = [](std::string_view names, int index) {
        return names.substr(3 * static_cast<std::size_t>(index), 3);
    };
    return fmt::format("{}, {:02} {} {} {:02}:{:02}:{:02} GMT", name("SunMonTueWedThuFriSat", utc.tm_wday),
                       utc.tm_mday, name("JanFebMarAprMayJunJulAugSepOctNovDec", utc.tm_mon),
                       utc.tm_year + 1900, utc.tm_hour, utc.tm_min, utc.tm_sec);
}

bool is_servers_own_header(std::string_view name) {
    const std::string lower = ascii_lower(name);
    return lower == "date" || lower == "connection" || lower == "content-length" ||
           lower == "transfer-encoding";
}

/// `framing` is the header line that says where the body ends, if there is one.
Chunk head_of(const Response& response, bool keeps_alive, std::string_view framing) {
    namespace beast = boost::beast::http;
    const auto reason = beast::obsolete_reason(beast::int_to_status(static_cast<unsigned>(response.status)));
    std::string head =
        fmt::format("HTTP/1.1 {} {}\r\nDate: {}\r\nConnection: {}\r\n{}", response.status,
                    std::string_view(reason), date_now(), keeps_alive ? "keep-alive" : "close", framing);
    for (const auto& [name, value] : response.headers) {
        if (!is_servers_own_header(name)) head.append(name).append(": ").append(value).append("\r\n");
    }
    head += "\r\n";
    return chunk_of(std::move(head));
}

}  // namespace

Response plain_response(int status, std::string_view message) {
    return {status,
            {{"Content-Type", "text/plain; charset=utf-8"},
             {"X-Content-Type-Options", "nosniff"},
             {"Cache-Control", "no-store"}},
            {chunk_of(std::string(message) + "\n")}};
}

bool is_sendable(const Response& response) {
    const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    const auto fits_name = [](unsigned char c) { return c > ' ' && c < 0x7f && c != ':'; };
    return response.status >= 200 && response.status <= 599 &&
           std::ranges::all_of(response.headers, [&](const auto& header) {
               return !header.first.empty() && std::ranges::all_of(header.first, fits_name) &&
                      std::ranges::none_of(header.second, is_control);
           });
}

void WriteBuffer::add(Chunk chunk) {
    if (!chunk || chunk->empty()) return;
    size_ += chunk->size();
    chunks_.push_back(std::move(chunk));
}

void WriteBuffer::add_continue() {
    add(chunk_of("HTTP/1.1 100 Continue\r\n\r\n"));
}

void WriteBuffer::add_response(const Response& response, ResponseOptions options) {
    const bool has_body = response.status != 204 && response.status != 304;
    std::size_t length = 0;
    for (const Chunk& chunk : response.body) length += chunk ? chunk->size() : 0;
    add(head_of(response, options.keeps_alive,
                has_body ? fmt::format("Content-Length: {}\r\n", length) : ""));
    if (!has_body || options.is_head) return;
    for (const Chunk& chunk : response.body) add(chunk);
}

void WriteBuffer::add_stream_start(const Response& start, ResponseOptions options) {
    add(head_of(start, false, options.is_http_1_0 ? "" : "Transfer-Encoding: chunked\r\n"));
    for (const Chunk& chunk : start.body) add_stream_chunk(chunk, options);
}

void WriteBuffer::add_stream_chunk(Chunk chunk, ResponseOptions options) {
    static const Chunk line_end = chunk_of("\r\n");
    // An empty chunk would end the stream.
    if (!chunk || chunk->empty() || options.is_head) return;
    if (!options.is_http_1_0) add(chunk_of(fmt::format("{:x}\r\n", chunk->size())));
    add(std::move(chunk));
    if (!options.is_http_1_0) add(line_end);
}

void WriteBuffer::add_stream_end(ResponseOptions options) {
    if (!options.is_http_1_0 && !options.is_head) add(chunk_of("0\r\n\r\n"));
}

Transfer WriteBuffer::write_to(Transport& transport) {
    std::array<std::string_view, max_pieces_per_write> pieces;
    const std::size_t count = std::min(pieces.size(), chunks_.size());
    for (std::size_t index = 0; index < count; ++index) pieces[index] = *chunks_[index];
    pieces.front().remove_prefix(written_);

    const Transfer transfer = transport.write({pieces.data(), count});
    size_ -= transfer.bytes;
    written_ += transfer.bytes;
    while (!chunks_.empty() && written_ >= chunks_.front()->size()) {
        written_ -= chunks_.front()->size();
        chunks_.pop_front();
    }
    return transfer;
}

}  // namespace grader::server::http
