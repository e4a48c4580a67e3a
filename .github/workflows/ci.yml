name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      # The sandbox's tests need user namespaces, which a container forbids otherwise.
      options: --privileged --init
    steps:
      # Without git, the checkout is no repository, and the linters find no files.
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
