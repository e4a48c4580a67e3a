#include "support/test_folder.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <thread>

#include "base/text.hpp"

namespace grader::testing {

fs::path TestFolder::write(const std::string& name, std::string_view content, mode_t mode) const {
    write_file_atomically(path(name), content);
    ::chmod(path(name).c_str(), mode);
    return path(name);
}

fs::path TestFolder::zip(const std::string& name, const std::vector<ZipEntry>& entries) const {
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                      archive_write_free);
    archive_write_set_format_zip(zip.get());
    fs::create_directories(path(name).parent_path());
    EXPECT_EQ(archive_write_open_filename(zip.get(), path(name).c_str()), ARCHIVE_OK);
    for (const ZipEntry& entry : entries) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                                   archive_entry_free);
        archive_entry_set_pathname(header.get(), entry.name.c_str());
        archive_entry_set_mode(header.get(), (entry.is_link ? AE_IFLNK : AE_IFREG) | 0644);
        if (entry.is_link) archive_entry_set_symlink(header.get(), entry.content.c_str());
        if (!entry.is_link) archive_entry_set_size(header.get(), std::ssize(entry.content));
        EXPECT_GE(archive_write_header(zip.get(), header.get()), ARCHIVE_WARN);
        if (!entry.is_link) archive_write_data(zip.get(), entry.content.data(), entry.content.size());
    }
    return path(name);
}

fs::path built_program(const std::string& name) {
    return fs::read_symlink("/proc/self/exe").parent_path() / name;
}

std::string as_utf16(std::string_view ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
}

std::vector<pid_t> processes_with(const std::string& text) {
    std::vector<pid_t> found;
    for (const std::string& name : list_folder(open_or_throw(AT_FDCWD, "/proc", O_PATH).get())) {
        if (is_digit(name[0]) &&
            contains(try_read(AT_FDCWD, "/proc/" + name + "/cmdline").value_or(""), text)) {
            found.push_back(std::stoi(name));
        }
    }
    return found;
}

bool is_refused_by_kernel(std::string_view error) {
    return contains(error, "in a user namespace") || contains(error, "make a user namespace") ||
           contains(error, "offers no Landlock");
}

bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 3000; ++tries) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

}  // namespace grader::testing
