import type { Configuration } from 'electron-builder';

export default {
  appId: 'app.belfry.desktop',
  productName: 'Belfry',
  directories: { output: 'release', buildResources: 'resources/icons' },
  extraMetadata: { homepage: 'https://example.invalid/belfry' },
  files: [
    'dist/**',
    'resources/**',
    '!resources/**/*.ts',
    // Of SQLite's package, only its JavaScript and this system's binary.
    '!node_modules/better-sqlite3/{deps,src,build}/**',
    '!node_modules/node-addon-api/**',
  ],
  // The shell stays in the archive, whose integrity Electron checks. The hub and the command are plain files.
  asarUnpack: ['dist/**', '!dist/{shell,preload}.cjs', 'resources/**', 'node_modules/**'],
  // better-sqlite3's prebuilt binaries serve Node and Electron alike.
  npmRebuild: false,
  publish: null,
  protocols: { name: 'Belfry', schemes: ['belfry'] },
  electronFuses: {
    // On, knowingly: it is what lets the app run the command and the MCP server for a user who has no Node.
    runAsNode: true,
    enableCookieEncryption: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    files: ['!node_modules/better-sqlite3/prebuilds/{linux,win}*'],
    entitlements: 'electron/entitlements.plist',
    entitlementsInherit: 'electron/entitlements.plist',
    extendInfo: { NSCameraUsageDescription: 'Belfry uses the camera to scan an invitation’s QR code.' },
  },
  win: { target: 'nsis', files: ['!node_modules/better-sqlite3/prebuilds/{linux,darwin}*'] },
  linux: {
    target: ['AppImage', 'deb'],
    // "belfry" is the command's name.
    executableName: 'belfry-app',
    category: 'Development',
    maintainer: 'The Belfry authors',
    files: ['!node_modules/better-sqlite3/prebuilds/{darwin,win,linuxmusl}*'],
  },
} satisfies Configuration;
