#include "problem/formats/program_roles.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "problem/formats/foreign_formats.hpp"
#include "runner/language/tokens.hpp"

namespace grader::problem {
namespace {

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

std::string without_spaces(std::string_view text) {
    std::string kept(text);
    std::erase_if(kept, is_space);
    return kept;
}

/// Returns whether the name of the file, or of its folder, has one of the words in `list`.
bool is_named_with(const fs::path& file, std::string_view list) {
    return std::ranges::any_of(words_of_name((file.parent_path().filename() / file.stem()).native()),
                               [&](const std::string& word) { return is_listed_in(list, word); });
}

/// The whole name must match, because "check_prime.py" and "bank_manager.py" are solutions.
ProgramRole role_by_name(const fs::path& file) {
    static const std::vector<std::pair<ProgramRole, const char*>> roles = {
        {ProgramRole::interactor, " interactor interact interactive interaction manager "},
        {ProgramRole::checker,
         " checker check chk spj specialjudge compare comparator cmp verifier scorer correttore cor "
         "outputvalidator outputchecker checkoutput checkanswer customchecker mychecker "},
        {ProgramRole::grader, " grader graders stub driver harness "},
        {ProgramRole::test_script,
         " judge grade autograder evaluator evaluate tester runner runtests test tests "}};
    // A second extension, as in "checker.py.txt", is not part of the name.
    const std::string name = join(words_of_name(file.stem().stem().native()), "");
    const std::string folder = join(words_of_name(file.parent_path().filename().native()), "");
    for (const auto& [role, names] : roles) {
        // A folder called "test" or "tests" usually holds test data, so its name does not make a program a
        // test script.
        if (is_listed_in(names, name) || (!folder.starts_with("test") && is_listed_in(names, folder)))
            return role;
    }
    return ProgramRole::none;
}

/// Returns the expression that names the file which a call opens for reading, or "" if the call opens no
/// such file. `before` and `after` are the parts of a line, without spaces, around the call's parenthesis.
std::string file_read_by_call(std::string_view before, std::string_view after) {
    const std::string_view call = after.substr(0, after.find_first_of(");"));
    const std::string_view name = call.substr(0, call.find(','));
    const bool writes =
        holds_any(call.substr(name.size()), {"\"w", "'w", "\"a\"", "'a'", "::out", "O_WRONLY"}) ||
        holds_any(before, {"Writer(", "OutputStream(", "PrintStream(", "writeFile", "WriteFile"});
    const bool is_standard_input = name == "0" || holds_any(ascii_lower(name), {"stdin", "system.in"});
    // In "new FileReader(new File(x))", the outer call is skipped, so that the file is counted once.
    if (writes || is_standard_input || name.starts_with("newFile(")) return "";
    // In "Path(x).read_text()", the name comes before the call.
    return std::string(name.empty() ? before : name);
}

/// Adds to `files` what a line reads by calling `opener`. The line has no spaces.
void add_files_opened_by(const std::string& opener, std::string_view line, bool is_c,
                         std::set<std::string>& files) {
    constexpr std::size_t longest_statement = 200;
    constexpr std::size_t none = std::string_view::npos;
    for (auto at = line.find(opener); at != none; at = line.find(opener, at + 1)) {
        const std::string_view before = line.substr(0, at).substr(at - std::min(at, longest_statement));
        std::string_view call = line.substr(at, longest_statement);
        call = call.substr(0, call.find(';'));
        // In C and C++, a bare open() without a mode is taken for a function that the program defines itself.
        const bool is_bare = !before.ends_with('f') && !before.ends_with('.') && !contains(call, "O_RD");
        if (opener == "open(" && is_c && is_bare) continue;
        for (auto start = call.find_first_of("({"); start != none;) {
            files.insert(file_read_by_call(before, call.substr(start + 1)));
            // One declaration may open several streams: "ifstream a(x), b(y);".
            start = opener == "ifstream" ? call.find('(', call.find("),", start)) : none;
        }
    }
}

/// Returns the expressions that name the files which a source reads. A file that takes the place of standard
/// input, as with freopen(), is left out.
std::set<std::string> files_read_by(std::string_view source) {
    static const Words openers = split_words(
        "open( .Open( File( FileReader( FileInputStream( FileSync( Files.read Files.lines( Files.newB "
        "File.read "
        "File.Read fs::read read_text( read_bytes( read_csv( loadtxt( filecmp.cmp( ifstream io.lines( "
        "file_get_contents(");
    const bool is_c = contains(source, "#include");
    std::set<std::string> files;
    for (const std::string_view spaced : split_lines(source)) {
        const std::string line = without_spaces(spaced);
        if (line.starts_with('#') || line.starts_with("//") || holds_any(line, {",stdin)", "sys.stdin="}))
            continue;
        for (const std::string& opener : openers) add_files_opened_by(opener, line, is_c, files);
    }
    files.erase("");
    return files;
}

/// Returns false if the executable imports no function that opens files, or if its source is beside it,
/// because the source is then inspected instead.
bool built_program_may_read_files(const fs::path& path, std::string_view start) {
    const auto is_its_source = [&](const char* ending) {
        return fs::exists(fs::path(path).replace_extension(ending));
    };
    if (std::ranges::any_of(
            std::array{".c", ".cc", ".cpp", ".cs", ".go", ".hs", ".java", ".kt", ".pas", ".rs"},
            is_its_source))
        return false;
    return !contains(start, "libc.so") || holds_any(start, {"open", "fstream", "filebuf", "system"});
}

/// Returns whether a source looks at its command-line arguments. Declaring them for main() does not count.
bool uses_arguments(std::string_view source) {
    std::string code = ascii_lower(source);
    std::string name = "argv";
    for (auto at = code.find("main("); at != std::string::npos; at = code.find("main(", at + 1)) {
        const std::size_t end = code.find(')', at);
        if (end == std::string::npos) break;
        // Only a list with types declares the arguments: "char** v", "String[] v" or "v: Array<String>".
        const std::string list = code.substr(at, end - at);
        if (!holds_any(list, {"char", "string"})) continue;
        for (const std::string_view token : runner::code_tokens(list)) {
            if (runner::word_length(token) > 0 && token != "string" && token != "array") name = token;
        }
        code.replace(at, list.size(), list.size(), ' ');
    }
    return holds_any(without_spaces(code),
                     {"argv",        "argf",     "argparse",  "optparse", "getopt",      "fileinput",
                      "importclick", "typer.",   "paramstr",  "getargs",  "commandargs", "commandlineargs",
                      "os.args",     "flag.arg", "env::args", "arg[",     "args[",       "<>)",
                      "=<>",         "=shift"}) ||
           std::ranges::count(runner::code_tokens(code), name) > 0;
}

}  // namespace

bool is_listed_in(std::string_view list, const std::string& word) {
    return !word.empty() && contains(list, " " + word + " ");
}

bool has_ending(const fs::path& file, std::string_view endings) {
    return is_listed_in(endings, ascii_lower(file.extension().native()));
}

Words words_of_name(std::string_view name) {
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char c = name[at];
        if (at > 0 && c != ascii_lower(c) && name[at - 1] == ascii_lower(name[at - 1])) spaced += ' ';
        spaced += is_ascii_letter(c) ? ascii_lower(c) : ' ';
    }
    return split_words(spaced);
}

bool is_program_file(const fs::path& path) {
    if (has_ending(
            path,
            " .c .cc .cpp .cxx .c++ .h .hpp .py .java .kt .pas .dpr .rs .go .js .hs .rb .pl .php .cs .sh "
            ".bash .bat .exe .jar "))
        return true;
    if (path.has_extension()) return false;
    const std::string start = start_of_text(path);
    return is_elf(start) || start.starts_with("#!");
}

bool is_named_as_checker(const fs::path& file) {
    return role_by_name(file.filename()) == ProgramRole::checker;
}

ProgramRole announced_role(const fs::path& root, const fs::path& file) {
    using enum ProgramRole;
    if (file.filename() == "testlib.h") return none;
    const std::string source = without_spaces(start_of_text(root / file));
    if (contains(source, "registerInteraction(")) return interactor;
    if (contains(source, "registerTestlibCmd(")) return checker;
    if (holds_any(source, {"registerValidation(", "registerGen("})) return none;
    if (is_named_with(file, " gen generate generator make input inputs ")) return none;
    if (const ProgramRole role = role_by_name(file); role != none) return role;
    if (is_named_with(file, " interactor ")) return interactor;
    // A checker gets several file names as arguments. That distinguishes it from an input validator, which
    // also exits with 42 but reads only the input.
    const bool takes_files =
        is_elf(source) || holds_any(source, {"argv[2]", "argv[3]", "argv[1:", "=sys.argv", "args[2]",
                                             "init_io(", "judgemessage"});
    if (is_named_with(file, " validator validators validate validation verify "))
        return takes_files ? checker : none;
    const bool gives_verdict =
        holds_any(source, {"exit(42", "exit(43", "exit42", "?42:43", "judgemessage", "init_io(argc"}) ||
        (contains(source, "return42;") && contains(source, "return43;"));
    const bool is_checker =
        gives_verdict || is_named_with(file, " spj chk ") ||
        (takes_files && !is_elf(source) && is_named_with(file, " checker check compare judge "));
    return is_checker ? checker : none;
}

bool may_be_a_checker(const fs::path& root, const fs::path& file) {
    const std::string source = start_of_text(root / file);
    const std::string code = without_spaces(source);
    // A name such as "solution.py" clears a program, but "solution_check.py" does not.
    const auto is_named_only_as = [&](std::string_view list) {
        return is_named_with(file, list) &&
               !is_named_with(file, " check checker verify judge compare verdict eval score ok ");
    };
    if (is_named_only_as(" gen generate generator generators make random ") ||
        file.filename() == "testlib.h" || holds_any(code, {"registerValidation(", "registerGen("}))
        return false;
    const bool may_read_one_file =
        file.filename() == "a.out" ||
        is_named_only_as(
            " sol solution solutions solve solver brute naive model reference accepted input inputs ");
    if (is_elf(source) || has_ending(file, " .exe .jar "))
        return !may_read_one_file && built_program_may_read_files(root / file, source);

    const std::set<std::string> files_read = files_read_by(source);
    const bool takes_two_files = holds_any(code, {"argv[2]", "argv[3]", "args[1]", "args[2]", "=sys.argv"});
    if (files_read.size() > 1 || (!files_read.empty() && takes_two_files)) return true;
    if (may_read_one_file) return false;
    if (has_ending(file, " .sh .bash .zsh .bat .cmd .ps1 ") ||
        split(source.substr(0, 40), '\n').front().ends_with("sh"))
        return holds_any(source,
                         {"diff ", "cmp ", "fc ", "$2", "${2", "$3", "${3", "$@", "$*", "%2", "$args"}) ||
               (holds_any(code, {"$1", "${1"}) && holds_any(source, {"sort ", "awk ", "cat ", "grep "}));
    // An archive or a document has no arguments, whatever bytes it holds.
    if (source.find('\0') != std::string::npos) return false;
    // grader knows only some of the ways to open a file, so any use of arguments may be a checker's. So may
    // the part of a long source that was not read.
    if (uses_arguments(source) ||
        (is_program_file(root / file) && fs::file_size(root / file) > text_start_size))
        return true;
    const std::string lower = ascii_lower(code);
    const bool speaks_of_answers =
        holds_any(lower, {"expected", "jury", "judge_output", "user_out", ".ans\"", ".ans'"});
    if (!files_read.empty()) {
        // One call with a computed name may open any number of files.
        const std::string name = ascii_lower(*files_read.begin());
        return speaks_of_answers || !holds_any(name, {"\"", "'"}) || holds_any(name, {"ans", "out"});
    }
    // A checker that is a function gets its texts as parameters, and reads nothing.
    return speaks_of_answers && holds_any(lower, {"output", "actual"}) &&
           !holds_any(lower, {"stdin", "input(", "cin>>", "(cin", "scanf", "getchar", "system.in", "readl",
                              "gets", "open(0"});
}

}  // namespace grader::problem
