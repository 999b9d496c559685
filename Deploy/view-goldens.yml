# A GitHub Actions job for the goldens of an app's components, whose package is in Snapshots.
# See docs/view-tests.md.
name: View goldens
on: [push, pull_request]

jobs:
  goldens:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    defaults:
      run:
        working-directory: Snapshots
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y make
      - run: swift package resolve && make -C .build/checkouts/ViewRaster packages
      - run: VIEWRASTER_REPORT=report swift test -Xcc -O2
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: report
          path: Snapshots/report
