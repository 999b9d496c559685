# A GitHub Actions job for a repository with Scenes/, Golden/, and both packages in ci/. Copy it to .github/workflows.
name: goldens
on: [push, pull_request]
jobs:
  goldens:
    runs-on: ubuntu-latest
    container: debian:13-slim
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends ./ci/viewraster*.deb ffmpeg libpoppler-glib8
      - run: render test --report report
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: golden-report
          path: report
