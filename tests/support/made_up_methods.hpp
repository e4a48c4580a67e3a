// This file lists the ways to solve each part of the task in made_up_class.hpp. They are written in a
// notation that made_up_logic.cpp translates into C, C++, Java and Python.
//
// A ";" separates lines, and each leading dot nests a line one level deeper. {a|b} lets the author choose a
// or b. Names start with "$": $a is the array of numbers, and $n is its length.
//
// "let $v e" declares $v, "add $v e" adds e to $v, and "raise $v e" sets $v to e if e is larger.
// "each $x" loops over the numbers, and "for $i p q" counts from p up to q - 1.
// "give e" returns or prints the answer e.
#pragma once

#include <string_view>
#include <vector>

namespace grader::testing {

struct MadeUpPart {
    /// The part's function gets this name, if the author puts the part in a function.
    std::string_view name;
    /// Each method solves the part and ends with "give". "$test(e)" and "$digits(e)" call a helper function.
    std::vector<std::string_view> methods;
    std::string_view helper_name{};
    /// Each helper is an alternative body for the function `helper_name`, whose parameter is $v.
    std::vector<std::string_view> helpers{};
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long method takes two lines
inline const std::vector<MadeUpPart> made_up_parts = {
    {"$above",
     {"let $sum 0;each $x;.add $sum $x;let $mean $sum / $n;let $high 0;each $x;.if {$x > $mean|$mean < $x};"
      "..add $high 1;give $high",
      "let $sum 0;let $high 0;each $x;.add $sum $x;each $x;.if {$x * $n > $sum|$n * $x > $sum|$x > $sum / "
      "$n};"
      "..add $high 1;give $high",
      "let $mean 0;each $x;.add $mean $x;{$mean = $mean / $n|$mean /= $n};let $low 0;each $x;"
      ".if {$x <= $mean|$mean >= $x};..add $low 1;give $n - $low",
      "let $high $n;let $sum $a[0];for $i 1 $n;.add $sum $a[$i];each $x;.if {$x * $n <= $sum|$sum / $n >= "
      "$x};"
      "..{$high -= 1|$high = $high - 1};give $high"}},
    {"$rising",
     {"let $best 1;let $run 1;for $i 1 $n;.if {$a[$i] > $a[$i - 1]|$a[$i - 1] < $a[$i]};..add $run 1;.else;"
      "..$run = 1;.raise $best $run;give $best",
      "let $run 1;let $best 1;for $i 0 $n-1;.if {$a[$i] < $a[$i + 1]|$a[$i + 1] > $a[$i]};..add $run 1;"
      "..raise $best $run;.else;..$run = 1;give $best",
      "let $best 0;let $run 0;let $last {0|-1};each $x;.if {$x <= $last|$last >= $x};..$run = 0;.add $run 1;"
      ".$last = $x;.raise $best $run;give $best",
      "let $best {0|1};for $i 0 $n;.let $j $i + 1;.while $j < $n and {$a[$j] > $a[$j - 1]|$a[$j - 1] < "
      "$a[$j]};"
      "..add $j 1;.raise $best $j - $i;give $best",
      "let $start 0;let $best 1;for $i 1 $n;.if {$a[$i] <= $a[$i - 1]|$a[$i - 1] >= $a[$i]};..$start = $i;"
      ".raise $best {$i - $start + 1|$i + 1 - $start};give $best"}},
    {"$primes",
     {"let $found 0;each $x;.if {$test($x) == 1|$test($x) != 0|$test($x) > 0};..add $found 1;give $found",
      "let $found 0;each $x;.add $found $test($x);give $found",
      "let $found 0;each $x;.let $flag 1;.if {$x < 2|$x == 1|$x <= 1};..$flag = 0;.for $d 2 {$x|$x/2+1};"
      "..if $x % $d == 0;...$flag = 0;.if {$flag == 1|$flag != 0};..add $found 1;give $found",
      "let $found 0;each $x;.let $q 2;.while {$q * $q <= $x|$q <= $x / $q} and {$x % $q != 0|$x % $q > 0};"
      "..add $q 1;.if {$x > 1 and $q * $q > $x|$q * $q > $x and $x != 1};..add $found 1;give $found",
      "let $found 0;each $x;.let $hits 0;.for $d 1 $x+1;..if {$x % $d == 0|0 == $x % $d};...add $hits 1;"
      ".if $hits == 2;..add $found 1;give $found"},
     "$test",
     {"if {$v < 2|$v <= 1|$v == 1};.return 0;for $d 2 {$v|$v/2+1};.if $v % $d == 0;..return 0;return 1",
      "if {$v < 2|$v <= 1};.return 0;let $d 2;while {$d * $d <= $v|$d <= $v / $d};.if $v % $d == 0;..return "
      "0;"
      ".add $d 1;return 1",
      "if $v == 2;.return 1;if {$v < 2 or $v % 2 == 0|$v % 2 == 0 or $v == 1};.return 0;let $d 3;"
      "while $d * $d <= $v;.if $v % $d == 0;..return 0;.add $d 2;return 1",
      "let $flag 1;for $d 2 $v;.if $v % $d == 0;..$flag = 0;..break;if {$v == 1|$v < 2};.$flag = 0;return "
      "$flag"}},
    {"$heaviest",
     {"let $top {0|-1};each $x;.let $weight $digits($x);.raise $top $weight;give $top",
      "let $top 0;each $x;.let $rest $x;.let $weight 0;.while {$rest > 0|$rest != 0};..add $weight $rest % "
      "10;"
      "..{$rest /= 10|$rest = $rest / 10};.raise $top $weight;give $top",
      "let $top $digits($a[0]);for $i {1|0} $n;.raise $top $digits($a[$i]);give $top",
      "let $top 0;each $x;.let $weight 0;.let $rest $x;.while {$rest >= 10|$rest > 9};..let $figure $rest % "
      "10;"
      "..add $weight $figure;..{$rest /= 10|$rest = $rest / 10};.raise $top $weight + $rest;give $top"},
     "$digits",
     {"let $s 0;while {$v > 0|$v != 0};.add $s $v % 10;.{$v /= 10|$v = $v / 10};return $s",
      "if {$v == 0|$v < 1};.return 0;return {$v % 10 + $digits($v / 10)|$digits($v / 10) + $v % 10}",
      "if {$v < 10|$v <= 9};.return $v;else;.return {$v % 10 + $digits($v / 10)|$digits($v / 10) + $v % "
      "10}"}}};
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace grader::testing
