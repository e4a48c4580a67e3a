#pragma once

#include <memory>
#include <string>

#include "base/blob.hpp"

struct archive;

namespace grader {

/// The same files in the same order give the same bytes, whenever and wherever it is done.
class ZipWriter {
public:
    ZipWriter();

    void add(const std::string& name, std::string_view content, bool executable);
    Blob finish();

private:
    void check(std::int64_t status) const;

    Fd file_ = memory_file("zip");
    std::unique_ptr<archive, int (*)(archive*)> zip_;
};

}  // namespace grader
