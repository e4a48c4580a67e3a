#include "base/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

namespace grader {

ZipWriter::ZipWriter() : zip_(archive_write_new(), archive_write_free) {
    check(archive_write_set_format_zip(zip_.get()));
    check(archive_write_open_fd(zip_.get(), file_.get()));
}

void ZipWriter::add(const std::string& name, std::string_view content, bool executable) {
    // It is given no time, which a zip shows as its earliest date in every time zone.
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755U : 0644U));
    archive_entry_set_size(entry.get(), std::ssize(content));
    check(archive_write_header(zip_.get(), entry.get()));
    check(archive_write_data(zip_.get(), content.data(), content.size()));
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
