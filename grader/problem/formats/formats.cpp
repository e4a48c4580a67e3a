// This file lists the package formats. The first one that detects a folder loads it.
#include "problem/formats/cms/cms.hpp"
#include "problem/formats/exercise/exercise_format.hpp"
#include "problem/formats/format.hpp"
#include "problem/formats/hydro/hydro.hpp"
#include "problem/formats/icpc/icpc.hpp"
#include "problem/formats/library_checker/library_checker.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/formats/polygon/polygon.hpp"
#include "problem/formats/tps/tps.hpp"

namespace grader::problem {

std::vector<PackageFormat>& package_formats() {
    // The plain format accepts every folder, so it must stay last. ICPC detects a package by its data/secret
    // folder, so a format that may also have one must come before ICPC.
    static std::vector<PackageFormat> formats = {
        {"course exercise", is_exercise, load_exercise},
        {"course exercise", is_exercism_exercise, load_exercism_exercise},
        {"ICPC", is_icpc_package, load_icpc_package},
        {"Polygon", is_polygon_package, load_polygon_package},
        {"CMS", is_cms_task, load_cms_task},
        {"TPS", is_tps_task, load_tps_task},
        {"Library Checker", is_library_checker_problem, load_library_checker_problem},
        {"Hydro", is_hydro_problem, load_hydro_problem},
        {"plain", is_plain_folder, load_plain_folder},
    };
    return formats;
}

}  // namespace grader::problem
