// This file opens a course's SQLite database. migrations/001.sql describes its tables.
//
// A term has too many hand-ins to load at each start, so they stay in the database, and each page reads those
// of the students that it shows.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/rational.hpp"
#include "base/timestamp.hpp"
#include "contest/database/database.hpp"
#include "contest/rules/records.hpp"

namespace grader::site {

using contest::Database;
using contest::Id;

inline constexpr const char* course_database_name = "course.sqlite";

std::vector<std::string_view> course_migrations();

/// The class is safe to use from many threads.
class CourseStore {
public:
    /// A store with Use::read can be opened while the course is served, but cannot be written.
    enum class Use { serve, read };

    /// Throws InputError.
    CourseStore(const fs::path& folder, Use use);

    /// Returns a connection that sees one snapshot for as long as it is held. Reading never waits for a
    /// commit.
    std::shared_ptr<Database> read();
    /// Runs `work` in one transaction, which is on disk when this returns. `then` runs before the next one
    /// begins.
    void write(const std::function<void(Database&)>& work, const std::function<void()>& then = {});

private:
    fs::path path_;
    Fd lock_;
    std::mutex writing_;
    std::optional<Database> writer_;
    std::mutex lending_;
    std::vector<std::unique_ptr<Database>> idle_readers_;
};

inline std::string text_in(const Database::Row& row, std::string_view column) {
    return std::string(row.at(column).as_string());
}

inline std::int64_t number_in(const Database::Row& row, std::string_view column) {
    return row.at(column).as_int64();
}

inline Timestamp time_in(const Database::Row& row, std::string_view column) {
    return Timestamp(std::chrono::milliseconds(number_in(row, column)));
}

inline std::optional<Rational> points_in(const Database::Row& row, std::string_view column) {
    return row.at(column).is_null() ? std::nullopt
                                    : std::optional(Rational::from_exact_text(text_in(row, column)));
}

inline boost::json::value stored_points(const std::optional<Rational>& points) {
    return points ? boost::json::value(points->exact_text()) : boost::json::value();
}

inline std::int64_t stored_time(Timestamp time) {
    return time.time_since_epoch().count();
}

std::vector<Database::Row> rows_of(Database& database, const std::string& sql,
                                   const boost::json::array& parameters = {});

}  // namespace grader::site
