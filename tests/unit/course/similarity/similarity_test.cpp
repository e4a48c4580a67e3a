#include <algorithm>
#include <array>
#include <set>

#include "classes.hpp"

namespace grader::testing {

class Similarity : public ::testing::TestWithParam<MadeUpLanguage> {
protected:
    static std::vector<course::Document> independent(std::size_t size) {
        return made_up_class(size, 0, {GetParam()}).documents;
    }

    /// Returns the same solution each time. `look` decides its names and layout.
    static course::Document copy(unsigned look, MadeUpSolution disguise = {}) {
        disguise.language = GetParam();
        disguise.author = 7;
        disguise.look = look;
        return {"copy", "", made_up_files(disguise)};
    }

    static Files starter() {
        File file = made_up_files({.language = GetParam(), .author = 99, .dead_functions = 6}).front();
        file.name = "starter_" + file.name;
        return {file};
    }

    static std::vector<course::Document> with_starter(std::vector<course::Document> documents) {
        for (course::Document& document : documents) document.files.push_back(starter().front());
        return documents;
    }

    /// Returns the best pair among 30 independent documents, an original, and `disguised`, which is a copy of
    /// that original.
    static course::SimilarPair best_pair_with(const course::Document& disguised) {
        std::vector<course::Document> documents = independent(30);
        documents.insert(documents.end(), {copy(1), disguised});
        const course::SimilarPair best = course::find_similar(documents, {}, {}).at(0);
        EXPECT_EQ(IndexPair(best.first, best.second), IndexPair(30, 31));
        return best;
    }
};

namespace {

std::string language_name(const ::testing::TestParamInfo<MadeUpLanguage>& test) {
    return std::array{"C", "Cpp", "Java", "Python"}.at(test.index);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(In, Similarity,
                         ::testing::Values(MadeUpLanguage::c, MadeUpLanguage::cpp, MadeUpLanguage::java,
                                           MadeUpLanguage::python),
                         language_name);

TEST_P(Similarity, IsUnmovedByNamesLayoutCommentsAndOrder) {
    const double verbatim = best_pair_with(copy(1)).score;
    EXPECT_GT(verbatim, 0.99);
    for (unsigned look = 2; look < 8; ++look) {
        ASSERT_NE(copy(look).files, copy(1).files);
        const course::SimilarPair pair = best_pair_with(copy(look));
        EXPECT_NEAR(pair.score, verbatim, 1e-6);
        EXPECT_GT(std::min(pair.first_share, pair.second_share), 0.95);
    }
}

TEST_P(Similarity, RanksEveryCopyAboveEveryIndependentPair) {
    const MadeUpClass made = made_up_class(200, 20, {GetParam()});
    std::vector<IndexPair> found = indices_of(course::find_similar(made.documents, {}, {}));
    EXPECT_LT(found.size(), 40);
    found.resize(20);
    EXPECT_THAT(found, ::testing::UnorderedElementsAreArray(made.planted));
}

TEST_P(Similarity, FindsACopyPaddedWithDeadCode) {
    const course::SimilarPair pair = best_pair_with(copy(2, {.dead_functions = 20, .dead_statements = 3}));
    EXPECT_GT(pair.first_share, 0.85);
    EXPECT_LT(pair.second_share, 0.4);
}

TEST_P(Similarity, FindsACopySplitAcrossFiles) {
    const course::SimilarPair pair = best_pair_with(copy(2, {.is_split = true}));
    EXPECT_GT(pair.score, 0.95);
    std::set<std::size_t> files;
    for (const course::SourceMatch& match : pair.matches) files.insert(match.second.file);
    EXPECT_THAT(files, ElementsAre(0, 1));
}

TEST_P(Similarity, SetsTheCopyApartInATinyClass) {
    for (std::size_t others = 0; others <= 3; ++others) {
        std::vector<course::Document> documents = independent(others);
        documents.insert(documents.begin(), {copy(1), copy(2)});
        const std::vector<course::SimilarPair> pairs = course::find_similar(documents, {}, {});
        EXPECT_EQ(indices_of(pairs).at(0), IndexPair(0, 1));
        for (const course::SimilarPair& pair : pairs)
            EXPECT_EQ(pair.score > 0.5, pair.second == 1) << pair.score;
    }
}

TEST_P(Similarity, ReportsATinyClassInWhichAllAreAlike) {
    EXPECT_EQ(course::find_similar({copy(1), copy(2), copy(3), copy(4), copy(5)}, {}, {}).size(), 10);
}

TEST_P(Similarity, FindsARingOfTenWithoutHidingALesserPair) {
    MadeUpClass made = made_up_class(30, 0, {GetParam()});
    for (unsigned look = 0; look < 10; ++look) made.documents[look] = copy(look);
    made.documents[28].files = made_up_files({.language = GetParam(), .author = 8});
    made.documents[29].files = made_up_files({.language = GetParam(), .author = 8, .dead_functions = 2});
    const std::vector<IndexPair> all = indices_of(course::find_similar(made.documents, {}, {}));
    ASSERT_GE(all.size(), 46);
    for (std::size_t rank = 0; rank < 45; ++rank) EXPECT_LT(all[rank].second, 10);

    const std::vector<IndexPair> few =
        indices_of(course::find_similar(made.documents, {.max_pairs = 10}, {}));
    EXPECT_EQ(few.size(), 10);
    EXPECT_EQ(few.back(), IndexPair(28, 29));
}

TEST_P(Similarity, DiscountsStarterCode) {
    const std::vector<course::Document> documents = with_starter(independent(2));
    EXPECT_EQ(course::find_similar(documents, {}, {}).size(), 1);
    EXPECT_THAT(course::find_similar(documents, {.base = starter()}, {}), IsEmpty());
}

TEST_P(Similarity, NeverReportsTheStarterCodeAlone) {
    EXPECT_THAT(course::find_similar({copy(1), copy(1), copy(2)}, {.base = copy(3).files}, {}), IsEmpty());
}

TEST_P(Similarity, DiscountsWhatMostShare) {
    std::vector<course::Document> documents = independent(6);
    documents.insert(documents.begin(), {copy(1), copy(2)});
    const std::vector<course::SimilarPair> pairs = course::find_similar(with_starter(documents), {}, {});
    ASSERT_THAT(indices_of(pairs), Contains(IndexPair(0, 1)));
    EXPECT_LT(pairs.size(), 4);
    for (const course::SourceMatch& match : pairs[0].matches) EXPECT_EQ(match.first.file, 0);
    EXPECT_THAT(pairs[0].first_discounted, Contains(::testing::Field(&course::SourceRange::file, 1)));
}

TEST_P(Similarity, DiscountsWhatMostShareThisYearOnly) {
    std::vector<course::Document> documents = with_starter(independent(8));
    for (course::Document& document : made_up_class(40, 0, {GetParam()}, 2).documents) {
        document.is_earlier = true;
        documents.push_back(document);
    }
    EXPECT_LT(course::find_similar(documents, {}, {}).size(), 4);
}

TEST_P(Similarity, PairsEarlierDocumentsOnlyWithCurrentOnes) {
    std::vector<course::Document> documents = {copy(1), copy(2), copy(3)};
    documents[0].is_earlier = documents[1].is_earlier = true;
    EXPECT_THAT(indices_of(course::find_similar(documents, {}, {})),
                ElementsAre(IndexPair(2, 0), IndexPair(2, 1)));
}

TEST_P(Similarity, IsTheSameForAnyNumberOfJobs) {
    const std::vector<course::Document> documents = made_up_class(60, 10, {GetParam()}).documents;
    const std::vector<course::SimilarPair> pairs = course::find_similar(documents, {.jobs = 1}, {});
    EXPECT_GE(pairs.size(), 10);
    EXPECT_EQ(course::find_similar(documents, {.jobs = 3}, {}), pairs);
}

}  // namespace grader::testing
