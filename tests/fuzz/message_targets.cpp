// This file fuzzes what arrives over a socket: HTTP requests with their forms, and the sandbox helper's
// messages.
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/blob.hpp"
#include "base/text.hpp"
#include "fuzz/targets.hpp"
#include "runner/sandbox/protocol.hpp"
#include "server/http/forms.hpp"
#include "server/http/messages.hpp"
#include "server/proxy.hpp"

namespace grader::fuzz {
namespace {

void read_form(const server::http::Request& request) {
    refusable<server::http::BadForm>([&] {
        const server::http::Form form = server::http::parse_form(request);
        require(form.fields.size() + form.uploads.size() <= server::http::max_form_parts,
                "a form has few parts");
        for (const server::http::Upload& upload : form.uploads) {
            require(contains(request.body, upload.content), "an upload is a part of the body, unchanged");
            require(
                server::http::attachment_named(upload.file_name).find_first_of("\r\n") == std::string::npos,
                "a file's name stays within its header");
        }
    });
    request.cookie("session");
    server::http::comes_from_another_site(request);
}

template <class Message>
void decode_as(std::string_view bytes) {
    refusable<wire::Malformed>([&] {
        const std::string again = wire::encode(wire::decode<Message>(bytes));
        require(again.size() == bytes.size() && wire::encode(wire::decode<Message>(again)) == again,
                "a message that was read is written the same");
    });
}

void read_bundle_both_ways(std::string_view bytes) {
    std::optional<Files> files;
    std::optional<std::vector<BundleEntry>> entries;
    refusable<std::runtime_error>([&] { files = unpack(bytes); });
    refusable<std::runtime_error>([&] { entries = list_bundle(Blob(std::string(bytes)).open().get()); });
    require(files.has_value() == entries.has_value(), "the grader and its helper refuse the same bundles");
    if (!files || !entries) return;
    const auto is_same = [&](const File& file, const BundleEntry& entry) {
        return is_safe_relative_path(file.name) && file.name == entry.name &&
               file.content == bytes.substr(entry.offset, entry.size);
    };
    require(std::ranges::equal(*files, *entries, is_same), "they find the same files, all within the bundle");
}

}  // namespace

/// The input is a whole request. The bytes after its head are also read as a form by themselves, so that the
/// fuzzer need not keep the Content-Length right.
void multipart(std::string_view input) {
    namespace beast = boost::beast;
    beast::http::request_parser<beast::http::string_body> parser;
    parser.header_limit(16 * KiB);
    beast::error_code error;
    input.remove_prefix(parser.put(boost::asio::buffer(input), error));
    if (!parser.is_header_done()) return;
    const auto& message = parser.get();
    server::http::Fields headers;
    for (const auto& field : message) headers.emplace_back(ascii_lower(field.name_string()), field.value());
    refusable<server::http::HttpError>([&] {
        server::http::Request request = server::http::make_request(message.method_string(), message.target(),
                                                                   headers, message.version() == 10);
        request.body = input;
        request.peer = "127.0.0.1";
        server::take_from_proxy({"/judge", "127.0.0.1", "x-remote-user"}, request);
        read_form(request);
        parser.eager(true);
        if (!parser.is_done()) parser.put(boost::asio::buffer(input), error);
        request.body = message.body();
        if (parser.is_done()) read_form(request);
    });
}

void helper_protocol(std::string_view input) {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
            "cannot make a socket pair");
    const Fd ours(ends[0]);
    const Fd theirs(ends[1]);
    // An empty message cannot be told from the end of the connection.
    if (input.empty() || !runner::protocol::send(ours.get(), input)) return;
    const std::optional<runner::protocol::Message> message = runner::protocol::receive(theirs.get());
    require(message && message->bytes == input, "a message arrives whole");
    decode_as<runner::protocol::Setup>(input);
    decode_as<runner::protocol::RunMessage>(input);
    decode_as<runner::protocol::ResultMessage>(input);
    read_bundle_both_ways(input);
}

}  // namespace grader::fuzz
