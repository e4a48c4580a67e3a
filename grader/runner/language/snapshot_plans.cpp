#include "runner/language/snapshot_plans.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/compile.hpp"

namespace grader::runner {
namespace {

/// A snapshot of javac takes as long as this many compilations.
constexpr unsigned compilations_until_snapshot = 5;

SnapshotPlan plan_at_python_source(const std::string& name) {
    return {"./" + name, Blob(pack({{name, false, ""}}))};
}

File java_source(const std::string& name) {
    return {name, false, std::string(java_sources().at(name))};
}

/// Returns whether a class file's pool of constants holds one of these names, each after its length.
bool has_constant(const File& file, std::initializer_list<std::string_view> names) {
    return file.name.ends_with(".class") && std::ranges::any_of(names, [&](std::string_view name) {
               return contains(file.content,
                               std::string{'\1', '\0', static_cast<char>(name.size())}.append(name));
           });
}

bool any_has_constant(const Files& files, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(files, [&](const File& file) { return has_constant(file, names); });
}

/// The order within Set.of() and Map.of() comes from a random seed that the JVM draws as it starts. The order
/// within a hash table depends on default hash codes, such as an enum's, and a warm-up uses some of those up.
bool may_see_hash_order(const File& file) {
    return has_constant(file, {"java/util/HashMap", "java/util/HashSet", "java/util/Hashtable",
                               "java/util/IdentityHashMap", "java/util/WeakHashMap",
                               "java/util/concurrent/ConcurrentHashMap", "toSet", "toMap", "toConcurrentMap",
                               "toUnmodifiableSet", "toUnmodifiableMap", "groupingBy", "groupingByConcurrent",
                               "identityHashCode"}) ||
           (has_constant(file, {"java/util/Set", "java/util/Map"}) &&
            has_constant(file, {"of", "ofEntries", "copyOf"}));
}

/// The JVM completes its class path from the working folder as it starts.
bool adds_to_class_path(const File& file) {
    return is_jar(file) || file.name.starts_with("src/main/resources");
}

std::optional<File> compile_warm_up(const Toolchain& toolchain, Executor& executor,
                                    const std::stop_token& stop) {
    Action action = own_source_action(toolchain.recipe->compile, java_source("WarmUp.java"), toolchain);
    action.label = "compile the JVM's warm-up";
    action.remember_if = exits_cleanly;
    const Files built = unpack(executor.run(std::move(action), stop).files.view());
    const File* found = find_file(built, "grader/snapshot/WarmUp.class");
    return found != nullptr ? std::optional(File{".grader/WarmUp.class", false, found->content})
                            : std::nullopt;
}

std::optional<SnapshotPlan> plan_for_java(const Program& program, Executor& executor,
                                          const std::stop_token& stop) {
    const Files files = unpack(program.files.view());
    if (sees_start_of_jvm(files) || std::ranges::any_of(files, adds_to_class_path)) return std::nullopt;
    Files own;
    const auto warm_up_if = [&](const std::string& part, std::initializer_list<std::string_view> names) {
        if (any_has_constant(files, names)) own.push_back({".grader/" + part, false, ""});
    };
    warm_up_if("scanner", {"java/util/Scanner"});
    warm_up_if("format", {"printf", "format", "formatted"});
    warm_up_if("concatenation", {"makeConcatWithConstants"});
    warm_up_if("lambda", {"metafactory"});
    if (!own.empty()) {
        std::optional<File> warm_up = compile_warm_up(*program.toolchain, executor, stop);
        if (!warm_up) return std::nullopt;
        own.push_back(std::move(*warm_up));
    }
    return SnapshotPlan{.pause_path = "/" + replace_all(program.entry_point, ".", "/") + ".class",
                        .files = Blob(pack(std::move(own))),
                        .first_request = SnapshotPlan::always,
                        .reads_folder_at_start = true};
}

}  // namespace

bool is_jar(const File& file) {
    return ascii_lower(file.name).ends_with(".jar");
}

bool sees_start_of_jvm(const Files& files) {
    // The JVM's uptime counts from the snapshot, and the library reads some properties only at its first use.
    return std::ranges::any_of(files, may_see_hash_order) ||
           any_has_constant(files, {"java/lang/management/ManagementFactory", "setProperty", "setProperties",
                                    "getProperties"});
}

std::optional<SnapshotPlan> plan_for_running(const Program& program, Executor& executor,
                                             const std::stop_token& stop) {
    const SnapshotKind kind = program.toolchain->recipe->snapshots;
    if (kind == SnapshotKind::none || executor.startup() == Startup::cold || !program.start_folder.empty())
        return std::nullopt;
    return kind == SnapshotKind::java ? plan_for_java(program, executor, stop)
                                      : plan_at_python_source(program.entry_point);
}

std::optional<SnapshotPlan> plan_for_compiling(const Toolchain& toolchain, const Files& files,
                                               const Words& sources, const ToolLimits& limits) {
    const SnapshotKind kind = toolchain.recipe->snapshots;
    if (kind == SnapshotKind::cpython)
        return plan_at_python_source(fs::path(sources.front()).lexically_normal());
    if (kind != SnapshotKind::java || std::ranges::any_of(files, is_jar)) return std::nullopt;
    return SnapshotPlan{explicit_pause_path,
                        Blob(pack({java_source("Compiler.java")})),
                        compilations_until_snapshot,
                        {toolchain.tool.parent_path() / "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
                         "-XX:-UsePerfData", "-Xss64m", "-Xms8m", fmt::format("-Xmx{}m", limits.memory / MiB),
                         "Compiler.java"}};
}

}  // namespace grader::runner
