#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "classes.hpp"
#include "course/similarity/rarity_index.hpp"
#include "course/similarity/similarity_report.hpp"

namespace grader::testing {

TEST(SimilarityExtremes, NoDocumentsAndEmptyDocumentsMakeNoPair) {
    EXPECT_THAT(course::find_similar({}, {}, {}), IsEmpty());
    EXPECT_THAT(course::find_similar({{}, {}, document_of("a.c", ""), document_of("a.c", "// a")}, {}, {}),
                IsEmpty());
}

namespace {

const std::string short_program =
    "n = int(input())\nbest = 0\nrun = 0\nfor word in input().split():\n"
    "    run = max(0, run + int(word))\n    if run > best:\n        best = run\nprint(best % n)\n";

}  // namespace

TEST(SimilarityExtremes, OneSharedLineIsNoPair) {
    for (const course::Document& document :
         {document_of("a.py", "print(sum(map(int, input().split())))\n"),
          document_of("a.py",
                      "print(len([c for c in input().strip().lower() if c in 'aeiou' and c != 'y']))\n"),
          document_of("A.java",
                      "class A {\n  public static void main(String[] args) {\n"
                      "    System.out.println(6 * 7);\n  }\n}\n"),
          document_of(
              "a.c",
              R"(int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", a + b); return 0; })")})
        EXPECT_THAT(course::find_similar({document, document}, {}, {}), IsEmpty())
            << document.files.front().content;
}

TEST(SimilarityExtremes, OneLineAddedToTheStarterCodeIsNoPair) {
    const Files starter = document_of("a.py", short_program).files;
    for (const char* line : {"best = 0\n", "run = 0\n", "print(best % n)\n"}) {
        const course::Document added = document_of(
            "a.py", replace_all(short_program, line,
                                std::string(line) + "print(sorted(str(n * n + 1))[::-1], len(str(n)))\n"));
        std::vector<course::Document> documents = made_up_class(2, 0, {MadeUpLanguage::python}).documents;
        documents.insert(documents.end(), 2, added);
        EXPECT_THAT(indices_of(course::find_similar(documents, {.base = starter}, {})),
                    Not(Contains(IndexPair(2, 3))))
            << line;
    }
}

TEST(SimilarityExtremes, AShortCopyIsAPairAndSoIsACopyOnOneLine) {
    const course::Document document = document_of("a.py", short_program);
    EXPECT_THAT(indices_of(course::find_similar({document, document}, {}, {})), ElementsAre(IndexPair(0, 1)));
    const course::Document squeezed = document_of(
        "a.c",
        "int main() { int n, best = 0, run = 0; scanf(\"\", &n); while (n--) { int x; scanf(\"\", &x); "
        "run = run + x < 0 ? 0 : run + x; if (run > best) best = run; } printf(\"\", best); }");
    EXPECT_THAT(indices_of(course::find_similar({squeezed, squeezed}, {}, {})), ElementsAre(IndexPair(0, 1)));
}

TEST(SimilarityExtremes, PairsThatShareTooLittleCrowdOutNoCopy) {
    const course::Document line = document_of(
        "a.py", "print(len([c for c in input().strip().lower() if c in 'aeiou' and c != 'y']))\n");
    const std::vector<course::Document> documents = {
        line, line, {"id", "", made_up_files({})}, {"id", "", made_up_files({.dead_functions = 20})}};
    EXPECT_THAT(indices_of(course::find_similar(documents, {.max_pairs = 1}, {})),
                ElementsAre(IndexPair(2, 3)));
}

TEST(SimilarityExtremes, ATrivialTaskMakesNoFlood) {
    const std::array readings = {"int a, b; scanf(\"\", &a, &b);", "long a, b; scanf(\"\", &a, &b);",
                                 "int a; int b; scanf(\"\", &a); scanf(\"\", &b);"};
    const std::array writings = {"printf(\"\", a + b);", "int c = a + b; printf(\"\", c);"};
    for (const std::size_t size : {30U, 300U}) {
        std::vector<course::Document> documents;
        documents.reserve(size);
        for (std::size_t at = 0; at < size; ++at) {
            documents.push_back(
                document_of("a.c", fmt::format("int main() {{ {} {} {} }}", readings.at(at % 3),
                                               writings.at(at % 2), at % 5 == 0 ? "" : "return 0;")));
        }
        EXPECT_THAT(indices_of(course::find_similar(documents, {}, {})), IsEmpty()) << size;
    }
}

TEST(SimilarityExtremes, WhatEveryoneHandsInIsNoEvidence) {
    const std::vector<course::Document> documents(3000, {"id", "", made_up_files({})});
    EXPECT_THAT(course::find_similar(documents, {.jobs = 2}, {}), IsEmpty());
}

TEST(SimilarityExtremes, ALanguageThatFewUseHasItsOwnCommonCode) {
    std::vector<course::Document> documents = made_up_class(40, 0, {MadeUpLanguage::python}).documents;
    documents.insert(documents.end(), 12, {"id", "", made_up_files({MadeUpLanguage::java})});
    for (const course::SimilarPair& pair : course::find_similar(documents, {}, {}))
        EXPECT_LT(pair.second, 40);
    documents.resize(46);
    EXPECT_THAT(indices_of(course::find_similar(documents, {}, {})), Contains(IndexPair(40, 45)));
}

TEST(SimilarityExtremes, AMegabyteOfOneTokenGivesASmallPage) {
    for (const char* token : {"x ", "x\n", "<"}) {
        course::Document document = {"id", "", made_up_files({})};
        document.files.push_back(
            {"filler.cpp", false, repeated(token, (1 << 20) / std::string_view(token).size())});
        const std::vector<course::SimilarPair> pairs = course::find_similar({document, document}, {}, {});
        ASSERT_EQ(pairs.size(), 1);
        EXPECT_GT(pairs[0].first_share, 0.99);
        EXPECT_LE(pairs[0].matched_tokens, course::max_tokens_per_document);
        EXPECT_LT(course::render_similarity_page("", {{"", {document, document}, pairs}}).size(), 1 << 20);
    }
}

TEST(SimilarityExtremes, ASampleOfTheFingerprintsStillFindsCopies) {
    const MadeUpClass made = made_up_class(60, 5, {MadeUpLanguage::java});
    const course::RarityIndex whole(made.documents, {}, {});
    const course::RarityIndex sampled(made.documents, {}, {}, 8000);
    EXPECT_NE(sampled.score(10, 11), whole.score(10, 11));
    for (const auto& [source, copy] : made.planted) {
        EXPECT_EQ(sampled.likely_partners(source).at(0), copy);
        EXPECT_GT(sampled.score(source, copy), 0.95);
    }
}

TEST(SimilarityExtremes, StopsWhenAsked) {
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(course::find_similar({document_of("a.c", "")}, {}, stop.get_token()), Cancelled);
}

}  // namespace grader::testing
