name: Desktop app

on: [push, pull_request]

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run build && npx install-electron
      - name: Let Chromium's sandbox make its namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} npx vitest run e2e/desktop/electron.test.ts
        env:
          REQUIRE_ELECTRON: '1'
      - run: npm run dist
      - uses: actions/upload-artifact@v4
        with:
          name: belfry-${{ runner.os }}
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb
