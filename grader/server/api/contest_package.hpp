// This file writes the ICPC Contest Package, which holds as files what the API tells an admin.
#pragma once

#include "base/zip_writer.hpp"
#include "server/api/view.hpp"

namespace grader::server::api {

void add_contest_package(ZipWriter& zip, const ApiView& view);

}  // namespace grader::server::api
