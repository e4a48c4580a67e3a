#include "server/api/contest_package.hpp"

#include <limits>

#include "server/api/feed.hpp"
#include "server/api/live_objects.hpp"
#include "server/api/standings.hpp"

namespace grader::server::api {

void add_contest_package(ZipWriter& zip, const ApiView& view) {
    zip.add("api.json", json_line(api_information()), false);
    for (const Collection& collection : collections()) {
        zip.add(
            std::string(collection.name) + ".json",
            collection.is_singleton() ? json_line(object_of(collection, view)) : list_of(collection, view),
            false);
    }
    zip.add("scoreboard.json", json_line(scoreboard_object(view)), false);
    zip.add("event-feed.ndjson", Feed(view, "").next_lines(std::numeric_limits<Bytes>::max()), false);
    const Words ids = keys_of(collection_of(Type::submissions), view.repository.read().state);
    for (const std::string& id : ids) {
        if (!submission_objects(view, id).empty())
            zip.add("submissions/" + id + "/files.zip", files_of_submission(view, id), false);
    }
}

}  // namespace grader::server::api
