// One connection to SQLite. Only database.cpp sees its header.
#pragma once

#include <boost/json/value.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace grader::contest {

/// The disk is full or failing, or the file is damaged. The message says which.
struct StoreError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// For one thread at a time. Every call throws StoreError.
class Database {
public:
    enum class Mode { create, write, read };
    using Row = boost::json::object;

    Database(const std::filesystem::path& path, Mode mode);

    /// Any number of statements, without parameters.
    void run_script(const std::string& sql);
    /// A list or an object is stored as JSON, and comes back as itself from a column of type JSON_TEXT.
    void run(const std::string& sql, const boost::json::array& parameters = {},
             const std::function<void(Row)>& visit = {});
    /// The first column of the first row; null if there is none.
    boost::json::value value(const std::string& sql, const boost::json::array& parameters = {});
    /// All of `work` is on disk when this returns, and none of it counts if this throws.
    void transaction(const std::function<void()>& work);

private:
    void check(int status) const;
    sqlite3_stmt* prepared(const std::string& sql);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace grader::contest
