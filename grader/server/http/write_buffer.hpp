// Responses as bytes that wait for the socket. Chunks are shared, never copied.
#pragma once

#include <deque>

#include "server/http/request_parser.hpp"
#include "server/http/transport.hpp"

namespace grader::server::http {

/// The server's own short answer.
Response plain_response(int status, std::string_view message);

/// Whether the status and headers can be sent as they are.
bool is_sendable(const Response& response);

class WriteBuffer {
public:
    void add_continue();
    void add_response(const Response& response, ResponseOptions options);
    void add_stream_start(const Response& start, ResponseOptions options);
    void add_stream_chunk(Chunk chunk, ResponseOptions options);
    void add_stream_end(ResponseOptions options);

    /// One write; there must be something to write.
    Transfer write_to(Transport& transport);
    Bytes size() const { return size_; }

private:
    void add(Chunk chunk);

    std::deque<Chunk> chunks_;
    /// Of the first chunk.
    std::size_t written_ = 0;
    Bytes size_ = 0;
};

}  // namespace grader::server::http
