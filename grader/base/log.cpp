#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "base/display.hpp"

namespace grader::log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("grader", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%l: %v");
        return made;
    }();
    return instance;
}

}  // namespace

void set_level(Level level) {
    switch (level) {
        case Level::quiet: logger().set_level(spdlog::level::err); break;
        case Level::normal: logger().set_level(spdlog::level::info); break;
        case Level::verbose: logger().set_level(spdlog::level::debug); break;
    }
}

bool is_quiet() {
    return !logger().should_log(spdlog::level::warn);
}

bool is_verbose() {
    return logger().should_log(spdlog::level::debug);
}

void detail(std::string_view message) {
    if (is_verbose()) logger().debug("{}", printable(message));
}

void warning(std::string_view message) {
    logger().warn("{}", printable(message));
}

}  // namespace grader::log
