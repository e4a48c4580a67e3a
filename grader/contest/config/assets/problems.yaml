# Each package is problems/ID/ or problems/ID.zip. "grader new problem problems/ID" creates a package.
- id: example
  label: A
  color: red  # The problem's balloon has this colour.
  rgb: '#e53935'
  # time_limit: 2  # This limit is in seconds, and replaces the package's own.
  # memory_limit: 512  # This limit is in MiB.
