// This program calls the part of the kit that the environment variable KIT_CASE names. driver.py does the
// same in Python.
#include "kit.hpp"

namespace {

void read_input(kit::Text format, kit::Reader& in) {
    if (format == "read-array") {
        const kit::Int n = in.integer("n", 0, 3);
        in.line_break();
        kit::print_line(in.integers("a", n, -5, 5));
    } else if (format == "read-wide") {
        kit::print_line(in.integer("x", LLONG_MIN, LLONG_MAX));
    } else if (format == "read-decimal") {
        kit::print_line(in.decimal("x", -0.1, 1e9, 1, 20));
    } else if (format == "read-text") {
        kit::print_line(in.word("name", "abc", 1, 3));
        in.space();
        kit::print_line(in.line("motto", "ab ", 0, 5));
    } else {
        int pairs = 0;
        for (; !in.skip("end\n"); ++pairs) {
            const kit::Int top = in.integer("top", 1, 9);
            in.space();
            in.require(in.integer("part", 1, top) != 7, "seven is unlucky");
            in.line_break();
        }
        in.bounded("pairs", pairs, 1, 2);
    }
}

void draw(kit::Text shape, const kit::Arguments& arguments, kit::Random& random) {
    const kit::Int n = arguments.integer("n");
    const auto [low, high] = arguments.range("m");
    if (shape == "real") kit::print_line(random.real());
    if (shape == "chance") kit::print_line(random.chance(n) ? "yes" : "no");
    if (shape == "pick") kit::print_line(random.pick(std::vector{n, low, high}));
    if (shape == "range") kit::print_line(arguments.range("m").draw(random));
    if (shape == "sample") kit::print_line(random.sample(n, low, high));
    if (shape == "array") kit::print_line(random.array(n, low, high));
    if (shape == "permutation") kit::print_line(random.permutation(n));
    if (shape == "string") kit::print_line(random.string(n, kit::lowercase));
    if (shape == "grid") kit::print_lines(random.grid(n, low, "..#"));
    if (shape == "tree") kit::print_line(random.tree(n));
    if (shape == "deep_tree") kit::print_line(random.deep_tree(n, low));
    if (shape == "shallow_tree") kit::print_line(random.shallow_tree(n, low));
    if (shape == "graph") kit::print_line(random.graph(n, low));
    if (shape == "connected") kit::print_line(random.graph(n, low, true));
}

[[noreturn]] void check_output(kit::Judge judge) {
    judge.tell("limit", judge.input.integer("limit"));
    judge.output.enter("case 1");
    const std::string kind = judge.output.choice("a kind", {"integer", "decimal", "word", "größe"});
    if (kind == "decimal") judge.accept_with_multiplier(judge.output.decimal("x", 0, 1), "a share");
    if (kind == "word") judge.accept(kit::text_of(judge.output.word("w", 3), judge.flags));
    if (kind == "größe") {
        const int number = judge.output.integer<int>("x");
        judge.accept(kit::text_of(number, int(judge.output.word("w", 3) == "sí")));
    }
    const int value = judge.output.integer<int>("x", -9, 9);
    if (value != judge.answer.integer("x", -9, 9)) judge.reject("differs");
    judge.accept_with_score(value, "equal");
}

}  // namespace

int main(int argc, char** argv) {
    const char* const variable = std::getenv("KIT_CASE");
    const kit::Text name = variable ? variable : "";
    if (name == "judge") check_output(kit::Judge(argc, argv));
    if (argc == 1) kit::validate([&](kit::Reader& in) { read_input(name, in); });
    const kit::Arguments arguments(argc, argv);
    kit::Random random(arguments.integer("seed"));
    for (kit::Int left = arguments.integer("times", 1, 10'000); left > 0; --left)
        draw(name, arguments, random);
}
