// Who judges a class's programs: this machine, or others.
#pragma once

#include "judge/judge.hpp"

namespace grader::course {

/// A problem must outlive them. Safe to use from many threads, once each problem has been introduced.
class Judges {
public:
    virtual ~Judges() = default;

    /// Gives a digest of all about it that a judgement depends on.
    virtual Digest introduce(const problem::Problem& problem) = 0;
    /// Likewise. Nothing if it cannot be judged.
    virtual std::optional<Digest> fingerprint(const problem::Problem& problem,
                                              const runner::Submission& submission) = 0;
    /// Only Cancelled is thrown.
    virtual problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                                     const judge::Policy& policy) = 0;
    /// How many programs it takes to keep them busy.
    virtual unsigned capacity() const = 0;
};

class LocalJudges : public Judges {
public:
    LocalJudges(const judge::JudgeContext& tools, std::stop_token stop)
        : tools_(tools), stop_(std::move(stop)) {}

    Digest introduce(const problem::Problem& problem) override;
    std::optional<Digest> fingerprint(const problem::Problem& problem,
                                      const runner::Submission& submission) override;
    problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                             const judge::Policy& policy) override;
    unsigned capacity() const override;

private:
    const judge::JudgeContext& tools_;
    std::stop_token stop_;
};

}  // namespace grader::course
