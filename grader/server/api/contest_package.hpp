// This file writes the ICPC Contest Package, whose files hold the same data that the API gives an admin.
#pragma once

#include "base/zip_writer.hpp"
#include "server/api/view.hpp"

namespace grader::server::api {

void add_contest_package(ZipWriter& zip, const ApiView& view);

}  // namespace grader::server::api
