#include "base/bundle.hpp"

#include <algorithm>

#include "base/fd.hpp"
#include "base/wire.hpp"

namespace grader {
namespace {

std::string header_of(const BundleEntry& entry) {
    return wire::encode(entry.name) + wire::encode(entry.executable) + wire::encode(entry.size);
}

BundleEntry take_header(std::string_view& bytes) {
    BundleEntry entry;
    wire::take(bytes, entry.name);
    wire::take(bytes, entry.executable);
    wire::take(bytes, entry.size);
    if (!is_safe_relative_path(entry.name)) throw wire::Malformed();
    return entry;
}

}  // namespace

bool is_safe_relative_path(std::string_view name) {
    if (name.find('\0') != std::string_view::npos) return false;
    while (true) {
        const std::size_t slash = name.find('/');
        const std::string_view part = name.substr(0, slash);
        if (part.empty() || part == "." || part == "..") return false;
        if (slash == std::string_view::npos) return true;
        name.remove_prefix(slash + 1);
    }
}

const File* find_file(const Files& files, std::string_view name) {
    const auto found = std::ranges::find(files, name, &File::name);
    return found == files.end() ? nullptr : &*found;
}

void put_file(Files& files, File file) {
    std::erase_if(files, [&](const File& other) { return other.name == file.name; });
    files.push_back(std::move(file));
}

std::string pack(Files files) {
    std::ranges::sort(files, {}, &File::name);
    std::string bundle;
    for (const File& file : files)
        bundle.append(header_of({file.name, file.executable, file.content.size()})).append(file.content);
    return bundle;
}

Files unpack(std::string_view bundle) {
    Files files;
    while (!bundle.empty()) {
        BundleEntry entry = take_header(bundle);
        files.push_back(
            {std::move(entry.name), entry.executable, std::string(wire::take_bytes(bundle, entry.size))});
    }
    return files;
}

std::vector<BundleEntry> list_bundle(int bundle) {
    constexpr std::size_t longest_header = 8 * KiB;
    std::vector<BundleEntry> entries;
    const Bytes end = file_size(bundle);
    for (Bytes offset = 0; offset < end; offset += entries.back().size) {
        const std::string window = read_at(bundle, offset, std::min(longest_header, end - offset));
        std::string_view rest = window;
        entries.push_back(take_header(rest));
        entries.back().offset = offset += window.size() - rest.size();
        if (entries.back().size > end - offset) throw wire::Malformed();
    }
    return entries;
}

void append_to_bundle(int bundle, const BundleEntry& entry, int content) {
    write_all(bundle, header_of(entry));
    if (copy_range(content, 0, entry.size, bundle) != entry.size)
        throw std::runtime_error(entry.name + " has shrunk");
}

}  // namespace grader
