#include "course/roster/sheet.hpp"

#include <csv.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {
namespace {

constexpr const char* save_as_csv = R"(save it as "CSV UTF-8")";

/// Reads a file or a pipe, and stops at the size limit.
std::string read_roster_bytes(const std::filesystem::path& path) {
    const auto unreadable = [&] {
        return InputError(path, "cannot read the roster: " + std::generic_category().message(errno));
    };
    const Fd file = try_open(AT_FDCWD, path, O_RDONLY);
    if (!file) throw unreadable();
    std::string bytes;
    std::array<char, 64 * KiB> buffer{};
    while (bytes.size() <= max_roster_size) {
        const ssize_t size = ::read(file.get(), buffer.data(), buffer.size());
        if (size == 0) return bytes;
        if (size < 0 && errno != EINTR) throw unreadable();
        if (size > 0) bytes.append(buffer.data(), static_cast<std::size_t>(size));
    }
    throw InputError(path, "the roster is larger than " + format_size(max_roster_size),
                     "keep only the columns that say who is who");
}

/// This check runs before decoding, which costs far more for each byte.
void refuse_overlong_lines(std::string_view bytes, const std::filesystem::path& path) {
    while (bytes.size() > max_roster_line) {
        const std::size_t end = bytes.find_last_of("\r\n", max_roster_line);
        if (end == std::string_view::npos)
            throw InputError(path, "the roster has a line longer than " + format_size(max_roster_line),
                             "keep only the columns that say who is who");
        bytes.remove_prefix(end + 1);
    }
}

/// This builds a Sheet from libcsv's callbacks.
struct SheetBuilder {
    Sheet sheet;
    SheetRow row;
    std::size_t column = 0;
    std::size_t cell_count = 0;
    bool is_in_row = false;

    bool is_past_a_limit() const { return sheet.overlong_row != 0 || sheet.has_too_many_cells; }

    static void add_cell(void* bytes, std::size_t size, void* builder) {
        auto& self = *static_cast<SheetBuilder*>(builder);
        if (self.is_past_a_limit()) return;
        if (++self.column > max_roster_columns) self.sheet.overlong_row = self.row.line;
        if (size == 0) return;
        const std::string_view cell(static_cast<const char*>(bytes), size);
        constexpr std::size_t longest_blank = 1000;
        const bool is_blank = size <= longest_blank &&
                              std::ranges::none_of(cell, [](char c) { return is_name_character(c); }) &&
                              cell_value(cell).empty();
        self.cell_count += is_blank ? 1 : self.column - self.row.cells.size();
        self.sheet.has_too_many_cells = self.cell_count > max_roster_cells;
        if (is_blank) return;
        self.row.cells.resize(self.column - 1);
        self.row.cells.emplace_back(cell);
    }

    static void end_row(int /*terminator*/, void* builder) {
        auto& self = *static_cast<SheetBuilder*>(builder);
        if (!self.row.cells.empty()) self.sheet.rows.push_back(std::exchange(self.row, {}));
        self.column = 0;
        self.is_in_row = false;
    }
};

}  // namespace

const std::string& SheetRow::operator[](std::size_t column) const {
    static const std::string nothing;
    return column < cells.size() ? cells[column] : nothing;
}

SheetText read_sheet_text(const std::filesystem::path& path, Diagnostics& warnings) {
    const std::string bytes = read_roster_bytes(path);
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError(path, "this is a workbook (.xlsx, .xls or .ods) or an archive, not a CSV file",
                         save_as_csv);
    refuse_overlong_lines(bytes, path);
    std::string text = decode_unicode(bytes);
    if (text.starts_with("%PDF") || text.find('\0') != std::string::npos)
        throw InputError(path, "this is not a CSV file, or it is damaged", save_as_csv);
    std::string code_page;
    if (valid_utf8(text) != text) {
        code_page = guess_code_page(text, LegacyText::file_content);
        text = from_code_page(text, code_page);
        warnings.warning(path, 0, "is not in UTF-8, and is read as " + code_page,
                         std::string("if names look wrong, ") + save_as_csv);
    }
    // DOS programs end a file with Ctrl-Z.
    if (text.ends_with('\x1A')) text.pop_back();
    text = replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    if (!text.ends_with('\n')) text += '\n';
    return {std::move(text), std::move(code_page)};
}

Sheet parse_sheet(std::string_view text, char separator, std::size_t row_limit) {
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, 64 * KiB);
    SheetBuilder builder;
    for (int line = 1; !text.empty() && builder.sheet.rows.size() <= row_limit; ++line) {
        const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
        // Stray quotes are normally accepted, as in ="007" or in nicknames. But in a cell that runs on from
        // the line before, a stray quote shows that the cell was never closed and is swallowing the following
        // rows, so parsing is strict there.
        csv_set_opts(&parser, builder.is_in_row ? CSV_REPALL_NL | CSV_STRICT : CSV_REPALL_NL);
        if (!std::exchange(builder.is_in_row, true)) builder.row.line = line;
        if (csv_parse(&parser, text.data(), size, SheetBuilder::add_cell, SheetBuilder::end_row, &builder) <
            size)
            break;
        if (builder.is_past_a_limit()) return std::move(builder.sheet);
        text.remove_prefix(size);
    }
    if (builder.is_in_row) builder.sheet.unclosed_quote = builder.row.line;
    return std::move(builder.sheet);
}

std::string cell_value(std::string_view cell) {
    std::string text(cell);
    for (const char* invisible : {"\u200B", "\u200E", "\u200F", "\uFEFF"})
        text = replace_all(text, invisible, "");
    for (const char* blank : {"\u00A0", "\u202F", "\u3000"}) text = replace_all(text, blank, " ");
    std::string_view value = trim(text);
    if (value.size() >= 3 && value.starts_with("=\"") && value.ends_with('"')) {
        value = value.substr(2, value.size() - 3);
    } else if (value.size() >= 2 && value[0] == '\'' &&
               (is_digit(value[1]) || value.find_first_of("=+-@") == 1)) {
        value.remove_prefix(1);
    }
    return composed(join(split_words(value), " "));
}

}  // namespace grader::course
