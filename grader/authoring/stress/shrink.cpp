#include "authoring/stress/shrink.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "authoring/stress/reductions.hpp"
#include "base/base.hpp"
#include "base/checked_value.hpp"
#include "base/digest.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

constexpr std::size_t any_number_of_parts = SIZE_MAX;

class Shrinker {
public:
    Shrinker(std::string& input, const ShrinkOracle& oracle)
        : best_(input), text_(InputText::parse(input)), oracle_(oracle) {}

    void run() {
        constexpr int max_rounds = 4;
        InputText tidy = text_;
        for (InputLine& line : tidy.lines) line.tokens = split_words(join(line.tokens, " "));
        if (tidy.render() != best_) attempt(std::move(tidy));
        // Large pieces of every list are dropped before small pieces of any list.
        for (const std::size_t parts : {std::size_t{2}, std::size_t{8}, std::size_t{64}})
            drop_structure(parts);
        drop_structure(any_number_of_parts);
        for (int round = 0; round < max_rounds && oracle_.is_valid && lower_numbers(); ++round)
            drop_structure(any_number_of_parts);
    }

private:
    bool is_valid(const std::string& input) {
        return !oracle_.is_valid ||
               validities_.get(Digest::of(input), [&] { return oracle_.is_valid(input); });
    }

    bool fails(const std::string& input) {
        return input != best_ && is_valid(input) &&
               failures_.get(Digest::of(input), [&] { return oracle_.fails(input); });
    }

    bool attempt(InputText candidate) {
        std::string input = candidate.render();
        if (!fails(input)) return false;
        best_ = std::move(input);
        text_ = std::move(candidate);
        return true;
    }

    void drop_structure(std::size_t max_parts) {
        for (std::string before; before != best_;) {
            before = best_;
            drop_datasets(max_parts);
            for (std::size_t line = 0; line < text_.size(); ++line) {
                throw_if_cancelled(oracle_.stop);
                apply_each([&] { return counted_reductions(text_, line); }, max_parts);
                apply_each([&] { return graph_reductions(text_, line); }, max_parts);
            }
            if (before == best_ && oracle_.is_valid)
                apply_each([&] { return free_reductions(text_); }, max_parts);
        }
    }

    void drop_datasets(std::size_t max_parts) {
        DatasetBounds bounds;
        for (std::size_t line = 0; line < text_.size(); ++line) {
            if (text_.lines[line].starts_dataset) bounds.push_back(line);
        }
        if (!bounds.empty()) {
            bounds.push_back(text_.size() - (has_terminator_ ? 1 : 0));
        } else if (bounds = find_datasets(); !bounds.empty()) {
            has_terminator_ = bounds.back() < text_.size();
            text_ = InputText(dataset_reduction(text_, bounds).without(Dropped(bounds.size() - 1)));
        }
        if (bounds.size() > 2) apply(dataset_reduction(text_, bounds), max_parts);
    }

    DatasetBounds find_datasets() {
        for (const DatasetBounds& guess : guess_datasets(text_)) {
            const Reduction reduction = dataset_reduction(text_, guess);
            const auto is_valid_without = [&](std::size_t item) {
                return is_valid(reduction.without(one_of(reduction.items, item)).render());
            };
            if (oracle_.is_valid ? is_valid_without(0) && is_valid_without(reduction.items / 2) &&
                                       is_valid_without(reduction.items - 1)
                                 : reduction.is_evident)
                return guess;
        }
        // Asking the validator for the datasets is costly, so it is done only on the second search, when the
        // data lines are known and can be skipped.
        if (!oracle_.is_valid || ++searches_for_datasets_ != 2) return {};
        return learn_datasets(text_, [&](const InputText& start) { return is_valid(start.render()); });
    }

    static Dropped one_of(std::size_t items, std::size_t item) {
        Dropped dropped(items);
        dropped[item] = true;
        return dropped;
    }

    /// Applies each reduction that `find` returns. `find` is called again after each reduction that changes
    /// the text.
    template <class Find>
    void apply_each(Find find, std::size_t max_parts) {
        std::vector<Reduction> reductions = find();
        for (std::size_t index = 0; index < reductions.size(); ++index) {
            const Reduction& reduction = reductions[index];
            const bool fits = oracle_.is_valid ? fits_validator(reduction) : reduction.is_evident;
            for (std::size_t line = 0; fits && line < reduction.data_lines; ++line)
                text_.lines[reduction.first_data_line + line].is_data = true;
            if ((fits || reduction.is_evident) && apply(reduction, max_parts)) reductions = find();
        }
    }

    /// Returns whether the validator accepts one of three trial drops. Most reductions are wrong guesses, and
    /// three tries are enough to reject those.
    bool fits_validator(const Reduction& reduction) {
        Dropped second_half(reduction.items);
        std::fill(second_half.begin() + static_cast<std::ptrdiff_t>(reduction.items / 2), second_half.end(),
                  true);
        const auto passes = [&](const Dropped& dropped) {
            return is_valid(reduction.without(dropped).render());
        };
        return passes(one_of(reduction.items, reduction.items - 1)) || passes(one_of(reduction.items, 0)) ||
               passes(second_half);
    }

    /// Drops ever smaller ranges of items, for as long as the input still fails.
    bool apply(const Reduction& reduction, std::size_t max_parts) {
        constexpr std::size_t max_paired = 10;
        Dropped dropped(reduction.items);
        std::vector<std::size_t> kept(reduction.items);
        std::iota(kept.begin(), kept.end(), 0);
        for (std::size_t run = reduction.items; run > 0 && kept.size() / run <= max_parts;
             run = run > 1 ? (run + 1) / 2 : 0) {
            std::vector<std::vector<std::size_t>> runs;
            for (std::size_t end = kept.size(); end > 0; end -= std::min(end, run))
                runs.emplace_back(kept.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, run)),
                                  kept.begin() + static_cast<std::ptrdiff_t>(end));
            drop_those_that_can_go(reduction, runs, dropped);
            std::erase_if(kept, [&](std::size_t item) { return dropped[item]; });
        }
        // Pairs are tried too, because some items can only be dropped together, as brackets can.
        std::vector<std::vector<std::size_t>> pairs;
        for (std::size_t first = 0;
             max_parts == any_number_of_parts && kept.size() <= max_paired && first < kept.size(); ++first) {
            for (std::size_t second = first + 1; second < kept.size(); ++second)
                pairs.push_back({kept[first], kept[second]});
        }
        drop_those_that_can_go(reduction, pairs, dropped);
        if (std::ranges::count(dropped, true) == 0) return false;
        text_ = InputText(reduction.without(dropped));
        return true;
    }

    /// Drops each choice of items without which the input still fails. Several choices are tried at once, and
    /// the first that works is taken.
    void drop_those_that_can_go(const Reduction& reduction,
                                const std::vector<std::vector<std::size_t>>& choices, Dropped& dropped) {
        const auto with_choice = [&](std::size_t choice) {
            Dropped more = dropped;
            for (const std::size_t item : choices[choice]) more[item] = true;
            return more;
        };
        for (std::size_t next = 0; next < choices.size();) {
            std::vector<std::optional<std::string>> failing(
                std::min<std::size_t>(oracle_.threads, choices.size() - next));
            parallel_for(failing.size(), oracle_.threads, [&](std::size_t index) {
                const Dropped choice = with_choice(next + index);
                // Without a validator a list is never emptied, because few problems allow an empty list.
                if (!oracle_.is_valid && std::ranges::count(choice, false) == 0) return;
                std::string input = reduction.without(choice).render();
                if (fails(input)) failing[index] = std::move(input);
            });
            for (std::optional<std::string>& input : failing) {
                ++next;
                if (!input) continue;
                dropped = with_choice(next - 1);
                best_ = std::move(*input);
                break;
            }
        }
    }

    /// Returns the places of the negative numbers and of those above `floor`, grouped by value, with the
    /// smallest magnitude first.
    std::map<std::pair<std::int64_t, bool>, std::vector<TokenPlace>> numbers_above(std::int64_t floor) const {
        std::map<std::pair<std::int64_t, bool>, std::vector<TokenPlace>> numbers;
        for (std::size_t line = 0; line < text_.size(); ++line) {
            for (std::size_t token = 0; token < text_.lines[line].width(); ++token) {
                const std::int64_t value = text_.number({line, token}).value_or(0);
                if (std::abs(value) > floor || value < 0)
                    numbers[{std::abs(value), value < 0}].push_back({line, token});
            }
        }
        return numbers;
    }

    bool lower_numbers() {
        const std::string before = best_;
        for (const std::int64_t floor : {0, 1}) {
            std::vector<TokenPlace> places;
            for (const auto& [value, same] : numbers_above(floor))
                places.insert(places.end(), same.begin(), same.end());
            const auto flattened = [&](const Dropped& dropped) {
                InputText flat = text_;
                for (std::size_t item = 0; item < places.size(); ++item) {
                    if (dropped[item]) flat.set(places[item], floor);
                }
                return flat;
            };
            apply({places.size(), flattened}, any_number_of_parts - 1);
        }
        for (const auto& [value, same] : numbers_above(1)) {
            // Equal numbers are first lowered together, because the failure may need them to stay equal.
            if (same.size() > 1) lower(same);
            for (const TokenPlace place : same) lower({place});
        }
        return best_ != before;
    }

    void lower(const std::vector<TokenPlace>& places) {
        const std::int64_t value = checked_value(text_.number(places.front()));
        const auto fails_with = [&](std::int64_t size) {
            InputText lowered = text_;
            for (const TokenPlace place : places) lowered.set(place, value < 0 ? -size : size);
            return attempt(std::move(lowered));
        };
        std::int64_t passing = 0;
        std::int64_t failing = std::abs(value);
        const auto probe = [&](std::int64_t size) { (fails_with(size) ? failing : passing) = size; };
        constexpr std::int64_t small = 64;
        for (std::int64_t size = 1; size < failing && size <= small; size += size < 4 ? 1 : size) probe(size);
        // A slightly smaller value is tried first. If that passes, the number is at the threshold of the
        // failure and needs almost no search. This is common: once one term of a sum is at the threshold, all
        // its terms are. A step of two keeps the parity.
        if (failing > 2 * small) probe(failing - 2);
        while (passing > 0 && passing < failing / 16) probe(16 * passing);
        while (failing - passing > 1) probe(std::midpoint(passing, failing));
    }

    std::string& best_;
    InputText text_;
    const ShrinkOracle& oracle_;
    OncePerKey<Digest, bool> validities_;
    OncePerKey<Digest, bool> failures_;
    bool has_terminator_ = false;
    int searches_for_datasets_ = 0;
};

}  // namespace

void shrink_input(std::string& input, const ShrinkOracle& oracle) {
    Shrinker(input, oracle).run();
}

}  // namespace grader::authoring
