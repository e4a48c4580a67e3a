#include "server/api/open_feeds.hpp"

#include <algorithm>
#include <utility>

#include "base/log.hpp"
#include "contest/actions/errors.hpp"

namespace grader::server::api {
namespace {

using namespace std::chrono_literals;

constexpr Bytes feed_portion = 256 * KiB;
constexpr contest::Milliseconds between_looks = 100ms;
/// The specification allows 120 s of silence, but proxies close a connection sooner.
constexpr contest::Milliseconds longest_silence = 20s;

std::string password_hash_of(const Caller& caller) {
    return caller.issuer != nullptr ? caller.issuer->current_password_hash(caller) : "";
}

}  // namespace

OpenFeeds::OpenFeeds() : thread_([this](const std::stop_token& stop) { work(stop); }) {}

void OpenFeeds::add(Feed feed, const Caller& caller, const std::string& client, bool follows,
                    const std::function<std::shared_ptr<http::Stream>()>& open) {
    const contest::Viewer& viewer = caller.viewer;
    std::string password_hash = password_hash_of(caller);
    if (password_hash.empty() && viewer.role != contest::Role::guest)
        throw contest::Forbidden("Your account has changed. Try again.");
    const std::lock_guard lock(mutex_);
    std::size_t own = 0;
    std::size_t in_public = 0;
    for (const Entry& entry : entries_) {
        if (!entry.stream->is_open()) continue;
        own += entry.client == client ? 1U : 0U;
        in_public += contest::is_jury(entry.caller.viewer) ? 0U : 1U;
    }
    if (own >= max_feeds_of_a_client || (in_public >= max_public_feeds && !contest::is_jury(viewer)))
        throw contest::TooOften("Too many event feeds are open. Close one.");
    entries_.push_back({std::move(feed), caller, std::move(password_hash), client, follows, open()});
}

bool OpenFeeds::fill(Entry& entry) const {
    entry.is_done = !entry.stream->is_open() || password_hash_of(entry.caller) != entry.password_hash;
    if (entry.is_done) return false;
    if (entry.stream->backlog() >= feed_portion) return true;
    std::string lines = entry.feed.next_lines(feed_portion);
    const bool has_more = lines.size() >= feed_portion;
    entry.is_done = !has_more && (!entry.follows || entry.feed.has_ended());
    const auto now = std::chrono::steady_clock::now();
    if (lines.empty() && now - entry.last_sent < longest_silence) return false;
    entry.last_sent = now;
    entry.stream->send(http::chunk_of(lines.empty() ? "\n" : std::move(lines)));
    return has_more;
}

void OpenFeeds::work(const std::stop_token& stop) {
    for (bool is_behind = false; sleep_unless_stopped(is_behind ? 2ms : between_looks, stop);) {
        is_behind = false;
        std::vector<Entry*> open;
        {
            const std::lock_guard lock(mutex_);
            std::erase_if(entries_, [](const Entry& entry) { return entry.is_done; });
            for (Entry& entry : entries_) open.push_back(&entry);
        }
        for (Entry* entry : open) {
            try {
                is_behind = fill(*entry) || is_behind;
            } catch (const std::exception& fault) {
                log::warning(std::string("an event feed was cut off: ") + fault.what());
                entry->is_done = true;
            }
            if (entry->is_done) entry->stream->close();
        }
    }
}

}  // namespace grader::server::api
