#pragma once

#include "jobs/problem_store.hpp"
#include "server/http/http.hpp"

namespace grader::server::pages {

/// Reads attachments from the problem store for sending. Simultaneous downloads of a file share one copy in
/// memory.
class Downloads {
public:
    explicit Downloads(jobs::ProblemStore& problem_store) : problem_store_(problem_store) {}

    http::Chunk content_of(const jobs::Attachment& attachment) {
        const std::lock_guard lock(mutex_);
        std::weak_ptr<const std::string>& shared = in_use_[attachment.digest];
        if (http::Chunk content = shared.lock()) return content;
        http::Chunk content = http::chunk_of(std::string(problem_store_.file(attachment.digest).view()));
        shared = content;
        if (content->size() <= room_) {
            room_ -= content->size();
            kept_.push_back(content);
        }
        return content;
    }

private:
    jobs::ProblemStore& problem_store_;
    std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const std::string>> in_use_;
    std::vector<http::Chunk> kept_;
    Bytes room_ = 32 * MiB;
};

}  // namespace grader::server::pages
