#include "course/similarity/dialect.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "base/text.hpp"

namespace grader::course {
namespace {

/// Each member is a list of words with spaces between them.
struct Vocabulary {
    /// The keywords include the library's types and objects that nobody uses as a name.
    std::string_view keywords;
    std::string_view openers{};
    std::string_view imports{};
    std::string_view optional{};
    std::string_view functions{};
    std::string_view generics{};
};

constexpr Vocabulary c_words = {
    .keywords =
        "auto bool break case catch char class continue default delete do double else enum false float for "
        "goto if int long namespace new nullptr operator return short sizeof static_cast struct switch "
        "template this throw true try typedef typename union unsigned virtual void while define size_t "
        "int64_t uint64_t string cin cout cerr endl stdin stdout stderr NULL EOF FILE INT_MAX INT_MIN",
    .imports = "using",
    .optional = "const constexpr static inline register signed extern public private protected std",
    .functions =
        "scanf printf puts gets fgets getchar putchar fprintf fscanf sprintf sscanf fopen fclose malloc "
        "calloc realloc free memset memcpy strlen strcmp strcpy strcat strtok atoi qsort abs fabs sqrt pow "
        "floor ceil exit assert min max swap sort reverse unique fill find count accumulate lower_bound "
        "upper_bound min_element max_element getline to_string stoi make_pair begin end size length empty "
        "clear resize assign insert erase push_back emplace_back pop_back push pop top front back substr",
    .generics =
        "vector array map set multiset unordered_map unordered_set pair tuple queue deque stack list "
        "priority_queue bitset"};

constexpr Vocabulary java_words = {
    .keywords =
        "abstract boolean break byte case catch char class continue default do double else enum extends "
        "false finally float for if implements instanceof int interface long new null return short super "
        "switch this throw throws true try var void while String StringBuilder Integer Long Double Character "
        "Math System Scanner BufferedReader InputStreamReader PrintWriter StringTokenizer Arrays Collections "
        "List ArrayList LinkedList Map HashMap TreeMap Set HashSet TreeSet Queue ArrayDeque PriorityQueue",
    .imports = "import package",
    .optional = "final static public private protected",
    .functions =
        "print println printf format next nextInt nextLong nextDouble nextLine nextToken hasNext readLine "
        "parseInt parseLong valueOf toString charAt substring split trim length equals compareTo append size "
        "isEmpty get set add put remove contains containsKey poll peek sort fill min max abs sqrt pow close"};

constexpr Vocabulary python_words = {
    .keywords =
        "and as assert async await break class continue del elif else except False finally for global "
        "if in is lambda None nonlocal not or raise return True try while with yield __name__",
    .openers = "def",
    .imports = "import from",
    .optional = "pass",
    .functions =
        "print input open int float str bool list dict set tuple range len enumerate zip map filter sorted "
        "reversed sum min max abs round pow divmod any all ord chr isinstance append extend insert pop "
        "popleft remove add sort reverse index count get items keys values split strip join replace format "
        "lower upper read readline write sqrt deque defaultdict Counter heappush heappop"};

/// This vocabulary serves the other languages that have braces.
constexpr Vocabulary braces_words = {
    .keywords =
        "as bool break case catch char class continue default defer do done double elif else enum "
        "false fi float for foreach if impl in int let long loop match new nil null of range return "
        "string struct switch then this throw true try val var void when while i32 i64 usize Int Long",
    .openers = "fn fun func function",
    .imports = "import package use using",
    .optional = "const static public private pub mut",
    .functions =
        "print println Println Printf Scan WriteLine ReadLine readLine log len make append push pop "
        "map filter split parse sort min max abs"};

constexpr Vocabulary ruby_words = {
    .keywords =
        "and begin break case class do else elsif end false for if in module next nil not or rescue "
        "return self true unless until when while yield puts gets each times map split to_i",
    .openers = "def",
    .imports = "require",
    .optional = "then"};

constexpr Vocabulary pascal_words = {
    .keywords =
        "and array boolean case char const div do downto else false for if int64 integer longint mod "
        "not of or real record repeat string then to true type until var while read readln write "
        "writeln",
    .openers = "function procedure",
    .imports = "program uses",
    .optional = "begin end"};

constexpr Vocabulary haskell_words = {
    .keywords =
        "case class data deriving do else if in instance let newtype of then type where otherwise Int "
        "Integer String IO map filter foldl foldr zip read show print words lines interact",
    .imports = "import module"};

std::vector<std::string_view> words_in(std::string_view list) {
    std::vector<std::string_view> words;
    while (!list.empty()) {
        words.push_back(list.substr(0, list.find(' ')));
        list.remove_prefix(std::min(list.size(), words.back().size() + 1));
    }
    return words;
}

std::map<std::string_view, Dialect> dialects_by_ending() {
    std::map<std::string_view, Dialect> dialects;
    const auto add = [&](std::string_view endings, const Vocabulary& words, Dialect dialect) {
        for (const auto& [list, role] : {std::pair(words.keywords, WordRole::keyword),
                                         {words.openers, WordRole::opener},
                                         {words.imports, WordRole::import},
                                         {words.optional, WordRole::optional},
                                         {words.functions, WordRole::function},
                                         {words.generics, WordRole::generic}}) {
            for (const std::string_view word : words_in(list)) dialect.roles.emplace(word, role);
        }
        for (const std::string_view ending : words_in(endings)) dialects.emplace(ending, dialect);
    };
    add(".c .h .cpp .cc .cxx .c++ .hpp .hh .hxx", c_words, {.family = "c", .has_directives = true});
    add(".java", java_words, {"java"});
    add(".py .py2 .py3", python_words, {"python", BlockStyle::indentation, "#", {}});
    add(".cs", braces_words, {.family = "csharp", .has_directives = true});
    add(".kt", braces_words, {"kotlin"});
    add(".js", braces_words, {.family = "javascript", .quotes = "\"'`"});
    add(".go", braces_words, {.family = "go", .quotes = "\"'`"});
    add(".rs", braces_words, {.family = "rust", .quotes = "\""});
    add(".sh", braces_words, {"bash", BlockStyle::braces, "#", {}});
    add(".rb", ruby_words, {"ruby", BlockStyle::openers, "#", {{"=begin", "\n=end"}}});
    add(".pas", pascal_words,
        {.family = "pascal",
         .blocks = BlockStyle::openers,
         .block_comments = {{"{", "}"}, {"(*", "*)"}},
         .ignores_case = true});
    add(".hs", haskell_words, {"haskell", BlockStyle::margin, "--", {{"{-", "-}"}}, "\""});
    add("other", braces_words, {"other"});
    return dialects;
}

}  // namespace

WordRole Dialect::role_of(std::string_view word) const {
    const auto found = ignores_case ? roles.find(ascii_lower(word)) : roles.find(word);
    return found == roles.end() ? WordRole::name : found->second;
}

const Dialect& dialect_of(std::string_view file_name) {
    static const std::map<std::string_view, Dialect> dialects = dialects_by_ending();
    const auto found =
        dialects.find(ascii_lower(file_name.substr(std::min(file_name.rfind('.'), file_name.size()))));
    return found == dialects.end() ? dialects.at("other") : found->second;
}

}  // namespace grader::course
