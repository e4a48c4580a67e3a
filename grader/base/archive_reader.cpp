#include "base/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>

#include "base/base.hpp"
#include "base/text.hpp"
#include "base/utf8_locale.hpp"

namespace grader {

constexpr std::size_t archive_block_size = 1 << 16;

struct ArchiveReader::State {
    State(std::string own_name, Formats own_formats) : name(std::move(own_name)), formats(own_formats) {
        archive_read_support_format_zip_seekable(source.get());
        if (formats == Formats::zip) return;
        for (const auto support : {archive_read_support_format_tar, archive_read_support_format_7zip,
                                   archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_filter_zstd})
            support(source.get());
    }

    [[noreturn]] void damaged() const {
        const char* cause = archive_error_string(source.get());
        throw InputError(
            name,
            fmt::format("cannot be read as {}: {}", formats == Formats::zip ? "a zip" : "an archive",
                        trim(cause != nullptr ? cause : "it is damaged")),
            "make or download it again");
    }

    Utf8Locale locale;
    std::string name;
    Formats formats;
    std::unique_ptr<archive, decltype(&archive_read_free)> source{archive_read_new(), archive_read_free};
    Bytes unread = 0;
};

ArchiveReader::ArchiveReader(const std::filesystem::path& path, Formats formats)
    : state_(std::make_unique<State>(path, formats)) {
    if (archive_read_open_filename(state_->source.get(), path.c_str(), archive_block_size) != ARCHIVE_OK)
        state_->damaged();
}

ArchiveReader::ArchiveReader(std::string name, std::string_view bytes)
    : state_(std::make_unique<State>(std::move(name), Formats::common)) {
    if (archive_read_open_memory(state_->source.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
        state_->damaged();
}

ArchiveReader::~ArchiveReader() = default;

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
    archive_entry* header = nullptr;
    const int status = archive_read_next_header(state_->source.get(), &header);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN || archive_entry_pathname(header) == nullptr) state_->damaged();
    if (archive_entry_is_encrypted(header) != 0)
        throw InputError(state_->name, "is locked with a password", "zip it again without one");
    Entry entry{archive_entry_pathname(header), archive_entry_filetype(header) == AE_IFDIR};
    for (const char* target : {archive_entry_symlink(header), archive_entry_hardlink(header)}) {
        if (target != nullptr) entry.link = target;
    }
    entry.executable = (archive_entry_perm(header) & S_IXUSR) != 0;
    entry.size = state_->unread = static_cast<Bytes>(archive_entry_size(header));
    entry.modified = archive_entry_mtime(header);
    return entry;
}

void ArchiveReader::read(const std::function<void(std::string_view)>& take_piece) {
    std::array<char, archive_block_size> piece;
    while (const la_ssize_t count = archive_read_data(state_->source.get(), piece.data(), piece.size())) {
        if (count < 0 || static_cast<Bytes>(count) > state_->unread) state_->damaged();
        state_->unread -= static_cast<Bytes>(count);
        take_piece({piece.data(), static_cast<std::size_t>(count)});
    }
}

std::string ArchiveReader::content() {
    std::string data;
    data.reserve(state_->unread);
    read([&](std::string_view piece) { data += piece; });
    return data;
}

}  // namespace grader
