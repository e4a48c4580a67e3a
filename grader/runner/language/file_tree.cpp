#include "runner/language/file_tree.hpp"

namespace grader::runner {

std::string folder_of_file(const std::string& name) {
    return name.substr(0, name.rfind('/') + 1);
}

std::string file_name_of(const std::string& name) {
    return name.substr(name.rfind('/') + 1);
}

std::vector<std::string> folders_above(const std::string& name) {
    std::vector<std::string> folders = {""};
    for (auto slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1))
        folders.push_back(name.substr(0, slash + 1));
    return folders;
}

std::string common_folder(const Files& files) {
    std::string shared = files.empty() ? "" : folder_of_file(files.front().name);
    for (const File& file : files) {
        while (!file.name.starts_with(shared)) shared = folder_of_file(shared.substr(0, shared.size() - 1));
    }
    return shared;
}

FileTree::FileTree(Files files) {
    for (File& file : files) add(std::move(file));
}

bool FileTree::add(File file) {
    const std::string& name = file.name;
    for (auto slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        if (names_.contains(name.substr(0, slash))) return false;
    }
    const auto inner = names_.lower_bound(name + "/");
    if ((inner != names_.end() && inner->starts_with(name + "/")) || !names_.insert(name).second)
        return false;
    files_.push_back(std::move(file));
    return true;
}

}  // namespace grader::runner
