#include "problem/package/test_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"

namespace grader::problem {

void IrregularLineEnds::add(const fs::path& path, Kind kind) {
    ++files_.try_emplace(kind, path, 0).first->second.second;
}

void IrregularLineEnds::report(Diagnostics& diagnostics) const {
    static const std::map<Kind, std::pair<const char*, const char*>> texts = {
        {Kind::converted,
         {"CRLF or CR line ends, which are read as LF",
          "save the tests with LF, or keep the bytes with the flag space_change_sensitive"}},
        {Kind::kept,
         {"CRLF or CR line ends, which count because of space_change_sensitive",
          "save the tests with LF, unless the problem is about those bytes"}},
        {Kind::within_a_line,
         {"a CR within a line, which programs get as it is", "remove it, unless it is meant"}}};
    for (const auto& [kind, found] : files_) {
        const auto& [first, count] = found;
        const auto& [what, hint] = texts.at(kind);
        diagnostics.warning(
            first, 0,
            fmt::format("has {}{}", what, count == 1 ? "" : fmt::format(" ({} files in all)", count)), hint);
    }
}

bool is_about_bytes(const TestCase& test) {
    return std::ranges::count(test.output_validator_arguments, "space_change_sensitive") > 0;
}

bool is_text_with_carriage_returns(std::string_view bytes) {
    // Three control characters also occur in text: backspace, the end-of-file mark of DOS, and escape.
    const auto is_binary = [](char c) {
        return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != '\b' && c != '\x1A' && c != '\x1B';
    };
    return bytes.find('\r') != std::string_view::npos && std::ranges::none_of(bytes, is_binary);
}

DataFile open_data_file(const fs::path& path, bool keeps_bytes, IrregularLineEnds& line_ends,
                        Diagnostics& diagnostics) {
    const Fd file = try_open(AT_FDCWD, path, O_RDONLY);
    if (!file) {
        diagnostics.error(path, 0, "cannot be read: " + std::generic_category().message(errno));
        return DataFile(path);
    }
    std::array<char, 64 * KiB> buffer;
    std::string_view piece(buffer.data(), read_at(file.get(), 0, buffer));
    if (const Encoding encoding = sniff_encoding(piece); encoding != Encoding::plain) {
        diagnostics.add(encoding_warning(path, encoding));
        return DataFile(path, true);
    }
    for (Bytes offset = piece.size(); piece.find('\r') == std::string_view::npos; offset += piece.size()) {
        if (piece.size() < buffer.size()) return DataFile(path);
        piece = {buffer.data(), read_at(file.get(), offset, buffer)};
    }
    const Blob whole = Blob::read(path);
    if (!is_text_with_carriage_returns(whole.view())) return DataFile(path);
    using enum IrregularLineEnds::Kind;
    const std::string clean = with_unix_line_ends(whole.view());
    if (contains(clean, "\r")) line_ends.add(path, within_a_line);
    if (clean == whole.view()) return DataFile(path);
    line_ends.add(path, keeps_bytes ? kept : converted);
    return DataFile(path, !keeps_bytes);
}

}  // namespace grader::problem
