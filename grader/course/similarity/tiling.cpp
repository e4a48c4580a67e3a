#include "course/similarity/tiling.hpp"

#include <algorithm>
#include <queue>

#include "course/similarity/fingerprints.hpp"

namespace grader::course {
namespace {

/// Pairs the equal grams of two documents. If a gram repeats, its nth occurrence is tried only against the
/// occurrences near the nth in the other document.
std::vector<Tile> seeds_of(std::vector<Gram> first, std::vector<Gram> second) {
    constexpr std::ptrdiff_t reach = 2;
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<Tile> seeds;
    for (auto at = first.begin(); at != first.end();) {
        const auto theirs = std::ranges::equal_range(second, at->print, {}, &Gram::print);
        const Fingerprint print = at->print;
        for (std::ptrdiff_t rank = 0; at != first.end() && at->print == print; ++at, ++rank) {
            const std::ptrdiff_t end = std::min(std::max(rank, reach) + reach + 1, std::ssize(theirs));
            for (std::ptrdiff_t other = std::max<std::ptrdiff_t>(end - 2 * reach - 1, 0); other < end;
                 ++other)
                seeds.push_back({at->start, theirs[other].start, std::min(at->length, theirs[other].length)});
        }
    }
    return seeds;
}

class Tiler {
public:
    Tiler(const std::vector<NormalToken>& first, const std::vector<NormalToken>& second)
        : first_(first), second_(second), first_taken_(first.size()), second_taken_(second.size()) {}

    std::vector<Tile> run() {
        queue_seeds();
        std::vector<Tile> tiles;
        while (!queue_.empty()) {
            const Tile tile = queue_.top();
            queue_.pop();
            if (!is_whole_else_queue_pieces(tile)) continue;
            const Tile& laid = tiles.emplace_back(grown(tile));
            for (std::size_t step = 0; step < laid.length; ++step)
                first_taken_[laid.first + step] = second_taken_[laid.second + step] = true;
        }
        return joined(std::move(tiles));
    }

private:
    struct IsShorter {
        bool operator()(const Tile& left, const Tile& right) const {
            return std::tie(left.length, right.first, right.second) <
                   std::tie(right.length, left.first, left.second);
        }
    };

    bool fits(std::size_t first, std::size_t second) const {
        return first < first_.size() && second < second_.size() && !first_taken_[first] &&
               !second_taken_[second] && first_[first].symbol == second_[second].symbol;
    }

    bool is_inside_units(std::size_t first, std::size_t second) const {
        return !first_[first].starts_unit && !second_[second].starts_unit;
    }

    /// Queues the seeds, which are pairs of equal grams. Overlapping seeds with the same offset between the
    /// documents are merged.
    void queue_seeds() {
        std::vector<Tile> seeds = seeds_of(grams_of(first_), grams_of(second_));
        const auto shift = [](const Tile& tile) { return tile.second - tile.first; };
        std::ranges::sort(seeds, {}, [&](const Tile& seed) { return std::pair(shift(seed), seed.first); });
        for (auto seed = seeds.begin(); seed != seeds.end();) {
            Tile run = *seed;
            for (++seed;
                 seed != seeds.end() && shift(*seed) == shift(run) && seed->first < run.first + run.length;
                 ++seed)
                run.length = seed->first + seed->length - run.first;
            queue_.push(run);
        }
    }

    bool is_whole_else_queue_pieces(const Tile& tile) {
        std::size_t start = 0;
        for (std::size_t step = 0; step <= tile.length; ++step) {
            if (step < tile.length && fits(tile.first + step, tile.second + step)) continue;
            if (step - start == tile.length) return true;
            if (step - start >= gram_length)
                queue_.push({tile.first + start, tile.second + start, step - start});
            start = step + 1;
        }
        return false;
    }

    /// Extends a tile in both directions, which makes up for the seeds that were not tried.
    Tile grown(Tile tile) const {
        while (is_inside_units(tile.first, tile.second) && fits(tile.first - 1, tile.second - 1))
            tile = {tile.first - 1, tile.second - 1, tile.length + 1};
        while (fits(tile.first + tile.length, tile.second + tile.length) &&
               is_inside_units(tile.first + tile.length, tile.second + tile.length))
            ++tile.length;
        return tile;
    }

    /// Joins tiles that follow each other in both documents, because they read better as one match.
    std::vector<Tile> joined(std::vector<Tile> tiles) const {
        std::ranges::sort(tiles, {}, &Tile::first);
        const auto continues = [&](const Tile& last, const Tile& tile) {
            return last.first + last.length == tile.first && last.second + last.length == tile.second &&
                   first_[last.first].file == first_[tile.first].file &&
                   second_[last.second].file == second_[tile.second].file;
        };
        std::vector<Tile> result;
        for (const Tile& tile : tiles) {
            if (!result.empty() && continues(result.back(), tile)) {
                result.back().length += tile.length;
            } else {
                result.push_back(tile);
            }
        }
        std::erase_if(result, [](const Tile& tile) { return tile.length < gram_length; });
        return result;
    }

    const std::vector<NormalToken>& first_;
    const std::vector<NormalToken>& second_;
    std::vector<bool> first_taken_;
    std::vector<bool> second_taken_;
    std::priority_queue<Tile, std::vector<Tile>, IsShorter> queue_;
};

}  // namespace

std::vector<Tile> tiles_of(const std::vector<NormalToken>& first, const std::vector<NormalToken>& second) {
    return Tiler(first, second).run();
}

}  // namespace grader::course
