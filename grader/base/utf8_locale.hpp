// This file lets libarchive read and write file names in UTF-8.
#pragma once

#include <clocale>

namespace grader {

/// Makes UTF-8 the thread's character set for as long as the object lives. libarchive converts and marks file
/// names by the thread's locale.
class Utf8Locale {
public:
    Utf8Locale() : utf8_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), previous_(::uselocale(utf8_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        ::uselocale(previous_);
        if (utf8_ != nullptr) ::freelocale(utf8_);
    }

private:
    locale_t utf8_;
    locale_t previous_;
};

}  // namespace grader
