// This file wraps one connection to SQLite. Only database.cpp includes SQLite's header.
#pragma once

#include <boost/json/value.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace grader::contest {

/// A StoreError means that the disk is full or failing, or that the file is damaged. The message says which.
struct StoreError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Only one thread at a time may use a Database. Every call may throw StoreError.
class Database {
public:
    enum class Mode { create, write, read };
    using Row = boost::json::object;

    Database(const std::filesystem::path& path, Mode mode);

    /// Runs any number of statements that have no parameters.
    void run_script(const std::string& sql);
    /// Runs one statement, and calls `visit` with each row of the result. A parameter that is a list or an
    /// object is stored as JSON text, and is parsed again when it is read from a column of type JSON_TEXT.
    void run(const std::string& sql, const boost::json::array& parameters = {},
             const std::function<void(Row)>& visit = {});
    /// Runs a query for a single value, and returns that value, or null if the result has no row.
    boost::json::value value(const std::string& sql, const boost::json::array& parameters = {});
    /// Runs `work` in a transaction. All of its changes are on disk when this function returns, and none is
    /// kept if it throws.
    void transaction(const std::function<void()>& work);

private:
    void check(int status) const;
    sqlite3_stmt* prepared(const std::string& sql);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace grader::contest
