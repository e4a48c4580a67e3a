#include "runner/language/guess.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::runner {
namespace {

struct Signs {
    /// The first of these language codes that the caller offers is chosen.
    Words codes;
    /// Each mark is text that is typical of the language. "^" stands for the start of a line, and "$" for its
    /// end.
    Words marks;
};

const std::vector<Signs>& known_signs() {
    static const std::vector<Signs> signs = {
        {{"cpp", "c"}, {"^#include", "int main(", "scanf(", "^typedef ", "^#define "}},
        {{"java"}, {"^import java", "static void main", "System.out", "System.in", "String[] "}},
        {{"python3", "pypy3"},
         {"input()", "^print(", "^import sys", "^def ", "):$", "^elif ", " in range(", "sys.stdin", "^else:$",
          "^from ", "__main__", "map(int"}},
        {{"kotlin"},
         {"fun main", "^val ", "readLine()!!", "readln()", "^println(", "^import kotlin", "^fun "}},
        {{"rust"}, {"fn main(", "^use std::", "^let mut ", "println!(", ".unwrap()"}},
        {{"go"}, {"^package main", "^func main(", "fmt.", " := "}},
        {{"csharp"}, {"^using System", "Console.", " Main(", "string[] "}},
        {{"javascript"}, {"console.log(", "require(", "process.stdin", "readFileSync(", "^function "}},
        {{"pascal"}, {"^program ", "^begin$", "^end.$", "writeln(", "^readln("}},
        {{"haskell"}, {"^main = ", "^main :: ", "^import Data.", "getLine", "putStrLn", "^import Control."}},
        {{"ruby"}, {"^puts ", "gets.", ".to_i", "^end$", " do |", "&:to_i"}},
        {{"bash"},
         {"^#!/bin/bash", "^#!/usr/bin/env bash", "^#!/bin/sh", "^echo ", "^read ", "^fi$", "^done$"}},
    };
    return signs;
}

bool looks_like_plain_c(std::string_view source) {
    const Words of_cpp = {"std::",    "namespace", "stdc++", "<iostream>",
                          "<cstdio>", "template",  "class ", "nullptr"};
    return contains(source, ".h>") &&
           std::ranges::none_of(of_cpp, [&](const std::string& mark) { return contains(source, mark); }) &&
           std::ranges::none_of(split_lines(source), [](std::string_view line) {
               return trim(line).starts_with("#include") && !contains(line, ".h");
           });
}

}  // namespace

std::optional<std::string> guess_language(std::string_view source, const Words& codes) {
    if (codes.size() == 1) return codes.front();
    std::string marked;
    for (const std::string_view line : split_lines(source)) marked += "^" + std::string(trim(line)) + "$";
    std::vector<std::pair<std::ptrdiff_t, Words>> counts;
    for (const Signs& signs : known_signs()) {
        counts.emplace_back(std::ranges::count_if(
                                signs.marks, [&](const std::string& mark) { return contains(marked, mark); }),
                            signs.codes);
    }
    std::ranges::sort(counts, std::greater());
    if (counts[0].first == counts[1].first) return std::nullopt;
    Words best = counts[0].second;
    if (best.front() == "cpp") best = looks_like_plain_c(source) ? Words{"c", "cpp"} : Words{"cpp"};
    const auto offered = std::ranges::find_first_of(best, codes);
    return offered == best.end() ? std::nullopt : std::optional(*offered);
}

}  // namespace grader::runner
