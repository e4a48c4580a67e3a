#include "base/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>

#include "base/base.hpp"
#include "base/libarchive.hpp"
#include "base/text.hpp"
#include "base/utf8_locale.hpp"

namespace grader {

constexpr std::size_t archive_block_size = 1 << 16;

struct ArchiveReader::State {
    State(std::string own_name, Formats own_formats) : name(std::move(own_name)), formats(own_formats) {
        GRADER_ARCHIVE(read_support_format_zip_seekable)(source.get());
        if (formats == Formats::zip) return;
        for (const auto support :
             {GRADER_ARCHIVE(read_support_format_tar), GRADER_ARCHIVE(read_support_format_7zip),
              GRADER_ARCHIVE(read_support_filter_gzip), GRADER_ARCHIVE(read_support_filter_bzip2),
              GRADER_ARCHIVE(read_support_filter_xz), GRADER_ARCHIVE(read_support_filter_zstd)})
            support(source.get());
    }

    [[noreturn]] void damaged() const {
        const char* cause = GRADER_ARCHIVE(error_string)(source.get());
        throw InputError(
            name,
            fmt::format("cannot be read as {}: {}", formats == Formats::zip ? "a zip" : "an archive",
                        trim(cause != nullptr ? cause : "it is damaged")),
            "make or download it again");
    }

    Utf8Locale locale;
    std::string name;
    Formats formats;
    std::unique_ptr<archive, decltype(&archive_read_free)> source{GRADER_ARCHIVE(read_new)(),
                                                                  GRADER_ARCHIVE(read_free)};
    Bytes unread = 0;
};

ArchiveReader::ArchiveReader(const std::filesystem::path& path, Formats formats)
    : state_(std::make_unique<State>(path, formats)) {
    if (GRADER_ARCHIVE(read_open_filename)(state_->source.get(), path.c_str(), archive_block_size) !=
        ARCHIVE_OK)
        state_->damaged();
}

ArchiveReader::ArchiveReader(std::string name, std::string_view bytes)
    : state_(std::make_unique<State>(std::move(name), Formats::common)) {
    if (GRADER_ARCHIVE(read_open_memory)(state_->source.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
        state_->damaged();
}

ArchiveReader::~ArchiveReader() = default;

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
    archive_entry* header = nullptr;
    const int status = GRADER_ARCHIVE(read_next_header)(state_->source.get(), &header);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN || GRADER_ARCHIVE(entry_pathname)(header) == nullptr) state_->damaged();
    if (GRADER_ARCHIVE(entry_is_encrypted)(header) != 0)
        throw InputError(state_->name, "is locked with a password", "zip it again without one");
    Entry entry{GRADER_ARCHIVE(entry_pathname)(header), GRADER_ARCHIVE(entry_filetype)(header) == AE_IFDIR};
    for (const char* target :
         {GRADER_ARCHIVE(entry_symlink)(header), GRADER_ARCHIVE(entry_hardlink)(header)}) {
        if (target != nullptr) entry.link = target;
    }
    entry.executable = (GRADER_ARCHIVE(entry_perm)(header) & S_IXUSR) != 0;
    entry.size = state_->unread = static_cast<Bytes>(GRADER_ARCHIVE(entry_size)(header));
    entry.modified = GRADER_ARCHIVE(entry_mtime)(header);
    return entry;
}

void ArchiveReader::read(const std::function<void(std::string_view)>& take_piece) {
    std::array<char, archive_block_size> piece;
    while (const la_ssize_t count =
               GRADER_ARCHIVE(read_data)(state_->source.get(), piece.data(), piece.size())) {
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
