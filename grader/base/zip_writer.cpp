#include "base/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <optional>

#include "base/display.hpp"
#include "base/utf8_locale.hpp"

namespace grader {

ZipWriter::ZipWriter(Fd file) : file_(std::move(file)), zip_(archive_write_new(), archive_write_free) {
    check(archive_write_set_format_zip(zip_.get()));
    check(archive_write_open_fd(zip_.get(), file_.get()));
}

void ZipWriter::begin_entry(const std::string& name, Bytes size, bool executable) {
    // libarchive flags a name as UTF-8 only in a UTF-8 locale. A name in another encoding keeps its bytes and
    // must not get the flag, because readers refuse a flagged name that is not UTF-8.
    std::optional<Utf8Locale> marks_as_utf8;
    if (valid_utf8(name) == name) marks_as_utf8.emplace();
    // The entry gets no modification time, so the zip records the format's earliest date (1980), whatever the
    // time zone.
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755U : 0644U));
    archive_entry_set_size(entry.get(), static_cast<std::int64_t>(size));
    check(archive_write_header(zip_.get(), entry.get()));
}

void ZipWriter::add(const std::string& name, std::string_view content, bool executable) {
    begin_entry(name, content.size(), executable);
    check(archive_write_data(zip_.get(), content.data(), content.size()));
}

void ZipWriter::add_file(const std::string& name, const std::filesystem::path& path) {
    const Fd source = open_or_throw(AT_FDCWD, path, O_RDONLY);
    const Bytes size = file_size(source.get());
    begin_entry(name, size, false);
    for (Bytes offset = 0; offset < size; offset += MiB) {
        const std::string piece = read_at(source.get(), offset, MiB);
        check(archive_write_data(zip_.get(), piece.data(), piece.size()));
    }
}

void ZipWriter::finish_on_disk() {
    check(archive_write_close(zip_.get()));
    checked(::fsync(file_.get()), "cannot write the zip");
}

Blob ZipWriter::finish() {
    check(archive_write_close(zip_.get()));
    return Blob::adopt(std::move(file_));
}

void ZipWriter::check(std::int64_t status) const {
    if (status >= ARCHIVE_WARN) return;
    const char* cause = archive_error_string(zip_.get());
    throw std::runtime_error(std::string("cannot make the zip: ") +
                             (cause != nullptr ? cause : "no reason was given"));
}

}  // namespace grader
