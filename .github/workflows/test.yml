name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - if: matrix.java == 17
        name: Lint
        run: |
          sudo apt-get update && sudo apt-get install --yes shellcheck shfmt
          scripts/lint
          mvn --batch-mode --no-transfer-progress test-compile -Plint
      - run: mvn --batch-mode --no-transfer-progress verify -Druntime=docker
      - if: always() && hashFiles('target/schism/summary.md') != ''
        run: cat target/schism/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: reports-java-${{ matrix.java }}
          path: target/schism
