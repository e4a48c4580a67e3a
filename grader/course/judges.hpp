// Who judges a class's programs: this machine, or others.
#pragma once

#include "judge/judge.hpp"

namespace grader {

/// A problem must outlive them. Safe to use from many threads, once each problem has been introduced.
class Judges {
public:
    virtual ~Judges() = default;

    /// Gives a digest of all about it that a judgement depends on.
    virtual Digest introduce(const Problem& problem) = 0;
    /// Likewise. Nothing if it cannot be judged.
    virtual std::optional<Digest> fingerprint(const Problem& problem, const Submission& submission) = 0;
    /// Only Cancelled is thrown.
    virtual Judgement judge(const Problem& problem, const Submission& submission, const Policy& policy) = 0;
    /// How many programs it takes to keep them busy.
    virtual unsigned capacity() const = 0;
};

class LocalJudges : public Judges {
public:
    LocalJudges(const JudgeContext& tools, std::stop_token stop) : tools_(tools), stop_(std::move(stop)) {}

    Digest introduce(const Problem& problem) override;
    std::optional<Digest> fingerprint(const Problem& problem, const Submission& submission) override;
    Judgement judge(const Problem& problem, const Submission& submission, const Policy& policy) override;
    unsigned capacity() const override;

private:
    const JudgeContext& tools_;
    std::stop_token stop_;
};

}  // namespace grader
