# Each package is problems/ID/ or problems/ID.zip. "grader new problem problems/ID" starts another.
- id: example
  label: A
  color: red  # Of its balloon.
  rgb: '#e53935'
  # time_limit: 2  # In seconds, in place of the package's own.
  # memory_limit: 512  # In MiB.
